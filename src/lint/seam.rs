//! Whether a seam is broken, and how.

use super::Study;
use super::border::{Borders, Seam};
use super::measure::{Gap, unlikeness};
use super::swatch::{SAMPLES, length_of, middle_of};
use super::texture::{Roughness, Texture};
use crate::autotile::{Blob, Corner, QuarterKind, Side};
use crate::raster::Rgba;

/// A gap may be as long as `floor` samples, and `per_roughness` times what the texture shows.
struct Allowance {
    floor: f32,
    per_roughness: f32,
}

/// Outlines may be a pixel of 16 px art apart, since any slope or curve steps by that much.
const OPACITY: Allowance = Allowance { floor: 1.5, per_roughness: 1.0 };
const COLOUR_IN_OUTLINE: Allowance = Allowance { floor: 1.5, per_roughness: 3.0 };
const COLOUR_IN_FILL: Allowance = Allowance { floor: 3.0, per_roughness: 3.0 };
/// At an inner corner a border often just ends, with no more than a notch to meet it.
const COLOUR_AT_INNER_CORNER: Allowance = Allowance { floor: 5.0, per_roughness: 3.0 };
/// One piece's open side may stand out from the fill so many times more than the next one's.
const RIM: Allowance = Allowance { floor: 0.2, per_roughness: 3.0 };

impl Allowance {
    /// Above 1 is too much.
    fn share(&self, gap: f32, roughness: f32) -> f32 {
        gap / (self.floor + self.per_roughness * roughness)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// Over so many pixels one piece is opaque, and the other, named by its place in the seam, is clear.
    Step {
        pixels: u32,
        clear: usize,
    },
    Colour,
    /// Only one of the two, named by its place in the seam, has an outline on its open side.
    Rim {
        outlined: usize,
    },
}

/// One measure of a seam.
#[derive(Clone, Copy)]
struct Symptom {
    fault: Fault,
    severity: f32,
    along: u32,
}

/// The worst that can be said of a seam.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) fault: Fault,
    /// Above 1, the seam is broken.
    pub(super) severity: f32,
    /// How much it tells against its pieces, which is more than its severity where gaps are forgiven.
    pub(super) doubt: f32,
    /// The pixel, counted along the seam.
    pub(super) along: u32,
}

/// How unlike the fill a piece's open side is.
#[derive(Clone, Copy)]
struct Rim {
    all_along: f32,
    /// Less than that if it is only a corner's rounding that sets the side apart.
    least: f32,
}

impl Rim {
    fn of(study: &Study<'_>, piece: usize, side: Side, line: &[Rgba], fill: &[Rgba]) -> Self {
        let (all_along, part) = (unlikeness(line, fill), study.part(piece));
        let starts_at_corner =
            if matches!(side, Side::N | Side::S) { !part.corner.is_east() } else { !part.corner.is_south() };
        let far_end = if starts_at_corner { &line[line.len() - 1..] } else { &line[..1] };
        let least = if part.kind == QuarterKind::Outer { all_along.min(unlikeness(far_end, fill)) } else { all_along };
        Self { all_along, least }
    }
}

