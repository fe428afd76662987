//! What a terrain's quarters look like, learned from the tiles known so far, and how well a cell agrees with that.

use std::array::from_fn;

use super::cells::{BAND_COUNT, Cell, RIM_PLACES, RIM_SAMPLES, Rim, distance};
use super::masks;
use crate::autotile::{Corner, Mask, QuarterKind};
use crate::layout::Matching;
use crate::measure::difference;
use crate::raster::{CLEAR, Rgba};

const KINDS: usize = QuarterKind::ALL.len();
/// A difference in one channel that is too slight to be seen.
const FAINT: u32 = 3;

/// The mean rim of one kind of quarter at one corner.
#[derive(Clone, Copy)]
struct Template {
    rim: Rim,
    /// How many quarters it is the mean of. With none, it is guessed from the edges.
    count: u32,
}

/// The templates of one corner, by [`QuarterKind`].
type Templates = [Option<Template>; KINDS];

/// How well a cell bears out a mask.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    /// How much nearer it is to the mask than to each rival, on average: from 1 if it is the mask's very picture,
    /// through 0 if it is no nearer, to -1.
    pub(super) margin: f32,
    /// The same for the rival that comes closest.
    pub(super) least_margin: f32,
    /// Its distance from the mask's picture.
    pub(super) residue: f32,
}

/// A cell that is read with an inner corner in one quarter.
pub(super) struct Notch {
    pub(super) mask: Mask,
    /// How far that quarter's border is from a solid one's.
    pub(super) depth: f32,
    /// How far the border of the worst other quarter is from what it should be.
    pub(super) rest: f32,
}

pub(super) struct Model {
    matching: Matching,
    /// The masks of its matching, with their quarters.
    choices: Vec<(Mask, [QuarterKind; 4])>,
    sums: Box<[[[[u32; 4]; RIM_SAMPLES]; KINDS]; 4]>,
    templates: [Templates; 4],
}

