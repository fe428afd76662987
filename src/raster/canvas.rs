//! An opaque picture to draw on, for the pictures that explain art to its artist.

use super::{Picture, Rect, Rgba, Size};

/// The two greys that show through where art is transparent.
const CHECKS: [Rgba; 2] = [[0xdc, 0xde, 0xe4, 255], [0xf0, 0xf1, 0xf5, 255]];
const CHECK_SIDE: u32 = 8;

pub(crate) struct Canvas {
    size: Size,
    pixels: Vec<Rgba>,
}

impl Canvas {
    pub(crate) fn new(size: Size, colour: Rgba) -> Self {
        Self { size, pixels: vec![colour; size.area()] }
    }

    /// What reaches past the canvas is left out.
    pub(crate) fn fill(&mut self, area: Rect, colour: Rgba) {
        let (left, right) = (area.x.min(self.size.width), (area.x + area.size.width).min(self.size.width));
        let rows = self.pixels.chunks_exact_mut(self.size.width as usize).skip(area.y as usize);
        rows.take(area.size.height as usize).for_each(|row| row[left as usize..right as usize].fill(colour));
    }

    /// A frame just inside an area.
    pub(crate) fn frame(&mut self, area: Rect, thickness: u32, colour: Rgba) {
        let Size { width, height } = area.size;
        let (bar, post) = (Size::new(width, thickness.min(height)), Size::new(thickness.min(width), height));
        for side in [bar.at(0, 0), bar.at(0, height - bar.height), post.at(0, 0), post.at(width - post.width, 0)] {
            self.fill(side.moved(area.x, area.y), colour);
        }
    }

    /// Stretches a picture over an area of the canvas, on a chequered ground.
    pub(crate) fn show(&mut self, picture: &Picture, area: Rect) {
        let own = picture.size();
        let grounds = CHECKS.map(|check| picture.over(&Picture::from_fn(own, |_, _| check)));
        let grounds = [grounds[0].pixels(), grounds[1].pixels()];
        let source = |at: u32, own: u32, shown: u32| (u64::from(at) * u64::from(own) / u64::from(shown)) as usize;
        let columns: Vec<_> = (0..area.size.width).map(|x| source(x, own.width, area.size.width)).collect();
        let rows = self.pixels.chunks_exact_mut(self.size.width as usize).skip(area.y as usize);
        for (y, row) in (0..area.size.height).zip(rows) {
            let start = source(y, own.height, area.size.height) * own.width as usize;
            for ((x, pixel), column) in (0..).zip(&mut row[area.x as usize..]).zip(&columns) {
                *pixel = grounds[((x / CHECK_SIDE + y / CHECK_SIDE) % 2) as usize][start + column];
            }
        }
    }

    pub(crate) fn into_picture(self) -> Picture {
        Picture::from_rgba(self.size, self.pixels.into_flattened())
    }
}
