//! A tile's colours at even steps, from which its shapes are traced.

use std::ops::Range;

use super::stencil::Stencil;
use crate::autotile::{Corner, Side};
use crate::raster::{Picture, Rgba};

/// How many samples span a tile. A sample's place is its index in reading order.
#[derive(Clone, Copy)]
pub(super) struct SampleGrid {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl SampleGrid {
    /// The places along one side.
    pub(super) fn along(self, side: Side) -> impl Iterator<Item = usize> {
        match side {
            Side::N => self.within(0..self.width, 0..1),
            Side::S => self.within(0..self.width, self.height - 1..self.height),
            Side::W => self.within(0..1, 0..self.height),
            Side::E => self.within(self.width - 1..self.width, 0..self.height),
        }
    }

    /// The places within an eighth of a tile of one corner.
    pub(super) fn near(self, corner: Corner) -> impl Iterator<Item = usize> {
        let span =
            |is_far, length: u32| if is_far { length - length.div_ceil(8)..length } else { 0..length.div_ceil(8) };
        self.within(span(corner.is_east(), self.width), span(corner.is_south(), self.height))
    }

    /// The places within an eighth of a tile of the middle.
    pub(super) fn near_middle(self) -> impl Iterator<Item = usize> {
        let span = |length: u32| 3 * length / 8..(5 * length).div_ceil(8);
        self.within(span(self.width), span(self.height))
    }

    fn within(self, columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = usize> {
        rows.flat_map(move |y| columns.clone().map(move |x| (y * self.width + x) as usize))
    }
}

/// The colours of a tile, at even steps.
pub(super) struct TileSamples {
    pub(super) size: SampleGrid,
    pub(super) colours: Vec<Rgba>,
}

impl TileSamples {
    /// One sample for each `step` pixels.
    pub(super) fn new(picture: &Picture, step: u32) -> Self {
        let pixels = picture.size();
        let size = SampleGrid { width: pixels.width.div_ceil(step), height: pixels.height.div_ceil(step) };
        let pixel = |sample: u32, length: u32| (sample * step + step / 2).min(length - 1);
        let mut colours = Vec::with_capacity((size.width * size.height) as usize);
        for y in 0..size.height {
            colours.extend((0..size.width).map(|x| picture.pixel(pixel(x, pixels.width), pixel(y, pixels.height))));
        }
        Self { size, colours }
    }

    pub(super) fn stencil(&self, is_solid: impl FnMut(Rgba) -> bool) -> Stencil {
        Stencil { size: self.size, solid: self.colours.iter().copied().map(is_solid).collect() }
    }
}
