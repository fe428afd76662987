//! The painted map that comes with a pack: a plot for each terrain, with an island that lies on its bases.

use rustc_hash::FxHashMap;

use crate::autotile::{Direction, Mask, Meeting};
use crate::layout::{Layout, Lookup, Matching};
use crate::map::sample::Sample;
use crate::map::{AutotileMap, Outside};
use crate::sheet::{Dice, Picker};
use crate::tileset::Rule;

/// For packs with many terrains.
const SMALL_ISLAND: &[&str] = &[".###..", "######", "##.###", ".###.."];
const MOST_LARGE_ISLANDS: usize = 4;

pub(crate) struct Example {
    /// In tiles, which a dual grid has one more of than cells.
    pub(super) width: u32,
    pub(super) height: u32,
    /// The tiles of each brush, in the order in which they are drawn. A base's layer runs on under what lies on it.
    pub(super) layers: Vec<Vec<Placed>>,
    /// For each brush of one terrain, the cells that were painted with it. Only on a dual grid do they differ from the
    /// places of its tiles.
    pub(super) cells: Vec<Vec<(u32, u32)>>,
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
    pub(super) stroke: Stroke,
    /// The brush of the terrain that it is drawn over, which stands before it.
    pub(super) base: Option<usize>,
    pub(super) picker: Picker,
    /// How many rows of the map its tiles hang over.
    pub(super) rows_below: u32,
}

/// How a brush finds its tiles.
pub(super) enum Stroke {
    /// One terrain, with the tile for where it is not, if it has one.
    Island { lookup: Lookup, outside: Option<u32> },
    /// One of several terrains that meet, on a layer of its own, with its place among them.
    Stacked { lookup: Lookup, level: u8, terrains: usize },
    /// All the terrains that meet, on one layer.
    Meeting(Meeting, usize),
    /// A set's tiles by their rules.
    Rules(Matching, Vec<(Rule, u32)>),
    /// Tiles that are placed by hand.
    Loose(Vec<u32>),
    /// A terrain that another brush shows.
    Unused,
}

/// Where the plots lie, and what they hold.
struct Plots {
    island: &'static [&'static str],
    /// The cells that stay free around an island, for its bases.
    shore: u32,
    /// A plot's cells. One more stays free between plots.
    width: u32,
    height: u32,
}

/// An example while it is painted.
struct Painter<'a> {
    brushes: &'a [Brush],
    plots: Plots,
    dice: Vec<Dice>,
    /// The top left corner of the plot that is being painted.
    origin: (u32, u32),
    example: Example,
}

impl Example {
    pub(super) fn new(brushes: &[Brush], sample: Sample) -> Self {
        let has_plot = |&own: &usize| match brushes[own].stroke {
            Stroke::Unused | Stroke::Stacked { level: 1.., .. } => false,
            Stroke::Island { .. } => brushes.iter().all(|other| other.base != Some(own)),
            _ => true,
        };
        let tops: Vec<_> = (0..brushes.len()).filter(has_plot).collect();
        let plots = Plots::new(brushes, &tops, sample);
        let across = (1..).find(|across| across * across >= tops.len() as u32).unwrap_or(1);
        let (step, down) = ((plots.width + 1, plots.height + 1), (tops.len() as u32).div_ceil(across).max(1));
        let extra = u32::from(brushes.iter().any(Brush::is_on_dual_grid));
        let example = Self {
            width: across * step.0 - 1 + extra,
            height: down * step.1 - 1 + extra,
            layers: vec![Vec::new(); brushes.len()],
            cells: vec![Vec::new(); brushes.len()],
        };
        let dice = brushes.iter().map(|_| Dice::new(0)).collect();
        let mut painter = Painter { brushes, plots, dice, origin: (0, 0), example };
        for (number, top) in (0..).zip(tops) {
            painter.origin = (number % across * step.0, number / across * step.1);
            painter.paint_plot(top);
        }
        painter.example
    }

    /// A number for each cell of the map, row by row: 0, or what `number` says of the layer's tile there.
    pub(super) fn numbers(&self, layer: usize, number: impl Fn(Placed) -> u32) -> Vec<u32> {
        let mut numbers = vec![0; (self.width * self.height) as usize];
        self.layers[layer].iter().for_each(|&tile| numbers[(tile.y * self.width + tile.x) as usize] = number(tile));
        numbers
    }
}

