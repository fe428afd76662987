//! The shapes that the page offers to paint.

use crate::map::sample::ALL_TILES;

/// Runs one cell wide, with every bend, fork and end.
const PATHS: &[&str] = &[
    "#######..#...###",
    "#..#..#..#...#.#",
    "#..#..########.#",
    "####.....#...###",
    "#..#..#..#......",
    "#..#######..###.",
    "#.....#..#....#.",
    "###...#..######.",
];

/// Long edges and a wide fill, in which a repeat shows, beside steps and corners that only touch.
const SHORES: &[&str] = &[
    "##########......#.#.",
    "###########......#.#",
    "############....#.#.",
    "#############.......",
    "#########..###......",
    "#########...###.....",
    "##########..####....",
    "#################...",
    "##################..",
];

pub(super) const SAMPLES: [(&str, &[&str]); 3] = [("All 47 tiles", ALL_TILES), ("Paths", PATHS), ("Shores", SHORES)];
