//! The four quarters of a tile, and the five things that each can show.

use super::{Direction, Mask, Side, Transform};

/// A quarter's place in its tile, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the points of the compass")]
pub enum Corner {
    NW,
    NE,
    SW,
    SE,
}

impl Corner {
    /// All four, in reading order.
    pub const ALL: [Self; 4] = [Self::NW, Self::NE, Self::SW, Self::SE];

    /// Whether it is in the tile's right half.
    pub const fn is_east(self) -> bool {
        self as u8 & 1 != 0
    }

    /// Whether it is in the tile's lower half.
    pub const fn is_south(self) -> bool {
        self as u8 & 2 != 0
    }

    /// The side above or below it.
    pub const fn vertical(self) -> Side {
        if self.is_south() { Side::S } else { Side::N }
    }

    /// The side beside it.
    pub const fn horizontal(self) -> Side {
        if self.is_east() { Side::E } else { Side::W }
    }

    /// The neighbour that it points at.
    pub const fn diagonal(self) -> Direction {
        [Direction::NW, Direction::NE, Direction::SW, Direction::SE][self as usize]
    }

    /// The other corner in its row.
    pub const fn beside(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The other corner in its column.
    pub const fn above_or_below(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// The corner across the tile's centre.
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 3]
    }

    /// Where it lies once its tile is mirrored or turned.
    pub fn transformed(self, transform: Transform) -> Self {
        let moved = transform.apply(Mask(self.diagonal().weight()));
        Self::ALL.into_iter().find(|corner| moved.has(corner.diagonal())).expect("a corner stays a corner")
    }
}

/// What a quarter shows, given the three neighbours that it looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuarterKind {
    /// Neither the neighbour above or below nor the one beside is terrain.
    Outer,
    /// Only the neighbour above or below is.
    VerticalEdge,
    /// Only the neighbour beside is.
    HorizontalEdge,
    /// Both are, but not the diagonal one.
    Inner,
    /// All three are.
    Solid,
}

impl QuarterKind {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Outer, Self::VerticalEdge, Self::HorizontalEdge, Self::Inner, Self::Solid];

    /// Its word in layout files and JSON.
    pub const fn key(self) -> &'static str {
        ["outer", "v_edge", "h_edge", "inner", "solid"][self as usize]
    }

    /// Its name in a sentence.
    pub const fn name(self) -> &'static str {
        ["outer corner", "vertical edge", "horizontal edge", "inner corner", "solid"][self as usize]
    }

    /// Whether the terrain goes on past one side of a quarter of this kind at this corner.
    ///
    /// ```
    /// use blobtile::{Corner, QuarterKind, Side};
    ///
    /// let west_edge = |side| QuarterKind::VerticalEdge.joins(Corner::NW, side);
    /// assert_eq!([Side::N, Side::E, Side::S, Side::W].map(west_edge), [true, true, true, false]);
    /// ```
    pub fn joins(self, corner: Corner, side: Side) -> bool {
        match self {
            Self::Outer => side != corner.vertical() && side != corner.horizontal(),
            Self::VerticalEdge => side != corner.horizontal(),
            Self::HorizontalEdge => side != corner.vertical(),
            Self::Inner | Self::Solid => true,
        }
    }
}

impl Mask {
    /// What the tile shows at one corner.
    pub const fn quarter(self, corner: Corner) -> QuarterKind {
        match (self.has(corner.vertical().direction()), self.has(corner.horizontal().direction())) {
            (false, false) => QuarterKind::Outer,
            (true, false) => QuarterKind::VerticalEdge,
            (false, true) => QuarterKind::HorizontalEdge,
            (true, true) if self.has(corner.diagonal()) => QuarterKind::Solid,
            (true, true) => QuarterKind::Inner,
        }
    }

    /// What the tile shows at each of [`Corner::ALL`].
    ///
    /// ```
    /// use blobtile::{Mask, QuarterKind::*};
    ///
    /// assert_eq!(Mask(28).quarters(), [Outer, HorizontalEdge, VerticalEdge, Solid]);
    /// ```
    pub fn quarters(self) -> [QuarterKind; 4] {
        Corner::ALL.map(|corner| self.quarter(corner))
    }
}
