//! Real Godot 4 plays on tiles with game data, lights them, and places loose ones.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::field::Field;
use super::godot::PROJECT;
use super::godot_kinds::{level, play, taken, with_picture};
use super::playground::{self, POND, SIDE, assert_leads_around_the_pond, assert_passes_only_the_ledge, middle, stroke};
use super::scenery::{self, speckles};
use crate::support::Sandbox;
use crate::support::pictures::join;

fn asking(mut job: Value, questions: Value) -> Value {
    job.as_object_mut().unwrap().extend(questions.as_object().unwrap().clone());
    job
}

#[test]
#[ignore = "needs Godot 4"]
fn agents_bodies_and_scripts_get_what_the_options_say() {
    let (sandbox, all, pond) = (playground::sandbox("godot"), Field::filled(7, 7), Field::drawn(POND));
    let meadow = level("meadow", &[stroke("grass", &all), stroke("water", &pond)]);
    let land = json!({"terrain": "grass", "cells": Field(&all.0 - &pond.0), "brush": "crosses"});
    let shore = level("shore", &[stroke("water", &all.dual()), land]);
    let ends = [middle(0, 3), middle(6, 3)];
    // The layer of a dual grid is not moved here, so the map lies half a tile right and down.
    let [west, east, wet] = [ends[0], ends[1], middle(3, 1)].map(|point| point.map(|at| at + SIDE / 2.0));
    let leap = |terrain| asking(level("meadow", &[stroke(terrain, &Field::filled(3, 1))]), json!({"jump": [24, 30]}));
    let walls = level("meadow", &[stroke("wall", &Field::filled(3, 3))]);
    let answers = play(
        &sandbox,
        &[
            asking(meadow, json!({"path": ends, "blocked": [ends[0], middle(3, 3)], "tiles": [[0, 0], [3, 3]]})),
            asking(shore, json!({"path": [west, east], "blocked": [west, wet]})),
            leap("ledge"),
            leap("wall"),
            asking(walls, json!({"blocked": [[1, 24], middle(1, 1)]})),
        ],
    );
    assert_leads_around_the_pond(&answers[0]["path"], ends, 0.0);
    assert_leads_around_the_pond(&answers[1]["path"], [west, east], SIDE / 2.0);
    assert_eq!([0, 1, 4].map(|job| &answers[job]["blocked"]), [&json!([0, 4]), &json!([0, 1]), &json!([1, 0])]);
    assert_passes_only_the_ledge(&answers[2], &answers[3]);

    let [grass, water] = [0, 1].map(|cell| &answers[0]["tiles"][cell]);
    let data = json!({
        "footstep": ["String", "soft \"é\""], "cost": ["int", 2], "grip": ["float", 1.0],
        "wet": ["bool", false], "depth": ["String", "1"],
    });
    assert_eq!(grass["data"], data);
    assert_eq!(water["data"]["grip"], json!(["float", 3.0]));
    assert_eq!([&water["data"]["wet"], &water["data"]["depth"]], [&json!(["bool", true]), &json!(["String", "deep"])]);
    assert_eq!([&water["z_index"], &water["y_sort"], &grass["z_index"], &grass["y_sort"]], [-2, 5, 0, 0]);
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn a_light_shows_normals_highlights_and_shadows_the_right_way_round() {
    let sandbox = Sandbox::new();
    let plain = |width, colour: [u8; 3]| RgbaImage::from_pixel(width, 16, Rgba([colour[0], colour[1], colour[2], 255]));
    sandbox.save("floor.fill.png", &plain(16, [60; 3]));
    sandbox.save("wall.minitiles.png", &plain(80, [60; 3]));
    // Four stripes face right, left, up and down.
    let stripes = [[218, 128, 218], [37, 128, 218], [128, 218, 218], [128, 37, 218]];
    sandbox.save("slants.png", &join(&[stripes.map(|normal| plain(4, normal)).into()]));
    sandbox.save("gloss.png", &plain(16, [255; 3]));
    scenery::build(&sandbox, "floor.fill.png --normal slants.png --name matt", "godot");
    scenery::build(&sandbox, "floor.fill.png --normal slants.png --specular gloss.png --name glossy", "godot");
    let manifest = "[[pack]]\nname = 'room'\nengines = ['godot']\n[[pack.terrain]]\nart = 'floor.fill.png'\n\
                    [[pack.terrain]]\nart = 'wall.minitiles.png'\nover = 'floor'\noccluder = 'box'\n";
    sandbox.write("blobtile.toml", manifest);
    sandbox.succeeds(&["build", "--folder", "-o", PROJECT]);

    let floor = Field::filled(5, 5);
    let lit = |pack, strokes: &[Value]| {
        with_picture(&sandbox, level(pack, strokes), pack, json!({"area": [0, 0, 80, 80], "light": [40, 40]}))
    };
    let room = [stroke("floor", &floor), stroke("wall", &Field::filled(1, 1).moved(3, 2))];
    play(
        &sandbox,
        &[lit("matt", &[stroke("matt", &floor)]), lit("glossy", &[stroke("glossy", &floor)]), lit("room", &room)],
    );

    let [matt, glossy, room] = ["matt", "glossy", "room"].map(|pack| taken(&sandbox, pack));
    let stripe = |(x, y): (u32, u32), number: u32| matt[(16 * x + 4 * number + 2, 16 * y + 8)][0];
    // In each of these cells, the first stripe faces the light and the second faces away.
    for (cell, toward, away) in [((0, 2), 0, 1), ((4, 2), 1, 0), ((2, 4), 2, 3), ((2, 0), 3, 2)] {
        assert!(stripe(cell, toward) > stripe(cell, away) + 20, "{cell:?}");
    }
    assert!(glossy.pixels().zip(matt.pixels()).any(|(glossy, matt)| glossy[0] > matt[0].saturating_add(20)));
    let [behind_wall, opposite] = [(76, 40), (4, 40)].map(|place| room[place][0]);
    assert!(behind_wall == 60 && opposite > 100, "{behind_wall} {opposite}");
}

#[test]
#[ignore = "needs Godot 4"]
fn slopes_are_placed_by_a_brush_and_joined_by_their_terrain() {
    let sandbox = Sandbox::new();
    sandbox.save("ground.minitiles.png", &speckles(80, 16, 1, 0));
    // One slope rises to the east, and one to the west.
    let is_solid = |x: u32, y: u32| if x < 16 { x + y >= 15 } else { y + 16 >= x };
    sandbox.save("slopes.png", &RgbaImage::from_fn(32, 16, |x, y| Rgba([9, 9, 9, 255 * u8::from(is_solid(x, y))])));
    sandbox.save("crate.png", &speckles(16, 16, 2, 0));
    let manifest = "[[pack]]\nname = 'hill'\nengines = ['godot']\n[[pack.terrain]]\nart = 'ground.minitiles.png'\n\
                    [[pack.tiles]]\nart = 'slopes.png'\njoins = 'ground'\ncollision = 'outline'\n\
                    [[pack.tiles]]\nart = 'crate.png'\ncollision = 'box'\n";
    sandbox.write("blobtile.toml", manifest);
    sandbox.succeeds(&["build", "--folder", "-o", PROJECT]);

    let (hill, corners) = (Field::filled(4, 2), Field::drawn(&["#..#"]));
    let by_hand = |atlas, cell: [i32; 2], column| json!({"terrain": atlas, "cells": [cell], "tile": [column, 0], "brush": "tile"});
    let one_by_one = Field(&hill.0 - &corners.0).0.into_iter().map(|cell| stroke("ground", &Field([cell].into())));
    let slopes_first: Vec<_> =
        [by_hand("slopes", [0, 0], 0), by_hand("slopes", [3, 0], 1)].into_iter().chain(one_by_one).collect();
    let brushed = [stroke("ground", &hill), stroke("slopes", &corners), by_hand("crate", [6, 0], 0)];
    let questions = json!({"tiles": hill, "blocked": [[3, 3], [13, 13], middle(6, 0)]});
    let jobs = [&[stroke("ground", &hill)][..], &brushed, &slopes_first]
        .map(|strokes| asking(level("hill", strokes), questions.clone()));
    let answers = play(&sandbox, &jobs);

    let mut expected = answers[0]["tiles"].clone();
    for (place, cell) in hill.0.iter().enumerate().filter(|(_, cell)| corners.0.contains(cell)) {
        (expected[place]["atlas"], expected[place]["place"]) = (json!("slopes"), json!([cell.0 / 3, 0]));
    }
    assert_eq!(answers[1]["tiles"], expected);
    assert_eq!(answers[2]["tiles"], expected);
    assert_eq!(answers[1]["blocked"], json!([0, 1, 1]));
}
