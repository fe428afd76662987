//! `PACK.json`: what a game needs to use the sheets, and the hashes by which we know our files.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Bytes, Credits, Description};
use crate::layout::Matching;
use crate::{parallel, seal};

#[derive(Debug, Serialize, Deserialize)]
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
    /// Our mark, which is written last since it sums up all the rest.
    #[serde(skip_serializing)]
    pub(crate) generator: String,
}

#[derive(Debug, Serialize, Deserialize)]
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
    pub(super) fn new(pack: &Description, files: &BTreeMap<String, Bytes>) -> Self {
        let terrains = pack.terrains.iter().map(|terrain| TerrainRecord {
            name: terrain.name.text().into(),
            file: terrain.file(),
            frames: terrain.frames(),
            frame_ms: terrain.frame_ms.clone(),
            variants: terrain.variants(),
            weights: terrain.weights.clone(),
            over: terrain.base.map(|base| pack.terrains[base].name.text().into()),
            collision: terrain.shapes.kind.key().into(),
        });
        // A sheet stands in every folder, and is hashed once.
        let address = |bytes: &Bytes| Arc::as_ptr(bytes).addr();
        let distinct: Vec<_> =
            files.values().map(|bytes| (address(bytes), bytes)).collect::<HashMap<_, _>>().into_iter().collect();
        let hashes: HashMap<_, _> =
            parallel::map_if(pack.terrains.len() > 1, &distinct, |(address, bytes)| (*address, digest(bytes)))
                .into_iter()
                .collect();
        Self {
            format: 1,
            name: pack.name.text().into(),
            credits: pack.credits.clone(),
            tile_width: pack.tile.width,
            tile_height: pack.tile.height,
            margin: pack.padding.outer(),
            spacing: pack.padding.between(),
            layout: pack.layout.name().into(),
            columns: pack.layout.columns(),
            rows: pack.layout.rows(),
            matching: pack.matching(),
            engines: pack.engines.iter().map(|engine| engine.key().into()).collect(),
            terrains: terrains.collect(),
            lookup: pack.lookup.cells.into(),
            files: files.iter().map(|(name, bytes)| (name.clone(), hashes[&address(bytes)].clone())).collect(),
            generator: String::new(),
        }
    }

    pub(crate) fn parse(json: &[u8]) -> Option<Self> {
        serde_json::from_slice(json).ok()
    }

    pub(super) fn to_json(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("its keys are strings");
        seal::close(format!("{},\n  \"generator\": \"", json.trim_end_matches('}').trim_end()), seal::JSON_END)
    }
}
