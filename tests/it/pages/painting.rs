//! Painting in Chromium, with what `blobtile render` draws as the measure.

use image::imageops::{FilterType, overlay, resize};
use image::{Rgba, RgbaImage};
use serde_json::json;

use super::browser::{Browser, desktop, phone};
use super::map::{Map, art};
use super::preview::{Preview, eventually};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join};
use crate::support::rules::{Grid, masks};

const ART: &str = "a.minitiles.png";

fn with_art(width: u32, height: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &art(width, height, 7));
    sandbox
}

#[test]
#[ignore = "needs Chromium"]
fn the_canvas_is_what_render_draws() {
    let browser = Browser::new(&desktop());
    for (width, height, options) in [
        (80, 16, ""),
        (80, 16, "--to godot --margin 3 --spacing 1 --extrude 2"),
        (40, 8, "--to edge16 --scale 2"),
        (80, 16, "--to dual-grid --extrude 1"),
        (65, 7, "--tile-size 13x7 --to dual-grid"),
        (45, 20, "--tile-size 9x20 --cut 3,12"),
    ] {
        let (sandbox, arguments) = (with_art(width, height), format!("{ART} {options}"));
        let preview = Preview::start(&sandbox, &arguments);
        browser.visit(&preview.address);
        let mut map = Map::empty(&browser, (24, 16));
        map.scribble();
        map.shows(&sandbox, &arguments);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_first_sample_shows_all_47_tiles() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let canvas = Browser::painting(&desktop(), &preview.address).picture("canvas", "#map");
    let places = (0..canvas.height() / 16).flat_map(|y| (0..canvas.width() / 16).map(move |x| (x, y)));
    let shown: Vec<_> = places.map(|(x, y)| crop(&canvas, 16 * x, 16 * y, 16, 16)).collect();
    let tiles = Grid::named("minitiles").compose(&sandbox.load(ART), None);
    assert_eq!(masks().into_iter().filter(|mask| shown.contains(&tiles[mask])).count(), 47);
}

#[test]
#[ignore = "needs Chromium"]
fn strokes_samples_and_sizes_can_be_undone() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((1, 1), (9, 1), "left");
    let first = map.canvas();
    map.drag((4, 0), (4, 5), "left");
    browser.press("Control+z");
    assert_looks_same(&map.canvas(), &first);
    browser.click("#redo");
    browser.choose("#sample", "Paths");
    assert_ne!(map.canvas(), map.rendered(&sandbox, ART));
    browser.click("#undo");
    map.shows(&sandbox, ART);

    browser.choose("#size", "40×26");
    let small = std::mem::take(&mut map.cells);
    (map.size, map.cells) = ((40, 26), small.iter().map(|(x, y)| (x + 8, y + 5)).collect());
    map.shows(&sandbox, ART);
    browser.click("#undo");
    (map.size, map.cells) = ((24, 16), small);
    map.shows(&sandbox, ART);
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_alone_paints_and_erases() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    browser.call(json!(["focus", "#sample"]));
    browser.press("Shift+Tab ArrowUp ArrowDown ArrowRight Space ArrowDown");
    browser.press("Shift+ArrowRight Shift+ArrowRight Shift+ArrowRight Shift+ArrowDown ArrowUp ArrowLeft Delete");
    assert_eq!(browser.text("#where"), "nothing at 3, 2");
    browser.press("ArrowLeft Enter ArrowLeft");
    map.cells.extend([(1, 1), (1, 2), (4, 2), (4, 3)]);
    map.shows(&sandbox, ART);
    assert_eq!(browser.texts("#where, #raw"), ["a at 1, 2", "1"]);
}

#[test]
#[ignore = "needs Chromium"]
fn one_finger_paints_and_two_do_not() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&phone(), &preview.address);
    assert_eq!(browser.call(json!(["overflow"])), 0);
    assert!(browser.exact_bounds("#cells")[2] / 9.0 >= 24.0 && browser.text("#stage-fit") != "1×");
    let mut map = Map::empty(&browser, (24, 16));
    let gesture = |map: &Map, moments: &[&[(u32, u32)]]| {
        let mut fingers = 0;
        for cells in moments {
            let kind = if cells.len() > fingers { "touchStart" } else { "touchMove" };
            browser.call(json!(["touch", kind, cells.iter().map(|&cell| map.point(cell)).collect::<Vec<_>>()]));
            fingers = cells.len();
        }
        browser.call(json!(["touch", "touchEnd", []]));
    };
    gesture(&map, &[&[(3, 2)], &[(3, 6)], &[(3, 9)]]);
    gesture(&map, &[&[(9, 9)], &[(9, 9), (15, 9)]]);
    browser.call(json!(["tap", "#erase"]));
    gesture(&map, &[&[(3, 4)]]);
    map.cells.extend((2..=9).filter(|&y| y != 4).map(|y| (3, y)));
    map.shows(&sandbox, ART);
}