impl Brush {
    fn is_on_dual_grid(&self) -> bool {
        match &self.stroke {
            Stroke::Island { lookup, .. } | Stroke::Stacked { lookup, .. } => lookup.matching() == Matching::Corners,
            Stroke::Meeting(..) | Stroke::Rules(Matching::Corners, _) => true,
            _ => false,
        }
    }
}

/// The brushes under one, from its base downward.
fn bases(brushes: &[Brush], brush: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(brushes[brush].base, |&base| brushes[base].base)
}

impl Plots {
    fn new(brushes: &[Brush], tops: &[usize], sample: Sample) -> Self {
        let island = if tops.len() > MOST_LARGE_ISLANDS { SMALL_ISLAND } else { sample.rows() };
        // Each base reaches a cell farther than what lies on it.
        let shore_of = |&top: &usize| {
            bases(brushes, top).count() as u32 + u32::from(matches!(brushes[top].stroke, Stroke::Rules(..)))
        };
        let shore = tops.iter().map(shore_of).max().unwrap_or(0);
        let (mut width, mut height) = (island[0].len() as u32 + 2 * shore, island.len() as u32 + 2 * shore);
        if brushes.iter().any(|brush| matches!(brush.stroke, Stroke::Meeting(..) | Stroke::Stacked { .. })) {
            let map = AutotileMap::meeting_sample(2);
            (width, height) = (width.max(map.width()), height.max(map.height()));
        }
        // Tiled's pictures of a map end at its last cell.
        let below = brushes.iter().map(|brush| brush.rows_below).max().unwrap_or(0);
        Self { island, shore, width, height: height + below }
    }

    /// The island, and `reach` cells beyond its edge.
    fn island(&self, reach: u32) -> AutotileMap {
        let mut map = AutotileMap::new(self.width, self.height);
        for (y, row) in (self.shore..).zip(self.island) {
            for (x, _) in (self.shore..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#') {
                map.fill(x - reach..x + reach + 1, y - reach..y + reach + 1, 1);
            }
        }
        map.drain_changes().for_each(drop);
        map
    }
}

