//! Other ways to lay a layout over a picture than the one that the user's options give.

use std::sync::Arc;

use super::candidate::{Candidate, Judge};
use super::padding::{self, MAX_PADDING, surrounds_cells};
use crate::import::grid::Shape;
use crate::import::{Grid, Slicing};
use crate::layout::{Layout, Matching};
use crate::measure::Verdict;
use crate::raster::{Picture, Rect, Size};

/// The most frames, and the most variants, that are looked for.
const MAX_REPEATS: u32 = 32;
/// The same, in a picture that has the shape of one block and so would be read without a question.
const MAX_SQUARE_REPEATS: u32 = 4;
/// The most frames that are looked for in a picture that they do not fill.
const MAX_CROPPED_FRAMES: u32 = 4;
/// Smaller tiles fit so many grids that they are offered only if the user's own options lead to them.
const MIN_TILE: u32 = 8;
/// How many pixels a canvas may be too large by mistake.
const SLIP: u32 = 2;
/// How many times better smaller blocks must fit than the one block that fills the picture.
const LEAD_OF_SMALLER_BLOCKS: f32 = 4.0;

/// Each alternative that fits by its size, with its score. None overrules an option that the user gave. Unless
/// `may_move`, they differ only in their frames and variants.
pub(super) fn candidates(judge: &mut Judge, layout: &Arc<Layout>, given: &Slicing, may_move: bool) -> Vec<Candidate> {
    let mut slicings = repeats(judge, layout, given);
    if may_move {
        slicings.extend(oblong(judge, layout, given));
        slicings.extend(padded(judge, layout, given));
        slicings.extend(trimmed(judge, layout, given));
        slicings.extend(cut_short(judge, layout, given));
    }
    let halves = 1 + u32::from(layout.holds_quarters());
    let is_large_enough = |slicing: &Slicing| {
        let across = slicing.blocks(judge.art).map_or(1, |blocks| blocks.0) * layout.columns();
        halves * (slicing.crop.unwrap_or(judge.area).size.width + slicing.gap)
            >= across * (MIN_TILE + halves * slicing.gap)
    };
    slicings.retain(|slicing| given.tile_size.is_some() || is_large_enough(slicing));
    let mut candidates = Vec::new();
    for (place, slicing) in slicings.iter().enumerate() {
        if slicing != given && !slicings[..place].contains(slicing) {
            candidates.extend(judge.candidate_without_padding(layout, slicing));
        }
    }
    candidates
}

/// The same number of frames as of variants has the shape of a single block with larger tiles. This is that reading
/// of a layout, if the pixels clearly prefer it to `one`.
pub(super) fn smaller_blocks(
    judge: &mut Judge,
    layout: &Arc<Layout>,
    one: &Candidate,
    given: &Slicing,
) -> Option<Candidate> {
    let is_settled =
        given.tile_size.is_some() || given.frames.and(given.variants).is_some() || judge.art.frames.len() > 1;
    if is_settled || !layout.joins_every_way() || is_beyond_doubt(one) {
        return None;
    }
    let needed = match one.score.verdict {
        Verdict::Unsupported if !one.is_only_corners() => Verdict::Contradicted,
        _ => Verdict::Possible,
    };
    // RPG Maker has no smaller walls, and at a smaller size even a gradient passes for one.
    let least_tile = if one.is_only_corners() { 16 } else { MIN_TILE };
    let mut found = Vec::new();
    for times in 2..=MAX_SQUARE_REPEATS {
        let [frames, variants] = [given.frames, given.variants].map(|count| Some(times * count.unwrap_or(1)));
        let smaller = Slicing { frames, variants, ..*given };
        if Grid::fit(layout, judge.art, &smaller).is_ok_and(|grid| grid.cut.tile.width >= least_tile) {
            found.extend(judge.candidate_without_padding(layout, &smaller));
        }
    }
    found.retain(|many| many.score.verdict >= needed && LEAD_OF_SMALLER_BLOCKS * many.score.misfit < one.score.misfit);
    found.into_iter().min_by(|a, b| a.score.misfit.total_cmp(&b.score.misfit))
}

/// Smaller blocks do not pass for one that fits closely, or for one of dozens of cells.
fn is_beyond_doubt(one: &Candidate) -> bool {
    one.score.is_sound() && (one.score.misfit < 0.002 || one.layout.used_cells() > 24)
}

