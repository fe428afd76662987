//! Small files, spelt as the editors spell them. Whole packs are updated in the tests of the command.

use super::Format::{self, GodotTileSet, TiledRuleList, TiledTileset};

/// The merged text, and the conflicts.
fn updated(format: Format, written: &str, saved: &str, wanted: &str) -> (String, Vec<String>) {
    let update = format.update(written, saved.as_bytes(), wanted).unwrap();
    assert_eq!(format.update(written, saved.as_bytes(), written).unwrap().text, saved, "no change of ours, so none");
    // If our record of the file is out of date, the same change comes again, and must not be made twice.
    let again = format.update(written, update.text.as_bytes(), wanted).unwrap();
    assert!(again.text == update.text || !again.conflicts.is_empty(), "{}", again.text);
    (update.text, update.conflicts)
}

#[track_caller]
fn assert_holds(text: &str, present: &[&str], absent: &[&str]) {
    present.iter().for_each(|line| assert!(text.contains(line), "{line} is not in:\n{text}"));
    absent.iter().for_each(|line| assert!(!text.contains(line), "{line} is in:\n{text}"));
}

fn tile_set(resources: &str, tile: &str, layers: &str) -> String {
    format!(
        "[gd_resource type=\"TileSet\" format=3]\n\n[ext_resource type=\"Texture2D\" path=\"a.png\" id=\"sheet\"]\n\n{resources}\
         [sub_resource type=\"TileSetAtlasSource\" id=\"atlas\"]\nresource_name = \"a\"\ntexture = ExtResource(\"sheet\")\n\
         0:0/0 = 0\n{}\n[resource]\n{layers}\nsources/0 = SubResource(\"atlas\")\n",
        tile.lines().map(|line| format!("0:0/0/{line}\n")).collect::<String>()
    )
}

fn as_godot_saves(text: &str) -> String {
    let text = text.replace("format=3]", "format=3 uid=\"uid://b1\"]").replace("\"a.png\"", "\"res://tiles/a.png\"");
    text.replace("\"sheet\"", "\"1_x\"").replace("\"atlas\"", "\"TileSetAtlasSource_y\"")
}

fn shape(layer: u32, polygon: u32, points: &str) -> String {
    format!("physics_layer_{layer}/polygon_{polygon}/points = PackedVector2Array({points})\n")
}

const PHYSICS: &str = "physics_layer_0/collision_layer = 1\n";

#[test]
fn our_shapes_follow_a_layer_that_the_user_has_moved() {
    let ours = |points| tile_set("", &shape(0, 0, points), PHYSICS);
    let layers = "physics_layer_0/collision_layer = 4\nphysics_layer_1/collision_layer = 1";
    let saved = |points| as_godot_saves(&tile_set("", &(shape(0, 0, "9, 9") + &shape(1, 0, points)), layers));
    let (text, conflicts) = updated(GodotTileSet, &ours("1.0, 0.3333333333"), &saved("1, 0.333333"), &ours("2, 2"));
    assert_eq!((text, conflicts.len()), (saved("2, 2"), 0));
}

#[test]
fn a_shape_that_both_changed_is_named_and_others_keep_their_places() {
    let ours = |tile: &str| tile_set("", tile, PHYSICS);
    let written = ours(&shape(0, 0, "1, 1"));
    let (_, conflicts) = updated(GodotTileSet, &written, &ours(&shape(0, 0, "5, 5")), &ours(&shape(0, 0, "2, 2")));
    assert_eq!(conflicts, ["sources/a/0:0/0/physics_layer_0/polygon_0/points"]);

    let saved = ours(&(shape(0, 0, "1, 1") + &shape(0, 1, "5, 5")));
    let (text, conflicts) =
        updated(GodotTileSet, &written, &saved, &ours(&(shape(0, 0, "2, 2") + &shape(0, 1, "3, 3"))));
    assert_holds(&text, &[&shape(0, 0, "2, 2"), &shape(0, 1, "3, 3"), &shape(0, 2, "5, 5")], &[]);
    assert!(conflicts.is_empty());
}

