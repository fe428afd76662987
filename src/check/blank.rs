//! Pieces that are blank and should not be. A terrain that is only an outline or a fringe leaves some blank by design.

use super::border::{Borders, Seam};
use super::flaw::{Flaw, FlawKind};
use super::table::PieceTable;
use crate::autotile::Corner;

/// Says for each block whether its fill is clear by design, as that of a fence or of a cliff laid over other ground is.
pub(super) fn hollow_blocks(table: &PieceTable, borders: &Borders) -> Vec<bool> {
    (0..table.blocks.len())
        .map(|block| has_clear_fill(table, block) && edges_stop_short(table, borders, block))
        .collect()
}

fn has_clear_fill(table: &PieceTable, block: usize) -> bool {
    let (mut drawn, mut all) = (0, 0);
    for piece in table.fill_of(block) {
        drawn += table[piece].samples.all().filter(|sample| sample[3] > table.opaque / 2).count();
        all += table[piece].samples.size().area();
    }
    4 * drawn < all
}

/// Whether the edges end before they reach the fill. A few may reach it, as a cliff's tall south face does.
fn edges_stop_short(table: &PieceTable, borders: &Borders, block: usize) -> bool {
    let (mut short, mut all) = (0, 0);
    for (index, piece) in table.in_block(block) {
        if let [Some(open), None] | [None, Some(open)] = piece.open_sides() {
            short += usize::from(!borders.at(index, open.opposite()).is_drawn(table.opaque));
            all += 1;
        }
    }
    2 * short >= all
}

pub(super) struct BlankPieces<'a> {
    table: &'a PieceTable<'a>,
    borders: &'a Borders,
    is_hollow: &'a [bool],
    /// For each piece, whether something drawn runs up to it.
    is_reached: Vec<bool>,
}

impl<'a> BlankPieces<'a> {
    pub(super) fn new(table: &'a PieceTable<'a>, borders: &'a Borders, is_hollow: &'a [bool]) -> Self {
        Self { table, borders, is_hollow, is_reached: vec![false; table.pieces.len()] }
    }

    pub(super) fn add(&mut self, seam: Seam) {
        for (own, other) in [(0, 1), (1, 0)] {
            let piece = &self.table[seam.pieces[own]];
            // In a hollow terrain only the outline has to run on; whatever faces the fill may simply end.
            let may_end = self.is_hollow[piece.block] && (piece.is_fill() || !seam.contact.has_outline);
            let border = self.borders.at(seam.pieces[other], seam.contact.sides()[other]);
            self.is_reached[seam.pieces[own]] |= !may_end && border.is_drawn(self.table.opaque);
        }
    }

    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let mut flaws = Vec::new();
        for (index, piece) in self.table.pieces.iter().enumerate().filter(|(_, piece)| piece.is_blank) {
            // The lone tile touches no other, so nothing runs up to it.
            let is_missed = !self.is_hollow[piece.block] && self.is_in_blank_tile(index);
            if self.is_reached[index] || is_missed {
                flaws.push(Flaw::new(self.table, FlawKind::Blank, index, piece.middle(), "is blank"));
            }
        }
        flaws
    }

    fn is_in_blank_tile(&self, piece: usize) -> bool {
        let siblings = Corner::ALL.map(|corner| self.table.sibling(piece, corner));
        siblings.iter().all(|sibling| sibling.is_some_and(|sibling| self.table[sibling].is_blank))
    }
}
