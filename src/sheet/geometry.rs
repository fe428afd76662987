//! Where each tile lies in a sheet. Nothing else works that out.

use crate::diagnostic::Result;
use crate::raster::{Rect, Size};

/// The room around tiles, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Padding {
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// How often each tile's border pixels are repeated outward.
    pub(crate) extrude: u32,
}

impl Padding {
    /// The margin as engines are told it.
    pub(crate) fn outer(self) -> u32 {
        self.margin + self.extrude
    }

    /// The spacing as engines are told it.
    pub(crate) fn between(self) -> u32 {
        self.spacing + 2 * self.extrude
    }

    /// The size of a picture of so many tiles, if it is within the limits. `what` opens the message.
    pub(crate) fn size(self, tile: Size, columns: u32, rows: u32, what: &str) -> Result<Size> {
        Size::checked(self.length(columns, tile.width), self.length(rows, tile.height), what)
    }

    /// The pixels that so many tiles take along one axis.
    fn length(self, count: u32, side: u32) -> u64 {
        u64::from(count) * u64::from(side + self.between()) + u64::from(2 * self.outer()) - u64::from(self.between())
    }
}

/// Slots run in reading order through the first frame, and the other frames repeat that to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub(crate) tile: Size,
    pub(crate) padding: Padding,
    /// The columns and rows of one frame.
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) frames: u32,
    /// How many frames stand side by side before the next ones begin below them.
    pub(crate) frames_across: u32,
}

impl Geometry {
    /// The columns and rows of the whole sheet.
    pub(crate) fn cells(self) -> (u32, u32) {
        (self.columns * self.frames_across, self.rows * self.frames.div_ceil(self.frames_across))
    }

    /// The sheet's size, if it is within the limits.
    pub(crate) fn size(self) -> Result<Size> {
        let (columns, rows) = self.cells();
        self.padding.size(self.tile, columns, rows, "the sheet would be")
    }

    /// The column and row of a slot in one frame.
    pub(crate) fn position(self, slot: u32, frame: u32) -> (u32, u32) {
        let (across, down) = (frame % self.frames_across, frame / self.frames_across);
        (across * self.columns + slot % self.columns, down * self.rows + slot / self.columns)
    }

    /// The pixels of a slot in one frame, without their extrusion.
    pub(crate) fn place(self, slot: u32, frame: u32) -> Rect {
        let (column, row) = self.position(slot, frame);
        let start = |count: u32, side: u32| self.padding.outer() + count * (side + self.padding.between());
        self.tile.at(start(column, self.tile.width), start(row, self.tile.height))
    }

    /// The same with its frames in as few rows as keep it within a width. One frame may still be too wide.
    pub(crate) fn folded(self, width: u32) -> Self {
        let fits = |&across: &u32| self.padding.length(across * self.columns, self.tile.width) <= width.into();
        let most = (1..=self.frames).rev().find(fits).unwrap_or(1);
        Self { frames_across: self.frames.div_ceil(self.frames.div_ceil(most)), ..self }
    }
}
