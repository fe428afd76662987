//! The packs page in Chromium.

use serde_json::{Value, json};

use super::browser::{Browser, desktop, phone};
use crate::support::Sandbox;

const NAME: &str = "Tom & Jerry's #1 100% é";
const AUTHOR: &str = "<img src=x onerror=alert(1)></dd><!-- unbroken_unbroken_unbroken_unbroken_unbroken_unbroken";

fn open(mut options: Value) -> (Sandbox, Browser) {
    let sandbox = Sandbox::with_starter_art();
    let terrain = "[[pack.terrain]]\nart = 'art/dirt.minitiles.png'";
    let plain =
        format!("[[pack]]\nname = 'dirt'\nversion = '1.2.0'\nlicense = 'CC0-1.0'\nengines = ['tiled']\n{terrain}");
    sandbox.write("blobtile.toml", format!("{plain}\n[[pack]]\nname = \"{NAME}\"\nauthor = '{AUTHOR}'\n{terrain}"));
    sandbox.succeeds("build");
    options["javaScriptEnabled"] = false.into();
    let browser = Browser::offline(options, &sandbox.path("out/index.html"));
    (sandbox, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn it_shows_each_pack_with_no_network_or_script() {
    let (sandbox, browser) = open(desktop());
    assert_eq!(browser.call(json!(["requests"])).as_array().unwrap().len(), 1);
    assert!(browser.texts("script").is_empty());
    let card = browser.text("article:has-text('1.2.0')");
    let size = format!("{} kB", sandbox.read("out/dirt-1.2.0.zip").len().div_ceil(1000));
    for fact in ["dirt", "CC0-1.0", "Tiled", "16×16", &size] {
        assert!(card.contains(fact), "{fact} is not in {card}");
    }
    assert_eq!(browser.call(json!(["property", "img", "naturalWidth"])), 18 * 16);
    assert_eq!(browser.call(json!(["style", "img", "imageRendering"])), "pixelated");
}

#[test]
#[ignore = "needs Chromium"]
fn users_text_stays_text_and_fits_a_phone() {
    let (_sandbox, browser) = open(phone());
    assert!(browser.texts("h2").contains(&NAME.into()) && browser.texts("dd").contains(&AUTHOR.into()));
    assert_eq!(browser.texts("img").len(), 2);
    assert_eq!(browser.call(json!(["overflow"])), 0);
    for card in ["article:first-child", "article:last-child"] {
        let [left, _, width, height] = browser.bounds(&format!("{card} a"));
        assert!(left >= 0.0 && left + width <= 360.0 && (44.0..60.0).contains(&height), "{left} {width} {height}");
        let [left, _, width, _] = browser.bounds(&format!("{card} dd:last-child"));
        assert!(left + width <= 360.0);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn its_links_lead_to_the_files() {
    let (sandbox, browser) = open(desktop());
    for (words, file) in [("1.2.0", "dirt-1.2.0.zip".to_owned()), ("Jerry", format!("{NAME}.zip"))] {
        browser.call(json!(["download", format!("article:has-text('{words}') a"), sandbox.path("got.zip")]));
        assert!(sandbox.read("got.zip") == sandbox.read(&format!("out/{file}")), "{file}");
    }
    let sums = browser.call(json!(["property", "header a", "href"]));
    assert_eq!(sums, format!("file://{}", sandbox.path("out/SHA256SUMS").display()));
}
