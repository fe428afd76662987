//! Pictures with terrains in known places, and what a scan reports of them.

use std::collections::BTreeMap;

use image::imageops::replace;
use image::{Rgba, RgbaImage};
use serde_json::Value;

use crate::support::pictures::crop;
use crate::support::rules::{Grid, Tiles};
use crate::support::{Sandbox, in_repository};

pub(super) const TILE: u32 = 16;
/// The weights of the four sides.
pub(super) const SIDES: u8 = 0b0101_0101;

/// Masks by their tiles' top left pixels.
pub(super) type Places = BTreeMap<(u32, u32), u8>;

pub(super) fn starter_art(file: &str) -> RgbaImage {
    image::open(in_repository(&format!("templates/art/{file}.png"))).unwrap().into_rgba8()
}

/// The tiles of starter art whose name ends in its layout: all 47 of blob art, and the drawn ones of other art.
pub(super) fn tiles_of(file: &str) -> Tiles {
    let (art, grid) = (starter_art(file), Grid::named(file.rsplit('.').next().unwrap()));
    if grid.unit != "corners" && grid.name != "edge16" {
        return grid.compose(&art, None);
    }
    let columns = grid.rows[0].len() as u32;
    let tile = |index: u32| crop(&art, index % columns * TILE, index / columns * TILE, TILE, TILE);
    (0..).zip(grid.masks()).filter_map(|(index, mask)| Some((mask?, tile(index)))).collect()
}

/// A picture that is being filled, cell by cell.
pub(super) struct Scene {
    pub(super) picture: RgbaImage,
    gap: u32,
    margin: u32,
    /// The cells that hold nothing yet.
    free: Vec<(u32, u32)>,
}

impl Scene {
    pub(super) fn new(columns: u32, rows: u32) -> Self {
        Self::spaced(columns, rows, 0, 0)
    }

    pub(super) fn spaced(columns: u32, rows: u32, gap: u32, margin: u32) -> Self {
        let length = |cells: u32| 2 * margin + cells * (TILE + gap) - gap;
        let free = (0..columns * rows).map(|cell| (cell % columns, cell / columns)).collect();
        Self { picture: RgbaImage::new(length(columns), length(rows)), gap, margin, free }
    }

    /// Returns the cell's top left pixel.
    pub(super) fn put(&mut self, tile: &RgbaImage, cell: (u32, u32)) -> (u32, u32) {
        let (x, y) = (self.margin + cell.0 * (TILE + self.gap), self.margin + cell.1 * (TILE + self.gap));
        replace(&mut self.picture, tile, x.into(), y.into());
        self.free.retain(|&free| free != cell);
        (x, y)
    }

    pub(super) fn block(&mut self, tiles: &Tiles, layout: &str, at: (u32, u32)) -> Places {
        let grid = Grid::named(layout);
        self.rows(tiles, &grid.masks(), grid.rows[0].len() as u32, at)
    }

    pub(super) fn rows(&mut self, tiles: &Tiles, masks: &[Option<u8>], columns: u32, at: (u32, u32)) -> Places {
        let mut places = Places::new();
        for (index, mask) in (0..).zip(masks) {
            if let Some((&mask, tile)) = mask.and_then(|mask| tiles.get_key_value(&mask)) {
                places.insert(self.put(tile, (at.0 + index % columns, at.1 + index / columns)), mask);
            }
        }
        places
    }

    /// Puts each tile into a free cell that is picked at random.
    pub(super) fn scatter(&mut self, tiles: &Tiles, seed: u64) -> Places {
        let mut cells = self.free.clone();
        fastrand::Rng::with_seed(seed).shuffle(&mut cells);
        tiles.iter().zip(cells).map(|((&mask, tile), cell)| (self.put(tile, cell), mask)).collect()
    }

    /// Puts a prop into every free cell.
    pub(super) fn with_props(mut self) -> RgbaImage {
        for (seed, cell) in (0..).zip(self.free.clone()) {
            self.put(&sprite(TILE, seed), cell);
        }
        self.picture
    }
}

/// A round thing with an outline, lit from above, in a colour and size of its own.
pub(super) fn sprite(side: u32, seed: u64) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (tint, half) = ([0; 3].map(|_| 0.3 + 0.7 * rng.f32()), side as f32 / 2.0);
    let radii = [0; 2].map(|_| half * (0.55 + 0.45 * rng.f32()));
    RgbaImage::from_fn(side, side, |x, y| {
        let out = ((x as f32 + 0.5 - half) / radii[0]).hypot((y as f32 + 0.5 - half) / radii[1]);
        let light = if out > 0.85 { 60.0 } else { 240.0 - 30.0 * ((2 * y + x) * 2 / side) as f32 };
        let [red, green, blue] = tint.map(|tint| (tint * light) as u8);
        Rgba(if out > 1.0 { [0; 4] } else { [red, green, blue, 255] })
    })
}

/// One entry of the JSON report.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) entry: Value,
    pub(super) places: Places,
    pub(super) is_sure: bool,
}

pub(super) fn found_in(report: &str) -> Vec<Found> {
    let report: Value = serde_json::from_str(report).unwrap();
    let found = |entry: &Value| {
        let number = |tile: &Value, key: &str| tile[key].as_u64().unwrap() as u32;
        let place = |tile: &Value| ((number(tile, "x"), number(tile, "y")), number(tile, "mask") as u8);
        let places = entry["tiles"].as_array().unwrap().iter().map(place).collect();
        Found { entry: entry.clone(), places, is_sure: entry["sure"] == true }
    };
    report["terrains"].as_array().unwrap().iter().map(found).collect()
}

/// Scans a picture as `world.png`, and returns the sure terrains.
pub(super) fn sure_in(sandbox: &Sandbox, picture: &RgbaImage, options: &str) -> Vec<Found> {
    sandbox.save("world.png", picture);
    let mut found = found_in(&sandbox.run(&format!("scan world.png --json {options}")).stdout);
    found.retain(|terrain| terrain.is_sure);
    found
}

/// The picture must hold just one sure terrain, with just these tiles.
#[track_caller]
pub(super) fn assert_finds(sandbox: &Sandbox, picture: &RgbaImage, matching: &str, places: &Places) -> Value {
    let mut found = sure_in(sandbox, picture, "");
    assert_eq!(found.len(), 1, "{found:?}");
    assert_eq!((&found[0].places, found[0].entry["matching"].as_str()), (places, Some(matching)));
    found.remove(0).entry
}
