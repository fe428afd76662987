//! What each set turns out to be, and how it is picked and scanned.

use image::RgbaImage;
use image::imageops::replace;
use serde_json::json;

use super::authored::{
    ISLAND_AND_HOLE, Set, TILE, corners_without_diagonals, grass_on_sand, masks_within, tsx_with, wang,
};
use super::exported::{self, grass};
use crate::support::pictures::{assert_looks_same, crop};
use crate::support::rules::Grid;

/// Every tile of the set must be in the pack with its own pixels and terrains.
#[track_caller]
fn assert_has_every_tile(tiles: &[exported::Tile], set: &Set) {
    for (number, id) in set.tiles.iter().enumerate() {
        let around = id.map(|terrain| terrain.checked_sub(1).map_or("", |terrain| set.terrains[usize::from(terrain)]));
        let tile = tiles.iter().find(|tile| tile.around == around).unwrap_or_else(|| panic!("{around:?} is missing"));
        assert_looks_same(&tile.picture, &set.tile(number));
    }
}

#[test]
fn a_partial_blob_set_is_completed_by_the_quarter_rules() {
    let mut masks = ISLAND_AND_HOLE;
    masks.sort_unstable();
    let set = Set::of("mixed", &masks);
    let expected = Grid::named("blob").lay_out(&set.completed());
    let sandbox = set.saved();
    assert!(sandbox.succeeds("set.tsx --folder").stderr.contains("grass: completed with 34 tiles"));
    assert_looks_same(&sandbox.load("out/set/grass.png"), &expected);
    assert_has_every_tile(&exported::tiles(&sandbox, "set", "grass"), &set);
}

#[test]
fn a_composed_tile_has_the_shapes_of_its_quarters_and_the_data_that_they_share() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let mut elements = String::new();
    for (id, mask) in ISLAND_AND_HOLE.into_iter().enumerate() {
        // Each open side lies a pixel inside the tile.
        let [top, right, bottom, left] = [1, 4, 16, 64].map(|side| u32::from(mask & side == 0));
        let (width, height) = (TILE - left - right, TILE - top - bottom);
        elements += &format!(
            "<tile id=\"{id}\"><properties><property name=\"step\" value=\"soft\"/><property name=\"id\" value=\"{id}\"/>\
             </properties><objectgroup><object x=\"{left}\" y=\"{top}\" width=\"{width}\" height=\"{height}\"/></objectgroup></tile>"
        );
    }
    let sandbox = set.saved();
    sandbox.write("set.tsx", set.tsx(&elements));
    sandbox.succeeds("set.tsx --folder");
    let ledge = &grass(&sandbox, 68)[0];
    let sorted = |shape: &String| std::collections::BTreeSet::from_iter(shape.split(' ').map(String::from));
    let wanted = ["0,1 4,1 4,4 0,4", "4,1 8,1 8,4 4,4", "0,4 4,4 4,7 0,7", "4,4 8,4 8,7 4,7"].map(String::from);
    assert!(ledge.shapes.iter().map(sorted).eq(wanted.iter().map(sorted)), "{:?}", ledge.shapes);
    assert!(ledge.properties.contains_key("step") && !ledge.properties.contains_key("id"));
    assert_eq!(grass(&sandbox, 85)[0].shapes, ["0,0 8,0 8,8 0,8"]);
}

#[test]
fn terrains_on_a_base_stay_one_set_and_are_completed_too() {
    let sets = [
        (grass_on_sand("corner", &corners_without_diagonals(), 170), 1 + 15),
        (grass_on_sand("mixed", &ISLAND_AND_HOLE, 255), 1 + 47),
    ];
    for (set, count) in sets {
        for (file, sheet) in [("set.tsx", "Ground.meet"), ("set.tres", "set.meet")] {
            let sandbox = set.saved();
            sandbox.succeeds(&[file, "--folder"]);
            let tiles = exported::tiles(&sandbox, "set", sheet);
            assert_eq!(tiles.len(), count);
            assert_has_every_tile(&tiles, &set);
            assert_looks_same(&sandbox.load("out/set/sand.png"), &set.tile(0));
            assert!(sandbox.path("out/set/unity/grass.asset").exists());
        }
    }
}

