//! How far inside its tiles a terrain's outline runs, which tells corner art from blob art.

use super::block::{Block, side_of};
use super::colour::{difference, mean_colour};
use super::comparison::FAINT;
use super::statistics::mean;
use super::swatch::SAMPLES;
use crate::autotile::{Mask, Side};
use crate::layout::{Cell, Layout, Unit};
use crate::raster::Rgba;

/// Up to this depth of the outside, a path of one cell is still wide, and art is taken for blob art.
pub(super) const SURELY_BLOB: f32 = 0.28;
/// Some blob art is drawn as deep as this, and some corner art as shallow as the next.
pub(crate) const DEEPEST_BLOB: f32 = 0.39;
pub(super) const SHALLOWEST_CORNERS: f32 = 0.3;

/// A wall fills its tiles.
pub(super) const DEEPEST_WALL: f32 = 0.2;

/// Whether each tile of a blob layout is one that corner art has too: a piece of an island, or of a hole in it.
pub(super) fn could_be_corner_art(layout: &Layout) -> bool {
    let is_shared = |mask: Mask| matches!(mask.canonical().0, Mask(7 | 31 | 127 | 255));
    layout.unit == Unit::Tiles
        && layout.joins_every_way()
        && layout.cells.iter().all(|cell| *cell == Cell::Unused || cell.mask().is_some_and(is_shared))
}

/// The share of a tile that the outside takes up along a straight edge: near 0 in blob art, and near a half in corner art.
pub(super) fn outside_depth(block: &Block) -> f32 {
    let fill = mean_colour(block.all().filter(|quarter| quarter.is_solid()).map(|quarter| quarter.swatch.tip.colour()));
    let profiles: Vec<_> = Side::ALL.into_iter().filter_map(|side| profile(block, side)).collect();
    // The outside is one material, whereas a rim is lit differently on each side.
    let outside = mean_colour(profiles.iter().map(|profile| profile[0]));
    let distance = |a: Rgba, b: Rgba| difference(&[a], &[b]) as f32;
    let mut depths = Vec::new();
    for profile in &profiles {
        let (mut lines, mut share) = (0.0, 1.0_f32);
        for &colour in profile {
            // Once the terrain has begun, no line behind it is outside.
            share = share.min(1.0 - distance(colour, outside) / (distance(fill, outside) + FAINT)).max(0.0);
            lines += share;
        }
        depths.push(lines / (2 * SAMPLES) as f32);
    }
    mean(depths)
}

/// The mean colour of each line of the straight edges on one side, from the border to the middle of the tile.
fn profile(block: &Block, side: Side) -> Option<[Rgba; SAMPLES]> {
    let axis = usize::from(matches!(side, Side::E | Side::W));
    let on_side = block.all().filter(|quarter| side_of(quarter.corner, axis) == side);
    let edges: Vec<_> = on_side.filter(|quarter| !quarter.joins(axis) && quarter.joins(1 - axis)).collect();
    let line = |depth: usize| mean_colour(edges.iter().flat_map(|edge| edge.swatch.line(axis, depth)));
    (!edges.is_empty()).then(|| std::array::from_fn(line))
}
