//! From a file's bytes to its frames.

mod bitmap;
mod gif;
mod png;

use std::cell::Cell;
use std::fmt::Display;
use std::io::Cursor;
use std::panic::catch_unwind;

use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat};

use super::{MAX_FRAMES, MAX_PIXELS, Palette, Picture, Rgba, Size, aseprite};
use crate::error::{Error, Result, error};

/// How the names of the files that we read end.
pub(crate) const EXTENSIONS: [&str; 8] = ["aseprite", "ase", "png", "apng", "gif", "bmp", "tga", "webp"];
/// What browsers show a frame for when its file says 0.
const UNTIMED_MS: u32 = 100;

/// A decoded file.
#[derive(Clone, Debug)]
pub(crate) struct Art {
    /// At least one, all of one size.
    pub(crate) frames: Vec<Picture>,
    /// How long each frame shows, if there are several.
    pub(crate) frame_ms: Vec<u32>,
    /// The file's own palette, whose order a sheet keeps.
    pub(crate) palette: Option<Palette>,
}

impl Art {
    pub(crate) fn still(picture: Picture) -> Self {
        Self { palette: picture.palette().cloned(), frames: vec![picture], frame_ms: Vec::new() }
    }

    pub(super) fn animated(frames: Vec<(Picture, u32)>, palette: Option<Palette>) -> Result<Self> {
        if frames.is_empty() {
            return Err(damaged("it has no frames"));
        }
        let timed = |(frame, ms)| (frame, if ms == 0 { UNTIMED_MS } else { ms });
        let (frames, frame_ms) = frames.into_iter().map(timed).unzip();
        Ok(Self { frames, frame_ms, palette })
    }

    pub(crate) fn size(&self) -> Size {
        self.frames[0].size()
    }

    pub(crate) fn map_colours(&mut self, change: impl Fn(Rgba) -> Rgba) {
        self.frames.iter_mut().for_each(|frame| frame.map_colours(&change));
        self.palette = self.palette.take().map(|palette| palette.iter().map(|&colour| change(colour)).collect());
    }

    pub(crate) fn clear_entry(&mut self, entry: u8) {
        self.frames.iter_mut().for_each(|frame| frame.clear_entry(entry));
        self.palette = self.frames[0].palette().cloned().or(self.palette.take());
    }
}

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
        Ok(ImageFormat::WebP) => match WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)? {
            decoder if decoder.has_animation() => animation(decoder.dimensions(), decoder, None),
            decoder => still(decoder).map(Art::still),
        },
        _ if extension.eq_ignore_ascii_case("tga") => bitmap::decode_tga(bytes),
        Ok(other) => Err(error!("this is a {} file; save it as {formats}", format!("{other:?}").to_uppercase())),
        Err(_) => Err(error!("this is not a picture that blobtile reads; save it as {formats}")),
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    error!("the file is damaged ({}); save or export it again", cause.to_string().trim_end_matches('.'))
}

/// The size that a header claims, if so many frames of it are within the limits and can be held.
pub(super) fn admit((width, height): (u32, u32), frames: usize) -> Result<Size> {
    let size = Size::checked(width.into(), height.into(), "the picture is")?;
    if size.area() == 0 {
        return Err(damaged(format_args!("it is {size}")));
    }
    if frames > MAX_FRAMES as usize {
        return Err(error!("the file is past the limit of {MAX_FRAMES} frames"));
    }
    if size.area() as u64 * frames as u64 > MAX_PIXELS {
        return Err(error!("{frames} frames of {size} are past the limit of {MAX_PIXELS} pixels"));
    }
    Ok(size)
}

/// Decoders abort the process when memory runs out, so we ask for as much as they will first.
pub(super) fn ensure_room(size: Size, bytes_per_pixel: usize) -> Result<()> {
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
            return Art::animated(frames, palette);
        };
        admit(dimensions, frames.len() + 1)?;
        let (ms, per) = frame.delay().numer_denom_ms();
        frames.push((Picture::from_rgba(size, frame.into_buffer().into_raw()), ms.saturating_add(per / 2) / per));
    }
}

/// A palette from RGB triples, and the alpha of each entry.
fn palette(rgb: &[u8], alpha: impl Fn(usize) -> u8) -> Palette {
    rgb.as_chunks().0.iter().take(256).enumerate().map(|(entry, &[r, g, b])| [r, g, b, alpha(entry)]).collect()
}

fn indexed(size: Size, indices: Vec<u8>, palette: Palette) -> Result<Art> {
    Picture::from_indices(size, indices, palette)
        .map(Art::still)
        .ok_or_else(|| damaged("a pixel lies past its palette"))
}
