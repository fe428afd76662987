//! Keeping a variant's decorations whole.
//!
//! A variant that leaves cells blank decorates a few tiles, and other tiles borrow those tiles' quarters. Quarters whose
//! differences from the top block meet across a cut form a group, and a tile takes the whole group or none of it.

use super::Drawing;
use crate::autotile::{Blob, Corner, Mask};

/// For each tile and corner, whether the quarter comes from the top block rather than from the variant.
pub(super) type Undecorated = [[bool; 4]; 47];

/// The quarters of one variant that would show only a part of a decoration. All its frames get the same answer.
pub(super) fn torn_quarters(drawing: &Drawing, variant: usize) -> Undecorated {
    let recipe = drawing.recipe();
    let mut groups_by_tile = [None; 47];
    let mut torn = [[false; 4]; 47];
    for blob in Blob::ALL {
        let parts = recipe.tiles[blob.index()];
        for corner in 0..4 {
            let home = home_of(drawing, parts[corner]);
            let groups = *groups_by_tile[home.index()].get_or_insert_with(|| groups_in(drawing, variant, home));
            let is_left_behind = |other: usize| parts[other] != recipe.tiles[home.index()][other];
            torn[blob.index()][corner] = (0..4).any(|other| groups[other] == groups[corner] && is_left_behind(other));
        }
    }
    torn
}

/// The tile as a part of which a quarter was drawn. For a loose quarter, that is the tile with four of its kind.
fn home_of(drawing: &Drawing, part: usize) -> Blob {
    let part = &drawing.recipe().parts[part];
    drawing.layout.tile_of(part).unwrap_or_else(|| Mask([0, 17, 68, 85, 255][part.kind as usize]).reduce())
}

/// A number for each corner of a tile, which the corners of one group share.
fn groups_in(drawing: &Drawing, variant: usize, blob: Blob) -> [usize; 4] {
    let (cut, frames) = (drawing.cut, drawing.frames as usize);
    let parts = drawing.recipe().tiles[blob.index()];
    let corner_at = |(x, y): (u32, u32)| usize::from(x >= cut.x) + 2 * usize::from(y >= cut.y);
    let differs = |frame: usize, (x, y): (u32, u32)| {
        let corner = corner_at((x, y));
        let quarter = cut.quarter(Corner::ALL[corner]);
        let [top, own] = [frame, variant * frames + frame].map(|block| drawing.blocks[block][parts[corner]] as usize);
        let [top, own] = [top, own].map(|piece| drawing.pieces[piece].picture.pixel(x - quarter.x, y - quarter.y));
        top != own
    };
    let side_by_side = touching(cut.tile.height).map(|(west, east)| [(cut.x - 1, west), (cut.x, east)]);
    let stacked = touching(cut.tile.width).map(|(north, south)| [(north, cut.y - 1), (south, cut.y)]);
    let mut groups = [0, 1, 2, 3];
    for pixels in side_by_side.chain(stacked) {
        let [kept, merged] = pixels.map(|pixel| groups[corner_at(pixel)]);
        if kept != merged && (0..frames).any(|frame| differs(frame, pixels[0]) && differs(frame, pixels[1])) {
            groups = groups.map(|group| if group == merged { kept } else { group });
        }
    }
    groups
}

/// The places along the two sides of a cut whose pixels touch, if only by their corners.
fn touching(length: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..length).flat_map(move |near| (near.saturating_sub(1)..length.min(near + 2)).map(move |far| (near, far)))
}
