//! `blobtile render`, and the map files that it reads.

use blobtile::{WangTile, fill_wang};
use image::{Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join, noise};
use crate::support::rules::{self, Grid};

const MASKS: [[Option<u8>; 3]; 3] =
    [[Some(28), Some(112), None], [Some(31), Some(245), Some(64)], [Some(7), Some(193), None]];
const INDICES: &str = "10,26,-1\n12,43,13\n4,34,-1\n";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &noise(20, 4, 1));
    sandbox
}

fn numbers(csv: &str) -> Vec<Vec<i32>> {
    csv.lines().map(|line| line.split(',').map(|number| number.parse().unwrap()).collect()).collect()
}

#[test]
fn a_map_is_painted_with_the_tiles_of_its_masks() {
    let sandbox = sandbox();
    sandbox.write("m.txt", "xx.\nxxx\nxx.\n");
    sandbox.succeeds("render a.minitiles.png --map m.txt");
    let tiles = Grid::named("minitiles").compose(&sandbox.load("a.minitiles.png"), None);
    assert_looks_same(&sandbox.load("out/a.map.png"), &rules::paint(&tiles, &MASKS.map(Vec::from)));
}

#[test]
fn a_map_reads_the_same_however_it_was_saved() {
    let sandbox = sandbox();
    let utf16: Vec<u8> =
        "\u{feff}1\t1\t0\r\n1\t1\t1\r\n1\t1\t0\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8], &str); _] = [
        ("m.txt", b"\xef\xbb\xbf##-\r\n###\r\n##_\r\n\r\n", ""),
        ("m.txt", b"##0\r###\r## ", ""),
        ("m", "█é\n█e\u{301}█\n██".as_bytes(), ""),
        ("m.txt", b"..~\n...\n..~", "--empty ~"),
        ("m.csv", b"1,1,0\n  \n1,2,grass\n1,1\n", ""),
        ("m.CSV", b"\xef\xbb\xbfx;x;\r\nx;x;x\r\n\r\nx;x;\r\n", ""),
        ("m.csv", b"0,0,-1\n0,0,0\n0,0,-1\n", ""),
        ("m.csv", b"\"1\", 1 , 0.0\n1,1,1\n1,1,\"0\"", ""),
        ("m.csv", b"1,5;1;0,0\n1;1;1\n1;1;0", ""),
        ("m.csv", b"sep=;\r\n1;1;0\r\n1;1;1\r\n1;1;0", ""),
        ("m.csv", b"0,0,7\n0,-1,0\n0,0,\n", "--empty 7"),
        ("m.csv", b"1,1,0\n1,-1,1\n1,1,0\n", "--empty 0"),
        ("m.csv", b"0,0,-2\n0,0,0\n0,0,-2\n", "--empty -2"),
        ("m.tsv", &utf16, ""),
        ("m.txt", &utf16, ""),
        ("m.txt", b"##.  \n###\t\n##. \n  \n", ""),
        ("m.txt", b"110,\n111,\n110,\n", ""),
        ("m.txt", b"110\n111\n110\n", "--empty 0,-1"),
        ("m.txt", b"#,.\n,,#\n##.\n", ""),
        ("m.txt", b"##,\n###\n##,\n", "--empty ,"),
        ("m.txt", b"1,1,0\n1,1,1\n1,1,0\n", ""),
        ("m.txt", b"12, 12, -1,\n12, 0, 12,\n12, 12, -1\n", ""),
        ("m.txt", b"x;x;\nx;x;x\nx;x;\n", ""),
        ("m.txt", b"1,1,0\n1,1,1\n1,1,-1\n", "--empty 0,-1"),
        ("m.txt", "⛰\u{fe0f}⛰.\n👩\u{200d}🌾🇳🇴👍🏽\n#\u{fe0f}\u{20e3}\u{200b}q\u{301}.".as_bytes(), ""),
        ("m.txt", "🟩🟩⬜\u{fe0f}\n🟩🟩🟩\n🟩🟩⬜".as_bytes(), "--empty ⬜"),
        ("m.csv", "🟩,🟩,⬜\n🟩,🟩,🟩\n🟩,🟩,⬜".as_bytes(), "--empty ⬜\u{fe0f}"),
        ("m.csv", b"1,1,0,\n1,1,1,\n1,1,0,\n", ""),
        ("m.csv", b"x;x;;; \nx;x;x;; \nx;x;;; \n", ""),
        ("m.csv", b"1,1,0\t\n1,1,1\t\n1,1,0\t\n", ""),
        ("m.csv", b"1,1,0;\n1,1,1;\n1,1,0;\n", ""),
        ("m.csv", b",,\n1,1,0\n1,1,1\n1,1,0\n,,\n,,\n", ""),
        ("m.csv", "0,0,(1)\n0,１,0\n0,0,1-\n".as_bytes(), ""),
        ("m.csv", b"1|1|0\n1|1|1\n1|1|0\n", ""),
        ("m.csv", b"\"1\", \"1\", \"0\"\n1,1,1\n1,1,NaN\n", ""),
        ("m.csv", b"#,#,.\n#,#,#\n#,#,-\n", ""),
        ("m.csv", b"TRUE,TRUE,FALSE\nTrue,true,1\nWAHR,yes,Falsch\n", ""),
        ("m.csv", b"1,1,0\n1,1,1\n1,1,-1\n", "--empty 0,-1"),
        ("m.csv", b"a,a,Sea\na,.,FALSE\na,a,sky\n", "--empty sea,sky"),
    ];
    for (name, contents, flags) in files {
        sandbox.write(name, contents);
        let run = sandbox.succeeds(&format!("render a.minitiles.png --map {name} --indices {flags}"));
        assert_eq!(run.stdout, INDICES, "{:?}", String::from_utf8_lossy(contents));
        assert!(run.stderr.contains("are empty"));
    }
    assert!(sandbox.files("out").is_empty());
}

