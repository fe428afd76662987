//! A tileset laid out: frames to the right, variants downward.

use crate::error::{Result, error};
use crate::layout::Layout;
use crate::mosaic::{Mosaic, Padding};
use crate::raster::Size;
use crate::tileset::Tileset;

pub(crate) struct Sheet {
    pub(crate) png: Vec<u8>,
    pub(crate) size: Size,
    /// Whether the art had a palette that the sheet could not keep.
    pub(crate) lost_palette: bool,
}

impl Sheet {
    /// The size that the sheet will have at a scale, if it is within the limits.
    pub(crate) fn measure(tileset: &Tileset, layout: &Layout, padding: Padding, scale: u32) -> Result<Size> {
        if layout.holds_quarters() {
            return Err(
                error!("{} is a layout of quarters, which can be read but not written", layout.name()).blaming("to")
            );
        }
        let (columns, rows) = (layout.columns() * tileset.frames(), layout.rows() * tileset.variants());
        padding.size(tileset.tile_at(scale)?, columns, rows, "the sheet would be").map_err(|mut error| {
            let Padding { margin, spacing, extrude } = padding;
            let causes = [
                ("scale", scale - 1),
                ("frames", tileset.frames() - 1),
                ("variants", tileset.variants() - 1),
                ("margin", margin),
                ("spacing", spacing),
                ("extrude", extrude),
            ];
            let causes: Vec<_> = causes.iter().filter(|cause| cause.1 > 0).map(|cause| cause.0).collect();
            error.message +=
                &format!("; lower {}", if causes.is_empty() { "the tile size".into() } else { causes.join(" or ") });
            error.blaming(causes.first().unwrap_or(&"to"))
        })
    }

    pub(crate) fn new(tileset: &Tileset, layout: &Layout, padding: Padding) -> Result<Self> {
        let size = Self::measure(tileset, layout, padding, 1)?;
        let mut tiles = Vec::with_capacity(layout.cells.len() * tileset.blocks.len());
        for variant in 0..tileset.variants() {
            for row in layout.cells.chunks(layout.columns() as usize) {
                for frame in 0..tileset.frames() {
                    tiles.extend(row.iter().map(|&cell| tileset.tile(cell, variant, frame)));
                }
            }
        }
        let (cells, columns) = ((0..tiles.len() as u32).collect(), layout.columns() * tileset.frames());
        let png = Mosaic { tileset, layout, tiles, cells, columns, padding, size }.encode();
        Ok(Self { png: png.bytes, size, lost_palette: tileset.palette.is_some() && !png.is_indexed })
    }
}
