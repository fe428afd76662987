//! Terrains that meet: which tile shows any four of them at its corners.

use crate::diagnostic::{Result, error};

/// The numbering of the tiles in a pack's `PACK.meet.png`.
///
/// Terrains count from 0 in the order of `meet`. Each one's tiles follow those that need only lower terrains, so adding
/// a terrain moves none.
///
/// ```
/// use blobtile::{AutotileMap, Layout, Meeting};
///
/// // An empty cell is the lowest terrain.
/// const SAND: u8 = 1;
/// const GRASS: u8 = 2;
///
/// let (meeting, grid) = (Meeting::new(3)?, Layout::built_in("dual-grid")?.lookup()?);
/// let mut map = AutotileMap::new(8, 8);
/// map.set(2, 2, SAND);
/// map.set(3, 2, GRASS);
/// for tile in map.drain_tiles(&grid) {
///     let index = meeting.index(tile.corners());
///     // Draw that tile, of a sheet with `Meeting::COLUMNS` columns, at (tile.x, tile.y).
/// #   assert!((1..81).contains(&index));
/// }
/// # Ok::<(), blobtile::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    /// How many variants each terrain's fill has, counting the first.
    fills: Vec<u32>,
    /// For each place in [`Self::patterns`], its tile.
    tiles: Vec<u32>,
}

impl Meeting {
    /// How many tiles stand in a row of the sheet.
    pub const COLUMNS: u32 = 9;
    /// The most terrains that may meet. They take 625 tiles.
    pub const MAX_TERRAINS: usize = 5;

    /// The numbering for so many terrains, none of whose fills has variants.
    pub fn new(terrains: usize) -> Result<Self> {
        Self::with_fills(&vec![1; terrains.min(Self::MAX_TERRAINS + 1)])
    }

    /// The numbering for terrains whose fills have so many variants each, counting the first.
    pub fn with_fills(fills: &[u32]) -> Result<Self> {
        if !(2..=Self::MAX_TERRAINS).contains(&fills.len()) {
            return Err(error!("the limit is 2 to {} terrains that meet", Self::MAX_TERRAINS));
        }
        let fills: Vec<_> = fills.iter().map(|&count| count.max(1)).collect();
        let mut meeting = Self { tiles: vec![0; fills.len().pow(4)], fills };
        let (patterns, mut next) = (meeting.patterns().collect::<Vec<_>>(), 0_u32);
        for (highest, variants) in (0..).zip(&meeting.fills) {
            for (place, _) in patterns.iter().enumerate().filter(|(_, corners)| corners.iter().max() == Some(&highest))
            {
                meeting.tiles[place] = next;
                next += 1;
            }
            next = next.saturating_add(variants - 1);
        }
        Ok(meeting)
    }

    /// The tile with these terrains at its NW, NE, SW and SE corners. One past the last counts as the last.
    pub fn index(&self, corners: [u8; 4]) -> u32 {
        let count = self.fills.len();
        self.tiles[corners.iter().fold(0, |place, &terrain| place * count + usize::from(terrain).min(count - 1))]
    }

    /// The tiles that show nothing but one terrain: the one that [`index`](Self::index) gives, and then its variants.
    pub fn fills(&self, terrain: u8) -> std::ops::Range<u32> {
        let first = self.index([terrain; 4]);
        first..first + self.fills[usize::from(terrain).min(self.fills.len() - 1)]
    }

    /// Every way in which the terrains can share a tile.
    pub fn patterns(&self) -> impl Iterator<Item = [u8; 4]> + use<> {
        let count = self.fills.len();
        (0..count.pow(4)).map(move |place| [3, 2, 1, 0].map(|digit| (place / count.pow(digit) % count) as u8))
    }
}
