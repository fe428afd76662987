//! Measures of pixels that layout detection, `scan` and `check` share.

mod colour;

pub(crate) use colour::{difference, premultiplied};
