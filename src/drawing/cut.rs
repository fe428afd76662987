//! A tile's size, and how it divides into quarters.

use std::ops::RangeInclusive;

use crate::autotile::{Blob, Corner, Mask};
use crate::diagnostic::{Result, error};
use crate::layout::Cell;
use crate::raster::{Rect, Size};

/// How many pixels a tile's side may have.
pub(crate) const TILE_SIDES: RangeInclusive<u32> = 2..=1024;

/// A tile's size, and where it divides into quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) tile: Size,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

impl Cut {
    /// An odd pixel goes east and south.
    pub(crate) fn middle(tile: Size) -> Self {
        Self { tile, x: tile.width / 2, y: tile.height / 2 }
    }

    /// Where a quarter lies in its tile.
    pub(crate) fn quarter(self, corner: Corner) -> Rect {
        let span = |far: bool, cut: u32, whole: u32| if far { (cut, whole - cut) } else { (0, cut) };
        let (x, width) = span(corner.is_east(), self.x, self.tile.width);
        let (y, height) = span(corner.is_south(), self.y, self.tile.height);
        Size::new(width, height).at(x, y)
    }

    /// The cut of a tile of the dual grid, which is made of quarters from the opposite corners.
    pub(crate) fn dual(self) -> Self {
        Self { x: self.tile.width - self.x, y: self.tile.height - self.y, ..self }
    }
}

/// A tile size, if it is within the limit. `what` opens the message.
pub(crate) fn checked_tile(width: u64, height: u64, what: &str) -> Result<Size> {
    let side = |length: u64| u32::try_from(length).ok().filter(|length| TILE_SIDES.contains(length));
    match (side(width), side(height)) {
        (Some(width), Some(height)) => Ok(Size::new(width, height)),
        _ => Err(error!(
            "{what} {width}x{height}, but the limit is {} to {} px a side",
            TILE_SIDES.start(),
            TILE_SIDES.end()
        )),
    }
}

/// Which quarter of which tile a layout's cell shows at one of its corners.
pub(crate) fn quarter_shown(cell: Cell, corner: Corner) -> Option<(Blob, Corner)> {
    match cell {
        Cell::Tile(blob) => Some((blob, corner)),
        Cell::Dual(corners) if corners.has(corner.diagonal()) => {
            // This part lies over one map cell, and shows that cell's quarter that faces the centre.
            let facing = corner.opposite();
            let sides = |of: Corner| (of.vertical().direction().weight(), of.horizontal().direction().weight());
            let if_terrain = |at: Corner, bits: u8| if corners.has(at.diagonal()) { bits } else { 0 };
            // On the sides that the tile cannot see, the terrain runs straight on.
            let mask = sides(corner).0
                | sides(corner).1
                | corner.diagonal().weight()
                | if_terrain(facing, facing.diagonal().weight())
                | if_terrain(corner.above_or_below(), sides(facing).0 | corner.above_or_below().diagonal().weight())
                | if_terrain(corner.beside(), sides(facing).1 | corner.beside().diagonal().weight());
            Some((Mask(mask).reduce(), facing))
        }
        Cell::Dual(_) | Cell::Unused | Cell::Quarter(..) => None,
    }
}
