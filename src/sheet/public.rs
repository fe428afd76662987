//! What programs can ask of a sheet.

use super::{Sheet, mosaic};
use crate::autotile::Mask;
use crate::drawing::{Layer, Polygon};
use crate::raster::{Rect, Size};

/// One tile of a sheet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetTile<'a> {
    /// Its place in the first frame, counted in reading order.
    pub index: u32,
    /// The neighbours that it joins, or on a dual grid the corners that are terrain.
    pub mask: Option<Mask>,
    /// How often it is picked among the variants of its mask.
    pub weight: f64,
    /// Its pixels in the sheet, for each frame.
    pub frames: Vec<Rect>,
    /// Its collision shapes.
    pub shapes: &'a [Polygon],
}

impl Sheet {
    /// The terrain's name.
    pub fn name(&self) -> &str {
        self.name.text()
    }

    /// What its file is called: `NAME.png`.
    pub fn file(&self) -> String {
        self.file_of(Layer::Colour)
    }

    /// The contents of that file.
    pub fn png(&self) -> &[u8] {
        &self.pictures[0].1
    }

    /// The picture's size in pixels.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The picture row by row, with four bytes for a pixel: red, green, blue and straight alpha.
    pub fn pixels(&self) -> Vec<u8> {
        mosaic(&self.tileset, self.geometry, self.size).pixels()
    }

    /// A tile's size in pixels.
    pub fn tile_size(&self) -> Size {
        self.geometry.tile
    }

    /// How many milliseconds each frame shows.
    pub fn frame_ms(&self) -> &[u32] {
        &self.tileset.frame_ms
    }

    /// Every tile, in the order of their indices.
    pub fn tiles(&self) -> impl Iterator<Item = SheetTile<'_>> {
        self.tileset.tiles.iter().map(|tile| SheetTile {
            index: tile.slot,
            mask: tile.cell.mask(),
            weight: tile.weight,
            frames: (0..self.geometry.frames).map(|frame| self.geometry.place(tile.slot, frame)).collect(),
            shapes: &tile.shapes,
        })
    }
}
