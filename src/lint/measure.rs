//! How far two borders are from fitting, in opacity and in colour.

use super::swatch::Line;
use crate::raster::Rgba;

/// How many lines on each side of a seam are searched for a match. A line of mortar along it is thinner.
pub(super) const DEPTH: usize = 3;
/// Colours this far apart, of 255, are simply different.
const FULL_CONTRAST: f32 = 96.0;

/// A measure of a seam, and the place along it that adds the most.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub(super) size: f32,
    pub(super) worst: usize,
}

impl Gap {
    fn sum(terms: impl Iterator<Item = f32>) -> Self {
        let (mut gap, mut highest) = (Self::default(), 0.0);
        for (place, term) in terms.enumerate() {
            gap.size += term;
            if term > highest {
                (gap.worst, highest) = (place, term);
            }
        }
        gap
    }

    /// The length over which one border is opaque and the other clear. `opaque` is the highest alpha in the art.
    pub(super) fn in_opacity(a: impl Iterator<Item = u8>, b: impl Iterator<Item = u8>, opaque: u8) -> Self {
        Self::sum(a.zip(b).map(|(a, b)| f32::from(a.abs_diff(b)) / f32::from(opaque.max(1))))
    }

    /// The number of samples at which what one side shows is not found near by on the other. Lines run from the seam.
    pub(super) fn in_colour(a: &[Line], b: &[Line]) -> Self {
        let (a, b) = (&a[..a.len().min(DEPTH)], &b[..b.len().min(DEPTH)]);
        Self::sum((0..a[0].len()).map(|place| contrast(nearest(a, b, place).max(nearest(b, a, place)))))
    }
}

/// The least difference between the colours at a place on one side, and those at or next to it on the other.
fn nearest(own: &[Line], other: &[Line], place: usize) -> u32 {
    let near = place.saturating_sub(1)..own[0].len().min(place + 2);
    let mut least = u32::MAX;
    for &colour in other.iter().flat_map(|line| &line[near.clone()]) {
        least = own.iter().fold(least, |least, line| least.min(difference(line[place], colour)));
        if least == 0 {
            break;
        }
    }
    least
}

/// How unlike the fill a line is: 0 if its colours are common there, 1 if they are all foreign.
pub(super) fn unlikeness(line: &[Rgba], fill: &[Rgba]) -> f32 {
    // A colour that is rare in the fill, as that of its cracks is, can still draw an outline.
    const COMMON: f32 = 0.15;
    let of_colour = |&colour: &Rgba| {
        let differences = fill.iter().map(|&other| difference(colour, other));
        contrast(quantile(differences.collect(), COMMON))
    };
    line.iter().map(of_colour).sum::<f32>() / line.len() as f32
}

/// The value that this share of the values lies below; zero if there are none.
pub(super) fn quantile<T: Copy + Default + PartialOrd>(mut values: Vec<T>, share: f32) -> T {
    let Some(last) = values.len().checked_sub(1) else { return T::default() };
    let order = |a: &T, b: &T| a.partial_cmp(b).expect("measures are numbers");
    *values.select_nth_unstable_by((last as f32 * share).round() as usize, order).1
}

/// Squared. Alpha weighs as much as the three colours together.
fn difference(a: Rgba, b: Rgba) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    (square(0) + square(1) + square(2)) / 3 + square(3)
}

fn contrast(difference: u32) -> f32 {
    ((difference as f32).sqrt() / FULL_CONTRAST).min(1.0)
}
