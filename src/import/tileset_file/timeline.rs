//! One list of frames for tiles that each have their own, since all the tiles of a sheet change together.

use std::collections::BTreeSet;

use indexmap::IndexMap;

use super::{Place, Tile};
use crate::raster::MAX_FRAMES;

/// Timings are merged only while that gives at most so many frames, since each is a copy of the whole sheet.
const MAX_MERGED_FRAMES: u64 = 64;

#[derive(Debug)]
pub(super) struct Timeline {
    /// When each frame ends, in milliseconds. It is empty if nothing moves.
    ends: Vec<u64>,
    /// The tiles' timings that it shows exactly.
    timings: BTreeSet<Vec<u32>>,
}

impl Timeline {
    /// Shows the commonest timing, and each other that can be merged with it.
    pub(super) fn of<'t>(tiles: impl IntoIterator<Item = &'t Tile>) -> Self {
        let mut counts = IndexMap::<Vec<u32>, usize>::new();
        for tile in tiles.into_iter().filter(|tile| tile.frames.len() > 1) {
            *counts.entry(timing(tile)).or_default() += 1;
        }
        counts.sort_by(|_, a, _, b| b.cmp(a));
        let mut timeline = Self { ends: Vec::new(), timings: BTreeSet::new() };
        // Tiled stops for good at a frame that lasts no time.
        let can_show = |timing: &Vec<u32>| !timing.contains(&0) && timing.len() <= MAX_FRAMES as usize;
        for timing in counts.into_keys().filter(can_show) {
            if let Some(ends) = merged(&timeline.ends, &ends_of(&timing)) {
                timeline.ends = ends;
                timeline.timings.insert(timing);
            }
        }
        timeline
    }

    pub(super) fn frames(&self) -> u32 {
        self.ends.len().max(1) as u32
    }

    /// How long each frame shows. It is empty if nothing moves.
    pub(super) fn frame_ms(&self) -> Vec<u32> {
        self.starts().zip(&self.ends).map(|(start, end)| (end - start) as u32).collect()
    }

    /// Whether a tile moves as its file says. One that does not shows only its first frame.
    pub(super) fn shows(&self, tile: &Tile) -> bool {
        tile.frames.len() < 2 || self.timings.contains(&timing(tile))
    }

    /// What a tile shows in each frame.
    pub(super) fn places(&self, tile: &Tile) -> Vec<Place> {
        let own_ends = ends_of(&timing(tile));
        match own_ends.last() {
            Some(period) if own_ends.len() > 1 && self.shows(tile) => {
                let frame_at = |time: u64| own_ends.partition_point(|&end| end <= time % period);
                self.starts().map(|start| tile.frames[frame_at(start)].0).collect()
            }
            _ => vec![tile.frames.first().map_or(tile.place, |frame| frame.0); self.frames() as usize],
        }
    }

    fn starts(&self) -> impl Iterator<Item = u64> {
        std::iter::once(0).chain(self.ends.iter().copied()).take(self.ends.len())
    }
}

fn timing(tile: &Tile) -> Vec<u32> {
    tile.frames.iter().map(|frame| frame.1).collect()
}

fn ends_of(timing: &[u32]) -> Vec<u64> {
    let mut time = 0;
    let mut ends = Vec::new();
    for &ms in timing {
        time += u64::from(ms);
        ends.push(time);
    }
    ends
}

/// The times at which either of two loops changes, until both start again together.
fn merged(a: &[u64], b: &[u64]) -> Option<Vec<u64>> {
    let (Some(&period_a), Some(&period_b)) = (a.last(), b.last()) else { return Some(b.to_vec()) };
    let period = (1..=MAX_MERGED_FRAMES).map(|loops| loops * period_a).find(|period| period % period_b == 0)?;
    let mut ends = BTreeSet::new();
    for (own_ends, own_period) in [(a, period_a), (b, period_b)] {
        let loops = period / own_period;
        if loops.saturating_mul(own_ends.len() as u64) > MAX_MERGED_FRAMES {
            return None;
        }
        ends.extend((0..loops).flat_map(|round| own_ends.iter().map(move |end| round * own_period + end)));
    }
    (ends.len() as u64 <= MAX_MERGED_FRAMES).then(|| ends.into_iter().collect())
}
