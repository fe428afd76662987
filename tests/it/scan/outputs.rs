//! The manifest, the picture and the messages of a scan.

use image::{Rgba, RgbaImage};

use super::scene::{Scene, found_in, sure_in, tiles_of};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, noise};
use crate::support::rules::Grid;

const GRASS: &str = "grass.quarters-20";

fn shuffled_grass() -> RgbaImage {
    let mut scene = Scene::new(8, 7);
    scene.scatter(&tiles_of(GRASS), 7);
    scene.with_props()
}

fn sheet_in(sandbox: &Sandbox, zip: &str, name: &str) -> RgbaImage {
    image::load_from_memory(&sandbox.unzip(zip)[name]).unwrap().into_rgba8()
}

#[test]
fn the_printed_command_builds_the_sheet_that_the_tiles_came_from() {
    let sandbox = Sandbox::new();
    sandbox.save("art/world.png", &shuffled_grass());
    let run = sandbox.succeeds("scan art/world.png -o deep/er");
    assert_eq!(run.stdout, "");
    let command = run.stderr.lines().last().unwrap().trim().strip_prefix("blobtile ").unwrap();
    sandbox.succeeds(&command.replace('"', ""));
    let sheet = sheet_in(&sandbox, "deep/er/world/world.zip", "world.png");
    assert_looks_same(&sheet, &Grid::named("blob").lay_out(&tiles_of(GRASS)));
}

#[test]
fn a_known_layout_stands_in_the_manifest_by_name_and_place() {
    let (sandbox, mut scene) = (Sandbox::new(), Scene::new(12, 9));
    scene.block(&tiles_of(GRASS), "caeles", (3, 0));
    scene.block(&tiles_of("corners/sand.corners-5x3"), "corners-5x3", (0, 6));
    sure_in(&sandbox, &scene.with_props(), "");
    let manifest = sandbox.text("out/world.toml");
    assert!(manifest.contains("from = \"caeles\"\ntile-size = 16\nat = [3, 0]\n"), "{manifest}");
    assert!(!manifest.contains("from."), "{manifest}");
    // Corner art gets a pack of its own, so that the blob terrain keeps its 47 tiles.
    sandbox.succeeds("build out/world.toml");
    assert_looks_same(
        &sheet_in(&sandbox, "out/world/world.zip", "world-01.png"),
        &Grid::named("blob").lay_out(&tiles_of(GRASS)),
    );
    assert!(sandbox.unzip("out/world/world-pack-2.zip").contains_key("world-02.png"));
}

#[test]
fn a_terrain_that_is_not_sure_is_a_comment_that_builds_once_it_is_taken_in() {
    let (sandbox, mut scene) = (Sandbox::new(), Scene::new(8, 5));
    scene.block(&tiles_of(GRASS), "island", (1, 1));
    sandbox.save("world.png", &scene.with_props());
    let run = sandbox.succeeds("scan world.png --json");
    assert!(
        found_in(&run.stdout).iter().all(|terrain| !terrain.is_sure) && run.stderr.contains("not sure: a lone island")
    );
    let manifest = sandbox.text("out/world.toml");
    assert!(!manifest.contains("\n[[pack"), "{manifest}");
    let take_in = |line: &str| {
        line.strip_prefix("# ").filter(|rest| rest.starts_with('[') || rest.contains(" = ")).unwrap_or(line).to_owned()
    };
    sandbox.write("out/world.toml", manifest.lines().map(take_in).collect::<Vec<_>>().join("\n"));
    sandbox.succeeds("build out/world.toml");
}

#[test]
fn a_corrected_manifest_is_never_written_over() {
    let sandbox = Sandbox::new();
    sandbox.save("world.png", &shuffled_grass());
    sandbox.succeeds("scan world.png");
    sandbox.succeeds("scan world.png --transparent ff00ff");
    sandbox.write("out/world.toml", sandbox.text("out/world.toml").replace("name = \"world\"", "name = \"lawn\""));
    sandbox.refuses("scan world.png", &["out/world.toml was edited"]);
}

#[test]
fn a_key_colour_is_cleared_for_the_scan_and_for_the_build() {
    let (sandbox, mut picture) = (Sandbox::new(), shuffled_grass());
    picture.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = Rgba([255, 0, 255, 255]));
    sure_in(&sandbox, &picture, "--transparent ff00ff");
    sandbox.succeeds("build out/world.toml");
    assert_looks_same(
        &sheet_in(&sandbox, "out/world/world.zip", "world.png"),
        &Grid::named("blob").lay_out(&tiles_of(GRASS)),
    );
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_text_in_the_manifest() {
    let (sandbox, name) = (Sandbox::new(), "it's \"é\" #1 = [x].png");
    sandbox.save(name, &shuffled_grass());
    let report: serde_json::Value = serde_json::from_str(&sandbox.succeeds(&["scan", name, "--json"]).stdout).unwrap();
    sandbox.succeeds(&["build", report["manifest"].as_str().unwrap()]);
}

#[test]
fn the_outputs_are_the_same_on_any_number_of_cores() {
    let outputs = ["1", "3"].map(|threads| {
        let sandbox = Sandbox::new();
        sandbox.save("world.png", &shuffled_grass());
        assert!(sandbox.command("scan world.png").env("RAYON_NUM_THREADS", threads).output().unwrap().status.success());
        sandbox.files("out")
    });
    assert!(outputs[0] == outputs[1] && outputs[0].len() == 2);
}

#[test]
fn finding_nothing_is_an_empty_report_and_a_failure() {
    let sandbox = Sandbox::new();
    sandbox.save("world.png", &noise(64, 64, 1));
    let run = sandbox.refuses("scan world.png --json", &["world.png: no terrain was found", "--tile-size"]);
    assert_eq!((run.code, found_in(&run.stdout).len()), (Some(1), 0));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.save("world.png", &noise(64, 64, 1));
    sandbox.write("damaged.png", &sandbox.read("world.png")[..100]);
    sandbox.refuses("scan missing.png", &["missing.png"]);
    sandbox.refuses("scan damaged.png", &["damaged.png"]);
    sandbox.refuses("scan world.png --crop 32,32,64,64", &["reaches outside the picture"]);
    sandbox.save("vast.png", &RgbaImage::new(2052, 2048));
    sandbox.refuses("scan vast.png --tile-size 4", &["past the limit of 262144 tiles", "--crop"]);
    sandbox.refuses("scan world.png --tile-size 2", &["too small to scan"]);
    sandbox.refuses("scan world.png --tile-size 1000 --gap 30000 --margin 30000", &["no terrain was found"]);
}
