//! Game data, blocking bases and loose tiles in Tiled.

use serde_json::json;

use super::level::{self, FOLDER, Tile, Tiles};
use crate::engines::lands::{self, LAKE, PLAYGROUND, SHORE};
use crate::engines::program::whole_path;
use crate::support::rules::{masks, raw_mask, reduce};

const GRIDS: [&str; 2] = ["to = 'blob'", "to = 'dual-grid'"];

fn blob(name: &str, mask: u8) -> Option<Tile> {
    Some((name.into(), masks().iter().position(|&own| own == mask).unwrap() as u32))
}

fn places(tiles: &Tiles) -> impl Iterator<Item = (usize, usize)> {
    (0..tiles.len()).flat_map(move |y| (0..tiles[0].len()).map(move |x| (x, y)))
}

#[test]
fn the_example_has_no_blocking_base_under_a_transition() {
    for lines in GRIDS.iter().flat_map(|grid| [SHORE, LAKE].map(|terrains| format!("{grid}\n{terrains}"))) {
        let layers = level::read(&lands::build("tiled", &lines), "land.example.tmx");
        let [(_, sea), (_, sand)] = &layers[..] else { panic!("{layers:?}") };
        assert!([sea, sand].iter().all(|tiles| tiles.iter().flatten().flatten().count() > 20));
        assert!(places(sea).all(|(x, y)| sea[y][x].is_none() || sand[y][x].is_none()));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn automapping_clears_a_blocking_base_from_under_a_transition() {
    let (cells, everywhere) = (lands::BLOBS.cells(), vec![vec![1; 16]; 12]);
    let is_on_map = |x: i32, y: i32| (0..16).contains(&x) && (0..12).contains(&y);
    for (grid, terrains) in [(GRIDS[0], SHORE), (GRIDS[0], LAKE), (GRIDS[1], SHORE)] {
        let sandbox = lands::build("tiled", &format!("{grid}\n{terrains}"));
        let stamps = [level::stamped(&everywhere, &("sea".into(), 0)), level::stamped(&cells, &("sand".into(), 0))];
        level::write(&sandbox, &stamps);
        let layers = level::edited(&sandbox, "automap.js");
        assert_eq!(layers.len(), 2);
        for (x, y) in places(&layers[0]) {
            // The sea has no shore toward the sand, only at the map's edge.
            let mask = if terrains == LAKE { reduce(raw_mask(is_on_map, x as i32, y as i32)) } else { 0 };
            assert_eq!(layers[0][y][x], blob("sea", mask).filter(|_| cells[y][x] == 0), "{grid} at {x},{y}");
            assert_eq!(layers[1][y][x].is_some(), cells[y][x] == 1);
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn automapping_replaces_no_loose_tile_and_joins_only_those_that_ask() {
    let sandbox = lands::build("tiled", PLAYGROUND);
    let [slope, prop] = ["slopes", "props"].map(|name| Some((name.to_string(), 1)));
    let stamp = blob("grass", 255);
    level::write(&sandbox, &[vec![vec![slope.clone(), stamp.clone(), stamp, prop.clone()]]]);
    let (east_and_west, west) = (blob("grass", 4 + 64), blob("grass", 64));
    assert_eq!(level::edited(&sandbox, "automap.js"), [[[slope, east_and_west, west, prop]]]);
}

#[test]
#[ignore = "needs Tiled"]
fn game_data_reads_back_with_its_types() {
    let sandbox = lands::build("tiled", PLAYGROUND);
    let first_tile =
        |name| level::ask(&sandbox, json!({"tileset": whole_path(&sandbox, &format!("{FOLDER}/{name}.tsx"))}));
    let mut expected = lands::playground_properties();
    expected["mask"] = 0.into();
    assert_eq!(first_tile("grass")["properties"], expected);
    let square = json!([[[0, 0], [8, 0], [8, 8], [0, 8]]]);
    assert_eq!(first_tile("slopes"), json!({"properties": {"joins": "grass"}, "shapes": square}));
}
