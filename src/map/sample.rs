//! The map that shows a tileset off.

use super::{AutotileMap, Outside};

/// An island on which each of the 47 tiles appears, and each tile of a dual grid.
pub(crate) const ALL_TILES: &[&str] = &[
    "...#.....###......",
    "...####..#.#......",
    "...############...",
    ".##########.###.#.",
    ".###############..",
    ".############.##..",
    "..#..#####.#####..",
    ".###########..#...",
    "###.#.####.#####.#",
    ".######..###..#...",
    "..#.###........#..",
];

impl AutotileMap {
    /// A small island of terrain 1 on which each of the 47 tiles appears.
    pub fn sample() -> Self {
        let cells = ALL_TILES.concat().bytes().map(|cell| u8::from(cell == b'#')).collect();
        Self::from_cells(ALL_TILES[0].len() as u32, ALL_TILES.len() as u32, cells, Outside::Empty)
            .expect("the rows are equally long")
    }
}
