//! The bitmask explorer in Chromium, against the rules.

use image::imageops::{FilterType, resize};
use serde_json::json;

use super::browser::{Browser, desktop};
use super::map::{Map, art};
use super::preview::Preview;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop};
use crate::support::rules::{Grid, kind, masks, quarter_of, raw_mask, reduce};

const ART: &str = "a.minitiles.png";
const NEIGHBOURS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];

fn open(options: &str) -> (Sandbox, Preview, Browser) {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &art(80, 16, 3));
    let preview = Preview::start(&sandbox, &format!("{ART} {options}"));
    let browser = Browser::painting(&desktop(), &preview.address);
    browser.click("#tab-bitmask");
    (sandbox, preview, browser)
}

/// Presses the neighbours in which the explorer differs from a raw mask.
fn set(browser: &Browser, raw: u8) {
    let differing = raw ^ browser.text("#raw").parse::<u8>().unwrap();
    for bit in (0..8).filter(|bit| differing >> bit & 1 == 1) {
        browser.call(json!(["press", format!("#around [aria-label={}]", NEIGHBOURS[bit]), "Enter"]));
    }
}

fn kinds(mask: u8) -> [&'static str; 4] {
    [0, 1, 2, 3].map(|corner| match kind(mask, corner) {
        "outer" => "outer corner",
        "v_edge" => "vertical edge",
        "h_edge" => "horizontal edge",
        "inner" => "inner corner",
        solid => solid,
    })
}

fn four_bits(raw: u8) -> u8 {
    (0..4).map(|side| (raw >> (2 * side) & 1) << side).sum()
}

#[test]
#[ignore = "needs Chromium"]
fn all_256_states_follow_the_rules() {
    let (sandbox, _preview, browser) = open("");
    let tiles = Grid::named("minitiles").compose(&sandbox.load(ART), None);
    // In Gray code each state is one press from the last.
    for raw in (0..=255_u8).map(|count| count ^ (count >> 1)) {
        set(&browser, raw);
        let mask = reduce(raw);
        let hidden: Vec<_> = (0..8).filter(|bit| (raw ^ mask) >> bit & 1 == 1).map(|bit| NEIGHBOURS[bit]).collect();
        let index = masks().iter().position(|&own| own == mask).unwrap();
        let (column, row) = (index % 12, index / 12);
        let hidden = if hidden.is_empty() { "none".into() } else { hidden.join(" ") };
        let mut expected =
            vec![raw.to_string(), hidden, mask.to_string(), four_bits(raw).to_string(), index.to_string()];
        expected.extend(kinds(raw).map(String::from));
        expected.push(format!("column {column}, row {row}"));
        assert_eq!(browser.texts("dd, #quarters li, #cell"), expected);
        assert_eq!(browser.rectangles("#sheet-lit"), [[16 * column, 16 * row, 16, 16].map(|n| n as f64)]);
        let middle = crop(&browser.picture("canvas", "#near"), 32, 32, 32, 32);
        assert_looks_same(&middle, &resize(&tiles[&mask], 32, 32, FilterType::Nearest));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn its_numbers_are_those_of_the_packs_own_table() {
    for (layout, bits) in [("edge16", 0b0101_0101), ("edge16-solid", 0b0101_0101), ("dual-grid", 0b1010_1010)] {
        let (sandbox, _preview, browser) = open(&format!("--to {layout}"));
        sandbox.succeeds(&format!("{ART} --to {layout} --folder"));
        let table = sandbox.text("out/a/bitmask_table.csv");
        browser.call(json!(["press", "#around button:visible >> nth=0", "Enter"]));
        let others = browser.text("#raw").parse::<u8>().unwrap() & !bits;
        assert_eq!(browser.texts("#around button:visible").len(), 4);
        // A dual grid's empty tile is never drawn.
        for raw in (u8::from(layout == "dual-grid")..=255).filter(|raw| raw & !bits == others) {
            set(&browser, raw);
            let is_its_row = |row: &Vec<&str>| row[12].split(' ').any(|own| own == raw.to_string());
            let row = table.lines().map(|line| line.split(',').collect()).find(is_its_row).unwrap();
            let cell = format!("column {}, row {}", row[1], row[2]);
            assert_eq!(browser.texts("#raw, #mask, #index, #cell"), [&raw.to_string(), row[3], row[0], &cell]);
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_4_bit_view_leaves_only_the_sides() {
    let (_sandbox, _preview, browser) = open("");
    browser.click("#four");
    assert_eq!(browser.texts("#around button:visible"), ["1", "2", "4", "8"]);
    assert_eq!(browser.texts("#raw, #sides"), ["20", "6"]);
}

#[test]
#[ignore = "needs Chromium"]
fn a_cell_that_is_erased_is_no_longer_described() {
    let (_sandbox, _preview, browser) = open("");
    let mut map = Map::empty(&browser, (24, 16));
    map.drag((3, 3), (3, 3), "left");
    assert_eq!(browser.texts("#where, #mask"), ["a at 3, 3", "0"]);
    map.drag((3, 3), (3, 3), "right");
    assert_eq!(browser.texts("#where, #mask"), ["nothing at 3, 3", "–"]);
    browser.press("Control+z");
    assert_eq!(browser.text("#where"), "a at 3, 3");
}

#[test]
#[ignore = "needs Chromium"]
fn pointing_explains_a_cell_and_lights_the_pieces_that_it_is_made_of() {
    let (sandbox, _preview, browser) = open("");
    let (source, mut map) = (sandbox.load(ART), Map::empty(&browser, (24, 16)));
    let tiles = Grid::named("minitiles").compose(&source, None);
    map.scribble();
    for &(x, y) in map.cells.iter().filter(|cell| cell.0 < 7) {
        map.hover((x, y));
        let raw = raw_mask(|x, y| map.cells.contains(&(x as u32, y as u32)), x as i32, y as i32);
        assert_eq!(browser.texts("#where, #raw"), [format!("a at {x}, {y}"), raw.to_string()]);
        assert_eq!(browser.texts("#quarters li"), kinds(raw));
        let lit = browser.rectangles("#art-lit");
        assert_eq!(lit.len(), 4);
        for [x, y, width, height] in lit.iter().map(|rect| rect.map(|n| n as u32)) {
            let corner = (x / 8 % 2 + y / 8 * 2) as usize;
            assert_looks_same(&crop(&source, x, y, width, height), &quarter_of(&tiles[&reduce(raw)], corner, None));
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_control_has_a_name() {
    let (_sandbox, _preview, browser) = open("");
    let roles = ["button", "checkbox", "radio", "combobox", "textbox", "spinbutton", "application", "tab ", "img"];
    browser.call(json!(["evaluate", "document.querySelectorAll('details').forEach((group) => (group.open = true))"]));
    for tab in ["terrain", "pack", "bitmask"] {
        browser.click(&format!("#tab-{tab}"));
        let outline = browser.call(json!(["outline"]));
        let lines = outline.as_str().unwrap().lines().map(|line| line.trim_start_matches([' ', '-', '\'']));
        let controls: Vec<_> = lines.filter(|line| roles.iter().any(|role| line.starts_with(role))).collect();
        assert!(controls.len() > 20 && controls.iter().all(|line| line.contains('"')), "{controls:#?}");
    }
}
