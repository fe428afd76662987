//! The painted map that comes with a pack: an island for each terrain, lying on its bases.

use super::Description;
use crate::layout::Lookup;
use crate::map::AutotileMap;
use crate::map::sample::ALL_TILES;
use crate::tileset::Dice;

/// For packs with many terrains.
const SMALL_ISLAND: &[&str] = &[".###..", "######", "##.###", ".###.."];
const MOST_LARGE_ISLANDS: usize = 4;

pub(super) struct Example {
    /// In tiles, which a dual grid has one more of than cells.
    pub(super) width: u32,
    pub(super) height: u32,
    /// One for each terrain, lowest first. A base's layer runs on under what lies on it.
    pub(super) layers: Vec<Vec<Placed>>,
}

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) x: u32,
    pub(super) y: u32,
    /// Of the layout.
    pub(super) cell: u32,
    pub(super) variant: u32,
}

impl Example {
    pub(super) fn of(pack: &Description) -> Self {
        Self::new(
            &pack.terrains.iter().map(|terrain| (terrain.base, &*terrain.weights)).collect::<Vec<_>>(),
            &pack.lookup,
        )
    }

    /// Each terrain is given as its base, which stands before it, and its weights.
    pub(super) fn new(terrains: &[(Option<usize>, &[f64])], lookup: &Lookup) -> Self {
        let bases = |terrain: usize| std::iter::successors(terrains[terrain].0, |&base| terrains[base].0);
        let tops: Vec<_> =
            (0..terrains.len()).filter(|&own| terrains.iter().all(|other| other.0 != Some(own))).collect();
        let island = if tops.len() > MOST_LARGE_ISLANDS { SMALL_ISLAND } else { ALL_TILES };
        // Each base reaches a cell farther than what lies on it, and a cell stays free between islands.
        let shore = tops.iter().map(|&top| bases(top).count() as u32).max().unwrap_or(0);
        let slot = (island[0].len() as u32 + 2 * shore + 1, island.len() as u32 + 2 * shore + 1);
        let across = (1..).find(|across| across * across >= tops.len() as u32).unwrap_or(1);
        let (width, height) = (across * slot.0 - 1, (tops.len() as u32).div_ceil(across) * slot.1 - 1);

        let mut layers = vec![Vec::new(); terrains.len()];
        let mut dice: Vec<_> = terrains.iter().map(|(_, weights)| Dice::new(weights, 0)).collect();
        for (number, &top) in (0..).zip(&tops) {
            let mut map = AutotileMap::new(slot.0 - 1, slot.1 - 1);
            let (columns, rows) = lookup.grid_size(map.width(), map.height());
            for (reach, terrain) in (0..).zip([top].into_iter().chain(bases(top))) {
                for (y, row) in (shore..).zip(island) {
                    for (x, _) in (shore..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#') {
                        map.fill(x - reach..x + reach + 1, y - reach..y + reach + 1, 1);
                    }
                }
                map.drain_changes().for_each(drop);
                let places = (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y)));
                layers[terrain].extend(places.filter_map(|(x, y)| {
                    let cell = map.sheet_index(lookup, 1, x, y)?;
                    Some(Placed {
                        x: number % across * slot.0 + x,
                        y: number / across * slot.1 + y,
                        cell,
                        variant: dice[terrain].roll(),
                    })
                }));
            }
        }
        let (width, height) = lookup.grid_size(width, height);
        Self { width, height, layers }
    }

    /// A number for each cell of the map, row by row: 0, or what `number` says of the layer's tile there.
    pub(super) fn numbers(&self, layer: usize, number: impl Fn(Placed) -> u32) -> Vec<u32> {
        let mut numbers = vec![0; (self.width * self.height) as usize];
        self.layers[layer].iter().for_each(|&tile| numbers[(tile.y * self.width + tile.x) as usize] = number(tile));
        numbers
    }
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
