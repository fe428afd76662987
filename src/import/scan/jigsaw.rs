//! The first few tiles of terrains that lie in no known order, picked out by their borders.

use super::cells::{BAND_COUNT, Cell, Cells, RIM_BANDS, colour_distance, distance, mean_colour};
use super::masks::{EDGES, FILL};
use super::reading::{Member, Reading};
use crate::autotile::{Corner, Mask, Side};
use crate::layout::Matching;
use crate::raster::Rgba;

/// How many cells from a fill its edges are looked for.
pub(super) const REACH: u32 = 12;
/// A fill that has a copy this near is not tried again.
const TWIN_REACH: u32 = 4;
/// The most materials that one fill is tried against.
const OUTSIDES: usize = 3;
/// Colours that differ by less may be of one material.
const SAME_MATERIAL: f32 = 48.0;
/// What a step away adds to a tile's misfit, so that of two likely tiles the nearer is taken.
const STEP: f32 = 0.02;
const MOST_PATCHY: f32 = 200.0;
const FAINT: f32 = 4.0;

/// A cell that may be a straight edge.
#[derive(Clone, Copy)]
struct Edge {
    cell: usize,
    misfit: f32,
    outside: Rgba,
}

/// Each fill with its four edges, the likeliest first.
pub(super) fn fills_with_edges(cells: &Cells, is_free: &[bool]) -> Vec<Reading> {
    let mut seeds = Vec::new();
    let mut fills: Vec<usize> = Vec::new();
    for cell in (0..is_free.len())
        .filter(|&cell| is_free[cell] && !cells[cell].is_blank && patchiness(&cells[cell]) < MOST_PATCHY)
    {
        let row = cells.lattice.position(cell).1;
        let mut recent = fills.iter().rev().take_while(|&&fill| row - cells.lattice.position(fill).1 <= TWIN_REACH);
        if !recent.any(|&fill| cells.lattice.steps(fill, cell) <= TWIN_REACH && cells[fill].rims == cells[cell].rims) {
            fills.push(cell);
            seeds.extend(around_fill(cells, cell, is_free));
        }
    }
    likeliest_first(seeds)
}

/// Each pair of straight pieces, one upright and one across, the likeliest first.
pub(super) fn straights(cells: &Cells, is_free: &[bool]) -> Vec<Reading> {
    let pieces = |side: Side| -> Vec<_> {
        (0..is_free.len()).map(|cell| as_straight(&cells[cell], side).filter(|_| is_free[cell])).collect()
    };
    let across = pieces(Side::N);
    let uprights = pieces(Side::W).into_iter().enumerate();
    likeliest_first(uprights.filter_map(|(cell, upright)| with_upright(cells, cell, upright?, &across)).collect())
}

fn likeliest_first(mut seeds: Vec<(f32, Reading)>) -> Vec<Reading> {
    seeds.sort_by(|a, b| a.0.total_cmp(&b.0));
    seeds.into_iter().map(|(_, seed)| seed).collect()
}

/// A fill with its four edges and their misfit, once for each material that it borders on.
fn around_fill(cells: &Cells, fill: usize, is_free: &[bool]) -> Vec<(f32, Reading)> {
    let mut edges: [Vec<Edge>; 4] = Default::default();
    for cell in cells.lattice.around(fill, REACH).filter(|&cell| is_free[cell] && !cells[cell].is_blank) {
        let from_fill =
            Corner::ALL.map(|corner| distance(&cells[cell].rims[corner as usize], &cells[fill].rims[corner as usize]));
        for (side, edges) in Side::ALL.into_iter().zip(&mut edges) {
            edges.extend(as_edge(cells, fill, cell, side, from_fill));
        }
    }
    edges[0].sort_by(|a, b| a.misfit.total_cmp(&b.misfit));
    let mut tops: Vec<Edge> = Vec::new();
    for top in &edges[0] {
        if tops.len() < OUTSIDES && tops.iter().all(|known| colour_distance(known.outside, top.outside) > SAME_MATERIAL)
        {
            tops.push(*top);
        }
    }
    let flaw = patchiness(&cells[fill]) / 50.0;
    tops.into_iter().filter_map(|top| with_top(fill, top, &edges)).map(|(misfit, seed)| (misfit + flaw, seed)).collect()
}

fn with_top(fill: usize, top: Edge, edges: &[Vec<Edge>; 4]) -> Option<(f32, Reading)> {
    let mut total = top.misfit;
    let mut members = vec![Member::new(fill, FILL, false), Member::new(top.cell, EDGES[0], false)];
    for (edges, mask) in edges.iter().zip(EDGES).skip(1) {
        let misfit = |edge: &&Edge| edge.misfit + (colour_distance(edge.outside, top.outside) / 200.0).min(0.5);
        let best = edges.iter().min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
        total += misfit(&best);
        members.push(Member::new(best.cell, mask, false));
    }
    Some((total, Reading::new(Matching::Corners, members, fill)))
}

