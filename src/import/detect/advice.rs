//! What to say when a picture cannot be read as it is: the readings that its pixels support, as options to try.

use std::sync::Arc;

use super::alternatives;
use super::candidate::{Candidate, Judge};
use super::padding::is_usual;
use super::score::Score;
use crate::diagnostic::{Error, Remedy, error};
use crate::import::atlas::Page;
use crate::import::{Grid, Slicing};
use crate::layout::{Atlas, Layout, Unit};
use crate::raster::Rect;

const MAX_REMEDIES: usize = 5;
/// A reading whose doubt is less than this is more than a grid that happens to fit.
const LIKELY: f32 = 0.2;
/// A reading with this many times the doubt of the likeliest is not offered beside it.
const FAR_BEHIND: f32 = 8.0;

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

/// The question for art that names no layout. `candidates` are those that fit with the user's own options.
pub(super) fn which_layout(judge: &mut Judge, given: &Slicing, mut candidates: Vec<Candidate>) -> Error {
    let fitting: Vec<_> = candidates.iter().map(|candidate| candidate.layout.name().to_owned()).collect();
    for layout in Layout::all() {
        candidates.extend(alternatives::candidates(judge, layout, given));
    }
    let mut suggestions = suggestions(candidates, given, true);
    suggestions.extend(Atlas::all().filter_map(|atlas| whole_sheet(judge, given, atlas)));
    let suggestions = supported(suggestions);

    let (what, size) = (subject(given), judge.area.size);
    let ways_out = "`crop` reads a block in a larger picture, `gap` spaced cells, and `tile-size` oblong tiles\n  `blobtile layouts` lists the layouts";
    let error = match (suggestions.first(), given.tile_size) {
        (Some(first), _) => error!("its layout is not certain, but {what} looks like {}", first.description),
        (None, _) if !fitting.is_empty() => error!(
            "{what} is {size} and does not look like any layout of that shape ({}); if it is one, name it with `from`\n  {ways_out}",
            fitting.join(", ")
        ),
        (None, Some(tile)) => error!("{what} is {size}, which no layout fills with {tile} tiles\n  {ways_out}"),
        (None, None) => error!("{what} is {size}, which no layout fills with square tiles\n  {ways_out}"),
    };
    error.or_try(remedies(suggestions))
}

/// Adds to the error about a named layout that does not fit the picture's size.
pub(super) fn how_to_fit(judge: &mut Judge, layout: &Arc<Layout>, given: &Slicing, mut misfit: Error) -> Error {
    let mut candidates = alternatives::candidates(judge, layout, given);
    if given.frames.or(given.variants).is_some() {
        // The count that the user gave may be the very mistake.
        let uncounted = Slicing { frames: None, variants: None, ..*given };
        for slicing in alternatives::repeats(judge, layout, &uncounted) {
            candidates.extend(judge.candidate_without_padding(layout, &slicing));
        }
    }
    let suggestions = supported(suggestions(candidates, given, false));
    if let Some(first) = suggestions.first() {
        misfit.message += &format!("\n  it looks like {}", first.description);
        return misfit.or_try(remedies(suggestions));
    }
    let by_size = alternatives::repeats(judge, layout, given).into_iter().take(1);
    let by_size = by_size.chain(alternatives::oblong(judge, layout, given));
    let by_size: Vec<_> = by_size.map(|slicing| in_words(&options_for(&slicing, given))).collect();
    if !by_size.is_empty() {
        misfit.message +=
            &format!("\n  its size would fit {}, though its pixels do not show that", by_size.join(" or "));
    }
    misfit
}

/// The question for a picture that has the shape of one block, and the pixels of several smaller ones.
pub(super) fn one_block_or_many(many: &Candidate, given: &Slicing, one: &Grid) -> Error {
    let Suggestion { description, remedies, .. } = suggestion(many, given, false);
    let tile = one.cut.tile;
    error!("{} looks like {description}; if its tiles really are {tile}, say so with `tile-size`", subject(given))
        .or_try(remedies)
}

/// The options that turn the user's slicing into another.
pub(super) fn options_for(slicing: &Slicing, given: &Slicing) -> Remedy {
    let texts = |slicing: &Slicing| {
        [
            ("crop", slicing.crop.map(crop_text)),
            ("frames", Some(slicing.frames.unwrap_or(1).to_string())),
            ("variants", Some(slicing.variants.unwrap_or(1).to_string())),
            ("gap", Some(slicing.gap.to_string())),
            ("tile-size", slicing.tile_size.map(|tile| tile.to_string())),
        ]
    };
    let changed = texts(slicing).into_iter().zip(texts(given)).filter(|(new, old)| new != old);
    changed.filter_map(|((key, text), _)| Some((key, text?))).collect()
}

