//! Which tiles of a sheet a map shows, on its cells or on the dual grid.

use super::{AutotileMap, EMPTY, Outside};
use crate::autotile::{Corner, Mask};
use crate::layout::{Lookup, Matching};

/// A place whose tile has to be drawn anew.
#[derive(Clone, Copy, Debug)]
pub struct TileChange<'a> {
    /// Its column.
    pub x: u32,
    /// Its row.
    pub y: u32,
    lookup: &'a Lookup,
    beneath: Beneath,
}

/// What lies under a tile.
#[derive(Clone, Copy, Debug)]
enum Beneath {
    /// One cell, with its terrain and its neighbours of that terrain.
    Cell(u8, Mask),
    /// The terrain at each corner. `None` is past an edge that every terrain runs on from.
    Corners([Option<u8>; 4]),
}

impl TileChange<'_> {
    /// The cell of the sheet to draw here on one terrain's layer; `None` if that layer is empty here.
    pub fn index(&self, terrain: u8) -> Option<u32> {
        let mask = match self.beneath {
            _ if terrain == EMPTY => None,
            Beneath::Cell(own, mask) => (own == terrain).then_some(mask),
            Beneath::Corners(terrains) => {
                let held = Corner::ALL.into_iter().filter(|&at| terrains[at as usize].is_none_or(|own| own == terrain));
                Some(Mask(held.map(|corner| corner.diagonal().weight()).sum())).filter(|corners| corners.0 != 0)
            }
        };
        mask.map(|mask| self.lookup.cell(mask))
    }

    /// The terrain under each of its corners, NW, NE, SW and SE, for a [`Meeting`](crate::Meeting). Past an edge that
    /// terrain runs on from, it is the highest of the others.
    pub fn corners(&self) -> [u8; 4] {
        match self.beneath {
            Beneath::Cell(terrain, _) => [terrain; 4],
            Beneath::Corners(terrains) => {
                let highest = terrains.into_iter().max().flatten().unwrap_or(EMPTY);
                terrains.map(|terrain| terrain.unwrap_or(highest))
            }
        }
    }
}

impl AutotileMap {
    /// The cell of the sheet to draw at a place on one terrain's layer; `None` where that layer is empty.
    ///
    /// A dual grid has a column and a row more than the map, and its tile (x, y) is centred on the top left corner of
    /// the cell (x, y). Editing a cell changes the four tiles at its corners.
    ///
    /// ```
    /// use blobtile::{AutotileMap, Layout};
    ///
    /// let mut map = AutotileMap::new(1, 1);
    /// map.set(0, 0, 1);
    /// assert_eq!(map.sheet_index(&Layout::built_in("godot")?.lookup()?, 1, 0, 0), Some(36));
    /// assert_eq!(map.sheet_index(&Layout::built_in("dual-grid")?.lookup()?, 1, 1, 1), Some(15));
    /// # Ok::<(), blobtile::Error>(())
    /// ```
    pub fn sheet_index(&self, lookup: &Lookup, terrain: u8, x: u32, y: u32) -> Option<u32> {
        self.tile(lookup, x, y).index(terrain)
    }

    /// Yields each place whose tile may have changed since the last drain, for any layout. On a dual grid the places
    /// are those of [`sheet_index`](Self::sheet_index), and one may come more than once.
    pub fn drain_tiles<'a>(&mut self, lookup: &'a Lookup) -> impl Iterator<Item = TileChange<'a>> {
        let mut places = Vec::new();
        std::iter::from_fn(move || {
            if places.is_empty() {
                let change = self.next_change()?;
                if lookup.matching() != Matching::Corners {
                    return Some(self.tile(lookup, change.x, change.y));
                }
                for y in self.lines_along(change.y, self.height()) {
                    places.extend(self.lines_along(change.x, self.width()).map(|x| (x, y)));
                }
            }
            places.pop().map(|(x, y)| self.tile(lookup, x, y))
        })
    }

    /// The columns, or the rows, of the dual grid that touch one of the map's. On a map that wraps, the first and the
    /// last lie on each other.
    fn lines_along(&self, cell: u32, length: u32) -> impl Iterator<Item = u32> + use<> {
        let wraps = self.grid.outside == Outside::Wrap;
        let far = [(wraps && cell == 0).then_some(length), (wraps && cell + 1 == length).then_some(0)];
        [cell, cell + 1].into_iter().chain(far.into_iter().flatten())
    }

    /// The tile at one of the places of [`sheet_index`](Self::sheet_index).
    pub fn tile<'a>(&self, lookup: &'a Lookup, x: u32, y: u32) -> TileChange<'a> {
        let beneath = if lookup.matching() == Matching::Corners && x <= self.width() && y <= self.height() {
            let step = |at: u32, onward: bool| i64::from(at) - i64::from(!onward);
            Beneath::Corners(Corner::ALL.map(|at| self.grid.terrain(step(x, at.is_east()), step(y, at.is_south()))))
        } else {
            Beneath::Cell(self.get(x, y), self.blob(x, y).map_or(Mask(0), |blob| blob.mask()))
        };
        TileChange { x, y, lookup, beneath }
    }
}
