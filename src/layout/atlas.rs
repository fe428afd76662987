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
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Block {
    pub(crate) number: u32,
    #[serde(deserialize_with = "built_in")]
    pub(crate) layout: Arc<Layout>,
    pub(crate) at: (u32, u32),
    /// Cells that do not lie where the layout puts them: the cell's number, and its column and row in the sheet.
    #[serde(default)]
    elsewhere: Vec<[u32; 3]>,
    /// How many blocks to its right each frame lies, or how many below it.
    #[serde(default = "still")]
    pub(crate) frames: Vec<u32>,
    #[serde(default)]
    downward: bool,
    /// Its own timing, if that is not the sheet's.
    pub(crate) frame_ms: Option<u32>,
}

impl Block {
    pub(crate) fn is_elsewhere(&self, cell: usize) -> bool {
        self.elsewhere.iter().any(|moved| moved[0] as usize == cell)
    }

    /// The column and row of the sheet at which one of its cells lies in one of its frames.
    pub(crate) fn tile_at(&self, cell: usize, frame: usize) -> (u32, u32) {
        let (column, row) = self.layout.position(cell);
        let moved = self.elsewhere.iter().find(|moved| moved[0] as usize == cell);
        let (column, row) = moved.map_or((self.at.0 + column, self.at.1 + row), |moved| (moved[1], moved[2]));
        let step = self.frames[frame];
        if self.downward {
            (column, row + step * self.layout.rows())
        } else {
            (column + step * self.layout.columns(), row)
        }
    }
}

/// Parts of the sheet that are no terrains.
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
