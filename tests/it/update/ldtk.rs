//! An LDtk project in which the user has made levels.

use serde_json::{Value, json};

use super::{describe, game, rebuild};
use crate::support::Sandbox;

const PROJECT: &str = "game/ldtk/world.ldtk";

/// Saves the project with other blanks and another order of keys, and with the caches that LDtk fills.
fn save(sandbox: &Sandbox, change: impl FnOnce(&mut Value)) -> Value {
    let mut project = sandbox.json(PROJECT);
    for tileset in project["defs"]["tilesets"].as_array_mut().unwrap() {
        tileset["cachedPixelData"] = json!({"opaqueTiles": "01", "averageColors": "f000"});
    }
    change(&mut project);
    sandbox.write(PROJECT, format!("{project:#}\n"));
    project
}

/// Adds a level, an enum and a layer, and changes how our layer looks.
fn work_on(project: &mut Value) {
    let mut level = project["levels"][0].clone();
    (level["uid"], level["identifier"]) = (4_000_000.into(), "Cave".into());
    level["layerInstances"][0]["intGridCsv"][0] = 1.into();
    project["levels"].as_array_mut().unwrap().push(level);
    project["defs"]["enums"] = json!([{"uid": 4_000_001, "identifier": "Loot", "values": [], "tags": []}]);
    project["defs"]["layers"][0]["displayOpacity"] = 0.5.into();
    let mut layer = project["defs"]["layers"][0].clone();
    (layer["uid"], layer["identifier"]) = (4_000_002.into(), "Triggers".into());
    (layer["autoRuleGroups"], layer["tilesetDefUid"]) = (json!([]), Value::Null);
    project["defs"]["layers"].as_array_mut().unwrap().insert(0, layer);
    project["nextUid"] = 4_000_003.into();
}

fn layer_names(project: &Value) -> Vec<&str> {
    project["defs"]["layers"].as_array().unwrap().iter().map(|layer| layer["identifier"].as_str().unwrap()).collect()
}

#[test]
fn terrains_come_and_go_and_all_else_keeps_its_bytes() {
    let sandbox = game();
    let saved = save(&sandbox, work_on);
    let text = sandbox.text(PROJECT);
    describe(&sandbox, "collision = 'outline'", &["sand", "rock"]);
    rebuild(&sandbox);
    let project = sandbox.json(PROJECT);
    assert_eq!(layer_names(&project), ["Triggers", "rock", "sand"]);
    assert!(project["levels"] == saved["levels"] && project["defs"]["layers"][1] == saved["defs"]["layers"][1]);
    serde_json::from_value::<ldtk2::Ldtk>(project).unwrap();

    describe(&sandbox, "collision = 'outline'", &["rock", "sand"]);
    rebuild(&sandbox);
    assert_eq!(layer_names(&sandbox.json(PROJECT)), ["Triggers", "sand", "rock"]);
    describe(&sandbox, "collision = 'outline'", &["rock"]);
    rebuild(&sandbox);
    assert_eq!(sandbox.text(PROJECT), text);
}

#[test]
fn levels_show_the_same_tiles_when_those_move_in_the_sheet() {
    let sandbox = game();
    let saved = save(&sandbox, work_on);
    describe(&sandbox, "to = 'cr31'", &["rock"]);
    rebuild(&sandbox);
    let fresh: Value = serde_json::from_slice(&sandbox.unzip("out/world.zip")["ldtk/world.ldtk"]).unwrap();
    let tiles = |level: &Value| {
        let mut tiles = level["layerInstances"][0]["autoLayerTiles"].as_array().unwrap().clone();
        tiles.sort_by_key(|tile| tile["d"][1].as_u64());
        tiles
    };
    let cave = &sandbox.json(PROJECT)["levels"][1];
    assert!(tiles(cave) == tiles(&fresh["levels"][0]) && tiles(cave) != tiles(&saved["levels"][1]));
    assert_eq!(cave["layerInstances"][0]["intGridCsv"], saved["levels"][1]["layerInstances"][0]["intGridCsv"]);
}

#[test]
fn a_change_that_would_spoil_a_level_is_named() {
    let sandbox = game();
    save(&sandbox, work_on);
    for (options, terrains, words) in [
        ("", &["sand"][..], "levels/Cave/rock"),
        ("", &["rock", "Triggers"], "layers/Triggers"),
        ("to = 'edge16'", &["rock"], "pick anew"),
        ("scale = 2", &["rock"], "another size"),
    ] {
        describe(&sandbox, options, terrains);
        sandbox.refuses("build", &[PROJECT, words]);
    }
    save(&sandbox, |project| {
        project["defs"]["layers"][0]["tilesetDefUid"] = project["defs"]["tilesets"][0]["uid"].clone();
    });
    describe(&sandbox, "to = 'cr31'", &["rock"]);
    sandbox.refuses("build", &["tilesets/rock"]);
}

#[test]
fn a_list_that_has_become_an_object_is_a_conflict() {
    let sandbox = game();
    save(&sandbox, |project| project["defs"]["tilesets"] = json!({"mine": 1}));
    describe(&sandbox, "", &["rock", "sand"]);
    sandbox.refuses("build", &["\n  tilesets"]);
}

#[test]
fn without_our_record_force_still_keeps_the_levels() {
    let sandbox = game();
    let saved = save(&sandbox, work_on);
    std::fs::remove_dir_all(sandbox.path("game/ldtk/.blobtile")).unwrap();
    describe(&sandbox, "", &["sand", "rock"]);
    sandbox.refuses("build", &["layers/rock/displayOpacity"]);
    sandbox.succeeds("build --force");
    let project = sandbox.json(PROJECT);
    assert!(project["levels"] == saved["levels"] && layer_names(&project) == ["Triggers", "rock", "sand"]);
}
