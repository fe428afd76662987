//! Which parts of a layout can touch in a map, and along which sides.

use std::collections::BTreeSet;

use super::piece::PieceTable;
use crate::autotile::{Blob, Corner, Mask, QuarterKind, Side};

/// Two parts that some map puts side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Contact {
    /// The western or upper part, then the other.
    pub(super) parts: [usize; 2],
    /// Whether one lies above the other, and not beside it.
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

/// Lists each contact once.
pub(super) fn contacts(table: &PieceTable) -> BTreeSet<Contact> {
    let mut found = BTreeSet::new();
    for is_stacked in [false, true] {
        let corner_pairs = if is_stacked {
            [(Corner::NW, Corner::SW), (Corner::NE, Corner::SE)]
        } else {
            [(Corner::NW, Corner::NE), (Corner::SW, Corner::SE)]
        };
        let tile_pairs = neighbouring_tiles(is_stacked);
        for (near, far) in corner_pairs {
            for blob in Blob::ALL {
                found.extend(contact(table, [(blob, near), (blob, far)], is_stacked, false));
            }
            for &(first, second) in &tile_pairs {
                found.extend(contact(table, [(first, far), (second, near)], is_stacked, true));
            }
        }
    }
    found
}

/// Gives `None` where a part stands in for another kind, since it is known not to fit there.
fn contact(
    table: &PieceTable,
    quarters: [(Blob, Corner); 2],
    is_stacked: bool,
    is_between_tiles: bool,
) -> Option<Contact> {
    let parts = quarters.map(|(blob, corner)| table.tiles[blob.index()][corner as usize]);
    let kinds = quarters.map(|(blob, corner)| blob.mask().quarter(corner));
    let crossing_edge = if is_stacked { QuarterKind::VerticalEdge } else { QuarterKind::HorizontalEdge };
    let has_outline = match kinds[0] {
        QuarterKind::Outer => true,
        QuarterKind::Inner => is_between_tiles,
        kind => kind == crossing_edge,
    };
    let drawn_kinds = parts.map(|part| table[table.blocks[0][part]].kind);
    (drawn_kinds == kinds).then_some(Contact { parts, is_stacked, is_between_tiles, has_outline })
}

/// The pairs of tiles that can lie next to each other: those that agree on the four cells that both of them see.
fn neighbouring_tiles(is_stacked: bool) -> Vec<(Blob, Blob)> {
    // A patch is 4x3 cells with a bit for each. The two in its middle are terrain.
    let patches = (0..1 << 12).filter(|patch| patch >> 5 & 3 == 3);
    patches.map(|patch| (tile_in(patch, 1, is_stacked), tile_in(patch, 2, is_stacked))).collect()
}

/// The tile at one column of a patch's middle row. For stacked tiles, the patch's rows and columns are swapped.
fn tile_in(patch: u32, column: i32, is_stacked: bool) -> Blob {
    let mask = Mask::from_neighbours(|direction| {
        let (x, y) = direction.step();
        let (x, y) = if is_stacked { (y, x) } else { (x, y) };
        patch >> (4 * (1 + y) + column + x) & 1 != 0
    });
    mask.reduce()
}
