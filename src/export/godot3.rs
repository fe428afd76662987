//! Godot 3: a TileSet with an autotile for each terrain.

use std::collections::HashMap;

use super::engine::Exporter;
use super::escape::quoted;
use super::example::Example;
use super::godot::Godot;
use super::model::lone_tile;
use super::readme::Steps;
use super::repeats::{inexact_weights, repeats};
use super::{PackModel, PackSheet, Texts};
use crate::autotile::{Direction, Mask};
use crate::layout::Matching;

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

    fn compromises(&self, pack: &PackModel) -> Vec<&'static str> {
        pack.first_frame_only().into_iter().chain(inexact_weights(&pack.sheets)).collect()
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        vec![
            Some("Copy the `godot3` folder into your project with your file manager, so that its `.import` files come along.".into()),
            Some(format!("Add a TileMap, load {} as its Tile Set, and set its Cell Size to {} by {}.", pack.file_in_step(".tres"), pack.cell.width, pack.cell.height)),
            Some("Pick an autotile and paint.".into()),
            pack.is_dual().then(|| "Terrain lies where four painted tiles meet, so paint blocks of 2x2.".into()),
            pack.shifting_step("TileMap"),
            pack.stacking_step("TileMap"),
        ]
    }

    fn files(&self, pack: &PackModel, _: &Example) -> Texts {
        let imports = pack.sheets.iter().map(|sheet| (sheet.file() + ".import", IMPORT.into()));
        imports.chain([(format!("{}.tres", pack.name.stem()), tile_set(pack))]).collect()
    }

    fn top_files(&self) -> Texts {
        Godot.top_files()
    }
}

fn tile_set(pack: &PackModel) -> String {
    let (mut sheets, mut tiles, mut shapes) = (String::new(), String::new(), Vec::new());
    for (number, (sheet, id)) in (1..).zip(pack.sheets.iter().zip(pack.ids())) {
        put!(sheets, "[ext_resource path={} type=\"Texture\" id={number}]\n", quoted(&sheet.file()));
        for (key, value) in autotile(pack, sheet, number, &mut shapes) {
            put!(tiles, "{id}/{key} = {value}\n");
        }
    }
    let steps = 1 + pack.sheets.len() + shapes.len();
    let mut text = format!("[gd_resource type=\"TileSet\" load_steps={steps} format=2]\n\n{sheets}");
    for (number, points) in (1..).zip(shapes) {
        // Godot splits a concave outline into convex ones when it loads the set.
        put!(
            text,
            "\n[sub_resource type=\"ConvexPolygonShape2D\" id={number}]\npoints = PoolVector2Array( {points} )\n"
        );
    }
    text + "\n[resource]\n" + &tiles
}

fn autotile(
    pack: &PackModel,
    sheet: &PackSheet,
    texture: usize,
    shapes: &mut Vec<String>,
) -> [(&'static str, String); 11] {
    let vector = |(x, y): (u32, u32)| format!("Vector2( {x}, {y} )");
    let (geometry, choices, mut priority_of) = (sheet.geometry, sheet.choices(), HashMap::new());
    for choice in &choices {
        priority_of.extend(choice.tiles.iter().map(|tile| tile.slot).zip(repeats(&choice.weights()).0));
    }
    let (mut flags, mut priorities, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
    for (tile, rule) in sheet.painted() {
        let place @ (column, row) = geometry.position(tile.slot, 0);
        let priority = priority_of[&tile.slot];
        if priority > 0 {
            flags.push(format!("{}, {}", vector(place), bitmask(pack.matching(), rule.pattern())));
        }
        if priority > 1 {
            priorities.push(format!("Vector3( {column}, {row}, {priority} )"));
        }
        for polygon in &tile.shapes {
            shapes.push(polygon.iter().map(|(x, y)| format!("{x}, {y}")).collect::<Vec<_>>().join(", "));
            bodies.push(format!(
                "{{\n\"autotile_coord\": {},\n\"shape\": SubResource( {} )\n}}",
                vector(place),
                shapes.len()
            ));
        }
    }
    let (start, last) = (pack.padding.outer(), geometry.place(geometry.columns * geometry.rows - 1, 0));
    let (width, height) = (last.x + last.size.width - start, last.y + last.size.height - start);
    let list = |items: Vec<String>| format!("[ {} ]", items.join(", "));
    [
        ("name", quoted(sheet.name.text())),
        ("texture", format!("ExtResource( {texture} )")),
        ("region", format!("Rect2( {start}, {start}, {width}, {height} )")),
        ("tile_mode", "1".into()),
        ("autotile/bitmask_mode", u8::from(pack.matching() != Matching::Corners).to_string()),
        ("autotile/bitmask_flags", list(flags)),
        // The icon is also what Godot draws when no flags match.
        ("autotile/icon_coordinate", vector(geometry.position(lone_tile(&choices).first_in_use().slot, 0))),
        ("autotile/tile_size", vector((geometry.tile.width, geometry.tile.height))),
        ("autotile/spacing", pack.padding.between().to_string()),
        ("autotile/priority_map", list(priorities)),
        ("shapes", list(bodies)),
    ]
}

/// A bit for each cell of the 3x3 in reading order; the same bits, 16 higher, say which to ignore.
fn bitmask(matching: Matching, pattern: Mask) -> u32 {
    const CENTRE: u32 = 16;
    let flags =
        |mask: Mask| Direction::ALL.iter().filter(|&&d| mask.has(d)).map(|d| 1 << d.place_in_3x3()).sum::<u32>();
    match matching {
        Matching::Blob => flags(pattern) | CENTRE,
        Matching::Sides => flags(pattern) | CENTRE | flags(Mask(!Mask::SIDES)) << 16,
        Matching::Corners => flags(pattern),
    }
}
