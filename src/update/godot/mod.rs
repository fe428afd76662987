//! Updating a Godot 4 TileSet.

mod layers;
mod read;
mod write;

use super::merge::merge;
use super::tree::Node;
use super::{Update, Versions};
use crate::diagnostic::Result;
use crate::tres::{Document, Entry};

/// The `[resource]` section, with each property's key split at its slashes. The last part of a key ends in `=`, since
/// `0:0/0` is both a property and the start of others. Atlases and their textures stand where they are referred to.
type Tree<'a> = Node<Spelling<'a>>;

/// Where a node came from. A group of properties has neither a line nor a section.
#[derive(Clone, Debug, Default)]
struct Spelling<'a> {
    entry: Option<Entry<'a>>,
    /// The place of the section whose properties are the node's children.
    section: Option<usize>,
    /// Whether it is from the saved file, whose sections and ids it refers to, rather than from ours.
    is_saved: bool,
}

/// Godot 3's tilesets have the same extension, and format 2.
pub(super) fn is_for_godot_4(contents: &[u8]) -> bool {
    let heading = contents.split(|&byte| byte == b'\n').next().unwrap_or_default();
    str::from_utf8(heading).is_ok_and(|heading| heading.contains("\"TileSet\"") && !heading.contains("format=2"))
}

pub(super) fn update(texts: Versions<&str>) -> Result<Update> {
    let documents = texts.try_map(Document::parse)?;
    let mut trees = Versions {
        written: read::tree(&documents.written, false)?,
        saved: read::tree(&documents.saved, true)?,
        wanted: read::tree(&documents.wanted, false)?,
    };
    layers::take_saved_numbers(&mut trees);
    let dropped = layers::keep_dropped_for_now(&trees.written, &mut trees.wanted);
    let conflicts = merge(&trees.written, &mut trees.saved, &trees.wanted);
    layers::declare_those_in_use(&mut trees.saved, &trees.wanted, &dropped);
    Ok(Update { text: write::text(&trees.saved, documents.saved, &documents.wanted), conflicts })
}

/// The number in a key such as `physics_layer_2` or `custom_data_2=`.
fn number_in(key: &str, prefix: &str) -> Option<u32> {
    key.strip_prefix(prefix)?.trim_end_matches('=').parse().ok()
}

/// Whether a key is a tile's place in its atlas, such as `3:0`.
fn is_tile(key: &str) -> bool {
    key.split_once(':').is_some_and(|(column, row)| column.parse::<u32>().is_ok() && row.parse::<u32>().is_ok())
}
