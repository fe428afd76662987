//! Game data as a tile's properties, for editors that have no fields of their own for it.

use crate::drawing::{Data, Datum};
use crate::export::{PackModel, PackSheet, Terrain};
use crate::layout::Matching;
use crate::tileset::{Kind, Tile};

impl PackModel {
    /// The properties are named as the options are. The user's own values win over those.
    pub(in crate::export) fn properties(&self, sheet: &PackSheet, tile: &Tile) -> Data {
        let Some(Terrain { game, joins, .. }) = self.terrain_at(sheet, tile) else { return tile.data.clone() };
        let settings = [
            ("navigation", game.has_navigation.then_some(Datum::Bool(true))),
            ("occluder", (!tile.occluders.is_empty()).then(|| self.occluder_of(sheet, tile))),
            ("z-index", game.z_index.map(|index| Datum::Whole(index.into()))),
            ("y-sort", game.y_sort.map(|origin| Datum::Whole(origin.into()))),
            ("joins", joins.map(|terrain| Datum::Text(self.terrains[terrain].name.text().into()))),
        ];
        let mut properties = body_properties(self.terrain_at(sheet, tile));
        properties.extend(settings.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        properties.extend(tile.data.clone());
        properties.extend(game.data.clone());
        properties
    }

    /// The properties of one collision shape. Only a set needs them, since its tiles have shapes of several terrains.
    pub(in crate::export) fn shape_properties(&self, sheet: &PackSheet, tile: &Tile, shape: usize) -> Data {
        body_properties(tile.shape_terrains.get(shape).map(|&terrain| self.member(sheet, terrain)))
    }

    /// The terrain whose data a tile carries: in a set the one at its centre, and none for a tile that is all outside.
    fn terrain_at(&self, sheet: &PackSheet, tile: &Tile) -> Option<&Terrain> {
        match (sheet.tileset.kind, tile.rule) {
            (Kind::Set, Some(rule)) => rule.centre.map(|terrain| self.member(sheet, terrain)),
            (Kind::Terrain, Some(rule)) if sheet.tileset.matching == Matching::Corners && rule.pattern().0 == 0 => None,
            _ => Some(self.terrain_of(sheet)),
        }
    }

    fn member(&self, sheet: &PackSheet, terrain: u8) -> &Terrain {
        &self.terrains[sheet.terrains[usize::from(terrain)]]
    }

    /// The kind of shadow that a tile casts. In a set it may come from a terrain at one of its corners.
    fn occluder_of(&self, sheet: &PackSheet, tile: &Tile) -> Datum {
        let shown = tile.rule.iter().flat_map(|rule| rule.around).flatten().chain([0]);
        let mut kinds = shown.map(|terrain| self.member(sheet, terrain).game.occluder);
        Datum::Text(kinds.find(|&kind| kind != Default::default()).unwrap_or_default().key().into())
    }
}

/// How bodies meet a terrain's shapes.
fn body_properties(terrain: Option<&Terrain>) -> Data {
    let mut properties = Data::new();
    if let Some(Terrain { game, .. }) = terrain {
        properties.extend(game.is_one_way.then(|| ("one-way".into(), Datum::Bool(true))));
        properties.extend(game.collision_layer.map(|layer| ("collision-layer".into(), Datum::Whole(layer.into()))));
    }
    properties
}
