//! A strip of wall to hang below a terrain's open south sides.

use super::projection::SOUTH_SHADE;
use super::silhouette::{OUTLINE_SHADE, Silhouette, shaded};
use crate::raster::{CLEAR, Picture, Size};

/// The strip's parts, each with whether the wall ends at its west and at its east.
pub(super) const PARTS: [(&str, bool, bool); 4] =
    [("left", true, false), ("middle", false, false), ("right", false, true), ("single", true, true)];

/// The terrain's fill in shadow, whose ends stand right below the terrain's outline.
pub(super) fn strip(fill: &Picture, silhouette: Silhouette, height: u32) -> Picture {
    let tile = fill.size();
    Picture::from_fn(Size::new(PARTS.len() as u32 * tile.width, height), |x, y| {
        let (_, ends_west, ends_east) = PARTS[(x / tile.width) as usize];
        let x = x % tile.width;
        let from_west = if ends_west { x } else { u32::MAX };
        let from_east = if ends_east { tile.width - 1 - x } else { u32::MAX };
        let Some(from_end) = from_west.min(from_east).checked_sub(silhouette.inset) else { return CLEAR };
        let is_outline = from_end.min(height - 1 - y) < silhouette.outline;
        shaded(fill.pixel(x, y % tile.height), if is_outline { OUTLINE_SHADE } else { SOUTH_SHADE })
    })
}
