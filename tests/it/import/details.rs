//! What single tiles have: weights, frames, flips, shapes and properties.

use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};

use super::authored::{ISLAND_AND_HOLE, Set};
use super::exported::{self, grass};
use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

/// Runs a check on the pack of a set from each engine, with these additions to its files.
fn in_both(set: &Set, tsx: &str, (atlas, resource): (&str, &str), check: impl Fn(&Sandbox)) {
    for (file, text) in [("set.tsx", set.tsx(tsx)), ("set.tres", set.tres(atlas, resource))] {
        let sandbox = set.saved();
        sandbox.write(file, text);
        sandbox.succeeds(&[file, "--folder"]);
        check(&sandbox);
    }
}

#[test]
fn repeated_masks_become_weighted_variants_of_that_tile_alone() {
    let set = Set::of("mixed", &[&ISLAND_AND_HOLE[..], &[255, 255]].concat());
    let tsx = "<tile id=\"4\" probability=\"0\"/><tile id=\"14\" probability=\"0.25\"/>";
    in_both(&set, tsx, ("4:0/0/probability = 0.0\n14:0/0/probability = 0.25", ""), |sandbox| {
        assert_eq!(exported::tiles(sandbox, "set", "grass").len(), 46 + 2);
        let fills = grass(sandbox, 255);
        assert_eq!(fills.iter().map(|tile| tile.weight).collect::<Vec<_>>(), [1.0, 0.0, 0.25]);
        for (tile, number) in fills.iter().zip([13, 4, 14]) {
            assert_looks_same(&tile.picture, &set.tile(number));
        }
    });
}

#[test]
fn tiles_with_different_timings_all_move_as_they_did() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let frames = |id, other, ms| {
        let frames = [id, other].map(|id| format!("<frame tileid=\"{id}\" duration=\"{ms}\"/>")).concat();
        format!("<tile id=\"{id}\"><animation>{frames}</animation></tile>")
    };
    let atlas = "0:0/animation_separation = Vector2i(13, 0)\n0:0/animation_frame_0/duration = 0.1\n\
                 0:0/animation_frame_1/duration = 0.1\n1:0/animation_separation = Vector2i(13, 0)\n\
                 1:0/animation_speed = 5.0\n1:0/animation_frame_0/duration = 1.0\n1:0/animation_frame_1/duration = 1.0";
    in_both(&set, &(frames(0, 14, 100) + &frames(1, 15, 200)), (atlas, ""), |sandbox| {
        for (mask, numbers) in [(28, [0, 14, 0, 14]), (124, [1, 1, 15, 15]), (112, [2; 4])] {
            let frames = &grass(sandbox, mask)[0].frames;
            assert_eq!(frames.iter().map(|frame| frame.1).collect::<Vec<_>>(), [100; 4]);
            frames.iter().zip(numbers).for_each(|(frame, number)| assert_looks_same(&frame.0, &set.tile(number)));
        }
    });
}

#[test]
fn shapes_and_properties_are_carried_over() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let tsx = "<tile id=\"0\"><properties><property name=\"step\" value=\"&lt;soft&quot;\"/>\
               <property name=\"cost\" type=\"float\" value=\"1.5\"/></properties>\
               <objectgroup><object x=\"1.5\" y=\"2\" width=\"4\" height=\"6\"/></objectgroup></tile>";
    let atlas = "0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(-2.5, -2, 1.5, -2, 1.5, 4, -2.5, 4)\n\
                 0:0/0/custom_data_0 = \"<soft\\\"\"\n0:0/0/custom_data_1 = 1.5";
    let layers = "physics_layer_0/collision_layer = 1\ncustom_data_layer_0/name = \"step\"\n\
                  custom_data_layer_1/name = \"cost\"";
    in_both(&set, tsx, (atlas, layers), |sandbox| {
        let tile = &grass(sandbox, 28)[0];
        assert_eq!(tile.shapes, ["1.5,2 5.5,2 5.5,8 1.5,8"]);
        assert_eq!([&tile.properties["step"], &tile.properties["cost"]], ["string <soft\"", "float 1.5"]);
        assert!(!grass(sandbox, 124)[0].properties.contains_key("step"));
        let godot = sandbox.text("out/set/godot/set.tres");
        assert!(godot.contains("PackedVector2Array(-2.5, -2, 1.5, -2, 1.5, 4, -2.5, 4)"), "{godot}");
        assert!(godot.contains("= \"<soft\\\"\"\n"), "{godot}");
    });
}

