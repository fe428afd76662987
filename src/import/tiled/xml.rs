//! Reading XML within limits, with errors that give the line.

use std::fmt::Display;
use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};

use crate::diagnostic::{Error, Result, error};

const MAX_NODES: u32 = 2_000_000;
/// The parser compares each attribute of an element with all the others.
const MAX_ATTRIBUTES: usize = 256;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // Old versions of Tiled wrote a DOCTYPE, but never an entity, with which a small file can swell to any size.
    if text.contains("<!ENTITY") {
        return Err(error!("this is not a Tiled tileset, since it defines XML entities"));
    }
    if text.split('<').any(|tag| count_attributes(tag) > MAX_ATTRIBUTES) {
        return Err(error!("this is not a Tiled tileset, since an element has over {MAX_ATTRIBUTES} attributes"));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|cause| match cause {
        roxmltree::Error::NodesLimitReached => error!("the file is past the limit of {MAX_NODES} XML nodes"),
        _ => {
            error!("the file is damaged or is not a Tiled tileset ({:.200}); save it again in Tiled", cause.to_string())
        }
    })
}

fn count_attributes(tag: &str) -> usize {
    tag.split('=').filter(|rest| rest.trim_start().starts_with(['"', '\''])).count()
}

pub(super) fn children<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

pub(super) fn child<'a, 'x>(node: Node<'a, 'x>, name: &'static str) -> Option<Node<'a, 'x>> {
    children(node, name).next()
}

/// An error about an element.
pub(super) fn fault(node: Node, message: impl Display) -> Error {
    error!("line {}: {message}", node.document().text_pos_at(node.range().start).row)
}

/// An attribute's number, or `default` if the attribute is absent or empty.
pub(super) fn number<T: FromStr>(node: Node, name: &str, default: T) -> Result<T> {
    match node.attribute(name).map(str::trim) {
        None | Some("") => Ok(default),
        Some(text) => text.parse().map_err(|_| fault(node, format_args!("{name} cannot be \"{text:.40}\""))),
    }
}

/// Like [`number`], for an attribute that may have a fraction.
pub(super) fn real(node: Node, name: &str, default: f64) -> Result<f64> {
    let value = number(node, name, default)?;
    if value.is_finite() { Ok(value) } else { Err(fault(node, format_args!("{name} cannot be {value}"))) }
}

pub(super) fn flag(node: Node, name: &str) -> bool {
    matches!(node.attribute(name), Some("1" | "true"))
}
