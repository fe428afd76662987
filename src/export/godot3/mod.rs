//! Godot 3: a TileSet with an autotile for each terrain.

mod brush;
mod script;
mod shapes;
mod tile_set;

use super::engine::Exporter;
use super::example::Example;
use super::godot::Godot;
use super::readme::Steps;
use super::repeats::inexact_weights;
use super::{PackModel, PackSheet, Texts};
use crate::autotile::Mask;
use crate::drawing::Projection;
use crate::layout::Matching;
use crate::tileset::{Kind, Occluder};

/// Without this the import filters the sheet, which blurs tiles and shows their seams.
const IMPORT: &str = "[remap]\n\nimporter=\"texture\"\n\n[params]\n\nflags/filter=false\n";

pub(super) struct Godot3;

impl Exporter for Godot3 {
    fn key(&self) -> &'static str {
        "godot3"
    }

    fn title(&self) -> &'static str {
        "Godot 3"
    }

    fn is_default(&self) -> bool {
        false
    }

    /// The TileSet's script picks a tile by the terrains at its corners, so none of those may be empty.
    fn takes_set(&self, set: &PackSheet) -> bool {
        set.tileset.matching == Matching::Corners && set.painted().all(|(_, rule)| rule.pattern() == Mask(!Mask::SIDES))
    }

    fn compromises(&self, pack: &PackModel) -> Vec<&'static str> {
        let all = [
            pack.first_frame_only(),
            inexact_weights(&pack.sheets),
            pack.has_data().then_some("has no place for a tile's data, so it gets none"),
            pack.any_game(|game| game.y_sort.is_some())
                .then_some("has no y-sort origin for a tile, only for a whole TileMap"),
            pack.any_game(|game| game.collision_layer.is_some())
                .then_some("has no collision layer for a tile, so set it on the TileMap"),
            pack.has_light_maps().then_some(
                "reads a normal map's green the other way up and has no specular maps, so its TileSet uses neither",
            ),
            pack.any_tileset(|tileset| tileset.tiles.iter().any(shapes::loses_occluders))
                .then_some("has one occluder for a tile, so it leaves out the smaller of two that lie apart"),
        ];
        all.into_iter().flatten().collect()
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        let is_isometric = pack.projection == Projection::Isometric;
        let has_sets = pack.any_tileset(|tileset| tileset.kind == Kind::Set);
        let has_corner_autotiles =
            pack.any_tileset(|own| own.kind == Kind::Terrain && own.matching == Matching::Corners);
        let origin = if is_isometric { "Center" } else { "Bottom Left" };
        vec![
            Some("Copy the `godot3` folder into your project with your file manager, so that its `.import` files come along.".into()),
            Some(format!("Add a TileMap, load {} as its Tile Set, and set its Cell Size to {} by {}.", pack.file_in_step(".tres"), pack.cell.width, pack.cell.height)),
            is_isometric.then(|| "Set its Mode to Isometric.".into()),
            Some("Pick an autotile and paint.".into()),
            has_sets.then(|| "Paint the terrains that meet cell by cell and anywhere, all on one TileMap. A script in the TileSet picks their tiles.".into()),
            has_corner_autotiles.then(|| format!("{} lies where four painted tiles meet, so paint blocks of 2x2.", if has_sets { "Other terrain" } else { "Terrain" })),
            pack.shifting_step("TileMap"),
            pack.any_tileset(|tileset| tileset.outside_tile().is_some()).then(|| "First cover the map with the autotile whose name ends in `outside`, which is the art's second material.".into()),
            if script::is_needed(pack) {
                pack.has_bases().then(|| "On the same TileMap, paint the lowest terrain first and the next one inside it, at least a cell from its edge. It then has only its own collision.".into())
            } else {
                pack.stacking_step("TileMap")
            },
            pack.has_overhang().then(|| format!("Give tiles that hang below their cells a TileMap of their own, above the ground's. Turn on its Y Sort, set its Tile Origin to {origin}, and make your characters its children.")),
            pack.has_loose_tiles().then(|| "Loose tiles are an atlas: turn off Enable Priority, and pick one to place it.".into()),
            pack.any_game(|game| game.has_navigation).then(|| "Make the TileMap a child of a Navigation2D.".into()),
            pack.any_game(|game| game.occluder != Occluder::None).then(|| "For shadows, add a Light2D and turn on its Shadow.".into()),
        ]
    }

    fn files(&self, pack: &PackModel, _: &Example) -> Texts {
        let pictures = pack.sheets.iter().flat_map(|sheet| sheet.files());
        let imports = pictures.map(|(file, _)| (file + ".import", IMPORT.into()));
        imports.chain([(format!("{}.tres", pack.name.stem()), tile_set::tile_set(pack))]).collect()
    }

    fn top_files(&self) -> Texts {
        Godot.top_files()
    }
}
