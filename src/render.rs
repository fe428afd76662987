//! Drawing maps and Wang tilings with a tileset.

use crate::autotile::WangTile;
use crate::diagnostic::{Result, error};
use crate::drawing::Layer;
use crate::layout::Matching;
use crate::map::AutotileMap;
use crate::raster::Size;
use crate::sheet::{Dice, Mosaic, Padding, Picker};
use crate::tileset::Tileset;

/// A map whose tiles are chosen, as cells of a tileset's layout.
pub(crate) struct TiledMap<'a> {
    tileset: &'a Tileset,
    columns: u32,
    /// Row by row.
    cells: Vec<Option<u16>>,
}

impl<'a> TiledMap<'a> {
    /// The layer of terrain 1.
    pub(crate) fn of_map(map: &AutotileMap, tileset: &'a Tileset) -> Result<Self> {
        let lookup = tileset.layout.lookup()?;
        let (columns, rows) = lookup.grid_size(map.width(), map.height());
        let mut cells = Vec::with_capacity(columns as usize * rows as usize);
        for y in 0..rows {
            cells.extend((0..columns).map(|x| map.sheet_index(&lookup, 1, x, y).map(|index| index as u16)));
        }
        Ok(Self { tileset, columns, cells })
    }

    /// A random tiling with the 16 side patterns, whose edges are either open or joined.
    pub(crate) fn of_wang(size: Size, seed: u64, tileset: &'a Tileset) -> Result<Self> {
        let lookup = tileset.layout.lookup()?;
        if lookup.matching() == Matching::Corners {
            return Err(error!("a Wang tiling matches sides, but {} matches corners", tileset.layout.name()));
        }
        let mut cells = Vec::with_capacity(size.area());
        let patterns = WangTile::side_patterns(size.width, seed).take(size.area());
        cells.extend(patterns.map(|sides| Some(lookup.index(sides.mask()) as u16)));
        Ok(Self { tileset, columns: size.width, cells })
    }

    /// The size of a picture of so many tiles, if it is within the limits.
    pub(crate) fn measure(tile: Size, columns: u32, rows: u32) -> Result<Size> {
        let size = Padding::default().size(tile, columns, rows, &format!("{columns}x{rows} tiles of {tile} would be"));
        size.map_err(|error| error!("{error}; draw a smaller map, or print its `indices`"))
    }

    /// One frame, with variants picked by their weights. Frames count on around the loop.
    pub(crate) fn to_png(&self, frame: u32, seed: u64) -> Result<Vec<u8>> {
        let Self { tileset, columns, .. } = *self;
        let size = Self::measure(tileset.cut.tile, columns, self.cells.len() as u32 / columns)?;
        // The one after the last slot is drawn in empty cells.
        let (empty, mut tiles) = (self.slots(), vec![[None; 4]; self.slots() as usize + 1]);
        for tile in &tileset.tiles {
            tiles[tile.slot as usize] = tile.frames[(frame % tileset.frames()) as usize];
        }
        let cells = self.indices(seed).map(|index| index.unwrap_or(empty)).collect();
        Ok(Mosaic { tileset, tiles, cells, columns, padding: Padding::default(), size }.encode(Layer::Colour).bytes)
    }

    /// A line for each row, with -1 for an empty cell. It comes in pieces, so that it is never all in memory.
    pub(crate) fn to_csv(&self, seed: u64) -> impl Iterator<Item = Vec<u8>> {
        const CELLS_IN_PIECE: usize = 1 << 16;
        let labels: Vec<_> = (0..self.slots()).map(|index| index.to_string()).collect();
        let mut cells = self.indices(seed).zip((1..=self.columns).cycle());
        std::iter::from_fn(move || {
            let mut piece = Vec::new();
            for (index, column) in cells.by_ref().take(CELLS_IN_PIECE) {
                piece.extend(index.map_or("-1", |index| &labels[index as usize]).as_bytes());
                piece.push(if column == self.columns { b'\n' } else { b',' });
            }
            (!piece.is_empty()).then_some(piece)
        })
    }

    fn slots(&self) -> u32 {
        self.tileset.layout.columns() * self.tileset.rows()
    }

    /// Each cell's slot in the sheet.
    fn indices(&self, seed: u64) -> impl Iterator<Item = Option<u32>> {
        let (mut dice, picker) = (Dice::new(seed), Picker::of(self.tileset));
        // Empty cells roll too, so that painting one cell changes no other's variant.
        self.cells.iter().map(move |cell| {
            let roll = dice.roll();
            cell.map(|original| picker.pick(original.into(), roll))
        })
    }
}
