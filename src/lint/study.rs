//! A drawing with what the checks need to know of each piece: its samples, its cell and its name.

use rustc_hash::FxHashMap;

use super::Finding;
use super::swatch::Swatch;
use crate::autotile::{Corner, QuarterKind, Side};
use crate::layout::{Cell, Part};
use crate::source::Drawing;

/// Where a layout's cell is drawn: the file's frame, and the pixel at its top left.
pub(super) type Place = (usize, u32, u32);

/// Its lists have an entry for each of the drawing's pieces.
pub(super) struct Study<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) swatches: Vec<Swatch>,
    pub(super) is_blank: Vec<bool>,
    /// The block that it is drawn in.
    pub(super) blocks: Vec<usize>,
    pub(super) cells: Vec<Place>,
    /// The highest alpha in the art, which is low in a shadow or a mist.
    pub(super) opaque: u8,
    /// The pieces that are quarters of whole tiles.
    quarters: FxHashMap<(Place, Corner), usize>,
    parts: &'a [Part],
}

impl<'a> Study<'a> {
    pub(super) fn new(drawing: &'a Drawing) -> Self {
        let (pieces, parts) = (&drawing.pieces, &drawing.recipe().parts);
        let swatches: Vec<_> = pieces.iter().map(|piece| Swatch::new(&piece.picture, drawing.cut.tile)).collect();
        let mut blocks = vec![0; pieces.len()];
        for (place, block) in drawing.blocks.iter().enumerate().rev() {
            block.iter().for_each(|&piece| blocks[piece as usize] = place);
        }
        let (mut cells, mut quarters) = (Vec::new(), FxHashMap::default());
        for (place, piece) in pieces.iter().enumerate() {
            let (corner, mut cell) = (parts[piece.part].corner, (piece.file_frame, piece.source.x, piece.source.y));
            if !drawing.layout.holds_quarters() {
                let quarter = drawing.cut.quarter(corner);
                cell = (cell.0, cell.1 - quarter.x, cell.2 - quarter.y);
                quarters.insert((cell, corner), place);
            }
            cells.push(cell);
        }
        let opaque = swatches.iter().flat_map(|swatch| swatch.rows.iter().flatten()).map(|sample| sample[3]).max();
        let is_blank = pieces.iter().map(|piece| piece.picture.is_blank()).collect();
        Self { drawing, swatches, is_blank, blocks, cells, opaque: opaque.unwrap_or(0), quarters, parts }
    }

    pub(super) fn part(&self, piece: usize) -> &Part {
        &self.parts[self.drawing.pieces[piece].part]
    }

    /// The piece at another corner of the tile that this one is drawn in, if that quarter is used.
    pub(super) fn sibling(&self, piece: usize, corner: Corner) -> Option<usize> {
        self.quarters.get(&(self.cells[piece], corner)).copied()
    }

    /// The side above or below it and the side beside it, each if no terrain lies there.
    pub(super) fn open_sides(&self, piece: usize) -> [Option<Side>; 2] {
        let Part { corner, kind, .. } = *self.part(piece);
        let is_open = |edge| kind == edge || kind == QuarterKind::Outer;
        [
            is_open(QuarterKind::HorizontalEdge).then_some(corner.vertical()),
            is_open(QuarterKind::VerticalEdge).then_some(corner.horizontal()),
        ]
    }

    /// A finding at one of a piece's own pixels. `what` goes on from the piece's name.
    pub(super) fn finding(&self, piece: usize, (x, y): (u32, u32), what: &str) -> Finding {
        let drawn = &self.drawing.pieces[piece];
        let (x, y) = drawn.source_pixel(x, y);
        let message = format!("{} {what}", self.name(piece));
        Finding { file_frame: drawn.file_frame, x, y, piece: drawn.source, message }
    }

    pub(super) fn finding_in_middle(&self, piece: usize, what: &str) -> Finding {
        let size = self.drawing.pieces[piece].picture.size();
        self.finding(piece, (size.width / 2, size.height / 2), what)
    }

    /// Such as "the west edge (NW quarter of tile 17, frame 2 of 4)". A mirrored or turned piece is named as drawn.
    pub(super) fn name(&self, piece: usize) -> String {
        let (drawing, part) = (self.drawing, self.part(piece));
        let (corner, kind, mut place) = match drawing.layout.cells[part.cell] {
            cell @ Cell::Quarter(serves, kind) => {
                let drawn = Corner::ALL.into_iter().find(|&corner| serves[corner as usize]);
                (drawn.unwrap_or(part.corner), kind, format!("quarter {}", cell.label()))
            }
            cell => (part.corner, part.kind, format!("{:?} quarter of tile {}", part.corner, cell.label())),
        };
        let (block, frames) = (self.blocks[piece] as u32, drawing.frames);
        for (word, number, count) in [("frame", block % frames, frames), ("variant", block / frames, drawing.variants)]
        {
            if count > 1 {
                place += &format!(", {word} {} of {count}", number + 1);
            }
        }
        let what = match kind {
            QuarterKind::VerticalEdge => format!("{} edge", compass(corner.horizontal())),
            QuarterKind::HorizontalEdge => format!("{} edge", compass(corner.vertical())),
            QuarterKind::Outer | QuarterKind::Inner => kind.name().into(),
            QuarterKind::Solid => "fill".into(),
        };
        format!("the {what} ({place})")
    }
}

pub(super) fn compass(side: Side) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
