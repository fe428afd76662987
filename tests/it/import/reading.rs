//! Finding the tiles, however a file spells them and wherever its pictures lie.

use std::fmt::Write;

use image::imageops::replace;
use image::{Rgba, RgbaImage};

use super::authored::{ISLAND_AND_HOLE, Set, TILE, masks_within, tsx_with};
use super::exported::grass;
use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

fn sheet(sandbox: &Sandbox, file: &str) -> RgbaImage {
    sandbox.succeeds(&["sheet", file, "--force"]);
    sandbox.load("out/grass.png")
}

/// The sheet of a set as today's Tiled spells it.
fn plain_sheet(set: &Set) -> RgbaImage {
    sheet(&set.saved(), "set.tsx")
}

#[test]
fn the_older_spellings_of_tiled_give_the_same_sheet() {
    let set = Set::of("corner", &masks_within(170)[1..]);
    let mut hexadecimal = String::from("<wangsets><wangset name=\"s\"><wangcornercolor name=\"grass\"/>");
    let mut terrains = String::from("<terraintypes><terrain name=\"grass\" tile=\"0\"/></terraintypes>");
    for (id, numbers) in set.tiles.iter().enumerate() {
        let digits = numbers.iter().rev().fold(0, |digits, &number| digits << 4 | u32::from(number));
        write!(hexadecimal, "<wangtile tileid=\"{id}\" wangid=\"{digits:#x}\"/>").unwrap();
        let corners = [7, 1, 5, 3].map(|corner| ["", "0"][usize::from(numbers[corner])]).join(",");
        write!(terrains, "<tile id=\"{id}\" terrain=\"{corners}\"/>").unwrap();
    }
    let sandbox = set.saved();
    for elements in [hexadecimal + "</wangset></wangsets>", terrains] {
        let doctype = "<!DOCTYPE tileset SYSTEM \"tileset.dtd\">\n<tileset";
        sandbox.write("set.tsx", tsx_with(&elements).replace("<tileset", doctype));
        assert_looks_same(&sheet(&sandbox, "set.tsx"), &plain_sheet(&set));
    }
}

#[test]
fn godot_and_tiled_give_the_same_sheet_in_every_mode() {
    let sets = [("mixed", ISLAND_AND_HOLE.to_vec()), ("edge", masks_within(85)), ("corner", masks_within(170))];
    for (kind, masks) in sets {
        // Tiled cannot mark mask 0.
        let set = Set::of(kind, &masks.into_iter().filter(|&mask| mask > 0).collect::<Vec<_>>());
        assert_looks_same(&sheet(&set.saved(), "set.tres"), &plain_sheet(&set));
    }
}

#[test]
fn margins_and_gaps_are_passed_over() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let mut art = RgbaImage::from_pixel(3 + 13 * (TILE + 2), 3 + TILE, Rgba([9, 9, 9, 255]));
    for number in 0..13 {
        replace(&mut art, &set.tile(number), 3 + number as i64 * i64::from(TILE + 2), 3);
    }
    let sandbox = set.saved();
    sandbox.save("art.png", &art);
    sandbox.write("set.tsx", set.tsx("").replace("<tileset ", "<tileset margin=\"3\" spacing=\"2\" "));
    sandbox.write("set.tres", set.tres("margins = Vector2i(3, 3)\nseparation = Vector2i(2, 2)", ""));
    for file in ["set.tsx", "set.tres"] {
        assert_looks_same(&sheet(&sandbox, file), &plain_sheet(&set));
    }
}

#[test]
fn the_key_colour_becomes_transparent() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let (sandbox, mut art) = (set.saved(), set.art());
    art[(1, 2)] = Rgba([255, 0, 254, 255]);
    sandbox.save("art.png", &art);
    sandbox.write("set.tsx", set.tsx("").replace("<image ", "<image trans=\"ff00fe\" "));
    sandbox.succeeds("set.tsx --folder");
    assert_eq!(grass(&sandbox, 28)[0].picture[(1, 2)][3], 0);
}

#[test]
fn a_collection_of_images_is_read_like_a_sheet() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    let mut tiles = format!("<tile id=\"12\" x=\"96\" width=\"{TILE}\"><image source=\"../art.png\"/></tile>");
    for id in 0..12 {
        sandbox.save(&format!("é/tiles/{id}.png"), &set.tile(id));
        write!(tiles, "<tile id=\"{id}\"><image source=\"tiles\\{id}.png\"/></tile>").unwrap();
    }
    sandbox.write("é/set.tsx", set.tsx(&tiles).replace("<image source=\"art.png\"/>", ""));
    assert_looks_same(&sheet(&sandbox, "é/set.tsx"), &plain_sheet(&set));
}

#[test]
fn files_are_read_as_editors_save_them() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    for (file, text) in [("SET.TSX", set.tsx("")), ("Set.Tres", set.tres("; A comment.", ""))] {
        sandbox.write(file, format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_looks_same(&sheet(&sandbox, file), &plain_sheet(&set));
    }
}

#[test]
fn godots_paths_start_at_the_project_even_from_a_folder_inside_it() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    sandbox.write("a/b/set.tres", set.tres("", ""));
    sandbox.save("a/art.png", &RgbaImage::new(200, 8));
    assert_looks_same(&sheet(&sandbox, "a/b/set.tres"), &plain_sheet(&set));
    let from_inside = sandbox.command("sheet set.tres").current_dir(sandbox.path("a/b")).output().unwrap();
    assert!(from_inside.status.success(), "{from_inside:?}");
    assert_looks_same(&sandbox.load("a/b/out/grass.png"), &plain_sheet(&set));

    std::fs::remove_file(sandbox.path("project.godot")).unwrap();
    assert_looks_same(&sheet(&sandbox, "set.tres"), &plain_sheet(&set));
}

#[test]
fn a_tile_set_is_found_in_a_scene_and_its_picture_behind_wrapping_textures() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let wrappers = "[sub_resource type=\"AtlasTexture\" id=\"part\"]\natlas = ExtResource(\"1\")\n\
                    region = Rect2(0, 5, 0, 8)\n[sub_resource type=\"CanvasTexture\" id=\"lit\"]\n\
                    diffuse_texture = SubResource(\"part\")\n[sub_resource type=\"TileSetAtlasSource\"";
    let scene = (set.tres("", "").replace("gd_resource type=\"TileSet\"", "gd_scene"))
        .replace("texture = ExtResource(\"1\")", "texture = SubResource(\"lit\")")
        .replace("[sub_resource type=\"TileSetAtlasSource\"", wrappers)
        .replace("[resource]", "[sub_resource type=\"TileSet\" id=\"set\"]");
    let (sandbox, mut art) = (set.saved(), RgbaImage::new(200, 20));
    replace(&mut art, &set.art(), 0, 5);
    sandbox.save("art.png", &art);
    sandbox.write("level.tscn", scene + "\n[node name=\"a\" type=\"TileMapLayer\"]\ntile_set = SubResource(\"set\")\n");
    assert_looks_same(&sheet(&sandbox, "level.tscn"), &plain_sheet(&set));
}
