//! A decoded file: its frames, and the order in which they play.

use super::tag::{self, Tag};
use super::{Colour, Palette, Picture, Profile, Rgba, Size};
use crate::diagnostic::Result;

/// A decoded file.
#[derive(Clone, Debug)]
pub(crate) struct Art {
    /// At least one, all of one size.
    pub(crate) frames: Vec<Picture>,
    /// How long each frame shows, if there are several.
    pub(crate) frame_ms: Vec<u32>,
    /// The file's own palette, whose order a sheet keeps.
    pub(crate) palette: Option<Palette>,
    /// The animations that an Aseprite file names. None is left once one has been played.
    pub(crate) tags: Vec<Tag>,
    /// Where each of `frames` is in the file, from 0. It is empty unless a tag has been played.
    pub(crate) played: Vec<usize>,
    /// What the user should hear about how the file was read.
    pub(crate) note: Option<String>,
}

impl Art {
    pub(crate) fn still(picture: Picture) -> Self {
        let palette = picture.palette().cloned();
        Self::new(vec![picture], Vec::new(), palette)
    }

    pub(super) fn new(frames: Vec<Picture>, frame_ms: Vec<u32>, palette: Option<Palette>) -> Self {
        Self { frames, frame_ms, palette, tags: Vec::new(), played: Vec::new(), note: None }
    }

    pub(super) fn with_profile(mut self, profile: Option<Profile>) -> Self {
        self.frames.iter_mut().for_each(|frame| frame.set_profile(profile.clone()));
        self
    }

    /// The frames of the tag that is named, or of the file's only tag, in the order in which they play.
    ///
    /// A file without tags plays all its frames.
    pub(crate) fn play(self, tag: Option<&str>) -> Result<Self> {
        let Some(chosen) = tag::choose(&self.tags, tag)? else { return Ok(self) };
        let count = self.frames.len();
        let played = chosen.order(count)?;
        self.size().check_frames(played.len()).map_err(|error| error.about(chosen).blaming("tag"))?;
        let left_out = (0..count).filter(|frame| !played.contains(frame)).count();
        let note = (tag.is_none() && left_out > 0)
            .then(|| format!("{chosen} is played, which leaves out {left_out} of the {count} frames"));
        let frames = played.iter().map(|&frame| self.frames[frame].clone()).collect();
        let frame_ms = played.iter().map(|&frame| self.frame_ms[frame]).collect();
        Ok(Self { played, note, ..Self::new(frames, frame_ms, self.palette) })
    }

    /// Where one of `frames` is in the file, from 0.
    pub(crate) fn frame_in_file(&self, frame: usize) -> usize {
        self.played.get(frame).copied().unwrap_or(frame)
    }

    pub(crate) fn size(&self) -> Size {
        self.frames[0].size()
    }

    pub(crate) fn map_colours(&mut self, change: impl Fn(Rgba) -> Rgba) {
        self.frames.iter_mut().for_each(|frame| frame.map_colours(&change));
        self.palette = self.palette.take().map(|palette| palette.iter().map(|&colour| change(colour)).collect());
    }

    /// A palette entry keeps its colour, so that only its alpha differs from the file's.
    pub(crate) fn clear_colour(&mut self, key: Colour) {
        self.map_colours(|pixel| if Colour::of(pixel) == key { key.with_alpha(0) } else { pixel });
    }

    pub(crate) fn clear_entry(&mut self, entry: u8) {
        self.frames.iter_mut().for_each(|frame| frame.clear_entry(entry));
        self.palette = self.frames[0].palette().cloned().or(self.palette.take());
    }
}
