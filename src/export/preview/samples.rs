//! The shapes that the page offers to paint.

use crate::export::PackModel;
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

/// Every kind of quarter, in few enough cells for a phone or a card.
const ISLET: &[&str] = &[".#####..#", "#######..", "###.#####", "#######.#", "..####..#"];

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sample {
    name: &'static str,
    /// `#` is terrain.
    rows: &'static [&'static str],
}

/// A map opens with the first. A narrow screen opens with the last.
pub(super) const SAMPLES: &[Sample] = &[
    Sample { name: "All 47 tiles", rows: ALL_TILES },
    Sample { name: "Paths", rows: PATHS },
    Sample { name: "Shores", rows: SHORES },
    Sample { name: "Islet", rows: ISLET },
];

/// For a pack of several terrains, the size of a map that shows them all, and the cells of each in reading order.
pub(super) fn example(pack: &PackModel) -> Option<([u32; 2], Vec<Vec<u32>>)> {
    if pack.terrains.len() < 2 {
        return None;
    }
    let own_sheet = |terrain: usize| pack.sheets.iter().position(|sheet| sheet.terrains == [terrain]);
    let Some(sheets) = (0..pack.terrains.len()).map(own_sheet).collect::<Option<Vec<_>>>() else {
        return Some(islets(pack.terrains.len() as u32));
    };
    let map = pack.example();
    let cells_of = |sheet: usize| map.cells[sheet].iter().map(|(x, y)| y * map.width + x).collect();
    Some(([map.width, map.height], sheets.into_iter().map(cells_of).collect()))
}

/// The pack's own example shows a set's tiles and not its terrains, so there each terrain gets an islet.
fn islets(terrains: u32) -> ([u32; 2], Vec<Vec<u32>>) {
    let (plot, across) = ((ISLET[0].len() as u32 + 2, ISLET.len() as u32 + 2), terrains.isqrt());
    let mut layers = Vec::new();
    for terrain in 0..terrains {
        let (left, top) = (terrain % across * plot.0 + 1, terrain / across * plot.1 + 1);
        let mut cells = Vec::new();
        for (y, row) in (top..).zip(ISLET) {
            cells.extend(
                (left..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#').map(|(x, _)| y * across * plot.0 + x),
            );
        }
        layers.push(cells);
    }
    ([across * plot.0, terrains.div_ceil(across) * plot.1], layers)
}
