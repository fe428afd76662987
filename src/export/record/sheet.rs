//! One sheet's entry in `PACK.json`.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::drawing::{Data, Layer};
use crate::export::{PackModel, PackSheet};
use crate::layout::Matching;
use crate::tileset::{Kind, Occluder, Tile};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(in crate::export) struct SheetRecord {
    pub(in crate::export) name: String,
    pub(in crate::export) file: String,
    pub(in crate::export) frames: u32,
    pub(in crate::export) frame_ms: Vec<u32>,
    pub(in crate::export) variants: u32,
    pub(super) weights: Vec<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::export) over: Option<String>,
    pub(in crate::export) collision: String,
    /// `fill` for a terrain whose one tile every mask draws.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::export) layout: Option<String>,
    /// How many tiles stand in a row, if the pack's layout does not say.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) columns: Option<u32>,
    /// How many pixels taller than the pack's its tiles are. They hang below their cells.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::export) overhang: u32,
    /// The tile for where an opaque corner terrain is not.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) outside: Option<u32>,
    /// The tiles whose weights `weights` does not give: further variants of a single tile, and their originals.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) tile_variants: Vec<TileVariant>,
    #[serde(flatten)]
    pub(super) set: SetRecord,
    /// For loose tiles, those that are not blank.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) indices: Vec<u32>,
    #[serde(flatten)]
    game: GameRecord,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct TileVariant {
    pub(super) index: u32,
    /// The index that the lookup gives for its masks.
    pub(super) of: u32,
    pub(super) weight: f64,
}

/// What only a sheet of several terrains has.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SetRecord {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) terrains: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) matching: Option<Matching>,
    /// For terrains that meet, how many variants each one's fill has.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) fills: Vec<u32>,
    /// For terrains that meet, the tile for the terrains at NW, NE, SW and SE, read as the digits of one number.
    #[serde(skip_serializing_if = "is_default")]
    lookup: Vec<u32>,
    /// For any other set, each tile's terrains from the north on, clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) rules: Vec<[Option<u8>; 8]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct GameRecord {
    #[serde(skip_serializing_if = "is_default")]
    normal: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    specular: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    joins: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    collision_layer: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    one_way: bool,
    #[serde(skip_serializing_if = "is_default")]
    navigation: bool,
    #[serde(skip_serializing_if = "is_default")]
    occluder: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    z_index: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    y_sort: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    data: Data,
}

impl SheetRecord {
    pub(super) fn new(pack: &PackModel, sheet: &PackSheet) -> Self {
        let (terrain, tileset) = (pack.terrain_of(sheet), &sheet.tileset);
        let name_of = |terrain: usize| pack.terrains[terrain].name.text().to_owned();
        let cells = tileset.layout.cells.len() as u32;
        let is_implied = |tile: &&Tile| {
            tile.original == tile.slot % cells
                && tileset.weights.get((tile.slot / cells) as usize) == Some(&tile.weight)
        };
        let is_plain = |tile: &&Tile| tile.original == tile.slot && tile.weight == 1.0;
        let has_blocks = matches!(tileset.kind, Kind::Terrain | Kind::Fill);
        let unusual = tileset.tiles.iter().filter(|tile| if has_blocks { !is_implied(tile) } else { !is_plain(tile) });
        let is_set = tileset.kind == Kind::Set;
        Self {
            name: sheet.name.text().into(),
            file: sheet.file(),
            frames: tileset.frames(),
            frame_ms: tileset.frame_ms.clone(),
            variants: tileset.variants(),
            weights: tileset.weights.clone(),
            over: terrain.base.filter(|_| !is_set).map(name_of),
            collision: terrain.game.collision.key().into(),
            layout: (tileset.kind == Kind::Fill).then(|| "fill".into()),
            columns: (!has_blocks).then(|| tileset.layout.columns()),
            overhang: tileset.shape.overhang,
            outside: tileset.outside_tile().map(|tile| tile.slot),
            tile_variants: unusual
                .map(|tile| TileVariant { index: tile.slot, of: tile.original, weight: tile.weight })
                .collect(),
            set: if is_set { SetRecord::new(sheet) } else { SetRecord::default() },
            indices: tileset.tiles.iter().filter(|_| tileset.kind == Kind::Loose).map(|tile| tile.slot).collect(),
            game: GameRecord::new(pack, sheet),
        }
    }
}

impl SetRecord {
    fn new(sheet: &PackSheet) -> Self {
        let tileset = &sheet.tileset;
        let terrains = tileset.terrains.iter().map(|name| name.text().into()).collect();
        let mut set = Self { terrains, matching: Some(tileset.matching), ..Self::default() };
        match &tileset.meeting {
            Some(meeting) => {
                set.fills = (0..set.terrains.len() as u8).map(|terrain| meeting.fills(terrain).len() as u32).collect();
                set.lookup = meeting.patterns().map(|corners| meeting.index(corners)).collect();
            }
            None => set.rules = sheet.painted().map(|(_, rule)| rule.around).collect(),
        }
        set
    }
}

impl GameRecord {
    fn new(pack: &PackModel, sheet: &PackSheet) -> Self {
        let [normal, specular] = Layer::LIGHT.map(|layer| sheet.tileset.has(layer).then(|| sheet.file_of(layer)));
        if sheet.tileset.kind == Kind::Set {
            return Self { normal, specular, ..Self::default() };
        }
        let (terrain, game) = (pack.terrain_of(sheet), &pack.terrain_of(sheet).game);
        Self {
            normal,
            specular,
            joins: terrain.joins.map(|joined| pack.terrains[joined].name.text().into()),
            collision_layer: game.collision_layer,
            one_way: game.is_one_way,
            navigation: game.has_navigation,
            occluder: (game.occluder != Occluder::None).then(|| game.occluder.key().into()),
            z_index: game.z_index,
            y_sort: game.y_sort,
            data: game.data.clone(),
        }
    }
}
