//! Corner art: tiles whose outline runs through their middle, named by the corners that are terrain.

use super::{Cell, Layout};
use crate::autotile::{Corner, Mask, QuarterKind, Transform};
use crate::diagnostic::{Result, error};

/// The tiles with terrain in two opposite corners.
const DIAGONALS: [Mask; 2] = [Mask(34), Mask(136)];

/// Where one of the 16 corner tiles comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CornerTile {
    /// A cell, copied whole.
    Drawn { cell: usize, transform: Transform },
    /// A diagonal that is not drawn. It is the two tiles with one of its corners each, joined between those corners.
    Joined,
    /// Tile 0, if it is not drawn.
    Outside,
}

/// A corner tile's place among the 16: NE 1, SE 2, SW 4 and NW 8.
pub(crate) fn corner_index(corners: Mask) -> usize {
    Mask(corners.0 >> 1).sides().bits().into()
}

/// The corner tile that serves as one quarter of a blob tile of twice its size.
pub(crate) fn corner_tile_for(corner: Corner, kind: QuarterKind) -> Mask {
    let [own, beside, above_or_below, centre] =
        [corner, corner.beside(), corner.above_or_below(), corner.opposite()].map(|corner| corner.diagonal().weight());
    Mask(match kind {
        QuarterKind::Outer => centre,
        QuarterKind::VerticalEdge => centre | beside,
        QuarterKind::HorizontalEdge => centre | above_or_below,
        QuarterKind::Inner => centre | beside | above_or_below,
        QuarterKind::Solid => centre | beside | above_or_below | own,
    })
}

/// All 16 by [`corner_index`], or an error that lists those that the layout lacks.
pub(super) fn corner_tiles(layout: &Layout) -> Result<[CornerTile; 16]> {
    let (mut tiles, mut missing) = ([CornerTile::Outside; 16], Vec::new());
    for wanted in Mask::all().filter(|mask| mask.0 & Mask::SIDES == 0) {
        match drawn(layout, wanted) {
            Some((cell, transform)) => tiles[corner_index(wanted)] = CornerTile::Drawn { cell, transform },
            None if DIAGONALS.contains(&wanted) => tiles[corner_index(wanted)] = CornerTile::Joined,
            None if wanted == Mask(0) => {}
            None => missing.push(wanted.0.to_string()),
        }
    }
    if missing.is_empty() {
        return Ok(tiles);
    }
    Err(error!("{} cannot supply every corner tile; add cells that hold {}", layout.name(), missing.join(", ")))
}

/// The first cell that holds a tile, or else the first that can be mirrored or turned into it.
pub(super) fn drawn(layout: &Layout, wanted: Mask) -> Option<(usize, Transform)> {
    layout.transforms().find_map(|transform| {
        let source = Cell::Dual(transform.inverse().apply(wanted));
        Some((layout.cells.iter().position(|&cell| cell == source)?, transform))
    })
}
