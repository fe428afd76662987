//! The library that games use.

use std::hint::black_box;
use std::time::Instant;

use blobtile::{AutotileMap, Outside, Sides, WangTile, fill_wang};

use crate::head;
use crate::process::{Bench, median};

const SIDE: u32 = 4096;

/// The median time of some work, in ms. What `prepare` does is not timed.
fn time<T, U>(mut prepare: impl FnMut() -> T, mut work: impl FnMut(T) -> U) -> f64 {
    let once = |_| {
        let (input, start) = (prepare(), Instant::now());
        let output = black_box(work(input));
        (start.elapsed().as_secs_f64() * 1e3, output).0
    };
    median((0..7).map(once).collect())
}

fn cells(side: u32) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..side * side).map(|_| u8::from(rng.f32() < 0.65)).collect()
}

/// The loop that a game would have without us: it skips empty cells, and looks at the eight neighbours of the others.
fn plain_masks(cells: &[u8], side: usize) -> Vec<u8> {
    let mut masks = vec![0; cells.len()];
    let nothing = vec![0; side];
    let row = |y: usize| if y < side { &cells[y * side..][..side] } else { &nothing[..] };
    for y in 0..side {
        let (above, here, below) = (row(y.wrapping_sub(1)), row(y), row(y + 1));
        for (x, &own) in here.iter().enumerate() {
            if own == 0 {
                continue;
            }
            let joins = |row: &[u8], x: usize| u8::from(row.get(x) == Some(&own));
            let (west, east) = (x.wrapping_sub(1), x + 1);
            masks[y * side + x] = joins(above, x)
                | joins(above, east) << 1
                | joins(here, east) << 2
                | joins(below, east) << 3
                | joins(below, x) << 4
                | joins(below, west) << 5
                | joins(here, west) << 6
                | joins(above, west) << 7;
        }
    }
    masks
}

/// Caves: a cell is like the others of its 12x12 patch, so that the plain loop's branches are easy to predict.
fn caves(side: u32) -> Vec<u8> {
    let patches = cells(side);
    (0..side * side).map(|i| patches[(i / side / 12 * side + i % side / 12) as usize]).collect()
}

/// Nanoseconds for an edit with its drain. Edits lie `reach` cells apart at most.
fn edit_ns(side: u32, reach: u32) -> f64 {
    const EDITS: usize = 200_000;
    let mut map = AutotileMap::from_cells(side, side, cells(side), Outside::Empty).unwrap();
    let (mut rng, mut x, mut y) = (fastrand::Rng::with_seed(2), 0, 0);
    let edits = |()| {
        for _ in 0..EDITS {
            [x, y] = [x, y].map(|at| (at + side + rng.u32(..=2 * reach) - reach) % side);
            map.set(x, y, rng.u8(..));
            black_box(map.drain_changes().count());
        }
    };
    time(|| (), edits) * 1e6 / EDITS as f64
}

pub(crate) fn maps(_: &Bench) {
    head(&["job", "time", "compared with", "ratio"]);
    let all = cells(SIDE);
    for (kind, cells) in [("noise", &all), ("caves", &caves(SIDE))] {
        // Both sides allocate their masks within the time.
        let plain = time(|| (), |()| plain_masks(cells, black_box(SIDE as usize)));
        let fast = time(|| cells.clone(), |cells| AutotileMap::from_cells(SIDE, SIDE, cells, Outside::Empty));
        println!(
            "| masks of a {SIDE}x{SIDE} map of {kind} | {fast:.1} ms | the plain loop, {plain:.1} ms | {:.1}x as fast |",
            plain / fast
        );
    }
    for (job, near) in [("an edit along a brush stroke", true), ("an edit at a random place", false)] {
        let [small, large] = [64, SIDE].map(|side| edit_ns(side, if near { 1 } else { side / 2 }));
        println!("| {job}, and its drain | {large:.0} ns | on 64x64, {small:.0} ns | {:.1}x the time |", large / small);
    }
    let blank = || AutotileMap::new(SIDE, SIDE);
    let by_cell = time(blank, |mut map| (0..SIDE * SIDE).for_each(|i| map.set(i % SIDE, i / SIDE, 1)));
    let fill = time(blank, |mut map| map.fill(0..SIDE, 0..SIDE, 1));
    let load = time(blank, |mut map| map.load(&all));
    for (job, ms) in [("`fill`", fill), ("`load`", load)] {
        println!(
            "| {job} of that map | {ms:.1} ms | `set` for each cell, {by_cell:.1} ms | {:.1}x as fast |",
            by_cell / ms
        );
    }
    let set: Vec<_> = (0..16).filter_map(Sides::new).map(WangTile::from).collect();
    let [small, large] = [100, 1000].map(|rows| time(|| (), |()| fill_wang(&set, 250, rows, 1)));
    println!("| a Wang tiling of 250x1000 | {large:.1} ms | 250x100, {small:.1} ms | {:.1}x the time |", large / small);
}
