//! Tilesets whose tiles are copied whole: the sets of an engine's file, and loose tiles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Kind, Rule, Tile, Tileset, Timing};
use crate::autotile::{Direction, Mask};
use crate::diagnostic::{Result, error};
use crate::drawing::{Artwork, CellShape, Spot, Traits};
use crate::layout::{Cell, Layout, Matching, Unit};
use crate::name::Name;
use crate::raster::{Picture, Rect, Size};

/// How many tiles of a set stand in a row of its sheet.
pub(super) const COLUMNS: u32 = 12;
/// The most cells that one picture of loose tiles may have.
const MAX_LOOSE_TILES: u32 = 16_384;

/// Whole tiles that show several terrains, each tile with its own rule.
#[derive(Clone, Debug)]
pub(crate) struct RuledSet {
    pub(crate) matching: Matching,
    pub(crate) shape: CellShape,
    /// The terrains that the rules speak of.
    pub(crate) terrains: Vec<Name>,
    /// How long each frame shows. It is empty if nothing moves.
    pub(crate) frame_ms: Vec<u32>,
    /// How many tiles stand in a row of its sheet, if not as many as usual.
    pub(crate) columns: Option<u32>,
    /// At least one. Those with the same rule are variants.
    pub(crate) tiles: Vec<RuledTile>,
}

#[derive(Clone, Debug)]
pub(crate) struct RuledTile {
    pub(crate) rule: Rule,
    /// Where it is drawn in each frame, or just once if it does not move.
    pub(crate) frames: Vec<Spot>,
    pub(crate) traits: Traits,
}

impl Tileset {
    /// A tileset of whole tiles, with so many in a row of its sheet.
    pub(super) fn of_whole_tiles(kind: Kind, columns: u32, shape: CellShape) -> Result<Self> {
        let row = Layout::of_masks("whole tiles", Unit::Tiles, columns, vec![Cell::Unused; columns as usize]);
        Ok(Self { kind, ..Self::empty(Arc::new(row), shape)? })
    }

    pub(crate) fn of_set(set: &RuledSet, artwork: Artwork<'_>, timing: Timing<'_>) -> Result<Self> {
        let mut tileset = Self::of_whole_tiles(Kind::Set, set.columns.unwrap_or(COLUMNS), set.shape)?;
        (tileset.matching, tileset.terrains) = (set.matching, set.terrains.clone());
        tileset.frame_ms = timing.frame_ms(&set.frame_ms, set.frame_ms.len().max(1))?;
        tileset.palette = artwork.pictures[set.tiles[0].frames[0].file].palette.clone();
        let mut originals = FxHashMap::default();
        for (slot, drawn) in (0..).zip(&set.tiles) {
            let pictures: Vec<_> = drawn.frames.iter().map(|&spot| tileset.add_whole(&artwork.cut(spot))).collect();
            let frames = pictures.into_iter().cycle().take(tileset.frame_ms.len()).collect();
            let tile = Tile::new(slot, cell_of(drawn.rule.pattern(), set.matching), Some(drawn.rule), frames);
            let original = *originals.entry(drawn.rule).or_insert(slot);
            tileset.tiles.push(Tile { original, ..tile }.with_traits(Some(&drawn.traits)));
        }
        Ok(tileset)
    }

    /// The tiles in a part of a picture, with `gap` pixels between them. Each keeps its column and row, so that drawing
    /// more moves none. If they `join` a terrain, each gets the rule that its pixels show.
    pub(crate) fn of_loose_tiles(
        artwork: Artwork<'_>,
        (area, gap): (Rect, u32),
        shape: CellShape,
        timing: Timing<'_>,
        joins: bool,
    ) -> Result<Self> {
        let (art, tile) = (&artwork.pictures[0], shape.tile());
        let step = Size::new(tile.width + gap, tile.height + gap);
        let (columns, rows) = ((area.size.width + gap) / step.width, (area.size.height + gap) / step.height);
        if step.times(columns, rows) != Size::new(area.size.width + gap, area.size.height + gap) {
            return Err(error!(
                "the picture is {}, which is no whole number of the pack's {tile} tiles; pick a part with `crop`",
                area.size
            ));
        }
        if columns * rows > MAX_LOOSE_TILES {
            return Err(error!(
                "its {columns}x{rows} tiles are past the limit of {MAX_LOOSE_TILES}; pick a part with `crop`"
            ));
        }
        let mut tileset = Self::of_whole_tiles(Kind::Loose, columns, shape)?;
        tileset.frame_ms = timing.frame_ms(&art.frame_ms, art.frames.len())?;
        tileset.palette = art.palette.clone();
        for slot in 0..columns * rows {
            let place = tile.at(area.x + slot % columns * step.width, area.y + slot / columns * step.height);
            let spots: Vec<_> = (0..art.frames.len()).map(|frame| Spot::new(frame, place)).collect();
            if spots.iter().all(|spot| spot.is_blank(artwork.pictures)) {
                continue;
            }
            let rule = joins.then(|| Rule::of(joined_neighbours(&spots[0].picture(artwork.pictures), shape)));
            let frames = spots.iter().map(|&spot| tileset.add_whole(&artwork.cut(spot))).collect();
            tileset.tiles.push(Tile::new(slot, Cell::Tile(Mask(0).reduce()), rule, frames));
        }
        if tileset.tiles.is_empty() {
            return Err(error!("it is wholly transparent, so it holds no tiles"));
        }
        Ok(tileset)
    }
}

/// What a tile shows, as far as its shapes need to know.
fn cell_of(pattern: Mask, matching: Matching) -> Cell {
    if matching == Matching::Corners { Cell::Dual(pattern) } else { Cell::Tile(pattern.reduce()) }
}

/// The sides along which a tile is nearly all opaque, and the corners between those at which it is opaque too.
fn joined_neighbours(tile: &Picture, shape: CellShape) -> Mask {
    const SAMPLES: u32 = 16;
    // Samples lie a pixel inside the cell, which on a diamond's slanting sides is needed to hit it at all.
    let inset = f64::min(
        if shape.is_isometric() { 1.5 } else { 0.5 } / f64::from(shape.ground.height.min(shape.ground.width)),
        0.5,
    );
    let is_opaque = |east: f64, south: f64| {
        let (x, y) = shape.project(east.clamp(inset, 1.0 - inset), south.clamp(inset, 1.0 - inset));
        tile.pixel(x as u32, y as u32)[3] >= 128
    };
    let mask = Mask::from_neighbours(|direction: Direction| {
        let (dx, dy) = direction.step();
        let at = |step: i32, sample: u32| match step {
            0 => (f64::from(sample) + 0.5) / f64::from(SAMPLES),
            _ => f64::from(step + 1) / 2.0,
        };
        4 * (0..SAMPLES).filter(|&sample| is_opaque(at(dx, sample), at(dy, sample))).count() as u32 >= 3 * SAMPLES
    });
    mask.reduce().mask()
}
