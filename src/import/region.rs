//! The region that a grid lays over a picture.

use std::sync::Arc;

use super::Grid;
use crate::drawing::{Cut, Region, Spot};
use crate::layout::{Layout, Unit};
use crate::raster::Art;

impl Grid {
    /// Its frames are the file's own, or the grid's blocks side by side.
    pub(crate) fn region(&self, layout: &Arc<Layout>, art: &Art) -> Region {
        let (across, variants) = self.blocks;
        let frames = across * art.frames.len() as u32;
        let mut spots = Vec::with_capacity((variants * frames) as usize * layout.cells.len());
        for variant in 0..variants {
            for frame in 0..frames {
                let spot =
                    |cell| Spot::new((frame / across) as usize, self.cell_at(layout, cell, (frame % across, variant)));
                spots.extend((0..layout.cells.len()).map(spot));
            }
        }
        // Each corner tile is a quarter of a blob tile.
        let cut = if layout.unit == Unit::Corners { Cut::middle(self.cell.times(2, 2)) } else { self.cut };
        Region { frame_ms: art.frame_ms.clone(), ..Region::new(layout, cut, (frames, variants), spots) }
    }
}
