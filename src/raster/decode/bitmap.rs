//! BMP and TGA, with their palettes if they have any.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;
use image::codecs::tga::TgaDecoder;

use super::{Art, admit, damaged, ensure_room, indexed, palette, still};
use crate::error::Result;
use crate::raster::Palette;

pub(super) fn decode_bmp(bytes: &[u8]) -> Result<Art> {
    let mut decoder = BmpDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    // Run-length files may skip pixels, which the decoder handles only as colours.
    let is_run_length = bytes.get(14).is_some_and(|&header| header >= 40) && matches!(bytes.get(30), Some(1 | 2));
    match decoder.get_palette().map(|rgb| palette(rgb.as_flattened(), |_| 255)) {
        Some(palette) if !is_run_length && bytes.get(28) == Some(&8) => {
            decoder.set_indexed_color(true);
            read_indices(decoder, palette)
        }
        palette => Ok(Art { palette, ..Art::still(still(decoder)?) }),
    }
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
    read_indices(open(grey)?, palette)
}

fn read_indices(decoder: impl ImageDecoder, palette: Palette) -> Result<Art> {
    let size = admit(decoder.dimensions(), 1)?;
    if decoder.total_bytes() != size.area() as u64 {
        return Err(damaged("its palette does not suit its pixels"));
    }
    ensure_room(size, 2)?;
    let mut indices = vec![0; size.area()];
    decoder.read_image(&mut indices).map_err(damaged)?;
    indexed(size, indices, palette)
}