#[test]
fn a_base_without_a_tile_of_its_own_is_only_what_is_drawn_around_the_terrain() {
    let mut set = grass_on_sand("corner", &corners_without_diagonals(), 170);
    set.tiles.remove(0);
    let sandbox = set.saved();
    assert!(sandbox.succeeds("set.tsx --folder").stderr.contains("sand, which has no tile of its own"));
    assert_eq!(exported::tiles(&sandbox, "set", "grass").len(), 15);
}

#[test]
fn terrains_that_all_meet_are_copied_tile_by_tile() {
    let set = Set::meeting();
    for (file, sheet) in [("set.tsx", "Ground.meet"), ("set.tres", "set.meet")] {
        let sandbox = set.saved();
        assert!(sandbox.succeeds(&[file, "--folder"]).stderr.contains("water, sand, grass: copied tile by tile"));
        let tiles = exported::tiles(&sandbox, "set", sheet);
        assert_eq!(tiles.len(), 81);
        assert_has_every_tile(&tiles, &set);
        sandbox.refuses(&[file, "--pick", "sand"], &["only be taken together", "water,sand,grass"]);
    }
}

#[test]
fn marks_that_are_no_blob_or_too_few_are_kept_as_they_are() {
    for masks in [&[3, 14, 56, 224, 131, 255][..], &[28, 112]] {
        let set = Set::of("mixed", masks);
        let sandbox = set.saved();
        assert!(sandbox.succeeds("set.tsx --folder").stderr.contains("not completed"));
        let tiles = exported::tiles(&sandbox, "set", "grass");
        assert_eq!(tiles.len(), masks.len());
        assert_has_every_tile(&tiles, &set);
    }
}

#[test]
fn a_colour_that_stands_for_empty_places_is_no_terrain() {
    let masks = masks_within(85);
    let tiles = masks.iter().map(|&mask| std::array::from_fn(|bit| wang(mask, 1, 2)[bit] * (85 >> bit & 1))).collect();
    let set = Set { kind: "edge", terrains: vec!["grass", "nothing"], tiles };
    // A fence grows with each side that it joins.
    let mut art = RgbaImage::new(16 * TILE, TILE);
    for (number, mask) in masks.iter().enumerate() {
        let fence = crop(&set.tile(number), 0, 0, TILE, 1 + mask.count_ones());
        replace(&mut art, &fence, number as i64 * i64::from(TILE), 0);
    }
    let sandbox = set.saved();
    sandbox.save("art.png", &art);
    assert!(sandbox.succeeds("sheet set.tsx").stderr.contains("nothing that only stands for empty places"));
    assert_eq!(Vec::from_iter(sandbox.files("out").into_keys().filter(|name| name.ends_with("png"))), ["grass.png"]);
    assert_looks_same(&crop(&sandbox.load("out/grass.png"), 0, 0, 4 * TILE, TILE), &crop(&art, 0, 0, 4 * TILE, TILE));
}

#[test]
fn the_default_mode_with_only_sides_marked_is_a_set_of_sides() {
    let sandbox = Set::of("mixed", &masks_within(85)).saved();
    sandbox.succeeds("set.tres --folder");
    assert!(sandbox.text("out/set/tiled/grass.tsx").contains("type=\"edge\""));
}

#[test]
fn unmarked_corners_between_a_terrains_own_sides_are_its_own() {
    let marked = grass_on_sand("mixed", &ISLAND_AND_HOLE, 255);
    let mut sloppy = marked.clone();
    for id in &mut sloppy.tiles {
        [1, 3, 5, 7].into_iter().for_each(|corner| id[corner] %= 2);
    }
    let sandbox = sloppy.saved();
    sandbox.succeeds("set.tres --folder");
    assert_has_every_tile(&exported::tiles(&sandbox, "set", "set.meet"), &marked);
}

