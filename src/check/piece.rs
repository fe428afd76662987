//! A terrain's pieces, with all that the checks need to know of each.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::samples::Samples;
use crate::autotile::{Blob, Corner, QuarterKind, Side};
use crate::drawing::Drawing;
use crate::layout::{Cell, Part};
use crate::raster::{Art, Picture, Rect};

/// Where a layout's cell, or a fixed tile, is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellPlace {
    /// The fixed tile whose file it is in, or `None` for the terrain's own file.
    pub(super) fix: Option<Blob>,
    pub(super) file_frame: usize,
    /// The pixel at its top left.
    pub(super) x: u32,
    pub(super) y: u32,
}

/// One drawn quarter.
pub(super) struct Piece {
    pub(super) picture: Picture,
    pub(super) samples: Samples,
    pub(super) is_blank: bool,
    pub(super) corner: Corner,
    pub(super) kind: QuarterKind,
    /// The first block that uses it.
    pub(super) block: usize,
    pub(super) cell: CellPlace,
    /// What the layout says that its cell holds.
    pub(super) content: Cell,
    /// Where it is drawn in its file.
    pub(super) source: Rect,
}

impl Piece {
    /// The side above or below it and the side beside it, each if no terrain lies there.
    pub(super) fn open_sides(&self) -> [Option<Side>; 2] {
        [self.corner.vertical(), self.corner.horizontal()].map(|side| (!self.joins(side)).then_some(side))
    }

    pub(super) fn joins(&self, side: Side) -> bool {
        self.kind.joins(self.corner, side)
    }

    pub(super) fn is_fill(&self) -> bool {
        self.kind == QuarterKind::Solid
    }

    pub(super) fn middle(&self) -> (u32, u32) {
        (self.picture.size().width / 2, self.picture.size().height / 2)
    }
}

/// Pieces are named by their index here. A *part* is a role, which each block fills with a piece.
pub(super) struct PieceTable<'a> {
    pub(super) drawing: &'a Drawing,
    /// The file that the drawing is cut from.
    pub(super) art: &'a Art,
    /// The drawing's own pieces in their order, and then those of the fixed tiles.
    pub(super) pieces: Vec<Piece>,
    /// For each blob and corner, its part.
    pub(super) tiles: [[usize; 4]; 47],
    /// For every frame of the first variant, then of the second and so on: the piece for each part.
    pub(super) blocks: Vec<Vec<usize>>,
    /// The highest alpha in the art, which is low in a shadow or a mist.
    pub(super) opaque: u8,
    /// The pieces that are quarters of whole tiles.
    quarters: FxHashMap<(CellPlace, Corner), usize>,
}

impl Index<usize> for PieceTable<'_> {
    type Output = Piece;

    fn index(&self, piece: usize) -> &Piece {
        &self.pieces[piece]
    }
}

impl<'a> PieceTable<'a> {
    pub(super) fn new(drawing: &'a Drawing, art: &'a Art, fixes: &[(Blob, Art)]) -> Self {
        let blocks = drawing.blocks.iter().map(|block| block.iter().map(|&piece| piece as usize).collect());
        let mut table = Self {
            drawing,
            art,
            pieces: own_pieces(drawing),
            tiles: drawing.recipe().tiles,
            blocks: blocks.collect(),
            opaque: 0,
            quarters: FxHashMap::default(),
        };
        for (blob, art) in fixes {
            table.add_fix(*blob, art);
        }
        for (number, block) in table.blocks.iter().enumerate().rev() {
            for &piece in block {
                table.pieces[piece].block = number;
            }
        }
        for (index, piece) in table.pieces.iter().enumerate() {
            table.opaque = piece.samples.all().fold(table.opaque, |highest, sample| highest.max(sample[3]));
            if !matches!(piece.content, Cell::Quarter(..)) {
                table.quarters.insert((piece.cell, piece.corner), index);
            }
        }
        table
    }

    /// Gives a tile four parts of its own. Frames lie side by side in the art, and variants below one another.
    fn add_fix(&mut self, blob: Blob, art: &Art) {
        let cut = self.drawing.cut;
        let across = (art.size().width / cut.tile.width) as usize;
        let (frames, variants) = (across * art.frames.len(), (art.size().height / cut.tile.height) as usize);
        let first_piece = self.pieces.len();
        for drawn in 0..frames * variants {
            let (variant, frame) = (drawn / frames, drawn % frames);
            let (x, y) = ((frame % across) as u32 * cut.tile.width, variant as u32 * cut.tile.height);
            let cell = CellPlace { fix: Some(blob), file_frame: frame / across, x, y };
            for corner in Corner::ALL {
                let source = cut.quarter(corner).moved(x, y);
                let picture = art.frames[cell.file_frame].crop(source);
                let (samples, is_blank) = (Samples::new(&picture, cut.tile), picture.is_blank());
                let (kind, content) = (blob.mask().quarter(corner), Cell::Tile(blob));
                self.pieces.push(Piece { picture, samples, is_blank, corner, kind, block: 0, cell, content, source });
            }
        }
        let (first_part, own_frames) = (self.blocks[0].len(), self.frames());
        self.tiles[blob.index()] = [0, 1, 2, 3].map(|corner| first_part + corner);
        for (number, block) in self.blocks.iter_mut().enumerate() {
            let drawn = number / own_frames % variants * frames + number % own_frames % frames;
            block.extend((0..4).map(|corner| first_piece + 4 * drawn + corner));
        }
    }

