//! Packs of every kind of terrain, each with a map and the picture that `render` draws of it.

use std::collections::{BTreeSet, HashMap};

use image::imageops::{overlay, replace};
use image::{Rgba, RgbaImage};

use super::field::Field;
use super::godot::PROJECT;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, noise};

/// The variants of a tile are the same but for one pixel, which has this red and green and their number as its blue.
const MARK: [u8; 2] = [255, 1];

pub(super) struct Scenery {
    pub(super) name: &'static str,
    /// The art's files and options, as on a command line.
    art: String,
    /// Each terrain with the cells that it is painted on, lowest first. Each lies wherever a later one does.
    pub(super) layers: Vec<(String, Field)>,
    /// Whether the first of those covers the whole map.
    pub(super) has_ground: bool,
    pub(super) is_dual: bool,
    pub(super) is_isometric: bool,
    pub(super) cell: (u32, u32),
    /// The map's columns and rows.
    pub(super) size: (i32, i32),
    /// How many variants must show.
    variants: usize,
}

/// A part of a sheet that an engine draws.
#[derive(serde::Deserialize)]
pub(super) struct Drawn {
    pub(super) sheet: String,
    /// Its left, top, width and height.
    pub(super) area: [u32; 4],
    /// Where its top left corner lies in the picture.
    pub(super) place: (i64, i64),
}

/// Noise whose pixels are clear or opaque, which every engine draws exactly.
pub(super) fn speckles(width: u32, height: u32, seed: u64, clear_below: u8) -> RgbaImage {
    let mut picture = noise(width, height, seed);
    for pixel in picture.pixels_mut() {
        pixel.0 = if pixel[3] < clear_below { [0; 4] } else { [pixel[0] / 2, pixel[1], pixel[2], 255] };
    }
    picture
}

/// Sixteen corner tiles, of which the one with no terrain is clear.
fn corner_art(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut art = speckles(4 * width, 4 * height, seed, 100);
    replace(&mut art, &RgbaImage::new(width, height), 0, 3 * i64::from(height));
    art
}

/// LPC's layout, whose last row has three more fills.
fn varied_art() -> RgbaImage {
    let mut art = speckles(24, 48, 7, 0);
    // With holes in it, the art has no second material.
    art.pixels_mut().step_by(5).for_each(|pixel| pixel.0 = [0; 4]);
    let mut fill = crop(&art, 8, 24, 8, 8);
    for (variant, (x, y)) in (0..).zip([(8, 24), (0, 40), (8, 40), (16, 40)]) {
        fill[(3, 3)] = Rgba([MARK[0], MARK[1], variant, 255]);
        replace(&mut art, &fill, x, y);
    }
    art
}

/// A sandbox with the art of them all.
pub(super) fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    for (file, picture) in [
        ("sea.fill", speckles(8, 8, 1, 0)),
        ("sand.dual-grid", corner_art(8, 8, 2)),
        ("rock.dual-grid", corner_art(8, 8, 3)),
        ("grass.minitiles", speckles(40, 8, 4, 100)),
        ("desert.dual-grid", speckles(32, 32, 5, 0)),
        ("moss.lpc", varied_art()),
        ("face", speckles(32, 10, 8, 0)),
        ("block.minitiles", speckles(80, 12, 9, 0)),
        ("snow.dual-grid", diamonds(corner_art(16, 8, 10))),
    ] {
        sandbox.save(&format!("{file}.png"), &picture);
    }
    sandbox
}

/// Clears what lies outside the diamonds of 16x8 pixels.
fn diamonds(mut art: RgbaImage) -> RgbaImage {
    for (x, y, pixel) in art.enumerate_pixels_mut() {
        if (2 * (x % 16)).abs_diff(15) + 2 * (2 * (y % 8)).abs_diff(7) > 16 {
            pixel.0 = [0; 4];
        }
    }
    art
}

