//! Drawing maps and Wang tilings with a tileset.

use std::sync::Arc;

use crate::autotile::WangTile;
use crate::error::{Result, error};
use crate::layout::{Layout, Matching};
use crate::map::AutotileMap;
use crate::mosaic::{Mosaic, Padding};
use crate::raster::Size;
use crate::tileset::{Dice, Tileset};

/// A map whose tiles are chosen, as cells of a layout.
pub(crate) struct Scene {
    layout: Arc<Layout>,
    columns: u32,
    /// Row by row.
    cells: Vec<Option<u16>>,
}

impl Scene {
    /// The layer of terrain 1.
    pub(crate) fn of_map(map: &AutotileMap, layout: &Arc<Layout>) -> Result<Self> {
        let lookup = layout.lookup()?;
        let (columns, rows) = lookup.grid_size(map.width(), map.height());
        let mut cells = Vec::with_capacity(columns as usize * rows as usize);
        for y in 0..rows {
            cells.extend((0..columns).map(|x| map.sheet_index(&lookup, 1, x, y).map(|index| index as u16)));
        }
        Ok(Self { layout: layout.clone(), columns, cells })
    }

    /// A random tiling with the 16 side patterns, whose edges are either open or joined.
    pub(crate) fn of_wang(size: Size, seed: u64, layout: &Arc<Layout>) -> Result<Self> {
        let lookup = layout.lookup()?;
        if lookup.matching() == Matching::Corners {
            return Err(error!("a Wang tiling matches sides, but {} matches corners", layout.name()));
        }
        let mut cells = Vec::with_capacity(size.area());
        let patterns = WangTile::side_patterns(size.width, seed).take(size.area());
        cells.extend(patterns.map(|sides| Some(lookup.index(sides.mask()) as u16)));
        Ok(Self { layout: layout.clone(), columns: size.width, cells })
    }

    /// The size of a picture of so many tiles, if it is within the limits.
    pub(crate) fn measure(tile: Size, columns: u32, rows: u32) -> Result<Size> {
        let size = Padding::default().size(tile, columns, rows, &format!("{columns}x{rows} tiles of {tile} would be"));
        size.map_err(|error| error!("{error}; draw a smaller map, or print its --indices"))
    }

    /// One frame, with variants picked by their weights. Frames count on around the loop.
    pub(crate) fn to_png(&self, tileset: &Tileset, frame: u32, seed: u64) -> Result<Vec<u8>> {
        let size = Self::measure(tileset.cut.tile, self.columns, self.cells.len() as u32 / self.columns)?;
        let block =
            |variant| self.layout.cells.iter().map(move |&cell| tileset.tile(cell, variant, frame % tileset.frames()));
        let tiles: Vec<_> = (0..tileset.variants()).flat_map(block).chain([[None; 4]]).collect();
        let cells = self.indices(&tileset.weights, seed).map(|index| index.unwrap_or(tiles.len() as u32 - 1)).collect();
        let (layout, columns) = (&*self.layout, self.columns);
        Ok(Mosaic { tileset, layout, tiles, cells, columns, padding: Padding::default(), size }.encode().bytes)
    }

    /// A line for each row, with -1 for an empty cell. It comes in pieces, so that it is never all in memory.
    pub(crate) fn to_csv(&self, weights: &[f64], seed: u64) -> impl Iterator<Item = Vec<u8>> {
        const CELLS_IN_PIECE: usize = 1 << 16;
        let labels: Vec<_> = (0..self.layout.cells.len() * weights.len()).map(|index| index.to_string()).collect();
        let mut cells = self.indices(weights, seed).zip((1..=self.columns).cycle());
        std::iter::from_fn(move || {
            let mut piece = Vec::new();
            for (index, column) in cells.by_ref().take(CELLS_IN_PIECE) {
                piece.extend(index.map_or("-1", |index| &labels[index as usize]).as_bytes());
                piece.push(if column == self.columns { b'\n' } else { b',' });
            }
            (!piece.is_empty()).then_some(piece)
        })
    }

    /// Each variant's cells are numbered on from those of the one above it.
    fn indices(&self, weights: &[f64], seed: u64) -> impl Iterator<Item = Option<u32>> {
        let (mut dice, block) = (Dice::new(weights, seed), self.layout.cells.len() as u32);
        // Empty cells roll too, so that painting one cell changes no other's variant.
        self.cells.iter().map(move |cell| {
            let variant = dice.roll();
            cell.map(|index| variant * block + u32::from(index))
        })
    }
}
