//! What was edited since the last drain, kept only for the chunks that it touched.

use std::ops::Range;

use super::EMPTY;
use super::grid::Grid;
use crate::autotile::Mask;

/// The side of a chunk, in cells: one bit of a [`Row`] for each.
pub(super) const CHUNK: u32 = Row::BITS;
type Row = u16;
const SIDE: usize = CHUNK as usize;
const CLEAN: u32 = u32::MAX;
/// Room for this many chunks is kept between drains.
const KEPT: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct Pending {
    chunks_across: u32,
    /// For each chunk of the map, its place in `chunks`, or `CLEAN`.
    places: Vec<u32>,
    chunks: Vec<Chunk>,
    /// The chunk last updated, with the cells that it has yet to report.
    changed: (u32, u32, [Row; SIDE]),
}

#[derive(Clone, Debug, Default)]
struct Chunk {
    x: u32,
    y: u32,
    dirty: [Row; SIDE],
    repainted: [Row; SIDE],
    /// What the repainted cells held at the last drain; `None` while they all were empty.
    before: Option<Box<[[u8; SIDE]; SIDE]>>,
}

impl Pending {
    pub(super) fn new(width: u32, height: u32) -> Self {
        let chunks_across = width.div_ceil(CHUNK);
        let places = vec![CLEAN; chunks_across as usize * height.div_ceil(CHUNK) as usize];
        Self { chunks_across, places, chunks: Vec::new(), changed: Default::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.changed.2 == [0; SIDE]
    }

    pub(super) fn is_dirty(&self, x: u32, y: u32) -> bool {
        let chunk = self.chunks.get(self.places[self.number(x, y)] as usize);
        chunk.is_some_and(|chunk| chunk.dirty[y as usize % SIDE] >> (x % CHUNK) & 1 != 0)
    }

    pub(super) fn dirty(&mut self, columns: Range<u32>, rows: Range<u32>) {
        for rows in by_chunk(rows) {
            for columns in by_chunk(columns.clone()) {
                let bits = Row::MAX >> (SIDE - columns.len()) << (columns.start % CHUNK);
                let chunk = self.chunk_at(columns.start, rows.start);
                chunk.dirty[rows.start as usize % SIDE..][..rows.len()].iter_mut().for_each(|row| *row |= bits);
            }
        }
    }

    /// Notes that a run within one chunk goes from `old` to `new`, and returns the columns that this changes.
    pub(super) fn record(&mut self, x: u32, y: u32, old: &[u8], new: &[u8]) -> Option<Range<u32>> {
        let differing = old.iter().zip(new).enumerate().fold(0, |bits, (i, (a, b))| bits | Row::from(a != b) << i);
        if differing == 0 {
            return None;
        }
        let (column, row) = (x as usize % SIDE, y as usize % SIDE);
        let chunk = self.chunk_at(x, y);
        for i in ones(differing & !(chunk.repainted[row] >> column)).filter(|&i| old[i] != EMPTY) {
            chunk.before.get_or_insert_default()[row][column + i] = old[i];
        }
        chunk.repainted[row] |= differing << column;
        Some(x + differing.trailing_zeros()..x + CHUNK - differing.leading_zeros())
    }

    /// Brings one dirty chunk's masks up to date. False if none is left.
    pub(super) fn update_chunk(&mut self, grid: &Grid, masks: &mut [u8]) -> bool {
        let Some(chunk) = self.chunks.pop() else {
            self.chunks.shrink_to(KEPT);
            return false;
        };
        let number = self.number(chunk.x, chunk.y);
        self.places[number] = CLEAN;
        self.changed = (chunk.x, chunk.y, [0; SIDE]);
        for (row, &dirty) in chunk.dirty.iter().enumerate().filter(|(_, dirty)| **dirty != 0) {
            let (y, mut fresh) = (chunk.y + row as u32, [0; SIDE]);
            let span = dirty.trailing_zeros() as usize..SIDE - dirty.leading_zeros() as usize;
            grid.masks(chunk.x + span.start as u32, y, &mut fresh[span]);
            let start = grid.place(chunk.x, y);
            for i in ones(dirty) {
                let terrain = grid.cells[start + i];
                let earlier = || chunk.before.as_ref().map_or(EMPTY, |before| before[row][i]);
                let repainted = chunk.repainted[row] >> i & 1 != 0 && earlier() != terrain;
                let shown = Mask(std::mem::replace(&mut masks[start + i], fresh[i])).reduce();
                let reshaped = terrain != EMPTY && shown != Mask(fresh[i]).reduce();
                self.changed.2[row] |= Row::from(repainted || reshaped) << i;
            }
        }
        true
    }

    pub(super) fn take_changed(&mut self) -> Option<(u32, u32)> {
        let (x, y, rows) = &mut self.changed;
        let (row, bits) = (0..).zip(rows).find(|(_, bits)| **bits != 0)?;
        let column = bits.trailing_zeros();
        *bits &= *bits - 1;
        Some((*x + column, *y + row))
    }

    fn number(&self, x: u32, y: u32) -> usize {
        (y / CHUNK) as usize * self.chunks_across as usize + (x / CHUNK) as usize
    }

    fn chunk_at(&mut self, x: u32, y: u32) -> &mut Chunk {
        let number = self.number(x, y);
        if self.places[number] == CLEAN {
            self.places[number] = self.chunks.len() as u32;
            self.chunks.push(Chunk { x: x - x % CHUNK, y: y - y % CHUNK, ..Chunk::default() });
        }
        &mut self.chunks[self.places[number] as usize]
    }
}

/// Cuts a span at the borders between chunks.
fn by_chunk(mut span: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    std::iter::from_fn(move || {
        let part = span.start..span.end.min((span.start | (CHUNK - 1)).saturating_add(1));
        span.start = part.end;
        (!part.is_empty()).then_some(part)
    })
}

fn ones(row: Row) -> impl Iterator<Item = usize> {
    crate::autotile::ones(row.into())
}