#[test]
fn tiles_without_a_centre_belong_to_the_terrain_of_their_bits() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    sandbox.write("set.tres", set.tres("", "").replace("/0/terrain = 0", "/0/terrain = -1"));
    sandbox.succeeds("set.tres --folder");
    assert_has_every_tile(&exported::tiles(&sandbox, "set", "grass"), &set);
}

#[test]
fn a_ledge_joins_only_along_its_row() {
    let set = Set::of("edge", &[4, 68, 64]);
    let sandbox = set.saved();
    sandbox.succeeds("set.tsx --folder");
    for (mask, number) in [(4, 0), (21, 0), (85, 1), (80, 2)] {
        assert_looks_same(&grass(&sandbox, mask)[0].picture, &set.tile(number));
    }
}

/// Three blob sets over the same tiles, and a corner set.
fn sets_of_two_kinds() -> crate::support::Sandbox {
    let (blob, corners) = (Set::of("mixed", &ISLAND_AND_HOLE), Set::of("corner", &corners_without_diagonals()));
    let named = |name, set: &Set| Set { terrains: vec![name], ..set.clone() };
    let sets = [
        blob.wang_set("A"),
        blob.wang_set("B"),
        named("", &blob).wang_set(" C/D. "),
        named("dirt", &corners).wang_set("E"),
    ];
    let sandbox = blob.saved();
    sandbox.write("set.tsx", tsx_with(&format!("<wangsets>{}</wangsets>", sets.concat())));
    sandbox
}

#[test]
fn sets_of_different_kinds_get_a_pack_each_and_every_terrain_a_name() {
    let sandbox = sets_of_two_kinds();
    sandbox.succeeds("set.tsx");
    let sheets = |zip| {
        Vec::from_iter(sandbox.unzip(zip).into_keys().filter(|name| name.ends_with("png") && !name.contains('/')))
    };
    assert_eq!(sheets("out/set-grass.zip"), ["B grass.png", "C D.png", "grass.png"]);
    assert_eq!(sheets("out/set-dirt.zip"), ["dirt.png"]);

    sandbox.succeeds("set.tsx --pick b --name lawn");
    assert_eq!(sheets("out/lawn.zip"), ["lawn.png"]);
    sandbox.refuses("set.tsx --pick dirtt", &["did you mean dirt?"]);
    sandbox.refuses("set.tsx --pick dirt --tile-size 8", &["leave --tile-size out"]);
    sandbox.write("blobtile.toml", "[[pack]]\nname = \"p\"\n[[pack.terrain]]\nart = \"set.tsx\"\n");
    sandbox.refuses("build", &["need 2 packs", "pick = \"dirt\""]);
}

#[test]
fn scan_lists_each_terrain_and_its_manifest_builds_them_all() {
    let sandbox = sets_of_two_kinds();
    let report: serde_json::Value = serde_json::from_str(&sandbox.succeeds("scan set.tsx --json").stdout).unwrap();
    let terrains = report["terrains"].as_array().unwrap();
    assert!(terrains.iter().map(|terrain| &terrain["name"]).eq(["grass", "B grass", "C D", "dirt"]));
    let dirt = &terrains[3];
    assert_eq!(json!([dirt["picture"], dirt["matching"], dirt["sure"]]), json!(["art.png", "corners", true]));
    assert_eq!(dirt["tiles"][1], json!({"x": TILE, "y": 0, "mask": 8}));
    assert!(sandbox.path("out/set.scan.png").exists());
    sandbox.succeeds(&["build", report["manifest"].as_str().unwrap(), "-o", "built"]);
    assert!(sandbox.unzip("built/set-grass.zip").contains_key("C D.png"));
    assert!(sandbox.unzip("built/set-dirt.zip").contains_key("dirt.png"));
}
