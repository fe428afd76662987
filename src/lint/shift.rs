//! Cells that were moved. Artists mostly stamp one texture into every tile, and a moved cell takes its copy along.

use std::collections::BTreeMap;

use super::measure::quantile;
use super::study::compass;
use super::swatch::{Line, SAMPLES, length_of};
use super::{Finding, Study};
use crate::autotile::{Blob, Corner, Side};

/// The moves that are tried, in samples. Bricks are laid half a tile apart on purpose.
const DISTANCES: std::ops::RangeInclusive<i32> = 2..=6;
/// The share of a cell's samples that must agree with the fill in one place more than in another, to be no chance.
const TELLING: f32 = 0.125;

/// Towards a side, by so many samples.
type Move = (Side, i32);

/// How a cell's samples agree with the fill's, as shares of them all.
struct Agreement {
    /// One of its pieces that has an open side.
    piece: usize,
    in_place: f32,
    /// After most moves.
    by_chance: f32,
    best: (f32, Move),
}

/// A piece of each moved cell.
pub(super) fn shifted(study: &Study<'_>) -> Vec<(usize, Finding)> {
    let mut found = Vec::new();
    for (number, block) in study.drawing.blocks.iter().enumerate() {
        let mut cells = BTreeMap::<_, Vec<usize>>::new();
        for piece in block.iter().map(|&piece| piece as usize) {
            cells.entry(study.cells[piece]).or_default().push(piece);
        }
        let fill = Fill::of(study, number);
        let agreements: Vec<_> = cells.values().filter_map(|pieces| fill.agreement(study, pieces)).collect();
        let is_stamped =
            quantile(agreements.iter().map(|cell| cell.in_place - cell.by_chance).collect(), 0.5) > TELLING;
        let moved = agreements.iter().filter(|cell| is_stamped && cell.best.0 - cell.in_place > TELLING);
        found.extend(
            moved.filter(|cell| study.blocks[cell.piece] == number).map(|cell| (cell.piece, finding(study, cell))),
        );
    }
    found
}

fn finding(study: &Study<'_>, cell: &Agreement) -> Finding {
    let (side, samples) = cell.best.1;
    let tile = study.drawing.cut.tile;
    let across = tile.width + tile.height - length_of(tile, side);
    let (pixels, side) = (samples as u32 * across.max(SAMPLES) / SAMPLES, compass(side));
    study.finding_in_middle(cell.piece, &format!("is shifted: its texture lies {pixels} px {side} of the fill's"))
}

/// The samples of the tile with terrain all around it.
struct Fill {
    rows: Vec<Line>,
    /// Where its south-east quarter begins.
    cut: (usize, usize),
}

impl Fill {
    fn of(study: &Study<'_>, block: usize) -> Self {
        let [nw, ne, sw, se] =
            study.drawing.pieces_of(block, Blob::FILL).map(|piece| &study.swatches[piece as usize].rows);
        let halves = nw.iter().zip(ne).chain(sw.iter().zip(se));
        Self { rows: halves.map(|(west, east)| [&west[..], east].concat()).collect(), cut: (nw[0].len(), nw.len()) }
    }

    /// `None` for a cell with no open side, since fills may differ as they like.
    fn agreement(&self, study: &Study<'_>, pieces: &[usize]) -> Option<Agreement> {
        let piece = *pieces.iter().find(|&&piece| study.open_sides(piece) != [None; 2])?;
        let samples: usize = pieces.iter().flat_map(|&piece| &study.swatches[piece].rows).map(Vec::len).sum();
        let share = |step: Move| {
            let matches =
                pieces.iter().map(|&piece| self.matches(&study.swatches[piece].rows, study.part(piece).corner, step));
            matches.sum::<usize>() as f32 / samples as f32
        };
        let moves = DISTANCES.rev().flat_map(|distance| Side::ALL.map(|side| (side, distance)));
        let shares: Vec<_> = moves.map(|step| (share(step), step)).collect();
        let by_chance = quantile(shares.iter().map(|(share, _)| *share).collect(), 0.5);
        let best = shares.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Agreement { piece, in_place: share((Side::N, 0)), by_chance, best })
    }

    /// How many of a quarter's samples are those of the fill after a move.
    fn matches(&self, rows: &[Line], corner: Corner, (side, distance): Move) -> usize {
        let (dx, dy) = side.direction().step();
        let start = |is_far: bool, cut: usize, step: i32, length: usize| {
            (cut as i32 * i32::from(is_far) - step * distance).rem_euclid(length as i32) as usize
        };
        let left = start(corner.is_east(), self.cut.0, dx, self.rows[0].len());
        let top = start(corner.is_south(), self.cut.1, dy, self.rows.len());
        let in_row = |(own, fill): (&Line, &Line)| {
            own.iter().zip(fill[left..].iter().chain(fill)).filter(|(a, b)| a == b).count()
        };
        rows.iter().zip(self.rows[top..].iter().chain(&self.rows)).map(in_row).sum()
    }
}
