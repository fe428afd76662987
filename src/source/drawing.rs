//! The quarters that the artist drew for one terrain, each knowing where it came from.

use std::sync::Arc;

use super::Grid;
use crate::autotile::{Blob, Corner, Transform};
use crate::error::Result;
use crate::layout::{Cell, Layout, Recipe};
use crate::raster::{Art, Palette, Picture, Rect, Size};
use crate::tileset::{Cut, quarter_shown};

/// One quarter, ready for its corner.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) picture: Picture,
    /// Its place in the recipe's parts.
    pub(crate) part: usize,
    /// Which of the file's own frames it is in.
    pub(crate) file_frame: usize,
    /// Where it is drawn in the file.
    pub(crate) source: Rect,
    transform: Transform,
}

impl Piece {
    /// The pixel of the file that one of the piece's pixels was copied from.
    pub(crate) fn source_pixel(&self, x: u32, y: u32) -> (u32, u32) {
        let (x, y) = undo(self.transform, self.source.size, x, y);
        (self.source.x + x, self.source.y + y)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) layout: Arc<Layout>,
    pub(crate) cut: Cut,
    pub(crate) frames: u32,
    pub(crate) variants: u32,
    pub(crate) pieces: Vec<Piece>,
    /// For every frame of the first variant, then of the second and so on: the piece for each of the recipe's parts.
    pub(crate) blocks: Vec<Vec<u32>>,
    /// The timing that the file itself gives, if any.
    pub(crate) frame_ms: Vec<u32>,
    pub(crate) palette: Option<Palette>,
    /// The masks that stand twice in the layout and are not drawn alike.
    differing_twins: Vec<u8>,
}

impl Drawing {
    /// Cuts art up. Its frames are the file's own, or the grid's blocks side by side.
    pub(crate) fn new(layout: &Arc<Layout>, art: &Art, grid: &Grid) -> Result<Self> {
        let frames =
            (0..art.frames.len()).flat_map(|file_frame| (0..grid.blocks.0).map(move |across| (file_frame, across)));
        Self::with_frames(layout, art, grid, &frames.collect::<Vec<_>>())
    }

    /// Each frame is named by a frame of the file, and a block across.
    pub(super) fn with_frames(layout: &Arc<Layout>, art: &Art, grid: &Grid, frames: &[(usize, u32)]) -> Result<Self> {
        let recipe = layout.recipe()?;
        let (mut pieces, mut blocks) = (Vec::with_capacity(recipe.parts.len()), Vec::<Vec<u32>>::new());
        for variant in 0..grid.blocks.1 {
            for (frame, &(file_frame, across)) in frames.iter().enumerate() {
                let picture = &art.frames[file_frame];
                let cell_at = |index| grid.cell_at(layout, index, (across, variant));
                let is_unchanged: Vec<_> =
                    (0..layout.cells.len()).map(|cell| variant > 0 && picture.is_blank_in(cell_at(cell))).collect();
                let mut block = Vec::with_capacity(recipe.parts.len());
                for (place, part) in recipe.parts.iter().enumerate() {
                    if is_unchanged[part.cell] {
                        block.push(blocks[frame][place]);
                        continue;
                    }
                    let cell = cell_at(part.cell);
                    let source = if layout.holds_quarters() {
                        cell
                    } else {
                        grid.cut.quarter(part.corner).moved(cell.x, cell.y)
                    };
                    let (mut picture, transform) = (picture.crop(source), part.transform);
                    if transform != Transform::IDENTITY {
                        picture = picture.rearranged(source.size, |x, y| undo(transform, source.size, x, y));
                    }
                    block.push(pieces.len() as u32);
                    pieces.push(Piece { picture, part: place, file_frame, source, transform });
                }
                blocks.push(block);
            }
        }
        Ok(Self {
            layout: layout.clone(),
            cut: grid.cut,
            frames: frames.len() as u32,
            variants: grid.blocks.1,
            pieces,
            blocks,
            frame_ms: art.frame_ms.clone(),
            palette: art.palette.clone(),
            differing_twins: differing_twins(layout, &art.frames[0], grid),
        })
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        self.layout.recipe().expect("the drawing was cut by it")
    }

    /// The places in `pieces` of a tile's quarters, by corner.
    pub(crate) fn pieces_of(&self, block: usize, blob: Blob) -> [u32; 4] {
        self.recipe().tiles[blob.index()].map(|part| self.blocks[block][part])
    }

    /// What the user should hear, if these tiles are laid out as `to`.
    pub(crate) fn notes(&self, to: &Layout) -> Vec<String> {
        let (name, recipe) = (self.layout.name(), self.recipe());
        let shown = to.cells.iter().flat_map(|&cell| Corner::ALL.map(|corner| quarter_shown(cell, corner))).flatten();
        let mut kinds =
            shown.map(|(blob, corner)| (blob.mask().quarter(corner), recipe.parts_of(blob)[corner as usize].kind));
        let stand_in = recipe.has_stand_ins.then(|| kinds.find(|(wanted, drawn)| wanted != drawn)).flatten().map(
            |(wanted, drawn)| {
                format!("{name} has no {} quarters, so its {} ones stand in", wanted.name(), drawn.name())
            },
        );
        let twins = (!self.differing_twins.is_empty()).then(|| {
            let masks: Vec<_> = self.differing_twins.iter().map(u8::to_string).collect();
            format!("where {name} holds a mask twice and the copies differ ({}), the first is used", masks.join(", "))
        });
        stand_in.into_iter().chain(twins).collect()
    }
}

fn differing_twins(layout: &Layout, picture: &Picture, grid: &Grid) -> Vec<u8> {
    let at = |index| grid.cell_at(layout, index, (0, 0));
    let (mut first, mut differs) = ([None; 47], [false; 47]);
    for (index, cell) in layout.cells.iter().enumerate() {
        if let Cell::Tile(blob) = cell {
            let first = *first[blob.index()].get_or_insert(index);
            differs[blob.index()] |=
                first != index && !picture.is_blank_in(at(index)) && !picture.looks_same_in(at(first), at(index));
        }
    }
    Blob::ALL.into_iter().filter(|blob| differs[blob.index()]).map(|blob| blob.mask().0).collect()
}

/// Where a pixel of a transformed quarter was. Only square quarters are turned by odd quarters.
pub(super) fn undo(transform: Transform, size: Size, x: u32, y: u32) -> (u32, u32) {
    let (right, bottom) = (size.width - 1, size.height - 1);
    let (x, y) = match transform.turns() {
        0 => (x, y),
        1 => (y, right - x),
        2 => (right - x, bottom - y),
        _ => (bottom - y, x),
    };
    (if transform.is_mirrored() { right - x } else { x }, y)
}
