//! All that is known of a pack when its files are written, and the sums that several formats need.

use std::collections::HashSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Bytes, Engine, digest};
use crate::autotile::{Direction, Mask};
use crate::collision::Shapes;
use crate::layout::{Layout, Lookup, Matching};
use crate::mosaic::Padding;
use crate::name::Name;
use crate::raster::{Rect, Size};

/// An example map has a layer for each terrain, so it grows with the square of their number.
pub(crate) const MAX_TERRAINS: usize = 256;
/// The most terrains that may lie under another.
pub(crate) const MAX_DEPTH: usize = 8;
pub(super) const USUAL_LAYER: &str = "Terrain";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Credits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) version: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) author: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) license: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Description {
    pub(crate) name: Name,
    pub(crate) credits: Credits,
    /// Of every sheet.
    pub(crate) layout: Arc<Layout>,
    pub(crate) lookup: Lookup,
    /// Each cell of the layout that is ever drawn, with the pattern that draws it, by index.
    pub(crate) tiles: Vec<(u32, Mask)>,
    pub(crate) tile: Size,
    pub(crate) padding: Padding,
    pub(crate) terrains: Vec<Terrain>,
    pub(crate) engines: Vec<Engine>,
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub(crate) name: Name,
    pub(crate) png: Bytes,
    /// Of its sheet.
    pub(crate) size: Size,
    /// One for each frame.
    pub(crate) frame_ms: Vec<u32>,
    /// One for each variant.
    pub(crate) weights: Vec<f64>,
    /// The terrain that it is drawn over, which stands before it in the pack.
    pub(crate) base: Option<usize>,
    pub(crate) shapes: Shapes,
}

impl Description {
    /// The column and row of a layout's cell in a sheet.
    pub(super) fn position(&self, cell: u32, variant: u32, frame: u32) -> (u32, u32) {
        let (column, row) = self.layout.position(cell as usize);
        (frame * self.layout.columns() + column, variant * self.layout.rows() + row)
    }

    /// The pixels of a layout's cell in a sheet.
    pub(super) fn place(&self, cell: u32, variant: u32, frame: u32) -> Rect {
        let (column, row) = self.position(cell, variant, frame);
        self.padding.place(self.tile, column, row)
    }

    /// Every variant of every tile of a terrain: its variant, its cell and its pattern.
    pub(super) fn tiles_of(&self, terrain: &Terrain) -> impl Iterator<Item = (u32, u32, Mask)> {
        (0..terrain.variants())
            .flat_map(|variant| self.tiles.iter().map(move |&(cell, pattern)| (variant, cell, pattern)))
    }

    /// What a rule for a pattern asks of a neighbour: that it is terrain, that it is not, or nothing.
    pub(super) fn demand(&self, pattern: Mask, neighbour: Direction) -> Option<bool> {
        let flipped = Mask(pattern.0 ^ neighbour.weight());
        (self.matching().pattern(flipped) != pattern).then_some(pattern.has(neighbour))
    }

    pub(super) fn matching(&self) -> Matching {
        self.lookup.matching()
    }

    /// Whether this is the terrain that a pack made from one file consists of.
    fn is_namesake(&self, terrain: &Terrain) -> bool {
        terrain.name.key() == self.name.key()
    }

    /// What a terrain's layer is called in Tiled and LDtk. Other terrains cannot change it, since Tiled's rules find
    /// a level's layers by their names.
    pub(super) fn layer_name(&self, terrain: &Terrain) -> String {
        match terrain.name.text() {
            _ if self.is_namesake(terrain) => USUAL_LAYER.into(),
            // No terrain has a slash in its name.
            USUAL_LAYER => format!("{}/{USUAL_LAYER}", self.name),
            name => name.into(),
        }
    }

    /// Hex digits for the GUID of something in the pack. They follow from names alone, so new art moves none.
    pub(super) fn identity_of(&self, what: &str) -> String {
        digest(format!("blobtile/{}/{what}", self.name.text()).as_bytes())
    }

    /// The number that a terrain wants in levels. It follows from its name, so other terrains cannot move it, and it
    /// fits the signed 16 bits that Godot stores.
    pub(super) fn wanted_id(&self, terrain: &Terrain) -> u32 {
        let hash = terrain.name.key().bytes().fold(0, |hash, byte| (hash * 31 + u32::from(byte)) % 32_003);
        if self.is_namesake(terrain) { 0 } else { 1 + hash }
    }

    /// Each terrain's number. Should two want the same, the later one takes the next that is free.
    pub(super) fn ids(&self) -> Vec<u32> {
        let wanted: Vec<_> = self.terrains.iter().map(|terrain| self.wanted_id(terrain)).collect();
        let mut taken = HashSet::new();
        let free =
            |&own: &u32| (own..).find(|&id| (id == own || !wanted.contains(&id)) && taken.insert(id)).unwrap_or(own);
        wanted.iter().map(free).collect()
    }
}

impl Terrain {
    pub(crate) fn file(&self) -> String {
        format!("{}.png", self.name.stem())
    }

    pub(super) fn frames(&self) -> u32 {
        self.frame_ms.len() as u32
    }

    pub(super) fn variants(&self) -> u32 {
        self.weights.len() as u32
    }

    /// The first variant that is ever picked, for where an engine takes only one.
    pub(super) fn first_variant(&self) -> u32 {
        self.weights.iter().take_while(|&&weight| weight == 0.0).count() as u32
    }

    /// A colour for editors to mark it with. It follows from the name, so that new art changes no engine file.
    pub(super) fn colour(&self) -> [u8; 3] {
        let [a, b, c, _] = zlib_rs::crc32::crc32(0, self.name.text().as_bytes()).to_le_bytes();
        [a, b, c].map(|channel| 64 + channel / 4 * 3)
    }
}

/// Small whole numbers in the proportions of `shares`, for engines that weight by repeating; and whether they are exact.
pub(super) fn repeats(shares: &[f64]) -> (Vec<usize>, bool) {
    let total: f64 = shares.iter().sum();
    let count = |share: f64, sum: usize| share / total * sum as f64;
    let is_whole =
        |sum: &usize| shares.iter().all(|&share| (count(share, *sum) - count(share, *sum).round()).abs() < 1e-6);
    let most = shares.len().max(64);
    let exact = (1..=most).find(is_whole);
    let counts = shares
        .iter()
        .map(|&share| (count(share, exact.unwrap_or(most)).round() as usize).max(usize::from(share > 0.0)));
    (counts.collect(), exact.is_some())
}

/// 0, 1, 2 and so on, each as often as [`repeats`] says.
pub(super) fn repeated(shares: &[f64]) -> Vec<u32> {
    (0..).zip(repeats(shares).0).flat_map(|(number, count)| std::iter::repeat_n(number, count)).collect()
}
