//! Tilesets as other people would write them, for either engine.

use std::fmt::Write;

use image::RgbaImage;

use crate::support::Sandbox;
use crate::support::pictures::{crop, noise};
use crate::support::rules::{Grid, Tiles};

pub(crate) const TILE: u32 = 8;
pub(crate) const ISLAND_AND_HOLE: [u8; 13] = [28, 124, 112, 31, 255, 241, 7, 199, 193, 247, 223, 253, 127];
const BITS: &str =
    "top_side top_right_corner right_side bottom_right_corner bottom_side bottom_left_corner left_side top_left_corner";

/// A set whose tiles stand in one row of `art.png`.
#[derive(Clone)]
pub(crate) struct Set {
    /// `mixed`, `corner` or `edge`.
    pub(crate) kind: &'static str,
    pub(crate) terrains: Vec<&'static str>,
    /// Wang ids: for each direction a terrain counted from 1, or 0.
    pub(crate) tiles: Vec<[u8; 8]>,
}

/// The Wang id with `inside` in a mask's directions and `outside` in the others.
pub(crate) fn wang(mask: u8, inside: u8, outside: u8) -> [u8; 8] {
    std::array::from_fn(|bit| if mask >> bit & 1 == 1 { inside } else { outside })
}

/// The 16 masks that have only these bits.
pub(crate) fn masks_within(bits: u8) -> Vec<u8> {
    (0..=255).filter(|mask| mask & !bits == 0).collect()
}

/// Sand as a fill, then grass on it with these masks.
pub(crate) fn grass_on_sand(kind: &'static str, masks: &[u8], counted: u8) -> Set {
    let only_counted = |id: [u8; 8]| std::array::from_fn(|bit| id[bit] * (counted >> bit & 1));
    let tiles = [0].iter().chain(masks).map(|&mask| only_counted(wang(mask, 2, 1))).collect();
    Set { kind, terrains: vec!["sand", "grass"], tiles }
}

pub(crate) fn corners_without_diagonals() -> Vec<u8> {
    masks_within(170).into_iter().filter(|mask| ![0, 34, 136].contains(mask)).collect()
}

impl Set {
    /// One terrain, `grass`, with a tile for each of these masks.
    pub(crate) fn of(kind: &'static str, masks: &[u8]) -> Self {
        Self { kind, terrains: vec!["grass"], tiles: masks.iter().map(|&mask| wang(mask, 1, 0)).collect() }
    }

    /// A corner set with a tile for every way in which three terrains can meet.
    pub(crate) fn meeting() -> Self {
        let tile = |n: u8| [0, n % 3 + 1, 0, n / 3 % 3 + 1, 0, n / 9 % 3 + 1, 0, n / 27 + 1];
        Self { kind: "corner", terrains: vec!["water", "sand", "grass"], tiles: (0..81).map(tile).collect() }
    }

    /// Noise, with eight more tiles than the set has.
    pub(crate) fn art(&self) -> RgbaImage {
        noise((self.tiles.len() as u32 + 8) * TILE, TILE, 5)
    }

    pub(crate) fn tile(&self, number: usize) -> RgbaImage {
        crop(&self.art(), number as u32 * TILE, 0, TILE, TILE)
    }

    /// The 47 tiles that the quarter rules make of a set of one blob.
    pub(crate) fn completed(&self) -> Tiles {
        let mask = |id: &[u8; 8]| id.iter().rev().fold(0, |mask, bit| 2 * mask + bit).to_string();
        let grid = Grid::parse(format!("row tiles = {}", Vec::from_iter(self.tiles.iter().map(mask)).join(" ")).leak());
        grid.compose(&crop(&self.art(), 0, 0, self.tiles.len() as u32 * TILE, TILE), None)
    }

    /// A folder with `art.png`, `set.tsx`, and `set.tres` in a Godot project.
    pub(crate) fn saved(&self) -> Sandbox {
        let sandbox = Sandbox::new();
        sandbox.save("art.png", &self.art());
        sandbox.write("set.tsx", self.tsx(""));
        sandbox.write("set.tres", self.tres("", ""));
        sandbox.write("project.godot", "");
        sandbox
    }

    pub(crate) fn wang_set(&self, name: &str) -> String {
        let mut text = format!("<wangset name=\"{name}\" type=\"{}\" tile=\"-1\">\n", self.kind);
        for terrain in &self.terrains {
            writeln!(text, "<wangcolor name=\"{terrain}\" color=\"#ff0000\" tile=\"-1\" probability=\"1\"/>").unwrap();
        }
        for (id, numbers) in self.tiles.iter().enumerate() {
            let numbers = numbers.map(|number| number.to_string()).join(",");
            writeln!(text, "<wangtile tileid=\"{id}\" wangid=\"{numbers}\"/>").unwrap();
        }
        text + "</wangset>\n"
    }

    /// `elements` stand before the Wang set.
    pub(crate) fn tsx(&self, elements: &str) -> String {
        tsx_with(&format!("{elements}<wangsets>\n{}</wangsets>", self.wang_set("Ground")))
    }

    /// `atlas` and `resource` are further lines for those sections. A tile's centre is its highest terrain.
    pub(crate) fn tres(&self, atlas: &str, resource: &str) -> String {
        let mut text = format!(
            "[gd_resource type=\"TileSet\" format=3]\n\n[ext_resource type=\"Texture2D\" path=\"res://art.png\" id=\"1\"]\n\n\
             [sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\ntexture = ExtResource(\"1\")\n\
             texture_region_size = Vector2i({TILE}, {TILE})\n"
        );
        for (x, numbers) in self.tiles.iter().enumerate() {
            let centre = numbers.iter().max().unwrap().max(&1) - 1;
            writeln!(text, "{x}:0/0 = 0\n{x}:0/0/terrain_set = 0\n{x}:0/0/terrain = {centre}").unwrap();
            for (bit, number) in BITS.split(' ').zip(numbers).filter(|(_, number)| **number > 0) {
                writeln!(text, "{x}:0/0/terrains_peering_bit/{bit} = {}", number - 1).unwrap();
            }
        }
        let mode = ["mixed", "corner", "edge"].iter().position(|&kind| kind == self.kind).unwrap();
        writeln!(text, "{atlas}\n[resource]\ntile_size = Vector2i({TILE}, {TILE})\n{resource}").unwrap();
        writeln!(text, "terrain_set_0/mode = {mode}").unwrap();
        for (number, terrain) in self.terrains.iter().enumerate() {
            writeln!(text, "terrain_set_0/terrain_{number}/name = \"{terrain}\"").unwrap();
        }
        text + "sources/0 = SubResource(\"a\")\n"
    }
}

/// A tileset of `art.png` with these elements.
pub(crate) fn tsx_with(elements: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tileset name=\"t\" tilewidth=\"{TILE}\" tileheight=\"{TILE}\">\n\
         <image source=\"art.png\"/>\n{elements}\n</tileset>\n"
    )
}
