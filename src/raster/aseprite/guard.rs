//! Walks an Aseprite file before the library does, and hands it only what it can draw exactly and within bounds.
//!
//! Offsets are those of Aseprite's own description of the format, `docs/ase-file-specs.md`.

use std::collections::HashMap;

use zlib_rs::{InflateConfig, decompress_slice};

use crate::error::{Error, Result, error};
use crate::raster::decode::{admit, damaged, ensure_room};
use crate::raster::{MAX_PIXELS, Size};

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const MAX_LAYERS: usize = 4096;

const OLD_PALETTES: [u16; 2] = [0x0004, 0x0011];
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

pub(super) struct Checked {
    /// The same sprite, less hidden cels and all chunks that do not affect its pixels.
    pub(super) file: Vec<u8>,
    pub(super) size: Size,
    /// How many pixels the library will hold.
    pub(super) pixels: u32,
}

pub(super) fn check(bytes: &[u8]) -> Result<Checked> {
    let header = Fields(bytes).part(0, HEADER)?;
    let frames = header.u16(6)?;
    let size = admit((header.u16(8)?.into(), header.u16(10)?.into()), frames.into())?;
    let mut guard = Guard { flags: header.u32(14)?, depth: usize::from(header.u16(12)?) / 8, ..Guard::default() };
    if ![1, 2, 4].contains(&guard.depth) {
        return Err(damaged("its colour depth is unknown"));
    }
    guard.spend(size.area() as u64 * u64::from(frames))?;
    let mut file = header.0.to_vec();
    // The shape of a pixel affects only how the editor shows it.
    file[34..36].fill(1);

    let mut at = HEADER;
    for number in 0..frames {
        let frame = Fields(bytes).part(at, Fields(bytes).u32(at)? as usize)?;
        at += frame.0.len();
        let count = match frame.u32(12)? {
            0 => frame.u16(6)?.into(),
            count => count,
        };
        let (mut kept, mut kept_count, mut next) = (Vec::new(), 0_u32, FRAME_HEADER);
        for _ in 0..count {
            let chunk = frame.part(next, frame.u32(next)? as usize)?;
            next += chunk.0.len();
            let kind = chunk.u16(4)?;
            if let Some(data) = guard.chunk(number, kind, chunk.rest(6)?)? {
                kept.extend([&(data.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), &data].concat());
                kept_count += 1;
            }
        }
        file.extend(((FRAME_HEADER + kept.len()) as u32).to_le_bytes());
        file.extend([&frame.0[4..6], &[0, 0], &frame.0[8..12], &kept_count.to_le_bytes(), &kept].concat());
    }
    Ok(Checked { file, size, pixels: guard.pixels as u32 })
}

#[derive(Default)]
struct Guard<'a> {
    flags: u32,
    /// Bytes for each pixel.
    depth: usize,
    layers: Vec<Layer>,
    /// By id: the pixels of one tile, and of all.
    tilesets: HashMap<u32, (u64, u64)>,
    /// By frame and layer.
    cels: HashMap<(u16, u16), Fields<'a>>,
    palette: Option<(u16, Fields<'a>)>,
    pixels: u64,
}

struct Layer {
    name: String,
    level: u16,
    is_shown: bool,
    tileset: Option<u32>,
}

impl<'a> Guard<'a> {
    /// What to pass on of a chunk.
    fn chunk(&mut self, frame: u16, kind: u16, data: Fields<'a>) -> Result<Option<Vec<u8>>> {
        match kind {
            LAYER => self.layer(data).map(Some),
            CEL => self.cel(frame, data),
            TILESET => self.tileset(data).map(Some),
            _ if kind == PALETTE || OLD_PALETTES.contains(&kind) => match self.palette {
                _ if self.depth != 1 => Ok(None),
                _ if frame == 0 => {
                    self.palette = self.palette.filter(|(held, _)| *held == PALETTE).or(Some((kind, data)));
                    Ok(Some(data.0.to_vec()))
                }
                Some((held, first)) if held != kind || first.0 == data.0 => Ok(None),
                _ => Err(inexact(format_args!("frame {} has a palette of its own", frame + 1))),
            },
            _ => Ok(None),
        }
    }

    fn layer(&mut self, data: Fields<'a>) -> Result<Vec<u8>> {
        const VISIBLE: u16 = 1;
        const REFERENCE: u16 = 64;
        const OPACITY_IS_VALID: u32 = 1;
        const GROUPS_ARE_BLENDED: u32 = 2;
        if self.layers.len() == MAX_LAYERS {
            return Err(error!("the file is past the limit of {MAX_LAYERS} layers"));
        }
        let (flags, kind, level) = (data.u16(0)?, data.u16(2)?, data.u16(4)?);
        let name = data.part(18, data.u16(16)?.into())?.0;
        let tileset = if kind == 2 { Some(data.u32(18 + name.len())?) } else { None };
        let name = String::from_utf8_lossy(name).into_owned();
        let parent = self.layers.iter().rev().find(|layer| layer.level < level);
        let is_shown = flags & (VISIBLE | REFERENCE) == VISIBLE && parent.is_none_or(|parent| parent.is_shown);
        let is_blended = data.u16(10)? != 0 || data.0[12] != 255;
        if is_shown && kind == 1 && self.flags & GROUPS_ARE_BLENDED != 0 && is_blended {
            return Err(inexact(format_args!("the group {name:?} has an opacity or a blend mode")));
        }
        self.layers.push(Layer { name, level, is_shown, tileset });
        let mut layer = data.0.to_vec();
        if self.flags & OPACITY_IS_VALID == 0 {
            layer[12] = 255;
        }
        Ok(layer)
    }