impl Painter<'_> {
    fn paint_plot(&mut self, top: usize) {
        let brushes = self.brushes;
        match &brushes[top].stroke {
            Stroke::Island { .. } => {
                for (reach, brush) in (0..).zip([top].into_iter().chain(bases(brushes, top))) {
                    if let Stroke::Island { lookup, outside } = &brushes[brush].stroke {
                        let outside = outside.filter(|_| brushes[brush].base.is_none());
                        self.paint_terrain(brush, &self.plots.island(reach), lookup, outside);
                    }
                }
            }
            Stroke::Stacked { .. } => (0..brushes.len()).for_each(|brush| self.paint_level(brush)),
            Stroke::Meeting(meeting, terrains) => {
                let (map, grid) = (AutotileMap::meeting_sample(*terrains), lookup_of("dual-grid"));
                self.paint(top, grid.grid_size(map.width(), map.height()), |x, y| {
                    Some(meeting.index(map.tile(&grid, x, y).corners()))
                });
            }
            Stroke::Rules(matching, rules) => self.paint_set(top, *matching, rules),
            Stroke::Loose(slots) => {
                // A cell stays free between them.
                let (width, height) = (self.plots.width, self.plots.height - brushes[top].rows_below);
                let slot_at = |x: u32, y: u32| {
                    slots
                        .get((y / 2 * width.div_ceil(2) + x / 2) as usize)
                        .filter(|_| (x | y).is_multiple_of(2))
                        .copied()
                };
                self.paint(top, (width, height), slot_at);
            }
            Stroke::Unused => {}
        }
    }

    /// Paints a layer with one of each tile that `original_at` names.
    fn paint(&mut self, brush: usize, (columns, rows): (u32, u32), original_at: impl Fn(u32, u32) -> Option<u32>) {
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            if let Some(original) = original_at(x, y) {
                let slot = self.brushes[brush].picker.pick(original, self.dice[brush].roll());
                self.example.layers[brush].push(Placed { x: self.origin.0 + x, y: self.origin.1 + y, slot });
            }
        }
    }

    fn paint_terrain(&mut self, brush: usize, map: &AutotileMap, lookup: &Lookup, outside: Option<u32>) {
        self.paint(brush, lookup.grid_size(map.width(), map.height()), |x, y| {
            map.sheet_index(lookup, 1, x, y).or(outside)
        });
        let places = (0..).zip(map.cells()).filter(|(_, terrain)| **terrain == 1).map(|(place, _)| place);
        let (left, top) = self.origin;
        self.example.cells[brush].extend(places.map(|place| (left + place % map.width(), top + place / map.width())));
    }

    /// One of the terrains that meet lies wherever it or a higher one does.
    fn paint_level(&mut self, brush: usize) {
        let Stroke::Stacked { lookup, level, terrains } = &self.brushes[brush].stroke else { return };
        let all = AutotileMap::meeting_sample(*terrains);
        let cells = all.cells().iter().map(|terrain| u8::from(terrain >= level)).collect();
        let outside = if *level == 0 { Outside::Terrain } else { Outside::Empty };
        let map = AutotileMap::from_cells(all.width(), all.height(), cells, outside).expect("it has as many cells");
        self.paint_terrain(brush, &map, lookup, None);
    }

    /// An island of one terrain in another, for the pair of which the set has the most tiles.
    fn paint_set(&mut self, brush: usize, matching: Matching, rules: &[(Rule, u32)]) {
        let mut pairs = FxHashMap::<(u8, Option<u8>), FxHashMap<Mask, u32>>::default();
        let counted = matching.pattern(Mask(255));
        let shown = |rule: Rule| {
            Direction::ALL.into_iter().filter(move |&to| counted.has(to)).map(move |to| rule.around[to as usize])
        };
        let mut grounds: Vec<_> = rules.iter().flat_map(|(rule, _)| shown(*rule)).collect();
        grounds.sort_unstable();
        grounds.dedup();
        for &(rule, slot) in rules {
            let (low, high) = (shown(rule).min().flatten(), shown(rule).max().flatten());
            let others = grounds.iter().copied().filter(|&other| if low == high { other != low } else { other == low });
            for other in others.filter(|_| shown(rule).all(|ground| ground == low || ground == high)) {
                let Some(island) = high.max(other) else { continue };
                let mask = Mask::from_neighbours(|to| rule.around[to as usize] == Some(island));
                pairs.entry((island, high.min(other))).or_default().entry(mask).or_insert(slot);
            }
        }
        let Some((_, tiles)) = pairs.into_iter().max_by_key(|(pair, tiles)| (tiles.len(), *pair)) else { return };
        // This table gives each neighbourhood's own pattern in place of a slot.
        let patterns =
            Lookup { matching, cells: std::array::from_fn(|raw| matching.pattern(Mask(raw as u8)).0.into()) };
        let (mut map, sea) = (self.plots.island(0), (matching == Matching::Corners).then_some(0));
        // Many sets have only the nine tiles of a rectangle, which would leave holes in the island.
        if Mask::all().map(|raw| matching.pattern(raw)).any(|mask| mask != Mask(0) && !tiles.contains_key(&mask)) {
            map = AutotileMap::new(self.plots.width, self.plots.height);
            let (shore, island) = (self.plots.shore, self.plots.island);
            map.fill(shore..shore + island[0].len() as u32, shore..shore + island.len() as u32, 1);
        }
        let slot_at = |x, y| tiles.get(&Mask(map.sheet_index(&patterns, 1, x, y).or(sea)? as u8)).copied();
        self.paint(brush, patterns.grid_size(map.width(), map.height()), slot_at);
    }
}

fn lookup_of(layout: &str) -> Lookup {
    Layout::built_in(layout).and_then(|layout| layout.lookup()).expect("it is a built-in layout of a pack")
}

/// Numbers with commas between them, and a line for each row.
pub(super) fn rows_of(numbers: &[u32], width: u32) -> String {
    let mut text = String::with_capacity(3 * numbers.len());
    for row in numbers.chunks(width as usize) {
        for &number in row {
            // Most have one digit, and formatting them would be most of the work.
            match char::from_digit(number, 10) {
                Some(digit) => text.extend([digit, ',']),
                None => put!(text, "{number},"),
            }
        }
        text.push('\n');
    }
    text.truncate(text.len().saturating_sub(2));
    text
}