#[test]
#[ignore = "needs Chromium"]
fn zoomed_pixels_are_sharp_on_the_chosen_background() {
    let sandbox = with_art(40, 8);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.scribble();
    browser.choose("#backdrop", "Colour");
    browser.call(json!(["fill", "#backdrop-colour", "#102030"]));
    let mut expected = RgbaImage::from_pixel(24 * 8, 16 * 8, Rgba([0x10, 0x20, 0x30, 255]));
    overlay(&mut expected, &map.rendered(&sandbox, ART), 0, 0);
    while browser.text("#stage-fit") != "3×" {
        browser.click("#stage-out");
    }
    let enlarged = resize(&expected, 24 * 24, 16 * 24, FilterType::Nearest);
    // The map may lie half a pixel off the screenshot's edge.
    let is_on_screen = || {
        let screen = browser.picture("photograph", "#stage-world");
        [(0, 0), (0, 1), (1, 0), (1, 1)].iter().any(|&(x, y)| crop(&screen, x, y, 24 * 24, 16 * 24) == enlarged)
    };
    assert!(is_on_screen());
    browser.click("#grid");
    assert!(!is_on_screen());
}

#[test]
#[ignore = "needs Chromium"]
fn a_large_map_of_large_tiles_can_be_zoomed_and_painted() {
    let sandbox = with_art(5 * 256, 256);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (128, 128));
    while browser.text("#stage-fit") != "1×" {
        browser.click("#stage-in");
    }
    map.drag((64, 64), (64, 64), "left");
    let [on_canvas, at] = [browser.bounds("#map"), browser.exact_bounds("#stage-cursor")];
    let shown =
        crop(&map.canvas(), (at[0] - on_canvas[0]).round() as u32, (at[1] - on_canvas[1]).round() as u32, 256, 256);
    assert_looks_same(&shown, &Grid::named("minitiles").compose(&sandbox.load(ART), None)[&0]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_base_runs_on_under_and_around_what_lies_on_it() {
    let sandbox = with_art(80, 16);
    sandbox.save("b.minitiles.png", &art(80, 16, 8));
    let terrains = "[[pack.terrain]]\nart = 'a.minitiles.png'\n[[pack.terrain]]\nart = 'b.minitiles.png'\nover = 'a'";
    sandbox.write("blobtile.toml", format!("[[pack]]\nname = 'both'\n{terrains}"));
    let preview = Preview::start(&sandbox, "blobtile.toml");
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((3, 3), (8, 3), "left");
    browser.click("#brushes input >> nth=0");
    map.drag((5, 3), (5, 3), "left");

    map.cells = (2..=9).flat_map(|x| (2..=4).map(move |y| (x, y))).collect();
    let mut expected = map.rendered(&sandbox, ART);
    map.cells = [3, 4, 6, 7, 8].map(|x| (x, 3)).into();
    map.rendered(&sandbox, "blobtile.toml");
    overlay(&mut expected, &sandbox.load("rendered/both/b.map.png"), 0, 0);
    assert_looks_same(&map.canvas(), &expected);
}

#[test]
#[ignore = "needs Chromium"]
fn each_frame_shows_for_its_own_time() {
    let (sandbox, arguments) = (with_art(3 * 80, 16), format!("{ART} --frames 3 --frame-ms 200,600,1200"));
    let preview = Preview::start(&sandbox, &arguments);
    let browser = Browser::new(&desktop());
    browser.call(json!(["clock.install", { "time": 0 }]));
    browser.visit(&preview.address);
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((1, 1), (5, 1), "left");
    let frames = [0, 1, 2].map(|frame| map.rendered(&sandbox, &format!("{arguments} --frame {frame}")));
    browser.call(json!(["clock.pauseAt", 3_600_000]));
    let mut tenths = [0_u32; 3];
    for _ in 0..20 {
        browser.call(json!(["clock.runFor", 100]));
        let canvas = map.canvas();
        tenths[frames.iter().position(|frame| *frame == canvas).unwrap()] += 1;
    }
    // The page looks at the clock once for each picture that the screen shows, so a change may come a tenth late.
    assert!(tenths.iter().zip([2, 6, 12]).all(|(seen, wanted)| seen.abs_diff(wanted) <= 1), "{tenths:?}");
    browser.call(json!(["clock.resume"]));
    browser.click("#play");
    assert!(eventually(|| map.canvas() == frames[0]));
}

#[test]
#[ignore = "needs Chromium"]
fn variants_appear_by_their_weights() {
    let sandbox = Sandbox::new();
    let variants = [0, 1, 2].map(|number| vec![RgbaImage::from_pixel(20, 4, Rgba([number, 0, 0, 255]))]);
    sandbox.save(ART, &join(&variants));
    let preview = Preview::start(&sandbox, &format!("{ART} --variants 3 --weights 6,1,3"));
    let browser = Browser::painting(&desktop(), &preview.address);
    let map = Map::empty(&browser, (128, 128));
    browser.choose("#sample", "Filled");
    let canvas = map.canvas();
    for (number, wanted) in [(0, 0.6), (1, 0.1), (2, 0.3)] {
        let share = canvas.pixels().filter(|pixel| pixel.0 == [number, 0, 0, 255]).count() as f64 / (512.0 * 512.0);
        assert!((share - wanted).abs() < 0.015, "variant {number} covers {share}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn an_animation_reaches_every_row_of_a_large_map() {
    let sandbox = Sandbox::new();
    let frames = [1, 2].map(|number| RgbaImage::from_pixel(20, 4, Rgba([number, 0, 0, 255])));
    sandbox.save(ART, &join(&[frames.into()]));
    let preview = Preview::start(&sandbox, &format!("{ART} --frames 2 --frame-ms 1,60000"));
    let browser = Browser::painting(&desktop(), &preview.address);
    let map = Map::empty(&browser, (128, 128));
    browser.choose("#sample", "Filled");
    for number in [1, 2] {
        browser.click("#play");
        assert!(eventually(|| map.canvas().pixels().all(|pixel| pixel[0] == number)));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_kind_of_terrain_is_drawn_as_render_draws_it() {
    let (sandbox, browser) = (Sandbox::with_starter_art(), Browser::new(&desktop()));
    for arguments in [
        "art/corners/sand.corners-5x3.png",
        "art/blocks/sea.fill.png --crop 0,0,16,16",
        "art/blocks/cliff.minitiles.png --face art/blocks/cliff.face.png",
        "art/blocks/block.minitiles.png --grid isometric --tile-size 32x16 --skirt 12",
    ] {
        let preview = Preview::start(&sandbox, arguments);
        browser.visit(&preview.address);
        let mut map = Map::empty(&browser, (24, 16));
        browser.call(json!(["focus", "#stage"]));
        browser.press(&format!("{}{}ArrowDown", "ArrowUp ".repeat(16), "ArrowLeft ".repeat(24)));
        browser
            .press("Shift+ArrowRight Shift+ArrowRight Shift+ArrowDown Shift+ArrowLeft Shift+ArrowDown Shift+ArrowDown");
        map.cells.extend([(0, 1), (1, 1), (2, 1), (2, 2), (1, 2), (1, 3), (1, 4)]);
        map.shows(&sandbox, arguments);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn space_takes_off_one_terrain_and_leaves_its_bases() {
    let sandbox = Sandbox::with_starter_art();
    let browser = Browser::new(&desktop());
    let preview = Preview::start(&sandbox, "");
    browser.call(json!(["goto", preview.address]));
    browser.click("#example");
    let map = Map::empty(&browser, (24, 16));
    browser.choose("#sample", "Filled");
    let (filled, [x, y]) = (map.canvas(), [12, 8]);
    map.hover((x, y));
    browser.call(json!(["press", "#stage", "Space"]));
    let changed = map.canvas();
    for (column, row, pixel) in changed.enumerate_pixels() {
        let is_near = (column / 16).abs_diff(x) <= 1 && (row / 16).abs_diff(y) <= 1;
        assert!(is_near || pixel == filled.get_pixel(column, row), "{column},{row} changed");
    }
    assert!(changed != filled && changed.get_pixel(16 * x + 8, 16 * y + 8)[3] == 255);
}

#[test]
#[ignore = "needs Chromium"]
fn arrowing_through_the_sizes_crops_nothing() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    let mut map = Map::empty(&browser, (40, 26));
    map.scribble();
    browser.call(json!(["focus", "#size"]));
    browser.press("Home End ArrowUp ArrowUp");
    map.shows(&sandbox, ART);
}

#[test]
#[ignore = "needs Chromium"]
fn collision_is_drawn_on_the_map() {
    let sandbox = with_art(80, 16);
    let preview = Preview::start(&sandbox, ART);
    let browser = Browser::painting(&desktop(), &preview.address);
    Map::empty(&browser, (24, 16)).drag((2, 3), (2, 3), "left");
    assert!(!browser.shows("#collision"));
    browser.choose("#terrain-form-collision", "box");
    browser.wait_for("#collision");
    assert_eq!(
        browser.call(json!([
            "evaluate",
            "(({ x, y, width, height }) => `${x} ${y} ${width} ${height}`)(document.getElementById('shapes').getBBox())"
        ])),
        "32 48 16 16"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_light_brightens_the_slopes_that_face_it() {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &RgbaImage::from_pixel(80, 16, Rgba([160, 160, 160, 255])));
    // Every pixel faces up the screen and to the right.
    sandbox.save("normals.png", &RgbaImage::from_pixel(80, 16, Rgba([204, 204, 196, 255])));
    let preview = Preview::start(&sandbox, &format!("{ART} --normal normals.png"));
    let browser = Browser::painting(&desktop(), &preview.address);
    let map = Map::empty(&browser, (24, 16));
    browser.choose("#sample", "Filled");
    browser.click("#light");
    map.hover((6, 8));
    let is_lit_from_the_pointer = || {
        let lit = browser.picture("canvas", "#lit-map");
        let at = |x: u32, y: u32| lit.get_pixel_checked(16 * x + 8, 16 * y + 8).map_or(0, |pixel| pixel[0]);
        at(4, 8) > at(8, 8).saturating_add(40) && at(6, 10) > at(6, 6).saturating_add(40)
    };
    assert!(eventually(is_lit_from_the_pointer));
}
