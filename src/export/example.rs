//! The painted map that comes with a pack: an island for each terrain, lying on its bases.

use crate::layout::Lookup;
use crate::map::AutotileMap;
use crate::map::sample::ALL_TILES;
use crate::sheet::{Dice, Picker};

/// For packs with many terrains.
const SMALL_ISLAND: &[&str] = &[".###..", "######", "##.###", ".###.."];
const MOST_LARGE_ISLANDS: usize = 4;

pub(crate) struct Example {
    /// In tiles, which a dual grid has one more of than cells.
    pub(super) width: u32,
    pub(super) height: u32,
    /// One for each brush, lowest first. A base's layer runs on under what lies on it.
    pub(super) layers: Vec<Vec<Placed>>,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) x: u32,
    pub(super) y: u32,
    /// The tile's slot in its sheet.
    pub(super) slot: u32,
}

/// What painting with one sheet takes.
pub(super) struct Brush {
    /// The brush of the terrain that it is drawn over, which stands before it.
    pub(super) base: Option<usize>,
    pub(super) picker: Picker,
}

impl Example {
    pub(super) fn new(brushes: &[Brush], lookup: &Lookup) -> Self {
        let bases = |brush: usize| std::iter::successors(brushes[brush].base, |&base| brushes[base].base);
        let is_on_top = |&own: &usize| brushes.iter().all(|other| other.base != Some(own));
        let tops: Vec<_> = (0..brushes.len()).filter(is_on_top).collect();
        let island = if tops.len() > MOST_LARGE_ISLANDS { SMALL_ISLAND } else { ALL_TILES };
        // Each base reaches a cell farther than what lies on it, and a cell stays free between islands.
        let shore = tops.iter().map(|&top| bases(top).count() as u32).max().unwrap_or(0);
        let plot = (island[0].len() as u32 + 2 * shore + 1, island.len() as u32 + 2 * shore + 1);
        let across = (1..).find(|across| across * across >= tops.len() as u32).unwrap_or(1);

        let mut layers = vec![Vec::new(); brushes.len()];
        let mut dice: Vec<_> = brushes.iter().map(|_| Dice::new(0)).collect();
        for (number, &top) in (0..).zip(&tops) {
            let (left, upper) = (number % across * plot.0, number / across * plot.1);
            let mut map = AutotileMap::new(plot.0 - 1, plot.1 - 1);
            for (reach, brush) in (0..).zip([top].into_iter().chain(bases(top))) {
                paint_island(&mut map, island, shore, reach);
                for (x, y, original) in tiles_of(&map, lookup) {
                    let slot = brushes[brush].picker.pick(original, dice[brush].roll());
                    layers[brush].push(Placed { x: left + x, y: upper + y, slot });
                }
            }
        }
        let (width, height) = lookup.grid_size(across * plot.0 - 1, (tops.len() as u32).div_ceil(across) * plot.1 - 1);
        Self { width, height, layers }
    }

    /// A number for each cell of the map, row by row: 0, or what `number` says of the layer's tile there.
    pub(super) fn numbers(&self, layer: usize, number: impl Fn(Placed) -> u32) -> Vec<u32> {
        let mut numbers = vec![0; (self.width * self.height) as usize];
        self.layers[layer].iter().for_each(|&tile| numbers[(tile.y * self.width + tile.x) as usize] = number(tile));
        numbers
    }
}

/// Paints an island `shore` cells from the map's corner, and `reach` cells beyond its own edge.
fn paint_island(map: &mut AutotileMap, island: &[&str], shore: u32, reach: u32) {
    for (y, row) in (shore..).zip(island) {
        for (x, _) in (shore..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#') {
            map.fill(x - reach..x + reach + 1, y - reach..y + reach + 1, 1);
        }
    }
    map.drain_changes().for_each(drop);
}

/// The place and the layout's cell of each tile that a map shows.
fn tiles_of(map: &AutotileMap, lookup: &Lookup) -> impl Iterator<Item = (u32, u32, u32)> {
    let (columns, rows) = lookup.grid_size(map.width(), map.height());
    let places = (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)));
    places.filter_map(|(x, y)| Some((x, y, map.sheet_index(lookup, 1, x, y)?)))
}

/// Numbers with commas between them, and a line for each row.
pub(super) fn rows_of(numbers: &[u32], width: u32) -> String {
    let mut text = String::with_capacity(3 * numbers.len());
    for row in numbers.chunks(width as usize) {
        for &number in row {
            // Most are 0, and formatting them would be most of the work.
            if number == 0 { text.push_str("0,") } else { put!(text, "{number},") }
        }
        text.push('\n');
    }
    text.truncate(text.len().saturating_sub(2));
    text
}
