//! Wang tiles, and a seeded search for a tiling with any set of them.

mod complete;

use std::collections::VecDeque;
use std::fmt;

use super::{Side, Sides, ones};
use complete::fill_complete;

/// A square tile with a colour on each edge. Tiles may touch where their colours agree.
///
/// ```
/// use blobtile::{Side, WangTile};
///
/// let tile = WangTile([1, 2, 0, 0]);
/// assert_eq!(tile.rotate(), WangTile([0, 1, 2, 0]));
/// assert!(tile.can_connect(WangTile([0, 0, 0, 2]), Side::E));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WangTile(
    /// The colours of the north, east, south and west edges.
    pub [u8; 4],
);

impl WangTile {
    /// The colour of one edge.
    pub const fn edge(self, side: Side) -> u8 {
        self.0[side as usize]
    }

    /// Whether `other` may stand on this tile's `side`.
    pub const fn can_connect(self, other: Self, side: Side) -> bool {
        self.edge(side) == other.edge(side.opposite())
    }

    /// The tile turned a quarter clockwise.
    pub const fn rotate(self) -> Self {
        let [n, e, s, w] = self.0;
        Self([w, n, e, s])
    }

    /// What [`fill_wang`] gives for the tiles of the 16 side patterns, tile by tile and without end.
    pub(crate) fn side_patterns(width: u32, seed: u64) -> impl Iterator<Item = Sides> {
        let patterns: Vec<_> = (0..16).filter_map(Sides::new).collect();
        let set: Vec<_> = patterns.iter().map(|&sides| Self::from(sides)).collect();
        fill_complete(&set, width, seed).expect("the 16 patterns are complete").map(move |tile| patterns[tile])
    }
}

impl From<Sides> for WangTile {
    /// Colour 1 where the side joins, and 0 where it is open.
    fn from(sides: Sides) -> Self {
        Self(Side::ALL.map(|side| sides.has(side).into()))
    }
}

/// The search found no tiling: the set has none of that size, it hides them too well, or memory is too small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoTiling;

impl fmt::Display for NoTiling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no tiling of that size was found with these tiles")
    }
}

impl std::error::Error for NoTiling {}

/// Fills a rectangle so that all touching edges agree, and returns indices into `set`, row by row.
///
/// A seed gives the same tiling on every machine. The effort is bounded by a multiple of the number of cells.
///
/// ```
/// use blobtile::{Side, WangTile, fill_wang};
///
/// let set = [WangTile([0, 1, 0, 0]), WangTile([0, 0, 0, 1])];
/// let row = fill_wang(&set, 8, 1, 42)?;
/// assert!(row.windows(2).all(|pair| set[pair[0]].can_connect(set[pair[1]], Side::E)));
/// assert!(fill_wang(&set[..1], 8, 1, 42).is_err());
/// # Ok::<(), blobtile::NoTiling>(())
/// ```
pub fn fill_wang(set: &[WangTile], width: u32, height: u32, seed: u64) -> Result<Vec<usize>, NoTiling> {
    let cells = (width as usize).checked_mul(height as usize).ok_or(NoTiling)?;
    if set.is_empty() {
        return if cells == 0 { Ok(Vec::new()) } else { Err(NoTiling) };
    }
    let mut tiling = with_room(cells)?;
    if let Some(tiles) = fill_complete(set, width, seed) {
        tiling.extend(tiles.take(cells));
        return Ok(tiling);
    }
    let mut search = Search::new(set, width as usize, cells)?;
    let mut rng = fastrand::Rng::with_seed(seed);
    // Choices older than a few rows are final, which keeps the memory for undoing small.
    let reach = 4 * width as usize + 1024;
    let mut choices: VecDeque<Choice> = VecDeque::new();
    if !(0..cells).all(|cell| search.spread_from(cell)) {
        return Err(NoTiling);
    }
    search.trail.clear();
    let mut cell = 0;
    while cell < cells {
        let count = search.candidates(cell).count() as u32;
        let tile = search.candidates(cell).nth(rng.u32(..count) as usize).ok_or(NoTiling)?;
        let before = search.trail.len();
        let mut holds = search.narrow(cell, |other| other == tile) && search.spread_from(cell);
        choices.push_back(Choice { cell, tile, removals: search.trail.len() - before });
        cell += 1;
        while !holds {
            let wrong = choices.pop_back().filter(|_| search.effort_left > 0).ok_or(NoTiling)?;
            search.undo(wrong.removals);
            cell = wrong.cell;
            let before = search.trail.len();
            holds = search.narrow(cell, |other| other != wrong.tile) && search.spread_from(cell);
            match choices.back_mut() {
                Some(earlier) => earlier.removals += search.trail.len() - before,
                None => search.trail.clear(),
            }
        }
        if choices.len() > reach {
            search.trail.drain(..choices.pop_front().map_or(0, |oldest| oldest.removals));
        }
    }
    for cell in 0..cells {
        tiling.push(search.candidates(cell).next().ok_or(NoTiling)?);
    }
    Ok(tiling)
}

