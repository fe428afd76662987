//! Corner art, fills, terrains that meet, loose tiles and game data in LDtk, and the sheets that it is given.

use std::collections::BTreeSet;

use image::RgbaImage;
use image::imageops::overlay;
use ldtk2::{LayerDefinition, LayerInstance, Ldtk};
use serde_json::{Value, json};

use super::Project;
use super::editor::Grid;
use crate::engines::lands::{self, Cells, LAKE, PLAYGROUND, SHORE, render};
use crate::engines::program::whole_path;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, noise};

fn project(sandbox: &Sandbox) -> Project {
    let file = Ldtk::from_path(sandbox.path("out/land/ldtk/land.ldtk")).unwrap();
    let project = Project { file, folder: whole_path(sandbox, "out/land/ldtk") };
    project.layers().for_each(|(layer, _, level)| assert_tiles_follow_rules(layer, level));
    project
}

fn assert_tiles_follow_rules(layer: &LayerDefinition, level: &LayerInstance) {
    assert!(!(level.auto_layer_tiles.is_empty() && level.grid_tiles.is_empty()), "{} is empty", layer.identifier);
    if layer.auto_rule_groups.is_empty() {
        return;
    }
    let grid = Grid { layer, size: (level.c_wid as i32, level.c_hei as i32), values: level.int_grid_csv.clone() };
    let picked: Vec<_> =
        grid.cells().map(|cell| grid.rule_for(cell).map(|rule| (rule, grid.place(rule, cell)))).collect();
    assert_eq!(picked.iter().flatten().count(), level.auto_layer_tiles.len());
    for tile in &level.auto_layer_tiles {
        let (rule, place) = picked[tile.d[1] as usize].unwrap();
        assert!(rule.uid == tile.d[0] && tile.px == place && rule.tile_rects_ids.contains(&vec![tile.t]), "{tile:?}");
    }
}

fn value_called(layer: &LayerDefinition, name: &str) -> i64 {
    layer.int_grid_values.iter().find(|value| value.identifier.as_deref() == Some(name)).unwrap().value
}

/// The first layer of a level that is painted with the values of these names, one for each number in the cells.
/// On a dual grid the level is a cell larger, and the picture starts half a cell outside it.
fn picture(project: &Project, cells: &Cells, names: &[&str], is_dual: bool) -> RgbaImage {
    let (layer, tileset, _) = project.layers().next().unwrap();
    let (extra, side) = (usize::from(is_dual), layer.grid_size as u32);
    let (columns, rows) = (cells[0].len() + extra, cells.len() + extra);
    let name_at = |x: usize, y: usize| names[cells.get(y).and_then(|row| row.get(x)).map_or(0, |&cell| cell.into())];
    let value = |name: &str| if name.is_empty() { 0 } else { value_called(layer, name) };
    let values = (0..columns * rows).map(|place| value(name_at(place % columns, place / columns))).collect();
    let grid = Grid { layer, size: (columns as i32, rows as i32), values };
    let sheet = image::open(project.shown(tileset, 0).sheet).unwrap().into_rgba8();
    let mut picture = RgbaImage::new(columns as u32 * side, rows as u32 * side);
    for (cell, rule) in grid.cells().filter_map(|cell| Some((cell, grid.rule_for(cell)?))) {
        let [left, top, ..] = project.shown(tileset, rule.tile_rects_ids[0][0]).frames[0];
        let [x, y] = grid.place(rule, cell).map(|place| place + i64::from(extra as u32 * side / 2));
        overlay(&mut picture, &crop(&sheet, left, top, side, side), x, y);
    }
    picture
}

#[test]
fn every_kind_is_painted_as_render_draws_it() {
    for (land, names) in [
        (lands::FILL, &["", "terrain"][..]),
        (lands::CORNERS, &["", "terrain"]),
        (lands::DUAL_FILL, &["", "terrain"]),
        (lands::OPAQUE, &["outside", "terrain"]),
        (lands::THREE_MEET, &["sea", "sand", "grass"]),
        (lands::FOUR_MEET, &["sea", "sand", "grass", "rock"]),
    ] {
        let (sandbox, cells) = (land.build("ldtk"), land.cells());
        let project = project(&sandbox);
        assert_looks_same(&picture(&project, &cells, names, land.is_dual), &render(&sandbox, &cells));
        assert_eq!(BTreeSet::from_iter(project.uids()).len(), project.uids().len());
        assert!(project.uids().iter().all(|&uid| uid < project.file.next_uid));
        // A layer that is not painted hides no other.
        assert!(picture(&project, &vec![vec![0]], &[""], land.is_dual).pixels().all(|pixel| pixel[3] == 0));
    }
}

#[test]
fn a_set_from_tiled_is_painted_as_its_own_pack_is() {
    let (own, cells) = (lands::THREE_MEET.build("tiled"), lands::THREE_MEET.cells());
    let tileset = whole_path(&own, "out/land/tiled/land.meet.tsx");
    let imported = lands::build("ldtk", &format!("[[pack.terrain]]\nart = '{tileset}'"));
    assert_looks_same(&picture(&project(&imported), &cells, &["sea", "sand", "grass"], true), &render(&own, &cells));
}

