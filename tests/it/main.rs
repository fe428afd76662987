//! The product as its users meet it: the command, the library, the engines and the pages.

mod aseprite;
mod blocks;
mod check;
mod detect;
mod docs;
mod engines;
mod formats;
mod import;
mod install;
mod manifest;
mod maps;
mod masks;
mod new;
mod outputs;
mod packs;
mod pages;
mod refusals;
mod releases;
mod render;
mod selling;
mod sheets;
mod support;
mod told;
mod update;
