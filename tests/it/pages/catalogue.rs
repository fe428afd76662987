//! The packs page in Chromium.

use serde_json::{Value, json};

use super::browser::{Browser, desktop, phone};
use crate::support::Sandbox;

const NAME: &str = "Tom & Jerry's #1 100% é";
const AUTHOR: &str = "<img src=x onerror=alert(1)></dd><!-- unbroken_unbroken_unbroken_unbroken_unbroken_unbroken";

fn open(mut options: Value, runs_scripts: bool) -> (Sandbox, Browser) {
    let sandbox = Sandbox::with_starter_art();
    let terrain = "[[pack.terrain]]\nart = 'art/dirt.minitiles.png'";
    let plain =
        format!("[[pack]]\nname = 'dirt'\nversion = '1.2.0'\nlicense = 'CC0-1.0'\nengines = ['tiled']\n{terrain}");
    sandbox.write("blobtile.toml", format!("{plain}\n[[pack]]\nname = \"{NAME}\"\nauthor = '{AUTHOR}'\n{terrain}"));
    sandbox.succeeds("build");
    options["javaScriptEnabled"] = runs_scripts.into();
    let browser = Browser::offline(options, &sandbox.path("out/index.html"));
    (sandbox, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn it_shows_each_pack_with_no_network_or_script() {
    let (sandbox, browser) = open(desktop(), false);
    assert_eq!(browser.call(json!(["requests"])).as_array().unwrap().len(), 1);
    assert_eq!(browser.call(json!(["style", "search", "display"])), "none");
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
    let (_sandbox, browser) = open(phone(), false);
    assert!(browser.texts("h2").contains(&NAME.into()) && browser.texts("dd").contains(&AUTHOR.into()));
    assert_eq!(browser.texts("img").len(), 2);
    assert_eq!(browser.call(json!(["overflow"])), 0);
    for card in ["article:first-child", "article:last-child"] {
        let [left, _, width, height] = browser.bounds(&format!("{card} a[download]"));
        assert!(left >= 0.0 && left + width <= 360.0 && (44.0..60.0).contains(&height), "{left} {width} {height}");
        let [left, _, width, _] = browser.bounds(&format!("{card} dd:last-child"));
        assert!(left + width <= 360.0);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn its_links_lead_to_the_files() {
    let (sandbox, browser) = open(desktop(), false);
    for (words, file) in [("1.2.0", "dirt-1.2.0.zip".to_owned()), ("Jerry", format!("{NAME}.zip"))] {
        browser.call(json!(["download", format!("article:has-text('{words}') a[download]"), sandbox.path("got.zip")]));
        assert!(sandbox.read("got.zip") == sandbox.read(&format!("out/{file}")), "{file}");
    }
    let sums = browser.call(json!(["property", "header a", "href"]));
    assert_eq!(sums, format!("file://{}", sandbox.path("out/SHA256SUMS").display()));
}

#[test]
#[ignore = "needs Chromium"]
fn the_filter_narrows_the_list_and_each_pack_has_a_link_and_a_page() {
    let (_sandbox, browser) = open(phone(), true);
    browser.click("search input");
    ["J", "e", "r", "Space", "1", "6", "x", "1", "6"].iter().for_each(|key| browser.press(key));
    assert_eq!((browser.texts("article:visible h2"), browser.text("output")), (vec![NAME.into()], "1 of 2".into()));
    browser.click("article:visible h2 a");
    assert_eq!(browser.text("article:target h2"), NAME);
    browser.click("article:visible a:has-text('Try it')");
    browser.wait_for("canvas");
    assert!(browser.text("h1").contains(NAME));
}
