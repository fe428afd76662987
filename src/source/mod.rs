//! From a decoded file to the pieces that the artist drew.

mod atlas;
mod detect;
mod drawing;
mod grid;

pub(crate) use atlas::{named_by_file, split};
pub(crate) use detect::detect;
pub(crate) use drawing::Drawing;
pub(crate) use grid::{Grid, Slicing};
