//! The ways in which a picture could be read, each with its score.

use std::cell::OnceCell;
use std::sync::Arc;

use super::alternatives::used_size;
use super::padding;
use super::pieces::{Sampler, has_blank_cell};
use super::score::Score;
use crate::autotile::Blob;
use crate::diagnostic::Result;
use crate::import::grid::Shape;
use crate::import::{Grid, Slicing};
use crate::layout::{Layout, Unit};
use crate::raster::{Art, Picture, Rect, Size};

/// How far a fill's colour may move from frame to frame, summed over its channels.
const FRAME_DRIFT: f32 = 48.0;

/// Four or five quarters that are turned or mirrored show so little that only a close fit counts.
const DERIVED_MISFIT: f32 = 0.005;

/// A layout laid over the picture.
pub(super) struct Candidate {
    pub(super) layout: Arc<Layout>,
    pub(super) slicing: Slicing,
    pub(super) grid: Grid,
    pub(super) score: Score,
}

impl Candidate {
    /// Any round or framed sprite passes for the four corners of a 2x2 block, so the pixels cannot prove one.
    pub(super) fn is_only_corners(&self) -> bool {
        self.layout.unit == Unit::Tiles && self.layout.cells.len() <= 4
    }

    /// Whether its fit could not be chance.
    pub(super) fn is_proof(&self) -> bool {
        let is_derived = matches!(self.layout.unit, Unit::Quarters(Some(_)));
        self.score.is_sound && !self.is_only_corners() && (!is_derived || self.score.misfit < DERIVED_MISFIT)
    }

    /// Whether the other would give the same tiles, as 16-tile sets do that differ only in their corners' names.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        let same_cells = || {
            let (Ok(own), Ok(other)) = (self.layout.recipe(), other.layout.recipe()) else { return false };
            Blob::ALL.into_iter().all(|blob| {
                let [own, other] = [own, other].map(|recipe| recipe.parts_of(blob).map(|part| part.cell));
                own == other
            })
        };
        let cells = |it: &Self| (it.grid.cell, it.grid.blocks, it.layout.unit);
        cells(self) == cells(other) && same_cells()
    }
}

/// The art, and what has been sampled of the first frame that shows anything.
pub(super) struct Judge<'a> {
    pub(super) art: &'a Art,
    pub(super) area: Rect,
    pub(super) picture: &'a Picture,
    sampler: Sampler<'a>,
    used_size: OnceCell<Size>,
}

impl<'a> Judge<'a> {
    pub(super) fn new(art: &'a Art, slicing: &Slicing) -> Result<Self> {
        let area = slicing.area(art)?;
        let frame = art.frames.iter().find(|frame| !frame.is_blank_in(area)).unwrap_or(&art.frames[0]);
        Ok(Self { art, area, picture: frame, sampler: Sampler::new(frame), used_size: OnceCell::new() })
    }

    /// The area's size without the empty canvas on its right and below.
    pub(super) fn used_size(&self) -> Size {
        *self.used_size.get_or_init(|| used_size(self.picture, self.area))
    }

    /// The built-in layouts that fill the area when it is sliced so.
    pub(super) fn fitting_layouts(&self, slicing: &Slicing) -> Vec<&'static Arc<Layout>> {
        let Ok(blocks) = slicing.blocks(self.art) else { return Vec::new() };
        let size = self.area.size;
        let may_fit = |columns: u32, rows: u32| {
            let cell = Shape::of_tiles("", (columns * blocks.0, rows * blocks.1), slicing.gap).any_cell_in(size);
            cell.is_some_and(|cell| slicing.tile_size.is_some() || cell.width == cell.height)
        };
        let fits =
            |layout: &&Arc<Layout>| Shape::of(layout, blocks, slicing.gap).cell_in(size, slicing.tile_size).is_some();
        Layout::shaped(may_fit).filter(fits).collect()
    }

    /// Judges the tiles alone, if each cell seems to hold padding too.
    pub(super) fn candidate_without_padding(&mut self, layout: &Arc<Layout>, slicing: &Slicing) -> Result<Candidate> {
        let padding = padding::inside_cells(self.picture, layout, slicing, &Grid::fit(layout, self.art, slicing)?);
        self.candidate(layout, &padding.map_or(*slicing, |padding| padding.slicing))
    }

    /// Judges the first, the middle and the last block.
    pub(super) fn candidate(&mut self, layout: &Arc<Layout>, slicing: &Slicing) -> Result<Candidate> {
        let grid = Grid::fit(layout, self.art, slicing)?;
        let (across, down) = grid.blocks;
        let mut blocks = vec![(0, 0), (across / 2, down / 2), (across - 1, down - 1)];
        blocks.dedup();
        let mut score = Score::of(&self.sampler.pieces(layout, &grid, blocks[0]));
        for &block in &blocks[1..] {
            if score.is_hopeless() {
                break;
            }
            let pieces = self.sampler.pieces(layout, &grid, block);
            // A variant may leave cells out, and then there is too little of it to judge.
            let is_empty = pieces.iter().flatten().all(|piece| piece.swatch.is_blank);
            if block.1 == 0 || is_empty || !has_blank_cell(&pieces) {
                score = score.worse(Score::of(&pieces));
            }
        }
        Ok(Candidate { layout: layout.clone(), slicing: *slicing, grid, score })
    }

    /// Whether the first two blocks are as alike as frames of one terrain are.
    pub(super) fn has_steady_frames(&mut self, Candidate { layout, grid, .. }: &Candidate) -> bool {
        let [first, second] = [0, 1].map(|across| {
            let pieces = self.sampler.pieces(layout, grid, (across, 0));
            pieces.iter().flatten().map(|piece| piece.swatch.core).collect::<Vec<_>>()
        });
        let drift: f32 = first.iter().zip(&second).map(|(a, b)| a.colour_distance(b)).sum();
        drift < FRAME_DRIFT * first.len() as f32
    }
}
