//! The one ranking of all advice: which readings the pixels support, likeliest first.

use std::sync::Arc;

use super::candidate::{Candidate, Judge};
use super::padding::is_usual;
use super::whole_sheet;
use crate::diagnostic::Remedy;
use crate::import::Slicing;
use crate::layout::Atlas;
use crate::measure::{Score, Verdict};
use crate::raster::{Rect, Size};

/// The most readings that are offered.
const MAX_SUGGESTIONS: usize = 4;
/// Among near-perfect fits, differences in misfit of less than this say nothing.
pub(super) const NEGLIGIBLE: f32 = 0.0005;
/// A reading with this many times the doubt of the likeliest is not offered beside it.
const FAR_BEHIND: f32 = 8.0;

/// One reading, as it is put to the user.
pub(super) struct Suggestion {
    /// Lower is likelier.
    pub(super) doubt: f32,
    /// What the picture would be.
    pub(super) description: String,
    pub(super) remedies: Vec<Remedy>,
    /// Whether the first remedy reads all that the picture shows.
    pub(super) reads_all: bool,
    /// Whether it is one of RPG Maker's sheets, whose doubt cannot be compared with that of a contradicted layout.
    pub(super) is_sheet: bool,
}

/// What the user has said.
#[derive(Clone, Copy)]
pub(super) struct Ranking<'a> {
    pub(super) given: &'a Slicing,
    pub(super) is_layout_named: bool,
}

impl Ranking<'_> {
    /// The likeliest way to read each layout in each number of blocks, and any whole sheet that the picture may be.
    pub(super) fn suggestions(self, judge: &mut Judge, mut candidates: Vec<Candidate>) -> Vec<Suggestion> {
        candidates.retain(|candidate| self.is_supported(candidate));
        candidates.sort_by(|a, b| self.doubt(a).total_cmp(&self.doubt(b)));
        let mut suggestions = Vec::new();
        for (place, candidate) in candidates.iter().enumerate().take(4 * MAX_SUGGESTIONS) {
            let is_repeat = |better: &Candidate| {
                let is_same_layout = Arc::ptr_eq(&better.layout, &candidate.layout);
                is_same_layout && better.grid.blocks == candidate.grid.blocks || better.reads_like(candidate)
            };
            // Behind a likelier reading, only one against which nothing speaks is worth the user's time.
            let is_worthwhile = place == 0 || candidate.score.verdict >= Verdict::Possible;
            if is_worthwhile && !candidates[..place].iter().any(is_repeat) {
                suggestions.push(self.suggestion(judge, candidate));
            }
        }
        if !self.is_layout_named {
            suggestions.extend(Atlas::all().filter_map(|atlas| self.whole_sheet(judge, atlas)));
        }
        suggestions.sort_by(|a, b| a.doubt.total_cmp(&b.doubt));
        let limit = suggestions.first().map_or(0.0, |first| FAR_BEHIND * first.doubt);
        suggestions.retain(|suggestion| suggestion.doubt < limit);
        suggestions.truncate(MAX_SUGGESTIONS);
        suggestions
    }

    /// The more a reading has to assume, the more its pixels must show.
    fn is_supported(self, candidate: &Candidate) -> bool {
        let Candidate { grid, score, .. } = candidate;
        if self.is_layout_named {
            // A cell that speaks against the layout says nothing against the slicing.
            return score.verdict >= Verdict::Contradicted;
        }
        if self.is_moved(candidate) {
            // Somewhere among all these grids, most pictures have a few cells that pass for something.
            let Size { width, height } = grid.cut.tile;
            let is_telling = candidate.layout.used_cells() > 9 || is_usual(width) && is_usual(height);
            return score.is_sound() && is_telling;
        }
        let is_tiny_wall = candidate.is_only_corners() && self.is_repeated(candidate) && grid.cell.width < 16;
        score.verdict >= Verdict::Possible && !is_tiny_wall
    }

    fn is_repeated(self, Candidate { slicing, .. }: &Candidate) -> bool {
        (slicing.frames, slicing.variants) != (self.given.frames, self.given.variants)
    }

    fn is_moved(self, Candidate { slicing, .. }: &Candidate) -> bool {
        (slicing.crop, slicing.gap, slicing.tile_size) != (self.given.crop, self.given.gap, self.given.tile_size)
    }

    /// The misfit, made worse by contradictions and by all that the reading has to assume.
    pub(super) fn doubt(self, candidate: &Candidate) -> f32 {
        let (Score { misfit, verdict, .. }, grid) = (&candidate.score, candidate.grid);
        let mut doubt = misfit + NEGLIGIBLE;
        if *verdict == Verdict::Contradicted {
            doubt *= 4.0;
        }
        if self.is_repeated(candidate) {
            doubt *= ((grid.blocks.0 * grid.blocks.1) as f32).sqrt();
        }
        if self.is_moved(candidate) {
            doubt *= if is_usual(grid.cut.tile.width) { 2.0 } else { 4.0 };
        }
        if !self.is_layout_named && candidate.is_only_corners() {
            doubt *= if self.is_repeated(candidate) { 16.0 } else { 4.0 };
        }
        doubt
    }

    pub(super) fn suggestion(self, judge: &Judge, candidate: &Candidate) -> Suggestion {
        let Candidate { layout, slicing, grid, .. } = candidate;
        let (name, given, blocks) = (layout.name(), self.given, grid.blocks.0 * grid.blocks.1);
        let from = (!self.is_layout_named).then(|| ("from", name.to_owned()));
        let remedy = |slicing: &Slicing| from.clone().into_iter().chain(options_for(slicing, given)).collect();
        let first_block = Slicing { crop: Some(grid.first_block(layout)), frames: None, variants: None, ..*slicing };
        let is_counted = given.frames.or(given.variants).is_some();
        let is_one_terrain = candidate.has_alike_blocks || is_counted;
        let (what, remedies) = match blocks {
            1 => (name.to_owned(), vec![remedy(slicing)]),
            _ if is_counted => (format!("{blocks} blocks of {name}"), vec![remedy(slicing)]),
            // Even blocks that look alike may be different terrains, which are read one at a time.
            _ if is_one_terrain => (format!("{blocks} blocks of {name}"), vec![remedy(slicing), remedy(&first_block)]),
            _ => (format!("{blocks} different terrains in {name}"), vec![remedy(&first_block)]),
        };
        Suggestion {
            doubt: self.doubt(candidate),
            description: format!("{what} with {} tiles", grid.cut.tile),
            remedies,
            reads_all: is_one_terrain && !judge.leaves_out_art(grid),
            is_sheet: false,
        }
    }

    fn whole_sheet(self, judge: &mut Judge, atlas: &Atlas) -> Option<Suggestion> {
        let name = atlas.name;
        Some(Suggestion {
            doubt: whole_sheet::misfit(judge, self.given, atlas)?,
            description: if atlas.blocks.len() > 1 {
                format!("a whole sheet of terrains, {name}")
            } else {
                name.into()
            },
            remedies: vec![vec![("from", name.into())]],
            reads_all: true,
            is_sheet: true,
        })
    }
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
