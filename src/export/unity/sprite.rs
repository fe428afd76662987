//! The ids and names by which Unity's files refer to one another.

use crate::export::escape::quoted;
use crate::export::{PackModel, PackSheet};
use crate::tileset::Tile;

/// A file's GUID. It follows from names alone, so that levels keep their tiles when the art changes.
pub(super) fn guid(pack: &PackModel, file: &str) -> String {
    pack.identity_of(file)[..32].to_owned()
}

/// One frame of one tile.
#[derive(Clone, Copy)]
pub(super) struct Sprite {
    cell: u32,
    variant: u32,
    frame: u32,
}

impl Sprite {
    pub(super) fn of(sheet: &PackSheet, tile: &Tile, frame: u32) -> Self {
        let cells = sheet.tileset.layout.cells.len() as u32;
        Self { cell: tile.slot % cells, variant: tile.slot / cells, frame }
    }

    /// Unity numbers sprites in twos from 21300000. Each frame has room for the largest layout and each variant for the
    /// most frames, so that adding either moves no id.
    pub(super) fn id(self) -> u64 {
        21_300_000 + 2 * (u64::from(self.variant) << 22 | u64::from(self.frame) << 12 | u64::from(self.cell))
    }

    pub(super) fn name(self, sheet: &PackSheet) -> String {
        scalar(&match self {
            Self { cell, variant: 0, frame: 0 } => format!("{}_{cell}", sheet.name.stem()),
            Self { cell, variant, frame } => format!("{}_{cell}_v{variant}_f{frame}", sheet.name.stem()),
        })
    }

    /// How a Rule Tile refers to it. `guid` is its sheet's.
    pub(super) fn reference(self, guid: &str) -> String {
        format!("{{fileID: {}, guid: {guid}, type: 3}}", self.id())
    }
}

/// Plain where YAML cannot take it for anything but text.
pub(super) fn scalar(text: &str) -> String {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|b| b.is_ascii_alphanumeric() || b"_-".contains(&b));
    let is_keyword = ["true", "false", "yes", "no", "on", "off", "y", "n", "null"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    if is_word && !is_keyword { text.into() } else { quoted(text) }
}
