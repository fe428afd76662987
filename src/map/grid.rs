//! Terrain ids in rows, and the masks that follow from them.

use std::ops::Range;
use std::thread;

use super::EMPTY;
use crate::autotile::Mask;

/// The masks of this many cells take several times as long as starting a thread.
const CELLS_WORTH_A_THREAD: usize = 1 << 20;

/// What lies past a map's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outside {
    /// Nothing, so terrain at the edge gets a border.
    #[default]
    Empty,
    /// Terrain, which every cell at the edge joins.
    Terrain,
    /// The opposite edge of the map.
    Wrap,
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) outside: Outside,
    pub(super) cells: Vec<u8>,
}

impl Grid {
    pub(super) fn place(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    /// Whether a place, on the map or off it, counts as this terrain.
    fn holds(&self, x: i64, y: i64, terrain: u8) -> bool {
        self.terrain(x, y).is_none_or(|own| own == terrain)
    }

    /// The terrain at a place on the map or beyond it. `None` is past an edge that every terrain runs on from.
    pub(super) fn terrain(&self, x: i64, y: i64) -> Option<u8> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        match self.outside {
            _ if inside => Some(self.cells[self.place(x as u32, y as u32)]),
            Outside::Wrap if !self.cells.is_empty() => self.terrain(x.rem_euclid(width), y.rem_euclid(height)),
            Outside::Terrain => None,
            _ => Some(EMPTY),
        }
    }

    pub(super) fn mask(&self, x: u32, y: u32) -> Mask {
        let terrain = self.cells[self.place(x, y)];
        Mask::from_neighbours(|direction| {
            let (dx, dy) = direction.step();
            self.holds(i64::from(x) + i64::from(dx), i64::from(y) + i64::from(dy), terrain)
        })
    }

    /// The raw mask of every cell. A large map is shared among the cores, in bands of rows.
    pub(super) fn all_masks(&self) -> Vec<u8> {
        let width = self.width.max(1) as usize;
        let fill = |top: usize, band: &mut [u8]| {
            (top as u32..).zip(band.chunks_exact_mut(width)).for_each(|(y, row)| self.masks(0, y, row));
        };
        let mut masks = vec![0; self.cells.len()];
        let worth = masks.len() / CELLS_WORTH_A_THREAD;
        let threads = if worth > 1 { thread::available_parallelism().map_or(1, usize::from).min(worth) } else { 1 };
        let rows = (self.height as usize).div_ceil(threads).max(1);
        thread::scope(|scope| {
            let mut bands = (0..).step_by(rows).zip(masks.chunks_mut(rows * width));
            let own = bands.next();
            for (top, band) in bands {
                scope.spawn(move || fill(top, band));
            }
            if let Some((top, band)) = own {
                fill(top, band);
            }
        });
        masks
    }

    /// The raw masks of a run of cells that starts at (x, y).
    pub(super) fn masks(&self, x: u32, y: u32, masks: &mut [u8]) {
        let end = x + masks.len() as u32;
        let (start, stop) = (x.max(1), end.min(self.width - 1));
        let inland = if y > 0 && y + 1 < self.height && start < stop { start..stop } else { end..end };
        for column in (x..inland.start).chain(inland.end..end) {
            masks[(column - x) as usize] = self.mask(column, y).0;
        }
        if inland.is_empty() {
            return;
        }
        // Nine slices of one known length let the compiler compare many cells at once.
        let masks = &mut masks[(inland.start - x) as usize..][..inland.len()];
        let run = |dx: u32, dy: u32| &self.cells[self.place(inland.start + dx - 1, y + dy - 1)..][..inland.len()];
        let [nw, n, ne] = [run(0, 0), run(1, 0), run(2, 0)];
        let [w, own, e] = [run(0, 1), run(1, 1), run(2, 1)];
        let [sw, s, se] = [run(0, 2), run(1, 2), run(2, 2)];
        for i in 0..inland.len() {
            let bit = |neighbours: &[u8], weight: u8| if neighbours[i] == own[i] { weight } else { 0 };
            masks[i] =
                bit(n, 1) | bit(ne, 2) | bit(e, 4) | bit(se, 8) | bit(s, 16) | bit(sw, 32) | bit(w, 64) | bit(nw, 128);
        }
    }

    /// The columns or rows, of `length` in all, that see those of `span`.
    pub(super) fn around(&self, span: Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> + use<> {
        let wraps = self.outside == Outside::Wrap;
        let near = span.start.saturating_sub(1)..length.min(span.end.saturating_add(1));
        let last = (wraps && span.start == 0).then(|| length - 1..length);
        let first = (wraps && span.end == length).then_some(0..1);
        std::iter::once(near).chain(last).chain(first)
    }
}
