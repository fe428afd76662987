//! Picking among a tile's variants by their weights, the same way on every machine.

use crate::tileset::Tileset;

/// A seeded source of chances.
pub(crate) struct Dice(fastrand::Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number from 0 up to, but never, 1.
    pub(crate) fn roll(&mut self) -> f64 {
        f64::from(self.0.u32(..)) / 2_f64.powi(32)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Picker {
    /// By the original's slot: each variant's slot, with the sum of the weights up to it.
    variants: Vec<Vec<(u32, f64)>>,
}

impl Picker {
    pub(crate) fn of(tileset: &Tileset) -> Self {
        Self::new(tileset.tiles.iter().map(|tile| (tile.original, tile.slot, tile.weight)))
    }

    /// Each tile is given as its original's slot, its own slot and its weight.
    pub(crate) fn new(tiles: impl IntoIterator<Item = (u32, u32, f64)>) -> Self {
        let mut variants = Vec::<Vec<(u32, f64)>>::new();
        for (original, slot, weight) in tiles {
            variants.resize(variants.len().max(original as usize + 1), Vec::new());
            let own = &mut variants[original as usize];
            own.push((slot, own.last().map_or(0.0, |before| before.1) + weight));
        }
        Self { variants }
    }

    /// The slot of the variant that a roll of the dice gives.
    pub(crate) fn pick(&self, original: u32, roll: f64) -> u32 {
        let Some(variants @ [lower @ .., (_, total)]) = self.variants.get(original as usize).map(Vec::as_slice) else {
            return original;
        };
        variants[lower.partition_point(|&(_, sum)| sum <= roll * total)].0
    }
}
