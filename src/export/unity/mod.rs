//! Unity: a Rule Tile for each terrain, and the metas that slice its sheet.

mod meta;
mod overlap;
mod rule_tile;
mod sprite;
mod steps;

use super::engine::Exporter;
use super::example::Example;
use super::readme::Steps;
use super::repeats::{inexact_weights, repeats};
use super::{PackModel, Texts};
use crate::diagnostic::Result;
use crate::tileset::{Kind, Occluder};

pub(super) struct Unity;

impl Exporter for Unity {
    fn key(&self) -> &'static str {
        "unity"
    }

    fn title(&self) -> &'static str {
        "Unity"
    }

    fn recast(&self, pack: &PackModel) -> Result<Option<PackModel>> {
        pack.is_dual().then(|| overlap::without_dual_grid(pack)).transpose()
    }

    fn compromises(&self, pack: &PackModel) -> Vec<&'static str> {
        let (animated, still): (Vec<_>, Vec<_>) = pack.sheets.iter().partition(|sheet| sheet.is_animated());
        let has_varied_animation = animated.iter().any(|sheet| sheet.has_variants());
        let has_uneven_times = animated.iter().any(|sheet| !repeats(&rule_tile::durations(sheet)).1);
        let all = [
            pack.is_dual().then_some(
                "has no dual grid, so each cell's sprite is twice its size and holds the corner tiles around it",
            ),
            has_varied_animation.then_some("has no variants of an animation, so it plays only the first one in use"),
            has_uneven_times
                .then_some("shows all frames equally long, so it gets the nearest timing by repeating them"),
            inexact_weights(still),
            animated
                .iter()
                .any(|sheet| sheet.tileset.kind == Kind::Loose)
                .then_some("gets each frame of a loose tile as a sprite, to put into an Animated Tile"),
            pack.has_joins()
                .then_some("joins a Rule Tile only to itself, so put loose tiles on a Tilemap above their terrain's"),
            pack.any_game(|game| game.has_navigation || game.occluder != Occluder::None || game.y_sort.is_some())
                .then_some("has no navigation, occluder or y-sort origin for a tile, so it gets none of those"),
            pack.has_data().then_some("has no place for a tile's data, so it gets none"),
            pack.any_game(|game| game.is_one_way || game.collision_layer.is_some() || game.z_index.is_some())
                .then_some(
                    "keeps one-way, collision-layer and z-index on a Tilemap, so the README says how to set them",
                ),
        ];
        all.into_iter().flatten().collect()
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        steps::steps(pack)
    }

    fn files(&self, pack: &PackModel, _: &Example) -> Texts {
        let mut files = Texts::new();
        for sheet in &pack.sheets {
            for &(layer, _) in &sheet.pictures {
                files.push((sheet.file_of(layer) + ".meta", meta::of_picture(pack, sheet, layer)));
            }
            // A Tile Palette makes plain tiles of a sheet's sprites by itself.
            if sheet.tileset.kind != Kind::Loose {
                let asset = format!("{}.asset", sheet.name.stem());
                files.push((format!("{asset}.meta"), meta::of_asset(pack, &asset)));
                files.push((asset, rule_tile::rule_tile(pack, sheet)));
            }
        }
        files
    }
}
