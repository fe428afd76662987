//! Real Godot 4 paints and draws every kind of terrain.

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::field::Field;
use super::godot::{PROJECT, import, resource};
use super::playground::stroke;
use super::program;
use super::scenery::{self, Scenery, speckles};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join};

const WHITE: Rgba<u8> = Rgba([255; 4]);

/// Imports the project and does some jobs, on a screen if any takes a picture.
pub(super) fn play(sandbox: &Sandbox, jobs: &[Value]) -> Vec<Value> {
    import(sandbox).unwrap();
    program::install(sandbox, "godot4_play.gd", PROJECT);
    let script = ["--fixed-fps", "60", "--path", PROJECT, "--script", "godot4_play.gd", "--"];
    if jobs.iter().all(|job| job["picture"].is_null()) {
        return program::ask(sandbox, "godot", &[&["--headless"], &script[..]].concat(), jobs).unwrap();
    }
    // With desktop OpenGL, Godot complains that this screen has no vertical sync.
    let screen = ["--auto-servernum", "godot", "--rendering-driver", "opengl3_es", "--audio-driver", "Dummy"];
    let small = ["--resolution", "64x64"];
    program::ask(sandbox, "xvfb-run", &[&screen[..], &small, &script].concat(), jobs).unwrap()
}

/// A job on one of the project's TileSets.
pub(super) fn level(pack: &str, strokes: &[Value]) -> Value {
    json!({"tile_set": resource(&format!("{PROJECT}/{pack}/godot/{pack}.tres")), "strokes": strokes})
}

/// The job with a wish for a picture, which `taken` loads by its name.
pub(super) fn with_picture(sandbox: &Sandbox, mut job: Value, name: &str, mut wish: Value) -> Value {
    wish["file"] = program::whole_path(sandbox, name).into();
    job["picture"] = wish;
    job
}

pub(super) fn taken(sandbox: &Sandbox, name: &str) -> RgbaImage {
    sandbox.load(&format!("{name}.0.png"))
}

/// The ground is painted at once. On a dual grid the highest terrain then covers all but the map's rim, and each cell
/// is painted by itself, so that every terrain is painted both over a lower one and over a higher one.
fn strokes(scenery: &Scenery) -> Vec<Value> {
    if !scenery.is_dual {
        return scenery.layers.iter().map(|(terrain, field)| stroke(terrain, field)).collect();
    }
    let crosses = |terrain: &str, cells: Field| json!({"terrain": terrain, "cells": cells, "brush": "crosses"});
    let (layers, mut strokes) = (&scenery.layers, Vec::new());
    strokes.extend(scenery.has_ground.then(|| stroke(&layers[0].0, &layers[0].1.dual())));
    if scenery.has_meeting() {
        let inside = Field::filled(scenery.size.0 - 3, scenery.size.1 - 3).moved(2, 2);
        strokes.push(stroke(&layers[layers.len() - 1].0, &inside));
    }
    let first = usize::from(scenery.has_ground && !scenery.has_meeting());
    strokes.extend((first..layers.len()).map(|level| crosses(&layers[level].0, scenery.showing(level))));
    strokes
}

