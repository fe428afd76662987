//! Telling from a picture's pixels which layout it is in, and where that layout's cells lie.

mod advice;
mod alternatives;
mod candidate;
mod padding;
mod pieces;
mod score;
mod swatch;

use std::sync::Arc;

use super::grid::Shape;
use super::{Grid, Slicing};
use crate::diagnostic::{Remedy, Result, error};
use crate::drawing::Cut;
use crate::layout::Layout;
use crate::raster::{Art, Picture, Size};
use advice::{options_for, subject};
use candidate::{Candidate, Judge};
use pieces::Sampler;
use score::Score;

/// How many times worse every other reading must fit.
const LEAD: f32 = 2.0;
/// The same, for a reading against which nothing speaks either.
const LEAD_OVER_SOUND: f32 = 4.0;

/// A layout, and where its cells lie in the art.
pub(crate) struct Fit {
    pub(crate) layout: Arc<Layout>,
    pub(crate) grid: Grid,
    pub(crate) notes: Vec<String>,
    /// The options that the user did not give and the pixels did.
    pub(crate) inferred: Remedy,
}

impl Fit {
    /// For a release, which must not change with the scoring: what was inferred becomes advice.
    pub(crate) fn without_guesses(self) -> Result<Self> {
        if self.inferred.is_empty() {
            return Ok(self);
        }
        Err(error!("a manifest must say where its tiles lie, and {}", self.notes.join("; ")).or_try([self.inferred]))
    }
}

/// The layout that the art is clearly in. Otherwise an error, with options to try for each likely reading.
pub(crate) fn detect(art: &Art, slicing: &Slicing) -> Result<Arc<Layout>> {
    let mut judge = Judge::new(art, slicing)?;
    slicing.blocks(art)?;
    let (mut candidates, mut refusal) = (Vec::new(), None);
    for layout in judge.fitting_layouts(slicing) {
        match judge.candidate_without_padding(layout, slicing) {
            Ok(candidate) => candidates.push(candidate),
            // Layouts of whole tiles come last, and their reasons are the more general.
            Err(error) => refusal = Some(error),
        }
    }
    candidates.sort_by(|a, b| a.score.misfit.total_cmp(&b.score.misfit));
    if let Some(winner) = clear_winner(&candidates) {
        return Ok(winner.layout.clone());
    }
    if let Some(refusal) = refusal.filter(|refusal| candidates.is_empty() && refusal.option.is_some()) {
        return Err(refusal);
    }
    if judge.picture.is_blank_in(judge.area) {
        return Err(error!("{} is wholly transparent, so it shows no layout; name one with `from`", subject(slicing)));
    }
    Err(advice::which_layout(&mut judge, slicing, candidates))
}

/// Lays a layout that the user has named over the art. If it does not fit, the error has the options that the pixels
/// support.
pub(crate) fn fit_named(layout: &Arc<Layout>, art: &Art, slicing: &Slicing) -> Result<Fit> {
    let mut judge = Judge::new(art, slicing)?;
    let shape = Shape::of(layout, slicing.blocks(art)?, slicing.gap);
    if shape.cell_in(judge.area.size, slicing.tile_size).is_none() {
        let misfit = shape.misfit(judge.area.size, slicing);
        return Err(advice::how_to_fit(&mut judge, layout, slicing, misfit));
    }
    let grid = Grid::fit(layout, art, slicing)?;
    if let Some(blocks) = alternatives::smaller_blocks(&mut judge, layout, slicing) {
        return Err(advice::one_block_or_many(&blocks, slicing, &grid));
    }
    let mut fit = Fit { layout: layout.clone(), grid, notes: Vec::new(), inferred: Vec::new() };
    if let Some(padding) = padding::inside_cells(judge.picture, layout, slicing, &grid) {
        let (options, inner) = (options_for(&padding.slicing, slicing), Grid::fit(layout, art, &padding.slicing)?);
        let (inner_tile, outer_tile) = (inner.cut.tile, grid.cut.tile);
        if !padding.is_certain {
            return Err(error!(
                "its tiles look like {inner_tile} with padding around them; if they really are {outer_tile}, say so with `tile-size`"
            )
            .or_try([options]));
        }
        fit.notes.push(format!("its tiles are extruded, so they are read as {inner_tile} rather than {outer_tile}"));
        (fit.grid, fit.inferred) = (inner, options);
    }
    Ok(fit)
}

/// How well one block of a larger picture bears out a layout. `origin` is the top left pixel of its first cell.
#[allow(dead_code)]
pub(crate) fn judge_block(picture: &Picture, layout: &Layout, origin: (u32, u32), tile: Size, gap: u32) -> Score {
    let halves = 1 + u32::from(layout.holds_quarters());
    let cell = Size::new(tile.width / halves, tile.height / halves);
    let size = Size::new(layout.columns() * (cell.width + gap) - gap, layout.rows() * (cell.height + gap) - gap);
    let grid = Grid { area: size.at(origin.0, origin.1), cell, gap, cut: Cut::middle(tile), blocks: (1, 1) };
    Score::of(&Sampler::new(picture).pieces(layout, &grid, (0, 0)))
}

/// The candidates are sorted, best first.
fn clear_winner(candidates: &[Candidate]) -> Option<&Candidate> {
    let (best, rest) = candidates.split_first()?;
    let is_beaten = |rival: &Candidate| {
        let lead = if rival.score.is_sound { LEAD_OVER_SOUND } else { LEAD };
        rival.score.misfit >= lead * best.score.misfit || rival.reads_like(best)
    };
    (best.is_proof() && best.layout.recipe().is_ok() && rest.iter().all(is_beaten)).then_some(best)
}
