//! The sides of pieces, each kept once however many pieces share it, and the pairs of them that can meet.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Study;
use super::contact::Contact;
use super::measure::DEPTH;
use super::swatch::{Line, length_of, on_side};
use crate::autotile::Side;

/// A piece is tried against at most this many different borders of a partner's variants, which keeps time linear.
const PARTNERS: usize = 16;

/// One side of a piece.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Border {
    /// The alpha of each of its outermost pixels, in which a gap shows however thin it is.
    pub(super) alphas: Vec<u8>,
    /// From the side inward.
    pub(super) lines: Vec<Line>,
}

pub(super) struct Borders {
    distinct: Vec<Border>,
    /// For each piece and side, a place in `distinct`.
    places: Vec<[usize; 4]>,
}

/// Two pieces that some map puts side by side.
#[derive(Clone, Copy)]
pub(super) struct Seam {
    pub(super) contact: Contact,
    pub(super) pieces: [usize; 2],
}

impl Borders {
    pub(super) fn of(study: &Study<'_>) -> Self {
        let (mut distinct, mut known) = (Vec::new(), FxHashMap::default());
        let pieces = study.drawing.pieces.iter().zip(&study.swatches);
        let places = pieces.map(|(piece, swatch)| {
            Side::ALL.map(|side| {
                let size = piece.picture.size();
                let pixels = (0..length_of(size, side)).map(|along| on_side(size, side, along));
                let mut lines = swatch.lines_from(side);
                lines.truncate(DEPTH);
                let border = Border { alphas: pixels.map(|(x, y)| piece.picture.pixel(x, y)[3]).collect(), lines };
                *known.entry(border).or_insert_with_key(|border| {
                    distinct.push(border.clone());
                    distinct.len() - 1
                })
            })
        });
        Self { places: places.collect(), distinct }
    }

    pub(super) fn at(&self, piece: usize, side: Side) -> &Border {
        &self.distinct[self.places[piece][side as usize]]
    }

    /// The seams of one contact in one frame. All tiles show the same frame, but each picks its own variant.
    pub(super) fn seams(&self, study: &Study<'_>, contact: Contact, frame: usize) -> Vec<Seam> {
        let blocks = study.drawing.blocks[frame..].iter().step_by(study.drawing.frames as usize);
        let own: Vec<_> = blocks.map(|block| contact.parts.map(|part| block[part] as usize)).collect();
        let mut pairs = own.clone();
        if contact.is_between_tiles && own.len() > 1 {
            for (end, side) in contact.sides().into_iter().enumerate() {
                let mut seen = FxHashSet::default();
                let partners =
                    own.iter().map(|pair| pair[end]).filter(|&piece| seen.insert(self.places[piece][side as usize]));
                for partner in partners.take(PARTNERS) {
                    pairs.extend(own.iter().map(|pair| if end == 0 { [partner, pair[1]] } else { [pair[0], partner] }));
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs.into_iter().map(|pieces| Seam { contact, pieces }).collect()
    }
}
