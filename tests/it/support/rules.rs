//! The rules, written slowly and plainly with none of the crate's code, for tests to take expected values from.

use std::collections::BTreeMap;

use image::RgbaImage;
use image::imageops::{flip_horizontal, flip_vertical, rotate90};

use super::pictures::{crop, join, noise};

/// The built-in layouts as their sources define them, stated apart from the product's own files. Each line is a name,
/// what the cells hold, perhaps a rule for the rest, and then the rows with slashes between them.
const GRIDS: &str = include_str!("grids.txt");

/// To each neighbour, in the order of the weights.
pub(crate) const STEPS: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// Each corner with the weights of the neighbour above or below, the one beside, and the diagonal one.
pub(crate) const CORNERS: [(&str, u8, u8, u8); 4] =
    [("NW", 1, 64, 128), ("NE", 1, 4, 2), ("SW", 16, 64, 32), ("SE", 16, 4, 8)];

pub(crate) fn reduce(raw: u8) -> u8 {
    CORNERS.iter().fold(raw, |mask, &(_, v, h, d)| if raw & v != 0 && raw & h != 0 { mask } else { mask & !d })
}

/// The 47, ascending.
pub(crate) fn masks() -> Vec<u8> {
    (0..=255).filter(|&raw| reduce(raw) == raw).collect()
}

pub(crate) fn raw_mask(is_terrain: impl Fn(i32, i32) -> bool, x: i32, y: i32) -> u8 {
    (0..8).filter(|&bit| is_terrain(x + STEPS[bit].0, y + STEPS[bit].1)).map(|bit| 1 << bit).sum()
}

pub(crate) fn kind(mask: u8, corner: usize) -> &'static str {
    let (_, v, h, d) = CORNERS[corner];
    match (mask & v != 0, mask & h != 0, mask & d != 0) {
        (false, false, _) => "outer",
        (true, false, _) => "v_edge",
        (false, true, _) => "h_edge",
        (true, true, false) => "inner",
        (true, true, true) => "solid",
    }
}

/// What each cell of a layout holds.
pub(crate) struct Grid {
    pub(crate) name: String,
    /// `tiles`, `quarters` or `corners`.
    pub(crate) unit: &'static str,
    /// How the cells that are not drawn are derived, or on which sides the art has edges.
    rule: Option<&'static str>,
    pub(crate) rows: Vec<Vec<toml::Value>>,
}

pub(crate) type Tiles = BTreeMap<u8, RgbaImage>;

impl Grid {
    pub(crate) fn named(name: &str) -> Self {
        Self::parse(GRIDS.lines().find(|line| line.split(' ').next() == Some(name)).expect(name))
    }

    /// By name.
    pub(crate) fn all() -> Vec<Self> {
        let mut all: Vec<_> = GRIDS.lines().map(Self::parse).collect();
        all.sort_by(|a, b| a.name.cmp(&b.name));
        all
    }

    /// A line in the form of those in `grids.txt`.
    pub(crate) fn parse(line: &'static str) -> Self {
        let (head, rows) = line.split_once(" = ").unwrap();
        let head: Vec<_> = head.split(' ').collect();
        let cell = |word: &str| word.parse().map_or_else(|_| word.replace(':', " ").into(), toml::Value::Integer);
        let rows = rows.split(" / ").map(|row| row.split(' ').map(cell).collect()).collect();
        Self { name: head[0].into(), unit: head[1], rule: head.get(2).copied(), rows }
    }

    /// Each cell's mask, in reading order.
    pub(crate) fn masks(&self) -> Vec<Option<u8>> {
        self.rows.iter().flatten().map(|cell| cell.as_integer().map(|mask| mask as u8)).collect()
    }

    /// Noise in this layout, with tiles of this size.
    pub(crate) fn probe(&self, width: u32, height: u32, seed: u64) -> RgbaImage {
        let halves = if self.unit == "quarters" { 2 } else { 1 };
        noise(self.rows[0].len() as u32 * width / halves, self.rows.len() as u32 * height / halves, seed)
    }

    fn cells(&self, art: &RgbaImage) -> Vec<RgbaImage> {
        let (columns, rows) = (self.rows[0].len() as u32, self.rows.len() as u32);
        let (width, height) = (art.width() / columns, art.height() / rows);
        (0..columns * rows).map(|i| crop(art, i % columns * width, i / columns * height, width, height)).collect()
    }

    /// The first copy of each tile that the art holds.
    pub(crate) fn whole_tiles(&self, art: &RgbaImage) -> Tiles {
        self.masks().into_iter().zip(self.cells(art)).rev().filter_map(|(mask, cell)| Some((mask?, cell))).collect()
    }

