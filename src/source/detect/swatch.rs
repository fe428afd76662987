//! A quarter of a tile, boiled down to a few samples that are quick to compare.

use std::array::from_fn;

use crate::raster::{Rgba, Size};

/// Samples along a quarter's side, whatever its size.
const SAMPLES: usize = 8;
const HALF: usize = SAMPLES / 2;

/// A row of samples along one border.
#[derive(Clone, Copy)]
pub(super) struct Line([Rgba; SAMPLES]);

impl Line {
    pub(super) fn distance(&self, other: &Self) -> f32 {
        difference(&self.0, &other.0)
    }
}

/// A fourth of a quarter.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    samples: [Rgba; HALF * HALF],
    /// The mean colour of each row, which is alike in two patches even if their textures do not line up.
    rows: [Rgba; HALF],
}

impl Patch {
    fn new(sample: impl Fn(usize, usize) -> Rgba) -> Self {
        let samples: [Rgba; HALF * HALF] = from_fn(|place| sample(place % HALF, place / HALF));
        let mean = |row: &[Rgba; HALF]| {
            from_fn(|channel| (row.iter().map(|sample| u16::from(sample[channel])).sum::<u16>() / HALF as u16) as u8)
        };
        Self { samples, rows: from_fn(|y| mean(&samples.as_chunks().0[y])) }
    }

    pub(super) fn distance(&self, other: &Self) -> f32 {
        (difference(&self.samples, &other.samples) + self.colour_distance(other)) / 2.0
    }

    /// Leaves texture out of account.
    pub(super) fn colour_distance(&self, other: &Self) -> f32 {
        difference(&self.rows, &other.rows)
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
}

impl Swatch {
    /// `pixel` counts from the tile's corner towards its centre.
    pub(super) fn new(size: Size, pixel: impl Fn(u32, u32) -> Rgba) -> Self {
        let spread = |length: u32| -> [u32; SAMPLES] {
            from_fn(|step| (2 * step as u32 * (length - 1) + SAMPLES as u32 - 1) / (2 * (SAMPLES as u32 - 1)))
        };
        let (xs, ys) = (spread(size.width), spread(size.height));
        let rows = ys.map(|y| Line(xs.map(|x| premultiplied(pixel(x, y)))));
        let columns: [Line; SAMPLES] = from_fn(|x| Line(from_fn(|y| rows[y].0[x])));
        let axes = [&rows, &columns];
        Self {
            sides: axes.map(|lines| Patch::new(|along, depth| lines[depth].0[HALF + along])),
            tip: Patch::new(|x, y| rows[y].0[x]),
            core: Patch::new(|x, y| rows[HALF + y].0[HALF + x]),
            outward: axes.map(|lines| lines[0]),
            inward: axes.map(|lines| lines[SAMPLES - 1]),
            is_blank: rows.iter().all(|row| row.0 == [[0; 4]; SAMPLES]),
        }
    }
}

fn premultiplied(pixel: Rgba) -> Rgba {
    let [r, g, b, alpha] = pixel;
    let faded = |channel: u8| (u16::from(channel) * u16::from(alpha) / 255) as u8;
    if alpha == 255 { pixel } else { [faded(r), faded(g), faded(b), alpha] }
}

/// The difference in an average sample, summed over its channels.
fn difference<const N: usize>(a: &[Rgba; N], b: &[Rgba; N]) -> f32 {
    let channels = a.as_flattened().iter().zip(b.as_flattened());
    channels.map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs()).sum::<u32>() as f32 / N as f32
}
