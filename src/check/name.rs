//! What findings call a piece.

use super::piece::{Owner, Role};
use super::table::PieceTable;
use crate::autotile::{Blob, Corner, QuarterKind, Side};
use crate::layout::Cell;

impl PieceTable<'_> {
    /// Such as "the west edge (NW quarter of tile 17, frame 2 of 4)". A mirrored or turned piece is named as drawn.
    pub(super) fn name(&self, index: usize) -> String {
        let piece = &self[index];
        let (what, mut place) = match piece.owner {
            Owner::Fix(blob) => quarter_of(Blob::ALL[blob], piece.corner, "fixed tile"),
            Owner::Cell(cell) => match self.drawing.layout.cells[cell] {
                Cell::Tile(blob) if self.is_face => ("face".into(), part_of_face(blob).into()),
                Cell::Tile(blob) => quarter_of(blob, self.drawn_corner(index, cell), "tile"),
                content @ Cell::Quarter(serves, kind) => {
                    let corner =
                        Corner::ALL.into_iter().find(|&corner| serves[corner as usize]).unwrap_or(piece.corner);
                    (word_for(Role { corner, kind, terrain: None }), format!("quarter {}", content.label()))
                }
                content => {
                    let role = Role::of_corner_tile(content.mask().unwrap_or_default());
                    (word_for(role), format!("tile {}", content.label()))
                }
            },
        };
        if let Some(copy) = self.copy_number(piece.owner) {
            place += &format!(", copy {copy}");
        }
        let (frames, variants) = (self.frames(), self.blocks.len() / self.frames());
        if !self.pictures[piece.spot.file].played.is_empty() {
            place += &format!(", frame {}", self.frame_in_file(index) + 1);
        } else if frames > 1 {
            place += &format!(", frame {} of {frames}", piece.block % frames + 1);
        }
        if variants > 1 {
            place += &format!(", variant {} of {variants}", piece.block / frames + 1);
        }
        format!("the {what} ({place})")
    }

    /// The corner of its cell that a quarter lies in, before the layout mirrors or turns the cell.
    fn drawn_corner(&self, piece: usize, cell: usize) -> Corner {
        let own = self.drawing.spot(self[piece].block, cell, self.pictures).transform;
        self[piece].corner.transformed(self[piece].spot.transform.inverse()).transformed(own)
    }

    /// Which copy of its tile a cell is, from 2, if it is a variant of that tile.
    fn copy_number(&self, owner: Owner) -> Option<usize> {
        let Owner::Cell(cell) = owner else { return None };
        let cells = &self.drawing.layout.cells;
        let copies = || cells[..=cell].iter().filter(|&&other| other == cells[cell]).count();
        self.drawing.further_copies.contains(&cell).then(copies)
    }
}

fn quarter_of(blob: Blob, corner: Corner, tile: &str) -> (String, String) {
    (word_for(Role::in_tile(blob, corner)), format!("{corner:?} quarter of {tile} {}", blob.mask().0))
}

fn part_of_face(blob: Blob) -> &'static str {
    match [Side::W, Side::E].map(|side| blob.mask().has(side.direction())) {
        [false, true] => "left tile",
        [true, true] => "middle tile",
        [true, false] => "right tile",
        [false, false] => "single tile",
    }
}

fn word_for(Role { corner, kind, terrain }: Role) -> String {
    match (terrain.map(|mask| mask.0), kind) {
        (Some(0), _) => "outside".into(),
        (Some(34 | 136), _) => "diagonal".into(),
        (_, QuarterKind::VerticalEdge) => format!("{} edge", compass(corner.horizontal())),
        (_, QuarterKind::HorizontalEdge) => format!("{} edge", compass(corner.vertical())),
        (_, QuarterKind::Outer | QuarterKind::Inner) => kind.name().into(),
        (_, QuarterKind::Solid) => "fill".into(),
    }
}

pub(super) fn compass(side: Side) -> &'static str {
    ["north", "east", "south", "west"][side as usize]
}