#[test]
fn variants_of_one_tile_share_its_rule() {
    let project = project(&lands::build("ldtk", "[[pack.terrain]]\nart = 'art/corners/snow.lpc.png'"));
    let rules = super::rules(project.layers().next().unwrap().0);
    let varied: Vec<_> = rules.iter().filter(|rule| rule.tile_rects_ids.len() > 1).collect();
    assert_eq!((rules.len(), varied.len()), (15, 1));
    assert_eq!(varied[0].tile_rects_ids.concat(), [6, 16, 17, 18]);
}

#[test]
fn a_blocking_base_has_neither_tiles_nor_its_value_under_a_transition() {
    for grid in ["to = 'blob'", "to = 'dual-grid'"] {
        for terrains in [SHORE, LAKE] {
            let project = project(&lands::build("ldtk", &format!("{grid}\n{terrains}")));
            let [sea, sand] = [0, 1].map(|place| project.layers().nth(place).unwrap());
            let places =
                |level: &LayerInstance| BTreeSet::from_iter(level.auto_layer_tiles.iter().map(|tile| tile.d[1]));
            assert!(places(sea.2).is_disjoint(&places(sand.2)));
            for (&under, &over) in sea.2.int_grid_csv.iter().zip(&sand.2.int_grid_csv) {
                assert_eq!(under == value_called(sea.0, "joined"), over != 0);
            }
        }
    }
}

#[test]
fn a_joined_cell_is_a_neighbour_without_a_tile() {
    let sandbox = lands::build("ldtk", PLAYGROUND);
    let project = project(&sandbox);
    let names = ["", "terrain", "joined"];
    let [joined, whole] = [2, 1].map(|west| picture(&project, &vec![vec![west, 1]], &names, false));
    assert_looks_same(&crop(&joined, 8, 0, 8, 8), &crop(&whole, 8, 0, 8, 8));
    assert_looks_same(&crop(&joined, 0, 0, 8, 8), &RgbaImage::new(8, 8));
}

#[test]
fn game_data_and_collision_are_each_tiles_custom_data() {
    let project = project(&lands::build("ldtk", PLAYGROUND));
    let data: Vec<Vec<Value>> = (project.layers())
        .map(|(_, tileset, _)| tileset.custom_data.iter().map(|own| serde_json::from_str(&own.data).unwrap()).collect())
        .collect();
    let mut grass = lands::playground_properties();
    grass["collision"] = json!([[[0.0, 0.0], [8.0, 0.0], [8.0, 8.0], [0.0, 8.0]]]);
    let slope = json!({"joins": "grass", "collision": grass["collision"]});
    assert_eq!(data, [vec![grass; 47], vec![slope; 2], Vec::new()]);
    assert_eq!(project.layers().map(|(_, _, level)| level.grid_tiles.len()).collect::<Vec<_>>(), [0, 2, 2]);
}

#[test]
fn a_padded_pack_gives_ldtk_tight_sheets_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &noise(40, 8, 1));
    let run = sandbox.succeeds("a.minitiles.png --folder --extrude 1 --margin 2");
    assert_eq!(run.stderr.matches("its folder has tight sheets").count(), 1, "{}", run.stderr);
    sandbox.succeeds("a.minitiles.png --folder -o tight");
    assert!(sandbox.files("out/a/ldtk") == sandbox.files("tight/a/ldtk"));
    assert!(sandbox.read("out/a/tiled/a.png") != sandbox.read("tight/a/tiled/a.png"));
}

#[test]
fn a_sheet_past_an_engines_limit_has_its_frames_in_rows_or_is_left_out() {
    let sandbox = Sandbox::new();
    // Each frame of the sheet is 12 tiles of 8 px wide.
    sandbox.save("a.minitiles.png", &RgbaImage::from_pixel(40 * 171, 8, image::Rgba([9, 9, 9, 255])));
    let run = sandbox.succeeds("a.minitiles.png --frames 171 --folder --engines ldtk,tiled");
    assert!(
        run.stderr.contains("LDtk takes textures of at most 16384 px a side, so its sheets have their frames in rows")
    );
    let size = |engine| image::image_dimensions(sandbox.path(&format!("out/a/{engine}/a.png"))).unwrap();
    assert_eq!([size("ldtk"), size("tiled")], [(86 * 96, 64), (171 * 96, 32)]);

    // A column of loose tiles cannot be folded.
    sandbox.save("b.minitiles.png", &noise(40, 8, 1));
    sandbox.save("tall.png", &RgbaImage::from_pixel(8, 16_392, image::Rgba([9, 9, 9, 255])));
    let manifest = "[[pack]]\nname = 'b'\n[[pack.terrain]]\nart = 'b.minitiles.png'\n[[pack.tiles]]\nart = 'tall.png'";
    sandbox.write("blobtile.toml", manifest);
    assert!(sandbox.succeeds("build --folder").stderr.contains("LDtk is left out: its textures have at most 16384 px"));
    assert!(sandbox.path("out/b/tiled").exists() && !sandbox.path("out/b/ldtk").exists());
}