#[test]
fn layers_that_we_add_come_after_the_users_and_data_layers_go_by_name() {
    let data =
        |number, name| format!("custom_data_layer_{number}/name = \"{name}\"\ncustom_data_layer_{number}/type = 2\n");
    let polygon = |id: &str, x| {
        format!("[sub_resource type=\"NavigationPolygon\" id=\"{id}\"]\nvertices = PackedVector2Array({x}, 0)\n\n")
    };
    let navigation = "navigation_layer_0/polygon = SubResource(\"nav\")\n";
    let layer = "navigation_layer_0/layers = 1\n";
    let saved = tile_set(
        &polygon("nav", 7),
        &format!("{navigation}custom_data_0 = 7"),
        &(data(0, "hp") + &data(1, "cost") + layer),
    );
    let wanted = |x| {
        let tile = format!("{navigation}custom_data_0 = 1\ncustom_data_1 = 2");
        tile_set(&polygon("nav", x), &tile, &(data(0, "cost") + &data(1, "step") + layer))
    };
    let (text, conflicts) = updated(GodotTileSet, &tile_set("", "", ""), &saved, &wanted(1));
    let present =
        ["data_0 = 7", "data_1 = 1", "data_2 = 2", "custom_data_layer_2/name = \"step\"", "navigation_layer_1/layers"];
    assert_holds(&text, &present, &[]);
    assert_holds(&text, &[navigation, "navigation_layer_1/polygon = SubResource(\"nav_2\")"], &[]);
    assert!(conflicts.is_empty());

    let (text, _) = updated(GodotTileSet, &wanted(1), &text, &wanted(2));
    assert_holds(&text, &["Array(7, 0)", "Array(2, 0)"], &["Array(1, 0)"]);
    let (text, _) = updated(GodotTileSet, &wanted(2), &text, &tile_set("", "", ""));
    assert_holds(
        &text,
        &["Array(7, 0)", "\"hp\"", "data_0 = 7"],
        &["Array(2, 0)", "step", "navigation_layer_1", "data_1 ="],
    );
}

#[test]
fn a_layer_that_we_drop_stays_while_the_user_has_shapes_on_it() {
    let saved = tile_set("", &(shape(0, 0, "1, 1") + &shape(0, 1, "5, 5")), PHYSICS);
    let (text, _) = updated(GodotTileSet, &tile_set("", &shape(0, 0, "1, 1"), PHYSICS), &saved, &tile_set("", "", ""));
    assert_eq!(text, tile_set("", &shape(0, 0, "5, 5"), PHYSICS));
}

#[test]
fn a_terrain_that_we_add_takes_no_number_that_is_in_use() {
    let terrains = |names: &[&str]| -> String {
        let line = |(number, name)| format!("terrain_set_0/terrain_{number}/name = \"{name}\"\n");
        names.iter().enumerate().map(line).fold("terrain_set_0/mode = 0\n".to_string(), |all, line| all + &line)
    };
    let written = tile_set("", "terrain_set = 0\nterrain = 0", &terrains(&["a"]));
    let saved = tile_set("", "terrain_set = 0\nterrain = 0", &terrains(&["a", "mine"]));
    let wanted =
        tile_set("", "terrain_set = 0\nterrain = 1\nterrains_peering_bit/top_side = 0", &terrains(&["base", "a"]));
    let (text, _) = updated(GodotTileSet, &written, &saved, &wanted);
    assert_holds(
        &text,
        &["terrain = 0", "top_side = 2", "terrain_1/name = \"mine\"", "terrain_2/name = \"base\""],
        &[],
    );
}

#[test]
fn defaults_that_godot_drops_are_no_edits_and_line_ends_stay() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let written = tile_set("", "probability = 1\nz_index = 0", "tile_size = Vector2i(16, 16)");
    let wanted = tile_set("", "probability = 0\nz_index = 2", "tile_size = Vector2i(8, 8)");
    let (text, conflicts) = updated(GodotTileSet, &written, &windows(tile_set("", "", "")), &wanted);
    assert_holds(&text, &["\u{feff}[gd", "probability = 0\r\n", "z_index = 2\r\n", "Vector2i(8, 8)\r\n"], &[]);
    assert!(conflicts.is_empty() && !text.replace("\r\n", "").contains('\n'));
}

