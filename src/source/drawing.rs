//! The quarters that the artist drew for one terrain, each knowing where it came from.

use std::sync::Arc;

use super::Grid;
use super::blank::{blank_cells, recipe_without};
use super::decoration::{Undecorated, torn_quarters};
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
    differing_twins: Vec<Blob>,
    /// The recipe, if it is not the layout's own because some tiles are blank.
    own_recipe: Option<Arc<Recipe>>,
    /// The tiles that are blank in the art, and composed from the others.
    composed: Vec<Blob>,
    /// For each variant that leaves cells blank, the quarters that it takes from the top block though it draws them.
    undecorated: Vec<Option<Undecorated>>,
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
        let is_blank = blank_cells(layout, art, grid);
        let (own_recipe, composed) = recipe_without(&is_blank, layout, art, grid)?.unzip();
        let own_recipe = own_recipe.map(Arc::new);
        let recipe = own_recipe.as_deref().map_or_else(|| layout.recipe(), Ok)?;
        let mut leaves_cells_blank = vec![false; grid.blocks.1 as usize];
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
                        leaves_cells_blank[variant as usize] |= !is_blank[part.cell];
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
        let mut drawing = Self {
            layout: layout.clone(),
            cut: grid.cut,
            frames: frames.len() as u32,
            variants: grid.blocks.1,
            pieces,
            blocks,
            frame_ms: art.frame_ms.clone(),
            palette: art.palette.clone(),
            differing_twins: differing_twins(layout, &art.frames[0], grid),
            own_recipe,
            composed: composed.unwrap_or_default(),
            undecorated: Vec::new(),
        };
        for (variant, is_partial) in leaves_cells_blank.into_iter().enumerate() {
            drawing.undecorated.push(is_partial.then(|| torn_quarters(&drawing, variant)));
        }
        Ok(drawing)
    }

    pub(crate) fn recipe(&self) -> &Recipe {
        self.own_recipe.as_deref().unwrap_or_else(|| self.layout.recipe().expect("the drawing was cut by it"))
    }

    /// The places in `pieces` of a tile's quarters, by corner.
    pub(crate) fn pieces_of(&self, block: usize, blob: Blob) -> [u32; 4] {
        let (parts, frames) = (self.recipe().tiles[blob.index()], self.frames as usize);
        let from_top = self.undecorated[block / frames].as_ref().map_or([false; 4], |tiles| tiles[blob.index()]);
        std::array::from_fn(|corner| self.blocks[if from_top[corner] { block % frames } else { block }][parts[corner]])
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
            let masks = list(&self.differing_twins);
            format!("where {name} holds a mask twice and the copies differ ({masks}), the first is used")
        });
        let composed = match &self.composed[..] {
            [] => None,
            one @ [_] => Some(format!("tile {} is blank, so it is composed from the other tiles' quarters", list(one))),
            many => {
                Some(format!("tiles {} are blank, so they are composed from the other tiles' quarters", list(many)))
            }
        };
        stand_in.into_iter().chain(twins).chain(composed).collect()
    }
}

fn list(blobs: &[Blob]) -> String {
    blobs.iter().map(|blob| blob.mask().0.to_string()).collect::<Vec<_>>().join(", ")
}

fn differing_twins(layout: &Layout, picture: &Picture, grid: &Grid) -> Vec<Blob> {
    let at = |index| grid.cell_at(layout, index, (0, 0));
    let (mut first, mut differs) = ([None; 47], [false; 47]);
    for (index, cell) in layout.cells.iter().enumerate() {
        if let (Cell::Tile(blob), false) = (cell, picture.is_blank_in(at(index))) {
            let first = *first[blob.index()].get_or_insert(index);
            differs[blob.index()] |= first != index && !picture.looks_same_in(at(first), at(index));
        }
    }
    Blob::ALL.into_iter().filter(|blob| differs[blob.index()]).collect()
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
