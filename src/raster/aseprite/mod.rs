//! Aseprite files, drawn as Aseprite would export them.

mod guard;

use ah_asefile::AsepriteFile;

use super::decode::{damaged, ensure_room};
use super::{Art, Palette, Picture, Size};
use crate::error::Result;

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn decode(bytes: &[u8]) -> Result<Art> {
    let guard::Checked { file, size, pixels } = guard::check(bytes)?;
    ensure_room(Size::new(pixels, 1), 12)?;
    let file = AsepriteFile::read(&file[..]).map_err(damaged)?;
    let frames = (0..file.num_frames()).map(|frame| file.frame(frame));
    let frames: Vec<_> =
        frames.map(|frame| (Picture::from_rgba(size, frame.image().into_raw()), frame.duration())).collect();
    let palette = palette(&file, &frames);
    Art::animated(frames, palette)
}

/// The palette of an indexed sprite. Its transparent entry shows as a colour only on a background layer.
fn palette(file: &AsepriteFile, frames: &[(Picture, u32)]) -> Option<Palette> {
    let (clear, palette) = (usize::from(file.transparent_color_index()?), file.palette()?);
    let colour = |entry| palette.color(entry).map_or([0, 0, 0, 255], |colour| colour.raw_rgba8());
    let mut colours: Vec<_> = (0..palette.num_colors().min(256)).map(colour).collect();
    if let Some(&colour) = colours.get(clear) {
        let has_twin = colours.iter().filter(|&&other| other == colour).count() > 1;
        if has_twin || !frames.iter().any(|(frame, _)| frame.pixels().contains(&colour)) {
            colours[clear][3] = 0;
        }
    }
    Some(colours.into())
}
