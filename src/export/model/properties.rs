//! Game data as a tile's properties, for editors that have no fields of their own for it.

use crate::drawing::{Data, Datum};
use crate::export::{PackModel, PackSheet, Terrain};
use crate::tileset::{Occluder, Tile};

impl PackModel {
    /// The properties are named as the options are. The user's own values win over those.
    pub(in crate::export) fn properties(&self, sheet: &PackSheet, tile: &Tile) -> Data {
        let Some(terrain @ Terrain { game, joins, .. }) = self.terrain_shown_by(sheet, tile) else {
            return tile.data.clone();
        };
        let settings = [
            ("navigation", game.has_navigation.then_some(Datum::Bool(true))),
            ("occluder", (game.occluder != Occluder::None).then(|| Datum::Text(game.occluder.key().into()))),
            ("z-index", game.z_index.map(|index| Datum::Whole(index.into()))),
            ("y-sort", game.y_sort.map(|origin| Datum::Whole(origin.into()))),
            ("joins", joins.map(|terrain| Datum::Text(self.terrains[terrain].name.text().into()))),
        ];
        let mut properties = body_properties(terrain);
        properties.extend(settings.into_iter().filter_map(|(name, value)| Some((name.into(), value?))));
        properties.extend(tile.data.clone());
        properties.extend(game.data.clone());
        properties
    }

    /// The properties of one collision shape. Only a set needs them, since its tiles have shapes of several terrains.
    pub(in crate::export) fn shape_properties(&self, sheet: &PackSheet, tile: &Tile, shape: usize) -> Data {
        let owner = self.shapes_of(sheet, tile).nth(shape).filter(|_| !tile.shape_terrains.is_empty());
        owner.map(|(_, terrain)| body_properties(terrain)).unwrap_or_default()
    }
}

/// How bodies meet a terrain's shapes.
fn body_properties(Terrain { game, .. }: &Terrain) -> Data {
    let mut properties = Data::new();
    properties.extend(game.is_one_way.then(|| ("one-way".into(), Datum::Bool(true))));
    properties.extend(game.collision_layer.map(|layer| ("collision-layer".into(), Datum::Whole(layer.into()))));
    properties
}
