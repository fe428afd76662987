//! A pack's own `preview.html`, and users' text on both painting pages.

use serde_json::json;

use super::browser::{Browser, desktop, phone};
use super::map::{Map, art};
use super::preview::Preview;
use crate::support::Sandbox;

const ART: &str = "a.minitiles.png";
const NAME: &str = "<img src=x onerror=alert(1)><!--<script> & {title} '\"";
const AUTHOR: &str = "</script><script>alert(2)</script></title><i>me";

fn unpack(sandbox: &Sandbox, zip: &str) {
    sandbox.unzip(zip).into_iter().for_each(|(name, bytes)| sandbox.write(&format!("unpacked/{name}"), bytes));
}

fn open_unpacked(sandbox: &Sandbox, options: serde_json::Value) -> Browser {
    let browser = Browser::offline(options, &sandbox.path("unpacked/preview.html"));
    browser.wait_for("#brushes input");
    browser
}

#[test]
fn a_packs_page_is_small_and_holds_nothing_of_the_server() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.succeeds("art/dirt.minitiles.png --folder");
    let page = sandbox.text("out/dirt/preview.html");
    assert!(page.len() < 64_000, "{} bytes", page.len());
    assert!(!page.contains("fetch(") && !page.contains("://"));
}

#[test]
#[ignore = "needs Chromium"]
fn it_paints_from_an_unpacked_zip_with_no_network() {
    let (sandbox, arguments) = (Sandbox::new(), format!("{ART} --extrude 1"));
    sandbox.save(ART, &art(80, 16, 1));
    sandbox.succeeds(&arguments);
    unpack(&sandbox, "out/a.zip");
    let browser = open_unpacked(&sandbox, desktop());
    let mut map = Map::empty(&browser, (24, 16));
    map.scribble();
    map.shows(&sandbox, &arguments);
    assert_eq!(browser.call(json!(["requests"])).as_array().unwrap().len(), 1);
    assert!(browser.texts("#download, #art").is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn a_name_full_of_html_is_shown_as_text() {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &art(80, 16, 1));
    sandbox.succeeds(&[ART, "--name", NAME]);
    unpack(&sandbox, &format!("out/{}", sandbox.files("out").keys().next().unwrap()));
    let browser = open_unpacked(&sandbox, phone());
    assert_eq!(browser.texts("title, h1, #brushes, #where"), [NAME; 4]);
    assert!(browser.texts("img").is_empty());
    assert_eq!(browser.call(json!(["overflow"])), 0);
}

#[test]
#[ignore = "needs Chromium"]
fn credits_and_errors_full_of_html_are_shown_as_text() {
    let sandbox = Sandbox::new();
    sandbox.save(ART, &art(80, 16, 1));
    let manifest = format!("[[pack]]\nname = 'p'\nauthor = '{AUTHOR}'\n[[pack.terrain]]\nart = '{ART}'\n");
    sandbox.write("blobtile.toml", &manifest);
    sandbox.succeeds("build");
    unpack(&sandbox, "out/p.zip");
    assert!(open_unpacked(&sandbox, desktop()).text("#about").ends_with(AUTHOR));

    let preview = Preview::start(&sandbox, "blobtile.toml");
    let browser = Browser::painting(&desktop(), &preview.address);
    assert!(browser.text("#about").ends_with(AUTHOR));
    sandbox.write("blobtile.toml", format!("{manifest}from = '<i>slanted</i>'\n"));
    browser.awaits_text("#notices", "<i>slanted</i>");
    assert!(browser.texts("#notices i, aside i").is_empty());
}

fn starter_page(options: serde_json::Value) -> (Sandbox, Browser) {
    let sandbox = Sandbox::with_starter_art();
    sandbox.succeeds("art/dirt.minitiles.png");
    unpack(&sandbox, "out/dirt.zip");
    let browser = open_unpacked(&sandbox, options);
    (sandbox, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn after_back_the_controls_say_what_the_page_shows() {
    let (_sandbox, browser) = starter_page(desktop());
    browser.choose("#backdrop", "Light");
    browser.click("#grid");
    browser.click("#four");
    browser.call(json!(["goto", "about:blank"]));
    browser.call(json!(["goBack"]));
    browser.wait_for("#brushes input");
    let is_on = |selector: &str| browser.call(json!(["isChecked", selector])) == true;
    assert_eq!([is_on("#grid"), is_on("#four")], [browser.shows("#lines"), browser.shows("#sides")]);
    let is_light =
        browser.call(json!(["style", "#stage-world", "backgroundImage"])).to_string().contains("243, 243, 240");
    assert_eq!(browser.call(json!(["inputValue", "#backdrop"])) == "light", is_light);
}

#[test]
#[ignore = "needs Chromium"]
fn a_screen_of_320_px_has_cells_for_a_finger_and_a_whole_explorer() {
    let mut options = phone();
    (options["viewport"]["width"], options["deviceScaleFactor"]) = (320.into(), 1.into());
    let (_sandbox, browser) = starter_page(options);
    let size = browser.call(json!(["inputValue", "#size"]));
    let columns: f64 = size.as_str().unwrap().split('×').next().unwrap().parse().unwrap();
    assert!(browser.exact_bounds("#cells")[2] / columns >= 24.0);
    assert_eq!(browser.call(json!(["overflow"])), 0);
    let [around, facts, fact] = ["#around", "dl", "dl div >> nth=0"].map(|selector| browser.bounds(selector));
    assert!(around[0] + around[2] <= facts[0] && facts[0] + facts[2] <= 320.0 && fact[3] < 24.0);
}

#[test]
#[ignore = "needs Chromium"]
fn forced_colours_show_which_toggles_are_on() {
    let mut options = desktop();
    options["forcedColors"] = "active".into();
    let (_sandbox, browser) = starter_page(options);
    for (toggle, face) in [("#grid", "label:has(#grid)"), ("#around [aria-label=N]", "#around [aria-label=N]")] {
        let before = browser.call(json!(["style", face, "backgroundColor"]));
        browser.click(toggle);
        assert_ne!(browser.call(json!(["style", face, "backgroundColor"])), before, "{toggle}");
    }
}
