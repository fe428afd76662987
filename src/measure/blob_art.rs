//! How well a block bears out a layout of blob tiles or of quarters.

use super::block::{Block, Quarter, each_side, side_of};
use super::comparison::{
    Comparison, FAINT, by_group, compare, contrast, distance_to, has_foreign_cell, isolation, nearest_spread, ratio,
    spread, straying,
};
use super::outline::{DEEPEST_WALL, SHALLOWEST_CORNERS, SURELY_BLOB, could_be_corner_art, outside_depth};
use super::score::{Score, Verdict};
use super::statistics::mean;
use super::strays;
use super::swatch::Swatch;
use crate::autotile::{Corner, QuarterKind};

/// Above this spread of the sides, further measures are not worth taking.
const HOPELESS: f32 = 0.7;
/// In a block of no more cells than this, no kind of quarter is drawn twice.
const FEW_CELLS: usize = 5;

/// The ratios that speak for a layout as a whole. Each is near 0 when it is right.
struct Ratios {
    sides: f32,
    nearest_sides: f32,
    centres: f32,
    fill: f32,
    seams: f32,
}

pub(super) fn score(block: &Block) -> Score {
    if !block.layout.joins_every_way() {
        // Each kind of side is drawn once, so all that can be asked is whether the open ones stand out from the fill.
        let fill = fill(block);
        return Score::new(fill, if fill < 0.2 { Verdict::Possible } else { Verdict::Unsupported });
    }
    if let Some(glance) = glance(block).filter(|&glance| glance > HOPELESS) {
        return Score::new(glance, Verdict::Unsupported);
    }
    let sides = sides(block);
    let nearest_sides = nearest_spread(&sides);
    if nearest_sides > HOPELESS {
        return Score::new(nearest_sides, Verdict::Unsupported);
    }
    let (side_contrast, texture) = (contrast(&sides), texture(block));
    let centres = ratio(texture, side_contrast);
    let ratios = Ratios { sides: spread(&sides), nearest_sides, centres, fill: fill(block), seams: seams(block) };
    let mut score = Score::new(ratios.sides * ratios.centres * ratios.fill * ratios.seams, Verdict::Unsupported);
    let is_contradicted = if block.layout.used_cells() <= FEW_CELLS || block.layout.holds_quarters() {
        if !supports_few_cells(&ratios) {
            return score;
        }
        contradicts_few_cells(block, &sides, texture) || has_notched_fill(block)
    } else {
        if !supports_many_cells(&ratios) {
            return score;
        }
        let corners = corners(block);
        score.strays = strays::find(block.layout, &[(&sides, side_contrast), (&corners, contrast(&corners))], 0.4);
        // With all 47 tiles, every side and corner has been compared with several others.
        let is_whole_set = block.layout.used_cells() >= 47;
        !score.strays.is_empty()
            || has_odd_cell(&sides)
            || !is_whole_set && (has_odd_pattern(&sides, &corners) || has_notched_fill(block))
    };
    score.verdict = if is_contradicted { Verdict::Contradicted } else { Verdict::Sound };
    if could_be_corner_art(block.layout) {
        let depth = outside_depth(block);
        let limit = match depth {
            // Any round or framed sprite passes for the four corners of a 2x2 block.
            ..DEEPEST_WALL if block.layout.used_cells() == 4 => Verdict::Possible,
            _ if block.layout.used_cells() == 4 => Verdict::Contradicted,
            ..SURELY_BLOB => Verdict::Sound,
            ..SHALLOWEST_CORNERS => Verdict::Possible,
            _ => Verdict::Contradicted,
        };
        (score.verdict, score.outside_depth) = (score.verdict.min(limit), Some(depth));
    }
    score
}

fn supports_few_cells(ratios: &Ratios) -> bool {
    ratios.nearest_sides < 0.47 && ratios.centres < 0.7 && ratios.fill < 1.0 && ratios.seams < 1.0
}

/// Where quarters are drawn several times, their copies are such strong evidence that the other ratios may be weak.
fn supports_many_cells(ratios: &Ratios) -> bool {
    let is_strong = ratios.nearest_sides < 0.1 || ratios.centres < 0.7 && ratios.fill * ratios.seams < 0.6;
    ratios.nearest_sides < 0.35 && ratios.fill < 1.1 && ratios.seams < 1.05 && is_strong
}

fn contradicts_few_cells(block: &Block, sides: &[Comparison], texture: f32) -> bool {
    let cells = by_group(sides, |one| one.cell);
    // A dozen quarters do not fit by chance, so each of them may be more its own drawing.
    let has_many_quarters = block.layout.used_cells() > FEW_CELLS;
    let limit = if has_many_quarters { 0.82 } else { 0.72 };
    let has_odd_cell = cells.iter().any(|cell| spread(cell) > limit) || has_many_quarters && has_foreign_cell(&cells);
    // Sides that face one way and differ by more than texture must differ as the layout says.
    let is_unexplained = |facing: &Vec<Comparison>| {
        mean(facing.iter().map(|one| one.alike.mean)) > 1.5 * texture + FAINT && spread(facing) > 0.5
    };
    has_odd_cell || by_group(sides, |one| one.bit).iter().any(is_unexplained)
}

/// A prop beside the terrain resembles nothing.
fn has_odd_cell(sides: &[Comparison]) -> bool {
    let (cells, contrast) = (by_group(sides, |one| one.cell), contrast(sides));
    let is_odd = |cell: &Vec<Comparison>| {
        if cell.iter().all(|one| one.is_cap) {
            return spread(cell) > 0.8;
        }
        isolation(cell, contrast) > 0.65 || straying(cell, contrast) > -0.03
    };
    cells.iter().any(is_odd) || has_foreign_cell(&cells)
}

