//! Telling a picture's layout from its pixels.

mod advice;
mod candidate;
mod pieces;
mod score;
mod swatch;

use std::sync::Arc;

use super::Slicing;
use crate::error::{Result, error};
use crate::layout::Layout;
use crate::raster::Art;
use candidate::{Candidate, Judge};

/// How many times worse every other reading must fit.
const LEAD: f32 = 2.0;
/// The same, for a reading against which nothing speaks either.
const LEAD_OVER_SOUND: f32 = 4.0;

/// The layout that the art is clearly in. Otherwise an error, with options to try for each likely reading.
pub(crate) fn detect(art: &Art, slicing: &Slicing) -> Result<Arc<Layout>> {
    let mut judge = Judge::new(art, slicing)?;
    slicing.blocks(art)?;
    let (mut candidates, mut refusal) = (Vec::new(), None);
    for candidate in judge.candidates(slicing) {
        match candidate {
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
    if art.frames.iter().all(|frame| frame.is_blank_in(judge.area)) {
        return Err(error!("{} is wholly transparent, so it shows no layout", advice::subject(slicing))
            .or_try(advice::question(&mut judge, slicing, candidates).remedies));
    }
    Err(advice::question(&mut judge, slicing, candidates))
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
