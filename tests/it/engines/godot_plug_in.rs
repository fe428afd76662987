//! The TileSet for Godot's TileMapDual plug-in, painted by the rule that version 5 of that plug-in follows.

use std::collections::{BTreeMap, HashMap};

use super::program::whole_path;
use super::scenery::{self, Drawn, Scenery};
use crate::support::Sandbox;

/// The corners that it asks for, and the steps from a tile to the cells under them.
const SQUARE: [&str; 4] = ["top_left_corner", "top_right_corner", "bottom_left_corner", "bottom_right_corner"];
const ISOMETRIC: [&str; 4] = ["top_corner", "right_corner", "left_corner", "bottom_corner"];
const STEPS: [(i32, i32); 4] = [(-1, -1), (0, -1), (-1, 0), (0, 0)];

type Properties<'a> = BTreeMap<&'a str, &'a str>;

fn properties(section: &str) -> Properties<'_> {
    section.lines().filter_map(|line| line.split_once(" = ")).collect()
}

/// The first number in a value such as `Vector2i(2, 2)`.
fn first_number(value: &str) -> u32 {
    value.split(['(', ',']).nth(1).unwrap().parse().unwrap()
}

/// Each tile's sheet and area by the terrains at its corners. There is one tile for those, and only a full one has a centre.
fn tiles(text: &str, scenery: &Scenery) -> HashMap<[usize; 4], (String, [u32; 4])> {
    let mut tiles = HashMap::new();
    for atlas in text.split("\n\n").filter(|section| section.contains("TileSetAtlasSource")).map(properties) {
        let start = |place: &str, side: u32| {
            first_number(atlas["margins"]) + place.parse::<u32>().unwrap() * (side + first_number(atlas["separation"]))
        };
        for place in atlas.keys().filter_map(|key| key.strip_suffix("/0")) {
            let number = |key: &str| atlas.get(&*format!("{place}/0/{key}")).map(|value| value.parse().unwrap());
            let names = if scenery.is_isometric { ISOMETRIC } else { SQUARE };
            let corners = names.map(|corner| number(&format!("terrains_peering_bit/{corner}")).unwrap());
            assert_eq!(number("terrain_set"), Some(0));
            assert_eq!(number("terrain"), Some(corners[0]).filter(|_| corners == [corners[0]; 4]));
            let ((column, row), (width, height)) = (place.split_once(':').unwrap(), scenery.cell);
            let tile =
                (atlas["resource_name"].replace('"', ""), [start(column, width), start(row, height), width, height]);
            assert_eq!(tiles.insert(corners, tile), None);
        }
    }
    tiles
}

fn paint(sandbox: &Sandbox, scenery: &Scenery) -> Vec<Drawn> {
    let folder = scenery.build(sandbox, "godot");
    let text = sandbox.text(&format!("{folder}/{}.tilemapdual.tres", scenery.name));
    let (tiles, all) = (tiles(&text, scenery), properties(&text));
    let number_of = |name: &str| {
        let names = (0..).map_while(|number| all.get(&*format!("terrain_set_0/terrain_{number}/name")));
        names.map(|known| known.trim_matches('"')).position(|known| known == name).unwrap_or(0)
    };
    let terrain_at = |x, y| {
        let highest = scenery.layers.iter().rfind(|(_, field)| field.has(x, y));
        highest.or(scenery.layers.first().filter(|_| scenery.has_ground)).map(|(name, _)| number_of(name))
    };
    let mut drawn = Vec::new();
    for (x, y) in (0..=scenery.size.1).flat_map(|y| (0..=scenery.size.0).map(move |x| (x, y))) {
        let corners = STEPS.map(|(dx, dy)| terrain_at(x + dx, y + dy));
        if corners != [None; 4] {
            let (sheet, area) = &tiles[&corners.map(|terrain| terrain.unwrap_or(0))];
            let sheet = whole_path(sandbox, &format!("{folder}/{sheet}.png"));
            drawn.push(Drawn { sheet, area: *area, place: scenery.place_of(x, y) });
        }
    }
    drawn
}

#[test]
fn single_cells_give_what_render_draws() {
    let sandbox = scenery::sandbox();
    for scenery in scenery::all().into_iter().filter(|scenery| scenery.is_dual) {
        let drawn = paint(&sandbox, &scenery);
        scenery.with_one_variant().assert_drawn(&sandbox, &drawn);
    }
}
