//! Hollowing a terrain out, so that only a band along its border is left.

use super::stencil::Stencil;
use crate::autotile::{Direction, Side};
use crate::layout::Cell;

/// The band is this part of a tile's shorter side.
const BANDS_PER_TILE: u32 = 4;

/// Clears the samples that are further from the outside than the band is wide.
pub(super) fn hollow_out(stencil: &mut Stencil, cell: Cell) {
    // A hole inside the terrain is no border.
    let border = Side::ALL.into_iter().flat_map(|side| stencil.size.along(side));
    stencil.solid = stencil.reached(border.collect(), false).iter().map(|&is_outside| !is_outside).collect();

    let (width, height) = (stencil.size.width as i32, stencil.size.height as i32);
    let reach = (stencil.size.width.min(stencil.size.height) / BANDS_PER_TILE).max(1) as i32;
    // A search along the rows and then one along the columns together cover a square around each sample.
    let mut is_near_in_row = Vec::new();
    for y in -1..=height {
        for x in 0..width {
            let mut row = (x - reach).max(-1)..=(x + reach).min(width);
            is_near_in_row.push(row.any(|x| is_outside(stencil, cell, x, y)));
        }
    }
    for y in 0..height {
        for x in 0..width {
            let mut column = (y - reach).max(-1)..=(y + reach).min(height);
            stencil.solid[(y * width + x) as usize] &= column.any(|y| is_near_in_row[((y + 1) * width + x) as usize]);
        }
    }
}

/// Past the tile's sides, the terrain ends where a neighbour is missing, and otherwise runs straight on.
fn is_outside(stencil: &Stencil, cell: Cell, x: i32, y: i32) -> bool {
    let (own_x, own_y) = (x.clamp(0, stencil.size.width as i32 - 1), y.clamp(0, stencil.size.height as i32 - 1));
    let neighbour = Direction::ALL.into_iter().find(|direction| direction.step() == (x - own_x, y - own_y));
    let is_missing = matches!((cell, neighbour), (Cell::Tile(blob), Some(direction)) if !blob.mask().has(direction));
    is_missing || !stencil.is_solid(own_x, own_y)
}