fn crop_text(Rect { x, y, size }: Rect) -> String {
    format!("{x},{y},{},{}", size.width, size.height)
}

fn in_words(options: &Remedy) -> String {
    options.iter().map(|(key, value)| format!("`{key}` {value}")).collect::<Vec<_>>().join(" with ")
}

/// The likeliest way to read each layout in each number of blocks.
fn suggestions(mut candidates: Vec<Candidate>, given: &Slicing, names_layout: bool) -> Vec<Suggestion> {
    candidates.retain(|candidate| doubt(candidate, given, names_layout) < LIKELY);
    candidates.sort_by(|a, b| doubt(a, given, names_layout).total_cmp(&doubt(b, given, names_layout)));
    let mut suggestions = Vec::new();
    for (place, candidate) in candidates.iter().enumerate().take(4 * MAX_REMEDIES) {
        let is_repeat = |better: &Candidate| {
            let is_same_layout = Arc::ptr_eq(&better.layout, &candidate.layout);
            is_same_layout && better.grid.blocks == candidate.grid.blocks || better.reads_like(candidate)
        };
        // Behind a likelier reading, only one against which nothing speaks is worth the user's time.
        if (place == 0 || candidate.score.is_sound) && !candidates[..place].iter().any(is_repeat) {
            suggestions.push(suggestion(candidate, given, names_layout));
        }
    }
    suggestions
}

/// Those that the pixels support, likeliest first.
fn supported(mut suggestions: Vec<Suggestion>) -> Vec<Suggestion> {
    suggestions.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    let limit = suggestions.first().map_or(LIKELY, |first| LIKELY.min(FAR_BEHIND * first.doubt));
    suggestions.retain(|suggestion| suggestion.doubt < limit);
    suggestions
}

fn remedies(suggestions: Vec<Suggestion>) -> impl Iterator<Item = Remedy> {
    suggestions.into_iter().flat_map(|suggestion| suggestion.remedies).take(MAX_REMEDIES)
}

/// The misfit, made worse by contradictions and by all that the reading has to assume.
fn doubt(candidate: &Candidate, given: &Slicing, names_layout: bool) -> f32 {
    let (slicing, (across, down)) = (&candidate.slicing, candidate.grid.blocks);
    let is_repeated = (slicing.frames, slicing.variants) != (given.frames, given.variants);
    let is_moved = (slicing.crop, slicing.gap, slicing.tile_size) != (given.crop, given.gap, given.tile_size);
    let mut assumed = if is_repeated { ((across * down) as f32).sqrt() } else { 1.0 };
    if is_moved {
        assumed *= if is_usual(candidate.grid.cut.tile.width) { 2.0 } else { 4.0 };
    }
    if names_layout {
        // Somewhere among all these grids, most pictures pass for blocks of four corners, or nearly for something.
        assumed *= match (candidate.is_only_corners(), is_repeated || is_moved) {
            (true, true) => 16.0,
            (true, false) => 2.0,
            (false, _) if is_moved && !candidate.score.is_sound => 16.0,
            (false, _) => 1.0,
        };
    }
    bare_doubt(candidate.score) * assumed
}

fn bare_doubt(score: Score) -> f32 {
    // Among near-perfect fits, the differences say nothing.
    (score.misfit + 0.0005) * if score.is_sound { 1.0 } else { 4.0 }
}

fn suggestion(candidate: &Candidate, given: &Slicing, names_layout: bool) -> Suggestion {
    let Candidate { layout, slicing, grid, .. } = candidate;
    let (name, doubt) = (layout.name(), doubt(candidate, given, names_layout));
    if layout.unit == Unit::Corners {
        let description = format!("a dual grid ({name}), which can be written but not read");
        return Suggestion { doubt, description, remedies: Vec::new() };
    }
    let from = names_layout.then(|| ("from", name.to_owned()));
    let remedy = |slicing: &Slicing| from.clone().into_iter().chain(options_for(slicing, given)).collect();
    let mut remedies = vec![remedy(slicing)];

    let blocks = grid.blocks.0 * grid.blocks.1;
    // The blocks may as well be different terrains, which are read one at a time.
    if blocks > 1 && candidate.score.is_sound && (given.frames, given.variants) == (None, None) {
        remedies.push(remedy(&Slicing {
            crop: Some(grid.first_block(layout)),
            frames: None,
            variants: None,
            ..*slicing
        }));
    }
    let what = if blocks > 1 { format!("{blocks} blocks of {name}") } else { name.to_owned() };
    Suggestion { doubt, description: format!("{what} with {} tiles", grid.cut.tile), remedies }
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