/// The built-in layouts of 16 cells or more whose columns divide the area's width.
pub(super) fn finished_layouts_as_wide_as(judge: &Judge, given: &Slicing) -> Vec<&'static Arc<Layout>> {
    let width = judge.area.size.width + given.gap;
    Layout::shaped(|columns, rows| columns * rows >= 16 && width.is_multiple_of(columns)).collect()
}

/// A finished sheet as wide as the picture and at its top, unless the rest could be variants or another terrain.
pub(super) fn top_rows(judge: &mut Judge, layout: &Arc<Layout>, given: &Slicing) -> Option<Candidate> {
    // Below 16 side tiles, the spare rows are likely to be the inner corners.
    if given.crop.is_some() || given.variants.is_some() || layout.lookup().ok()?.matching() == Matching::Sides {
        return None;
    }
    let (Rect { x, y, size }, blocks) = (judge.area, given.blocks(judge.art).ok()?);
    let side = (size.width + given.gap) / (blocks.0 * layout.columns());
    let covered = covered_by(layout, given_step(layout, given).unwrap_or(Size::new(side, side)), blocks, given.gap);
    if covered.width != size.width || !(1..size.height).contains(&covered.height) {
        return None;
    }
    let top = judge.candidate(layout, &Slicing { crop: Some(covered.at(x, y)), ..*given }).ok()?;
    if !top.score.is_sound() || padding::inside_cells(judge.picture, layout, &top.slicing, &top.grid).is_some() {
        return None;
    }
    let step = covered.height + given.gap;
    let is_empty_below =
        size.height <= step || judge.picture.is_blank_in(Size::new(size.width, size.height - step).at(x, y + step));
    let could_be_variants = (size.height + given.gap).is_multiple_of(step);
    let next = judge.candidate(layout, &Slicing { crop: Some(covered.at(x, y + step)), ..*given });
    let has_another = next.is_ok_and(|next| next.score.verdict > Verdict::Unsupported);
    (is_empty_below || !could_be_variants && !has_another).then_some(top)
}

/// The counts of blocks side by side that the user's options leave open.
fn frame_counts(judge: &Judge, given: &Slicing, most: u32) -> std::ops::RangeInclusive<u32> {
    match given.frames {
        _ if judge.art.frames.len() > 1 => 1..=1,
        Some(frames) => frames..=frames,
        None => 1..=most,
    }
}

/// The slicing with so many blocks, unless the user gave another number of variants.
fn with_blocks(slicing: &Slicing, across: u32, down: u32) -> Option<Slicing> {
    let said = |given: Option<u32>, count: u32| given.or((count > 1).then_some(count));
    let (frames, variants) = (said(slicing.frames, across), said(slicing.variants, down));
    (variants.unwrap_or(1) == down && down <= MAX_REPEATS).then_some(Slicing { frames, variants, ..*slicing })
}

/// The numbers of frames and variants with which the layout fills the slicing's area.
pub(super) fn repeats(judge: &Judge, layout: &Layout, slicing: &Slicing) -> Vec<Slicing> {
    let size = slicing.crop.unwrap_or(judge.area).size;
    let mut found = Vec::new();
    for across in frame_counts(judge, slicing, MAX_REPEATS) {
        if (size.width + slicing.gap).is_multiple_of(across * layout.columns()) {
            let fits =
                |&down: &u32| Shape::of(layout, (across, down), slicing.gap).cell_in(size, slicing.tile_size).is_some();
            found.extend((1..=MAX_REPEATS).find(fits).and_then(|down| with_blocks(slicing, across, down)));
        }
    }
    found
}

/// Tiles that are up to twice as long one way as the other.
pub(super) fn oblong(judge: &Judge, layout: &Layout, given: &Slicing) -> Option<Slicing> {
    let tile = Shape::of(layout, given.blocks(judge.art).ok()?, given.gap).stretched_tile_in(judge.area.size)?;
    let is_modest = tile.width.max(tile.height) <= 2 * tile.width.min(tile.height);
    (is_modest && given.tile_size.is_none()).then_some(Slicing { tile_size: Some(tile), ..*given })
}