#[test]
fn a_map_that_is_unclear_is_refused_with_the_cause() {
    let sandbox = sandbox();
    for (name, contents, saying) in [
        ("m.txt", &b"#\n#\t#\n"[..], "line 2 has a tab"),
        ("m.txt", b"\xe9\xe9\n", "UTF-8"),
        ("m.txt", b"\n\n", "no cells"),
        ("m.csv", b"Level,1\n\n1,1\n0,1\n", "title or headings"),
        ("m.csv", b"1,1\n1,\"1\n1,1\n", "quote on line 2"),
        ("m.csv", b"Level one\n#,#\n.,#\n", "title or headings"),
        ("m.csv", b"A,B\nTRUE,TRUE\nFALSE,TRUE\n", "title or headings"),
        ("m.csv", b",0,1,2\n0,1,1,0\n1,1,1,1\n", "numbers the columns"),
        ("m.csv", b"##.\n###\n", "name the file .txt"),
        ("m.csv", b"110\n111\n", "name the file .txt"),
        ("m.txt", b"grass,sea\nsea,sea\n", "name the file .csv"),
        ("m.txt", b"Level\n1,0\n1,1\n", "name the file .csv"),
        ("m.txt", b"1 1 0\n1 1 1\n", "spaces seem to separate"),
        ("m.tmx", b"<?xml version=\"1.0\"?>\n<map/>\n", "Tiled map"),
        ("m.json", b"\xef\xbb\xbf{ \"layers\": [] }\n", "JSON"),
        ("m.csv", b"[[1,1],\n[1,0]]", "JSON"),
        ("m.txt", b"```\n##.\n```\n", "Markdown"),
        ("m.csv", b"1,0\n1,#REF!\n", "line 2 holds #REF!"),
        ("m.tscn", b"[gd_scene format=3]\n", "Godot"),
        ("m.txt", b"{\\rtf1 ##.}", "rich text"),
        ("m.xlsx", b"PK\x03\x04\0\xff", "workbook"),
    ] {
        sandbox.write(name, contents);
        sandbox.refuses(&format!("render a.minitiles.png --map {name}"), &[name, saying]);
    }
}

#[test]
fn empty_cells_that_a_map_spells_out_keep_their_room() {
    let sandbox = sandbox();
    for (name, contents, size) in [
        ("m.txt", "#..\n...\n", "3x2"),
        ("m.txt", "# # #\n# # #\n", "5x2"),
        ("m.txt", "[#]\n|.|\n", "3x2"),
        ("m.csv", "1,0,0\n0,0,0\n", "3x2"),
        ("m.csv", ",,\n,x,x\n,,\n", "3x3"),
        ("m.csv", "12\n-1\n0\n", "1x3"),
        ("m.csv", "grass,\nsand,\n", "1x2"),
    ] {
        sandbox.write(name, contents);
        let run = sandbox.succeeds(&format!("render a.minitiles.png --map {name} --indices"));
        assert!(run.stderr.contains(&format!("{size} cells")), "{contents:?}: {}", run.stderr);
    }
}

