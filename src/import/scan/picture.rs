//! The scanned pictures with each terrain numbered and its bits drawn on.

use super::report::{Report, Scanned};
use super::{Terrain, Tile};
use crate::autotile::Direction;
use crate::layout::Matching;
use crate::raster::{Canvas, Picture, Rect, Rgba, Size, Text};

/// Terrains take these colours in turn.
const COLOURS: [Rgba; 8] = [
    [255, 64, 160, 255],
    [0, 224, 255, 255],
    [255, 232, 0, 255],
    [160, 112, 255, 255],
    [255, 128, 0, 255],
    [64, 255, 128, 255],
    [255, 255, 255, 255],
    [255, 48, 48, 255],
];
const INK: Rgba = [24, 24, 32, 255];
/// Small tiles are enlarged to about this size, unless that makes the picture longer than the second.
const TILE_SIDE: u32 = 32;
const LONGEST_SIDE: u32 = 1600;
/// Between one picture and the next below it.
const SPACE: u32 = 16;

impl Report {
    /// Its pictures, one below another.
    pub(crate) fn picture(&self) -> Picture {
        let areas: Vec<Size> = self.pictures.iter().map(|it| it.picture.size().times(scale(it), scale(it))).collect();
        let width = areas.iter().map(|area| area.width).max().unwrap_or(1);
        let height = areas.iter().map(|area| area.height + SPACE).sum::<u32>().saturating_sub(SPACE).max(1);
        let mut canvas = Canvas::new(Size::new(width, height), INK);
        let (mut top, mut first_number) = (0, 1);
        for (scanned, area) in self.pictures.iter().zip(areas) {
            canvas.show(&scanned.picture, area.at(0, top));
            let mut pen = Pen { canvas: &mut canvas, scale: scale(scanned), top };
            let numbered = || (first_number..).zip(scanned.terrains.iter().map(|(_, terrain)| terrain));
            numbered().for_each(|(number, terrain)| pen.tiles(terrain, colour(number)));
            numbered().for_each(|(number, terrain)| pen.number(terrain, number));
            top += area.height + SPACE;
            first_number += scanned.terrains.len();
        }
        canvas.into_picture()
    }
}

fn colour(number: usize) -> Rgba {
    COLOURS[(number - 1) % COLOURS.len()]
}

fn scale(scanned: &Scanned) -> u32 {
    let smallest = scanned.terrains.iter().map(|(_, terrain)| terrain.tile_size.width).min().unwrap_or(TILE_SIDE);
    let Size { width, height } = scanned.picture.size();
    TILE_SIDE.div_ceil(smallest).min(LONGEST_SIDE / width.max(height)).max(1)
}

/// Draws on one picture's part of the canvas.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    scale: u32,
    top: u32,
}

impl Pen<'_> {
    fn shown(&self, area: Rect) -> Rect {
        area.size.times(self.scale, self.scale).at(area.x * self.scale, self.top + area.y * self.scale)
    }

    fn tiles(&mut self, terrain: &Terrain, colour: Rgba) {
        if terrain.tiles.is_empty() {
            self.canvas.frame(self.shown(terrain.bounds()), 1, colour);
        }
        for (_, tile) in terrain.tiles_of_all_frames() {
            let area = self.shown(terrain.tile_size.at(tile.x, tile.y));
            self.canvas.frame(area, 1, colour);
            self.bits(area, tile, terrain.matching, colour);
        }
    }

    /// A dot towards each neighbour that the mask holds, and one in the middle of any tile that is itself terrain.
    fn bits(&mut self, area: Rect, tile: Tile, matching: Matching, colour: Rgba) {
        let side = (area.size.width.min(area.size.height) / 5).max(2);
        let place = |start: u32, length: u32, step: i32| {
            start + (length * (1 + 2 * (step + 1) as u32) / 6).saturating_sub(side / 2)
        };
        let held = Direction::ALL.into_iter().filter(|&direction| tile.mask.has(direction)).map(Direction::step);
        for (across, down) in held.chain((matching != Matching::Corners).then_some((0, 0))) {
            let dot =
                Size::new(side, side).at(place(area.x, area.size.width, across), place(area.y, area.size.height, down));
            self.canvas.fill(dot, colour);
            if side > 3 {
                self.canvas.frame(dot, 1, INK);
            }
        }
    }

    /// The number stands on the terrain's first tile, with a question mark if the terrain is not sure.
    fn number(&mut self, terrain: &Terrain, number: usize) {
        let first = terrain.tiles.first().map_or(terrain.bounds(), |tile| terrain.tile_size.at(tile.x, tile.y));
        let Rect { x, y, size } = self.shown(first);
        let words = format!("{number}{}", if terrain.is_sure() { "" } else { "?" });
        let text = Text { words: &words, scale: (size.height / 16).max(1) };
        let label = Size::new(text.size().width + 2 * text.scale, text.size().height + 2 * text.scale);
        self.canvas.fill(label.at(x, y), INK);
        text.draw(self.canvas, x + text.scale, y + text.scale, colour(number));
    }
}
