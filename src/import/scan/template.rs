//! The usual look of one kind of quarter, and which of two such looks a quarter is nearer to.

use std::array::from_fn;

use super::cells::{BAND_COUNT, RIM_PLACES, RIM_SAMPLES, Rim};
use crate::autotile::QuarterKind;
use crate::raster::CLEAR;

pub(super) const KINDS: usize = QuarterKind::ALL.len();
/// A difference in one channel that is too slight to be seen.
const FAINT: u32 = 3;

/// The mean rim of one kind of quarter at one corner.
#[derive(Clone, Copy)]
pub(super) struct Template {
    pub(super) rim: Rim,
    /// How many quarters it is the mean of. With none, it is guessed from the edges.
    pub(super) count: u32,
}

/// The templates of one corner, by [`QuarterKind`].
pub(super) type Templates = [Option<Template>; KINDS];

/// The mean of `count` rims, whose sums also hold one that is to be left out.
pub(super) fn mean(sums: &[[u32; 4]; RIM_SAMPLES], left_out: &Rim, count: u32) -> Option<Template> {
    let share = (1_u32 << 16).checked_div(count)?;
    let mut rim = [CLEAR; RIM_SAMPLES];
    for ((mean, &sum), &left_out) in
        rim.as_flattened_mut().iter_mut().zip(sums.as_flattened()).zip(left_out.as_flattened())
    {
        *mean = (((sum - u32::from(left_out)) * share + (1 << 15)) >> 16) as u8;
    }
    Some(Template { rim, count })
}

/// An outer or inner corner, mitred together from the two edges.
pub(super) fn guessed(templates: &Templates, kind: QuarterKind) -> Option<Template> {
    let vertical = templates[QuarterKind::VerticalEdge as usize].as_ref()?;
    let horizontal = templates[QuarterKind::HorizontalEdge as usize].as_ref()?;
    let (above_diagonal, below_diagonal) = match kind {
        QuarterKind::Outer => (horizontal, vertical),
        QuarterKind::Inner => (vertical, horizontal),
        _ => return None,
    };
    let sample = |sample: usize| {
        let (across, down) = RIM_PLACES[sample];
        if across > down { above_diagonal.rim[sample] } else { below_diagonal.rim[sample] }
    };
    Some(Template { rim: from_fn(sample), count: 0 })
}

/// A quarter's distances to two templates, where each channel of each sample counts as much as the two differ in it.
/// So a thin outline is not drowned by the texture around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Contest {
    own: u32,
    rival: u32,
    weight: u32,
}

impl Contest {
    pub(super) fn new(rim: &Rim, own: &Template, rival: &Template) -> Self {
        let trusted = if own.count.min(rival.count) == 0 { &ON_BORDER } else { &[[255; 4]; RIM_SAMPLES] };
        let mut weights = [0_u8; 4 * RIM_SAMPLES];
        let templates = own.rim.as_flattened().iter().zip(rival.rim.as_flattened());
        for ((weight, trusted), (own, &rival)) in weights.iter_mut().zip(trusted.as_flattened()).zip(templates) {
            *weight = own.abs_diff(rival) & trusted;
        }
        // Differences that are slight beside the greatest are more likely texture than outline.
        let greatest = weights.iter().fold(0, |greatest, &weight| greatest.max(weight));
        // With five bits to a weight, sixteen sums run side by side in 16 bits each.
        let shift = 3_u32.saturating_sub(greatest.leading_zeros());
        for weight in &mut weights {
            *weight = weight.saturating_sub(greatest / 4) >> shift;
        }
        let weight: u32 = weights.iter().map(|&weight| u32::from(weight)).sum();
        let weighed = |template: &Template| weighed_difference(rim, &template.rim, &weights) << shift;
        Self { own: weighed(own), rival: weighed(rival), weight: weight << shift }
    }

    /// The contest over the quarters of both.
    pub(super) fn and(self, other: Self) -> Self {
        Self { own: self.own + other.own, rival: self.rival + other.rival, weight: self.weight + other.weight }
    }

    /// From 1 if the quarter is its own template, through 0 if it is as near to the rival, to -1.
    pub(super) fn margin(self) -> f32 {
        (self.rival as f32 - self.own as f32) / (self.rival + self.own + FAINT * self.weight + 1) as f32
    }
}

fn weighed_difference(a: &Rim, b: &Rim, weights: &[u8; 4 * RIM_SAMPLES]) -> u32 {
    let (a, b) = (a.as_flattened().as_chunks::<16>().0, b.as_flattened().as_chunks::<16>().0);
    let mut sums = [0_u16; 16];
    for ((a, b), weights) in a.iter().zip(b).zip(weights.as_chunks::<16>().0) {
        for lane in 0..16 {
            sums[lane] += u16::from(weights[lane]) * u16::from(a[lane].abs_diff(b[lane]));
        }
    }
    sums.iter().map(|&sum| u32::from(sum)).sum()
}

/// All ones in the samples on a tile's border. There a guessed corner is right, since it must join its edges.
const ON_BORDER: Rim = {
    let (mut rim, mut sample) = ([CLEAR; RIM_SAMPLES], 0);
    while sample < RIM_SAMPLES {
        if RIM_PLACES[sample].0 == 0 || RIM_PLACES[sample].1 == 0 {
            rim[sample] = [255; 4];
        }
        sample += 1;
    }
    rim
};

/// Like `distance`, but only on the tile's border.
pub(super) fn border_distance(a: &Rim, b: &Rim) -> f32 {
    let channels = a.as_flattened().iter().zip(b.as_flattened()).zip(ON_BORDER.as_flattened());
    channels.map(|((a, &b), on_border)| u32::from(a.abs_diff(b) & on_border)).sum::<u32>() as f32
        / (2 * BAND_COUNT - 1) as f32
}
