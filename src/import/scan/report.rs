//! What was found in a file, by whatever means, and its forms in words and in JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Terrain;
use crate::layout::Matching;
use crate::name::Name;
use crate::raster::Picture;

/// The terrains of one file. A tileset's may lie in several pictures.
pub(crate) struct Report {
    pub(crate) pictures: Vec<Scanned>,
}

/// A picture, and the terrains in it with their names.
pub(crate) struct Scanned {
    pub(crate) path: PathBuf,
    pub(crate) picture: Picture,
    pub(crate) terrains: Vec<(String, Terrain)>,
}

impl Scanned {
    /// Terrains that have no names of their own are called after the picture, and numbered if there are several.
    pub(crate) fn numbered(path: &Path, picture: Picture, name: &Name, terrains: Vec<Terrain>) -> Self {
        let is_alone = terrains.len() == 1;
        let name_of = |number: u32| if is_alone { name.stem().into() } else { format!("{}-{number:02}", name.stem()) };
        Self { path: path.into(), picture, terrains: (1..).map(name_of).zip(terrains).collect() }
    }
}

impl Report {
    /// Every terrain with its name, in the order in which they are numbered from 1.
    pub(crate) fn terrains(&self) -> impl Iterator<Item = &(String, Terrain)> {
        self.pictures.iter().flat_map(|scanned| &scanned.terrains)
    }

    /// `manifest` is where the manifest was written, if one was.
    pub(crate) fn json(&self, manifest: Option<&Path>) -> Value {
        let mut terrains = Vec::new();
        for scanned in &self.pictures {
            terrains.extend(scanned.terrains.iter().map(|(name, terrain)| entry(name, &scanned.path, terrain)));
        }
        json!({ "manifest": manifest.map(Path::to_string_lossy), "terrains": terrains })
    }
}

fn entry(name: &str, picture: &Path, terrain: &Terrain) -> Value {
    let mut tiles = Vec::new();
    for (frame, tile) in terrain.tiles_of_all_frames() {
        let mut entry = json!({ "x": tile.x, "y": tile.y, "mask": tile.mask.0 });
        if terrain.frames > 1 {
            entry["frame"] = frame.into();
        }
        tiles.push(entry);
    }
    json!({
        "name": name,
        "picture": picture.to_string_lossy(),
        "matching": terrain.matching,
        "tile_width": terrain.tile_size.width,
        "tile_height": terrain.tile_size.height,
        "sure": terrain.is_sure(),
        "doubt": terrain.doubt,
        "layout": terrain.block.map(|block| block.layout),
        "frames": terrain.frames,
        "enlargement": terrain.enlargement,
        "notes": terrain.notes,
        "tiles": tiles,
    })
}

impl Terrain {
    /// What it is, in a few words: `blob, 47 tiles of 16x16 in the layout godot, 2 more as variants`.
    pub(crate) fn summary(&self) -> String {
        let matching = match self.matching {
            Matching::Blob => "blob",
            Matching::Sides => "sides",
            Matching::Corners => "corners",
        };
        let mut summary = match self.mask_count() {
            0 => format!("{matching}, quarters for tiles of {}", self.tile_size),
            1 => format!("{matching}, 1 tile of {}", self.tile_size),
            masks => format!("{matching}, {masks} tiles of {}", self.tile_size),
        };
        summary.extend(self.block.map(|block| format!(" in the layout {}", block.layout)));
        if let variants @ 1.. = self.tiles.len() - self.mask_count() {
            summary += &format!(", and {variants} more that repeat a mask");
        }
        if self.frames > 1 {
            summary += &format!(", {} frames", self.frames);
        }
        if self.enlargement > 1 {
            summary += &format!(", enlarged {} times", self.enlargement);
        }
        summary
    }
}