#[test]
fn tileds_shapes_on_diamonds_are_measured_along_their_sides() {
    let set = Set::of("mixed", &[255]);
    let sandbox = set.saved();
    let elements = "<tileoffset x=\"0\" y=\"4\"/><grid orientation=\"isometric\" width=\"8\" height=\"4\"/>\
                    <tile id=\"0\"><objectgroup><object x=\"-4\" y=\"-4\" width=\"4\" height=\"4\"/></objectgroup></tile>";
    sandbox.write("set.tsx", set.tsx(elements));
    sandbox.succeeds("set.tsx --folder");
    // That is the diamond at the top of the picture, which is the cell.
    let godot = sandbox.text("out/set/godot/set.tres");
    assert!(godot.contains("PackedVector2Array(0, -2, 4, 0, 0, 2, -4, 0)"), "{godot}");
}

#[test]
fn a_set_that_relies_on_turning_gets_its_tiles_and_shapes_turned() {
    let set = Set::of("edge", &[1, 5, 17, 21, 85]);
    let sandbox = set.saved();
    let elements = "<transformations hflip=\"0\" vflip=\"0\" rotate=\"1\" preferuntransformed=\"1\"/>\
                    <tile id=\"0\"><objectgroup><object x=\"1\" y=\"0\"><polygon points=\"0,0 2,0 0,4\"/></object>\
                    </objectgroup></tile>";
    sandbox.write("set.tsx", set.tsx(elements));
    sandbox.succeeds("set.tsx --folder");
    assert_eq!(exported::tiles(&sandbox, "set", "grass").len(), 15);
    for (mask, turned) in [(4, rotate90(&set.tile(0))), (80, rotate180(&set.tile(1))), (69, rotate270(&set.tile(3)))] {
        assert_looks_same(&grass(&sandbox, mask)[0].picture, &turned);
    }
    assert_eq!(grass(&sandbox, 4)[0].shapes, ["8,1 8,3 4,1"]);
}

#[test]
fn godots_alternatives_are_transposed_and_then_flipped() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    let own_lines: Vec<_> =
        set.tres("", "").lines().filter(|line| line.starts_with("4:0/0/")).map(String::from).collect();
    let (mut atlas, mut wanted) = (String::new(), vec![set.tile(4)]);
    for flags in 1..8 {
        let [is_transposed, across, down] = [1, 2, 4].map(|flag| flags & flag != 0);
        let key = format!("4:0/{flags}/");
        atlas += &format!("{key}transpose = {is_transposed}\n{key}flip_h = {across}\n{key}flip_v = {down}\n");
        atlas += &(own_lines.join("\n").replace("4:0/0/", &key) + "\n");
        let tile = if is_transposed { flip_horizontal(&rotate90(&set.tile(4))) } else { set.tile(4) };
        let tile = if across { flip_horizontal(&tile) } else { tile };
        wanted.push(if down { flip_vertical(&tile) } else { tile });
    }
    sandbox.write("set.tres", set.tres(&atlas, ""));
    sandbox.succeeds("set.tres --folder");
    let fills = grass(&sandbox, 255);
    assert_eq!(fills.len(), 8);
    fills.iter().zip(&wanted).for_each(|(tile, wanted)| assert_looks_same(&tile.picture, wanted));
}

#[test]
fn what_is_not_carried_over_is_listed() {
    let set = Set::of("mixed", &ISLAND_AND_HOLE);
    let sandbox = set.saved();
    let atlas = "0:0/0/material = null\n1:0/0/material = null\n20:0/0 = 0\n99:0/0/terrain_set = 0\n99:0/0/terrain = 0";
    sandbox.write("set.tres", set.tres(atlas, "pattern_0 = null"));
    let notes = sandbox.succeeds("set.tres").stderr;
    for words in ["not carried over", "materials (2 tiles)", "patterns", "no terrain (1)", "outside their picture"] {
        assert!(notes.contains(words), "{words} is not in {notes}");
    }
    sandbox.write("set.tsx", set.tsx("<tile id=\"0\"><objectgroup><object><point/></object></objectgroup></tile>"));
    let notes = sandbox.succeeds("set.tsx").stderr;
    assert!(notes.contains("no rectangle, polygon or ellipse (1 tile)") && notes.contains("no terrain (8)"), "{notes}");
}
