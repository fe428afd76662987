//! A grid of tiles on its way to a PNG. Sheets and rendered maps are both such grids.

use std::ops::Range;

use super::Padding;
use crate::drawing::{Cut, Layer};
use crate::raster::{Indexed, Lines, Picture, Size, encode};
use crate::tileset::{Quarters, Tileset};

pub(crate) struct Mosaic<'a> {
    pub(crate) tileset: &'a Tileset,
    pub(crate) tiles: Vec<Quarters>,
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
    pub(crate) fn encode(&self, layer: Layer) -> Png {
        self.encode_rows(layer, 0..self.size.height)
    }

    /// Colours are counted and converted on the few pieces, never on the whole picture.
    pub(super) fn encode_rows(&self, layer: Layer, rows: Range<u32>) -> Png {
        let (shown, needs_clear) = self.shown_pieces();
        let pictures: Vec<_> = shown.iter().map(|&piece| self.tileset.pieces[piece].layer(layer)).collect();
        let pictures: Vec<&Picture> = pictures.iter().map(|picture| &**picture).collect();
        let own_palette = self.tileset.palette.as_ref().filter(|_| layer == Layer::Colour);
        let indexed = Indexed::new(&pictures, own_palette, needs_clear);
        let colours: Vec<_> = pictures.iter().filter(|_| indexed.is_none()).map(|picture| picture.to_rgba()).collect();

        let mut pieces = vec![Lines::default(); self.tileset.pieces.len()];
        for (i, &piece) in shown.iter().enumerate() {
            pieces[piece] = indexed.as_ref().map_or_else(|| colours[i].lines(), |indexed| indexed.lines(i));
        }
        let (depth, clear) = indexed.as_ref().map_or((4, 0), |indexed| (1, indexed.clear));
        let blank = vec![clear; depth * self.tileset.cut.tile.width as usize];
        let painter = Painter::new(self, &pieces, &blank, depth);
        let palette = indexed.as_ref().map(|indexed| &*indexed.palette);
        // The art's own pieces come before those of its fixes, so it is the art's profile that counts.
        let profile = pictures.first().and_then(|picture| picture.profile()).filter(|_| layer == Layer::Colour);
        let size = Size::new(self.size.width, rows.len() as u32);
        let bytes = encode(size, palette, profile, |y, row| painter.draw(rows.start + y, row));
        Png { bytes, is_indexed: indexed.is_some() }
    }

    /// The whole picture as RGBA bytes.
    pub(crate) fn pixels(&self) -> Vec<u8> {
        let colours: Vec<_> = self.tileset.pieces.iter().map(|piece| piece.colour.to_rgba()).collect();
        let pieces: Vec<_> = colours.iter().map(Picture::lines).collect();
        let blank = vec![0; 4 * self.tileset.cut.tile.width as usize];
        let painter = Painter::new(self, &pieces, &blank, 4);
        let mut pixels = vec![0; 4 * self.size.area()];
        for (y, row) in (0..).zip(pixels.chunks_exact_mut(4 * self.size.width as usize)) {
            painter.draw(y, row);
        }
        pixels
    }

    /// The pieces that are seen somewhere, and whether any pixel lies outside them all.
    fn shown_pieces(&self) -> (Vec<usize>, bool) {
        let mut is_placed = vec![false; self.tiles.len()];
        for &cell in &self.cells {
            is_placed[cell as usize] = true;
        }
        let mut is_shown = vec![false; self.tileset.pieces.len()];
        let mut needs_clear = self.padding.margin + self.padding.spacing > 0;
        for (tile, _) in self.tiles.iter().zip(is_placed).filter(|(_, is_placed)| *is_placed) {
            needs_clear |= tile.contains(&None);
            tile.iter().flatten().for_each(|&piece| is_shown[piece as usize] = true);
        }
        ((0..is_shown.len()).filter(|&piece| is_shown[piece]).collect(), needs_clear)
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

impl<'a> Painter<'a> {
    /// `blank` is one row of a transparent tile.
    fn new(mosaic: &'a Mosaic<'a>, pieces: &[Lines<'a>], blank: &'a [u8], depth: usize) -> Self {
        let lines_of =
            |piece: Option<u32>| piece.map_or(Lines { bytes: blank, stride: 0 }, |piece| pieces[piece as usize]);
        let tiles = mosaic.tiles.iter().map(|tile| tile.map(lines_of)).collect();
        Self { mosaic, tiles, cut: mosaic.tileset.cut, depth, clear: blank[0] }
    }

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
