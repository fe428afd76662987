//! Where a tile belongs on a map.

use crate::autotile::{Corner, Direction, Mask};

/// The terrain at a tile's centre and in each direction. Terrains are numbered within the tileset, and `None` is the
/// outside: nothing, or the base that the tileset is drawn over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rule {
    pub(crate) centre: Option<u8>,
    /// In the order of [`Direction::ALL`]. A direction that the tileset does not match is `None`.
    pub(crate) around: [Option<u8>; 8],
}

impl Rule {
    /// The rule for a tile of a tileset's only terrain.
    pub(crate) fn of(pattern: Mask) -> Self {
        Self { centre: Some(0), around: Direction::ALL.map(|direction| pattern.has(direction).then_some(0)) }
    }

    /// The rule for a corner tile with these terrains, by corner. Its centre is the commonest, and of those the highest.
    pub(crate) fn of_corners(terrains: [u8; 4]) -> Self {
        let mut around = [None; 8];
        for corner in Corner::ALL {
            around[corner.diagonal() as usize] = Some(terrains[corner as usize]);
        }
        let share = |terrain: &u8| (terrains.iter().filter(|other| *other == terrain).count(), *terrain);
        Self { centre: terrains.into_iter().max_by_key(share), around }
    }

    /// The terrain at each corner, with the first one for the outside.
    pub(crate) fn corners(self) -> [u8; 4] {
        Corner::ALL.map(|corner| self.around[corner.diagonal() as usize].unwrap_or(0))
    }

    /// The directions that hold any terrain of the tileset.
    pub(crate) fn pattern(self) -> Mask {
        Mask::from_neighbours(|direction| self.around[direction as usize].is_some())
    }
}
