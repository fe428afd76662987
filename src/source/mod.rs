//! From a decoded file to the pieces that the artist drew.

mod atlas;
mod blank;
mod decoration;
pub(crate) mod detect;
mod drawing;
mod grid;

pub(crate) use atlas::{named_by_file, split};
pub(crate) use detect::{detect, fit_named};
pub(crate) use drawing::Drawing;
pub(crate) use grid::{Grid, Slicing};