fn assert_all_shown(sandbox: &Sandbox, sceneries: &[Scenery]) {
    let pictures: Vec<_> = sceneries.iter().map(|scenery| scenery.picture(sandbox)).collect();
    let mut jobs = Vec::new();
    for (scenery, picture) in sceneries.iter().zip(&pictures) {
        let mut job = level(scenery.name, &strokes(scenery));
        job["y_sort"] = true.into();
        let area = json!({"area": [-scenery.indent(), 0, picture.width(), picture.height()]});
        jobs.push(with_picture(sandbox, job, scenery.name, area));
    }
    play(sandbox, &jobs);
    for (scenery, picture) in sceneries.iter().zip(pictures) {
        scenery.assert_shown(taken(sandbox, scenery.name), picture);
    }
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn the_brush_paints_what_render_draws() {
    let (sandbox, sceneries) = (scenery::sandbox(), scenery::all());
    sceneries.iter().for_each(|scenery| drop(scenery.build(&sandbox, "godot")));
    assert_all_shown(&sandbox, &sceneries);
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn a_set_from_tiled_is_painted_beside_a_terrain_of_another_matching() {
    let sandbox = scenery::sandbox();
    let three = scenery::all().into_iter().find(|scenery| scenery.name == "three").unwrap();
    let tileset = format!("{}/three.meet.tsx", three.build(&sandbox, "tiled"));
    sandbox.save("hedge.minitiles.png", &speckles(40, 8, 20, 100));
    let options = ["--name", "three", "--to", "blob", "--engines", "godot", "--folder", "-o", "mixed"];
    sandbox.succeeds(&[&[&*tileset, "hedge.minitiles.png"], &options[..]].concat());
    for (file, bytes) in sandbox.files("mixed/three/godot") {
        sandbox.write(&format!("{PROJECT}/three/godot/{file}"), bytes);
    }
    assert!(sandbox.text("mixed/three/godot/three.tres").contains("terrain_set_1/mode"));
    let hedge = Scenery::new("hedge", "hedge.minitiles.png", &["hedge"]);
    sandbox.write(&format!("{PROJECT}/hedge/godot/hedge.tres"), {
        sandbox.text("mixed/three/godot/three.tres").replace("path=\"", "path=\"../../three/godot/")
    });
    assert_all_shown(&sandbox, &[three, hedge]);
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn a_figure_passes_behind_the_top_and_in_front_of_the_face() {
    let sandbox = scenery::sandbox();
    sandbox.save("cliff.minitiles.png", &speckles(40, 8, 1, 0));
    scenery::build(&sandbox, "cliff.minitiles.png --face face.png", "godot");
    scenery::build(&sandbox, "block.minitiles.png --grid isometric --tile-size 16x8 --skirt 4", "godot");
    // Each has a figure whose feet are on the top, and one whose feet are on the face. Both reach above the seam.
    let cases = [("cliff", [[2, 7], [6, 9]], 6), ("block", [[6, 3], [10, 9]], 2)];
    let jobs = cases.map(|(pack, figures, _)| {
        let mut job = level(pack, &[stroke(pack, &Field::filled(1, 1))]);
        job["y_sort"] = true.into();
        with_picture(&sandbox, job, pack, json!({"area": [0, 0, 16, 20], "figures": figures}))
    });
    play(&sandbox, &jobs);
    for (pack, [behind, in_front], row) in cases {
        let picture = taken(&sandbox, pack);
        assert!(picture[(behind[0], row)] != WHITE && picture[(behind[0], row)][3] == 255, "{pack}");
        assert_eq!([row, 8].map(|y| picture[(in_front[0], y)]), [WHITE; 2], "{pack}");
    }
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn frames_that_are_folded_into_rows_play_in_order() {
    // With this spacing a frame is 3,168 px wide, so six of them do not fit side by side.
    let (sandbox, frames) = (Sandbox::new(), 6);
    let blocks: Vec<_> = (0..frames).map(|frame| Rgba([40 * frame as u8, 9, 9, 255])).collect();
    let art = blocks.iter().map(|&colour| RgbaImage::from_pixel(1000, 200, colour)).collect();
    sandbox.save("sea.minitiles.png", &join(&[art]));
    let said = scenery::build(&sandbox, "sea.minitiles.png --frames 6 --frame-ms 50 --spacing 64", "godot");
    assert!(said.contains("frames in rows"), "{said}");
    let job = level("sea", &[stroke("sea", &Field::filled(2, 2))]);
    play(&sandbox, &[with_picture(&sandbox, job, "sea", json!({"area": [190, 190, 20, 20], "frames": 24}))]);
    let mut shown = Vec::new();
    for picture in (0..24).map(|moment| sandbox.load(&format!("sea.{moment}.png"))) {
        assert_looks_same(&picture, &RgbaImage::from_pixel(20, 20, picture[(0, 0)]));
        shown.push(blocks.iter().position(|&colour| colour == picture[(0, 0)]).unwrap());
    }
    shown.dedup();
    assert!(shown.len() > frames && shown.windows(2).all(|pair| pair[1] == (pair[0] + 1) % frames), "{shown:?}");
}

#[test]
#[ignore = "needs Godot 4 and a screen"]
fn every_example_shows_in_a_new_window() {
    let (sandbox, sceneries) = (scenery::sandbox(), scenery::all());
    let jobs = sceneries.iter().map(|scenery| {
        let scene = format!("{}/{}.example.tscn", scenery.build(&sandbox, "godot"), scenery.name);
        with_picture(&sandbox, json!({"level": resource(&scene)}), scenery.name, json!({"area": [-16, -16, 1184, 720]}))
    });
    play(&sandbox, &jobs.collect::<Vec<_>>());
    for scenery in sceneries {
        let picture = taken(&sandbox, scenery.name);
        let shown: Vec<_> = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0).collect();
        assert!(shown.len() > 10_000, "{}", scenery.name);
        assert!(shown.iter().all(|(x, y, _)| (16..1168).contains(x) && (16..664).contains(y)), "{}", scenery.name);
    }
}