#[test]
fn data_on_a_tile_that_becomes_another_is_a_conflict() {
    let tile = |bit| format!("terrain_set = 0\nterrain = 0\nterrains_peering_bit/{bit} = 0\n");
    let [written, wanted] = ["top_side", "left_side"].map(|bit| tile_set("", &tile(bit), ""));
    assert!(updated(GodotTileSet, &written, &as_godot_saves(&written), &wanted).1.is_empty());
    let saved = tile_set("", &(tile("top_side") + "z_index = 1"), "");
    assert_eq!(updated(GodotTileSet, &written, &saved, &wanted).1, ["sources/a/0:0"]);
}

fn tileset(tiles: &str, colours: &[&str], wang_id: &str) -> String {
    let colours: String = colours.iter().map(|name| format!("\n   <wangcolor name=\"{name}\"/>")).collect();
    format!(
        "<?xml version=\"1.0\"?>\n<tileset name=\"a\">\n <image source=\"a.png\"/>{tiles}\n <wangsets>\n  <wangset name=\"a\">{colours}\n   \
         <wangtile tileid=\"0\" wangid=\"{wang_id}\"/>\n  </wangset>\n </wangsets>\n</tileset>\n"
    )
}

#[test]
fn a_tiled_tile_keeps_the_users_properties_and_shapes() {
    let object = |id, points| format!("<object id=\"{id}\"><polygon points=\"{points}\"/></object>");
    let with = |tile: String| tileset(&tile, &["a"], "1,0");
    let ours = |objects: String| with(format!("<tile id=\"0\"><objectgroup>{objects}</objectgroup></tile>"));
    let saved = |objects: String| {
        let properties = "<!-- mine --><properties><property name=\"hp\">two\nlines</property></properties>";
        with(format!("<tile id='0' type=\"Rock\">{properties}<objectgroup id=\"2\">{objects}</objectgroup></tile>"))
    };
    let theirs = saved(object(1, "1,1") + &object(2, "9,9"));
    let (text, conflicts) =
        updated(TiledTileset, &ours(object(1, "1,1")), &theirs, &ours(object(1, "2,2") + &object(2, "3,3")));
    assert_eq!((text, conflicts.len()), (saved(object(1, "2,2") + &object(4, "3,3") + &object(2, "9,9")), 0));

    let closed = with("<tile id=\"0\" type=\"Rock\"/>".into());
    let (text, _) = updated(TiledTileset, &with("<tile id=\"0\"/>".into()), &closed, &ours(object(1, "1,1")));
    assert_holds(&text, &["type=\"Rock\"><objectgroup><object", "</objectgroup></tile>"], &[]);
}

#[test]
fn a_wang_colour_that_we_add_comes_after_the_users() {
    let (written, saved) = (tileset("", &["a"], "1,0"), tileset("", &["a", "mine"], "1,0"));
    let (text, conflicts) = updated(TiledTileset, &written, &saved, &tileset("", &["base", "a"], "2,1"));
    assert_eq!((text, conflicts.len()), (tileset("", &["a", "mine", "base"], "1,3"), 0));
}

#[test]
fn a_list_of_rules_keeps_the_lines_of_others() {
    assert_eq!(updated(TiledRuleList, "old.tmx\n", "old.tmx\r\nmine.tmx", "new.tmx\n").0, "mine.tmx\r\nnew.tmx\r\n");
}

#[test]
fn a_file_that_is_cut_short_or_of_another_kind_is_an_error() {
    for (format, ours) in [(GodotTileSet, tile_set("", "", "")), (TiledTileset, tileset("", &["a"], "1"))] {
        for saved in [&ours.as_bytes()[..30], b"", b"\xff", b"<map/>", b"[gd_scene format=3]\n[resource]\n"] {
            assert!(format.update(&ours, saved, &ours).is_err());
        }
    }
}