    pub(super) fn frames(&self) -> usize {
        self.drawing.frames as usize
    }

    /// The pieces that a block uses, each with its index.
    pub(super) fn in_block(&self, block: usize) -> impl Iterator<Item = (usize, &Piece)> + Clone {
        self.blocks[block].iter().map(|&piece| (piece, &self[piece]))
    }

    /// The four pieces of a tile, by corner.
    pub(super) fn pieces_of(&self, block: usize, blob: Blob) -> [usize; 4] {
        let parts = self.tiles[blob.index()];
        if parts[0] < self.drawing.recipe().parts.len() {
            self.drawing.pieces_of(block, blob).map(|piece| piece as usize)
        } else {
            parts.map(|part| self.blocks[block][part])
        }
    }

    /// The four pieces of the tile that has terrain all around it.
    pub(super) fn fill_of(&self, block: usize) -> [usize; 4] {
        self.pieces_of(block, Blob::FILL)
    }

    /// The frame that a piece is drawn in, as its file counts them. An Aseprite tag may play one frame twice.
    pub(super) fn frame_in_file(&self, piece: usize) -> usize {
        let cell = self[piece].cell;
        if cell.fix.is_some() { cell.file_frame } else { self.art.frame_in_file(cell.file_frame) }
    }

    /// The piece at another corner of the tile that this one is drawn in, if that quarter is used.
    pub(super) fn sibling(&self, piece: usize, corner: Corner) -> Option<usize> {
        self.quarters.get(&(self[piece].cell, corner)).copied()
    }

    /// The pixel of its file that one of a piece's pixels was copied from.
    pub(super) fn source_pixel(&self, piece: usize, (x, y): (u32, u32)) -> (u32, u32) {
        match self.drawing.pieces.get(piece) {
            Some(own) => own.source_pixel(x, y),
            None => (self[piece].source.x + x, self[piece].source.y + y),
        }
    }

    /// Such as "the west edge (NW quarter of tile 17, frame 2 of 4)". A mirrored or turned piece is named as drawn.
    pub(super) fn name(&self, piece: usize) -> String {
        let Piece { mut corner, mut kind, content, cell, block, .. } = self[piece];
        let mut place = match content {
            Cell::Quarter(serves, drawn_kind) => {
                corner = Corner::ALL.into_iter().find(|&corner| serves[corner as usize]).unwrap_or(corner);
                kind = drawn_kind;
                format!("quarter {}", content.label())
            }
            _ if cell.fix.is_some() => format!("{corner:?} quarter of fixed tile {}", content.label()),
            _ => format!("{corner:?} quarter of tile {}", content.label()),
        };
        let (frames, variants) = (self.frames(), self.blocks.len() / self.frames());
        if !self.art.played.is_empty() {
            place += &format!(", frame {}", self.frame_in_file(piece) + 1);
        } else if frames > 1 {
            place += &format!(", frame {} of {frames}", block % frames + 1);
        }
        if variants > 1 {
            place += &format!(", variant {} of {variants}", block / frames + 1);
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

fn own_pieces(drawing: &Drawing) -> Vec<Piece> {
    let mut pieces = Vec::with_capacity(drawing.pieces.len());
    for drawn in &drawing.pieces {
        let Part { cell, corner, kind, .. } = drawing.recipe().parts[drawn.part];
        let source = drawn.source;
        let within = if drawing.layout.holds_quarters() { Rect::default() } else { drawing.cut.quarter(corner) };
        pieces.push(Piece {
            picture: drawn.picture.clone(),
            samples: Samples::new(&drawn.picture, drawing.cut.tile),
            is_blank: drawn.picture.is_blank(),
            corner,
            kind,
            block: 0,
            cell: CellPlace { fix: None, file_frame: drawn.file_frame, x: source.x - within.x, y: source.y - within.y },
            content: drawing.layout.cells[cell],
            source,
        });
    }
    pieces
}

pub(super) fn compass(side: Side) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
