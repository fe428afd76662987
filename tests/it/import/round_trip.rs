//! Our own packs, read back from their files for Tiled and Godot.

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join, noise};
use crate::support::rules::Grid;

/// The sheets at the top of a pack's folder, or in a folder of sheets.
fn sheet_names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    sandbox.files(folder).into_keys().filter(|name| name.ends_with(".png") && !name.contains('/')).collect()
}

/// Imports each tileset of the pack in `folder`. Together, either engine's files must give every sheet back.
#[track_caller]
fn assert_sheets_come_back(sandbox: &Sandbox, folder: &str, options: &str) {
    for (engine, ending) in [("tiled", ".tsx"), ("godot", ".tres")] {
        let back = format!("back/{engine}/{folder}");
        for file in sandbox.files(&format!("{folder}/{engine}")).into_keys().filter(|name| name.ends_with(ending)) {
            let run = sandbox.succeeds(&format!("sheet {folder}/{engine}/{file} -o {back} --force {options}"));
            assert!(!run.stderr.contains("composed") && !run.stderr.contains("no terrain"), "{}", run.stderr);
        }
        let names = sheet_names(sandbox, folder);
        assert!(!names.is_empty());
        for name in names {
            assert_looks_same(&sandbox.load(&format!("{back}/{name}")), &sandbox.load(&format!("{folder}/{name}")));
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
        for file in ["tiled/a.tsx", "godot/a.tres"] {
            sandbox.succeeds(&format!("out/a/{file} --folder -o again --force {again}"));
            for file in ["tiled/a.tsx", "godot/a.tres"] {
                assert_eq!(sandbox.text(&format!("again/a/{file}")), sandbox.text(&format!("out/a/{file}")));
            }
        }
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
