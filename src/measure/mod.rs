//! The evidence in pixels that layout detection, `scan` and `check` share.
//!
//! Each measure sets parts that should look alike against parts that should not, so none depends on the art's colours
//! or style. The limits were chosen on real art, as docs/detection.md describes.

mod blob_art;
mod block;
mod colour;
mod comparison;
mod corner_art;
mod outline;
mod probe;
mod score;
mod statistics;
mod strays;
mod swatch;

pub(crate) use block::{Block, Sampler};
pub(crate) use colour::{difference, mean_colour, premultiplied};
pub(crate) use outline::DEEPEST_BLOB;
pub(crate) use probe::is_plainly_right;
pub(crate) use score::{Score, Verdict};
pub(crate) use statistics::quantile;
pub(crate) use strays::Stray;
