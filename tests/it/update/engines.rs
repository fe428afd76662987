//! Work that was done and saved in real Godot and Tiled outlives a rebuild.

use serde_json::{Value, json};

use super::{INTO, describe, draw, game, rebuild};
use crate::engines::program;
use crate::support::Sandbox;

fn ask_godot(sandbox: &Sandbox, job: Value) -> Value {
    sandbox.write("game/project.godot", "config_version=5\n");
    program::install(sandbox, "update.gd", "game");
    program::run(sandbox, "godot", &["--headless", "--path", "game", "--import"]).unwrap();
    let arguments = ["--headless", "--path", "game", "--script", "update.gd", "--"];
    program::ask(sandbox, "godot", &arguments, &[job]).unwrap().remove(0)
}

fn ask_tiled(sandbox: &Sandbox, job: Value) -> Value {
    program::install(sandbox, "update.js", "game");
    program::ask(sandbox, "tiled", &["--evaluate", "game/update.js"], &[job]).unwrap().remove(0)
}

/// Builds the same manifest into a second game, which nobody has edited.
fn build_fresh_copy(sandbox: &Sandbox) {
    let fresh = sandbox.text("blobtile.toml").replace(INTO, &INTO.replace("game/", "game/fresh/"));
    sandbox.write("fresh.toml", fresh);
    sandbox.succeeds("build fresh.toml");
}

#[test]
#[ignore = "needs Godot 4"]
fn godot_keeps_layers_data_an_atlas_and_a_level() {
    let sandbox = game();
    sandbox.write("game/props.png", sandbox.read("art.png"));
    let open = json!({"tile_set": "res://godot/world.tres", "level": "res://level.tscn"});
    let before = ask_godot(&sandbox, json!({"tile_set": open["tile_set"], "level": open["level"], "edit": true}));
    assert!(before["level"].as_array().unwrap().len() > 20 && before["mine"]["hp"] == 3);

    for (inset, options, terrains) in [(3, "", &["rock"][..]), (2, "extrude = 1", &["sand", "rock"])] {
        draw(&sandbox, inset);
        describe(&sandbox, &format!("collision = 'outline'\n{options}"), terrains);
        rebuild(&sandbox);
        build_fresh_copy(&sandbox);
        let after = ask_godot(&sandbox, open.clone());
        let fresh = ask_godot(&sandbox, json!({"tile_set": "res://fresh/godot/world.tres"}));
        assert_eq!((&after["mine"], &after["level"]), (&before["mine"], &before["level"]));
        assert!(after["ours"] == fresh["ours"] && after["ours"]["rock"] != before["ours"]["rock"]);
    }

    // Godot has saved the file again each time that it was asked, the new atlas too.
    describe(&sandbox, "", &["rock"]);
    rebuild(&sandbox);
    build_fresh_copy(&sandbox);
    let after = ask_godot(&sandbox, open);
    assert_eq!((&after["mine"], &after["level"]), (&before["mine"], &before["level"]));
    assert!(after["ours"] == ask_godot(&sandbox, json!({"tile_set": "res://fresh/godot/world.tres"}))["ours"]);
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_keeps_properties_shapes_a_wang_set_and_a_level() {
    let sandbox = game();
    let path = |file| program::whole_path(&sandbox, file);
    let (tileset, level) = (path("game/tiled/rock.tsx"), path("game/tiled/world.example.tmx"));
    program::run_tiled_editor(&sandbox, "edit.js", &level).unwrap();
    let before = ask_tiled(&sandbox, json!({"tileset": tileset, "level": level}));
    assert!(before["level"].as_array().unwrap().len() > 20 && before["mine"]["hp"] == 3);
    let painted = sandbox.read("game/tiled/world.example.tmx");

    for (inset, options) in [(3, "collision = 'outline'"), (2, "extrude = 1"), (2, "collision = 'box'")] {
        draw(&sandbox, inset);
        describe(&sandbox, options, &["rock", "sand"]);
        rebuild(&sandbox);
        build_fresh_copy(&sandbox);
        let after = ask_tiled(&sandbox, json!({"tileset": tileset, "level": level}));
        let fresh = ask_tiled(&sandbox, json!({"tileset": path("game/fresh/tiled/rock.tsx")}));
        assert_eq!((&after["mine"], &after["level"]), (&before["mine"], &before["level"]));
        assert!(after["ours"] == fresh["ours"] && after["ours"] != before["ours"], "{options}");
        assert!(sandbox.read("game/tiled/world.example.tmx") == painted);
    }
}

/// Options for a game that comes to use all that an engine can hold, changes it, and gives it up again.
const STAGES: [&str; 3] = [
    "collision = 'outline'\none-way = true\ncollision-layer = 3\nnavigation = true\noccluder = 'outline'\nz-index = 2\n\
     y-sort = 4\ndata = { a = 'grass', b = 0.123456789, c = false, d = 0 }\n[[pack.tiles]]\nart = 'props.png'",
    "collision = 'rim'\nnavigation = true\noccluder = 'box'\nz-index = -1\nextrude = 1\n\
     data = { a = \"two\\nlines\", b = 2.0, c = true, d = 7 }\n[[pack.tiles]]\nart = 'props.png'\ncollision = 'box'",
    "",
];

/// Has an editor save the game before each stage. It must then find in it what it finds in a fresh one.
fn assert_stages_end_as_if_fresh(save_and_report: impl Fn(&Sandbox, &str) -> Value) {
    let sandbox = game();
    sandbox.write("props.png", sandbox.read("art.png"));
    save_and_report(&sandbox, "");
    for (inset, options) in (2..).zip(STAGES) {
        draw(&sandbox, inset);
        describe(&sandbox, options, &["rock"]);
        if !options.is_empty() {
            sandbox.write("blobtile.toml", sandbox.text("blobtile.toml") + "normal = 'props.png'\n");
        }
        rebuild(&sandbox);
        let _ = std::fs::remove_dir_all(sandbox.path("game/fresh"));
        build_fresh_copy(&sandbox);
        let [merged, fresh] = ["", "fresh/"].map(|folder| format!("{:#}", save_and_report(&sandbox, folder)));
        assert_eq!(merged.lines().zip(fresh.lines()).find(|(merged, fresh)| merged != fresh), None, "{options}");
    }
}

#[test]
#[ignore = "needs Godot 4"]
fn what_godot_changes_by_saving_is_no_edit() {
    assert_stages_end_as_if_fresh(|sandbox, folder| {
        ask_godot(sandbox, json!({"tile_set": format!("res://{folder}godot/world.tres"), "everything": true}))
    });
}

#[test]
#[ignore = "needs Tiled"]
fn what_tiled_changes_by_saving_is_no_edit() {
    assert_stages_end_as_if_fresh(|sandbox, folder| {
        let file = format!("game/{folder}tiled/rock.tsx");
        program::run(sandbox, "tiled", &["--export-tileset", "tsx", &file, &file]).unwrap();
        // The ids of shapes mean nothing.
        let text = sandbox.text(&file);
        text.lines()
            .map(|line| line.split(' ').filter(|word| !word.starts_with("id=")).collect::<Vec<_>>().join(" "))
            .collect()
    });
}
