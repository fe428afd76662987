//! Aseprite files, drawn as Aseprite would export them.

mod fields;
mod guard;
mod indexed;
mod metadata;

use ah_asefile::AsepriteFile;

use super::{animated, damaged, ensure_room, from_indices};
use crate::diagnostic::Result;
use crate::raster::{Art, Picture, Size};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Art> {
    let guard::Checked { file, size, pixels, colours, tags, profile } = guard::check(bytes)?;
    ensure_room(Size::new(pixels, 1), 12)?;
    let file = AsepriteFile::read(&file[..]).map_err(damaged)?;
    let palette = colours.as_ref().map(indexed::Colours::palette);
    let mut frames = Vec::new();
    for number in 0..file.num_frames() {
        let frame = file.frame(number);
        let drawn = frame.image().into_raw();
        let picture = match (&colours, &palette) {
            (Some(colours), Some(palette)) => from_indices(size, colours.indices(&drawn), palette.clone())?,
            _ => Picture::from_rgba(size, drawn),
        };
        frames.push((picture, frame.duration()));
    }
    Ok(Art { tags, ..animated(frames, palette)? }.with_profile(profile))
}