/// An empty list with room for so many items. An allocation that simply failed would abort the caller's game.
fn with_room<T>(count: usize) -> Result<Vec<T>, NoTiling> {
    let mut list = Vec::new();
    list.try_reserve_exact(count).map_err(|_| NoTiling)?;
    Ok(list)
}

struct Choice {
    cell: usize,
    tile: usize,
    /// How many entries of the trail follow from it.
    removals: usize,
}

/// The tiles still possible in each cell, kept so that each has a partner in every neighbour.
struct Search<'a> {
    set: &'a [WangTile],
    width: usize,
    cells: usize,
    words: usize,
    /// `words` words for each cell, a bit for each tile.
    possible: Vec<u64>,
    /// Places in `possible` with their earlier values.
    trail: VecDeque<(usize, u64)>,
    queue: Vec<usize>,
    effort_left: usize,
}

impl<'a> Search<'a> {
    fn new(set: &'a [WangTile], width: usize, cells: usize) -> Result<Self, NoTiling> {
        let all: Vec<u64> = set.chunks(64).map(|word| u64::MAX >> (64 - word.len())).collect();
        let length = cells.checked_mul(all.len()).ok_or(NoTiling)?;
        let mut possible = with_room(length)?;
        possible.extend(all.iter().cycle().take(length));
        Ok(Self {
            set,
            width,
            cells,
            words: all.len(),
            possible,
            trail: VecDeque::new(),
            queue: Vec::new(),
            effort_left: cells.saturating_mul(64).saturating_add(200_000),
        })
    }

    fn candidates(&self, cell: usize) -> impl Iterator<Item = usize> {
        let words = self.possible[cell * self.words..][..self.words].iter().enumerate();
        words.flat_map(|(i, &word)| ones(word).map(move |bit| 64 * i + bit))
    }

    /// Drops the tiles that `keep` refuses, and says whether any is left.
    fn narrow(&mut self, cell: usize, keep: impl Fn(usize) -> bool) -> bool {
        let mut any = false;
        for i in 0..self.words {
            let place = cell * self.words + i;
            let old = self.possible[place];
            let new = ones(old).fold(0, |new, bit| new | u64::from(keep(64 * i + bit)) << bit);
            if new != old {
                self.trail.push_back((place, old));
                self.possible[place] = new;
            }
            any |= new != 0;
        }
        any
    }

    /// Drops the tiles that have lost their partners, outward from a cell. False at a dead end.
    fn spread_from(&mut self, start: usize) -> bool {
        let set = self.set;
        self.queue.clear();
        self.queue.push(start);
        while let Some(cell) = self.queue.pop() {
            if self.effort_left == 0 {
                return false;
            }
            self.effort_left -= 1;
            for side in Side::ALL {
                let Some(next) = self.neighbour(cell, side) else { continue };
                let mut colours = [false; 256];
                self.candidates(cell).for_each(|tile| colours[set[tile].edge(side) as usize] = true);
                let before = self.trail.len();
                if !self.narrow(next, |tile| colours[set[tile].edge(side.opposite()) as usize]) {
                    return false;
                }
                if self.trail.len() > before {
                    self.queue.push(next);
                }
            }
        }
        true
    }

    fn neighbour(&self, cell: usize, side: Side) -> Option<usize> {
        match side {
            Side::N => cell.checked_sub(self.width),
            Side::S => Some(cell + self.width).filter(|&below| below < self.cells),
            Side::W => (!cell.is_multiple_of(self.width)).then(|| cell - 1),
            Side::E => Some(cell + 1).filter(|right| !right.is_multiple_of(self.width)),
        }
    }

    fn undo(&mut self, removals: usize) {
        for (place, old) in self.trail.drain(self.trail.len() - removals..).rev() {
            self.possible[place] = old;
        }
    }
}
