//! What to say when no layout is a clear winner: the likely readings, as options to try.

use super::candidate::{Candidate, Judge};
use super::score::Score;
use crate::error::{Error, Remedy, error};
use crate::layout::{Atlas, Layout, Unit};
use crate::raster::Size;
use crate::source::Slicing;
use crate::source::atlas::Page;
use crate::source::grid::Shape;

const MAX_REMEDIES: usize = 5;
/// The most frames, and the most variants, that are looked for.
const MAX_REPEATS: u32 = 16;
/// The widest gap between cells that is looked for.
const MAX_GAP: u32 = 2;
/// Smaller tiles fit so many grids that they are offered only if the user's own options lead to them.
const MIN_TILE: u32 = 8;
/// A reading whose doubt is less than this is more than a grid that happens to fit.
const LIKELY: f32 = 0.2;

/// One reading, as it is put to the user.
struct Suggestion {
    /// Lower is likelier.
    doubt: f32,
    /// What the picture would be.
    description: String,
    remedies: Vec<Remedy>,
}

pub(super) fn subject(slicing: &Slicing) -> &'static str {
    if slicing.crop.is_some() { "the crop" } else { "the picture" }
}

/// `candidates` are those that fit with the user's own options.
pub(super) fn question(judge: &mut Judge, given: &Slicing, mut candidates: Vec<Candidate>) -> Error {
    let fits_as_given = !candidates.is_empty();
    candidates.extend(repeated(judge, given));
    candidates.extend(respaced(judge, given).into_iter().filter(|candidate| candidate.score.is_sound));
    let mut suggestions: Vec<_> = Atlas::all().filter_map(|atlas| whole_sheet(judge, given, atlas)).collect();
    candidates.sort_by(|a, b| doubt(a, given).total_cmp(&doubt(b, given)));
    for (place, candidate) in candidates.iter().enumerate().take(2 * MAX_REMEDIES) {
        if !candidates[..place].iter().any(|better| better.reads_like(candidate)) {
            suggestions.push(suggestion(candidate, given));
        }
    }
    suggestions.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));

    let (what, size) = (subject(given), judge.area.size);
    let likeliest = suggestions.first().filter(|first| first.doubt < LIKELY);
    let ways_out = "--crop reads a block in a larger picture, --gap spaced cells, and --tile-size WxH oblong tiles\n  `blobtile layouts` lists the layouts";
    let mut error = match (likeliest, given.tile_size) {
        (Some(first), _) => error!("its layout is not certain, but {what} looks like {}", first.description),
        (None, _) if fits_as_given => {
            error!("{what} is {size} and does not look like any layout of that shape\n  {ways_out}")
        }
        (None, Some(tile)) => error!("{what} is {size}, which no layout fills with {tile} tiles\n  {ways_out}"),
        (None, None) => error!(
            "{what} is {size}, which no layout fills with square tiles; it may be a row or column of pixels short or over\n  {ways_out}"
        ),
    };
    if likeliest.is_none() && !suggestions.is_empty() {
        error.message += "; by size alone, these would fit:";
    }
    // Beside a likely reading, grids that merely fit are noise.
    let limit = match likeliest {
        Some(unreadable) if unreadable.remedies.is_empty() => LIKELY,
        Some(_) => 4.0 * LIKELY,
        None => f32::MAX,
    };
    let offered = suggestions.into_iter().filter(|suggestion| suggestion.doubt < limit);
    error.or_try(offered.flat_map(|suggestion| suggestion.remedies).take(MAX_REMEDIES))
}

/// Readings with frames or variants that the user has not mentioned.
fn repeated(judge: &mut Judge, given: &Slicing) -> Vec<Candidate> {
    let counts = |given: Option<u32>, is_open: bool| {
        let more = (2..=MAX_REPEATS).filter(move |_| is_open && given.is_none());
        [given].into_iter().chain(more.map(Some))
    };
    let across = counts(given.frames, judge.art.frames.len() == 1);
    let blocks = across.flat_map(|frames| counts(given.variants, true).map(move |variants| (frames, variants)));
    let slicings = blocks.skip(1).map(|(frames, variants)| Slicing { frames, variants, ..*given });
    let candidates = slicings.flat_map(|slicing| judge.candidates(&slicing)).flatten();
    candidates.filter(|candidate| given.tile_size.is_some() || candidate.grid.cut.tile.width >= MIN_TILE).collect()
}

