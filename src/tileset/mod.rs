//! The middle model: a list of tiles with their rules, with everything about their source resolved.

mod arrange;
mod play;
mod recolor;
mod rule;
mod shapes;
mod stack;

use std::sync::Arc;

pub(crate) use arrange::Timing;
pub(crate) use play::GameData;
pub use play::Occluder;
pub(crate) use recolor::recolor;
pub(crate) use rule::Rule;
pub use shapes::Collision;
pub(crate) use stack::stacking_order;

use crate::autotile::Corner;
use crate::diagnostic::Result;
use crate::drawing::{Cut, Data, Layer, Layers, Polygon, checked_tile};
use crate::layout::{Cell, Layout};
use crate::raster::{Palette, Size};

/// A picture as four places in [`Tileset::pieces`], by corner. `None` is transparent.
pub(crate) type Quarters = [Option<u32>; 4];

#[derive(Clone, Debug)]
pub(crate) struct Tile {
    /// Its place in the sheet's first frame, counted in reading order.
    pub(crate) slot: u32,
    /// The slot of the tile that it is a variant of, or its own.
    pub(crate) original: u32,
    /// What it shows.
    pub(crate) cell: Cell,
    /// Where an engine paints it. A tile without a rule is only ever placed by hand.
    pub(crate) rule: Option<Rule>,
    /// How often it is picked among the tiles with its rule.
    pub(crate) weight: f64,
    /// Its picture in each frame.
    pub(crate) frames: Vec<Quarters>,
    /// Where it blocks movement.
    pub(crate) shapes: Vec<Polygon>,
    /// Which of the tileset's terrains each of those shapes belongs to. It is empty if there is only one terrain.
    pub(crate) shape_terrains: Vec<u8>,
    /// Where agents may walk.
    pub(crate) navigation: Vec<Polygon>,
    /// What casts shadows.
    pub(crate) occluders: Vec<Polygon>,
    /// The user's values for this one tile.
    pub(crate) data: Data,
}

impl Tile {
    /// A tile that is no variant, and has nothing but its pictures yet.
    fn new(slot: u32, cell: Cell, rule: Option<Rule>, frames: Vec<Quarters>) -> Self {
        Self {
            slot,
            original: slot,
            cell,
            rule,
            weight: 1.0,
            frames,
            shapes: Vec::new(),
            shape_terrains: Vec::new(),
            navigation: Vec::new(),
            occluders: Vec::new(),
            data: Data::new(),
        }
    }
}

/// The tiles of one sheet. They share their quarters, so each of those is stored once, as a piece.
#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    /// What the first slots hold. Variants repeat it downward.
    pub(crate) layout: Arc<Layout>,
    pub(crate) cut: Cut,
    pub(crate) pieces: Vec<Layers>,
    /// In the order of their slots.
    pub(crate) tiles: Vec<Tile>,
    /// For each frame, the tile that is all terrain, on which other terrains are drawn. The layout need not hold it.
    fill: Vec<Quarters>,
    /// How long each frame shows.
    pub(crate) frame_ms: Vec<u32>,
    /// How often each variant of the whole layout is picked.
    pub(crate) weights: Vec<f64>,
    /// The art's own palette, whose order a sheet keeps.
    pub(crate) palette: Option<Palette>,
}

impl Tileset {
    pub(crate) fn frames(&self) -> u32 {
        self.frame_ms.len() as u32
    }

    pub(crate) fn variants(&self) -> u32 {
        self.weights.len() as u32
    }

    /// How many rows of the layout's columns its slots take.
    pub(crate) fn rows(&self) -> u32 {
        let last = self.tiles.last().map_or(0, |tile| tile.slot / self.layout.columns());
        (last + 1).max(self.layout.rows() * self.variants())
    }

    pub(crate) fn tile_at(&self, slot: u32) -> Option<&Tile> {
        self.tiles.binary_search_by_key(&slot, |tile| tile.slot).ok().map(|place| &self.tiles[place])
    }

    pub(crate) fn has(&self, layer: Layer) -> bool {
        self.pieces.iter().any(|piece| piece.has(layer))
    }

    /// Four quarters as one picture.
    pub(crate) fn assemble(&self, quarters: Quarters) -> Layers {
        let mut whole = Layers::blank(self.cut.tile);
        for (corner, piece) in Corner::ALL.into_iter().zip(quarters) {
            if let Some(piece) = piece {
                let place = self.cut.quarter(corner);
                whole.paste(&self.pieces[piece as usize], place.x, place.y);
            }
        }
        whole
    }

    /// Keeps a whole picture as four pieces.
    fn add_whole(&mut self, whole: &Layers) -> Quarters {
        Corner::ALL.map(|corner| {
            self.pieces.push(whole.map(|picture| picture.crop(self.cut.quarter(corner))));
            Some(self.pieces.len() as u32 - 1)
        })
    }

    /// The tile size after an enlargement, if that is within the limit.
    pub(crate) fn tile_size_at(&self, scale: u32) -> Result<Size> {
        let times = |side: u32| u64::from(side) * u64::from(scale);
        let what = format!("at scale {scale} the tiles would be");
        checked_tile(times(self.cut.tile.width), times(self.cut.tile.height), &what)
            .map_err(|error| error.blaming("scale"))
    }

    pub(crate) fn enlarge(&mut self, scale: u32) -> Result<()> {
        if scale > 1 {
            self.cut = Cut { tile: self.tile_size_at(scale)?, x: self.cut.x * scale, y: self.cut.y * scale };
            for piece in &mut self.pieces {
                *piece = piece.map(|picture| picture.enlarged(scale));
            }
        }
        Ok(())
    }
}
