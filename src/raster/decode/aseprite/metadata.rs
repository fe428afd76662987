//! The chunks of an Aseprite file that say how its pixels are shown: its tags and its colour profile.

use super::fields::Fields;
use crate::diagnostic::Result;
use crate::raster::Profile;
use crate::raster::tag::Tag;

pub(super) fn tags(chunk: Fields<'_>) -> Result<Vec<Tag>> {
    const REVERSE: u8 = 1;
    const PING_PONG: u8 = 2;
    const PING_PONG_REVERSE: u8 = 3;
    let (mut tags, mut tag) = (Vec::new(), chunk.rest(10)?);
    for _ in 0..chunk.u16(0)? {
        let (direction, name) = (tag.u8(4)?, tag.string(17)?.0);
        tags.push(Tag {
            name: String::from_utf8_lossy(name).into_owned(),
            first: tag.u16(0)?.into(),
            last: tag.u16(2)?.into(),
            is_reversed: matches!(direction, REVERSE | PING_PONG_REVERSE),
            is_ping_pong: matches!(direction, PING_PONG | PING_PONG_REVERSE),
        });
        tag = tag.rest(19 + name.len())?;
    }
    Ok(tags)
}

/// `None` for plain sRGB, which every sprite is unless its artist chose otherwise.
pub(super) fn profile(chunk: Fields<'_>) -> Result<Option<Profile>> {
    const ICC: u16 = 2;
    const HAS_GAMMA: u16 = 1;
    if chunk.u16(0)? == ICC {
        return Ok(Profile::from_icc(chunk.part(20, chunk.u32(16)? as usize)?.0));
    }
    if chunk.u16(2)? & HAS_GAMMA == 0 {
        return Ok(None);
    }
    // The sprite holds the gamma in 65,536ths, and a PNG holds its inverse in 100,000ths.
    let inverse = (100_000_u64 << 16).checked_div(chunk.u32(4)?.into()).and_then(|value| i32::try_from(value).ok());
    Ok(Profile::new(inverse.map(|inverse| (*b"gAMA", inverse.to_be_bytes().into()))))
}
