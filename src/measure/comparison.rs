//! Setting a quarter against those that it should resemble, and against those that it should not.

use super::block::Quarter;
use super::statistics::{mean, quantile};
use super::swatch::Swatch;

/// A difference too slight to be seen. Added to both terms of a ratio, it makes flat pictures prove nothing.
pub(super) const FAINT: f32 = 2.0;
/// A difference that anyone sees at once.
const PLAIN: f32 = 50.0;

/// How far a quarter is from some others.
#[derive(Clone, Copy)]
pub(super) struct Distance {
    pub(super) mean: f32,
    pub(super) least: f32,
}

/// One quarter's distances to those that agree with it on one bit of their masks, and to those that do not.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub(super) cell: usize,
    /// The bit's weight.
    pub(super) bit: u8,
    /// Whether it is about a side that has an outer corner at each end. The cap of a pipe or a road may reach as far as
    /// a joined side does, and a lone tile is often a drawing of its own.
    pub(super) is_cap: bool,
    pub(super) alike: Distance,
    pub(super) unlike: Distance,
}

/// Compares each quarter with the partners of its own class, and with those of the other. `class` may leave some out.
pub(super) fn compare<'a>(
    bit: u8,
    quarters: impl IntoIterator<Item = &'a Quarter<'a>>,
    partners: &[Quarter],
    class: impl Fn(&Quarter) -> Option<bool>,
    distance: impl Fn(&Swatch, &Swatch) -> f32,
) -> Vec<Comparison> {
    let of_class = |wanted| partners.iter().filter(|partner| class(partner) == Some(wanted)).collect();
    let classes: [Vec<_>; 2] = [false, true].map(of_class);
    let mut comparisons = Vec::new();
    for quarter in quarters {
        let Some(own) = class(quarter) else { continue };
        let [alike, unlike] = [own, !own].map(|class| distance_to(quarter, &classes[usize::from(class)], &distance));
        if let (Some(alike), Some(unlike)) = (alike, unlike) {
            comparisons.push(Comparison { cell: quarter.cell, bit, is_cap: false, alike, unlike });
        }
    }
    comparisons
}

/// The distance to the partners that are in other cells, if there are any.
pub(super) fn distance_to(
    quarter: &Quarter,
    partners: &[&Quarter],
    distance: impl Fn(&Swatch, &Swatch) -> f32,
) -> Option<Distance> {
    let (mut sum, mut least, mut count) = (0.0, f32::MAX, 0.0);
    for partner in partners.iter().filter(|partner| partner.cell != quarter.cell) {
        let distance = distance(quarter.swatch, partner.swatch);
        (sum, least, count) = (sum + distance, least.min(distance), count + 1.0);
    }
    (count > 0.0).then_some(Distance { mean: sum / count, least })
}

/// How far apart the two classes are.
pub(super) fn contrast(comparisons: &[Comparison]) -> f32 {
    mean(comparisons.iter().map(|one| one.unlike.mean))
}

/// The mean distance within the classes over that between them. It is near 1 if the classes explain nothing.
pub(super) fn spread(comparisons: &[Comparison]) -> f32 {
    ratio(mean(comparisons.iter().map(|one| one.alike.mean)), contrast(comparisons))
}

/// The same for the nearest partners alone, which allows a class to have several looks.
pub(super) fn nearest_spread(comparisons: &[Comparison]) -> f32 {
    isolation(comparisons, mean(comparisons.iter().map(|one| one.unlike.least)))
}

/// How far even the nearest of their own class is, as a share of the contrast.
pub(super) fn isolation(comparisons: &[Comparison], contrast: f32) -> f32 {
    ratio(mean(comparisons.iter().map(|one| one.alike.least)), contrast)
}

/// How much nearer they are to the other class than to their own, as a share of the contrast. It is negative if they
/// are as the layout says.
pub(super) fn straying(comparisons: &[Comparison], contrast: f32) -> f32 {
    (mean(comparisons.iter().map(|one| one.alike.least - one.unlike.least)) - FAINT) / (contrast + FAINT)
}

/// Whether one of the cells is much farther from its nearest like than the others are, as a tile of other art would be.
/// The contrast does not show that where it is mostly between clear and opaque.
pub(super) fn has_foreign_cell(cells: &[Vec<Comparison>]) -> bool {
    let distance = |cell: &Vec<Comparison>| mean(cell.iter().filter(|one| !one.is_cap).map(|one| one.alike.least));
    let distances: Vec<_> = cells.iter().map(distance).collect();
    let farthest = distances.iter().copied().fold(0.0, f32::max);
    farthest > PLAIN + 4.0 * quantile(distances, 0.75)
}

pub(super) fn by_group<K: Ord>(comparisons: &[Comparison], key: impl Fn(&Comparison) -> K) -> Vec<Vec<Comparison>> {
    let mut comparisons = comparisons.to_vec();
    comparisons.sort_by_key(&key);
    comparisons.chunk_by(|a, b| key(a) == key(b)).map(Vec::from).collect()
}

pub(super) fn ratio(small: f32, large: f32) -> f32 {
    (small + FAINT) / (large + FAINT)
}
