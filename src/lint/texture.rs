//! How much the art changes from line to line inside its pieces, which is how much a seam may change too.

use super::Study;
use super::measure::{Gap, quantile};
use super::swatch::Line;
use crate::autotile::{QuarterKind, Side};
use crate::raster::Rgba;

/// Few enough pieces are faulty, and few enough lines cross a pebble or a flower, to lie above this share.
const USUAL: f32 = 0.75;
/// How many of the fill's samples stand for its colours.
const FILL_SAMPLES: usize = 128;

/// Gaps that are no fault, in samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Roughness {
    pub(super) opacity: f32,
    pub(super) colour: f32,
}

impl Roughness {
    pub(super) fn each(self, other: Self, pick: fn(f32, f32) -> f32) -> Self {
        Self { opacity: pick(self.opacity, other.opacity), colour: pick(self.colour, other.colour) }
    }
}

/// The texture of one variant in one frame.
pub(super) struct Texture {
    /// By whether a seam's pieces are stacked, and then by whether the outline crosses it.
    pub(super) roughness: [[Roughness; 2]; 2],
    pub(super) fill: Vec<Rgba>,
}

impl Texture {
    pub(super) fn of(study: &Study<'_>, block: &[u32]) -> Self {
        let of_kind =
            |kind| block.iter().map(|&piece| piece as usize).filter(move |&piece| study.part(piece).kind == kind);
        let roughness =
            [(Side::W, QuarterKind::HorizontalEdge), (Side::N, QuarterKind::VerticalEdge)].map(|(side, edge)| {
                let mut steps = Steps::default();
                // The edges' steps are added to the fill's, since a seam across the outline runs on into the fill.
                [QuarterKind::Solid, edge].map(|kind| {
                    of_kind(kind).for_each(|piece| steps.add(&study.swatches[piece].lines_from(side), study.opaque));
                    Roughness {
                        opacity: quantile(steps.opacity.clone(), USUAL),
                        colour: quantile(steps.colour.clone(), USUAL),
                    }
                })
            });

        let mut fill: Vec<_> =
            of_kind(QuarterKind::Solid).flat_map(|piece| study.swatches[piece].rows.concat()).collect();
        if fill.is_empty() {
            // Roads and pipes have no solid piece, but the middle of a crossing is fill.
            fill.extend(of_kind(QuarterKind::Inner).map(|piece| {
                let (corner, rows) = (study.part(piece).corner, &study.swatches[piece].rows);
                let row = &rows[if corner.is_south() { 0 } else { rows.len() - 1 }];
                row[if corner.is_east() { 0 } else { row.len() - 1 }]
            }));
        }
        // An even stride would see only some of the columns.
        let stride = (fill.len() / FILL_SAMPLES) | 1;
        Self { roughness, fill: fill.into_iter().step_by(stride).collect() }
    }
}

/// The gaps that seams would have if they ran through the middle of pieces.
#[derive(Default)]
struct Steps {
    opacity: Vec<f32>,
    colour: Vec<f32>,
}

impl Steps {
    fn add(&mut self, lines: &[Line], opaque: u8) {
        let alphas = |line: usize| lines[line].iter().map(|sample| sample[3]);
        self.opacity.extend((1..lines.len()).map(|line| Gap::in_opacity(alphas(line - 1), alphas(line), opaque).size));
        let backward: Vec<_> = lines.iter().rev().cloned().collect();
        let cuts = 2..lines.len().saturating_sub(1);
        self.colour.extend(cuts.map(|cut| Gap::in_colour(&backward[lines.len() - cut..], &lines[cut..]).size));
    }
}
