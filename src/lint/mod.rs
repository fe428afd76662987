//! Finding the seams in drawn pieces.

use crate::raster::Art;
use crate::source::Drawing;

/// One thing to mend, at a pixel of the source art.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    /// Which of the file's own frames the pixel is in.
    pub(crate) file_frame: usize,
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) message: String,
}

/// Each finding once, however many tiles repeat it.
pub(crate) fn findings(_drawing: &Drawing, _art: &Art) -> Vec<Finding> {
    Vec::new()
}
