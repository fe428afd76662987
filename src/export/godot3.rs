//! Godot 3: a TileSet with an autotile for each terrain.

use super::description::repeats;
use super::escape::quoted;
use super::{Description, Terrain, Texts};
use crate::autotile::{Direction, Mask};
use crate::layout::Matching;

/// Without this the import filters the sheet, which blurs tiles and shows their seams.
const IMPORT: &str = "[remap]\n\nimporter=\"texture\"\n\n[params]\n\nflags/filter=false\n";

pub(super) fn files(pack: &Description) -> Texts {
    let (mut sheets, mut tiles, mut shapes) = (String::new(), String::new(), Vec::new());
    for (number, (terrain, id)) in (1..).zip(pack.terrains.iter().zip(pack.ids())) {
        put!(sheets, "[ext_resource path={} type=\"Texture\" id={number}]\n", quoted(&terrain.file()));
        for (key, value) in autotile(pack, terrain, number, &mut shapes) {
            put!(tiles, "{id}/{key} = {value}\n");
        }
    }
    let steps = 1 + pack.terrains.len() + shapes.len();
    let mut text = format!("[gd_resource type=\"TileSet\" load_steps={steps} format=2]\n\n{sheets}");
    for (number, points) in (1..).zip(shapes) {
        // Godot splits a concave outline into convex ones when it loads the set.
        put!(
            text,
            "\n[sub_resource type=\"ConvexPolygonShape2D\" id={number}]\npoints = PoolVector2Array( {points} )\n"
        );
    }
    put!(text, "\n[resource]\n{tiles}");
    let imports = pack.terrains.iter().map(|terrain| (terrain.file() + ".import", IMPORT.into()));
    imports.chain([(format!("{}.tres", pack.name.stem()), text)]).collect()
}

fn autotile(
    pack: &Description,
    terrain: &Terrain,
    sheet: usize,
    shapes: &mut Vec<String>,
) -> [(&'static str, String); 11] {
    let vector = |(x, y): (u32, u32)| format!("Vector2( {x}, {y} )");
    let priority = repeats(&terrain.weights).0;
    let (mut flags, mut priorities, mut bodies) = (Vec::new(), Vec::new(), Vec::new());
    for (variant, cell, pattern) in pack.tiles_of(terrain) {
        let place @ (column, row) = pack.position(cell, variant, 0);
        let priority = priority[variant as usize];
        if priority > 0 {
            flags.push(format!("{}, {}", vector(place), bitmask(pack.matching(), pattern)));
        }
        if priority > 1 {
            priorities.push(format!("Vector3( {column}, {row}, {priority} )"));
        }
        for polygon in terrain.shapes.of(variant, cell) {
            shapes.push(polygon.iter().map(|(x, y)| format!("{x}, {y}")).collect::<Vec<_>>().join(", "));
            bodies.push(format!(
                "{{\n\"autotile_coord\": {},\n\"shape\": SubResource( {} )\n}}",
                vector(place),
                shapes.len()
            ));
        }
    }
    let (start, last) =
        (pack.padding.outer(), pack.place(pack.layout.cells.len() as u32 - 1, terrain.variants() - 1, 0));
    let (width, height) = (last.x + last.size.width - start, last.y + last.size.height - start);
    let list = |items: Vec<String>| format!("[ {} ]", items.join(", "));
    [
        ("name", quoted(terrain.name.text())),
        ("texture", format!("ExtResource( {sheet} )")),
        ("region", format!("Rect2( {start}, {start}, {width}, {height} )")),
        ("tile_mode", "1".into()),
        ("autotile/bitmask_mode", u8::from(pack.matching() != Matching::Corners).to_string()),
        ("autotile/bitmask_flags", list(flags)),
        // The icon is also what Godot draws when no flags match.
        ("autotile/icon_coordinate", vector(pack.position(pack.lookup.index(Mask(0)), terrain.first_variant(), 0))),
        ("autotile/tile_size", vector((pack.tile.width, pack.tile.height))),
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
