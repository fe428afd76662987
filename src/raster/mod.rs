//! Pixels: holding them, decoding them and encoding them.

mod art;
#[cfg(feature = "cli")]
mod canvas;
mod decode;
mod encode;
mod palette;
mod picture;
mod profile;
mod size;
mod tag;

pub(crate) use art::Art;
pub(crate) use decode::{EXTENSIONS, decode, is_decoding};
pub(crate) use encode::encode;
pub(crate) use palette::{Indexed, Palette};
pub(crate) use picture::{CLEAR, Lines, Picture, Rgba};
pub(crate) use profile::Profile;
pub(crate) use size::{MAX_FRAMES, MAX_PIXELS, MAX_SIDE, Rect, Size};

#[cfg(feature = "cli")]
pub(crate) use canvas::Canvas;
