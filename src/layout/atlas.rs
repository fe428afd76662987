//! Sheets that hold many terrains, as RPG Maker's do.

use std::sync::Arc;

use serde::{Deserialize, Deserializer};

use super::Layout;

/// Sizes and places are in tiles.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Atlas {
    #[serde(skip)]
    pub(crate) name: &'static str,
    pub(crate) about: String,
    pub(crate) size: (u32, u32),
    /// How the engine's own file names end, before the extension.
    pub(crate) file_ending: Option<String>,
    /// A palette entry that is transparent whatever the file says.
    pub(crate) clear_entry: Option<u8>,
    pub(crate) frame_ms: Option<u32>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) skipped: Option<Skipped>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Block {
    pub(crate) number: u32,
    #[serde(deserialize_with = "built_in")]
    pub(crate) layout: Arc<Layout>,
    pub(crate) at: (u32, u32),
    /// Which of the blocks to its right each frame shows.
    #[serde(default = "still")]
    pub(crate) frames: Vec<u32>,
}

/// Parts of the sheet that are no blob sets.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Skipped {
    pub(crate) what: String,
    /// Column, row, width and height.
    pub(crate) areas: Vec<[u32; 4]>,
}

fn built_in<'de, D: Deserializer<'de>>(name: D) -> Result<Arc<Layout>, D::Error> {
    Layout::built_in(&String::deserialize(name)?).map_err(serde::de::Error::custom)
}

fn still() -> Vec<u32> {
    vec![0]
}
