//! Files that are damaged, huge, or not tilesets at all.

use super::authored::{ISLAND_AND_HOLE, Set};

fn set() -> Set {
    Set::of("mixed", &ISLAND_AND_HOLE)
}

#[track_caller]
fn assert_refused(file: &str, text: &str, saying: &str) {
    let sandbox = set().saved();
    sandbox.write(file, text);
    sandbox.refuses(file, &[file, saying]);
}

#[test]
fn a_damaged_tsx_is_refused_with_its_cause() {
    let tsx = set().tsx("");
    assert_refused("set.tsx", &tsx[..300], "damaged");
    assert_refused("set.tsx", "export const App = () => <div/>;", "not a Tiled tileset");
    assert_refused("set.tsx", "<map/>", "opens with <map>");
    assert_refused("set.tsx", "<tileset/>", "no terrains");
    assert_refused("set.tsx", &tsx.replace("0,0,1,1,1,0,0,0", "0,0,2"), "line 7");
    assert_refused("set.tsx", &tsx.replace("tilewidth=\"8\"", "tilewidth=\"-8\""), "tilewidth cannot be \"-8\"");
    assert_refused("set.tsx", &tsx.replace("art.png", "gone.png"), "gone.png");
    let saved_narrower = tsx.replace("<tileset ", "<tileset columns=\"4\" ").replace("<image ", "<image width=\"32\" ");
    assert_refused("set.tsx", &saved_narrower, "saved with 4 columns");
}

#[test]
fn a_damaged_tres_is_refused_with_its_cause() {
    let tres = set().tres("", "");
    assert_refused("set.tres", &tres[..tres.len() - 4], "the file ends");
    assert_refused("set.tres", &tres.replace("format=3", "format=2"), "Godot 3");
    assert_refused("set.tres", "[gd_resource type=\"Theme\" format=3]\n[resource]\n", "no TileSet");
    assert_refused("set.tres", &set().tres("margins = 3", ""), "margins must be Vector2i");
    assert_refused("set.tres", &set().tres("", "tile_shape = 3"), "hexagons");
    let circle =
        "texture = SubResource(\"b\")\n[sub_resource type=\"AtlasTexture\" id=\"b\"]\natlas = SubResource(\"b\")";
    assert_refused("set.tres", &set().tres(circle, ""), "circle");
}

#[test]
fn files_past_a_limit_are_refused() {
    let tsx = set().tsx("");
    assert_refused("set.tsx", &tsx.replace("<tileset ", "<!DOCTYPE t [<!ENTITY a \"b\">]><tileset "), "entities");
    let attributes: String = (0..1000).map(|number| format!(" a{number}=\"\"")).collect();
    assert_refused("set.tsx", &set().tsx(&format!("<tile{attributes}/>")), "256 attributes");
    assert_refused("set.tsx", &tsx.replace("tilewidth=\"8\"", "tilewidth=\"4000000000\""), "limit");
    assert_refused("set.tres", &set().tres("0:0/animation_frame_4000000000/duration = 1", ""), "1024 frames");
    assert_refused("set.tres", &set().tres("", "terrain_set_0/terrain_4000000000/name = \"a\""), "254 terrains");
    assert_refused("set.tres", &" ".repeat(33 << 20), "32 MiB");
}

#[test]
fn only_pictures_are_read_through_a_tilesets_paths() {
    let sandbox = set().saved();
    // Were it read, it would do.
    sandbox.write("notes.txt", sandbox.read("art.png"));
    for file in ["set.tsx", "set.tres"] {
        sandbox.write(file, sandbox.text(file).replace("art.png", "notes.txt"));
        sandbox.refuses(file, &["notes.txt", "picture that blobtile reads"]);
    }
}