    fn cel(&mut self, frame: u16, mut data: Fields<'a>) -> Result<Option<Vec<u8>>> {
        let number = data.u16(0)?;
        let layer = self.layers.get(usize::from(number)).ok_or_else(|| damaged("a cel is on no layer"))?;
        if !layer.is_shown {
            return Ok(None);
        }
        if data.u16(9)? != 0 {
            return Err(inexact(format_args!("a cel on the layer {:?} has a z-index", layer.name)));
        }
        // The library follows only some kinds of link, so it gets a copy.
        if data.u16(7)? == 1 {
            data = *self.cels.get(&(data.u16(16)?, number)).ok_or_else(|| damaged("a cel is linked to nothing"))?;
        }
        self.cels.insert((frame, number), data);
        let area = u64::from(data.u16(16)?) * u64::from(data.u16(18)?);
        let (name, tileset) = (layer.name.clone(), layer.tileset.and_then(|id| self.tilesets.get(&id).copied()));
        self.spend(area + data.0.len() as u64 / 4)?;
        match (data.u16(7)?, tileset) {
            (0, _) => drop(data.part(20, area as usize * self.depth)?),
            (2, _) => drop(inflate(data.rest(20)?, area, self.depth)?),
            (3, Some((tile, all))) => {
                // The library converts the whole tileset for each cel that it draws.
                self.spend(area.saturating_mul(tile).saturating_add(all / 16))?;
                let id_bits = data.u32(22)?;
                if inflate(data.rest(48)?, area, 4)?
                    .as_chunks()
                    .0
                    .iter()
                    .any(|&tile| u32::from_le_bytes(tile) & !id_bits != 0)
                {
                    return Err(inexact(format_args!("the layer {name:?} has flipped tiles")));
                }
            }
            _ => return Err(damaged("a cel is of no kind that its layer can hold")),
        }
        Ok(Some(data.0.to_vec()))
    }

    fn tileset(&mut self, data: Fields<'a>) -> Result<Vec<u8>> {
        const EXTERNAL: u32 = 1;
        const EMBEDDED: u32 = 2;
        let flags = data.u32(4)?;
        if flags & EMBEDDED == 0 {
            return Err(inexact("a tileset is kept in another file"));
        }
        let tile = u64::from(data.u16(12)?) * u64::from(data.u16(14)?);
        let all = tile.saturating_mul(data.u32(8)?.into());
        self.spend(all)?;
        let pixels = 34 + usize::from(data.u16(32)?) + if flags & EXTERNAL == 0 { 4 } else { 12 };
        inflate(data.rest(pixels)?, all, self.depth)?;
        self.tilesets.insert(data.u32(0)?, (tile, all));
        Ok(data.0.to_vec())
    }

    fn spend(&mut self, pixels: u64) -> Result<()> {
        self.pixels = self.pixels.saturating_add(pixels);
        if self.pixels > MAX_PIXELS {
            return Err(error!("its frames, cels and tiles together are past the limit of {MAX_PIXELS} pixels"));
        }
        Ok(())
    }
}

/// Fails unless the stream holds exactly so many pixels, since the library would inflate it without bound.
fn inflate(stream: Fields<'_>, pixels: u64, depth: usize) -> Result<Vec<u8>> {
    ensure_room(Size::new(pixels as u32, 1), depth)?;
    let mut bytes = vec![0; pixels as usize * depth];
    let (filled, outcome) = decompress_slice(&mut bytes, stream.0, InflateConfig::default());
    if outcome != zlib_rs::ReturnCode::Ok || filled.len() != pixels as usize * depth {
        return Err(damaged("some pixels are not as many as their size says"));
    }
    Ok(bytes)
}

fn inexact(what: impl std::fmt::Display) -> Error {
    error!("{what}, which blobtile cannot draw exactly; change that in Aseprite, or export the sprite as a PNG")
}

/// Bytes with little-endian numbers at known places.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn part(self, at: usize, length: usize) -> Result<Self> {
        self.0.get(at..at.saturating_add(length)).map(Self).ok_or_else(|| damaged("a part of it is cut short"))
    }

    fn rest(self, at: usize) -> Result<Self> {
        self.part(at, self.0.len().saturating_sub(at))
    }

    fn u16(self, at: usize) -> Result<u16> {
        self.part(at, 2).map(|Self(bytes)| u16::from_le_bytes([bytes[0], bytes[1]]))
    }

    fn u32(self, at: usize) -> Result<u32> {
        Ok(u32::from(self.u16(at)?) | u32::from(self.u16(at + 2)?) << 16)
    }
}