    /// The 47 tiles of art in this layout.
    pub(crate) fn compose(&self, art: &RgbaImage, cut: Option<(u32, u32)>) -> Tiles {
        let (cells, masks) = (self.cells(art), self.masks());
        let quarter = |mask: u8, corner: usize| {
            if self.unit == "quarters" {
                return self.drawn_quarter(&cells, corner, kind(mask, corner));
            }
            let with = |wanted: &'static str| {
                let fitting = masks.iter().zip(&cells).filter_map(|(drawn, cell)| Some(((*drawn)?, cell)));
                let fitting = fitting.filter(|(drawn, _)| kind(*drawn, corner) == wanted);
                fitting.min_by_key(|(drawn, _)| (((drawn ^ mask) & 85).count_ones(), (drawn ^ mask).count_ones()))
            };
            quarter_of(
                with(kind(mask, corner)).or_else(|| with("solid")).or_else(|| with("inner")).unwrap().1,
                corner,
                cut,
            )
        };
        let tile = |mask| join(&[vec![quarter(mask, 0), quarter(mask, 1)], vec![quarter(mask, 2), quarter(mask, 3)]]);
        self::masks().into_iter().map(|mask| (mask, tile(self.look(mask)))).collect()
    }

    /// The tile that a mask looks like, in art that has edges on only some sides.
    pub(crate) fn look(&self, mask: u8) -> u8 {
        reduce(match self.rule {
            Some("row") => mask & 68,
            Some("column") => mask & 17,
            Some("fill") => 255,
            Some("top") => mask & 1 | 254,
            Some("sides") => mask & 68 | 187,
            _ => mask,
        })
    }

    /// Whether it holds blob art with edges on all four sides.
    pub(crate) fn is_blob_art(&self) -> bool {
        self.unit != "corners" && masks().into_iter().all(|mask| self.look(mask) == mask)
    }

    fn drawn_quarter(&self, cells: &[RgbaImage], corner: usize, kind: &str) -> RgbaImage {
        let find = |corner: &str, kind: &str| {
            let is_it = |label: &toml::Value| {
                label.as_str().is_some_and(|label| label.contains(corner) && label.ends_with(kind))
            };
            cells[self.rows.iter().flatten().position(is_it).unwrap()].clone()
        };
        let turned = |kind, turns| (0..turns).fold(find("NW", kind), |quarter, _| rotate90(&quarter));
        match (self.rule, kind) {
            (None, _) => find(CORNERS[corner].0, kind),
            (Some("mirror"), _) => {
                let across = if corner % 2 == 1 { flip_horizontal(&find("NW", kind)) } else { find("NW", kind) };
                if corner >= 2 { flip_vertical(&across) } else { across }
            }
            (_, "solid") => turned("solid", 0),
            (_, "h_edge") => turned("h_edge", [0, 0, 2, 2][corner]),
            (_, "v_edge") => turned("h_edge", [3, 1, 3, 1][corner]),
            _ => turned(kind, [0, 1, 3, 2][corner]),
        }
    }

    /// A sheet in this layout of whole tiles.
    pub(crate) fn lay_out(&self, tiles: &Tiles) -> RgbaImage {
        paint(tiles, &self.masks().chunks(self.rows[0].len()).map(Vec::from).collect::<Vec<_>>())
    }
}

/// An odd pixel goes east and south.
pub(crate) fn quarter_of(tile: &RgbaImage, corner: usize, cut: Option<(u32, u32)>) -> RgbaImage {
    let (x, y) = cut.unwrap_or((tile.width() / 2, tile.height() / 2));
    let (left, width) = if corner.is_multiple_of(2) { (0, x) } else { (x, tile.width() - x) };
    let (top, height) = if corner < 2 { (0, y) } else { (y, tile.height() - y) };
    crop(tile, left, top, width, height)
}

/// Rows of masks as a picture.
pub(crate) fn paint(tiles: &Tiles, rows: &[Vec<Option<u8>>]) -> RgbaImage {
    let (width, height) = tiles.values().next().unwrap().dimensions();
    let blank = RgbaImage::new(width, height);
    let tile = |mask: &Option<u8>| mask.map_or(&blank, |mask| &tiles[&mask]).clone();
    join(&rows.iter().map(|row| row.iter().map(tile).collect()).collect::<Vec<_>>())
}

/// The default sheet of art in a layout.
pub(crate) fn sheet_of(art: &RgbaImage, layout: &str) -> RgbaImage {
    Grid::named("blob").lay_out(&Grid::named(layout).compose(art, None))
}

#[test]
fn every_layout_file_is_stated_here_too() {
    let files = std::fs::read_dir(super::in_repository("templates/layouts")).unwrap().flatten();
    let mut names: Vec<_> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".toml")?.to_owned())).collect();
    names.sort();
    assert_eq!(names, Grid::all().into_iter().map(|grid| grid.name).collect::<Vec<_>>());
}