pub(super) struct Judge<'a> {
    study: &'a Study<'a>,
    borders: &'a Borders,
    /// One for each block.
    textures: Vec<Texture>,
    /// For each block, the gaps down the middle of its fill and across it, which a chequered floor has by design.
    fill_gaps: Vec<[Roughness; 2]>,
    /// For each piece, its open side above or below, and that beside it.
    rims: Vec<[Option<Rim>; 2]>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(study: &'a Study<'a>, borders: &'a Borders) -> Self {
        let textures: Vec<_> = study.drawing.blocks.iter().map(|block| Texture::of(study, block)).collect();
        let rims = (0..study.swatches.len()).map(|piece| {
            let fill = &textures[study.blocks[piece]].fill;
            let rim = |side| Rim::of(study, piece, side, &borders.at(piece, side).lines[0], fill);
            study.open_sides(piece).map(|side| side.map(rim))
        });
        let mut judge = Self { study, borders, rims: rims.collect(), textures, fill_gaps: Vec::new() };
        judge.fill_gaps = (0..study.drawing.blocks.len()).map(|block| judge.gaps_in_fill(block)).collect();
        judge
    }

    /// The lesser of each two halves, so that one faulty quarter does not excuse itself.
    fn gaps_in_fill(&self, block: usize) -> [Roughness; 2] {
        let [nw, ne, sw, se] = self.study.drawing.pieces_of(block, Blob::FILL).map(|piece| piece as usize);
        [([nw, ne], [sw, se], Side::E), ([nw, sw], [ne, se], Side::S)]
            .map(|(first, second, side)| self.sampled_gaps(first, side).each(self.sampled_gaps(second, side), f32::min))
    }

    pub(super) fn verdict(&self, seam: Seam) -> Verdict {
        let Seam { contact, pieces } = seam;
        let side = contact.sides()[0];
        let (opacity, colour) = self.gaps(seam.pieces, side);
        let (gaps, usual) = (self.in_samples(opacity, colour, side), self.usual(seam));
        let (border, other) = (self.borders.at(pieces[0], side), self.borders.at(pieces[1], side.opposite()));
        let length = border.alphas.len() as u32;

        let is_at_inner_corner = pieces.iter().any(|&piece| self.study.part(piece).kind == QuarterKind::Inner);
        let allowance = match (contact.has_outline, is_at_inner_corner) {
            (false, _) => COLOUR_IN_FILL,
            (true, false) => COLOUR_IN_OUTLINE,
            (true, true) => COLOUR_AT_INNER_CORNER,
        };
        let step = Symptom {
            fault: Fault::Step {
                pixels: opacity.size.round() as u32,
                clear: usize::from(other.alphas[opacity.worst] < border.alphas[opacity.worst]),
            },
            severity: OPACITY.share(gaps.opacity, usual.opacity),
            along: opacity.worst as u32,
        };
        // A border of few samples could never fill the fill's allowance.
        let samples = border.lines[0].len();
        let stretch = if contact.has_outline { 1.0 } else { (SAMPLES as f32 / 2.0 / samples as f32).clamp(1.0, 2.0) };
        let tint = Symptom {
            fault: Fault::Colour,
            severity: allowance.share(stretch * gaps.colour, stretch * usual.colour),
            along: middle_of(colour.worst, samples, length),
        };
        // A step in the outline breaks the colours too, and is the plainer thing to be told.
        let symptoms = [Some(step), self.rim(seam, length), Some(tint)].into_iter().flatten();
        let severity = symptoms.clone().fold(0.0, |worst, symptom| symptom.severity.max(worst));
        let Symptom { fault, along, .. } = symptoms.into_iter().find(|symptom| symptom.severity > 1.0).unwrap_or(tint);
        let unforgiven = if contact.has_outline { COLOUR_IN_OUTLINE.share(gaps.colour, usual.colour) } else { 0.0 };
        Verdict { fault, severity, doubt: severity.max(unforgiven), along }
    }

    /// In opacity, by pixels, and in colour, by samples. `side` is the first piece's.
    fn gaps(&self, [first, second]: [usize; 2], side: Side) -> (Gap, Gap) {
        let (a, b) = (self.borders.at(first, side), self.borders.at(second, side.opposite()));
        let opacity = Gap::in_opacity(a.alphas.iter().copied(), b.alphas.iter().copied(), self.study.opaque);
        (opacity, Gap::in_colour(&a.lines, &b.lines))
    }

    fn sampled_gaps(&self, pieces: [usize; 2], side: Side) -> Roughness {
        let (opacity, colour) = self.gaps(pieces, side);
        self.in_samples(opacity, colour, side)
    }

    fn in_samples(&self, opacity: Gap, colour: Gap, side: Side) -> Roughness {
        let pixels_per_sample = length_of(self.study.drawing.cut.tile, side) as f32 / SAMPLES as f32;
        Roughness { opacity: opacity.size / pixels_per_sample.max(1.0), colour: colour.size }
    }

    /// The gaps that the art's own texture accounts for.
    fn usual(&self, Seam { contact, pieces }: Seam) -> Roughness {
        let [a, b] = pieces.map(|piece| {
            let texture = &self.textures[self.study.blocks[piece]];
            texture.roughness[usize::from(contact.is_stacked)][usize::from(contact.has_outline)]
        });
        let [first, second] =
            pieces.map(|piece| self.fill_gaps[self.study.blocks[piece]][usize::from(contact.is_stacked)]);
        let inside = a.each(b, f32::max).each(first.each(second, f32::min), f32::max);
        if contact.has_outline {
            return inside;
        }
        // A band may end just where the artist's own tile divides.
        let [a, b] = pieces.map(|piece| self.drawn_gaps(piece, contact.is_stacked));
        inside.each(a.each(b, if contact.is_between_tiles { f32::min } else { f32::max }), f32::max)
    }

    /// The gaps between a piece and the one that is drawn next to it in its own tile.
    fn drawn_gaps(&self, piece: usize, is_stacked: bool) -> Roughness {
        let corner = self.study.part(piece).corner;
        let (side, next): (Side, Corner) = if is_stacked {
            (corner.vertical(), corner.above_or_below())
        } else {
            (corner.horizontal(), corner.beside())
        };
        self.study
            .sibling(piece, next)
            .map_or_else(Roughness::default, |sibling| self.sampled_gaps([piece, sibling], side.opposite()))
    }

    /// A thin outline that is pushed off its tile leaves little to see at the seam, but is missing all along the side.
    fn rim(&self, Seam { contact, pieces }: Seam, length: u32) -> Option<Symptom> {
        let open = usize::from(contact.is_stacked);
        let (a, b) = (self.rims[pieces[0]][open]?, self.rims[pieces[1]][open]?);
        let is_at_start = matches!(self.study.open_sides(pieces[0])[open]?, Side::N | Side::W);
        Some(Symptom {
            fault: Fault::Rim { outlined: usize::from(b.all_along > a.all_along) },
            severity: RIM.share(a.least, b.all_along).max(RIM.share(b.least, a.all_along)),
            along: if is_at_start { 0 } else { length - 1 },
        })
    }
}