#[test]
fn a_complete_wang_set_gives_the_tiling_that_the_search_gives() {
    let mut rng = fastrand::Rng::with_seed(47);
    for seed in 0..40 {
        let mut set: Vec<_> = (0..6).map(|pair| WangTile([pair % 2, rng.u8(..3), rng.u8(..2), pair / 2])).collect();
        set.extend((0..seed % 5).map(|_| WangTile([rng.u8(..3), rng.u8(..3), rng.u8(..2), rng.u8(..4)])));
        // A tile that fits beside no other changes no tiling, but makes the set incomplete.
        let searched = [&set[..], &[WangTile([6, 7, 8, 9])]].concat();
        let (width, height) = (rng.u32(2..9), rng.u32(1..9));
        assert_eq!(fill_wang(&set, width, height, seed).unwrap(), fill_wang(&searched, width, height, seed).unwrap());
        assert!(fill_wang(&set, u32::MAX, u32::MAX, seed).is_err());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_thin_tiling_takes_a_few_bytes_for_each_cell() {
    let setup = "ulimit -d 60000; export RAYON_NUM_THREADS=1";
    let output = sandbox().after(setup, "render a.minitiles.png --wang 1000000x1 --indices");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.stdout.split(|&byte| byte == b',').count(), 1_000_000);
}

#[test]
fn outside_is_empty_or_terrain_or_wraps() {
    let sandbox = sandbox();
    sandbox.write("m.txt", "#.\n#.\n");
    let index = |mask: u8| rules::masks().iter().position(|&own| own == mask).unwrap();
    for (rule, masks) in [("empty", [16, 1]), ("terrain", [241, 241]), ("wrap", [17, 17])] {
        let run = sandbox.succeeds(&format!("render a.minitiles.png --map m.txt --indices --outside {rule}"));
        assert_eq!(run.stdout, format!("{},-1\n{},-1\n", index(masks[0]), index(masks[1])));
    }
}

#[test]
fn a_wang_tiling_matches_along_every_edge_and_follows_its_seed() {
    let sandbox = sandbox();
    let tiling = |seed| {
        sandbox.succeeds(&format!("render a.minitiles.png --wang 20x12 --seed {seed} --to edge16 --indices")).stdout
    };
    let rows = numbers(&tiling(5));
    assert_eq!((rows[0].len(), rows.len()), (20, 12));
    assert!(rows.iter().all(|row| row.windows(2).all(|pair| pair[0] >> 1 & 1 == pair[1] >> 3)));
    assert!(rows.windows(2).all(|pair| pair[0].iter().zip(&pair[1]).all(|(above, below)| above >> 2 & 1 == below & 1)));
    assert!((0..16).all(|pattern| rows.concat().contains(&pattern)));
    assert!(tiling(5) == tiling(5) && tiling(5) != tiling(6));

    sandbox.succeeds("render a.minitiles.png --wang 20x12 --seed 5");
    let (tiles, sides) =
        (Grid::named("minitiles").compose(&sandbox.load("a.minitiles.png"), None), Grid::named("edge16").masks());
    let masks: Vec<Vec<_>> = rows.iter().map(|row| row.iter().map(|&index| sides[index as usize]).collect()).collect();
    assert_looks_same(&sandbox.load("out/a.map.png"), &rules::paint(&tiles, &masks));
}

#[test]
fn variants_are_picked_by_their_weights_and_drawn_as_their_indices_say() {
    let sandbox = Sandbox::new();
    let block = |variant: u8, frame: u8| RgbaImage::from_pixel(10, 2, Rgba([variant, frame, 0, 255]));
    sandbox.save("a.minitiles.png", &join(&[0, 1, 2].map(|variant| vec![block(variant, 0), block(variant, 1)])));
    sandbox.write("m.txt", ("#".repeat(60) + "\n").repeat(60));
    let command = "render a.minitiles.png --map m.txt --frames 2 --variants 3 --weights 3,0,1 --seed 9";
    let variants: Vec<_> = numbers(&sandbox.succeeds(&format!("{command} --indices")).stdout)
        .concat()
        .iter()
        .map(|index| index / 48)
        .collect();
    let share = |variant| variants.iter().filter(|&&own| own == variant).count() as f64 / 3600.0;
    assert!(share(1) == 0.0 && (share(2) - 0.25).abs() < 0.03);

    sandbox.succeeds(&format!("{command} --frame 1"));
    let picture = sandbox.load("out/a.map.png");
    for (at, &variant) in (0..).zip(&variants) {
        assert_eq!(crop(&picture, at % 60 * 2, at / 60 * 2, 2, 2), crop(&block(variant as u8, 1), 0, 0, 2, 2));
    }
}

#[test]
fn a_manifest_gets_each_packs_scene_too() {
    let sandbox = Sandbox::new();
    let [sea, sand] = [[0, 0, 200, 255], [200, 200, 0, 255]].map(image::Rgba);
    sandbox.save("sea.fill.png", &image::RgbaImage::from_pixel(4, 4, sea));
    sandbox.save("sand.minitiles.png", &image::RgbaImage::from_pixel(20, 4, sand));
    let terrains = "[[pack.terrain]]\nart = 'sea.fill.png'\n[[pack.terrain]]\nart = 'sand.minitiles.png'\nover = 'sea'";
    sandbox.write("blobtile.toml", format!("[[pack]]\nname = 'p'\n{terrains}"));
    sandbox.succeeds("render blobtile.toml");
    let scene = sandbox.load("out/p.scene.png");
    assert!([sea, sand].iter().all(|colour| scene.pixels().any(|pixel| pixel == colour)));
}
