//! A grid of tiles on its way to a PNG. Sheets and rendered maps are both such grids.

use crate::error::Result;
use crate::layout::Layout;
use crate::raster::{Indexed, Lines, Rect, Size, encode};
use crate::tileset::{Cut, Tile, Tileset};

/// The room around tiles, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Padding {
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// How often each tile's border pixels are repeated outward.
    pub(crate) extrude: u32,
}

impl Padding {
    /// The margin as engines are told it.
    pub(crate) fn outer(self) -> u32 {
        self.margin + self.extrude
    }

    /// The spacing as engines are told it.
    pub(crate) fn between(self) -> u32 {
        self.spacing + 2 * self.extrude
    }

    /// The size of a picture of so many tiles, if it is within the limits. `what` opens the message.
    pub(crate) fn size(self, tile: Size, columns: u32, rows: u32, what: &str) -> Result<Size> {
        let length = |count: u32, side: u32| {
            u64::from(count) * u64::from(side + self.between()) + u64::from(2 * self.outer())
                - u64::from(self.between())
        };
        Size::checked(length(columns, tile.width), length(rows, tile.height), what)
    }

    /// Where a tile lies, without its extrusion.
    pub(crate) fn place(self, tile: Size, column: u32, row: u32) -> Rect {
        let start = |count: u32, side: u32| self.outer() + count * (side + self.between());
        tile.at(start(column, tile.width), start(row, tile.height))
    }
}

pub(crate) struct Mosaic<'a> {
    pub(crate) tileset: &'a Tileset,
    /// The layout whose cells the tiles are.
    pub(crate) layout: &'a Layout,
    pub(crate) tiles: Vec<Tile>,
    /// Row by row, places in `tiles`.
    pub(crate) cells: Vec<u32>,
    pub(crate) columns: u32,
    pub(crate) padding: Padding,
    pub(crate) size: Size,
}

pub(crate) struct Png {
    pub(crate) bytes: Vec<u8>,
    pub(crate) is_indexed: bool,
}

impl Mosaic<'_> {
    /// Colours are counted and converted on the few pieces, never on the whole picture.
    pub(crate) fn encode(&self) -> Png {
        let all = &self.tileset.pieces;
        let (mut is_shown, mut needs_clear) = (vec![false; all.len()], self.padding.margin + self.padding.spacing > 0);
        let mut is_placed = vec![false; self.tiles.len()];
        self.cells.iter().for_each(|&cell| is_placed[cell as usize] = true);
        for piece in self.tiles.iter().zip(is_placed).filter(|(_, is_placed)| *is_placed).flat_map(|(tile, _)| tile) {
            match piece {
                Some(piece) => is_shown[*piece as usize] = true,
                None => needs_clear = true,
            }
        }
        let shown: Vec<_> = (0..all.len()).filter(|&piece| is_shown[piece]).collect();
        let pictures: Vec<_> = shown.iter().map(|&piece| &all[piece]).collect();
        let indexed = Indexed::new(&pictures, self.tileset.palette.as_ref(), needs_clear);
        let colours: Vec<_> = pictures.iter().filter(|_| indexed.is_none()).map(|picture| picture.to_rgba()).collect();

        let mut pieces = vec![Lines::default(); all.len()];
        for (i, &piece) in shown.iter().enumerate() {
            pieces[piece] = indexed.as_ref().map_or_else(|| colours[i].lines(), |indexed| indexed.lines(i));
        }
        let (depth, clear) = indexed.as_ref().map_or((4, 0), |indexed| (1, indexed.clear));
        let cut = self.tileset.cut_in(self.layout);
        let blank = Lines { bytes: &vec![clear; depth * cut.tile.width as usize], stride: 0 };
        let tiles = self.tiles.iter().map(|tile| tile.map(|piece| piece.map_or(blank, |piece| pieces[piece as usize])));
        let painter = Painter { mosaic: self, tiles: tiles.collect(), cut, depth, clear };
        // The art's own pieces come before those of its fixes, so it is the art's profile that counts.
        let profile = pictures.first().and_then(|picture| picture.profile());
        let bytes = encode(self.size, indexed.as_ref().map(|indexed| &*indexed.palette), profile, |y, row| {
            painter.draw(y, row)
        });
        Png { bytes, is_indexed: indexed.is_some() }
    }
}

struct Painter<'a> {
    mosaic: &'a Mosaic<'a>,
    /// The bytes of each tile's quarters.
    tiles: Vec<[Lines<'a>; 4]>,
    cut: Cut,
    /// Bytes for each pixel.
    depth: usize,
    /// The byte that fills transparent pixels.
    clear: u8,
}

impl Painter<'_> {
    fn draw(&self, y: u32, row: &mut [u8]) {
        let Self { mosaic, cut, depth, clear, .. } = *self;
        let Padding { margin, spacing, extrude } = mosaic.padding;
        if margin + spacing > 0 {
            row.fill(clear);
        }
        let step = cut.tile.height + mosaic.padding.between();
        let (tile_row, within) = (y.saturating_sub(margin) / step, y.saturating_sub(margin) % step);
        if y < margin || y >= mosaic.size.height - margin || within >= step - spacing {
            return;
        }
        let line = within.saturating_sub(extrude).min(cut.tile.height - 1);
        let (half, line) = if line < cut.y { (0, line) } else { (2, line - cut.y) };
        let bytes = |pixels: u32| pixels as usize * depth;
        let (west, width, rim) = (bytes(cut.x), bytes(cut.tile.width), bytes(extrude));

        let cells = &mosaic.cells[tile_row as usize * mosaic.columns as usize..][..mosaic.columns as usize];
        let (row, stride) = (&mut row[bytes(margin)..], width + bytes(mosaic.padding.between()));
        for (quarter, start, length) in [(half, rim, west), (half + 1, rim + west, width - west)] {
            let lines = cells.iter().map(|&cell| self.tiles[cell as usize][quarter].from(line));
            // With a length that it knows, the compiler copies in place; for so few bytes a call would cost more.
            match length {
                8 => spread(lines, 8, &mut row[start..], stride),
                16 => spread(lines, 16, &mut row[start..], stride),
                _ => spread(lines, length, &mut row[start..], stride),
            }
        }
        for offset in (0..rim).step_by(depth) {
            for slot in row.chunks_mut(stride).take(cells.len()) {
                slot.copy_within(rim..rim + depth, offset);
                slot.copy_within(rim + width - depth..rim + width, rim + width + offset);
            }
        }
    }
}

/// Copies the start of each line into a row, at even steps.
#[inline(always)]
fn spread<'a>(lines: impl Iterator<Item = &'a [u8]>, length: usize, row: &mut [u8], stride: usize) {
    for (place, line) in lines.enumerate() {
        row[place * stride..][..length].copy_from_slice(&line[..length]);
    }
}