impl Model {
    /// `None` unless the tiles show both edges at every corner.
    pub(super) fn learn<'a>(matching: Matching, tiles: impl Iterator<Item = (&'a Cell, Mask)>) -> Option<Self> {
        let (mut sums, mut counts) = (Box::new([[[[0; 4]; RIM_SAMPLES]; KINDS]; 4]), [[0; KINDS]; 4]);
        for (cell, mask) in tiles {
            for (corner, kind) in mask.quarters().into_iter().enumerate() {
                counts[corner][kind as usize] += 1;
                let sums = sums[corner][kind as usize].as_flattened_mut();
                for (sum, &channel) in sums.iter_mut().zip(cell.rims[corner].as_flattened()) {
                    *sum += u32::from(channel);
                }
            }
        }
        let mut templates: [Templates; 4] =
            from_fn(|corner| from_fn(|kind| mean(&sums[corner][kind], &[CLEAR; RIM_SAMPLES], counts[corner][kind])));
        for templates in &mut templates {
            for kind in [QuarterKind::Outer, QuarterKind::Inner] {
                let guess = guessed(templates, kind)?;
                templates[kind as usize].get_or_insert(guess);
            }
        }
        let choices = masks::all(matching).map(|mask| (mask, mask.quarters())).collect();
        Some(Self { matching, choices, sums, templates })
    }

    /// How far edges are from what lies within them, which is the scale of every other distance.
    pub(super) fn contrast(&self) -> f32 {
        let mut sum = 0.0;
        for templates in &self.templates {
            let rim = |kind: QuarterKind| templates[kind as usize].as_ref().map(|template| &template.rim);
            let within = rim(QuarterKind::Solid).or(rim(QuarterKind::Inner));
            for edge in [QuarterKind::VerticalEdge, QuarterKind::HorizontalEdge] {
                sum += within.zip(rim(edge)).map_or(0.0, |(within, edge)| distance(within, edge));
            }
        }
        sum / 8.0
    }

    /// The mask whose picture is nearest to a cell, unless some quarter is farther than `reach` from every kind.
    pub(super) fn read(&self, cell: &Cell, reach: f32) -> Option<Mask> {
        let mut costs = [[f32::INFINITY; KINDS]; 4];
        for (corner, costs) in costs.iter_mut().enumerate() {
            *costs = self.costs(cell, corner, reach)?;
        }
        self.cheapest(&costs)
    }

    /// Reads a cell by three of its quarters, on the guess that the fourth is an inner corner.
    pub(super) fn read_around_notch(&self, cell: &Cell, corner: Corner, reach: f32) -> Option<Notch> {
        let corner = corner as usize;
        let mut costs = [[f32::INFINITY; KINDS]; 4];
        costs[corner][QuarterKind::Inner as usize] = 0.0;
        for other in (0..4).filter(|&other| other != corner) {
            costs[other] = self.costs(cell, other, reach)?;
        }
        let mask = self.cheapest(&costs)?;
        let on_border = |corner: usize, kind: QuarterKind| {
            Some(border_distance(&cell.rims[corner], &self.templates[corner][kind as usize].as_ref()?.rim))
        };
        let mut rest = 0.0_f32;
        for (other, kind) in mask.quarters().into_iter().enumerate().filter(|&(other, _)| other != corner) {
            rest = rest.max(on_border(other, kind)?);
        }
        Some(Notch { mask, depth: on_border(corner, QuarterKind::Solid)?, rest })
    }

    /// How far a cell is from an island's corner tile, unless that is more than `reach`. The outer quarter counts
    /// little, as it is only guessed and the other three leave no doubt of it.
    pub(super) fn outer_corner_misfit(&self, cell: &Cell, mask: Mask, outer: Corner, reach: f32) -> Option<f32> {
        let mut sum = 0.0;
        for corner in [outer.opposite(), outer.beside(), outer.above_or_below(), outer] {
            let template = self.templates[corner as usize][mask.quarter(corner) as usize].as_ref()?;
            sum += distance(&cell.rims[corner as usize], &template.rim) * if corner == outer { 0.19 } else { 0.27 };
            if sum > reach {
                return None;
            }
        }
        Some(sum)
    }

    /// Whether the solid quarter looks more like a notch than the inner corner does: it joins the edges better, or
    /// has more colours that the fill's middle lacks.
    pub(super) fn has_notch_and_solid_mixed_up(&self, corner: Corner) -> bool {
        let templates = &self.templates[corner as usize];
        let learned = |kind: QuarterKind| templates[kind as usize].as_ref().filter(|template| template.count > 0);
        let (Some(guess), Some(inner), Some(solid)) =
            (guessed(templates, QuarterKind::Inner), learned(QuarterKind::Inner), learned(QuarterKind::Solid))
        else {
            return false;
        };
        // Where the two are most alike, both show the fill.
        let mut pairs: Vec<_> = inner.rim.iter().zip(&solid.rim).map(|(&a, &b)| (difference(&[a], &[b]), b)).collect();
        pairs.sort_by_key(|pair| pair.0);
        let (alike, _) = pairs.split_at(pairs.partition_point(|pair| pair.0 <= pairs[RIM_SAMPLES / 3].0));
        let strangeness = |rim: &Rim| -> f32 {
            let nearest =
                |&sample: &Rgba| alike.iter().map(|&(_, usual)| difference(&[sample], &[usual])).min().unwrap_or(0);
            rim.iter().map(nearest).sum::<u32>() as f32
        };
        let (of_inner, of_solid) = (strangeness(&inner.rim), strangeness(&solid.rim));
        Contest::new(&guess.rim, inner, solid).margin() + (of_inner - of_solid) / (of_inner + of_solid + 1.0) < 0.0
    }

    /// A quarter's distance from each kind, unless all are farther than `reach`.
    fn costs(&self, cell: &Cell, corner: usize, reach: f32) -> Option<[f32; KINDS]> {
        let (templates, rim) = (&self.templates[corner], &cell.rims[corner]);
        let mut costs = [f32::INFINITY; KINDS];
        for (cost, template) in costs.iter_mut().zip(templates) {
            if let Some(template) = template {
                *cost = distance(rim, &template.rim);
            }
        }
        if costs.iter().all(|&cost| cost > reach) {
            return None;
        }
        settle_notch(&mut costs, templates, rim);
        Some(costs)
    }

    fn cheapest(&self, costs: &[[f32; KINDS]; 4]) -> Option<Mask> {
        let mut best = (f32::INFINITY, None);
        for &(mask, kinds) in &self.choices {
            let cost: f32 = kinds.iter().zip(costs).map(|(&kind, costs)| costs[kind as usize]).sum();
            if cost < best.0 {
                best = (cost, Some(mask));
            }
        }
        best.1
    }

    /// How well a cell that the model has not learned from bears out a mask.
    pub(super) fn fit(&self, cell: &Cell, mask: Mask) -> Fit {
        let kinds = mask.quarters();
        self.fit_to(cell, mask, &from_fn(|corner| self.templates[corner][kinds[corner] as usize]))
    }

    /// The same for a tile that it has learned from, which is left out so that it cannot vouch for itself.
    pub(super) fn fit_of_member(&self, cell: &Cell, mask: Mask) -> Fit {
        let kinds = mask.quarters();
        let without_cell = |corner: usize| {
            let (kind, templates) = (kinds[corner], &self.templates[corner]);
            let own = templates[kind as usize]?;
            let others = mean(&self.sums[corner][kind as usize], &cell.rims[corner], own.count.saturating_sub(1));
            others.or_else(|| guessed(templates, kind))
        };
        self.fit_to(cell, mask, &from_fn(without_cell))
    }

    fn fit_to(&self, cell: &Cell, mask: Mask, own: &[Option<Template>; 4]) -> Fit {
        let kinds = mask.quarters();
        let mut contests = [[None; KINDS]; 4];
        let (mut sum, mut least_margin, mut count) = (0.0, 1.0_f32, 0.0);
        for rival in masks::rivals(self.matching, mask) {
            let mut total = Contest::default();
            for (corner, kind) in rival.quarters().into_iter().enumerate() {
                if let (Some(own), Some(other)) = (&own[corner], &self.templates[corner][kind as usize])
                    && kind != kinds[corner]
                {
                    let contest = *contests[corner][kind as usize]
                        .get_or_insert_with(|| Contest::new(&cell.rims[corner], own, other));
                    total = Contest {
                        own: total.own + contest.own,
                        rival: total.rival + contest.rival,
                        weight: total.weight + contest.weight,
                    };
                }
            }
            let margin = total.margin();
            (sum, least_margin, count) = (sum + margin, least_margin.min(margin), count + 1.0);
        }
        let residue = |corner: usize| {
            // A guessed corner is only roughly right.
            let trust = |own: &Template| if own.count == 0 { 0.5 } else { 1.0 };
            own[corner].as_ref().map_or(0.0, |own| trust(own) * distance(&cell.rims[corner], &own.rim))
        };
        let residues: [f32; 4] = from_fn(residue);
        let residue = (residues.iter().sum::<f32>() / 4.0 + residues.into_iter().fold(0.0, f32::max)) / 2.0;
        Fit { margin: sum / count, least_margin, residue }
    }
}

