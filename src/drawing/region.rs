//! What every importer gives: a terrain's cells in its pictures, with their masks.

use std::sync::Arc;

use super::{CellShape, Cut, Projection, Traits};
use crate::autotile::{Mask, Transform};
use crate::layout::{Layout, Unit};
use crate::name::Name;
use crate::raster::{Art, Picture, Rect, Size};

/// Where one terrain is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Region {
    /// What each cell holds.
    pub(crate) layout: Arc<Layout>,
    /// A blob tile with its skirt, and where that divides. For corner art, it is twice the size of a drawn tile.
    pub(crate) cut: Cut,
    pub(crate) projection: Projection,
    /// How many pixels of each cell hang below its ground.
    pub(crate) skirt: u32,
    pub(crate) frames: u32,
    pub(crate) variants: u32,
    /// The timing that the file itself gives, if any: one time for all frames, or one for each.
    pub(crate) frame_ms: Vec<u32>,
    /// A spot for each of the layout's cells: for every frame of the first variant, then of the second, and so on.
    pub(crate) spots: Vec<Spot>,
    /// What an engine's file says of each cell, in the first variant or in each. A picture says nothing.
    pub(crate) traits: Vec<Traits>,
    /// The terrain that its tiles already show beyond their outline.
    pub(crate) painted_base: Option<Name>,
    /// The layout that suits its sheet, if that is not the usual one.
    pub(crate) to: Option<&'static str>,
}

impl Region {
    /// Square tiles, of which nothing is known but their places. `spots` has the cells of so many frames and variants.
    pub(crate) fn new(layout: &Arc<Layout>, cut: Cut, (frames, variants): (u32, u32), spots: Vec<Spot>) -> Self {
        Self {
            layout: layout.clone(),
            cut,
            projection: Projection::Square,
            skirt: 0,
            frames,
            variants,
            frame_ms: Vec::new(),
            spots,
            traits: Vec::new(),
            painted_base: None,
            to: (layout.unit == Unit::Corners).then_some("dual-grid"),
        }
    }

    /// The shape of a tile as it is drawn.
    pub(crate) fn shape(&self) -> CellShape {
        let (halves, tile) = (if self.layout.unit == Unit::Corners { 2 } else { 1 }, self.cut.tile);
        let ground = Size::new(tile.width / halves, tile.height / halves - self.skirt);
        CellShape { projection: self.projection, ground, overhang: self.skirt }
    }

    /// The shape of the blob tiles that it gives. Each tile of corner art is a quarter of one.
    pub(crate) fn blob_shape(&self) -> CellShape {
        if self.layout.unit == Unit::Corners { self.shape().doubled() } else { self.shape() }
    }

    /// The cells of each frame of each variant.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Spot]> {
        self.spots.chunks(self.layout.cells.len())
    }
}

/// A rectangle of a picture, and how it is mirrored or turned when it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    /// Which of the terrain's pictures it is in.
    pub(crate) file: usize,
    /// Which of that file's own frames it is in.
    pub(crate) frame: usize,
    pub(crate) area: Rect,
    pub(crate) transform: Transform,
}

impl Spot {
    /// A rectangle of the first picture, as it is drawn.
    pub(crate) fn new(frame: usize, area: Rect) -> Self {
        Self { file: 0, frame, area, transform: Transform::IDENTITY }
    }

    pub(crate) fn picture(self, pictures: &[Art]) -> Picture {
        let (drawn, size) = (pictures[self.file].frames[self.frame].crop(self.area), self.area.size);
        if self.transform == Transform::IDENTITY {
            return drawn;
        }
        let turned = if self.transform.turns() % 2 == 1 { Size::new(size.height, size.width) } else { size };
        drawn.rearranged(turned, |x, y| undo(self.transform, size, x, y))
    }

    pub(crate) fn is_blank(self, pictures: &[Art]) -> bool {
        pictures[self.file].frames[self.frame].is_blank_in(self.area)
    }

    /// The spot that gives one part of this spot's picture.
    pub(crate) fn part(self, part: Rect) -> Self {
        let (right, bottom) = (part.x + part.size.width - 1, part.y + part.size.height - 1);
        let [a, b] = [(part.x, part.y), (right, bottom)].map(|(x, y)| undo(self.transform, self.area.size, x, y));
        let size = Size::new(a.0.abs_diff(b.0) + 1, a.1.abs_diff(b.1) + 1);
        Self { area: size.at(self.area.x + a.0.min(b.0), self.area.y + a.1.min(b.1)), ..self }
    }

    /// The spot that gives this spot's picture mirrored or turned further.
    pub(crate) fn transformed(self, further: Transform) -> Self {
        if further == Transform::IDENTITY {
            return self;
        }
        // No two transforms take a side and the corner after it to the same places.
        let probe = Mask(0b11);
        let wanted = further.apply(self.transform.apply(probe));
        let mut all = (0..8).map(|number| Transform::new(number >= 4, number % 4));
        let transform = all.find(|both| both.apply(probe) == wanted).expect("two transforms make a third");
        Self { transform, ..self }
    }
}

/// Where a pixel of a transformed picture was. `size` is the picture's size before the transform.
pub(crate) fn undo(transform: Transform, size: Size, x: u32, y: u32) -> (u32, u32) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let (x, y) = match transform.turns() {
        0 => (x, y),
        1 => (y, bottom - x),
        2 => (right - x, bottom - y),
        _ => (right - y, x),
    };
    (if transform.is_mirrored() { right - x } else { x }, y)
}
