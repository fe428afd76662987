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
        let mut expected = vec![raw.to_string(), hidden, mask.to_string(), four_bits(raw).to_string()];
        expected.extend(kinds(raw).map(String::from));
        expected.push(format!("cell {index}: column {column}, row {row}"));
        assert_eq!(browser.texts("dd, #quarters li, #cell"), expected);
        assert_eq!(browser.rectangles("#sheet path + path"), [[16 * column, 16 * row, 16, 16].map(|n| n as f64)]);
        let middle = crop(&browser.picture("canvas", "#near"), 32, 32, 32, 32);
        assert_looks_same(&middle, &resize(&tiles[&mask], 32, 32, FilterType::Nearest));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_16_tile_pack_opens_in_4_bit_mode() {
    let (_sandbox, _preview, browser) = open("--to edge16");
    assert_eq!(browser.texts("#around button:enabled"), ["1", "2", "4", "8"]);
    assert_eq!(browser.call(json!(["isVisible", "#reduced"])), false);
    browser.click("#around [aria-label=N]");
    for raw in (0..=255).filter(|raw| raw & 0b1010_1010 == 0) {
        set(&browser, raw);
        let bits = four_bits(raw);
        let cell = format!("cell {bits}: column {}, row {}", bits % 4, bits / 4);
        assert_eq!(browser.texts("#sides, #cell"), [bits.to_string(), cell]);
        assert_eq!(browser.texts("#quarters li"), kinds(raw));
    }
    browser.click("#four");
    assert_eq!(browser.texts("#around button:enabled"), ["1", "2", "4", "8", "16", "32", "64", "128"]);
}

#[test]
#[ignore = "needs Chromium"]
fn pointing_explains_a_cell_and_lights_the_pieces_that_it_is_made_of() {
    for layout in ["blob", "dual-grid"] {
        let (sandbox, _preview, browser) = open(&format!("--to {layout}"));
        let (source, mut map) = (sandbox.load(ART), Map::empty(&browser, (24, 16)));
        let tiles = Grid::named("minitiles").compose(&source, None);
        map.scribble();
        for &(x, y) in map.cells.iter().filter(|cell| cell.0 < 7) {
            map.hover((x, y));
            let raw = raw_mask(|x, y| map.cells.contains(&(x as u32, y as u32)), x as i32, y as i32);
            assert_eq!(browser.texts("#where, #raw"), [format!("a at {x}, {y}"), raw.to_string()]);
            assert_eq!(browser.texts("#quarters li"), kinds(raw));
            let lit = browser.rectangles("#art path:nth-of-type(2)");
            assert_eq!(lit.len(), 4);
            for (corner, [x, y, width, height]) in lit.iter().map(|rect| rect.map(|n| n as u32)).enumerate() {
                assert_looks_same(&crop(&source, x, y, width, height), &quarter_of(&tiles[&reduce(raw)], corner, None));
            }
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_control_has_a_name() {
    let (_sandbox, _preview, browser) = open("");
    let outline = browser.call(json!(["outline"]));
    let roles = ["button", "checkbox", "radio", "combobox", "application", "link", "img"];
    let lines = outline.as_str().unwrap().lines().map(|line| line.trim_start_matches([' ', '-', '\'']));
    let controls: Vec<_> = lines.filter(|line| roles.iter().any(|role| line.starts_with(role))).collect();
    assert!(controls.len() > 20 && controls.iter().all(|line| line.contains('"')), "{controls:#?}");
}
