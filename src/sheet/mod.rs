//! A tileset laid out as a picture: variants downward, and frames to the right.

mod geometry;
mod mosaic;
mod painting;
mod picker;
mod public;

use std::sync::Arc;

pub(crate) use geometry::{Geometry, Padding};
pub(crate) use mosaic::Mosaic;
pub(crate) use painting::Painting;
pub(crate) use picker::{Dice, Picker};
pub use public::SheetTile;

use crate::diagnostic::Result;
use crate::drawing::Layer;
use crate::name::Name;
use crate::raster::Size;
use crate::tileset::Tileset;

/// A file's contents. The engines' folders share their sheets.
pub(crate) type Bytes = Arc<Vec<u8>>;

/// One terrain's tiles as a picture, with all that a game needs to know of them.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(crate) name: Name,
    pub(crate) tileset: Arc<Tileset>,
    pub(crate) geometry: Geometry,
    pub(crate) size: Size,
    /// The PNG of each layer, the colours first.
    pub(crate) pictures: Vec<(Layer, Bytes)>,
    /// Whether the art had a palette that the sheet could not keep.
    lost_palette: bool,
}

impl Sheet {
    pub(crate) fn new(name: &Name, tileset: &Arc<Tileset>, geometry: Geometry) -> Result<Self> {
        let size = geometry.size()?;
        let mosaic = mosaic(tileset, geometry, size);
        let colours = mosaic.encode(Layer::Colour);
        let lost_palette = tileset.palette.is_some() && !colours.is_indexed;
        let mut pictures = vec![(Layer::Colour, Arc::new(colours.bytes))];
        for layer in Layer::LIGHT.into_iter().filter(|&layer| tileset.has(layer)) {
            pictures.push((layer, Arc::new(mosaic.encode(layer).bytes)));
        }
        Ok(Self { name: name.clone(), tileset: tileset.clone(), geometry, size, pictures, lost_palette })
    }

    /// About how long the PNG will be, from a few rows through the middle of the first tiles.
    pub(crate) fn estimate_bytes(tileset: &Tileset, geometry: Geometry) -> Result<u64> {
        const ROWS: u32 = 32;
        let size = geometry.size()?;
        let top = geometry.place(geometry.columns * (geometry.rows / 2), 0).y + geometry.tile.height / 2;
        let rows = top..size.height.min(top + ROWS);
        let sample = mosaic(tileset, geometry, size).encode_rows(Layer::Colour, rows.clone());
        Ok(sample.bytes.len() as u64 * u64::from(size.height) / rows.len() as u64)
    }

    /// What the user should hear of it.
    pub(crate) fn note(&self) -> Option<String> {
        let name = &self.name;
        self.lost_palette.then(|| format!("the sheet of {name} is RGBA: its palette has no room for all that it needs"))
    }

    /// The name of one layer's file.
    pub(crate) fn file_of(&self, layer: Layer) -> String {
        format!("{}{}.png", self.name.stem(), layer.suffix())
    }

    /// Each layer's file name and PNG.
    pub(crate) fn files(&self) -> impl Iterator<Item = (String, Bytes)> {
        self.pictures.iter().map(|(layer, png)| (self.file_of(*layer), png.clone()))
    }

    /// The same, without copying a PNG that nothing else holds.
    pub(crate) fn into_files(self) -> Vec<(String, Vec<u8>)> {
        let files: Vec<_> = self.files().collect();
        drop(self);
        files.into_iter().map(|(name, png)| (name, Arc::unwrap_or_clone(png))).collect()
    }
}

impl Geometry {
    /// The geometry that a tileset will have with so many frames and at a scale. An error says what to lower.
    pub(crate) fn planned(tileset: &Tileset, padding: Padding, frames: u32, scale: u32) -> Result<Self> {
        let (tile, columns, rows) = (tileset.tile_size_at(scale)?, tileset.layout.columns(), tileset.rows());
        let geometry = Self { tile, padding, columns, rows, frames, frames_across: frames };
        let Err(mut error) = geometry.size() else { return Ok(geometry) };
        let causes = [
            ("scale", scale - 1),
            ("frames", frames - 1),
            ("variants", tileset.variants() - 1),
            ("margin", padding.margin),
            ("spacing", padding.spacing),
            ("extrude", padding.extrude),
        ];
        let causes: Vec<_> = causes.iter().filter(|cause| cause.1 > 0).map(|cause| cause.0).collect();
        error.message +=
            &format!("; lower {}", if causes.is_empty() { "the tile size".into() } else { causes.join(" or ") });
        Err(error.blaming(causes.first().unwrap_or(&"to")))
    }
}

fn mosaic(tileset: &Tileset, geometry: Geometry, size: Size) -> Mosaic<'_> {
    let (columns, rows) = geometry.cells();
    let mut tiles = vec![[None; 4]; (columns * rows) as usize];
    for tile in &tileset.tiles {
        for (frame, &quarters) in (0..).zip(&tile.frames) {
            let (column, row) = geometry.position(tile.slot, frame);
            tiles[(row * columns + column) as usize] = quarters;
        }
    }
    Mosaic { tileset, tiles, cells: (0..columns * rows).collect(), columns, padding: geometry.padding, size }
}
