//! `PACK.json`: what a game needs to use the sheets, and the hashes by which we know our files.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Credits, PackFiles, PackModel, PackSheet, Target};
use crate::layout::Matching;
use crate::name::Name;
use crate::raster::Size;
use crate::sheet::{Bytes, Geometry, Padding, Picker};
use crate::{parallel, seal};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    format: u32,
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) credits: Credits,
    pub(super) tile_width: u32,
    pub(super) tile_height: u32,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    layout: String,
    pub(super) columns: u32,
    pub(super) rows: u32,
    pub(super) matching: Matching,
    pub(super) engines: Vec<String>,
    pub(super) terrains: Vec<TerrainRecord>,
    pub(super) lookup: Vec<u16>,
    /// The SHA-256 of each other file, as we wrote it.
    pub(crate) files: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TerrainRecord {
    pub(super) name: String,
    pub(super) file: String,
    pub(super) frames: u32,
    frame_ms: Vec<u32>,
    pub(super) variants: u32,
    pub(super) weights: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) over: Option<String>,
    collision: String,
}

/// SHA-256, in hex.
pub(crate) fn digest(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl Record {
    pub(crate) fn file_name(pack: &Name) -> String {
        format!("{}.json", pack.stem())
    }

    pub(super) fn new(pack: &PackModel, targets: &[Target<'_>], files: &PackFiles) -> Self {
        Self {
            format: 1,
            name: pack.name.text().into(),
            credits: pack.credits.clone(),
            tile_width: pack.cell.width,
            tile_height: pack.cell.height,
            margin: pack.padding.outer(),
            spacing: pack.padding.between(),
            layout: pack.layout.name().into(),
            columns: pack.layout.columns(),
            rows: pack.layout.rows(),
            matching: pack.matching(),
            engines: targets.iter().map(|target| target.engine.key().into()).collect(),
            terrains: pack.sheets.iter().map(|sheet| TerrainRecord::new(pack, sheet)).collect(),
            lookup: pack.lookup.cells.into(),
            files: hashes(files, pack.sheets.len() > 1),
        }
    }

    pub(crate) fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }

    /// Where the tiles lie in a terrain's sheet.
    pub(super) fn geometry(&self, terrain: &TerrainRecord) -> Geometry {
        Geometry {
            tile: Size::new(self.tile_width, self.tile_height),
            padding: Padding { margin: self.margin, spacing: self.spacing, extrude: 0 },
            columns: self.columns,
            rows: self.rows * terrain.variants,
            frames: terrain.frames,
            frames_across: terrain.frames,
        }
    }

    pub(super) fn picker(&self, terrain: &TerrainRecord) -> Picker {
        let cells = self.columns * self.rows;
        let variant =
            |(variant, &weight): (u32, &f64)| (0..cells).map(move |cell| (cell, variant * cells + cell, weight));
        Picker::new((0..).zip(&terrain.weights).flat_map(variant))
    }

    /// Our mark is written last, as `generator`, since it sums up all the rest.
    pub(super) fn to_json(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("its keys are strings");
        seal::close(format!("{},\n  \"generator\": \"", json.trim_end_matches('}').trim_end()), seal::JSON_END)
    }
}

impl TerrainRecord {
    fn new(pack: &PackModel, sheet: &PackSheet) -> Self {
        let (terrain, tileset) = (pack.terrain_of(sheet), &sheet.tileset);
        Self {
            name: terrain.name.text().into(),
            file: sheet.file(),
            frames: tileset.frames(),
            frame_ms: tileset.frame_ms.clone(),
            variants: tileset.variants(),
            weights: tileset.weights.clone(),
            over: terrain.base.map(|base| pack.terrains[base].name.text().into()),
            collision: terrain.game.collision.key().into(),
        }
    }
}

/// Each file's SHA-256. A sheet stands in every folder, and is hashed once.
fn hashes(files: &PackFiles, is_worth_threads: bool) -> BTreeMap<String, String> {
    let address = |bytes: &Bytes| Arc::as_ptr(bytes).addr();
    let distinct: HashMap<_, _> = files.values().map(|bytes| (address(bytes), bytes)).collect();
    let distinct: Vec<_> = distinct.into_iter().collect();
    let hashes = parallel::map_if(is_worth_threads, &distinct, |(address, bytes)| (*address, digest(bytes)));
    let hashes: HashMap<_, _> = hashes.into_iter().collect();
    files.iter().map(|(name, bytes)| (name.clone(), hashes[&address(bytes)].clone())).collect()
}
