//! The walk-throughs, followed step by step, with what their reader does by hand in between.

use std::collections::VecDeque;
use std::fs;

use image::RgbaImage;
use image::imageops::{FilterType, replace, resize};

use super::pictures::{assert_picture_is, framed};
use super::{checkout, in_shell};
use crate::support::pictures::{assert_looks_same, crop, join};
use crate::support::{Sandbox, in_repository};

/// A page's code blocks that are still to be followed, each with its language.
struct Reader {
    sandbox: Sandbox,
    blocks: VecDeque<(String, String)>,
}

impl Reader {
    fn of(page: &str, sandbox: Sandbox) -> Self {
        let text = fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap().replace("\n   ", "\n");
        let blocks = text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
        Self { sandbox, blocks: blocks.map(|(language, code)| (language.into(), code.into())).collect() }
    }

    /// Runs the next block of commands, or saves the next manifest in the file that its first line names.
    #[track_caller]
    fn follow(&mut self) {
        let (language, code) = self.blocks.pop_front().expect("the page has another step");
        if language == "sh" {
            code.lines().for_each(|line| in_shell(&self.sandbox, "a walk-through", line));
        } else {
            self.sandbox.write(code.lines().next().unwrap().trim_start_matches("# "), &code);
        }
    }

    #[track_caller]
    fn follow_to_the_end(&mut self) {
        assert!(!self.blocks.is_empty());
        while !self.blocks.is_empty() {
            self.follow();
        }
    }
}

fn starter_art(name: &str) -> RgbaImage {
    image::open(in_repository(&format!("templates/art/{name}.png"))).unwrap().into_rgba8()
}

/// A small level, painted with a finished sheet.
fn level(sandbox: &Sandbox, sheet: &str) -> RgbaImage {
    sandbox.write("level.txt", ".####...#\n######..#\n##..####.\n.#..####.\n");
    sandbox.succeeds(&format!("render {sheet} --from blob --map level.txt --name level -o pictures"));
    framed(&sandbox.load("pictures/level.map.png"), 2)
}

#[test]
fn a_set_is_drawn_checked_and_packed() {
    let mut reader = Reader::of("draw-a-set", Sandbox::new());
    reader.follow();
    let dirt = starter_art("dirt.minitiles");
    assert_eq!(reader.sandbox.load("path.minitiles.png").dimensions(), dirt.dimensions());

    let mut slipped = dirt.clone();
    replace(&mut slipped, &RgbaImage::new(16, 3), 32, 0);
    replace(&mut slipped, &crop(&dirt, 32, 0, 16, 13), 32, 3);
    replace(&mut slipped, &RgbaImage::new(3, 3), 74, 10);
    reader.sandbox.save("path.minitiles.png", &slipped);
    let said = reader.sandbox.run("check path.minitiles.png").stderr;
    assert!(said.contains("5 findings with 2 causes"), "{said}");
    assert_picture_is("check", &reader.sandbox.load("out/path.check.png"));

    reader.sandbox.save("path.minitiles.png", &dirt);
    reader.follow_to_the_end();
    assert_eq!(reader.sandbox.files("out").into_keys().collect::<Vec<_>>(), ["path.map.png", "path.zip"]);
    assert_picture_is("dirt", &framed(&reader.sandbox.load("out/path.map.png"), 2));
    let pack = reader.sandbox.unzip("out/path.zip");
    for promised in ["path.png", "README.md", "godot/", "tiled/", "unity/", "ldtk/"] {
        assert!(pack.keys().any(|file| file.starts_with(promised)), "{promised}");
    }
}

#[test]
fn a_downloaded_tileset_ends_up_in_a_godot_project() {
    let mut reader = Reader::of("bring-a-tileset-into-godot", checkout());
    reader.follow_to_the_end();
    let (sandbox, tile_set) = (&reader.sandbox, reader.sandbox.text("game/tiles/world.tres"));
    for promised in ["out/world.scan.png", "game/tiles/world.example.tscn", "game/tiles/world-pack-2.tres"] {
        assert!(sandbox.path(promised).exists(), "{promised}");
    }
    assert_eq!([0, 1].map(|terrain| tile_set.matches(&format!("/0/terrain = {terrain}\n")).count()), [47, 47]);
    assert_picture_is("walkthroughs/completed", &level(sandbox, "game/tiles/world-02.png"));
}

#[test]
fn new_art_reaches_a_game_whose_edits_stay() {
    const EDIT: &str = "custom_data_layer_0/name = \"footstep\"\ncustom_data_layer_0/type = 4\n";
    let mut reader = Reader::of("keep-a-game-up-to-date", Sandbox::new());
    (0..3).for_each(|_| reader.follow());
    assert_picture_is("walkthroughs/before", &level(&reader.sandbox, "game/tiles/ground.png"));

    let edited = reader.sandbox.text("game/tiles/world.tres").replace("[resource]\n", &format!("[resource]\n{EDIT}"));
    reader.sandbox.write("game/tiles/world.tres", &edited);
    reader.sandbox.save("art/ground.minitiles.png", &crop(&starter_art("blocks/meadow.minitiles"), 0, 0, 80, 16));
    assert_eq!(reader.sandbox.run("build --check").code, Some(1));
    reader.follow_to_the_end();

    let sandbox = &reader.sandbox;
    let shapes = |text: &str| text.lines().filter(|line| line.contains("/points = ")).collect::<String>();
    let rebuilt = sandbox.text("game/tiles/world.tres");
    assert!(
        rebuilt.contains(EDIT) && shapes(&rebuilt) != shapes(&edited) && sandbox.path("game/tiles/.blobtile").exists()
    );
    sandbox.succeeds("sheet art -o fresh");
    assert_looks_same(&sandbox.load("game/tiles/ground.png"), &sandbox.load("fresh/ground.png"));
    assert_picture_is("walkthroughs/after", &level(sandbox, "game/tiles/ground.png"));
}

#[test]
fn one_drawing_becomes_a_bundle_with_covers_and_then_an_update() {
    let mut reader = Reader::of("sell-a-pack", checkout());
    (0..3).for_each(|_| reader.follow());
    let sandbox = &reader.sandbox;
    let bundle = sandbox.unzip("out/meadow-complete-1.0.zip");
    assert_eq!(bundle.keys().filter(|file| file.ends_with("/LICENSE")).count(), 6);
    assert!(sandbox.text("out/index.html").contains("Meadow tiles"));
    let covers =
        ["summer", "autumn", "winter"].map(|season| sandbox.load(&format!("out/pages/meadow-{season}-16px-1.0.png")));
    assert!(
        covers.iter().all(|cover| cover.dimensions() == (630, 500)) && covers[0] != covers[1] && covers[1] != covers[2]
    );
    let halved = covers.map(|cover| resize(&cover, 315, 250, FilterType::Nearest));
    assert_picture_is("walkthroughs/covers", &join(&[halved.into()]));

    sandbox.write("shop.toml", sandbox.text("shop.toml").replace("\"1.0\"", "\"1.1\""));
    reader.follow_to_the_end();
    let zips: Vec<_> = reader.sandbox.files("out").into_keys().filter(|file| file.ends_with(".zip")).collect();
    assert!(zips.len() == 7 && zips.iter().all(|zip| zip.ends_with("-1.1.zip")), "{zips:?}");
}
