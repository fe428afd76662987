//! A piece as a few averaged samples, so that art of any size is judged alike.

use std::ops::Range;

use crate::autotile::Side;
use crate::raster::{Picture, Rgba, Size};

/// How many samples span a whole tile, unless it has fewer pixels.
pub(super) const SAMPLES: u32 = 16;

/// Samples that run parallel to one side of a piece, from the west or the north. Colours are premultiplied.
pub(super) type Line = Vec<Rgba>;

pub(super) struct Swatch {
    pub(super) rows: Vec<Line>,
}

impl Swatch {
    pub(super) fn new(piece: &Picture, tile: Size) -> Self {
        let (size, pixels) = (piece.size(), piece.pixels());
        let mean = |columns: Range<usize>, rows: Range<usize>| {
            let (mut sum, count) = ([0_u32; 4], (columns.len() * rows.len()) as u32);
            for &[r, g, b, a] in rows.flat_map(|y| &pixels[y * size.width as usize..][columns.clone()]) {
                for (total, value) in sum.iter_mut().zip([r, g, b, 255]) {
                    *total += u32::from(value) * u32::from(a);
                }
            }
            sum.map(|total| (total / count / 255) as u8)
        };
        let row =
            |rows: Range<usize>| spans(size.width, tile.width).map(|columns| mean(columns, rows.clone())).collect();
        Self { rows: spans(size.height, tile.height).map(row).collect() }
    }

    /// All its lines, from one side inward.
    pub(super) fn lines_from(&self, side: Side) -> Vec<Line> {
        let column = |x: usize| self.rows.iter().map(|row| row[x]).collect();
        let mut lines: Vec<Line> = match side {
            Side::N | Side::S => self.rows.clone(),
            Side::W | Side::E => (0..self.rows[0].len()).map(column).collect(),
        };
        if matches!(side, Side::S | Side::E) {
            lines.reverse();
        }
        lines
    }
}

/// The pixels that each sample covers, along a piece's side of this length.
fn spans(length: u32, tile: u32) -> impl Iterator<Item = Range<usize>> {
    let (count, length) = ((length * SAMPLES / tile).clamp(1, length) as usize, length as usize);
    (0..count).map(move |sample| sample * length / count..(sample + 1) * length / count)
}

/// The middle pixel of one of the samples along a side of this length.
pub(super) fn middle_of(sample: usize, samples: usize, length: u32) -> u32 {
    ((2 * sample + 1) * length as usize / (2 * samples)) as u32
}

/// The pixel that lies on a side of a piece, so far along it.
pub(super) fn on_side(size: Size, side: Side, along: u32) -> (u32, u32) {
    match side {
        Side::N => (along, 0),
        Side::S => (along, size.height - 1),
        Side::W => (0, along),
        Side::E => (size.width - 1, along),
    }
}

pub(super) fn length_of(size: Size, side: Side) -> u32 {
    if matches!(side, Side::N | Side::S) { size.width } else { size.height }
}
