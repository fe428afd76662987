//! `.tmx` files: what the example and the rules share, and the example itself.

use super::{Tsx, XML};
use crate::drawing::{Datum, Projection};
use crate::export::PackModel;
use crate::export::escape::markup;
use crate::export::example::{Example, rows_of};

/// A map of the pack's tilesets. `head` stands before those, and `body` after.
pub(super) fn map(
    pack: &PackModel,
    sets: &[Tsx<'_>],
    (width, height): (u32, u32),
    is_infinite: bool,
    layers: usize,
    head: &str,
    body: &str,
) -> String {
    let mut text = String::from(XML);
    put!(
        text,
        "<map version=\"1.10\" orientation=\"{}\" renderorder=\"right-down\" width=\"{width}\" height=\"{height}\"",
        orientation(pack)
    );
    put!(
        text,
        " tilewidth=\"{}\" tileheight=\"{}\" infinite=\"{}\"",
        pack.cell.width,
        pack.cell.height,
        u8::from(is_infinite)
    );
    put!(text, " nextlayerid=\"{}\" nextobjectid=\"1\">\n{head}", layers + 1);
    sets.iter()
        .for_each(|set| put!(text, " <tileset firstgid=\"{}\" source=\"{}\"/>\n", set.first, markup(&set.file())));
    text + body + "</map>\n"
}

pub(in crate::export) fn orientation(pack: &PackModel) -> &'static str {
    match pack.projection {
        Projection::Square => "orthogonal",
        Projection::Isometric => "isometric",
    }
}

pub(super) fn layer(id: usize, name: &str, (width, height): (u32, u32), properties: &str, data: &str) -> String {
    let mut text = format!(" <layer id=\"{id}\" name=\"{}\" width=\"{width}\" height=\"{height}\">\n", markup(name));
    if !properties.is_empty() {
        put!(text, "  <properties>{properties}</properties>\n");
    }
    text + "  <data encoding=\"csv\">\n" + data + "\n</data>\n </layer>\n"
}

pub(super) fn painted(pack: &PackModel, sets: &[Tsx<'_>], example: &Example) -> String {
    let (size, mut layers) = ((example.width, example.height), String::new());
    for (place, set) in sets.iter().enumerate() {
        let tiles = pack.uncovered(example, place, |tile| set.number(tile.slot));
        layers += &layer(place + 1, &pack.layer_name(set.sheet), size, "", &rows_of(&tiles, example.width));
    }
    map(pack, sets, size, false, sets.len(), "", &layers)
}

/// What Tiled calls a value's type. Its whole numbers have only 32 bits.
pub(in crate::export) fn type_of(value: &Datum) -> &'static str {
    match *value {
        Datum::Bool(_) => "bool",
        Datum::Whole(number) if i32::try_from(number).is_ok() => "int",
        Datum::Whole(_) | Datum::Real(_) => "float",
        Datum::Text(_) => "string",
    }
}

/// A property, spelt as Tiled saves it.
pub(super) fn property(name: &str, value: &Datum) -> String {
    let (name, kind) = (attribute(name), type_of(value));
    match value {
        Datum::Text(text) => format!("<property name=\"{name}\" value=\"{}\"/>", attribute(text)),
        Datum::Real(number) => format!("<property name=\"{name}\" type=\"{kind}\" value=\"{number}\"/>"),
        _ => format!("<property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>"),
    }
}

/// XML turns bare tabs and line ends in an attribute into spaces, and cannot hold the other control characters.
fn attribute(text: &str) -> String {
    let mut escaped = String::new();
    for c in markup(text).chars() {
        match c {
            '\t' | '\n' | '\r' => put!(escaped, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(c),
        }
    }
    escaped
}
