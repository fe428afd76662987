//! A quarter of a tile, boiled down to a few samples that are quick to compare.

use std::array::from_fn;

use super::colour::{difference, mean_colour, premultiplied};
use crate::raster::{Rgba, Size};

/// Samples along a quarter's side, whatever its size.
pub(super) const SAMPLES: usize = 8;
const HALF: usize = SAMPLES / 2;

/// Samples in runs of this length are compared in one vector instruction.
type Run = [Rgba; HALF];

/// A row of samples along one border, from the tile's corner on.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Line([Run; 2]);

impl Line {
    pub(super) fn distance(&self, other: &Self) -> f32 {
        mean_difference(&self.0, &other.0)
    }
}

/// A fourth of a quarter.
#[derive(Clone, Copy, Default)]
pub(super) struct Patch {
    rows: [Run; HALF],
    /// The mean colour of each row, which is alike in two patches even if their textures do not line up.
    means: [Run; 1],
}

impl Patch {
    /// One half of each of four lines.
    fn new(lines: &[Line], half: usize) -> Self {
        let mut patch = Self::default();
        for (depth, line) in lines[..HALF].iter().enumerate() {
            let row = line.0[half];
            patch.rows[depth] = row;
            for (channel, mean) in patch.means[0][depth].iter_mut().enumerate() {
                *mean = (row.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() / HALF as u16) as u8;
            }
        }
        patch
    }

    pub(super) fn distance(&self, other: &Self) -> f32 {
        (mean_difference(&self.rows, &other.rows) + self.colour_distance(other)) / 2.0
    }

    pub(super) fn colour(&self) -> Rgba {
        mean_colour(self.means[0])
    }

    /// Leaves texture out of account.
    pub(super) fn colour_distance(&self, other: &Self) -> f32 {
        mean_difference(&self.means, &other.means)
    }
}

/// Pairs are indexed by axis: first for the tile's side above or below, then for the one beside.
pub(super) struct Swatch {
    /// By the middle of the tile's side.
    pub(super) sides: [Patch; 2],
    /// In the tile's corner.
    pub(super) tip: Patch,
    /// By the tile's centre.
    pub(super) core: Patch,
    /// The border with the next tile.
    pub(super) outward: [Line; 2],
    /// The border with the next quarter of the same tile.
    pub(super) inward: [Line; 2],
    pub(super) is_blank: bool,
    rows: [Line; SAMPLES],
}

impl Swatch {
    /// `pixel` counts from the tile's corner towards its centre.
    pub(super) fn new(size: Size, pixel: impl Fn(u32, u32) -> Rgba) -> Self {
        let spread = |length: u32| -> [u32; SAMPLES] {
            from_fn(|step| (2 * step as u32 * (length - 1) + SAMPLES as u32 - 1) / (2 * (SAMPLES as u32 - 1)))
        };
        let (xs, ys) = (spread(size.width), spread(size.height));
        let (mut rows, mut columns) = ([Line::default(); SAMPLES], [Line::default(); SAMPLES]);
        for (down, &y) in ys.iter().enumerate() {
            for (across, &x) in xs.iter().enumerate() {
                let sample = premultiplied(pixel(x, y));
                rows[down].0.as_flattened_mut()[across] = sample;
                columns[across].0.as_flattened_mut()[down] = sample;
            }
        }
        Self {
            sides: [Patch::new(&rows, 1), Patch::new(&columns, 1)],
            tip: Patch::new(&rows, 0),
            core: Patch::new(&rows[HALF..], 1),
            outward: [rows[0], columns[0]],
            inward: [rows[SAMPLES - 1], columns[SAMPLES - 1]],
            is_blank: rows == [Line::default(); SAMPLES],
            rows,
        }
    }

    /// The samples that run along one of the tile's sides, so many lines inside it.
    pub(super) fn line(&self, axis: usize, depth: usize) -> [Rgba; SAMPLES] {
        let at = |row: usize, column: usize| self.rows[row].0.as_flattened()[column];
        from_fn(|along| if axis == 0 { at(depth, along) } else { at(along, depth) })
    }
}

/// The difference in an average sample, summed over its channels.
fn mean_difference<const N: usize>(a: &[Run; N], b: &[Run; N]) -> f32 {
    a.iter().zip(b).map(|(a, b)| difference(a, b)).sum::<u32>() as f32 / (N * HALF) as f32
}
