//! Which parts of a layout can touch in a map, and along which sides.

use std::collections::BTreeSet;

use crate::autotile::{Blob, Corner, Mask, QuarterKind, Side};
use crate::layout::Recipe;

/// Two parts that some map puts side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Contact {
    /// Places in the recipe's parts: the western or upper one, then the other.
    pub(super) parts: [usize; 2],
    pub(super) is_stacked: bool,
    /// Parts in two tiles may come from two variants.
    pub(super) is_between_tiles: bool,
    /// Whether the terrain's outline runs from the one into the other.
    pub(super) has_outline: bool,
}

impl Contact {
    /// The side of each part that touches the other.
    pub(super) fn sides(self) -> [Side; 2] {
        if self.is_stacked { [Side::S, Side::N] } else { [Side::E, Side::W] }
    }
}

/// Each contact once. A part that stands in for another kind is known not to fit, and is left out there.
pub(super) fn contacts(recipe: &Recipe) -> Vec<Contact> {
    let mut found = BTreeSet::new();
    for is_stacked in [false, true] {
        let across = |corner: Corner| if is_stacked { corner.above_or_below() } else { corner.beside() };
        let mut add = |quarters: [(Blob, Corner); 2], is_between_tiles: bool| {
            let parts = quarters.map(|(blob, corner)| recipe.tiles[blob.index()][corner as usize]);
            let kinds = quarters.map(|(blob, corner)| blob.mask().quarter(corner));
            if parts.map(|part| recipe.parts[part].kind) == kinds {
                let along = if is_stacked { QuarterKind::VerticalEdge } else { QuarterKind::HorizontalEdge };
                let has_outline = [QuarterKind::Outer, along].contains(&kinds[0])
                    || (is_between_tiles && kinds[0] == QuarterKind::Inner);
                found.insert(Contact { parts, is_stacked, is_between_tiles, has_outline });
            }
        };
        for near in [Corner::NW, if is_stacked { Corner::NE } else { Corner::SW }] {
            for blob in Blob::ALL {
                add([(blob, near), (blob, across(near))], false);
            }
            for (first, second) in neighbours(is_stacked) {
                add([(first, across(near)), (second, near)], true);
            }
        }
    }
    found.into_iter().collect()
}

/// The pairs of tiles that can lie next to each other: those that agree on the four cells that both of them see.
fn neighbours(is_stacked: bool) -> impl Iterator<Item = (Blob, Blob)> {
    // Two cells of terrain in the middle of a patch of 4x3 cells, which has a bit for each.
    let patches = (0_u32..1 << 12).filter(|patch| patch >> 5 & 3 == 3);
    patches.map(move |patch| {
        let tile = |column: i32| {
            let mask = Mask::from_neighbours(|direction| {
                let (x, y) = direction.step();
                let (x, y) = if is_stacked { (y, x) } else { (x, y) };
                patch >> (4 * (1 + y) + column + x) & 1 != 0
            });
            mask.reduce()
        };
        (tile(1), tile(2))
    })
}