/// How far the colours of a cell's sides and corners are from that of its middle. A fill is the same all over.
fn patchiness(cell: &Cell) -> f32 {
    let core = cell.core_colour();
    let sides = Side::ALL.map(|side| colour_distance(band_colour(cell, side, 0..2), core));
    let tip = |corner: Corner| {
        mean_colour([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().map(|(x, y)| cell.sample(corner, x, y)))
    };
    let tips = Corner::ALL.map(|corner| colour_distance(tip(corner), core));
    sides.into_iter().fold(0.0, f32::max) + tips.iter().sum::<f32>() / 8.0
}

/// An edge is like the fill on its far side and unlike it all along its open side, and it joins a copy of itself.
fn as_edge(cells: &Cells, fill: usize, cell: usize, side: Side, from_fill: [f32; 4]) -> Option<Edge> {
    let sum = |side: Side| corners(side).map(|corner| from_fill[corner as usize]).iter().sum::<f32>();
    let far = sum(side.opposite()) / 2.0;
    if 2.0 * far >= 0.8 * sum(side) {
        return None;
    }
    let (tile, fill_tile) = (&cells[cell], &cells[fill]);
    let stands_out = |corner: Corner, along: usize| {
        let at = |depth: usize| {
            colour_distance(sample(tile, side, corner, along, depth), sample(fill_tile, side, corner, along, depth))
        };
        let depths: [f32; RIM_BANDS] = std::array::from_fn(at);
        (depths.iter().sum::<f32>() / RIM_BANDS as f32 + depths.into_iter().fold(0.0, f32::max)) / 2.0
    };
    // A notched tile is no fill, and gives itself away by being like the edge at its corners.
    let [first, second] = corners(side).map(|corner| {
        stands_out(corner, 0).min((stands_out(corner, BAND_COUNT - 2) + stands_out(corner, BAND_COUNT - 1)) / 2.0)
    });
    let unevenness = (unevenness(tile, side) - unevenness(fill_tile, side)).max(0.0);
    let misfit = (far + unevenness / 2.0 + FAINT) / (first.min(second) + FAINT);
    let nearness = STEP * cells.lattice.steps(cell, fill) as f32;
    (misfit < 0.9).then(|| Edge {
        cell,
        misfit: misfit + 2.0 * far / sum(side) + raggedness(tile, side) / (first + second + FAINT) + nearness,
        outside: band_colour(tile, side, 0..1),
    })
}

/// A straight piece of a path or fence: its misfit, and its colours outside and inside.
type Straight = (f32, Rgba, Rgba);

fn with_upright(
    cells: &Cells,
    upright: usize,
    (own_misfit, outside, inside): Straight,
    across: &[Option<Straight>],
) -> Option<(f32, Reading)> {
    let mut best: Option<(f32, usize)> = None;
    for cell in cells.lattice.around(upright, REACH).filter(|&cell| cell != upright) {
        let Some((misfit, other_outside, other_inside)) = across[cell] else { continue };
        let unlikeness = (colour_distance(outside, other_outside) + colour_distance(inside, other_inside)) / 200.0;
        let misfit = misfit + unlikeness + 2.0 * STEP * cells.lattice.steps(cell, upright) as f32;
        if best.is_none_or(|best| misfit < best.0) {
            best = Some((misfit, cell));
        }
    }
    let (misfit, partner) = best?;
    let members = vec![Member::new(upright, Mask(17), false), Member::new(partner, Mask(68), false)];
    Some((own_misfit + misfit, Reading::new(Matching::Sides, members, upright)))
}

/// If a cell is open on this side and the opposite one, and runs through.
fn as_straight(cell: &Cell, side: Side) -> Option<Straight> {
    if cell.is_blank {
        return None;
    }
    let sides = [side, side.opposite()];
    let outside = mean_colour(sides.into_iter().map(|side| band_colour(cell, side, 0..1)));
    let end_contrast = |end: usize| {
        let across = sides
            .into_iter()
            .flat_map(|side| (0..BAND_COUNT).map(move |depth| sample(cell, side, corners(side)[end], 0, depth)));
        across.map(|colour| colour_distance(colour, outside)).sum::<f32>() / (2 * BAND_COUNT) as f32
    };
    let flaws = sides.into_iter().map(|side| unevenness(cell, side) + raggedness(cell, side)).sum::<f32>() / 2.0;
    let misfit = (flaws + FAINT) / (end_contrast(0).min(end_contrast(1)) + FAINT);
    (misfit < 0.7).then(|| (misfit, outside, cell.core_colour()))
}

/// How much the colour changes along a side's very border. An open side is the same from end to end.
fn raggedness(cell: &Cell, side: Side) -> f32 {
    let mean = band_colour(cell, side, 0..1);
    let along = corners(side)
        .into_iter()
        .flat_map(|corner| (0..BAND_COUNT).map(move |along| sample(cell, side, corner, along, 0)));
    along.map(|colour| colour_distance(colour, mean)).sum::<f32>() / (2 * BAND_COUNT) as f32
}

/// How much the two ends of a side differ, where a copy of the tile would join it.
fn unevenness(cell: &Cell, side: Side) -> f32 {
    let [first, second] = corners(side);
    let at = |depth: usize| colour_distance(sample(cell, side, first, 0, depth), sample(cell, side, second, 0, depth));
    (0..BAND_COUNT).map(at).sum::<f32>() / BAND_COUNT as f32
}

/// The corners at the ends of a side, in reading order.
pub(super) fn corners(side: Side) -> [Corner; 2] {
    match side {
        Side::N => [Corner::NW, Corner::NE],
        Side::E => [Corner::NE, Corner::SE],
        Side::S => [Corner::SW, Corner::SE],
        Side::W => [Corner::NW, Corner::SW],
    }
}

/// A sample, by its bands along a side from one of its corners, and inward from that side.
pub(super) fn sample(cell: &Cell, side: Side, corner: Corner, along: usize, depth: usize) -> Rgba {
    if matches!(side, Side::N | Side::S) {
        cell.sample(corner, along, depth)
    } else {
        cell.sample(corner, depth, along)
    }
}

/// The mean colour of some bands that run along a side.
pub(super) fn band_colour(cell: &Cell, side: Side, depths: std::ops::Range<usize>) -> Rgba {
    let band = |depth: usize| {
        corners(side)
            .into_iter()
            .flat_map(move |corner| (0..BAND_COUNT).map(move |along| sample(cell, side, corner, along, depth)))
    };
    mean_colour(depths.flat_map(band))
}
