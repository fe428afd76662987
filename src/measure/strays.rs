//! Cells that show another tile than the layout says.

use super::comparison::{Comparison, by_group, straying};
use crate::autotile::Mask;
use crate::layout::Layout;

/// How far a side or a corner must stray, if another cell is wrong in just the opposite way.
const FAINTLY: f32 = 0.05;

/// A cell with sides or corners that are open where its mask says joined, or the reverse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stray {
    pub(crate) cell: usize,
    /// The bits of its mask that look wrong.
    pub(crate) bits: Mask,
    /// The cell whose tile it seems to show, if that cell shows this one's in turn.
    pub(crate) swapped_with: Option<usize>,
}

/// What the pixels say of each bit of one cell's mask.
#[derive(Clone, Copy, Default)]
struct Bits {
    clearly_wrong: u8,
    faintly_wrong: u8,
    right: u8,
}

/// In reading order. Each list of comparisons comes with its contrast, and each comparison is about a bit of a mask.
/// One that strays by more than `clearly` counts as the opposite of what the mask says.
pub(super) fn find(layout: &Layout, evidence: &[(&[Comparison], f32)], clearly: f32) -> Vec<Stray> {
    let mut cells = vec![Bits::default(); layout.cells.len()];
    for &(comparisons, contrast) in evidence {
        for group in by_group(comparisons, |one| (one.cell, one.bit)).iter().filter(|group| !group[0].is_cap) {
            let (bits, bit, straying) = (&mut cells[group[0].cell], group[0].bit, straying(group, contrast));
            bits.clearly_wrong |= if straying > clearly { bit } else { 0 };
            bits.faintly_wrong |= if straying > FAINTLY { bit } else { 0 };
            bits.right |= if straying < -clearly { bit } else { 0 };
        }
    }
    let doubtful: Vec<_> = (0..cells.len()).filter(|&cell| cells[cell].faintly_wrong != 0).collect();
    let mask = |cell: usize| layout.cells[cell].mask().unwrap_or_default().0;
    let shows = |cell: usize, other: usize| {
        let differing = mask(cell) ^ mask(other);
        differing != 0
            && cells[cell].clearly_wrong & !differing == 0
            && cells[cell].right & differing == 0
            && cells[cell].faintly_wrong & differing != 0
    };
    let mut strays = Vec::new();
    for &cell in &doubtful {
        let swapped_with = doubtful.iter().copied().find(|&other| shows(cell, other) && shows(other, cell));
        let is_clear = |cell: usize| cells[cell].clearly_wrong != 0;
        if is_clear(cell) || swapped_with.is_some_and(is_clear) {
            strays.push(Stray { cell, bits: Mask(cells[cell].faintly_wrong), swapped_with });
        }
    }
    strays
}
