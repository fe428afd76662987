//! A user's own map beside the files of the pack `land`: writing one, and reading what Tiled saved.

use std::collections::BTreeMap;

use image::RgbaImage;
use roxmltree::{Document, Node};
use serde_json::{Value, json};

use crate::engines::lands::Cells;
use crate::engines::program::{self, whole_path};
use crate::support::Sandbox;

pub(super) const FOLDER: &str = "out/land/tiled";

/// A tileset's name, and a tile's id in it.
pub(super) type Tile = (String, u32);
/// Row by row.
pub(super) type Tiles = Vec<Vec<Option<Tile>>>;

fn children<'a>(document: &'a Document<'_>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    document.root_element().children().filter(move |node| node.has_tag_name(tag))
}

/// The name of each tileset of a map, by its first number.
fn tilesets(map: &Document<'_>) -> BTreeMap<u32, String> {
    let name = |node: Node<'_, '_>| node.attribute("source").unwrap().trim_end_matches(".tsx").into();
    children(map, "tileset").map(|node| (node.attribute("firstgid").unwrap().parse().unwrap(), name(node))).collect()
}

/// Each layer of a map, lowest first, with its name.
pub(super) fn read(sandbox: &Sandbox, file: &str) -> Vec<(String, Tiles)> {
    let text = sandbox.text(&format!("{FOLDER}/{file}"));
    let map = Document::parse(&text).unwrap();
    let tilesets = tilesets(&map);
    let tile = |number: &str| {
        let number: u32 = number.parse().unwrap();
        tilesets.range(..=number).last().map(|(first, name)| (name.clone(), number - first))
    };
    let layer = |node: Node<'_, '_>| {
        let rows = node.last_element_child().unwrap().text().unwrap().trim().lines();
        let tiles = rows.map(|row| row.trim_end_matches(',').split(',').map(tile).collect());
        (node.attribute("name").unwrap().into(), tiles.collect())
    };
    children(&map, "layer").map(layer).collect()
}

/// One tile wherever a cell is not 0.
pub(super) fn stamped(cells: &Cells, tile: &Tile) -> Tiles {
    cells.iter().map(|row| row.iter().map(|&cell| (cell != 0).then(|| tile.clone())).collect()).collect()
}

/// The first tile of the example's first tileset.
pub(super) fn first_tile(sandbox: &Sandbox) -> Tile {
    let text = sandbox.text(&format!("{FOLDER}/land.example.tmx"));
    (tilesets(&Document::parse(&text).unwrap())[&1].clone(), 0)
}

/// Writes `mine.tmx`, with the example's grid and tilesets, and its first layers.
pub(super) fn write(sandbox: &Sandbox, layers: &[Tiles]) {
    let text = sandbox.text(&format!("{FOLDER}/land.example.tmx"));
    let example = Document::parse(&text).unwrap();
    let firsts: BTreeMap<_, _> = tilesets(&example).into_iter().map(|(first, name)| (name, first)).collect();
    let copied = |node: Node<'_, '_>, name| format!("{name}='{}'", node.attribute(name).unwrap());
    let grid = ["orientation", "tilewidth", "tileheight"].map(|name| copied(example.root_element(), name)).join(" ");
    let size = format!("width='{}' height='{}'", layers[0][0].len(), layers[0].len());
    let mut map = format!("<map version='1.10' {grid} {size}>");
    map.extend(children(&example, "tileset").map(|tileset| &text[tileset.range()]));
    for (layer, tiles) in children(&example, "layer").zip(layers) {
        let number = |tile: &Option<Tile>| tile.as_ref().map_or(0, |(name, id)| firsts[name] + id).to_string();
        let numbers = tiles.iter().flatten().map(number).collect::<Vec<_>>().join(",");
        map += &format!("<layer {} {size}><data encoding='csv'>{numbers}</data></layer>", copied(layer, "name"));
    }
    sandbox.write(&format!("{FOLDER}/mine.tmx"), map + "</map>");
}

/// The tiles that come of running an extension of the editor on `mine.tmx`.
pub(super) fn edited(sandbox: &Sandbox, extension: &str) -> Vec<Tiles> {
    program::run_tiled_editor(sandbox, extension, &format!("{FOLDER}/mine.tmx")).unwrap();
    read(sandbox, "level.tmx").into_iter().map(|(_, tiles)| tiles).collect()
}

pub(super) fn ask(sandbox: &Sandbox, job: Value) -> Value {
    sandbox.write("home/mapeditor.org/tiled.conf", program::OFFLINE);
    program::install(sandbox, "brush.js", ".");
    program::ask(sandbox, "tiled", &["--evaluate", "brush.js"], &[job]).unwrap().remove(0)
}

/// Paints a dual grid with a click of the terrain brush for each cell that is not 0, on a layer that is filled with the
/// ground's tile or empty. `shift` is what turns a cell into a colour.
pub(super) fn click(sandbox: &Sandbox, cells: &Cells, ground: Option<Tile>, shift: u8) -> Tiles {
    write(sandbox, &[vec![vec![ground; cells[0].len() + 1]; cells.len() + 1]]);
    let all = (1..).zip(cells).flat_map(|(y, row)| (1..).zip(row).map(move |(x, &cell)| (x, y, cell)));
    let clicks: Vec<_> = all.filter(|click| click.2 != 0).map(|(x, y, cell)| (x, y, cell + shift)).collect();
    ask(sandbox, json!({"map": whole_path(sandbox, &format!("{FOLDER}/mine.tmx")), "clicks": clicks}));
    read(sandbox, "level.tmx").remove(0).1
}

/// `level.tmx` as Tiled draws it.
pub(super) fn picture(sandbox: &Sandbox) -> RgbaImage {
    program::run(sandbox, "tmxrasterizer", &[&format!("{FOLDER}/level.tmx"), "tiled.png"]).unwrap();
    sandbox.load("tiled.png")
}