/// A margin around the tiles and a gap between them, where the pixels there are padding.
fn padded(judge: &Judge, layout: &Layout, given: &Slicing) -> Vec<Slicing> {
    let Rect { x, y, size } = judge.area;
    let gaps = if given.gap > 0 { given.gap..=given.gap } else { 0..=2 * MAX_PADDING };
    let mut found = Vec::new();
    for gap in gaps {
        // Some tools put a gap after the last tile too.
        let margins = (0..=2 * MAX_PADDING).map(|margin| (margin, margin)).chain([(0, gap)]);
        for (before, after) in margins.filter(|(before, after)| before + after < size.width.min(size.height)) {
            let inside =
                Size::new(size.width - before - after, size.height - before - after).at(x + before, y + before);
            let crop = if after == 0 { given.crop } else { Some(inside) };
            for slicing in repeats(judge, layout, &Slicing { crop, gap, ..*given }) {
                let grid = Grid::fit(layout, judge.art, &slicing);
                if grid.is_ok_and(|grid| surrounds_cells(judge.picture, judge.area, &grid)) {
                    found.push(slicing);
                }
            }
        }
    }
    found
}

/// Blocks in the top left of a larger canvas that is otherwise empty, such as one whose sides are powers of two.
fn trimmed(judge: &Judge, layout: &Layout, given: &Slicing) -> Vec<Slicing> {
    let used = judge.used_size();
    let mut found = Vec::new();
    if used == judge.area.size || used.area() == 0 {
        return found;
    }
    for across in frame_counts(judge, given, MAX_CROPPED_FRAMES) {
        let tightest = (used.width + given.gap).div_ceil(across * layout.columns());
        // The art may stop short of its last tiles' borders, and the last column may be unused.
        let steps = (tightest..=tightest + 2).chain([tightest.next_multiple_of(8)]).map(|step| Size::new(step, step));
        for step in given_step(layout, given).map_or_else(|| steps.collect(), |step| vec![step]) {
            let down = given.variants.unwrap_or((used.height + given.gap).div_ceil(step.height * layout.rows()));
            let covered = covered_by(layout, step, (across, down), given.gap);
            if covered != judge.area.size && used.at(0, 0).fits_in(covered) && covered.at(0, 0).fits_in(judge.area.size)
            {
                let crop = Some(covered.at(judge.area.x, judge.area.y));
                found.extend(with_blocks(&Slicing { crop, ..*given }, across, down));
            }
        }
    }
    found
}

/// The largest block that fits, where what is left over is a slip of the canvas or spare rows beside a finished sheet.
fn cut_short(judge: &Judge, layout: &Layout, given: &Slicing) -> Vec<Slicing> {
    let (Rect { x, y, size }, Ok(blocks)) = (judge.area, given.blocks(judge.art)) else { return Vec::new() };
    let across = (size.width + given.gap) / (blocks.0 * layout.columns());
    let side = across.min((size.height + given.gap) / (blocks.1 * layout.rows()));
    let covered = covered_by(layout, given_step(layout, given).unwrap_or(Size::new(side, side)), blocks, given.gap);
    if covered.area() == 0 || !covered.at(0, 0).fits_in(size) {
        return Vec::new();
    }
    let (right, below) = (size.width - covered.width, size.height - covered.height);
    let is_slip = right.max(below) <= SLIP;
    let has_spare_cells = right.min(below) == 0 && layout.lookup().is_ok();
    if !is_slip && !has_spare_cells {
        return Vec::new();
    }
    let crop = |(dx, dy)| Slicing { crop: Some(covered.at(x + dx, y + dy)), ..*given };
    if right.max(below) == 0 { Vec::new() } else { [(0, 0), (right, below)].map(crop).into() }
}

/// The distance from one cell to the next, if the user has given the tile size.
fn given_step(layout: &Layout, given: &Slicing) -> Option<Size> {
    let halves = 1 + u32::from(layout.holds_quarters());
    given.tile_size.map(|tile| Size::new(tile.width / halves + given.gap, tile.height / halves + given.gap))
}

fn covered_by(layout: &Layout, step: Size, (across, down): (u32, u32), gap: u32) -> Size {
    let length = |step: u32, cells: u32| step.saturating_mul(cells).saturating_sub(gap);
    Size::new(length(step.width, across * layout.columns()), length(step.height, down * layout.rows()))
}

/// The size of the area without the columns on its right and the rows below that are all of its last pixel's colour.
pub(super) fn used_size(picture: &Picture, area: Rect) -> Size {
    let pixel = |x: u32, y: u32| picture.pixel(area.x + x, area.y + y);
    let Size { width, height } = area.size;
    let canvas = pixel(width - 1, height - 1);
    let height = (0..height).rfind(|&y| (0..width).any(|x| pixel(x, y) != canvas)).map_or(0, |y| y + 1);
    let width = (0..width).rfind(|&x| (0..height).any(|y| pixel(x, y) != canvas)).map_or(0, |x| x + 1);
    Size::new(width, height)
}