/// Whether no edge shows in one direction, or a cell's notches are not where those of the others are.
fn has_odd_pattern(sides: &[Comparison], corners: &[Comparison]) -> bool {
    let (side_contrast, corner_contrast) = (contrast(sides), contrast(corners));
    let has_odd_corners = |cell: &Vec<Comparison>| {
        mean(cell.iter().map(|one| one.alike.least - one.unlike.mean)) - FAINT > -0.1 * (corner_contrast + FAINT)
    };
    by_group(sides, |one| one.bit).iter().any(|facing| straying(facing, side_contrast) > -0.1)
        || by_group(corners, |one| one.cell).iter().any(has_odd_corners)
}

/// The spread of a few sides, one facing each way, which rules out most wrong layouts of a large block at little cost.
fn glance(block: &Block) -> Option<f32> {
    if block.layout.used_cells() < 16 || block.layout.holds_quarters() {
        return None;
    }
    let mut sides = Vec::new();
    for (corner, axis) in [(Corner::NW, 0), (Corner::NW, 1), (Corner::SE, 0), (Corner::SE, 1)] {
        let (partners, distance) =
            (block.partners(corner), |a: &Swatch, b: &Swatch| a.sides[axis].distance(&b.sides[axis]));
        sides.extend(compare(0, partners, partners, |quarter| Some(quarter.joins(axis)), distance));
    }
    Some(nearest_spread(&sides))
}

/// Open sides should look like other open sides that face the same way, and joined ones like joined ones.
fn sides(block: &Block) -> Vec<Comparison> {
    let mut sides = Vec::new();
    for (corner, axis) in each_side() {
        let (quarters, side) = (&block.quarters[corner as usize], side_of(corner, axis));
        let distance = |a: &Swatch, b: &Swatch| a.sides[axis].distance(&b.sides[axis]);
        let class = |quarter: &Quarter| Some(quarter.joins(axis));
        for mut half in compare(side.direction().weight(), quarters, block.partners(corner), class, distance) {
            let other_end = [corner.beside(), corner.above_or_below()][axis];
            let mask = block.layout.cells[half.cell].mask();
            half.is_cap =
                mask.is_some_and(|mask| [corner, other_end].iter().all(|&end| mask.quarter(end) == QuarterKind::Outer));
            sides.push(half);
        }
    }
    sides
}

/// Inner corners should look like other inner corners, and solid ones like solid ones.
fn corners(block: &Block) -> Vec<Comparison> {
    block.compare_tips(|quarter| (!quarter.has_open_side()).then_some(quarter.is_solid()))
}

/// Joined sides should have the colours of the fill, more than open ones do.
fn fill(block: &Block) -> f32 {
    let (mut joined, mut open) = (Vec::new(), Vec::new());
    for (corner, axis) in each_side() {
        let filled: Vec<_> = block.partners(corner).iter().filter(|quarter| !quarter.has_open_side()).collect();
        for quarter in block.partners(corner) {
            let from_fill = distance_to(quarter, &filled, |a, b| a.sides[axis].colour_distance(&b.core));
            let class = if quarter.joins(axis) { &mut joined } else { &mut open };
            class.extend(from_fill.map(|distance| distance.mean));
        }
    }
    ratio(mean(joined), mean(open))
}

/// Quarters that can meet in a map should match along their border, better than those that cannot.
fn seams(block: &Block) -> f32 {
    let mut seams = Vec::new();
    for (corner, axis) in each_side() {
        let quarters = block.partners(corner);
        let partners = block.partners([corner.above_or_below(), corner.beside()][axis]);
        let inward = |a: &Swatch, b: &Swatch| a.inward[axis].distance(&b.inward[axis]);
        seams.extend(compare(0, quarters, partners, |quarter| Some(quarter.joins(1 - axis)), inward));
        let outward = |a: &Swatch, b: &Swatch| a.outward[axis].distance(&b.outward[axis]);
        let is_solid = |quarter: &Quarter| quarter.joins(axis).then_some(quarter.is_solid());
        seams.extend(compare(0, quarters, partners, is_solid, outward));
    }
    spread(&seams)
}

/// How much the tiles differ at their centres, where all should show the same.
fn texture(block: &Block) -> f32 {
    let mut distances = Vec::new();
    for corner in Corner::ALL {
        let partners: Vec<_> = block.partners(corner).iter().collect();
        for quarter in &partners {
            distances
                .extend(distance_to(quarter, &partners, |a, b| a.core.distance(&b.core)).map(|distance| distance.mean));
        }
    }
    mean(distances)
}

/// Whether solid corners stand out from their tiles more than inner corners do. This tells the two apart in layouts
/// that hold only one of each.
fn has_notched_fill(block: &Block) -> bool {
    let notches = |corners: &[Corner]| {
        [QuarterKind::Solid, QuarterKind::Inner].map(|kind| {
            let quarters = block.all().filter(|quarter| quarter.kind == kind && corners.contains(&quarter.corner));
            let depths: Vec<_> =
                quarters.map(|quarter| quarter.swatch.tip.colour_distance(&quarter.swatch.core)).collect();
            (!depths.is_empty()).then(|| mean(depths))
        })
    };
    let exceeds = |corners: &[Corner], limit: f32| matches!(notches(corners), [Some(solid), Some(inner)] if ratio(solid, inner) > limit);
    exceeds(&Corner::ALL, 1.05) || Corner::ALL.into_iter().any(|corner| exceeds(&[corner], 2.5))
}
