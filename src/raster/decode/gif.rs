//! GIF, still or animated.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;

use super::{Art, admit, animation, damaged, ensure_room, indexed, palette};
use crate::diagnostic::Result;
use crate::raster::Profile;

pub(super) fn decode(bytes: &[u8]) -> Result<Art> {
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).map_err(damaged)?;
    let dimensions = (decoder.width().into(), decoder.height().into());
    let size = admit(dimensions, 1)?;
    let first = decoder.next_frame_info().map_err(damaged)?.ok_or_else(|| damaged("it has no frames"))?.clone();
    let alpha = |entry| if first.transparent.map(usize::from) == Some(entry) { 0 } else { 255 };
    let palette = palette(decoder.palette().map_err(damaged)?, alpha);
    let profile = decoder.icc_profile().and_then(Profile::from_icc);

    let fills_canvas = (first.left, first.top, (first.width.into(), first.height.into())) == (0, 0, dimensions);
    if fills_canvas && first.transparent.is_none_or(|entry| usize::from(entry) < palette.len()) {
        ensure_room(size, 2)?;
        let mut indices = vec![0; size.area()];
        decoder.read_into_buffer(&mut indices).map_err(damaged)?;
        if decoder.next_frame_info().map_err(damaged)?.is_none() {
            return Ok(indexed(size, indices, palette)?.with_profile(profile));
        }
    }
    let mut frames = GifDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    // A frame may claim to be larger than the canvas.
    let mut limits = image::Limits::no_limits();
    limits.max_alloc = Some(16 * size.area() as u64 + (1 << 20));
    image::ImageDecoder::set_limits(&mut frames, limits).map_err(damaged)?;
    Ok(animation(dimensions, frames, Some(palette))?.with_profile(profile))
}
