//! Starting a project, choosing layouts and setting options in Chromium.

use image::{Rgba, RgbaImage};
use serde_json::json;

use super::browser::{Browser, desktop};
use super::map::{Map, art};
use super::preview::Preview;
use super::projects::mixed_picture;
use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

fn open(sandbox: &Sandbox, arguments: &str) -> (Preview, Browser) {
    let (preview, browser) = (Preview::start(sandbox, arguments), Browser::new(&desktop()));
    browser.call(json!(["goto", preview.address]));
    browser.wait_for("main:visible");
    (preview, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn the_form_sets_names_order_bases_colours_and_engines() {
    let sandbox = Sandbox::with_starter_art();
    let (_preview, browser) = open(&sandbox, "art/grass.quarters-20.png art/dirt.minitiles.png");
    browser.choose("#terrain-form-over", "dirt");
    browser.enter("#terrain-form-name", "lawn");
    browser.click("#later");
    let [red, green, blue, _] = sandbox.load("art/grass.quarters-20.png").get_pixel(36, 4).0;
    let old = format!("#{red:02x}{green:02x}{blue:02x}");
    browser.rests();
    browser.click(&format!("[aria-label='Change {old}']"));
    browser.enter("#terrain-form-recolor [aria-label='Its value']", "#aa5500");
    browser.click("#tab-pack");
    browser.click("#pack-form-engines [value=unity]");
    browser.enter("#pack-form-extrude", "2");

    let terrains = format!(
        "[[pack.terrain]]\nart = 'art/dirt.minitiles.png'\n[[pack.terrain]]\nart = 'art/grass.quarters-20.png'\nname = 'lawn'\nover = 'dirt'\nrecolor = {{ '{old}' = '#aa5500' }}"
    );
    sandbox.write(
        "blobtile.toml",
        format!("[[pack]]\nname = 'tiles'\nextrude = 2\nengines = 'godot,tiled,ldtk'\n{terrains}"),
    );
    sandbox.succeeds("build");
    assert!(browser.download(&sandbox, "#download") == sandbox.read("out/tiles.zip"));
    let sheet = browser.download(&sandbox, "#download-sheet");
    assert!(sheet == sandbox.unzip("out/tiles.zip")["lawn.png"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_fault_stands_at_its_field_and_its_remedy_is_a_button() {
    let sandbox = Sandbox::with_starter_art();
    let (_preview, browser) = open(&sandbox, "art/blocks/waves.rpgmaker-a2.png");
    browser.click("#terrain-form button:text-is('Set frames 4')");
    browser.awaits_text("#reading", "4 frames");
    browser.enter("#terrain-form-variants", "0");
    browser.awaits_text("#terrain-form-variants-fault", "the limit is 1 to");
    assert_eq!(browser.call(json!(["getAttribute", "#terrain-form-variants", "aria-invalid"])), "true");
    browser.enter("#terrain-form-variants", "");
    assert_eq!(browser.text(".fault"), "");
}

#[test]
#[ignore = "needs Chromium"]
fn an_uncertain_layout_is_chosen_among_painted_maps() {
    let sandbox = Sandbox::new();
    sandbox.save("vague.png", &art(80, 16, 1));
    let (_preview, browser) = open(&sandbox, "vague.png");
    let card = "#choices button:has(b:text-is('minitiles'))";
    let mut map = Map { browser: &browser, size: (9, 5), cells: Default::default() };
    for (y, row) in (0..).zip([".#####..#", "#######..", "###.#####", "#######.#", "..####..#"]) {
        map.cells.extend((0..).zip(row.chars()).filter(|(_, cell)| *cell == '#').map(|(x, _)| (x, y)));
    }
    browser.wait_for(card);
    assert_looks_same(
        &browser.picture("canvas", &format!("{card} canvas")),
        &map.rendered(&sandbox, "vague.png --from minitiles"),
    );
    assert_ne!(browser.text("#verdict"), "No seams found");
    browser.click(card);
    browser.awaits_text("#reading", "minitiles");
    sandbox.succeeds("vague.png --from minitiles");
    assert!(browser.download(&sandbox, "#download") == sandbox.read("out/vague.zip"));
}

#[test]
#[ignore = "needs Chromium"]
fn scanned_terrains_are_ticked_dragged_and_corrected_on_the_art() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.save("world.png", &mixed_picture(&sandbox));
    let (_preview, browser) = open(&sandbox, "world.png");
    browser.click("#found-list input >> nth=0");
    let point = |x: f64, y: f64| browser.point_into("#art-world", x / 272.0, y / 160.0);
    let bits = || browser.rectangles("#art-found g >> nth=1 >> path >> nth=1").len();
    let before = bits();
    // The first tile is the top of a column, so its north side is open.
    point(40.0, 82.0);
    browser.tap();
    assert_eq!(bits(), before + 1);
    browser.tap();
    point(40.0, 88.0);
    browser.call(json!(["mouse.down"]));
    point(56.0, 88.0);
    browser.call(json!(["mouse.up"]));
    assert_eq!(bits(), before);
    browser.click("#found-use");
    browser.wait_for("#map");
    sandbox.succeeds("world.png --from godot --tile-size 16 --at 3,5 --name world-02");
    assert!(browser.download(&sandbox, "#download") == sandbox.read("out/world-02.zip"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_template_and_a_texture_give_the_art_that_new_draws() {
    let sandbox = Sandbox::new();
    sandbox.save("moss.png", &RgbaImage::from_fn(24, 24, |x, y| Rgba([x as u8, 120, y as u8, 255])));
    let (_preview, browser) = open(&sandbox, "");
    browser.choose("#template-layout", "rpgmaker-a2");
    browser.click("text=Blank template");
    browser.awaits_text("#file", "terrain.rpgmaker-a2.png");
    sandbox.succeeds("new terrain --from rpgmaker-a2 -o blank");
    assert!(browser.download(&sandbox, "#download-art") == sandbox.read("blank/terrain.rpgmaker-a2.png"));

    browser.click("#more");
    browser.click("#close-project");
    browser.call(json!(["choose", "#template-texture", sandbox.path("moss.png")]));
    browser.awaits_text("#file", "48×72");
    sandbox.succeeds("new terrain --from rpgmaker-a2 --texture moss.png -o mossy");
    assert!(browser.download(&sandbox, "#download-art") == sandbox.read("mossy/terrain.rpgmaker-a2.png"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_map_is_downloaded_as_render_draws_it() {
    let sandbox = Sandbox::with_starter_art();
    let (_preview, browser) = open(&sandbox, "art/dirt.minitiles.png");
    let mut map = Map::empty(&browser, (24, 16));
    map.scribble();
    (0..4).for_each(|_| browser.click("#stage-in"));
    let picture = image::load_from_memory(&browser.download(&sandbox, "#download-map")).unwrap().into_rgba8();
    assert_looks_same(&picture, &map.rendered(&sandbox, "art/dirt.minitiles.png"));
}

#[test]
#[ignore = "needs Chromium"]
fn a_broken_manifest_opens_the_page_and_can_be_mended_there() {
    let sandbox = Sandbox::with_starter_art();
    let manifest = "[[pack]]\n[[pack.terrain]]\nart = 'art/dirt.minitiles.png'\n";
    sandbox.write("blobtile.toml", format!("{manifest}scale = \n"));
    let (_preview, browser) = open(&sandbox, ".");
    browser.awaits_text("#notices", "line 4");
    browser.enter("#manifest", manifest);
    browser.wait_for("#map");
    browser.click("#save");
    assert!(super::preview::eventually(|| sandbox.text("blobtile.toml") == manifest));
}
