//! Painting on the page's map, and what `blobtile render` makes of the same cells.

use std::collections::BTreeSet;

use image::{Rgba, RgbaImage};
use serde_json::json;

use super::browser::Browser;
use super::preview::eventually;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, noise};

pub(super) type Cell = (u32, u32);

/// Noise in which a pixel is opaque or clear: a canvas rounds the colours of those in between.
pub(super) fn art(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut art = noise(width, height, seed);
    art.pixels_mut().for_each(|pixel| {
        *pixel = if pixel[3] < 40 { Rgba([0; 4]) } else { Rgba([pixel[0], pixel[1], pixel[2], 255]) }
    });
    art
}

/// The page's map, and the cells that a test expects to be painted on it.
pub(super) struct Map<'a> {
    pub(super) browser: &'a Browser,
    pub(super) size: Cell,
    pub(super) cells: BTreeSet<Cell>,
}

impl<'a> Map<'a> {
    pub(super) fn empty(browser: &'a Browser, size: Cell) -> Self {
        browser.choose("#size", &format!("{}×{}", size.0, size.1));
        browser.choose("#sample", "Empty");
        browser.click("#stage-fit");
        Self { browser, size, cells: BTreeSet::new() }
    }

    /// The middle of a cell in the window.
    pub(super) fn point(&self, (x, y): Cell) -> [f64; 2] {
        let [left, top, width, height] = self.browser.exact_bounds("#cells");
        let share = |at: u32, of: u32| (f64::from(at) + 0.5) / f64::from(of);
        [left + width * share(x, self.size.0), top + height * share(y, self.size.1)]
    }

    pub(super) fn hover(&self, cell: Cell) {
        let [x, y] = self.point(cell);
        self.browser.call(json!(["mouse.move", x, y]));
    }

    /// Along a row or a column, in one jump of the mouse.
    pub(super) fn drag(&mut self, from: Cell, to: Cell, button: &str) {
        self.hover(from);
        self.browser.call(json!(["mouse.down", { "button": button }]));
        self.hover(to);
        self.browser.call(json!(["mouse.up", { "button": button }]));
        for cell in (from.0..=to.0).flat_map(|x| (from.1..=to.1).map(move |y| (x, y))) {
            if button == "left" {
                self.cells.insert(cell)
            } else {
                self.cells.remove(&cell)
            };
        }
    }

    /// A blot with holes, arms and a lone cell, and runs along the map's edges.
    pub(super) fn scribble(&mut self) {
        let (right, bottom) = (self.size.0 - 1, self.size.1 - 1);
        (2..7).for_each(|y| self.drag((2, y), (6 + y, y), "left"));
        for (from, to) in
            [((0, 0), (right, 0)), ((right, 3), (right, bottom)), ((4, 0), (4, 9)), ((0, bottom), (0, bottom))]
        {
            self.drag(from, to, "left");
        }
        self.drag((6, 4), (7, 4), "right");
        self.drag((3, 3), (3, 3), "right");
    }

    pub(super) fn rendered(&self, sandbox: &Sandbox, arguments: &str) -> RgbaImage {
        let row = |y| (0..self.size.0).map(move |x| if self.cells.contains(&(x, y)) { '#' } else { '.' }).chain(['\n']);
        sandbox.write("map.txt", (0..self.size.1).flat_map(row).collect::<String>());
        let _ = std::fs::remove_dir_all(sandbox.path("rendered"));
        sandbox.succeeds(&format!("render --map map.txt -o rendered {arguments}"));
        sandbox.load(&format!("rendered/{}", sandbox.files("rendered").keys().next().unwrap()))
    }

    pub(super) fn canvas(&self) -> RgbaImage {
        self.browser.picture("canvas", "#map")
    }

    /// The canvas is, or soon becomes, what `render` draws with these arguments.
    #[track_caller]
    pub(super) fn shows(&self, sandbox: &Sandbox, arguments: &str) {
        let expected = self.rendered(sandbox, arguments);
        eventually(|| self.canvas() == expected);
        assert_looks_same(&self.canvas(), &expected);
    }
}
