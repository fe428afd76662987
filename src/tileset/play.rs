//! What a terrain means to a game, beyond how it looks.

use super::Collision;
use crate::drawing::Data;

/// Which part of a terrain's tiles casts shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occluder {
    /// Nothing does.
    #[default]
    None,
    /// The whole map cell.
    Box,
    /// The terrain's own outline.
    Outline,
}

impl Occluder {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Box, Self::Outline];

    pub(crate) fn key(self) -> &'static str {
        self.shape().key()
    }

    /// The kind of collision that has the same shapes.
    pub(crate) fn shape(self) -> Collision {
        [Collision::None, Collision::Box, Collision::Outline][self as usize]
    }
}

/// The game data of one terrain. The shapes that follow from it are on its tiles.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GameData {
    pub(crate) collision: Collision,
    /// Whether bodies pass up through its shapes.
    pub(crate) is_one_way: bool,
    /// The engine's physics layer, from 1.
    pub(crate) collision_layer: Option<u32>,
    pub(crate) occluder: Occluder,
    /// Whether agents find paths over it.
    pub(crate) has_navigation: bool,
    pub(crate) z_index: Option<i32>,
    /// Where its tiles sort, in pixels down from the cell's centre.
    pub(crate) y_sort: Option<i32>,
    /// The user's values for every tile. They win over those that a single tile has.
    pub(crate) data: Data,
}
