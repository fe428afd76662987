//! A tile that the artist drew in a file of its own, to replace a composed one.

use super::{Drawing, Spot};
use crate::autotile::{Blob, Transform};
use crate::diagnostic::{Result, error};
use crate::raster::{Art, Picture};

#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub(crate) blob: Blob,
    /// Each tile that is drawn, with its place: every frame of the first variant, then of the second, and so on.
    pub(crate) tiles: Vec<(Spot, Picture)>,
    /// How many frames are drawn: one for all, or one for each.
    frames: u32,
}

impl Fix {
    /// The place in `tiles` of the one that a frame of a variant shows.
    pub(crate) fn tile_in(&self, variant: u32, frame: u32) -> usize {
        (variant * self.frames + frame % self.frames) as usize % self.tiles.len()
    }
}

impl Drawing {
    /// Replaces a tile by one of the pictures: a single tile for all frames and variants, or a tile for each of either.
    pub(crate) fn fix(&mut self, blob: Blob, file: usize, pictures: &[Art]) -> Result<()> {
        let (tile, size, file_frames) = (self.cut.tile, pictures[file].size(), pictures[file].frames.len() as u32);
        let (across, variants) = (size.width / tile.width, size.height / tile.height);
        let frames = across * file_frames;
        if size != tile.times(across, variants)
            || ![1, self.frames].contains(&frames)
            || ![1, self.variants].contains(&variants)
        {
            let all = tile.times(self.frames, self.variants);
            let or = if all == tile { String::new() } else { format!(", or {all} for all its frames and variants") };
            let of = if file_frames > 1 { format!("{file_frames} frames of ") } else { String::new() };
            return Err(error!("the picture is {of}{size}, but a tile of this terrain is {tile}{or}"));
        }
        let mut tiles = Vec::new();
        for variant in 0..variants {
            for frame in 0..frames {
                let area = tile.at(frame % across * tile.width, variant * tile.height);
                let spot = Spot { file, frame: (frame / across) as usize, area, transform: Transform::IDENTITY };
                tiles.push((spot, spot.picture(pictures).to_rgba()));
            }
        }
        self.fixes.push(Fix { blob, tiles, frames });
        Ok(())
    }

    /// The fix that replaces a tile, if there is one.
    pub(crate) fn fix_of(&self, blob: Blob) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.blob == blob)
    }
}
