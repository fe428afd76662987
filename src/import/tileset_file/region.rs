//! A single terrain's tiles as a region, from which it is composed like any other art.

use std::sync::Arc;

use super::Tile;
use super::group::Group;
use super::single::Single;
use super::timeline::Timeline;
use crate::autotile::{Blob, Mask};
use crate::drawing::{Cut, MAX_BLOCKS, Region};
use crate::layout::{Cell, Layout, Matching, Unit};
use crate::raster::MAX_FRAMES;

/// The sides that count in a ledge and in a ladder.
const ACROSS: Mask = Mask(4 | 64);
const DOWN: Mask = Mask(1 | 16);
/// The most variants of a whole terrain that has further copies too, since a region lists those in each variant.
const MAX_UNEVEN_VARIANTS: usize = 16;

/// A layout of a terrain's tiles, and the tiles in its cells.
pub(super) struct Plan<'a> {
    pub(super) layout: Layout,
    /// For each variant of the whole terrain, the tile in each cell.
    variants: Vec<Vec<&'a Tile>>,
    pub(super) timeline: Timeline,
}

impl Single {
    /// Whether all its tiles are for one neighbourhood, so that an engine paints them everywhere.
    pub(super) fn is_fill(&self) -> bool {
        let only = self.tiles.keys().next().filter(|_| self.tiles.len() == 1);
        only.is_some_and(|&mask| mask == self.matching.pattern(Mask(255)) || (mask == Mask(0) && self.base.is_none()))
    }

    /// The sides whose neighbours decide its tiles.
    fn neighbours(&self) -> Mask {
        let marked = Mask(self.tiles.keys().fold(0, |marked, mask| marked | mask.0));
        match marked {
            _ if self.is_fill() => Mask(0),
            ACROSS | DOWN => marked,
            _ => Mask(Mask::SIDES),
        }
    }

    /// How many tiles of a full set it lacks, which are composed.
    pub(super) fn count_missing(&self) -> usize {
        match self.matching {
            _ if self.neighbours() != Mask(Mask::SIDES) => 0,
            Matching::Blob => Blob::ALL.len() - self.tiles.len(),
            Matching::Sides => 16 - self.tiles.len(),
            // The tile without any corner shows no terrain.
            Matching::Corners => 15 - self.tiles.keys().filter(|&&mask| mask != Mask(0)).count(),
        }
    }

    fn cell(&self, mask: Mask) -> Cell {
        match self.matching {
            _ if self.is_fill() => Cell::Tile(Blob::FILL),
            Matching::Corners => Cell::Dual(mask),
            Matching::Blob | Matching::Sides => Cell::Tile(mask.reduce()),
        }
    }

    /// How many copies every mask has, which become variants of the whole terrain.
    fn whole_variants(&self, frames: u32) -> usize {
        let counts = || self.tiles.values().map(Vec::len);
        let count = counts().min().unwrap_or(1).min(MAX_FRAMES.min(MAX_BLOCKS / frames) as usize);
        if counts().all(|own| own == count) { count } else { count.min(MAX_UNEVEN_VARIANTS) }
    }

    /// The copies beyond those of the whole terrain are variants of single tiles.
    pub(super) fn plan(&self) -> Plan<'_> {
        let timeline = Timeline::of(self.tiles.values().flatten());
        let count = self.whole_variants(timeline.frames());
        let (mut cells, mut variants) = (Vec::new(), vec![Vec::new(); count]);
        let mut further = Vec::new();
        for (&mask, copies) in &self.tiles {
            let mut copies: Vec<_> = copies.iter().collect();
            // Missing tiles are cut from the first copies, which should be the plain ones and not rare decorations.
            if self.count_missing() > 0 {
                copies.sort_by(|a, b| b.weight.total_cmp(&a.weight));
            }
            cells.push(self.cell(mask));
            variants.iter_mut().zip(&copies).for_each(|(variant, &tile)| variant.push(tile));
            further.extend(copies[count..].iter().map(|&tile| (self.cell(mask), tile)));
        }
        // They keep the order that they have in the picture.
        further.sort_by_key(|(_, tile)| (tile.place.picture, tile.place.area.y, tile.place.area.x));
        for (cell, tile) in further {
            cells.push(cell);
            variants.iter_mut().for_each(|variant| variant.push(tile));
        }
        let unit = if matches!(cells[0], Cell::Dual(_)) { Unit::Corners } else { Unit::Tiles };
        let layout = Layout::of_masks("the tileset", unit, cells.len() as u32, cells);
        Plan { layout: layout.with_repeats_as_variants().with_neighbours(self.neighbours()), variants, timeline }
    }
}

/// `cut` divides a tile that is drawn in the picture. The base and the sheet's layout are left to the caller.
pub(super) fn of_single(single: &Single, group: &Group, cut: Cut) -> Region {
    let Plan { layout, variants, timeline } = single.plan();
    let (mut spots, mut traits) = (Vec::new(), Vec::new());
    for tiles in &variants {
        let places: Vec<_> = tiles.iter().map(|tile| timeline.places(tile)).collect();
        for frame in 0..timeline.frames() as usize {
            spots.extend(tiles.iter().zip(&places).map(|(tile, places)| tile.spot(places[frame])));
        }
        traits.extend(tiles.iter().map(|tile| tile.traits()));
    }
    for (name, datum) in &group.set.terrains[usize::from(single.terrain)].data {
        for traits in &mut traits {
            traits.data.entry(name.clone()).or_insert_with(|| datum.clone());
        }
    }
    // Each corner tile is a quarter of a blob tile.
    let cut = if layout.unit == Unit::Corners { Cut::middle(cut.tile.times(2, 2)) } else { cut };
    Region {
        projection: group.shape.projection,
        skirt: group.shape.overhang,
        frame_ms: timeline.frame_ms(),
        traits,
        ..Region::new(&Arc::new(layout), cut, (timeline.frames(), variants.len() as u32), spots)
    }
}
