//! The page in Chromium while its art is saved.

use std::fs;

use image::imageops::replace;
use serde_json::{Value, json};

use super::browser::{Browser, desktop};
use super::map::{Map, art};
use super::preview::Preview;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop};

const ART: &str = "a.minitiles.png";

fn open() -> (Sandbox, Preview, Browser) {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &art(80, 16, 1));
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    (sandbox, preview, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn a_save_redraws_the_painted_map() {
    let (sandbox, _preview, browser) = open();
    let mut map = Map::empty(&browser, (24, 16));
    map.scribble();
    sandbox.save(ART, &art(80, 16, 2));
    map.shows(&sandbox, ART);
    // Each rename replaces the file that was watched, and the last changes the tile size too.
    for (seed, side) in [(3, 16), (4, 16), (5, 8)] {
        sandbox.save("draft.png", &art(5 * side, side, seed));
        fs::rename(sandbox.path("draft.png"), sandbox.path(ART)).unwrap();
        map.shows(&sandbox, ART);
    }
    sandbox.succeeds(ART);
    assert_eq!(browser.call(json!(["download", "#download", sandbox.path("got.zip")])), "a.zip");
    assert!(sandbox.read("got.zip") == sandbox.read("out/a.zip"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_broken_save_shows_its_error_over_the_last_good_sheet() {
    let (sandbox, _preview, browser) = open();
    let mut map = Map::empty(&browser, (24, 16));
    sandbox.write("good/a.minitiles.png", sandbox.read(ART));
    sandbox.save(ART, &art(80, 15, 2));
    browser.awaits_text("#errors:visible", "80x15");
    map.drag((2, 12), (9, 12), "left");
    map.shows(&sandbox, "good");
    fs::remove_file(sandbox.path(ART)).unwrap();
    browser.awaits_text("#errors:visible", "no such file");
    map.shows(&sandbox, "good");
    sandbox.save(ART, &art(80, 16, 3));
    map.shows(&sandbox, ART);
    assert_eq!(browser.call(json!(["isVisible", "#errors"])), false);
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_carries_on_when_the_server_is_started_again() {
    let (sandbox, preview, browser) = open();
    let (mut map, port) = (Map::empty(&browser, (24, 16)), preview.port);
    map.drag((2, 2), (9, 2), "left");
    preview.stop();
    browser.awaits_text("#errors:visible", "has stopped");
    sandbox.save(ART, &art(80, 16, 2));
    let _preview = Preview::with(&sandbox, &format!("--port {port} {ART}"));
    map.shows(&sandbox, ART);
    assert_eq!(browser.text("#link"), "Live");
}

#[test]
#[ignore = "needs Chromium"]
fn each_pack_of_a_manifest_keeps_its_own_map() {
    let sandbox = Sandbox::with_starter_art();
    let pack = |name, art| format!("[[pack]]\nname = '{name}'\n[[pack.terrain]]\nart = 'art/{art}.png'\n");
    sandbox.write("blobtile.toml", pack("one", "dirt.minitiles") + &pack("two", "wall.wolf"));
    let preview = Preview::start(&sandbox, "blobtile.toml");
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((2, 2), (9, 2), "left");
    let first = map.canvas();
    browser.choose("#scene", "two");
    browser.awaits_text("#download", "two.zip");
    let mut second = Map::empty(&browser, (24, 16));
    second.drag((5, 5), (5, 9), "left");
    second.shows(&sandbox, "art/wall.wolf.png");
    browser.choose("#scene", "one");
    browser.awaits_text("h1", "one");
    assert_looks_same(&map.canvas(), &first);
}

#[test]
#[ignore = "needs Chromium"]
fn the_findings_of_check_are_marked_on_the_art() {
    let (sandbox, file) = (Sandbox::with_starter_art(), "art/dirt.minitiles.png");
    let preview = Preview::start(&sandbox, file);
    let browser = Browser::painting(&desktop(), &preview.address);
    assert!(browser.texts("#findings li").is_empty() && browser.rectangles("#marks").is_empty());

    let mut shifted = sandbox.load(file);
    let edge = crop(&shifted, 32, 0, 16, 12);
    replace(&mut shifted, &image::RgbaImage::new(16, 4), 32, 0);
    replace(&mut shifted, &edge, 32, 4);
    sandbox.save(file, &shifted);
    browser.wait_for("#findings li");
    let checked: Value = serde_json::from_str(&sandbox.run(&format!("check --json {file}")).stdout).unwrap();
    let (lines, marks) = (browser.texts("#findings li"), browser.rectangles("#marks"));
    assert_eq!([lines.len(), marks.len()], [checked["findings"].as_array().unwrap().len(); 2]);
    for (place, (line, [left, top, width, height])) in lines.iter().zip(marks).enumerate() {
        let finding = &checked["findings"][place];
        assert_eq!(*line, format!("{},{} {}", finding["x"], finding["y"], finding["message"].as_str().unwrap()));
        assert_eq!([&finding["x"], &finding["y"]], [(left + width / 2.0) as u32, (top + height / 2.0) as u32]);
    }
}
