//! The product as its users meet it: the command, the library, the engines and the pages.

mod check;
mod detect;
mod engines;
mod new;
mod pages;
mod support;
