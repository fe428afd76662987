//! `.tmx` files: what the example and the rules share, and the example itself.

use super::{Tsx, XML};
use crate::export::PackModel;
use crate::export::escape::markup;
use crate::export::example::{Example, rows_of};

/// A map of the pack's tilesets. `properties` stand before those, and `body` after.
pub(super) fn map(
    pack: &PackModel,
    sets: &[Tsx<'_>],
    (width, height): (u32, u32),
    is_infinite: bool,
    layers: usize,
    properties: &str,
    body: &str,
) -> String {
    let mut text = String::from(XML);
    put!(
        text,
        "<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{width}\" height=\"{height}\""
    );
    put!(
        text,
        " tilewidth=\"{}\" tileheight=\"{}\" infinite=\"{}\"",
        pack.cell.width,
        pack.cell.height,
        u8::from(is_infinite)
    );
    put!(text, " nextlayerid=\"{}\" nextobjectid=\"1\">\n{properties}", layers + 1);
    sets.iter()
        .for_each(|set| put!(text, " <tileset firstgid=\"{}\" source=\"{}\"/>\n", set.first, markup(&set.file())));
    text + body + "</map>\n"
}

pub(super) fn layer(id: usize, name: &str, (width, height): (u32, u32), properties: &str, data: &str) -> String {
    let name = markup(name);
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n{properties}  <data encoding=\"csv\">\n{data}\n</data>\n </layer>\n"
    )
}

pub(super) fn painted(pack: &PackModel, sets: &[Tsx<'_>], example: &Example) -> String {
    let (size, mut layers) = ((example.width, example.height), String::new());
    for (place, set) in sets.iter().enumerate() {
        let tiles = example.numbers(place, |tile| set.number(tile.slot));
        layers += &layer(place + 1, &pack.layer_name(set.sheet), size, "", &rows_of(&tiles, example.width));
    }
    map(pack, sets, size, false, sets.len(), "", &layers)
}

pub(super) fn property(name: &str, kind: &str, value: impl std::fmt::Display) -> String {
    format!("  <properties><property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/></properties>\n")
}
