//! From drawn pieces to a tileset, and the changes that work on whole tiles.

use rustc_hash::FxHashMap;

use crate::autotile::{Blob, Corner};
use crate::error::{Result, error};
use crate::layout::Cell;
use crate::raster::Picture;
use crate::source::Drawing;
use crate::tileset::{Block, Tileset};

/// How long a frame shows when neither the file nor the user says.
pub(crate) const DEFAULT_FRAME_MS: u32 = 200;

const MAX_BLOCKS: usize = 4096;

/// `frame_ms` is one time for all frames, or one for each.
pub(crate) fn compose(drawing: Drawing, frame_ms: Option<&[u32]>, weights: Option<&[f64]>) -> Result<Tileset> {
    let (frames, variants) = (drawing.frames as usize, drawing.variants as usize);
    // Timing and weights are often given for a whole folder or pack, in which some art has no use for them.
    let frame_ms = match frame_ms.unwrap_or(&drawing.frame_ms) {
        times if times.is_empty() || frames == 1 => vec![DEFAULT_FRAME_MS; frames],
        &[each] => vec![each; frames],
        times if times.len() == frames => times.to_vec(),
        times => {
            return Err(error!("frame-ms has {} times for {frames} frames; give one, or one for each", times.len())
                .blaming("frame-ms"));
        }
    };
    let weights = match weights.filter(|_| variants > 1) {
        None => vec![1.0; variants],
        Some(weights) if weights.len() == variants => weights.to_vec(),
        Some(weights) => {
            return Err(error!("weights has {} numbers for {variants} variants; give one for each", weights.len())
                .blaming("weights"));
        }
    };
    let block = |block| Block { tiles: Blob::ALL.map(|blob| drawing.pieces_of(block, blob)), outside: [None; 4] };
    let blocks = (0..drawing.blocks.len()).map(block).collect();
    let pieces = drawing.pieces.into_iter().map(|piece| piece.picture).collect();
    Ok(Tileset { cut: drawing.cut, pieces, blocks, frame_ms, weights, palette: drawing.palette })
}

impl Tileset {
    /// Replaces a tile by a drawn one: a single tile for all frames and variants, or a tile for each of either.
    pub(crate) fn fix(&mut self, blob: Blob, frames: &[Picture]) -> Result<()> {
        let (tile, size) = (self.cut.tile, frames[0].size());
        let (across, down) = (size.width / tile.width, size.height / tile.height);
        let drawn_frames = across * frames.len() as u32;
        if size != tile.times(across, down)
            || ![1, self.frames()].contains(&drawn_frames)
            || ![1, self.variants()].contains(&down)
        {
            let all = tile.times(self.frames(), self.variants());
            let or = if all == tile { String::new() } else { format!(", or {all} for all its frames and variants") };
            let of = if frames.len() > 1 { format!("{} frames of ", frames.len()) } else { String::new() };
            return Err(error!("the picture is {of}{size}, but a tile of this terrain is {tile}{or}"));
        }
        let first = self.pieces.len() as u32;
        for (variant, frame) in (0..down).flat_map(|variant| (0..drawn_frames).map(move |frame| (variant, frame))) {
            let area = |corner| self.cut.quarter(corner).moved(frame % across * tile.width, variant * tile.height);
            self.pieces
                .extend(Corner::ALL.map(|corner| frames[(frame / across) as usize].crop(area(corner)).to_rgba()));
        }
        let own_frames = self.frames();
        for (place, block) in (0..).zip(&mut self.blocks) {
            let drawn = place / own_frames % down * drawn_frames + place % own_frames % drawn_frames;
            block.tiles[blob.index()] = [0, 1, 2, 3].map(|corner| first + 4 * drawn + corner);
        }
        Ok(())
    }

    /// Draws every tile on the fill of a base with the same tile size. A still terrain on a moving fill moves with it.
    pub(crate) fn over(&self, base: &Self) -> Result<Self> {
        let mut fills: Vec<_> =
            (0..base.frames()).map(|frame| base.picture(Cell::Tile(Blob::FILL), 0, frame)).collect();
        if fills.iter().all(|fill| fill.pixels() == fills[0].pixels()) {
            fills.truncate(1);
        }
        let frame_ms = if fills.len() == 1 { &self.frame_ms } else { &base.frame_ms };
        if self.frames() > 1 && self.frame_ms != *frame_ms {
            return Err(error!(
                "its frames last {:?} ms and those of its base {frame_ms:?} ms, so the two would not move in step; give them the same frames and frame-ms",
                self.frame_ms
            ));
        }
        if frame_ms.len() * self.weights.len() > MAX_BLOCKS {
            let (frames, variants) = (frame_ms.len(), self.variants());
            return Err(error!(
                "its {variants} variants on the {frames} frames of its base are past the limit of {MAX_BLOCKS} blocks"
            ));
        }
        let mut pieces = Vec::new();
        let mut made = FxHashMap::default();
        let mut piece = |top: Option<u32>, corner: Corner, fill: usize| {
            *made.entry((top, corner, fill)).or_insert_with(|| {
                let under = fills[fill].crop(self.cut.quarter(corner));
                pieces.push(top.map_or_else(|| under.clone(), |top| self.pieces[top as usize].over(&under)));
                pieces.len() as u32 - 1
            })
        };
        let mut blocks = Vec::new();
        for variant in 0..self.variants() {
            for frame in 0..frame_ms.len() {
                let (top, fill) = (self.block(variant, frame as u32 % self.frames()), frame % fills.len());
                let tiles =
                    top.tiles.map(|tile| Corner::ALL.map(|corner| piece(Some(tile[corner as usize]), corner, fill)));
                blocks.push(Block { tiles, outside: Corner::ALL.map(|corner| Some(piece(None, corner, fill))) });
            }
        }
        let (weights, palette) = (self.weights.clone(), self.palette.clone());
        Ok(Self { cut: self.cut, pieces, blocks, frame_ms: frame_ms.clone(), weights, palette })
    }
}
