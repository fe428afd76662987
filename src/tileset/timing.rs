//! What the user says of frames and variants.

use rustc_hash::FxHashMap;

use super::Tile;
use crate::diagnostic::{Error, Result, error};

/// How long a frame shows when neither the file nor the user says.
pub(super) const DEFAULT_FRAME_MS: u32 = 200;

/// It is often given for a whole folder or pack, in which some art has no use for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing<'a> {
    /// One time for all frames, or one for each.
    pub(crate) frame_ms: Option<&'a [u32]>,
    pub(crate) weights: Option<&'a [f64]>,
}

impl Timing<'_> {
    /// A time for each frame. `own` is what the file says.
    pub(super) fn frame_ms(self, own: &[u32], frames: usize) -> Result<Vec<u32>> {
        match self.frame_ms.unwrap_or(own) {
            times if times.is_empty() || frames == 1 => Ok(vec![DEFAULT_FRAME_MS; frames]),
            &[each] => Ok(vec![each; frames]),
            times if times.len() == frames => Ok(times.to_vec()),
            times => Err(error!("frame-ms has {} times for {frames} frames; give one, or one for each", times.len())
                .blaming("frame-ms")),
        }
    }

    /// A weight for each variant of the whole block.
    pub(super) fn weights(self, variants: usize) -> Result<Vec<f64>> {
        match self.weights.filter(|_| variants > 1) {
            None => Ok(vec![1.0; variants]),
            Some(weights) if weights.len() == variants => Ok(weights.to_vec()),
            Some(weights) => Err(wrong_count(weights, variants)),
        }
    }

    /// Where the block has no variants, the weights are for each tile that has that many copies.
    pub(super) fn weigh_copies(self, tiles: &mut [Tile], variants: u32) -> Result<()> {
        let Some(weights) = self.weights.filter(|_| variants == 1) else { return Ok(()) };
        let mut copies = FxHashMap::<u32, Vec<&mut Tile>>::default();
        for tile in tiles {
            copies.entry(tile.original).or_default().push(tile);
        }
        let most = copies.values().map(Vec::len).max().unwrap_or(1);
        if most > 1 && !copies.values().any(|copies| copies.len() == weights.len()) {
            return Err(wrong_count(weights, most));
        }
        for copies in copies.into_values().filter(|copies| copies.len() == weights.len() && most > 1) {
            copies.into_iter().zip(weights).for_each(|(tile, &weight)| tile.weight = weight);
        }
        Ok(())
    }
}

fn wrong_count(weights: &[f64], variants: usize) -> Error {
    error!("weights has {} numbers for {variants} variants; give one for each", weights.len()).blaming("weights")
}
