//! What a pack's Tiled tileset says of each tile.

use std::collections::BTreeMap;

use image::RgbaImage;
use roxmltree::{Document, Node};

use crate::support::Sandbox;
use crate::support::pictures::crop;

#[derive(Debug)]
pub(super) struct Tile {
    /// For each direction the name of a terrain, or nothing.
    pub(super) around: Vec<String>,
    pub(super) weight: f64,
    pub(super) picture: RgbaImage,
    pub(super) frames: Vec<(RgbaImage, u32)>,
    pub(super) shapes: Vec<String>,
    /// Each as `type value`.
    pub(super) properties: BTreeMap<String, String>,
}

impl Tile {
    pub(super) fn mask(&self) -> u8 {
        self.around.iter().enumerate().map(|(bit, name)| u8::from(!name.is_empty()) << bit).sum()
    }
}

fn all<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |node| node.has_tag_name(name))
}

fn number(node: Node, name: &str) -> u32 {
    node.attribute(name).unwrap().parse().unwrap()
}

/// The tiles in the Wang set of `out/PACK/tiled/NAME.tsx`.
pub(super) fn tiles(sandbox: &Sandbox, pack: &str, name: &str) -> Vec<Tile> {
    let text = sandbox.text(&format!("out/{pack}/tiled/{name}.tsx"));
    let document = Document::parse(&text).unwrap();
    let root = document.root_element();
    let source = all(root, "image").next().unwrap().attribute("source").unwrap();
    let sheet = sandbox.load(&format!("out/{pack}/tiled/{source}"));
    let [columns, width, height] = ["columns", "tilewidth", "tileheight"].map(|name| number(root, name));
    let picture = |id: u32| crop(&sheet, id % columns * width, id / columns * height, width, height);
    let colours = all(root, "wangcolor").map(|colour| colour.attribute("name").unwrap());
    let names: Vec<_> = [""].into_iter().chain(colours).collect();

    let mut tiles = Vec::new();
    for listed in all(root, "wangtile") {
        let id = number(listed, "tileid");
        let element = all(root, "tile").find(|tile| number(*tile, "id") == id).unwrap_or(listed);
        let numbers = listed.attribute("wangid").unwrap().split(',');
        let property = |node: Node| {
            let [name, kind, value] = ["name", "type", "value"].map(|key| node.attribute(key).unwrap_or("string"));
            (name.to_owned(), format!("{kind} {value}"))
        };
        let frame = |frame| (picture(number(frame, "tileid")), number(frame, "duration"));
        tiles.push(Tile {
            around: numbers.map(|number| names[number.parse::<usize>().unwrap()].into()).collect(),
            weight: element.attribute("probability").map_or(1.0, |weight| weight.parse().unwrap()),
            picture: picture(id),
            frames: all(element, "frame").map(frame).collect(),
            shapes: all(element, "polygon").map(|shape| shape.attribute("points").unwrap().into()).collect(),
            properties: all(element, "property").map(property).collect(),
        });
    }
    tiles
}

/// The tiles with a mask in the pack `set`'s terrain `grass`.
pub(super) fn grass(sandbox: &Sandbox, mask: u8) -> Vec<Tile> {
    tiles(sandbox, "set", "grass").into_iter().filter(|tile| tile.mask() == mask).collect()
}
