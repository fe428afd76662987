//! The region that a grid lays over a picture.

use std::sync::Arc;

use super::Grid;
use crate::drawing::{Region, Spot};
use crate::layout::Layout;
use crate::raster::Art;

impl Grid {
    /// Its frames are the file's own, or the grid's blocks side by side.
    pub(crate) fn region(&self, layout: &Arc<Layout>, art: &Art) -> Region {
        let mut frames = Vec::new();
        for file_frame in 0..art.frames.len() {
            frames.extend((0..self.blocks.0).map(|across| (file_frame, across)));
        }
        Region { frame_ms: art.frame_ms.clone(), ..self.region_of_frames(layout, &frames) }
    }

    /// Each frame is named by a frame of the file, and a block across.
    pub(super) fn region_of_frames(&self, layout: &Arc<Layout>, frames: &[(usize, u32)]) -> Region {
        let variants = self.blocks.1;
        let mut spots = Vec::with_capacity(variants as usize * frames.len() * layout.cells.len());
        for variant in 0..variants {
            for &(file_frame, across) in frames {
                let spot = |cell| Spot::new(file_frame, self.cell_at(layout, cell, (across, variant)));
                spots.extend((0..layout.cells.len()).map(spot));
            }
        }
        Region {
            layout: layout.clone(),
            cut: self.cut,
            frames: frames.len() as u32,
            variants,
            frame_ms: Vec::new(),
            spots,
        }
    }
}
