//! Cells that were moved. Artists mostly stamp one texture into every tile, and a moved cell takes its copy along.

use rustc_hash::FxHashMap;

use super::flaw::{Flaw, FlawKind};
use super::name::compass;
use super::piece::{CellPlace, Piece};
use super::samples::{Line, SAMPLES_PER_TILE, depth_from};
use super::table::PieceTable;
use crate::autotile::Side;
use crate::measure::quantile;

/// The distances that are tried, in samples. They stop short of half a tile, by which bricks are offset on purpose.
const DISTANCES: std::ops::RangeInclusive<i32> = 2..=6;
/// If this much more of a cell matches the fill at one offset than at another, that is not by chance.
const MIN_LEAD: f32 = 0.125;

/// A move towards a side, by so many samples.
#[derive(Clone, Copy)]
struct Offset {
    side: Side,
    distance: i32,
}

/// The shares of a cell's samples that equal the fill's.
struct Agreement {
    /// One of the cell's pieces that has an open side.
    piece: usize,
    in_place: f32,
    /// The median over all offsets.
    by_chance: f32,
    at_best_offset: f32,
    best_offset: Offset,
}

/// A flaw in one piece of each moved cell.
pub(super) fn shifted(table: &PieceTable) -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for block in 0..table.blocks.len() {
        let mut cells = FxHashMap::<CellPlace, Vec<usize>>::default();
        for (index, piece) in table.in_block(block) {
            cells.entry(piece.cell).or_default().push(index);
        }
        let fill = FillTile::of(table, block);
        let agreements: Vec<_> = cells.values().filter_map(|pieces| fill.agreement(table, pieces)).collect();
        let leads = agreements.iter().map(|cell| cell.in_place - cell.by_chance);
        let shares_one_texture = quantile(leads.collect(), 0.5) > MIN_LEAD;
        for cell in agreements.iter().filter(|cell| table[cell.piece].block == block) {
            if shares_one_texture && cell.at_best_offset - cell.in_place > MIN_LEAD {
                flaws.push(flaw(table, cell));
            }
        }
    }
    flaws
}

fn flaw(table: &PieceTable, cell: &Agreement) -> Flaw {
    let Offset { side, distance } = cell.best_offset;
    let pixels = distance as u32 * depth_from(table.tile(), side).max(SAMPLES_PER_TILE) / SAMPLES_PER_TILE;
    let predicate = format!("is shifted: its texture lies {pixels} px {} of the fill's", compass(side));
    Flaw::new(table, FlawKind::Misfit, cell.piece, table[cell.piece].middle(), &predicate)
}

/// The samples of the tile with terrain all around it.
struct FillTile {
    rows: Vec<Line>,
    /// The sample at which its south-east quarter begins.
    cut: (i32, i32),
}

impl FillTile {
    fn of(table: &PieceTable, block: usize) -> Self {
        let [nw, ne, sw, se] = table.fill_of(block).map(|piece| &table[piece].samples.rows);
        let halves = nw.iter().zip(ne).chain(sw.iter().zip(se));
        let rows = halves.map(|(west, east)| [&west[..], east].concat()).collect();
        Self { rows, cut: (nw[0].len() as i32, nw.len() as i32) }
    }

    /// Gives `None` for a cell with no open side, since fills may differ as they like.
    fn agreement(&self, table: &PieceTable, pieces: &[usize]) -> Option<Agreement> {
        let piece = *pieces.iter().find(|&&piece| table[piece].open_sides() != [None; 2])?;
        let mut shares = Vec::new();
        for distance in DISTANCES.rev() {
            for side in Side::ALL {
                let offset = Offset { side, distance };
                shares.push((self.share_matching(table, pieces, offset), offset));
            }
        }
        let in_place = self.share_matching(table, pieces, Offset { side: Side::N, distance: 0 });
        let by_chance = quantile(shares.iter().map(|(share, _)| *share).collect(), 0.5);
        let (at_best_offset, best_offset) = shares.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Agreement { piece, in_place, by_chance, at_best_offset, best_offset })
    }

    fn share_matching(&self, table: &PieceTable, pieces: &[usize], offset: Offset) -> f32 {
        let matching: usize = pieces.iter().map(|&piece| self.count_matching(&table[piece], offset)).sum();
        let all: usize = pieces.iter().map(|&piece| table[piece].samples.size().area()).sum();
        matching as f32 / all as f32
    }

    /// How many of a quarter's samples equal those of the fill, once the fill is moved.
    fn count_matching(&self, piece: &Piece, offset: Offset) -> usize {
        let (dx, dy) = offset.side.direction().step();
        let left = if piece.corner.is_east() { self.cut.0 } else { 0 } - dx * offset.distance;
        let top = if piece.corner.is_south() { self.cut.1 } else { 0 } - dy * offset.distance;
        let left = left.rem_euclid(self.rows[0].len() as i32) as usize;
        let top = top.rem_euclid(self.rows.len() as i32) as usize;
        let mut count = 0;
        for (own, fill) in piece.samples.rows.iter().zip(self.rows[top..].iter().chain(&self.rows)) {
            count += own.iter().zip(fill[left..].iter().chain(fill)).filter(|(a, b)| a == b).count();
        }
        count
    }
}
