//! Finding the terrains in a file. Each way of doing so gives regions, from which drawings are cut.

mod atlas;
pub(crate) mod detect;
mod grid;
mod picture;
mod region;
pub(crate) mod scan;
mod source;

pub(crate) use grid::{Grid, Slicing};
pub(crate) use source::{Source, load};
