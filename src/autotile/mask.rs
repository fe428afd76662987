//! Neighbourhoods as numbers: the 256 raw masks, the 47 that look different, and the 16 side patterns.

use super::Corner;

/// Where a neighbour lies, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Direction {
    N,
    NE,
    E,
    SE,
    S,
    SW,
    W,
    NW,
}

impl Direction {
    /// All eight, in the order of their weights.
    pub const ALL: [Self; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    /// Its weight in a [`Mask`]: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128.
    pub const fn weight(self) -> u8 {
        1 << self as u8
    }

    /// The step to that neighbour. `y` grows southward.
    pub const fn step(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    /// Its place among the 3x3 cells in reading order.
    pub(crate) const fn place_in_3x3(self) -> usize {
        (3 * self.step().1 + self.step().0 + 4) as usize
    }
}

/// A side of a tile, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Side {
    N,
    E,
    S,
    W,
}

impl Side {
    /// All four, in the order of their weights in [`Sides`].
    pub const ALL: [Self; 4] = [Self::N, Self::E, Self::S, Self::W];

    /// The side of the neighbour that touches this one.
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// Where the neighbour on this side lies.
    pub const fn direction(self) -> Direction {
        Direction::ALL[2 * self as usize]
    }
}

/// A raw mask: the sum of the [weights](Direction::weight) of a cell's terrain neighbours.
///
/// ```
/// use blobtile::Mask;
///
/// // A corner counts only when both sides next to it are set.
/// assert_eq!(Mask(170).reduce().mask(), Mask(0));
/// assert_eq!(Mask(1 + 2 + 4).reduce().mask(), Mask(7));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask(pub u8);

impl Mask {
    /// The weights of the four sides.
    pub(crate) const SIDES: u8 = 0b0101_0101;

    /// All 256, ascending.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).map(Self)
    }

    /// The mask whose neighbours are those that `is_terrain` accepts.
    pub fn from_neighbours(mut is_terrain: impl FnMut(Direction) -> bool) -> Self {
        Self(Direction::ALL.into_iter().filter(|&d| is_terrain(d)).map(Direction::weight).sum())
    }

    /// Whether that neighbour is terrain.
    pub const fn has(self, direction: Direction) -> bool {
        self.0 & direction.weight() != 0
    }

    /// The tile that this neighbourhood draws.
    pub const fn reduce(self) -> Blob {
        Blob(REDUCTION[self.0 as usize])
    }

    /// The corners that are set but cannot be seen, since a side next to them is clear.
    pub const fn hidden_corners(self) -> Self {
        let (mut hidden, mut i) = (0, 0);
        while i < 4 {
            let corner = Corner::ALL[i];
            if !(self.has(corner.vertical().direction()) && self.has(corner.horizontal().direction())) {
                hidden |= corner.diagonal().weight();
            }
            i += 1;
        }
        Self(self.0 & hidden)
    }

    /// The 4-bit mask of the same neighbourhood.
    pub const fn sides(self) -> Sides {
        Sides(self.0 & 1 | self.0 >> 1 & 2 | self.0 >> 2 & 4 | self.0 >> 3 & 8)
    }
}

/// One of the 47 tiles: a mask with no hidden corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Blob(u8);

impl Blob {
    /// All 47, by ascending mask.
    pub const ALL: [Self; 47] = {
        let (mut all, mut i) = ([Self(0); 47], 0);
        while i < 47 {
            all[i] = Self(i as u8);
            i += 1;
        }
        all
    };

    /// The tile with terrain all around it.
    pub const FILL: Self = Mask(255).reduce();

    /// The tile with exactly this mask, or `None` if the mask has a hidden corner.
    pub const fn new(mask: Mask) -> Option<Self> {
        if mask.hidden_corners().0 == 0 { Some(mask.reduce()) } else { None }
    }

    /// Its reduced mask.
    pub const fn mask(self) -> Mask {
        MASKS[self.index()]
    }

    /// Its place among the 47 ascending masks, which is its index in the default sheet.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A 4-bit mask: N 1, E 2, S 4, W 8.
///
/// ```
/// use blobtile::{Mask, Sides};
///
/// assert_eq!(Mask(28).sides().bits(), 2 + 4);
/// assert_eq!(Sides::new(2 + 4).map(Sides::mask), Some(Mask(20)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sides(u8);

impl Sides {
    /// `None` past 15.
    pub const fn new(bits: u8) -> Option<Self> {
        if bits < 16 { Some(Self(bits)) } else { None }
    }

    /// Its number, 0 to 15.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether the neighbour on that side is terrain.
    pub const fn has(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    /// The 8-bit mask with these sides and no corner.
    pub const fn mask(self) -> Mask {
        Mask(self.0 & 1 | (self.0 & 2) << 1 | (self.0 & 4) << 2 | (self.0 & 8) << 3)
    }
}

/// The (column, row) of the default 12x4 sheet that a raw mask draws.
///
/// ```
/// assert_eq!(blobtile::bitmask_to_cell(255), (10, 3));
/// assert_eq!(blobtile::bitmask_to_cell(170), (0, 0));
/// ```
pub const fn bitmask_to_cell(raw: u8) -> (u32, u32) {
    let index = Mask(raw).reduce().index() as u32;
    (index % 12, index / 12)
}

const MASKS: [Mask; 47] = TABLES.0;
const REDUCTION: &[u8; 256] = &TABLES.1;

/// Clearing hidden corners only lowers a mask, so each one's index is known by the time it is needed.
const TABLES: ([Mask; 47], [u8; 256]) = {
    let (mut masks, mut reduction) = ([Mask(0); 47], [0; 256]);
    let (mut found, mut raw) = (0, 0);
    while raw < 256 {
        let hidden = Mask(raw as u8).hidden_corners().0 as usize;
        if hidden == 0 {
            masks[found] = Mask(raw as u8);
            reduction[raw] = found as u8;
            found += 1;
        } else {
            reduction[raw] = reduction[raw - hidden];
        }
        raw += 1;
    }
    assert!(found == 47);
    (masks, reduction)
};
