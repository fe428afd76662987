//! The page in Chromium while its art is saved.

use std::fs;

use image::imageops::replace;
use serde_json::{Value, json};

use super::browser::{Browser, desktop};
use super::map::{Map, art};
use super::preview::{Preview, eventually};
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
fn a_broken_save_keeps_the_last_good_sheet_and_its_error_can_be_closed() {
    let (sandbox, _preview, browser) = open();
    let mut map = Map::empty(&browser, (24, 16));
    sandbox.write("good/a.minitiles.png", sandbox.read(ART));
    sandbox.save(ART, &art(80, 15, 2));
    browser.awaits_text("#notices", "80x15");
    browser.click("#notices [aria-label^=Close]");
    assert_eq!(browser.text("#notices"), "");
    map.drag((2, 12), (9, 12), "left");
    map.shows(&sandbox, "good");
    fs::remove_file(sandbox.path(ART)).unwrap();
    browser.awaits_text("#notices", "no such file");
    map.shows(&sandbox, "good");
    sandbox.save(ART, &art(80, 16, 3));
    map.shows(&sandbox, ART);
    assert_eq!(browser.text("#notices"), "");
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_carries_on_when_the_server_is_started_again() {
    let (sandbox, preview, browser) = open();
    let (mut map, port) = (Map::empty(&browser, (24, 16)), preview.port);
    map.drag((2, 2), (9, 2), "left");
    preview.stop();
    browser.awaits_text("#notices", "has stopped");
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
    browser.choose("#packs", "two");
    browser.awaits_text("#download", "two.zip");
    let mut second = Map::empty(&browser, (24, 16));
    second.drag((5, 5), (5, 9), "left");
    second.shows(&sandbox, "art/wall.wolf.png");
    browser.choose("#packs", "one");
    browser.awaits_text("h1", "one");
    assert_looks_same(&map.canvas(), &first);
}

#[test]
#[ignore = "needs Chromium"]
fn the_findings_of_check_are_marked_on_the_art() {
    let (sandbox, file) = (Sandbox::with_starter_art(), "art/dirt.minitiles.png");
    // With no layout in its name, the art is detected once, and must not be detected again with its seam.
    sandbox.write("dirt.png", sandbox.read(file));
    let preview = Preview::start(&sandbox, "art/grass.quarters-20.png dirt.png");
    let browser = Browser::painting(&desktop(), &preview.address);
    assert_eq!(browser.text("#verdict"), "No seams found");

    let mut shifted = sandbox.load(file);
    let edge = crop(&shifted, 32, 0, 16, 12);
    replace(&mut shifted, &image::RgbaImage::new(16, 4), 32, 0);
    replace(&mut shifted, &edge, 32, 4);
    sandbox.save("dirt.png", &shifted);
    let checked: Value = serde_json::from_str(&sandbox.run("check --json dirt.png --from minitiles").stdout).unwrap();
    let findings = checked["findings"].as_array().unwrap();
    // The grass is chosen, and has no seams of its own.
    browser.awaits_text("#verdict", &format!("{} seams to mend", findings.len()));
    assert_eq!(browser.texts("#brushes label:has(mark:visible) b"), ["dirt"]);
    assert_eq!(browser.text("#notices"), "");

    browser.click("#verdict");
    browser.click("#findings button >> nth=0");
    browser.wait_for("#mark[d^=M]");
    let (lines, marks) = (browser.texts("#findings li > :first-child"), browser.rectangles("#marks"));
    for finding in findings {
        let (x, y, message) = (&finding["x"], &finding["y"], finding["message"].as_str().unwrap());
        assert!(lines.contains(&format!("dirt.png {x},{y} {message}")), "{lines:?}");
        assert!(marks.contains(&[x.as_f64().unwrap(), y.as_f64().unwrap(), 1.0, 1.0]));
    }
    let ([x, y, width, height], [view, framed]) =
        (browser.rectangles("#mark")[0], ["#art", "#mark"].map(|id| browser.bounds(id)));
    assert!(framed[0] >= view[0] && framed[0] + framed[2] <= view[0] + view[2] && framed[2] > 64.0);
    let (canvas, piece) =
        (browser.picture("canvas", "#map"), crop(&shifted, x as u32, y as u32, width as u32, height as u32));
    let places = browser.rectangles("#places");
    assert!(!places.is_empty());
    for [x, y, width, height] in places.into_iter().map(|place| place.map(|number| number as u32)) {
        assert_looks_same(&crop(&canvas, x, y, width, height), &piece);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn new_files_and_new_names_leave_the_map_the_brush_and_the_download_alone() {
    let sandbox = Sandbox::new();
    sandbox.save("tiles/m.minitiles.png", &art(80, 16, 1));
    let preview = Preview::start(&sandbox, "tiles");
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((2, 2), (9, 2), "left");
    let (painted, brush) = (map.canvas(), || browser.text("#brushes label:has(:checked) b"));

    sandbox.save("tiles/a.minitiles.png", &art(80, 16, 2));
    sandbox.save("tiles/0.minitiles.png", &art(40, 8, 3));
    browser.awaits_text("#packs", "0");
    browser.wait_for("#brushes label >> nth=1");
    assert_eq!([brush(), browser.text("#download")], ["m", "Download m.zip"]);
    assert_looks_same(&map.canvas(), &painted);

    fs::rename(sandbox.path("tiles/m.minitiles.png"), sandbox.path("tiles/z.minitiles.png")).unwrap();
    assert!(eventually(|| brush() == "z"));
    browser.enter("#terrain-form-name", "moss");
    browser.click("#tab-pack");
    browser.enter("#pack-form-name", "forest");
    assert_eq!([brush(), browser.text("#download")], ["moss", "Download forest.zip"]);
    assert_looks_same(&map.canvas(), &painted);
}

#[test]
#[ignore = "needs Chromium"]
fn a_note_about_a_sheet_of_many_terrains_stands_once() {
    let sandbox = Sandbox::new();
    sandbox.save("Town_A3.png", &art(256, 128, 1));
    let preview = Preview::start(&sandbox, "Town_A3.png --from rpgmaker-a3-sheet");
    let browser = Browser::painting(&desktop(), &preview.address);
    assert_eq!(browser.texts("#brushes label").len(), 32);
    assert_eq!(browser.texts("#notes li").iter().filter(|note| note.contains("stand in")).count(), 1);
}
