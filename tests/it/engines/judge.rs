//! Holding what an engine shows against the rules. A tile is known by its pixels, never by a number of ours.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use image::RgbaImage;

use super::field::{Cell, Field};
use super::specimen::Specimen;
use crate::support::pictures::crop;

/// A fault is returned, so that a test can ask for one.
pub(super) type Verdict<T = ()> = Result<T, String>;

/// What an engine draws in a cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Deserialize)]
pub(super) struct Shown {
    /// The picture's path.
    pub(super) sheet: String,
    /// Each frame's left, top, width and height in pixels, and its milliseconds.
    pub(super) frames: Vec<[u32; 5]>,
}

pub(super) type Layer = Vec<(Cell, Shown)>;

/// How much of an animated terrain an engine can show.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Plays {
    Everything,
    FirstFrame,
    OneVariant,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tile {
    terrain: usize,
    variant: usize,
    pattern: u8,
}

pub(super) struct Judge<'a> {
    specimen: &'a Specimen,
    plays: Plays,
    /// By the pixels of all its frames.
    tiles: HashMap<Vec<u8>, Tile>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(specimen: &'a Specimen, plays: Plays) -> Self {
        let mut tiles = HashMap::new();
        for (place, terrain) in specimen.terrains.iter().enumerate() {
            let frames = if plays == Plays::FirstFrame { 1 } else { terrain.frame_ms.len() };
            for variant in 0..terrain.weights.len() {
                let frames: Vec<_> = (0..frames).map(|frame| specimen.tiles(terrain, variant, frame)).collect();
                for pattern in specimen.patterns() {
                    let pixels = frames.iter().flat_map(|tiles| seen(&tiles[&pattern])).collect();
                    let twin = tiles.insert(pixels, Tile { terrain: place, variant, pattern });
                    assert_eq!(twin, None, "two tiles of {} look the same", specimen.name);
                }
            }
        }
        Self { specimen, plays, tiles }
    }

    /// The layer holds these terrains' fields, later ones on top, with variants near their weights.
    pub(super) fn painted(&self, layer: &Layer, fields: &[(usize, &Field)]) -> Verdict {
        let tiles = self.identify(layer)?;
        self.compare(&tiles, self.expected(fields))?;
        fields.iter().try_for_each(|&(terrain, _)| self.weigh(&tiles, terrain))
    }

    /// As `painted`, for a tool that leaves a cell with no neighbours empty.
    pub(super) fn painted_but_for_lone_cells(&self, layer: &Layer, terrain: usize, field: &Field) -> Verdict {
        let (tiles, mut expected) = (self.identify(layer)?, self.expected(&[(terrain, field)]));
        expected.retain(|_, (_, pattern)| *pattern != 0);
        self.compare(&tiles, expected).and_then(|()| self.weigh(&tiles, terrain))
    }

    /// Whatever was painted, each tile fits its neighbours; and every terrain shows, a single one with all its tiles.
    /// A layer holds one terrain, or else each lies on its bases.
    pub(super) fn example(&self, layers: &[Layer]) -> Verdict {
        let (terrains, mut seen) = (&self.specimen.terrains, BTreeSet::new());
        let base_of =
            |&upper: &usize| terrains.iter().position(|base| Some(&base.name) == terrains[upper].over.as_ref());
        for layer in layers {
            let tiles = self.identify(layer)?;
            let mut fields: BTreeMap<_, _> =
                tiles.values().map(|tile| (tile.terrain, Field(BTreeSet::new()))).collect();
            for (&cell, tile) in &tiles {
                seen.insert((tile.terrain, tile.pattern));
                let is_own = !self.specimen.is_dual() || tile.pattern & 8 != 0;
                for terrain in std::iter::successors(Some(tile.terrain), base_of).skip(usize::from(!is_own)) {
                    fields.entry(terrain).and_modify(|field| field.0.extend([cell]));
                }
            }
            let fields: Vec<_> = fields.iter().map(|(&terrain, field)| (terrain, field)).collect();
            self.compare(&tiles, self.expected(&fields))?;
        }
        let is_whole = match terrains.len() {
            1 => self.specimen.patterns().iter().all(|&pattern| seen.contains(&(0, pattern))),
            count => (0..count).all(|terrain| seen.iter().any(|tile| tile.0 == terrain)),
        };
        if is_whole { Ok(()) } else { Err(self.fault(format!("the example shows only {seen:?}"))) }
    }

    /// Each tile's terrain and pattern.
    pub(super) fn expected(&self, fields: &[(usize, &Field)]) -> BTreeMap<Cell, (usize, u8)> {
        let mut expected = BTreeMap::new();
        for &(terrain, field) in fields {
            if self.specimen.is_dual() {
                expected.extend(field.dual().0.into_iter().map(|cell| (cell, (terrain, field.corner_mask(cell)))));
            } else {
                expected
                    .extend(field.0.iter().map(|&cell| (cell, (terrain, self.specimen.pattern(field.raw_mask(cell))))));
            }
        }
        expected
    }

    /// Cells that show nothing are left out.
    fn identify(&self, layer: &Layer) -> Verdict<BTreeMap<Cell, Tile>> {
        let (mut sheets, mut known) = (HashMap::new(), HashMap::new());
        for (cell, shown) in layer {
            if known.contains_key(shown) {
                continue;
            }
            let sheet = sheets.entry(&shown.sheet).or_insert_with(|| image::open(&shown.sheet).map(RgbaImage::from));
            let sheet =
                sheet.as_ref().map_err(|cause| self.fault(format!("no sheet at {:?}: {cause}", shown.sheet)))?;
            let pixels: Vec<_> = shown
                .frames
                .iter()
                .flat_map(|&[x, y, width, height, _]| seen(&crop(sheet, x, y, width, height)))
                .collect();
            let tile = self.tiles.get(&pixels).copied();
            match tile.map(|tile| &self.specimen.terrains[tile.terrain].frame_ms) {
                None if pixels.iter().any(|&byte| byte != 0) => {
                    return Err(self.fault(format!("unknown pixels at {cell:?}: {shown:?}")));
                }
                Some(times) if shown.frames.len() > 1 && !shown.frames.iter().map(|frame| &frame[4]).eq(times) => {
                    return Err(self.fault(format!("wrong timing at {cell:?}: {shown:?}")));
                }
                _ => known.insert(shown, tile),
            };
        }
        Ok(layer.iter().filter_map(|(cell, shown)| Some((*cell, known[shown]?))).collect())
    }

    fn compare(&self, tiles: &BTreeMap<Cell, Tile>, expected: BTreeMap<Cell, (usize, u8)>) -> Verdict {
        let found = |cell| tiles.get(cell).map(|tile| (tile.terrain, tile.pattern));
        let wrong: BTreeSet<_> =
            expected.keys().chain(tiles.keys()).filter(|cell| found(*cell) != expected.get(cell).copied()).collect();
        wrong.first().map_or(Ok(()), |&cell| {
            let (count, found, wanted) = (wrong.len(), found(cell), expected.get(cell));
            Err(self.fault(format!("{count} wrong tiles, such as {found:?} for {wanted:?} at {cell:?}")))
        })
    }

    /// Within five standard deviations, which for a weight of 0 is never.
    fn weigh(&self, tiles: &BTreeMap<Cell, Tile>, place: usize) -> Verdict {
        let terrain = &self.specimen.terrains[place];
        let mut weights = terrain.weights.clone();
        if self.plays == Plays::OneVariant && terrain.frame_ms.len() > 1 {
            weights.iter_mut().filter(|weight| **weight > 0).skip(1).for_each(|weight| *weight = 0);
        }
        let mut counts = vec![0; weights.len()];
        tiles.values().filter(|tile| tile.terrain == place).for_each(|tile| counts[tile.variant] += 1);
        let (total, sum) = (f64::from(counts.iter().sum::<u32>()), f64::from(weights.iter().sum::<u32>()));
        let is_near = |(&count, &weight): (&u32, &u32)| {
            let share = f64::from(weight) / sum;
            (f64::from(count) - total * share).abs() <= 5.0 * (total * share * (1.0 - share)).sqrt()
        };
        match counts.iter().zip(&weights).all(is_near) {
            true => Ok(()),
            false => Err(self.fault(format!("wrong shares of {}: {counts:?} for {weights:?}", terrain.name))),
        }
    }

    fn fault(&self, fault: String) -> String {
        format!("{}: {fault}", self.specimen.name)
    }
}

/// The colour under alpha 0 does not count.
fn seen(picture: &RgbaImage) -> Vec<u8> {
    picture.as_raw().as_chunks::<4>().0.iter().flat_map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel }).collect()
}

/// Reports every fault, not only the first.
#[track_caller]
pub(super) fn assert_sound(verdicts: impl IntoIterator<Item = Verdict>) {
    let faults: Vec<_> = verdicts.into_iter().filter_map(Result::err).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[track_caller]
pub(super) fn assert_faulty<T>(verdict: Verdict<T>, saying: &str) {
    let fault = verdict.err().unwrap_or_else(|| panic!("nothing was noticed instead of {saying:?}"));
    assert!(fault.contains(saying), "{saying:?} is not in: {fault}");
}