/// Readings with a gap between the cells, or with tiles that are not square.
fn respaced(judge: &mut Judge, given: &Slicing) -> Vec<Candidate> {
    let gaps = (1..=MAX_GAP).filter(|_| given.gap == 0);
    let mut candidates: Vec<_> = gaps.flat_map(|gap| judge.candidates(&Slicing { gap, ..*given })).flatten().collect();
    if let (Ok(blocks), None) = (given.blocks(judge.art), given.tile_size) {
        for layout in Layout::all() {
            let tile = Shape::of(layout, blocks, given.gap).stretched_tile_in(judge.area.size);
            let is_modest = |tile: &Size| tile.width.max(tile.height) <= 2 * tile.width.min(tile.height);
            if let Some(tile) = tile.filter(is_modest) {
                candidates.extend(judge.candidate(layout, &Slicing { tile_size: Some(tile), ..*given }));
            }
        }
    }
    candidates
}

/// The misfit, made worse by contradictions and by all that the reading has to assume.
fn doubt(candidate: &Candidate, given: &Slicing) -> f32 {
    let (slicing, (across, down)) = (&candidate.slicing, candidate.grid.blocks);
    let is_repeated = (slicing.frames, slicing.variants) != (given.frames, given.variants);
    let is_respaced = (slicing.gap, slicing.tile_size) != (given.gap, given.tile_size);
    let repeats = if is_repeated { ((across * down) as f32).sqrt() } else { 1.0 };
    let assumed = repeats * if is_respaced { 2.0 } else { 1.0 };
    // Somewhere among all these grids, most pictures pass for blocks of four corners.
    let credulity = match (candidate.is_only_corners(), is_repeated || is_respaced) {
        (true, true) => 16.0,
        (true, false) => 2.0,
        (false, _) => 1.0,
    };
    bare_doubt(candidate.score) * assumed * credulity
}

fn bare_doubt(score: Score) -> f32 {
    // Among near-perfect fits, the differences say nothing.
    (score.misfit + 0.0005) * if score.is_sound { 1.0 } else { 4.0 }
}

fn suggestion(candidate: &Candidate, given: &Slicing) -> Suggestion {
    let Candidate { layout, slicing, grid, .. } = candidate;
    let (name, doubt) = (layout.name(), doubt(candidate, given));
    if layout.unit == Unit::Corners {
        let description = format!("a dual grid ({name}), which can be written but not read");
        return Suggestion { doubt, description, remedies: Vec::new() };
    }
    let from = ("from", name.to_owned());
    let changed =
        |key, new: Option<String>, old: Option<String>| Some((key, new.filter(|new| Some(new) != old.as_ref())?));
    let [new, old] = [slicing, given].map(|slicing| {
        let text = |number: Option<u32>| number.map(|number| number.to_string());
        [
            text(slicing.frames),
            text(slicing.variants),
            text(Some(slicing.gap)),
            slicing.tile_size.map(|tile| tile.to_string()),
        ]
    });
    let keys = ["frames", "variants", "gap", "tile-size"];
    let options = keys.into_iter().zip(new).zip(old).filter_map(|((key, new), old)| changed(key, new, old));
    let mut remedies = vec![[from.clone()].into_iter().chain(options).collect()];

    let blocks = grid.blocks.0 * grid.blocks.1;
    // The blocks may as well be different terrains, which are read one at a time.
    if blocks > 1 && candidate.score.is_sound && (given.frames, given.variants) == (None, None) {
        let (first, last) = (grid.area, grid.cell_at(layout, layout.cells.len() - 1, (0, 0)));
        let (width, height) = (last.x + last.size.width - first.x, last.y + last.size.height - first.y);
        remedies.push(vec![from, ("crop", format!("{},{},{width},{height}", first.x, first.y))]);
    }
    let description = if blocks > 1 { format!("{blocks} blocks of {name}") } else { name.to_owned() };
    Suggestion { doubt, description, remedies }
}

/// Judges a sheet of many terrains by the best third of its blocks, since real ones also hold plain floors.
fn whole_sheet(judge: &mut Judge, given: &Slicing, atlas: &'static Atlas) -> Option<Suggestion> {
    let page = Page::fit(atlas, judge.art, given).ok()?;
    let (mut doubts, mut is_animation) = (Vec::new(), None);
    for block in &atlas.blocks {
        let (area, slicing) = page.place_of(block);
        if !judge.art.frames[0].is_blank_in(area) {
            let candidate = judge.candidate(&block.layout, &slicing).ok()?;
            if block.frames.len() > 1 {
                *is_animation.get_or_insert(true) &= judge.has_steady_frames(&candidate);
            }
            doubts.push(bare_doubt(candidate.score));
        }
    }
    doubts.sort_by(f32::total_cmp);
    // Sheets of one size hold their blocks in the same places, and differ in whether neighbours are frames.
    let animation = is_animation.map_or(0.5, |is_animation| if is_animation { 0.25 } else { 16.0 });
    Some(Suggestion {
        doubt: doubts.get(doubts.len() / 3)? * animation,
        description: format!("a whole sheet of terrains, {}", atlas.name),
        remedies: vec![vec![("from", atlas.name.into())]],
    })
}
