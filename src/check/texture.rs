//! How much the art changes from line to line inside its pieces, which is how much a seam may change too.

use super::measure::Mismatch;
use super::piece::Piece;
use super::samples::Line;
use super::table::PieceTable;
use crate::autotile::{QuarterKind, Side};
use crate::measure::quantile;
use crate::raster::Rgba;

/// The share of lines that count as usual. The rest may cross a pebble, a flower or a fault.
const USUAL_SHARE: f32 = 0.75;
/// How many of the fill's samples stand for its colours.
const FILL_SAMPLES: usize = 128;

/// The lengths of mismatch between two lines, in samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Roughness {
    pub(super) opacity: f32,
    pub(super) colour: f32,
}

impl Roughness {
    pub(super) fn min(self, other: Self) -> Self {
        Self { opacity: self.opacity.min(other.opacity), colour: self.colour.min(other.colour) }
    }

    pub(super) fn max(self, other: Self) -> Self {
        Self { opacity: self.opacity.max(other.opacity), colour: self.colour.max(other.colour) }
    }
}

/// The texture of one variant in one frame.
pub(super) struct BlockTexture {
    /// Indexed by whether a seam's pieces are stacked, and then by whether the outline crosses it.
    pub(super) roughness: [[Roughness; 2]; 2],
    /// Some of the fill's samples.
    pub(super) fill: Vec<Rgba>,
}

impl BlockTexture {
    pub(super) fn of(table: &PieceTable, block: usize) -> Self {
        let pieces: Vec<_> = table.in_block(block).map(|(_, piece)| piece).collect();
        let beside = roughness(&pieces, Side::W, QuarterKind::HorizontalEdge, table.opaque);
        let stacked = roughness(&pieces, Side::N, QuarterKind::VerticalEdge, table.opaque);
        Self { roughness: [beside, stacked], fill: fill_colours(&pieces) }
    }
}

/// The roughness of the lines parallel to a side: in the fill, and in the fill together with one kind of edge.
fn roughness(pieces: &[&Piece], side: Side, edge: QuarterKind, opaque: u8) -> [Roughness; 2] {
    let mut mismatches = InnerMismatches::default();
    let mut usual = [Roughness::default(); 2];
    // The edges are added to the fill, since a seam across the outline runs on into the fill.
    for (usual, kind) in usual.iter_mut().zip([QuarterKind::Solid, edge]) {
        for piece in pieces.iter().filter(|piece| piece.kind == kind) {
            mismatches.add(&piece.samples.lines_from(side), opaque);
        }
        *usual = mismatches.usual();
    }
    usual
}

/// The mismatch in colour between a piece's two halves, of which one lies at this side.
pub(super) fn across_middle(piece: &Piece, side: Side) -> Roughness {
    let mut near = piece.samples.lines_from(side);
    let far = near.split_off(near.len() / 2);
    near.reverse();
    Roughness { opacity: 0.0, colour: if near.is_empty() { 0.0 } else { Mismatch::in_colour(&near, &far).length } }
}

fn fill_colours(pieces: &[&Piece]) -> Vec<Rgba> {
    let mut fill: Vec<_> =
        pieces.iter().filter(|piece| piece.is_fill()).flat_map(|piece| piece.samples.all()).collect();
    if fill.is_empty() {
        // Roads and pipes have no solid piece, but the middle of a crossing is fill.
        for piece in pieces.iter().filter(|piece| piece.kind == QuarterKind::Inner) {
            let size = piece.samples.size();
            let x = if piece.corner.is_east() { 0 } else { size.width - 1 };
            let y = if piece.corner.is_south() { 0 } else { size.height - 1 };
            fill.push(piece.samples.at((x, y)));
        }
    }
    // An even stride would see only some of the columns.
    let stride = (fill.len() / FILL_SAMPLES) | 1;
    fill.into_iter().step_by(stride).collect()
}

/// The mismatches that seams would have if they ran through the middle of pieces.
#[derive(Default)]
struct InnerMismatches {
    opacity: Vec<f32>,
    colour: Vec<f32>,
}

impl InnerMismatches {
    fn add(&mut self, lines: &[Line], opaque: u8) {
        let alphas: Vec<_> = lines.iter().map(|line| alphas_of(line)).collect();
        for pair in alphas.windows(2) {
            self.opacity.push(Mismatch::in_opacity(&pair[0], &pair[1], opaque).length);
        }
        let backward: Vec<_> = lines.iter().rev().cloned().collect();
        for cut in 2..lines.len().saturating_sub(1) {
            self.colour.push(Mismatch::in_colour(&backward[lines.len() - cut..], &lines[cut..]).length);
        }
    }

    fn usual(&self) -> Roughness {
        let opacity = quantile(self.opacity.clone(), USUAL_SHARE);
        Roughness { opacity, colour: quantile(self.colour.clone(), USUAL_SHARE) }
    }
}

fn alphas_of(line: &[Rgba]) -> Vec<u8> {
    line.iter().map(|sample| sample[3]).collect()
}
