//! BMP and TGA, with their palettes if they have any.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::tga::TgaDecoder;

use super::{Art, damaged, indexed, palette, still};
use crate::diagnostic::Result;
use crate::raster::{Palette, Picture, Profile};

pub(super) fn decode_bmp(bytes: &[u8]) -> Result<Art> {
    Ok(bmp_pixels(bytes)?.with_profile(bmp_profile(bytes)))
}

/// Version 5 of the header can point at an ICC profile within the file.
fn bmp_profile(bytes: &[u8]) -> Option<Profile> {
    const VERSION_5: usize = 124;
    let header = bytes.get(14..)?;
    let field = |at: usize| Some(u32::from_le_bytes(*header.get(at..)?.first_chunk()?) as usize);
    if field(0)? < VERSION_5 || header.get(56..60)? != b"DEBM" {
        return None;
    }
    Profile::from_icc(header.get(field(112)?..)?.get(..field(116)?)?)
}

/// The decoder gives colours, so indexed art is shown to it with a palette in which each entry's colour is its index.
fn bmp_pixels(bytes: &[u8]) -> Result<Art> {
    let decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let Some(padded) = decoder.get_palette() else { return still(decoder).map(Art::still) };
    // The decoder has read all these fields, and the palette after them.
    let field = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let (entry_size, count) = match field(14) {
        12 => (3, 1 << field(24)),
        _ => (4, if field(46) == 0 { 1 << field(28) } else { field(46) }),
    };
    let mut numbered = bytes.to_vec();
    let entries = numbered[14 + field(14)..].chunks_exact_mut(entry_size).take(count);
    entries.zip(0..=u8::MAX).for_each(|(entry, index)| entry.fill(index));
    let picture = still(BmpDecoder::new(Cursor::new(numbered)).map_err(damaged)?)?;
    from_grey(&picture, palette(padded[..count.min(padded.len())].as_flattened(), |_| 255))
}

/// The decoder hides a colour map, so it is shown the map as a picture of one row, and the indices as a grey one.
pub(super) fn decode_tga(bytes: &[u8]) -> Result<Art> {
    let open = |bytes: Vec<u8>| TgaDecoder::new(Cursor::new(bytes)).map_err(damaged);
    let Some((&[id, 1, kind @ (1 | 9), 0, 0, low, high, bits, .., 8, descriptor], rest)) =
        bytes.split_first_chunk::<18>()
    else {
        return still(TgaDecoder::new(Cursor::new(bytes)).map_err(damaged)?).map(Art::still);
    };
    let map_length = usize::from(u16::from_le_bytes([low, high])) * usize::from(bits).div_ceil(8);
    let parts = rest.get(id.into()..).and_then(|rest| rest.split_at_checked(map_length));
    let (map, indices) = parts.ok_or_else(|| damaged("it ends within its palette"))?;
    let map_header = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, low, high, 1, 0, bits, if bits == 32 { 8 } else { 0 }];
    let palette = still(open([&map_header, map].concat())?)?.pixels().iter().take(256).copied().collect();
    let grey = [&[0, 0, kind + 2, 0, 0, 0, 0, 0], &bytes[8..17], &[descriptor & 0xf0], indices].concat();
    from_grey(&still(open(grey)?)?, palette)
}

/// A picture whose levels of grey are indices.
fn from_grey(picture: &Picture, palette: Palette) -> Result<Art> {
    indexed(picture.size(), picture.pixels().iter().map(|pixel| pixel[0]).collect(), palette)
}
