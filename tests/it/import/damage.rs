//! Files that are damaged, huge, or not tilesets at all.

use blobtile::generate::{MemoryFiles, Options, PackSpec, compose};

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
    assert_refused("set.tsx", "", "empty");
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
    assert_refused("set.tres", &set().tres("", "").replace("art.png", &"a".repeat(5000)), "4096 bytes");
    let heavy =
        format!("><properties><property name=\"a\" value=\"{}\"/></properties></wangcolor>", "a".repeat(200_000));
    assert_refused("set.tsx", &tsx.replace(" probability=\"1\"/>", &heavy), "bytes of data");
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

/// Replaces a few numbers by awkward ones, and drops or repeats a line.
fn mutated(text: &str, rng: &mut fastrand::Rng) -> String {
    const NUMBERS: [&str; 12] = ["0", "1", "2", "3", "-1", "255", "32768", "4294967295", "1e308", "nan", "0.5", ""];
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let digits: Vec<_> = text.match_indices(|c: char| c.is_ascii_digit()).map(|(place, _)| place).collect();
        let place = digits[rng.usize(..digits.len())];
        text.replace_range(place..=place, NUMBERS[rng.usize(..NUMBERS.len())]);
    }
    let mut lines: Vec<_> = text.lines().collect();
    let (from, to) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
    if rng.bool() {
        lines[to] = lines[from];
    }
    lines.join("\n")
}

#[test]
fn mutated_files_give_a_pack_or_an_error_and_never_a_panic() {
    let set = Set::of("mixed", &[28, 124, 112, 31, 255, 241, 7, 199, 193]);
    let tsx = set.tsx(
        "<tileoffset x=\"0\" y=\"0\"/><transformations hflip=\"1\" rotate=\"1\"/>\n<tile id=\"0\" probability=\"2\">\
         <objectgroup><object x=\"1\" y=\"1\" width=\"4\" height=\"4\" rotation=\"0\"/></objectgroup>\
         <animation><frame tileid=\"0\" duration=\"5\"/><frame tileid=\"9\" duration=\"7\"/></animation></tile>\n",
    );
    let atlas = "margins = Vector2i(0, 0)\nseparation = Vector2i(0, 0)\n8:0/size_in_atlas = Vector2i(1, 1)\n\
                 8:0/animation_speed = 1\n8:0/animation_columns = 0\n8:0/animation_frame_1/duration = 1\n\
                 0:0/0/probability = 2\n0:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 4, 0, 0, 4)";
    let mut files = MemoryFiles::from_iter([("art.png", set.saved().read("art.png"))]);
    let mut rng = fastrand::Rng::with_seed(13);
    for (name, text) in [("set.tsx", tsx), ("set.tres", set.tres(atlas, "tile_shape = 0"))] {
        let spec = PackSpec::of_file(name, &Options::default()).unwrap();
        let mut read = 0;
        for _ in 0..300 {
            files.insert(name, mutated(&text, &mut rng));
            read += u32::from(compose(&spec, &files).is_ok());
        }
        assert!((10..290).contains(&read), "{read} of the mutations of {name} were read");
    }
}
