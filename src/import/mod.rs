//! Finding the terrains in a file. Each way of doing so gives regions, from which drawings are cut.

mod atlas;
pub(crate) mod detect;
mod face;
mod godot;
mod grid;
mod palette;
mod picture;
mod region;
pub(crate) mod scan;
mod source;
mod tiled;
pub(crate) mod tileset_file;
mod unusual;

pub(crate) use grid::{Grid, Slicing};
pub(crate) use picture::slicing;
pub(crate) use source::{Source, load, suited_to_all};
