//! Finding the terrains on one grid.

use super::cells::Cells;
use super::gather::{self, CONTRADICTION};
use super::jigsaw;
use super::masks::{self, EDGES, FILL, OUTER_CORNERS};
use super::patterns::Pattern;
use super::reading::{Member, Reading};
use super::style::{self, CORNER_DEPTH, INSIDE_OUT_DEPTH};
use crate::layout::Matching;

/// The least evidence at which a known layout is followed up, and at which a terrain is reported.
const PROMISING: f32 = 0.2;
const PLAUSIBLE: f32 = 1.0;
/// Tiles in a known layout with this much evidence each are not offered to other terrains.
const SETTLED: f32 = 0.55;
/// So many tiles that corner art cannot have prove blob art, however deep its outline.
const STRIPS: usize = 4;
/// One start in unknown order is followed up for so many cells, and a few besides, which bounds the time.
const CELLS_PER_START: usize = 24;
const FEWEST_STARTS: usize = 24;

/// The terrains that start from a known layout, such as an island.
pub(super) fn by_layouts(cells: &Cells) -> Vec<Reading> {
    let mut seeds = Vec::new();
    for mut seed in Pattern::all().iter().flat_map(|pattern| pattern.readings(cells)) {
        if seed.judge(cells).is_some() && is_promising(&seed) {
            seeds.push(seed);
        }
    }
    let is_free = vec![true; cells.lattice.cell_count()];
    let grown = best_apart(seeds, cells).into_iter().filter_map(|seed| complete(seed, cells, &is_free));
    best_apart(grown.filter(is_plausible).collect(), cells)
}

/// Those terrains, and the ones whose tiles lie in any other order.
pub(super) fn in_any_order(cells: &Cells, known: &[Reading]) -> Vec<Reading> {
    let mut is_free = vec![true; cells.lattice.cell_count()];
    for member in known
        .iter()
        .filter(|reading| reading.evidence() > SETTLED * reading.distinct().count() as f32)
        .flat_map(|reading| &reading.members)
    {
        is_free[member.cell] &= !member.is_placed;
    }
    let mut readings = known.to_vec();
    let most = FEWEST_STARTS + is_free.len() / CELLS_PER_START;
    let mut tried = 0;
    for seed in jigsaw::fills_with_edges(cells, &is_free) {
        if tried < most && !is_known(&seed, &readings) {
            tried += 1;
            let island = gather::close_island(seed, cells, &is_free).filter(|island| island.evidence() >= PLAUSIBLE);
            readings.extend(island.and_then(|island| complete(island, cells, &is_free)).filter(is_plausible));
        }
    }
    for seed in jigsaw::straights(cells, &is_free).into_iter().take(most / 2) {
        if !is_known(&seed, &readings) {
            readings.extend(gather::grow(seed, cells, &is_free).filter(is_plausible));
        }
    }
    best_apart(readings, cells)
}

/// Whether a terrain that is already found has the same edges.
fn is_known(seed: &Reading, readings: &[Reading]) -> bool {
    let has = |reading: &Reading, edge: &Member| {
        reading.members.iter().any(|it| (it.cell, it.mask) == (edge.cell, edge.mask))
    };
    readings.iter().any(|reading| seed.members.iter().all(|member| has(reading, member)))
}

/// A large layout may have a few cells wrong. A small one with a wrong cell is just not there.
fn is_promising(seed: &Reading) -> bool {
    let contradictions = seed.members.iter().filter(|member| member.fit.least_margin < CONTRADICTION).count();
    seed.evidence() >= PROMISING && contradictions <= seed.members.len().saturating_sub(7) / 4
}

/// The whole terrain that a few tiles belong to, in the matching that its art is drawn for.
fn complete(mut reading: Reading, cells: &Cells, is_free: &[bool]) -> Option<Reading> {
    style::settle_notches(&mut reading, cells);
    if reading.matching != Matching::Corners || reading.start.is_some_and(|start| start.0.is_only_for_corners()) {
        return gather::grow(reading, cells, is_free);
    }
    let depth = style::outline_depth(&reading, cells)?;
    let blob = gather::grow(Reading { matching: Matching::Blob, ..reading.clone() }, cells, is_free);
    if depth < CORNER_DEPTH {
        return blob;
    }
    let corners = gather::grow(reading, cells, is_free);
    let strips = |blob: &Reading| {
        blob.distinct()
            .filter(|it| !masks::has(Matching::Corners, it.mask) && it.fit.least_margin > 0.8 * blob.usual_margin())
            .count()
    };
    if blob.as_ref().is_some_and(|blob| strips(blob) >= STRIPS) { blob } else { corners }
}

pub(super) fn is_plausible(reading: &Reading) -> bool {
    let has_island = EDGES.iter().chain(&OUTER_CORNERS).all(|&mask| reading.has_mask(mask));
    (has_island || reading.distinct().count() >= 9) && reading.evidence() >= PLAUSIBLE
}

/// A ring around a hole is also an island, but the terrain is the material that fills more of the tiles.
fn is_inside_out(reading: &Reading, cells: &Cells) -> bool {
    reading.matching == Matching::Corners
        && (style::outline_depth(reading, cells).is_some_and(|depth| depth > INSIDE_OUT_DEPTH)
            || reading.tile(cells, FILL).is_none_or(|fill| fill.is_blank))
}

/// Of readings that claim the same cells, keeps the one with the most evidence.
fn best_apart(readings: Vec<Reading>, cells: &Cells) -> Vec<Reading> {
    let weight = |reading: &Reading| reading.evidence() * if is_inside_out(reading, cells) { 0.6 } else { 1.0 };
    let mut weighed: Vec<(f32, Reading)> = readings.into_iter().map(|reading| (weight(&reading), reading)).collect();
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut is_taken = vec![false; cells.lattice.cell_count()];
    let mut kept = Vec::new();
    for (_, reading) in weighed {
        let lost = reading.members.iter().filter(|member| is_taken[member.cell]).count();
        if 3 * lost < reading.members.len() {
            reading.members.iter().for_each(|member| is_taken[member.cell] = true);
            kept.push(reading);
        }
    }
    kept
}
