//! From a file's bytes to its frames.

mod aseprite;
mod bitmap;
mod gif;
mod png;

use std::cell::Cell;
use std::fmt::Display;
use std::io::Cursor;
use std::panic::catch_unwind;

use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat};

use super::{Art, Palette, Picture, Profile, Size};
use crate::diagnostic::{Error, Result, error};

/// How the names of the files that we read end.
pub(crate) const EXTENSIONS: [&str; 8] = ["aseprite", "ase", "png", "apng", "gif", "bmp", "tga", "webp"];
/// What browsers show a frame for when its file says 0.
const UNTIMED_MS: u32 = 100;

thread_local!(static DECODING: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread will be caught, and reported as a damaged file.
pub(crate) fn is_decoding() -> bool {
    DECODING.get()
}

/// The bytes say what the format is; `extension` matters only for TGA, which has no signature.
pub(crate) fn decode(bytes: &[u8], extension: &str) -> Result<Art> {
    // The libraries panic on some damage, such as an Aseprite tile past its tileset or a WebP frame of the wrong size.
    DECODING.set(true);
    let decoded = catch_unwind(|| by_format(bytes, extension));
    DECODING.set(false);
    decoded.unwrap_or_else(|_| Err(damaged("its parts do not fit together")))
}

fn by_format(bytes: &[u8], extension: &str) -> Result<Art> {
    let formats = "PNG, GIF, BMP, TGA, WebP or Aseprite";
    match image::guess_format(bytes) {
        _ if bytes.is_empty() => Err(error!("the file is empty; save it again")),
        _ if aseprite::is_aseprite(bytes) => aseprite::decode(bytes),
        Ok(ImageFormat::Png) => png::decode(bytes),
        Ok(ImageFormat::Gif) => gif::decode(bytes),
        Ok(ImageFormat::Bmp) => bitmap::decode_bmp(bytes),
        Ok(ImageFormat::WebP) => webp(bytes),
        _ if extension.eq_ignore_ascii_case("tga") => bitmap::decode_tga(bytes),
        Ok(other) => Err(error!("this is a {} file; save it as {formats}", format!("{other:?}").to_uppercase())),
        Err(_) => Err(error!("this is not a picture that blobtile reads; save it as {formats}")),
    }
}

fn webp(bytes: &[u8]) -> Result<Art> {
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let profile = embedded_profile(&mut decoder);
    let art = if decoder.has_animation() {
        animation(decoder.dimensions(), decoder, None)?
    } else {
        Art::still(still(decoder)?)
    };
    Ok(art.with_profile(profile))
}

/// Viewers show a picture whose profile is damaged as if it had none.
fn embedded_profile(decoder: &mut impl ImageDecoder) -> Option<Profile> {
    Profile::from_icc(&decoder.icc_profile().ok()??)
}

fn damaged(cause: impl Display) -> Error {
    error!("the file is damaged ({}); save or export it again", cause.to_string().trim_end_matches('.'))
}

/// The size that a header claims, if so many frames of it are within the limits and can be held.
fn admit((width, height): (u32, u32), frames: usize) -> Result<Size> {
    let size = Size::checked(width.into(), height.into(), "the picture is")?;
    if size.area() == 0 {
        return Err(damaged(format_args!("it is {size}")));
    }
    size.check_frames(frames)?;
    Ok(size)
}

/// Decoders abort the process when memory runs out, so we ask for as much as they will first.
fn ensure_room(size: Size, bytes_per_pixel: usize) -> Result<()> {
    let mut room = Vec::<u8>::new();
    let reserved = room.try_reserve_exact(size.area().saturating_mul(bytes_per_pixel));
    std::hint::black_box(room);
    reserved.map_err(|_| error!("there is not enough memory for a picture of {size}"))
}

fn still(decoder: impl ImageDecoder) -> Result<Picture> {
    let size = admit(decoder.dimensions(), 1)?;
    ensure_room(size, 12)?;
    Ok(Picture::from_rgba(size, DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8().into_raw()))
}

fn animation<'a>(dimensions: (u32, u32), decoder: impl AnimationDecoder<'a>, palette: Option<Palette>) -> Result<Art> {
    let size = admit(dimensions, 1)?;
    let (mut frames, mut decoded) = (Vec::new(), decoder.into_frames());
    loop {
        ensure_room(size, 20)?;
        let Some(frame) = decoded.next().transpose().map_err(damaged)? else {
            return animated(frames, palette);
        };
        admit(dimensions, frames.len() + 1)?;
        let (ms, per) = frame.delay().numer_denom_ms();
        frames.push((Picture::from_rgba(size, frame.into_buffer().into_raw()), ms.saturating_add(per / 2) / per));
    }
}

/// Each frame comes with its time in milliseconds.
fn animated(frames: Vec<(Picture, u32)>, palette: Option<Palette>) -> Result<Art> {
    if frames.is_empty() {
        return Err(damaged("it has no frames"));
    }
    let timed = |(frame, ms)| (frame, if ms == 0 { UNTIMED_MS } else { ms });
    let (frames, frame_ms) = frames.into_iter().map(timed).unzip();
    Ok(Art::new(frames, frame_ms, palette))
}

/// A palette from RGB triples, and the alpha of each entry.
fn palette(rgb: &[u8], alpha: impl Fn(usize) -> u8) -> Palette {
    rgb.as_chunks().0.iter().take(256).enumerate().map(|(entry, &[r, g, b])| [r, g, b, alpha(entry)]).collect()
}

fn indexed(size: Size, indices: Vec<u8>, palette: Palette) -> Result<Art> {
    from_indices(size, indices, palette).map(Art::still)
}

fn from_indices(size: Size, indices: Vec<u8>, palette: Palette) -> Result<Picture> {
    Picture::from_indices(size, indices, palette).ok_or_else(|| damaged("a pixel lies past its palette"))
}
