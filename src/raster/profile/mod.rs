//! What a file says about the meaning of its colours, which a PNG made from its pixels must say too.

mod icc;

use std::sync::Arc;

use zlib_rs::{DeflateConfig, compress_bound, compress_slice};

use icc::Icc;

/// The kind and the data of a PNG chunk.
pub(super) type Chunk = ([u8; 4], Vec<u8>);

/// A colour profile, as the PNG chunks that state it. No pixel is ever converted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Profile(Arc<[Chunk]>);

impl Profile {
    /// `None` if there are no chunks.
    pub(super) fn new(chunks: impl IntoIterator<Item = Chunk>) -> Option<Self> {
        let chunks: Arc<[Chunk]> = chunks.into_iter().collect();
        (!chunks.is_empty()).then_some(Self(chunks))
    }

    pub(super) fn from_icc(bytes: &[u8]) -> Option<Self> {
        Self::new(icc_chunk(bytes))
    }

    pub(super) fn chunks(&self) -> &[Chunk] {
        &self.0
    }
}

/// The chunk that states an ICC profile in a colour PNG. `None` for one that viewers ignore: damaged, or for inks.
pub(super) fn icc_chunk(bytes: &[u8]) -> Option<Chunk> {
    const PERCEPTUAL: u8 = 0;
    let rgb = Icc::new(bytes)?.for_rgb()?;
    // Many editors embed a copy of sRGB that is larger than a whole sheet.
    if Icc::new(&rgb)?.is_srgb() {
        return Some((*b"sRGB", vec![PERCEPTUAL]));
    }
    let mut buffer = vec![0; compress_bound(rgb.len())];
    let (compressed, _) = compress_slice(&mut buffer, &rgb, DeflateConfig::default());
    Some((*b"iCCP", [&b"ICC profile\0\0"[..], compressed].concat()))
}
