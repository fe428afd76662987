//! How well a block bears out a layout of corner tiles.

use super::block::{Block, each_side};
use super::comparison::{
    Comparison, by_group, compare, contrast, has_foreign_cell, isolation, nearest_spread, ratio, spread, straying,
};
use super::outline::{SHALLOWEST_CORNERS, outside_depth};
use super::score::{Score, Verdict};
use super::statistics::mean;
use super::strays;
use super::swatch::Swatch;
use crate::autotile::{Corner, Mask};

pub(super) fn score(block: &Block) -> Score {
    // Corners that are terrain should look like one another, and so should those that are not.
    let tips = block.compare_tips(|quarter| Some(quarter.is_solid()));
    let (tip_spread, tip_contrast) = (spread(&tips), contrast(&tips));
    if tip_spread > 0.55 || nearest_spread(&tips) > 0.45 {
        return Score::new(tip_spread.max(nearest_spread(&tips)), Verdict::Unsupported);
    }
    let (materials, seams) = (materials(block), seams(block));
    let mut score = Score::new(tip_spread * tip_spread * materials * seams, Verdict::Unsupported);
    if materials > 0.7 || seams > 0.8 {
        return score;
    }
    score.strays = strays::find(block.layout, &[(&tips, tip_contrast)], 0.6);
    let is_odd = |cell: &Vec<Comparison>| isolation(cell, tip_contrast) > 0.8 || straying(cell, tip_contrast) > 0.0;
    let cells = by_group(&tips, |one| one.cell);
    score.outside_depth = (!has_diagonal(block)).then(|| outside_depth(block));
    let is_contradicted = !score.strays.is_empty()
        || cells.iter().any(is_odd)
        || has_foreign_cell(&cells)
        || is_inside_out(block)
        || score.outside_depth.is_some_and(|depth| depth < SHALLOWEST_CORNERS);
    score.verdict = if is_contradicted { Verdict::Contradicted } else { Verdict::Sound };
    score
}

/// Without a diagonal, an island and a hole of blob art have the same corners as those of corner art.
fn has_diagonal(block: &Block) -> bool {
    block.all().any(|quarter| matches!(block.layout.cells[quarter.cell].mask(), Some(Mask(34 | 136))))
}

/// Whether the corners that should be terrain are the clear ones.
fn is_inside_out(block: &Block) -> bool {
    let opacity = |is_terrain: bool| {
        let quarters = block.all().filter(|quarter| quarter.is_solid() == is_terrain);
        mean(quarters.map(|quarter| f32::from(quarter.swatch.tip.colour()[3])))
    };
    ratio(opacity(false), opacity(true)) > 1.5
}

/// The terrain should have the same colours in all four corners, and so should the outside.
fn materials(block: &Block) -> f32 {
    let mut comparisons = Vec::new();
    for corner in Corner::ALL {
        let (quarters, partners) = (&block.quarters[corner as usize], block.partners(corner.opposite()));
        let distance = |a: &Swatch, b: &Swatch| a.tip.colour_distance(&b.tip);
        comparisons.extend(compare(0, quarters, partners, |quarter| Some(quarter.is_solid()), distance));
    }
    spread(&comparisons)
}

/// Tiles that can meet in a map should match along their border, better than those that cannot.
fn seams(block: &Block) -> f32 {
    let mut seams = Vec::new();
    for (corner, axis) in each_side() {
        let partners = block.partners([corner.above_or_below(), corner.beside()][axis]);
        let outward = |a: &Swatch, b: &Swatch| a.outward[axis].distance(&b.outward[axis]);
        seams.extend(compare(
            0,
            &block.quarters[corner as usize],
            partners,
            |quarter| Some(quarter.is_solid()),
            outward,
        ));
    }
    spread(&seams)
}
