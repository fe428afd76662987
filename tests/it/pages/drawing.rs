//! The pencil and its kin in Chromium, on the art and on the map.

use image::{Rgba, RgbaImage};
use serde_json::json;

use super::browser::{Browser, desktop};
use super::map::{Map, art};
use super::preview::{Preview, eventually};
use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

const ART: &str = "a.minitiles.png";
const INK: Rgba<u8> = Rgba([0x12, 0xfe, 0x34, 255]);

fn open(picture: &RgbaImage, options: &str) -> (Sandbox, Preview, Browser) {
    let sandbox = Sandbox::new();
    sandbox.save(ART, picture);
    let preview = Preview::start(&sandbox, &format!("{ART} {options}"));
    let browser = Browser::painting(&desktop(), &preview.address);
    (sandbox, preview, browser)
}

fn take(browser: &Browser, tool: &str) {
    browser.call(json!(["fill", "#ink", "#12fe34"]));
    browser.click(tool);
}

fn press_art(browser: &Browser, x: u32, y: u32) {
    browser.point_into("#art-world", (f64::from(x) + 0.5) / 80.0, (f64::from(y) + 0.5) / 16.0);
    browser.tap();
    browser.rests();
}

fn drawn(browser: &Browser, sandbox: &Sandbox) -> RgbaImage {
    image::load_from_memory(&browser.download(sandbox, "#download-art")).unwrap().into_rgba8()
}

#[test]
#[ignore = "needs Chromium"]
fn a_pixel_on_the_map_lands_in_its_quarter_and_shows_in_every_tile_before_the_stroke_ends() {
    let mut expected = art(80, 16, 1);
    let (sandbox, _preview, browser) = open(&expected, "");
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((8, 6), (8, 6), "left");
    map.drag((11, 6), (14, 6), "left");
    take(&browser, "#pencil");
    // The lone cell is the first tile of the art, and the row's west end shares its west half.
    browser.point_into("#stage-world", (8.0 * 16.0 + 3.5) / 384.0, (6.0 * 16.0 + 5.5) / 256.0);
    browser.call(json!(["mouse.down"]));
    expected.put_pixel(3, 5, INK);
    sandbox.save("expected/a.minitiles.png", &expected);
    let inked = |canvas: &RgbaImage| canvas.enumerate_pixels().filter(|(.., pixel)| **pixel == INK).count();
    assert_eq!(inked(&map.canvas()), 2);
    browser.call(json!(["mouse.up"]));
    browser.rests();
    assert_eq!(drawn(&browser, &sandbox), expected);
    browser.click("#stage-fit");
    map.shows(&sandbox, "expected");

    assert_ne!(sandbox.load(ART), expected);
    browser.click("#save");
    assert!(eventually(|| sandbox.load(ART) == expected && !browser.shows("#save")));
    browser.click("#undo");
    browser.click("#save");
    assert!(eventually(|| sandbox.load(ART) == art(80, 16, 1)));
}

#[test]
#[ignore = "needs Chromium"]
fn the_eraser_the_fill_the_picker_and_the_palette_work_on_the_art_and_can_be_undone() {
    let (grey, red) = (Rgba([90, 90, 90, 255]), Rgba([200, 0, 0, 255]));
    let first = RgbaImage::from_fn(80, 16, |x, _| if x == 20 { red } else { grey });
    let (sandbox, _preview, browser) = open(&first, "");
    take(&browser, "#fill");
    press_art(&browser, 3, 3);
    browser.click("#picker");
    press_art(&browser, 20, 3);
    browser.wait_for("#palette [aria-label='#c80000']:checked");
    browser.click("#pencil");
    press_art(&browser, 40, 8);
    browser.click("#palette [aria-label='#5a5a5a']");
    press_art(&browser, 2, 2);
    browser.click("#eraser");
    press_art(&browser, 79, 15);

    let mut expected = RgbaImage::from_fn(80, 16, |x, y| if x < 20 { INK } else { *first.get_pixel(x, y) });
    for (x, y, colour) in [(40, 8, red), (2, 2, grey), (79, 15, Rgba([0; 4]))] {
        expected.put_pixel(x, y, colour);
    }
    assert_eq!(drawn(&browser, &sandbox), expected);
    assert!(eventually(|| browser.picture("canvas", "#art-canvas") == expected));
    browser.press("Control+z Control+z Control+z Control+z");
    assert_eq!(drawn(&browser, &sandbox), first);
    assert!(!browser.shows("#save"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_alone_draws() {
    let (sandbox, _preview, browser) = open(&art(80, 16, 1), "");
    browser.call(json!(["fill", "#ink", "#12fe34"]));
    browser.call(json!(["focus", "#art"]));
    browser.press(&format!("b {}{}ArrowDown Space Shift+ArrowRight", "ArrowUp ".repeat(16), "ArrowLeft ".repeat(42)));
    let mut expected = art(80, 16, 1);
    (0..2).for_each(|x| expected.put_pixel(x, 1, INK));
    assert_eq!(drawn(&browser, &sandbox), expected);
}

#[test]
#[ignore = "needs Chromium"]
fn what_was_drawn_outlasts_a_reload_and_a_newer_file_outlasts_it() {
    let (sandbox, preview, browser) = open(&art(80, 16, 1), "");
    take(&browser, "#pencil");
    press_art(&browser, 3, 3);
    browser.visit(&preview.address);
    assert_eq!(*drawn(&browser, &sandbox).get_pixel(3, 3), INK);

    sandbox.save(ART, &art(80, 16, 2));
    browser.awaits_text("#notices", "changed on the disk after");
    browser.click("#save");
    browser.awaits_text("#notices", "nothing was saved");
    assert_looks_same(&sandbox.load(ART), &art(80, 16, 2));
    browser.click("text=Use the one on the disk");
    assert_eq!(drawn(&browser, &sandbox), art(80, 16, 2));
}