/// A quarter's distances to two templates, where each channel of each sample counts as much as the two differ in it.
/// So a thin outline is not drowned by the texture around it.
#[derive(Clone, Copy, Default)]
struct Contest {
    own: u32,
    rival: u32,
    weight: u32,
}

impl Contest {
    fn new(rim: &Rim, own: &Template, rival: &Template) -> Self {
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

    fn margin(self) -> f32 {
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
fn border_distance(a: &Rim, b: &Rim) -> f32 {
    let channels = a.as_flattened().iter().zip(b.as_flattened()).zip(ON_BORDER.as_flattened());
    channels.map(|((a, &b), on_border)| u32::from(a.abs_diff(b) & on_border)).sum::<u32>() as f32
        / (2 * BAND_COUNT - 1) as f32
}

/// A notch may be far smaller than its guess, so the border alone decides between a guessed notch and none.
fn settle_notch(costs: &mut [f32; KINDS], templates: &Templates, rim: &Rim) {
    let (inner, solid) = (QuarterKind::Inner as usize, QuarterKind::Solid as usize);
    if let (Some(notch @ Template { count: 0, .. }), Some(whole)) = (&templates[inner], &templates[solid]) {
        let (nearer, lead) = (costs[inner].min(costs[solid]), (costs[inner] - costs[solid]).abs() + 0.01);
        let is_notched = Contest::new(rim, notch, whole).margin() > 0.0;
        (costs[inner], costs[solid]) = if is_notched { (nearer, nearer + lead) } else { (nearer + lead, nearer) };
    }
}

/// The mean of `count` rims, whose sums also hold one that is to be left out.
fn mean(sums: &[[u32; 4]; RIM_SAMPLES], left_out: &Rim, count: u32) -> Option<Template> {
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
fn guessed(templates: &Templates, kind: QuarterKind) -> Option<Template> {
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
