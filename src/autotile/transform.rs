//! Turning and mirroring masks.

use super::Mask;

/// One of the eight symmetries of a square: an east-west mirroring or none, then clockwise quarter turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Transform {
    mirrored: bool,
    turns: u8,
}

impl Transform {
    /// Changes nothing.
    pub const IDENTITY: Self = Self::new(false, 0);

    /// Mirrors east and west if `mirrored`, then turns clockwise by `turns` quarters.
    pub const fn new(mirrored: bool, turns: u8) -> Self {
        Self { mirrored, turns: turns % 4 }
    }

    /// Whether it begins by swapping east and west.
    pub const fn is_mirrored(self) -> bool {
        self.mirrored
    }

    /// Its clockwise quarter turns, 0 to 3.
    pub const fn turns(self) -> u8 {
        self.turns
    }

    /// The transform that undoes it.
    pub const fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(false, 4 - self.turns) }
    }

    /// The mask of a tile that was mirrored and turned so.
    pub const fn apply(self, mask: Mask) -> Mask {
        let start = if self.mirrored { mask.mirror() } else { mask };
        Mask(start.0.rotate_left(2 * self.turns as u32))
    }
}

impl Mask {
    /// The neighbourhood turned a quarter clockwise.
    pub const fn rotate(self) -> Self {
        Transform::new(false, 1).apply(self)
    }

    /// The neighbourhood with east and west swapped.
    pub const fn mirror(self) -> Self {
        Self(self.0.reverse_bits().rotate_left(1))
    }

    /// The lowest mask that this one can be turned into, and the transform that leads back.
    ///
    /// The 47 tiles have 15 such forms.
    ///
    /// ```
    /// use blobtile::Mask;
    ///
    /// let (form, back) = Mask(112).canonical();
    /// assert_eq!((form, back.turns()), (Mask(7), 2));
    /// assert_eq!(back.apply(form), Mask(112));
    /// ```
    pub fn canonical(self) -> (Self, Transform) {
        self.lowest_among(4)
    }

    /// Like [`canonical`](Self::canonical), with mirroring allowed too. The 47 tiles have 14 such forms.
    pub fn canonical_with_mirroring(self) -> (Self, Transform) {
        self.lowest_among(8)
    }

    fn lowest_among(self, transforms: u8) -> (Self, Transform) {
        (1..transforms)
            .map(|i| Transform::new(i >= 4, i))
            .map(|back| (back.inverse().apply(self), back))
            .fold((self, Transform::IDENTITY), |best, next| if next.0 < best.0 { next } else { best })
    }
}
