//! Painting a pack's example map from its record, as a game would. So a pack from another build can be painted too.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};

use super::{Record, SheetRecord};
use crate::autotile::Meeting;
use crate::drawing::CellShape;
use crate::export::PackSheet;
use crate::export::example::{Brush, Example, Stroke};
use crate::layout::Lookup;
use crate::raster::{Picture, Size};
use crate::sheet::{Geometry, Padding, Painting, Picker};
use crate::tileset::Rule;

impl Record {
    /// The example map, with a layer for each sheet. `None` if the record contradicts itself.
    pub(in crate::export) fn example(&self) -> Option<Example> {
        let brushes: Option<Vec<_>> =
            self.sheets().enumerate().map(|(place, sheet)| self.brush(place, sheet)).collect();
        Some(Example::new(&brushes?, self.sample))
    }

    /// The example map at a moment of its animation, from the sheets that this record was made of.
    pub(crate) fn scene(&self, sheets: &[PackSheet], ms: u32, longest_side: u32) -> Picture {
        let tile = |sheet: usize, slot, frame: u32| {
            let tileset = &sheets[sheet].tileset;
            Some(tileset.assemble(tileset.tile_at(slot)?.frames[frame as usize]).colour)
        };
        self.painted(ms, longest_side, tile).expect("the record was made from these sheets")
    }

    /// The same from the sheets' pictures, in the order of [`sheets`](Self::sheets). `None` if they do not agree with
    /// the record.
    pub(in crate::export) fn scene_from(&self, pictures: &[Picture], ms: u32, longest_side: u32) -> Option<Picture> {
        let geometries: Vec<_> = self.sheets().map(|sheet| self.geometry(sheet)).collect();
        self.painted(ms, longest_side, |sheet, slot, frame| {
            let place = geometries[sheet].place(slot, frame);
            place.fits_in(pictures[sheet].size()).then(|| pictures[sheet].crop(place))
        })
    }

    /// Larger tiles are sampled, so that the picture has about `longest_side` pixels a side at most. `tile_in` gives
    /// a sheet's tile by its slot and frame.
    fn painted(
        &self,
        ms: u32,
        longest_side: u32,
        tile_in: impl Fn(usize, u32, u32) -> Option<Picture>,
    ) -> Option<Picture> {
        let example = self.example()?;
        let overhang = self.sheets().map(|sheet| sheet.overhang).max()?;
        let full = CellShape { projection: self.grid, ground: Size::new(self.tile_width, self.tile_height), overhang };
        let (width, height) = full.map_size(example.width, example.height);
        let step = width.max(height).div_ceil(longest_side.into()).max(1) as u32;
        let sampled = |size: Size| Size::new(size.width.div_ceil(step), size.height.div_ceil(step));
        let shape = CellShape { ground: sampled(full.ground), overhang: overhang.div_ceil(step), ..full };

        let mut painting = Painting::new(shape, example.width, example.height).ok()?;
        for (place, (sheet, layer)) in self.sheets().zip(&example.layers).enumerate() {
            let (frame, mut tiles) = (frame_at(&sheet.frame_ms, ms), HashMap::new());
            for placed in layer {
                let tile = match tiles.entry(placed.slot) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        let tile = tile_in(place, placed.slot, frame)?;
                        new.insert(tile.rearranged(sampled(tile.size()), |x, y| (x * step, y * step)))
                    }
                };
                painting.draw(placed.x, placed.y, tile);
            }
        }
        Some(painting.finish())
    }

    /// The columns and rows of the block that a sheet's variants repeat.
    fn block(&self, sheet: &SheetRecord) -> (u32, u32) {
        match sheet.columns {
            Some(columns) => (columns.max(1), 0),
            None if sheet.layout.is_some() => (1, 1),
            None => (self.columns.max(1), self.rows),
        }
    }

    /// Where the tiles lie in a sheet. Its frames stand in one row, so its own rows do not matter.
    fn geometry(&self, sheet: &SheetRecord) -> Geometry {
        Geometry {
            tile: Size::new(self.tile_width, self.tile_height + sheet.overhang),
            padding: Padding { margin: self.margin, spacing: self.spacing, extrude: 0 },
            columns: self.block(sheet).0,
            rows: 0,
            frames: sheet.frames,
            frames_across: sheet.frames.max(1),
        }
    }

    fn brush(&self, place: usize, sheet: &SheetRecord) -> Option<Brush> {
        let base = self.terrains.iter().take(place).position(|base| Some(&base.name) == sheet.over.as_ref());
        let rows_below = sheet.overhang.div_ceil(self.tile_height.max(1));
        Some(Brush { stroke: self.stroke(sheet)?, base, picker: self.picker(sheet), rows_below })
    }

    fn stroke(&self, sheet: &SheetRecord) -> Option<Stroke> {
        let set = &sheet.set;
        if !set.fills.is_empty() {
            return Some(Stroke::Meeting(Meeting::with_fills(&set.fills).ok()?, set.fills.len()));
        }
        if let Some(matching) = set.matching {
            let rules = (0..).zip(&set.rules).map(|(slot, &around)| (Rule { centre: None, around }, slot));
            return Some(Stroke::Rules(matching, rules.collect()));
        }
        if !sheet.indices.is_empty() {
            return Some(Stroke::Loose(sheet.indices.clone()));
        }
        if self.sets.iter().any(|other| other.set.terrains.contains(&sheet.name)) {
            return Some(Stroke::Unused);
        }
        let cells = if sheet.layout.is_some() { [0; 256] } else { self.lookup[..].try_into().ok()? };
        let lookup = Lookup { matching: self.matching, cells };
        Some(match self.meet.iter().position(|name| *name == sheet.name) {
            Some(level) => Stroke::Stacked { lookup, level: level as u8, terrains: self.meet.len() },
            None => Stroke::Island { lookup, outside: sheet.outside },
        })
    }

    fn picker(&self, sheet: &SheetRecord) -> Picker {
        let (columns, rows) = self.block(sheet);
        // By slot, each tile's original and weight.
        let mut tiles = BTreeMap::new();
        if sheet.variants > 1 {
            for (variant, &weight) in (0..).zip(&sheet.weights) {
                tiles.extend((0..columns * rows).map(|cell| (variant * columns * rows + cell, (cell, weight))));
            }
        }
        for variant in &sheet.tile_variants {
            tiles.entry(variant.of).or_insert((variant.of, 1.0));
            tiles.insert(variant.index, (variant.of, variant.weight));
        }
        Picker::new(tiles.into_iter().map(|(slot, (original, weight))| (original, slot, weight)))
    }
}

/// The frame that an animation shows so many milliseconds after it began.
fn frame_at(frame_ms: &[u32], ms: u32) -> u32 {
    let mut left = u64::from(ms) % frame_ms.iter().map(|&time| u64::from(time)).sum::<u64>().max(1);
    let is_showing = |&time: &u32| left.checked_sub(time.into()).map(|rest| left = rest).is_none();
    frame_ms.iter().position(is_showing).unwrap_or(0) as u32
}