pub(super) fn all() -> Vec<Scenery> {
    let diamonds = |scenery: Scenery| Scenery { is_isometric: true, cell: (16, 8), ..scenery };
    let thorough =
        |scenery: Scenery| Scenery { layers: vec![("block".into(), Field::thorough())], size: (63, 80), ..scenery };
    let shore = "sea.fill.png sand.dual-grid.png grass.minitiles.png";
    vec![
        Scenery::new("sand", "sand.dual-grid.png", &["sand"]).dual(),
        Scenery { variants: 4, ..Scenery::new("moss", "moss.lpc.png --extrude 1", &["moss"]).dual() },
        Scenery::new("desert", "desert.dual-grid.png", &["desert outside", "desert"]).dual().on_ground(),
        Scenery::new("sea", "sea.fill.png", &["sea"]),
        Scenery::new("lawn", "sea.fill.png grass.minitiles.png --over sea", &["sea", "grass"]).on_ground(),
        Scenery::new("beach", "sea.fill.png sand.dual-grid.png --over sea", &["sea", "sand"]).dual().on_ground(),
        Scenery::new("three", &format!("{shore} --meet sea,sand,grass"), &["sea", "sand", "grass"]).dual().on_ground(),
        Scenery::new(
            "four",
            &format!("rock.dual-grid.png {shore} --meet sea,sand,grass,rock"),
            &["sea", "sand", "grass", "rock"],
        )
        .dual()
        .on_ground(),
        Scenery::new("grass", "grass.minitiles.png --face face.png", &["grass"]),
        thorough(diamonds(Scenery::new(
            "block",
            "block.minitiles.png --grid isometric --tile-size 16x8 --skirt 4",
            &[],
        ))),
        diamonds(Scenery::new("snow", "snow.dual-grid.png --grid isometric --tile-size 16x8", &["snow"]).dual()),
    ]
}

impl Scenery {
    /// A random map, whose outermost cells stay free.
    pub(super) fn new(name: &'static str, art: &str, terrains: &[&str]) -> Self {
        let (size, mut rng) = ((18, 14), fastrand::Rng::with_seed(3));
        let mut layers: Vec<_> = terrains.iter().map(|&name| (name.to_owned(), Field(BTreeSet::new()))).collect();
        for cell in (1..size.1 - 1).flat_map(|y| (1..size.0 - 1).map(move |x| (x, y))) {
            let levels = terrains.len().max(2);
            let level = if levels == 2 { usize::from(rng.u8(..4) > 0) } else { rng.usize(..levels) };
            for (_, field) in layers.iter_mut().rev().skip(levels - 1 - level) {
                field.0.insert(cell);
            }
        }
        let (art, cell) = (format!("{art} --name {name}"), (8, 8));
        Self { name, art, layers, has_ground: false, is_dual: false, is_isometric: false, cell, size, variants: 0 }
    }

    pub(super) fn dual(self) -> Self {
        Self { is_dual: true, ..self }
    }

    pub(super) fn on_ground(mut self) -> Self {
        self.layers[0].1 = Field::filled(self.size.0, self.size.1);
        Self { has_ground: true, ..self }
    }

    pub(super) fn with_one_variant(self) -> Self {
        Self { variants: self.variants.min(1), ..self }
    }

    pub(super) fn has_meeting(&self) -> bool {
        self.art.contains("--meet")
    }

    /// Writes its pack into the project, and gives that engine's folder.
    pub(super) fn build(&self, sandbox: &Sandbox, engine: &str) -> String {
        build(sandbox, &self.art, engine);
        format!("{PROJECT}/{}/{engine}", self.name)
    }

    /// The cells at which a terrain is the highest.
    pub(super) fn showing(&self, level: usize) -> Field {
        let above = self.layers.get(level + 1).map(|(_, field)| field.0.clone()).unwrap_or_default();
        Field(&self.layers[level].1.0 - &above)
    }

    /// How far right of the picture's edge the box around the first tile begins.
    pub(super) fn indent(&self) -> i64 {
        let rows = i64::from(self.size.1) + i64::from(self.is_dual);
        if self.is_isometric { (rows - 1) * i64::from(self.cell.0) / 2 } else { 0 }
    }

