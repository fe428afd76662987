//! A set that is taken from each engine to the other, and painted in the real one.

use image::RgbaImage;
use serde_json::{Value, json};

use super::field::{Cell, Field};
use super::godot::PROJECT;
use super::godot_kinds::{level, play};
use super::judge::Layer;
use super::program::{self, whole_path};
use crate::import::authored::{ISLAND_AND_HOLE, Set, TILE, corners_without_diagonals, grass_on_sand};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop};
use crate::support::rules::{Tiles, reduce};

/// The tiles of a corner map, which has one more corner each way.
const SIDE: i32 = 16;

fn partial_blob() -> (Set, Tiles) {
    let mut masks = ISLAND_AND_HOLE;
    masks.sort_unstable();
    let set = Set::of("mixed", &masks);
    let tiles = set.completed();
    (set, tiles)
}

/// Random terrains, counted from 1, for the corners of a map. Its rim is the first terrain.
struct Corners(Vec<(Cell, u8)>);

impl Corners {
    fn random(set: &Set) -> Self {
        let mut rng = fastrand::Rng::with_seed(7);
        let inner = (2..SIDE - 1).flat_map(|y| (2..SIDE - 1).map(move |x| (x, y)));
        Self(inner.map(|corner| (corner, rng.u8(1..=set.terrains.len() as u8))).collect())
    }

    /// The Wang id of the tile whose top left corner this is.
    fn wang_id(&self, (x, y): Cell) -> [u8; 8] {
        let at = |corner: Cell| self.0.iter().find(|(own, _)| *own == corner).map_or(1, |(_, terrain)| *terrain);
        [0, at((x + 1, y)), 0, at((x + 1, y + 1)), 0, at((x, y + 1)), 0, at((x, y))]
    }

    /// Where the author drew the tile, it must be that one. A composed diagonal is known by the pixel at its upper
    /// corner of grass, which is that of the tile with grass at that corner alone.
    #[track_caller]
    fn assert_painted(&self, set: &Set, painted: &[(Cell, RgbaImage)]) {
        assert_eq!(painted.len() as i32, SIDE * SIDE);
        let drawn = |id: [u8; 8]| set.tiles.iter().position(|&own| own == id).map(|number| set.tile(number));
        for (cell, picture) in painted {
            match (drawn(self.wang_id(*cell)), self.wang_id(*cell)) {
                (Some(tile), _) => assert_looks_same(picture, &tile),
                (None, [.., 2]) => assert_eq!(picture[(0, 0)], drawn([0, 1, 0, 1, 0, 1, 0, 2]).unwrap()[(0, 0)]),
                (None, _) => assert_eq!(picture[(7, 0)], drawn([0, 2, 0, 1, 0, 1, 0, 1]).unwrap()[(7, 0)]),
            }
        }
    }
}

fn corner_sets() -> [Set; 2] {
    [Set::meeting(), grass_on_sand("corner", &corners_without_diagonals(), 170)]
}

fn all_cells() -> Vec<Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))).collect()
}

/// Imports `set.tsx`, paints it in Godot, and returns what some cells show.
fn in_godot(set: &Set, strokes: &[Value], cells: &[Cell]) -> Vec<(Cell, RgbaImage)> {
    let sandbox = set.saved();
    sandbox.succeeds(&["set.tsx", "--folder", "--engines", "godot", "-o", PROJECT]);
    let mut job = level("set", strokes);
    job["tiles"] = json!(cells);
    let answer = play(&sandbox, &[job]).remove(0);
    let tiles = answer["tiles"].as_array().unwrap();
    let sheet = sandbox.load(&format!("{PROJECT}/set/godot/{}.png", tiles[0]["atlas"].as_str().unwrap()));
    let pixel = |tile: &Value, axis: usize| tile["place"][axis].as_f64().unwrap() as u32 * TILE;
    let pictures = tiles.iter().map(|tile| crop(&sheet, pixel(tile, 0), pixel(tile, 1), TILE, TILE));
    cells.iter().copied().zip(pictures).collect()
}

