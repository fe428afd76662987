//! A drawing's whole cells: corner tiles, and further copies of a tile.

use super::{Drawing, Region, Spot};
use crate::autotile::{Blob, Mask};
use crate::layout::{Cell, CornerTile, Layout, Unit, corner_index};
use crate::raster::Art;

impl Drawing {
    pub(crate) fn is_corner_art(&self) -> bool {
        self.layout.unit == Unit::Corners
    }

    /// Where a cell is drawn in one block. One that a variant leaves blank is as in the top block.
    pub(crate) fn spot(&self, block: usize, cell: usize, pictures: &[Art]) -> Spot {
        let in_block = |block: usize| self.region.spots[block * self.layout.cells.len() + cell];
        let top = block % self.frames as usize;
        if block != top && in_block(block).is_blank(pictures) { in_block(top) } else { in_block(block) }
    }

    /// Where a corner tile is drawn. `None` for a diagonal or the outside if the art leaves it out or blank.
    pub(crate) fn corner_spot(&self, block: usize, corners: Mask, pictures: &[Art]) -> Option<Spot> {
        let CornerTile::Drawn { cell, transform } = self.recipe().corner_tiles?[corner_index(corners)] else {
            return None;
        };
        let spot = self.spot(block, cell, pictures).transformed(transform);
        let can_be_composed = [0, 34, 136].contains(&corners.0);
        (!(can_be_composed && spot.is_blank(pictures))).then_some(spot)
    }

    /// The tile of a sheet's layout that one of the art's cells is a picture of, if it can have one.
    pub(crate) fn shown_as(&self, cell: usize, to: &Layout) -> Option<Cell> {
        let (drawn, fill) = (self.layout.cells[cell], Cell::Tile(Blob::FILL));
        let shown = if drawn == Cell::Dual(Mask(!Mask::SIDES)) && to.unit == Unit::Tiles { fill } else { drawn };
        (self.layout.is_fill() || to.cells.contains(&shown)).then_some(shown)
    }

    /// A note on the further copies for which a layout has no tile.
    pub(super) fn lost_copies(&self, to: &Layout) -> Option<String> {
        let lost = self.further_copies.iter().filter(|&&cell| self.shown_as(cell, to).is_none()).count();
        (lost > 0).then(|| {
            format!("{lost} variants of single tiles are left out, since {} does not hold those tiles whole", to.name())
        })
    }
}

/// The cells that repeat an earlier one's mask and are not blank, if the layout makes variants of those.
pub(super) fn further_copies(region: &Region, pictures: &[Art]) -> Vec<usize> {
    let cells = &region.layout.cells;
    if !region.layout.repeats_are_variants() {
        return Vec::new();
    }
    let (mut is_seen, mut copies) = ([false; 256], Vec::new());
    for (place, mask) in cells.iter().enumerate().filter_map(|(place, cell)| Some((place, cell.mask()?))) {
        let is_repeat = std::mem::replace(&mut is_seen[usize::from(mask.0)], true);
        if is_repeat && !region.blocks().all(|block| block[place].is_blank(pictures)) {
            copies.push(place);
        }
    }
    copies
}
