//! What to say when a picture cannot be read as it is: the readings that its pixels support, as options to try.

use std::sync::Arc;

use super::candidate::{Candidate, Judge};
use super::padding::is_usual;
use super::{alternatives, contradiction, whole_sheet};
use crate::diagnostic::{Error, Remedy, error};
use crate::import::{Grid, Slicing};
use crate::layout::{Atlas, Layout};
use crate::measure::{Score, Verdict};
use crate::raster::Rect;

const MAX_REMEDIES: usize = 5;
/// Among near-perfect fits, differences in misfit of less than this say nothing.
pub(super) const NEGLIGIBLE: f32 = 0.0005;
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
    let fitting: Vec<_> = judge.fitting_layouts(given).iter().map(|layout| layout.name()).collect();
    let nearly = candidates.iter().filter(|candidate| candidate.score.verdict == Verdict::Contradicted);
    let nearly = nearly
        .min_by(|a, b| a.score.misfit.total_cmp(&b.score.misfit))
        .map(|nearest| (doubt(nearest, given, true), near_miss(nearest)));
    for layout in Layout::all().filter(|layout| layout.joins_every_way()) {
        candidates.extend(alternatives::candidates(judge, layout, given));
    }
    let mut suggestions = suggestions(candidates, given, true);
    suggestions.extend(Atlas::all().filter_map(|atlas| whole_sheet(judge, given, atlas)));
    let suggestions = likeliest(suggestions);
    if let Some((_, question)) =
        nearly.filter(|(doubt, _)| suggestions.first().is_none_or(|first| *doubt < first.doubt))
    {
        return error!("its layout is not certain, but {} {question}", subject(given));
    }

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

/// The question for a block that starts at a given cell. The candidates are sorted, largest first.
pub(super) fn which_layout_at(candidates: &[Candidate]) -> Error {
    let possible = candidates.iter().find(|candidate| candidate.score.verdict >= Verdict::Possible);
    match possible.map(|candidate| candidate.layout.name()) {
        Some(name) => error!("its layout is not certain, but the block at that cell looks like {name}")
            .or_try([vec![("from", name.into())]]),
        None => {
            error!("no layout is seen to start at that cell; name one with `from`, and count columns and rows from 0")
        }
    }
}

/// The end of the question about a layout that explains most of the picture. It is no advice to use that layout.
fn near_miss(nearest: &Candidate) -> String {
    let fault = contradiction::fault(nearest).unwrap_or_else(|| "some of its cells do not fit that".into());
    let name = nearest.layout.name();
    format!("is most like {name}, though {fault}\n  to read it as {name} all the same, name that with `from`")
}

/// Puts a detected layout into the remedies of a question about its cells, so that they stand on their own.
pub(super) fn naming(layout: &Layout, mut question: Error) -> Error {
    question.remedies.iter_mut().for_each(|remedy| remedy.insert(0, ("from", layout.name().into())));
    question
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
    let suggestions = likeliest(suggestions(candidates, given, false));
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
    // Where the user has named the layout, a cell that speaks against it says nothing against the slicing.
    let needed = if names_layout { Verdict::Possible } else { Verdict::Contradicted };
    candidates.retain(|candidate| candidate.score.verdict >= needed);
    candidates.sort_by(|a, b| doubt(a, given, names_layout).total_cmp(&doubt(b, given, names_layout)));
    let mut suggestions = Vec::new();
    for (place, candidate) in candidates.iter().enumerate().take(4 * MAX_REMEDIES) {
        let is_repeat = |better: &Candidate| {
            let is_same_layout = Arc::ptr_eq(&better.layout, &candidate.layout);
            is_same_layout && better.grid.blocks == candidate.grid.blocks || better.reads_like(candidate)
        };
        // Behind a likelier reading, only one against which nothing speaks is worth the user's time.
        if (place == 0 || candidate.score.verdict >= Verdict::Possible) && !candidates[..place].iter().any(is_repeat) {
            suggestions.push(suggestion(candidate, given, names_layout));
        }
    }
    suggestions
}

/// The likeliest, and those that are not far behind it.
fn likeliest(mut suggestions: Vec<Suggestion>) -> Vec<Suggestion> {
    suggestions.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
    let limit = suggestions.first().map_or(0.0, |first| FAR_BEHIND * first.doubt);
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
    if names_layout && candidate.is_only_corners() {
        // Somewhere among all these grids, most pictures pass for blocks of four corners.
        assumed *= if is_repeated || is_moved { 16.0 } else { 2.0 };
    }
    let Score { misfit, verdict, .. } = candidate.score;
    (misfit + NEGLIGIBLE) * assumed * if verdict == Verdict::Contradicted { 4.0 } else { 1.0 }
}

fn suggestion(candidate: &Candidate, given: &Slicing, names_layout: bool) -> Suggestion {
    let Candidate { layout, slicing, grid, .. } = candidate;
    let (name, doubt) = (layout.name(), doubt(candidate, given, names_layout));
    let from = names_layout.then(|| ("from", name.to_owned()));
    let remedy = |slicing: &Slicing| from.clone().into_iter().chain(options_for(slicing, given)).collect();
    let mut remedies = vec![remedy(slicing)];

    let blocks = grid.blocks.0 * grid.blocks.1;
    // The blocks may as well be different terrains, which are read one at a time.
    if blocks > 1 && candidate.score.verdict >= Verdict::Possible && (given.frames, given.variants) == (None, None) {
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

fn whole_sheet(judge: &mut Judge, given: &Slicing, atlas: &Atlas) -> Option<Suggestion> {
    let name = atlas.name;
    Some(Suggestion {
        doubt: whole_sheet::misfit(judge, given, atlas)?,
        description: if atlas.blocks.len() > 1 { format!("a whole sheet of terrains, {name}") } else { name.into() },
        remedies: vec![vec![("from", name.into())]],
    })
}
