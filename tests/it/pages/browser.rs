//! A page in a browser, worked through `tests/browser/driver.mjs`.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use image::RgbaImage;
use serde_json::{Value, json};

use super::preview::eventually;
use crate::support::{Sandbox, in_repository};

pub(super) struct Browser(RefCell<Child>);

/// Playwright's options for a page.
pub(super) fn desktop() -> Value {
    json!({ "viewport": { "width": 1440, "height": 900 } })
}

pub(super) fn phone() -> Value {
    json!({ "viewport": { "width": 360, "height": 740 }, "deviceScaleFactor": 3, "isMobile": true, "hasTouch": true })
}

impl Browser {
    pub(super) fn new(options: &Value) -> Self {
        let mut node = Command::new("node");
        node.arg(in_repository("tests/browser/driver.mjs")).arg(options.to_string());
        Self(node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("Node.js is installed").into())
    }

    /// A file, with no network.
    pub(super) fn offline(mut options: Value, path: &Path) -> Self {
        options["offline"] = true.into();
        let browser = Self::new(&options);
        browser.call(json!(["goto", format!("file://{}", path.display())]));
        browser
    }

    /// A painting page, once it shows its pack.
    pub(super) fn painting(options: &Value, address: &str) -> Self {
        let browser = Self::new(options);
        browser.visit(address);
        browser
    }

    pub(super) fn visit(&self, address: &str) {
        self.call(json!(["goto", address]));
        self.wait_for("#brushes input");
        self.rests();
    }

    /// Waits until the studio has answered all that it was asked, and checked the art.
    #[track_caller]
    pub(super) fn rests(&self) {
        self.wait_for("body:not([aria-busy=true]):not(:has(#verdict[aria-busy=true]:visible))");
    }

    /// Hands files to the page's first file input.
    pub(super) fn pick(&self, sandbox: &Sandbox, files: &[&str]) {
        let paths: Vec<_> = files.iter().map(|file| sandbox.path(file)).collect();
        self.call(json!(["setInputFiles", "input[type=file] >> nth=0", paths]));
    }

    /// Types into a field, and leaves it.
    #[track_caller]
    pub(super) fn enter(&self, selector: &str, text: &str) {
        self.call(json!(["fill", selector, text]));
        self.press("Tab");
        self.rests();
    }

    /// The file that a button gives. The menu is opened for those that are in it.
    #[track_caller]
    pub(super) fn download(&self, sandbox: &Sandbox, selector: &str) -> Vec<u8> {
        if selector.starts_with("#download-") {
            self.click("#more");
        }
        self.call(json!(["download", selector, sandbox.path("downloaded")]));
        sandbox.read("downloaded")
    }

    pub(super) fn shows(&self, selector: &str) -> bool {
        self.call(json!(["isVisible", selector])) == true
    }

    /// Moves the mouse to a share of an element's width and height.
    pub(super) fn point_into(&self, selector: &str, across: f64, down: f64) {
        let [left, top, width, height] = self.bounds(selector);
        self.call(json!(["mouse.move", left + width * across, top + height * down]));
    }

    pub(super) fn tap(&self) {
        self.call(json!(["mouse.down"]));
        self.call(json!(["mouse.up"]));
    }

    /// A verb of the driver's and its arguments. Any error in the page's script fails the test.
    #[track_caller]
    pub(super) fn call(&self, call: Value) -> Value {
        let (mut driver, mut line) = (self.0.borrow_mut(), String::new());
        writeln!(driver.stdin.as_mut().unwrap(), "{call}").unwrap();
        BufReader::new(driver.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let mut answer: Value = serde_json::from_str(&line).expect("the driver runs; .ci/pages installs what it needs");
        assert!(answer["error"].is_null(), "{call}: {}", answer["error"]);
        answer["value"].take()
    }

    #[track_caller]
    pub(super) fn wait_for(&self, selector: &str) {
        self.call(json!(["waitForSelector", selector]));
    }

    #[track_caller]
    pub(super) fn click(&self, selector: &str) {
        self.call(json!(["click", selector]));
    }

    #[track_caller]
    pub(super) fn choose(&self, selector: &str, label: &str) {
        self.call(json!(["selectOption", selector, { "label": label }]));
    }

    /// Keys with spaces between them.
    pub(super) fn press(&self, keys: &str) {
        keys.split(' ').for_each(|key| drop(self.call(json!(["keyboard.press", key]))));
    }

    /// Of each element that the selector finds.
    pub(super) fn texts(&self, selector: &str) -> Vec<String> {
        serde_json::from_value(self.call(json!(["texts", selector]))).unwrap()
    }

    pub(super) fn text(&self, selector: &str) -> String {
        self.texts(selector).concat()
    }

    #[track_caller]
    pub(super) fn awaits_text(&self, selector: &str, words: &str) {
        assert!(eventually(|| self.text(selector).contains(words)), "{words:?} is not in {:?}", self.text(selector));
    }

    /// x, y, width and height in the window.
    pub(super) fn bounds(&self, selector: &str) -> [f64; 4] {
        let bounds = self.call(json!(["box", selector]));
        ["x", "y", "width", "height"].map(|key| bounds[key].as_f64().unwrap())
    }

    /// The same for a shape of an SVG, without its stroke.
    pub(super) fn exact_bounds(&self, selector: &str) -> [f64; 4] {
        serde_json::from_value(self.call(json!(["shape", selector]))).unwrap()
    }

    /// `canvas` gives a canvas's own pixels, and `photograph` what is on the screen.
    pub(super) fn picture(&self, verb: &str, selector: &str) -> RgbaImage {
        let png = BASE64_STANDARD.decode(self.call(json!([verb, selector])).as_str().unwrap()).unwrap();
        image::load_from_memory(&png).unwrap().into_rgba8()
    }

    /// The rectangles of an SVG path, as x, y, width and height, in order.
    pub(super) fn rectangles(&self, selector: &str) -> Vec<[f64; 4]> {
        let path = self.call(json!(["getAttribute", selector, "d"]));
        let rectangle = |text: &str| {
            let numbers: Vec<f64> = text.split([' ', 'h', 'v', 'z']).filter_map(|number| number.parse().ok()).collect();
            [numbers[0], numbers[1], numbers[2], numbers[3]]
        };
        path.as_str().unwrap().split('M').skip(1).map(rectangle).collect()
    }
}

impl Drop for Browser {
    /// Waiting closes the driver's stdin, at which it closes Chromium.
    fn drop(&mut self) {
        self.0.get_mut().wait().unwrap();
    }
}