#[test]
#[ignore = "needs Godot 4"]
fn godot_paints_the_sets_of_tiled() {
    let ((set, tiles), field) = (partial_blob(), Field::thorough());
    let stroke = json!({"terrain": "grass", "cells": field, "brush": "connect"});
    let painted = in_godot(&set, &[stroke], &Vec::from_iter(field.0.iter().copied()));
    assert_eq!(painted.len(), field.0.len());
    for (cell, picture) in painted {
        assert_looks_same(&picture, &tiles[&reduce(field.raw_mask(cell))]);
    }

    for set in corner_sets() {
        let corners = Corners::random(&set);
        let mut strokes = vec![json!({"terrain": set.terrains[0], "cells": all_cells(), "brush": "connect"})];
        for &((x, y), terrain) in corners.0.iter().filter(|(_, terrain)| *terrain > 1) {
            let name = set.terrains[usize::from(terrain) - 1];
            strokes.push(json!({"terrain": name, "cells": [[x - 1, y - 1]], "brush": "crosses"}));
        }
        corners.assert_painted(&set, &in_godot(&set, &strokes, &all_cells()));
    }
}

/// Imports `set.tres`, and makes the folder ready for Tiled's scripts.
fn for_tiled(set: &Set) -> Sandbox {
    let sandbox = set.saved();
    sandbox.succeeds("set.tres --folder --engines tiled");
    sandbox.write("home/mapeditor.org/tiled.conf", program::OFFLINE);
    program::install(&sandbox, "report.js", ".");
    program::install(&sandbox, "brush.js", ".");
    sandbox
}

/// What the cells of the first layer show after a job.
fn in_tiled(sandbox: &Sandbox, job: Value) -> Vec<(Cell, RgbaImage)> {
    let mut layers: Vec<Layer> =
        program::ask(sandbox, "tiled", &["--evaluate", "report.js"], &[job]).unwrap().remove(0);
    let layer = layers.remove(0);
    let sheet = image::open(&layer[0].1.sheet).unwrap().into_rgba8();
    let picture = |[x, y, width, height, _]: [u32; 5]| crop(&sheet, x, y, width, height);
    layer.into_iter().map(|(cell, shown)| (cell, picture(shown.frames[0]))).collect()
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_paints_the_sets_of_godot() {
    let ((set, tiles), field) = (partial_blob(), Field::thorough());
    let sandbox = for_tiled(&set);
    // Tiled's brush cannot paint a lone cell.
    let masks: Vec<_> =
        field.0.iter().map(|&cell| (cell, reduce(field.raw_mask(cell)))).filter(|it| it.1 > 0).collect();
    let tileset = whole_path(&sandbox, "out/set/tiled/grass.tsx");
    let painted = in_tiled(&sandbox, json!({"tileset": tileset, "size": field.size(), "masks": masks, "clicks": []}));
    assert_eq!(painted.len(), masks.len());
    for (cell, picture) in painted {
        assert_looks_same(&picture, &tiles[&reduce(field.raw_mask(cell))]);
    }

    for set in corner_sets() {
        let (sandbox, corners) = (for_tiled(&set), Corners::random(&set));
        // The first tile of both sets is all of their first terrain.
        let (size, ground) = (format!("width='{SIDE}' height='{SIDE}'"), vec!["1"; all_cells().len()].join(","));
        let map = format!(
            "<map version='1.10' orientation='orthogonal' {size} tilewidth='{TILE}' tileheight='{TILE}'>\
             <tileset firstgid='1' source='out/set/tiled/set.meet.tsx'/>\
             <layer name='a' {size}><data encoding='csv'>{ground}</data></layer></map>"
        );
        sandbox.write("mine.tmx", map);
        let clicks: Vec<_> = corners.0.iter().map(|&((x, y), terrain)| (x, y, terrain)).collect();
        let job = json!({"map": whole_path(&sandbox, "mine.tmx"), "clicks": clicks});
        program::ask::<Value>(&sandbox, "tiled", &["--evaluate", "brush.js"], &[job]).unwrap();
        corners.assert_painted(&set, &in_tiled(&sandbox, json!({"map": whole_path(&sandbox, "level.tmx")})));
    }
}
