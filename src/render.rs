//! Drawing maps and Wang tilings with a tileset.

use rustc_hash::FxHashMap;

use crate::autotile::WangTile;
use crate::diagnostic::{Result, error};
use crate::drawing::{CellShape, Layer};
use crate::layout::{Layout, Lookup, Matching};
use crate::map::AutotileMap;
use crate::raster::{Picture, Size};
use crate::sheet::{Dice, Mosaic, Padding, Painting, Picker};
use crate::tileset::{Tile, Tileset};

/// A map whose tiles are chosen, as cells of a tileset's layout.
pub(crate) struct TiledMap<'a> {
    tileset: &'a Tileset,
    columns: u32,
    /// Row by row.
    cells: Vec<Option<u16>>,
}

impl<'a> TiledMap<'a> {
    /// For a set of terrains that meet, each cell is its terrain's number. For one terrain, it is the layer of terrain 1.
    pub(crate) fn of_map(map: &AutotileMap, tileset: &'a Tileset) -> Result<Self> {
        let lookup = match &tileset.meeting {
            Some(_) => Layout::built_in("dual-grid")?.lookup()?,
            None => lookup_of(tileset)?,
        };
        let (columns, rows) = lookup.grid_size(map.width(), map.height());
        let outside = tileset.outside_tile().map(|tile| tile.slot);
        let slot_at = |x, y| match &tileset.meeting {
            Some(meeting) => Some(meeting.index(map.tile(&lookup, x, y).corners())),
            None => map.sheet_index(&lookup, 1, x, y).or(outside),
        };
        let mut cells = Vec::with_capacity(columns as usize * rows as usize);
        for y in 0..rows {
            cells.extend((0..columns).map(|x| slot_at(x, y).map(|slot| slot as u16)));
        }
        Ok(Self { tileset, columns, cells })
    }

    /// A random tiling with the 16 side patterns, whose edges are either open or joined.
    pub(crate) fn of_wang(size: Size, seed: u64, tileset: &'a Tileset) -> Result<Self> {
        let lookup = lookup_of(tileset)?;
        if lookup.matching() == Matching::Corners {
            return Err(error!("a Wang tiling matches sides, but {} matches corners", tileset.layout.name()));
        }
        let mut cells = Vec::with_capacity(size.area());
        let patterns = WangTile::side_patterns(size.width, seed).take(size.area());
        cells.extend(patterns.map(|sides| Some(lookup.index(sides.mask()) as u16)));
        Ok(Self { tileset, columns: size.width, cells })
    }

    /// The size of a picture of so many tiles, if it is within the limits.
    pub(crate) fn measure(shape: CellShape, columns: u32, rows: u32) -> Result<Size> {
        let size = Painting::size(shape, columns, rows);
        size.map_err(|error| error!("{error}; draw a smaller map, or print its `indices`"))
    }

    /// One frame, with variants picked by their weights. Frames count on around the loop.
    pub(crate) fn to_png(&self, frame: u32, seed: u64) -> Result<Vec<u8>> {
        let Self { tileset, columns, .. } = *self;
        let size = Self::measure(tileset.shape, columns, self.rows())?;
        if !tileset.shape.is_flat() {
            return Ok(self.painted(frame, seed)?.to_png());
        }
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

    /// Draws tiles that overlap, one after the other.
    fn painted(&self, frame: u32, seed: u64) -> Result<Picture> {
        let Self { tileset, columns, .. } = *self;
        let picture_of =
            |tile: &Tile| (tile.slot, tileset.assemble(tile.frames[(frame % tileset.frames()) as usize]).colour);
        let pictures: FxHashMap<_, _> = tileset.tiles.iter().map(picture_of).collect();
        let mut painting = Painting::new(tileset.shape, columns, self.rows())?;
        for (place, slot) in (0..).zip(self.indices(seed)) {
            slot.iter().for_each(|slot| painting.draw(place % columns, place / columns, &pictures[slot]));
        }
        Ok(painting.finish())
    }

    fn rows(&self) -> u32 {
        self.cells.len() as u32 / self.columns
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

/// A fill has a table of its own. If a terrain has none, its layout says why.
fn lookup_of(tileset: &Tileset) -> Result<Lookup> {
    tileset.lookup.clone().map_or_else(|| tileset.layout.lookup(), Ok)
}
