//! Our own packs, read back from their files for Tiled and Godot.

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join, noise};
use crate::support::rules::Grid;

/// The sheets of colour in a folder.
fn sheet_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let is_light = |name: &str| name.contains(".normal.") || name.contains(".specular.");
    sandbox.files(folder).into_keys().filter(|name| name.ends_with(".png") && !is_light(name)).collect()
}

/// Imports each tileset of the pack in `folder`. Together, either engine's files must give back every sheet that
/// the engine has.
#[track_caller]
fn assert_sheets_come_back(sandbox: &Sandbox, folder: &str, options: &str) {
    for (engine, ending) in [("tiled", ".tsx"), ("godot", ".tres")] {
        // The plug-in's file repeats some of the tiles.
        let is_tileset = |name: &String| name.ends_with(ending) && !name.contains(".tilemapdual.");
        let back = format!("back/{engine}/{folder}");
        for file in sandbox.files(&format!("{folder}/{engine}")).into_keys().filter(is_tileset) {
            let run = sandbox.succeeds(&format!("sheet {folder}/{engine}/{file} -o {back} --force {options}"));
            assert!(!run.stderr.contains("composed") && !run.stderr.contains("no terrain"), "{}", run.stderr);
        }
        let names = sheet_names(sandbox, &format!("{folder}/{engine}"));
        assert!(!names.is_empty());
        for name in names {
            assert_looks_same(&sandbox.load(&format!("{back}/{name}")), &sandbox.load(&format!("{folder}/{name}")));
        }
    }
}

/// Either file of the pack `out/a` must give both back, with their timing, weights and shapes.
#[track_caller]
fn assert_engine_files_come_back(sandbox: &Sandbox, options: &str) {
    const FILES: [&str; 2] = ["tiled/a.tsx", "godot/a.tres"];
    for source in FILES {
        sandbox.succeeds(&format!("out/a/{source} --folder -o again --force {options}"));
        for file in FILES {
            let (again, first) = (sandbox.text(&format!("again/a/{file}")), sandbox.text(&format!("out/a/{file}")));
            again.lines().zip(first.lines()).for_each(|(again, first)| assert_eq!(again, first, "from {source}"));
        }
    }
}

#[test]
fn every_pack_of_the_repository_gives_its_sheets_back() {
    let sandbox = Sandbox::new();
    sandbox.copy_from_repository("templates/art", "templates/art");
    sandbox.copy_from_repository("examples", "examples");
    sandbox.write("blobtile.toml", std::fs::read(crate::support::in_repository("blobtile.toml")).unwrap());
    sandbox.succeeds("build --folder -o packs");
    let packs: Vec<_> = sandbox.files("packs").into_keys().filter(|name| name.ends_with("/README.md")).collect();
    assert!(packs.len() >= 4, "{packs:?}");
    for readme in packs {
        assert_sheets_come_back(&sandbox, &format!("packs/{}", readme.trim_end_matches("/README.md")), "");
    }
}

#[test]
fn frames_variants_padding_and_other_layouts_come_back() {
    let block = |seed| Grid::named("minitiles").probe(8, 8, seed);
    let art = join(&[vec![block(1), block(2)], vec![block(3), block(4)]]);
    for output in ["", "--to edge16", "--to dual-grid", "--to gamemaker --extrude 1 --margin 2 --spacing 3"] {
        let sandbox = Sandbox::new();
        sandbox.save("a.minitiles.png", &art);
        let reading = "--frames 2 --frame-ms 50,125 --variants 2 --weights 1,4 --collision outline";
        sandbox.succeeds(&format!("a.minitiles.png --folder {reading} {output}"));
        // The matching tells the first three layouts.
        let again = if output.contains("gamemaker") { output } else { "" };
        assert_sheets_come_back(&sandbox, "out/a", again);
        assert_engine_files_come_back(&sandbox, again);
    }
}

#[test]
fn opaque_corner_art_diamonds_and_skirts_come_back_with_their_shapes() {
    let opaque = |mut art: image::RgbaImage| {
        art.pixels_mut().for_each(|pixel| pixel[3] = 255);
        art
    };
    let cases = [
        ("a.dual-grid.png", opaque(noise(32, 32, 1)), ""),
        ("a.minitiles.png", noise(80, 12, 2), "--grid isometric --tile-size 16x8 --skirt 4"),
        ("a.minitiles.png", noise(40, 11, 3), "--tile-size 8 --skirt 3"),
    ];
    for (art, picture, options) in cases {
        let sandbox = Sandbox::new();
        sandbox.save(art, &picture);
        sandbox.succeeds(&format!("{art} --folder --collision box {options}"));
        assert_sheets_come_back(&sandbox, "out/a", "");
        assert_engine_files_come_back(&sandbox, "");
    }
}

#[test]
fn a_terrain_over_a_translucent_base_is_not_blended_twice() {
    let sandbox = Sandbox::new();
    sandbox.save("sea.fill.png", &noise(8, 8, 1));
    sandbox.save("sand.minitiles.png", &Grid::named("minitiles").probe(8, 8, 2));
    sandbox.succeeds("sea.fill.png sand.minitiles.png --name shore --over sea --folder");
    assert_sheets_come_back(&sandbox, "out/shore", "");
}

#[test]
fn a_tilesets_own_picture_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &Grid::named("minitiles").probe(8, 8, 2));
    sandbox.succeeds("a.minitiles.png --folder");
    sandbox.refuses("sheet out/a/tiled/a.tsx -o out/a/tiled --force --scale 2", &["a.png"]);
}
