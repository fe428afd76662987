//! Sets of cells to paint.

use std::collections::BTreeSet;

use crate::support::rules::{STEPS, raw_mask};

pub(super) type Cell = (i32, i32);

#[derive(Clone, Debug, serde::Serialize)]
pub(super) struct Field(pub(super) BTreeSet<Cell>);

impl Field {
    /// Each of the 256 neighbourhoods apart from the others, and a random map under them.
    pub(super) fn thorough() -> Self {
        let neighbourhood = |raw: i32| {
            let steps = (0..8).filter(move |bit| raw >> bit & 1 == 1).map(|bit| STEPS[bit]).chain([(0, 0)]);
            steps.map(move |(dx, dy)| (raw % 16 * 4 + 1 + dx, raw / 16 * 4 + 1 + dy))
        };
        Self((0..256).flat_map(neighbourhood).chain(Self::random(63, 16, 1).moved(0, 64).0).collect())
    }

    pub(super) fn filled(width: i32, height: i32) -> Self {
        Self((0..height).flat_map(|y| (0..width).map(move |x| (x, y))).collect())
    }

    /// The cells that are `#` in some rows of text.
    pub(super) fn drawn(rows: &[&str]) -> Self {
        let cells = (0..).zip(rows).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| (x as i32, y)));
        Self(cells.collect())
    }

    pub(super) fn random(width: i32, height: i32, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        Self((0..height).flat_map(|y| (0..width).map(move |x| (x, y))).filter(|_| rng.u8(..10) < 6).collect())
    }

    pub(super) fn moved(&self, dx: i32, dy: i32) -> Self {
        Self(self.0.iter().map(|(x, y)| (x + dx, y + dy)).collect())
    }

    /// With every neighbour of its cells.
    pub(super) fn grown(&self) -> Self {
        Self(STEPS.iter().flat_map(|&(dx, dy)| self.moved(dx, dy).0).chain(self.0.clone()).collect())
    }

    /// The columns and rows of a map that ends where it does.
    pub(super) fn size(&self) -> (i32, i32) {
        self.0.iter().fold((0, 0), |(width, height), (x, y)| (width.max(x + 1), height.max(y + 1)))
    }

    pub(super) fn has(&self, x: i32, y: i32) -> bool {
        self.0.contains(&(x, y))
    }

    pub(super) fn raw_mask(&self, (x, y): Cell) -> u8 {
        raw_mask(|x, y| self.has(x, y), x, y)
    }

    /// The tiles of a dual grid that lie over it. Tile (x, y) has cell (x, y) under its south-east corner.
    pub(super) fn dual(&self) -> Self {
        Self([(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().flat_map(|(dx, dy)| self.moved(dx, dy).0).collect())
    }

    /// What comes of painting those tiles where terrain is wherever four painted tiles meet.
    pub(super) fn without_gaps(&self) -> Self {
        let tiles = self.dual();
        Self(tiles.0.iter().copied().filter(|&(x, y)| tiles.corner_mask((x + 1, y + 1)) == 170).collect())
    }

    pub(super) fn corner_mask(&self, (x, y): Cell) -> u8 {
        let corners = [(2, 0, -1), (8, 0, 0), (32, -1, 0), (128, -1, -1)];
        corners.iter().filter(|(_, dx, dy)| self.has(x + dx, y + dy)).map(|corner| corner.0).sum()
    }
}
