//! Hanging a cliff's or a wall's face below open south sides.

use rustc_hash::FxHashMap;

use super::Tileset;
use crate::autotile::{Direction, Mask};
use crate::diagnostic::{Result, error};
use crate::drawing::{Artwork, CellShape, Layers, Spot};
use crate::layout::{Cell, Unit};
use crate::raster::Size;

impl Tileset {
    /// Makes every tile taller by a strip's height. `strip` is where that lies in each of its frames.
    pub(crate) fn hang_face(&mut self, strip: &[Spot], artwork: Artwork<'_>) -> Result<()> {
        let (top, size) = (self.shape, strip[0].area.size);
        if !top.is_flat() {
            return Err(error!("a face hangs below square tiles without a skirt; use either `face` or `skirt`"));
        }
        if self.layout.unit == Unit::Corners {
            return Err(error!("a face hangs below a tile's open south side, which corner tiles do not have")
                .or_try([vec![("to", "blob".into())]]));
        }
        let width = top.ground.width;
        if !(2..=4).any(|tiles| tiles * width == size.width) {
            let [three, four] = [3, 4].map(|tiles| tiles * width);
            return Err(error!(
                "the face is {size}, but it has a left, a middle and a right tile, and perhaps a single one: {three} or {four} px wide"
            ));
        }
        if ![1, self.frames() as usize].contains(&strip.len()) {
            return Err(error!(
                "the face has {} frames, but the top has {}; give it one, or as many",
                strip.len(),
                self.frames()
            ));
        }

        let strips: Vec<_> = strip.iter().map(|&spot| artwork.cut(spot)).collect();
        let shape = CellShape { overhang: size.height, ..top };
        let (mut tall, mut made) = (self.with_shape(shape)?, FxHashMap::default());
        let mut tiles = std::mem::take(&mut tall.tiles);
        let open_sides = tiles.iter_mut().map(|tile| (open_below(tile.cell), &mut tile.frames));
        let mut fill = std::mem::take(&mut tall.fill);
        for (mask, frames) in open_sides.chain([(None, &mut fill)]) {
            for (frame, quarters) in frames.iter_mut().enumerate() {
                let frame = frame % strips.len();
                *quarters = *made.entry((*quarters, mask, frame)).or_insert_with(|| {
                    let face = mask.map(|mask| face_for(mask, &strips[frame], width));
                    tall.add_whole(&with_face(&self.assemble(*quarters), face.as_ref(), shape))
                });
            }
        }
        *self = Self { tiles, fill, ..tall };
        Ok(())
    }
}

/// A tile's mask, if its south side is open.
fn open_below(cell: Cell) -> Option<Mask> {
    cell.mask().filter(|mask| !mask.has(Direction::S))
}

/// One tile's width of face. Each half ends, or runs on, as the tile above it does on that side.
fn face_for(mask: Mask, strip: &Layers, width: u32) -> Layers {
    let (size, half) = (strip.colour.size(), width / 2);
    // The tiles of the strip that give the west half and the east half. RPG Maker's walls have only two tiles, of
    // which the inner halves make the middle.
    let (west, east) = match (size.width / width, mask.has(Direction::W), mask.has(Direction::E)) {
        (2, runs_west, runs_east) => (u32::from(runs_west), u32::from(!runs_east)),
        (_, true, true) => (1, 1),
        (_, false, true) => (0, 0),
        (_, true, false) => (2, 2),
        (4, false, false) => (3, 3),
        (_, false, false) => (0, 2),
    };
    let source = |x: u32, y: u32| (if x < half { west } else { east } * width + x, y);
    strip.map(|picture| picture.rearranged(Size::new(width, size.height), source))
}

/// The face is drawn behind the top. Where the top's outline lies above the bottom of its cell, the face reaches up to
/// it with its own first rows, mirrored.
fn with_face(top: &Layers, face: Option<&Layers>, shape: CellShape) -> Layers {
    let Some(face) = face else { return top.fitted(shape) };
    let (Size { width, height }, depth) = (shape.ground, shape.overhang);
    let is_opaque = |x, y| top.colour.pixel(x, y)[3] == 255;
    let outline: Vec<_> = (0..width).map(|x| (0..height).rfind(|&y| is_opaque(x, y)).unwrap_or(height)).collect();
    let row_of_face = |y: u32| y.checked_sub(height).unwrap_or_else(|| (height - 1 - y).min(depth - 1));
    let reaching = face.map(|picture| picture.rearranged(shape.tile(), |x, y| (x, row_of_face(y))));
    let mut tile = reaching.masked(|x, y| y >= outline[x as usize]);
    tile.draw(top, 0, 0);
    tile
}
