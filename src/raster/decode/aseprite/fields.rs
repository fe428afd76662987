//! Reading the numbers and strings of an Aseprite file, without running past its end.

use crate::diagnostic::Result;
use crate::raster::decode::damaged;

/// Bytes with little-endian numbers at known places.
#[derive(Clone, Copy)]
pub(super) struct Fields<'a>(pub(super) &'a [u8]);

impl Fields<'_> {
    pub(super) fn part(self, at: usize, length: usize) -> Result<Self> {
        self.0.get(at..at.saturating_add(length)).map(Self).ok_or_else(|| damaged("a part of it is cut short"))
    }

    pub(super) fn rest(self, at: usize) -> Result<Self> {
        self.part(at, self.0.len().saturating_sub(at))
    }

    pub(super) fn u8(self, at: usize) -> Result<u8> {
        self.part(at, 1).map(|Self(bytes)| bytes[0])
    }

    pub(super) fn u16(self, at: usize) -> Result<u16> {
        self.part(at, 2).map(|Self(bytes)| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    pub(super) fn u32(self, at: usize) -> Result<u32> {
        Ok(u32::from(self.u16(at)?) | u32::from(self.u16(at + 2)?) << 16)
    }

    /// The bytes of a string, which follow their count.
    pub(super) fn string(self, at: usize) -> Result<Self> {
        self.part(at + 2, self.u16(at)?.into())
    }
}
