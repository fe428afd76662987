//! Where a tile belongs on a map.

use crate::autotile::{Direction, Mask};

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

    /// The directions that hold any terrain of the tileset.
    pub(crate) fn pattern(self) -> Mask {
        Mask::from_neighbours(|direction| self.around[direction as usize].is_some())
    }
}
