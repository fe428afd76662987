//! Pieces that are blank, or have a hole in them.

use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::border::Seam;
use super::swatch::{length_of, middle_of, on_side};
use super::{Borders, Finding, Study};
use crate::autotile::{Corner, QuarterKind};
use crate::raster::Size;

/// Finds the blank pieces that should not be. A terrain that is only an outline or a fringe leaves others blank.
pub(super) struct Blanks<'a> {
    study: &'a Study<'a>,
    /// For each piece, whether something drawn runs up to it.
    is_reached: Vec<bool>,
}

impl<'a> Blanks<'a> {
    pub(super) fn new(study: &'a Study<'a>) -> Self {
        Self { study, is_reached: vec![false; study.is_blank.len()] }
    }

    pub(super) fn see(&mut self, Seam { contact, pieces }: Seam, borders: &Borders) {
        for (own, other) in [(0, 1), (1, 0)] {
            let alphas = &borders.at(pieces[other], contact.sides()[other]).alphas;
            let drawn = alphas.iter().filter(|&&alpha| alpha > self.study.opaque / 2).count();
            self.is_reached[pieces[own]] |= 4 * drawn >= alphas.len();
        }
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = Finding> {
        let study = self.study;
        let has_fill = (0..study.is_blank.len()).any(|piece| is_fill(study, piece) && !study.is_blank[piece]);
        let blank = (0..study.is_blank.len()).filter(|&piece| study.is_blank[piece]);
        // The lone tile touches no other, so nothing runs up to it.
        let is_in_blank_tile = |piece| {
            Corner::ALL.iter().all(|&corner| study.sibling(piece, corner).is_some_and(|other| study.is_blank[other]))
        };
        blank
            .filter(move |&piece| self.is_reached[piece] || (has_fill && is_in_blank_tile(piece)))
            .map(|piece| study.finding_in_middle(piece, "is blank"))
    }
}

fn is_fill(study: &Study<'_>, piece: usize) -> bool {
    study.part(piece).kind == QuarterKind::Solid
}

/// The pieces with a hole, unless so many have one that the terrain is a lattice.
pub(super) fn holes(study: &Study<'_>) -> Vec<(usize, Finding)> {
    let drawn: Vec<_> = (0..study.is_blank.len()).filter(|&piece| !study.is_blank[piece]).collect();
    let is_whole = |piece: usize| study.swatches[piece].rows.iter().flatten().all(|sample| sample[3] == study.opaque);
    let has_ground =
        drawn.iter().filter(|&&piece| study.part(piece).kind == QuarterKind::Outer).all(|&piece| is_whole(piece));
    let hole =
        |&piece: &usize| Some((piece, study.finding(piece, hole_in(study, piece, has_ground)?, "is partly erased")));
    let holes: Vec<_> = drawn.iter().filter(|&&piece| !is_whole(piece)).filter_map(hole).collect();
    if 2 * holes.len() < drawn.len() { holes } else { Vec::new() }
}

/// A pixel in a clear patch of 2x2 samples that the outside does not reach. Art with its own ground has no outside.
fn hole_in(study: &Study<'_>, piece: usize, has_ground: bool) -> Option<(u32, u32)> {
    let (rows, part) = (&study.swatches[piece].rows, study.part(piece));
    let size = Size::new(rows[0].len() as u32, rows.len() as u32);
    let alpha = |x: u32, y: u32| rows[y as usize][x as usize][3];
    let see_through = GrayImage::from_fn(size.width, size.height, |x, y| Luma([u8::from(alpha(x, y) < study.opaque)]));
    let regions = (size.area() >= 4).then(|| connected_components(&see_through, Connectivity::Eight, Luma([0])))?;

    let sides = study.open_sides(piece).into_iter().flatten();
    let mut doors: Vec<_> =
        sides.flat_map(|side| (0..length_of(size, side)).map(move |along| on_side(size, side, along))).collect();
    if part.kind == QuarterKind::Inner {
        let far = |is_far: bool, length: u32| if is_far { length - 1 } else { 0 };
        doors.push((far(part.corner.is_east(), size.width), far(part.corner.is_south(), size.height)));
    }
    let is_outside = |at: (u32, u32)| !has_ground && doors.iter().any(|&door| regions[door] == regions[at]);

    let mut places = (1..size.height).flat_map(|y| (1..size.width).map(move |x| (x, y)));
    let is_clear = |x, y| [(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)].iter().all(|&(x, y)| alpha(x, y) == 0);
    let (x, y) = places.find(|&(x, y)| is_clear(x, y) && !is_outside((x, y)))?;
    let pixels = study.drawing.pieces[piece].picture.size();
    Some((middle_of(x as usize, rows[0].len(), pixels.width), middle_of(y as usize, rows.len(), pixels.height)))
}
