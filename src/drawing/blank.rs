//! Tiles that a sheet leaves blank, and which of them can be composed from the other tiles' quarters.

use super::Region;
use crate::autotile::{Blob, Corner, QuarterKind};
use crate::diagnostic::Result;
use crate::layout::{Cell, Recipe, nearest_tile};
use crate::raster::{Art, Picture};

/// For each cell, whether it should hold a tile but shows nothing in any frame or variant.
pub(super) fn blank_cells(region: &Region, pictures: &[Art]) -> Vec<bool> {
    let is_blank = |cell: usize| region.blocks().all(|block| block[cell].is_blank(pictures));
    let cells = region.layout.cells.iter().enumerate();
    cells.map(|(index, cell)| matches!(cell, Cell::Tile(_)) && is_blank(index)).collect()
}

/// A recipe that does without the blank tiles, and the masks that it composes in their place.
/// `None` if the layout's own recipe serves.
pub(super) fn recipe_without(
    is_blank: &[bool],
    region: &Region,
    pictures: &[Art],
) -> Result<Option<(Recipe, Vec<Blob>)>> {
    let layout = &*region.layout;
    let mut is_replaced = [false; 47];
    for (index, cell) in layout.cells.iter().enumerate() {
        if let (Cell::Tile(blob), true) = (*cell, is_blank[index]) {
            is_replaced[blob.index()] = can_compose(blob, is_blank, region, pictures);
        }
    }
    if !is_replaced.contains(&true) {
        return Ok(None);
    }
    let may_use = |wanted: Blob, cell: usize| match layout.cells[cell] {
        Cell::Tile(held) if is_blank[cell] => !is_replaced[wanted.index()] && !is_replaced[held.index()],
        _ => true,
    };
    let is_drawn = |blob| layout.cells.iter().zip(is_blank).any(|(&cell, &blank)| cell == Cell::Tile(blob) && !blank);
    let composed = Blob::ALL.into_iter().filter(|&blob| is_replaced[blob.index()] && !is_drawn(blob)).collect();
    Ok(Some((Recipe::using(layout, may_use)?, composed)))
}

/// Whether the drawn tiles hold all four quarters of a tile, and these show that it was not meant to be clear.
fn can_compose(blob: Blob, is_blank: &[bool], region: &Region, pictures: &[Art]) -> bool {
    let layout = &*region.layout;
    let mut showing = 0;
    for corner in Corner::ALL {
        let Some(cell) = nearest_tile(layout, blob, corner, |cell| !is_blank[cell]) else { return false };
        let frames = region.blocks().take(region.frames as usize);
        let mut quarters = frames.map(|block| block[cell].part(region.cut.quarter(corner)).picture(pictures));
        // Around a clear fill, a wide outline may reach a little way into the solid quarters.
        let is_solid = blob.mask().quarter(corner) == QuarterKind::Solid;
        let shows = |quarter: Picture| if is_solid { is_covered(&quarter) } else { !quarter.is_blank() };
        showing += usize::from(quarters.any(shows));
    }
    if blob != Blob::FILL {
        return showing > 0;
    }
    // A small block with a clear middle is a frame, such as the walls of a room. Only a finished sheet lacks its fill.
    showing == Corner::ALL.len() && layout.lookup().is_ok()
}

/// Whether at least three pixels in four can be seen.
fn is_covered(quarter: &Picture) -> bool {
    4 * quarter.pixels().iter().filter(|pixel| pixel[3] > 0).count() >= 3 * quarter.size().area()
}