    /// The top left corner of a tile in the picture.
    pub(super) fn place_of(&self, x: i32, y: i32) -> (i64, i64) {
        let [x, y, width, height]: [i64; 4] = [x.into(), y.into(), self.cell.0.into(), self.cell.1.into()];
        if self.is_isometric {
            (self.indent() + (x - y) * width / 2, (x + y) * height / 2)
        } else {
            (x * width, y * height)
        }
    }

    /// The middle of a cell in the picture. On a dual grid, that is the south-east corner of the tile of its number.
    pub(super) fn middle_of(&self, x: i32, y: i32) -> (i64, i64) {
        let (own, next) =
            (self.place_of(x, y), self.place_of(x + i32::from(self.is_dual), y + i32::from(self.is_dual)));
        ((own.0 + next.0 + i64::from(self.cell.0)) / 2, (own.1 + next.1 + i64::from(self.cell.1)) / 2)
    }

    /// What `render` draws: the terrains that meet at once, or else each on the one before.
    pub(super) fn picture(&self, sandbox: &Sandbox) -> RgbaImage {
        if self.has_meeting() {
            return self.rendered(sandbox, &self.layers[1..], "meet");
        }
        let drawn = self.layers.iter().filter(|(terrain, _)| !terrain.ends_with(" outside"));
        let pictures = drawn.map(|layer| self.rendered(sandbox, std::slice::from_ref(layer), &layer.0));
        pictures.reduce(|lower, upper| on(lower, &upper)).unwrap()
    }

    fn rendered(&self, sandbox: &Sandbox, layers: &[(String, Field)], sheet: &str) -> RgbaImage {
        let row = |y| (0..self.size.0).map(|x| layers.iter().filter(|layer| layer.1.has(x, y)).count()).collect();
        let line = |levels: Vec<usize>| levels.iter().map(usize::to_string).collect::<Vec<_>>().join(",") + "\n";
        sandbox.write("map.csv", (0..self.size.1).map(row).map(line).collect::<String>());
        let folder = format!("rendered/{}-{sheet}", self.name);
        sandbox.succeeds(&format!("render {} --map map.csv --empty 0 -o {folder}", self.art));
        let file = sandbox.files(&folder).into_keys().find(|file| file.ends_with(&format!("{sheet}.map.png")));
        sandbox.load(&format!("{folder}/{}", file.unwrap()))
    }

    /// An engine's picture must be `render`'s, whichever variants it picked, and show all of those.
    #[track_caller]
    pub(super) fn assert_shown(&self, mut shown: RgbaImage, mut expected: RgbaImage) {
        println!("{}", self.name);
        unmark(&mut expected);
        assert_eq!(unmark(&mut shown).len(), self.variants, "the variants of {}", self.name);
        assert_looks_same(&shown, &expected);
    }

    /// The same for an engine that says what it draws, in order.
    #[track_caller]
    pub(super) fn assert_drawn(&self, sandbox: &Sandbox, drawn: &[Drawn]) {
        let expected = self.picture(sandbox);
        let (mut shown, mut sheets) = (RgbaImage::new(expected.width(), expected.height()), HashMap::new());
        for Drawn { sheet, area: [x, y, width, height], place } in drawn {
            let sheet = sheets.entry(sheet).or_insert_with(|| image::open(sheet).unwrap().into_rgba8());
            overlay(&mut shown, &crop(sheet, *x, *y, *width, *height), place.0, place.1);
        }
        self.assert_shown(shown, expected);
    }
}

/// Writes a pack for one engine into the project, and returns what the run said.
pub(super) fn build(sandbox: &Sandbox, art: &str, engine: &str) -> String {
    let words: Vec<_> = art.split_whitespace().chain(["--engines", engine, "--folder", "-o", PROJECT]).collect();
    sandbox.succeeds(&words).stderr
}

fn on(mut lower: RgbaImage, upper: &RgbaImage) -> RgbaImage {
    overlay(&mut lower, upper, 0, 0);
    lower
}

/// Makes all variants look the same, and gives the numbers of those that were there.
fn unmark(picture: &mut RgbaImage) -> BTreeSet<u8> {
    let marks = picture.pixels_mut().filter(|pixel| pixel.0[..2] == MARK);
    marks.map(|pixel| std::mem::take(&mut pixel[2])).collect()
}
