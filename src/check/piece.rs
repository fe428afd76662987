//! One drawn piece, with all that the checks need to know of it.

use super::samples::Samples;
use crate::autotile::{Blob, Corner, Mask, QuarterKind, Side};
use crate::drawing::Spot;
use crate::layout::corner_tile_for;
use crate::raster::Picture;

/// What a piece was drawn as a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Owner {
    /// A cell of the layout, by its index.
    Cell(usize),
    /// A fixed tile, by its blob's index.
    Fix(usize),
}

/// Where a layout's cell, or a fixed tile, is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellPlace {
    file: usize,
    frame: usize,
    x: u32,
    y: u32,
}

/// What a piece shows, once it is mirrored or turned.
#[derive(Clone, Copy)]
pub(super) struct Role {
    pub(super) corner: Corner,
    pub(super) kind: QuarterKind,
    /// For a tile of corner art, the corners that are terrain.
    pub(super) terrain: Option<Mask>,
}

impl Role {
    pub(super) fn in_tile(blob: Blob, corner: Corner) -> Self {
        Self { corner, kind: blob.mask().quarter(corner), terrain: None }
    }

    /// A corner tile counts as the quarter that it would be in a blob tile of twice its size. The diagonals are no such
    /// quarter, and count as inner corners; the tile with no terrain counts as an outer one.
    pub(super) fn of_corner_tile(terrain: Mask) -> Self {
        for corner in Corner::ALL {
            if let Some(kind) = QuarterKind::ALL.into_iter().find(|&kind| corner_tile_for(corner, kind) == terrain) {
                return Self { corner, kind, terrain: Some(terrain) };
            }
        }
        let kind = if terrain == Mask(0) { QuarterKind::Outer } else { QuarterKind::Inner };
        Self { corner: Corner::NW, kind, terrain: Some(terrain) }
    }
}

/// A quarter of a blob tile, or a whole tile of corner art.
pub(super) struct Piece {
    /// Its ground as seen from above. A diamond is laid flat, and a skirt is left out.
    pub(super) picture: Picture,
    pub(super) samples: Samples,
    pub(super) is_blank: bool,
    pub(super) corner: Corner,
    pub(super) kind: QuarterKind,
    /// For a tile of corner art, the corners that are terrain.
    pub(super) terrain: Option<Mask>,
    /// The first block that uses it.
    pub(super) block: usize,
    pub(super) owner: Owner,
    pub(super) cell: CellPlace,
    /// Where the piece itself is drawn.
    pub(super) spot: Spot,
}

impl CellPlace {
    pub(super) fn of(cell: Spot) -> Self {
        Self { file: cell.file, frame: cell.frame, x: cell.area.x, y: cell.area.y }
    }
}

impl Piece {
    /// The side above or below it and the side beside it, each if no terrain lies there.
    pub(super) fn open_sides(&self) -> [Option<Side>; 2] {
        [self.corner.vertical(), self.corner.horizontal()].map(|side| (!self.joins(side)).then_some(side))
    }

    pub(super) fn joins(&self, side: Side) -> bool {
        self.terrain != Some(Mask(0)) && self.kind.joins(self.corner, side)
    }

    pub(super) fn is_fill(&self) -> bool {
        self.kind == QuarterKind::Solid
    }

    pub(super) fn middle(&self) -> (u32, u32) {
        (self.picture.size().width / 2, self.picture.size().height / 2)
    }
}
