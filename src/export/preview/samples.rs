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
    let sheets = (0..pack.terrains.len()).map(own_sheet).collect::<Option<Vec<_>>>();
    let has_sets = pack.sheets.iter().any(|sheet| sheet.terrains.len() > 1);
    let Some(sheets) = sheets.filter(|_| !has_sets) else { return Some(islets(pack)) };
    let map = pack.example();
    let cells_of = |sheet: usize| map.cells[sheet].iter().map(|(x, y)| y * map.width + x).collect();
    Some(([map.width, map.height], sheets.into_iter().map(cells_of).collect()))
}

/// The pack's own example shows a set's tiles and not its terrains, so there each terrain gets an islet. Those of
/// terrains that meet are larger and overlap, on the lowest one, which needs none.
fn islets(pack: &PackModel) -> ([u32; 2], Vec<Vec<u32>>) {
    let (plot, levels) = ((ISLET[0].len() as u32 + 2, ISLET.len() as u32 + 2), pack.meet.len() as u32);
    let across = ((pack.terrains.len() - pack.meet.len()) as u32).isqrt().max(2);
    let (first_row, mut plots) = (if levels > 0 { 2 * (plot.1 + levels) - 5 } else { 0 }, 0);
    let mut layers = Vec::new();
    for terrain in 0..pack.terrains.len() {
        layers.push(match pack.meet.iter().position(|&own| own == terrain).map(|level| level as u32) {
            Some(0) => Vec::new(),
            Some(1) => islet(1, 1, 2),
            Some(level) => islet(4 * level - 3, 2 * level - 1, 1),
            None => {
                plots += 1;
                islet((plots - 1) % across * plot.0 + 1, first_row + (plots - 1) / across * plot.1 + 1, 1)
            }
        });
    }
    let [width, height] = layers.iter().flatten().fold([1, 1], |[w, h], &(x, y)| [w.max(x + 2), h.max(y + 2)]);
    ([width, height], layers.iter().map(|cells| cells.iter().map(|(x, y)| y * width + x).collect()).collect())
}

/// The cells of an islet at some place, with each of its own `scale` cells across.
fn islet(left: u32, top: u32, scale: u32) -> Vec<(u32, u32)> {
    let (width, height) = (ISLET[0].len() as u32 * scale, ISLET.len() as u32 * scale);
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let is_land = |&(x, y): &(u32, u32)| ISLET[(y / scale) as usize].as_bytes()[(x / scale) as usize] == b'#';
    cells.filter(is_land).map(|(x, y)| (left + x, top + y)).collect()
}
