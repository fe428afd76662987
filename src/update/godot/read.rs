//! Reading a TileSet as facts that do not change when Godot saves it.

use std::collections::HashMap;

use super::layers::is_declaration;
use super::{Spelling, Tree, is_for_godot_4, is_tile, number_in};
use crate::diagnostic::{Result, error};
use crate::tres::{Document, Entry, Section, Value};
use crate::update::tree::{Kind, rounded};

/// Godot's deepest key has five parts. Any beyond this many stay together.
const MAX_PARTS: usize = 8;
/// Godot leaves out a property that has its default value, which for all but these is zero, false or empty.
const DEFAULTS: [(&str, &str); 16] = [
    ("tile_size", "Vector2i(16, 16)"),
    ("texture_region_size", "Vector2i(16, 16)"),
    ("size_in_atlas", "Vector2i(1, 1)"),
    ("use_texture_padding", "true"),
    ("animation_speed", "1"),
    ("next_alternative_id", "1"),
    ("probability", "1"),
    ("modulate", "Color(1, 1, 1, 1)"),
    ("terrain_set", "-1"),
    ("terrain", "-1"),
    ("one_way_margin", "1"),
    ("collision_mask", "1"),
    ("collision_priority", "1"),
    ("specular_shininess", "1"),
    ("specular_color", "Color(1, 1, 1, 1)"),
    ("closed", "true"),
];
/// Godot writes these whatever their values, since they make their layers exist.
const ALWAYS_WRITTEN: [&str; 6] = ["collision_layer", "layers", "light_mask", "mode", "name", "duration"];

struct Reader<'d, 'a> {
    document: &'d Document<'a>,
    /// The place of each section, by its kind and id.
    places: HashMap<(&'d str, String), usize>,
    is_saved: bool,
}

pub(super) fn tree<'a>(document: &Document<'a>, is_saved: bool) -> Result<Tree<'a>> {
    let heading = document.sections.first().into_iter().flat_map(|section| &section.attributes);
    let heading: String = heading.map(|entry| format!("{}={} ", entry.key(), entry.text())).collect();
    let resource = document.sections.iter().position(|section| section.kind() == "resource");
    let Some(resource) = resource.filter(|_| is_for_godot_4(heading.as_bytes())) else {
        return Err(error!("it is not a TileSet of Godot 4"));
    };
    let mut places = HashMap::new();
    for (place, section) in document.sections.iter().enumerate() {
        places.extend(section.attribute_text("id").map(|id| ((section.kind(), id), place)));
    }
    Ok(Reader { document, places, is_saved }.section(resource, &["sources/", "texture"]))
}

impl<'a> Reader<'_, 'a> {
    /// `nested` has the start of the keys whose sections become nodes, for this section and then for those in it.
    fn section(&self, place: usize, nested: &[&str]) -> Tree<'a> {
        let mut root = Tree::new(Kind::Thing, Spelling { entry: None, section: Some(place), is_saved: self.is_saved });
        for entry in &self.document.sections[place].properties {
            let mut parts: Vec<_> = entry.key().splitn(MAX_PARTS, '/').collect();
            let last = parts.pop().unwrap_or_default();
            let (mut parent, is_in_tile) = (&mut root, parts.first().is_some_and(|first| is_tile(first)));
            for part in &parts {
                parent = parent.children.entry((*part).into()).or_insert_with(|| group(part, is_in_tile));
            }
            let mut node = self.property(entry, nested, parts.last().copied().unwrap_or_default(), last);
            node.spelling.entry = Some(entry.clone());
            parent.children.insert(format!("{last}="), node);
        }
        for (_, tile) in root.children.iter_mut().filter(|(key, _)| is_tile(key)) {
            tile.identity = joined_neighbours(tile);
        }
        root.name = root.value_at(&["resource_name="]).map(|name| name.trim_matches('"').into());
        root
    }

    fn property(&self, entry: &Entry<'a>, nested: &[&str], parent: &str, key: &str) -> Tree<'a> {
        let value = entry.value();
        let target = value.as_reference().and_then(|reference| self.places.get(&reference).copied());
        let kind = match (target.map(|place| (place, &self.document.sections[place])), nested) {
            (Some((_, file)), _) if file.kind() == "ext_resource" => Kind::Fact(file_name(file)),
            (Some((place, _)), [start, deeper @ ..]) if entry.key().starts_with(start) => {
                return self.section(place, deeper);
            }
            (Some((_, resource)), _) => Kind::Fact(contents(resource)),
            // A tile's alternative exists by a property of 0, and a peering bit of 0 is the first terrain.
            _ if is_tile(parent) && key.parse::<u32>().is_ok() => Kind::Fact(meaning(&value)),
            _ if parent == "terrains_peering_bit" => Kind::Fact(meaning(&value)),
            _ if is_default(key, &value) => Kind::Silent,
            _ => Kind::Fact(meaning(&value)),
        };
        Tree::new(kind, Spelling { entry: None, section: None, is_saved: self.is_saved })
    }
}

fn group<'a>(key: &str, is_in_tile: bool) -> Tree<'a> {
    let kind = match key {
        _ if is_in_tile && number_in(key, "polygon_").is_some() => Kind::Item,
        _ if is_tile(key) || (!is_in_tile && is_declaration(key)) => Kind::Thing,
        _ => Kind::Group,
    };
    Tree::new(kind, Spelling::default())
}

/// The directions in which a tile joins its own terrain, which tell the tiles of an atlas apart.
fn joined_neighbours(tile: &Tree<'_>) -> String {
    let own = tile.value_at(&["0", "terrain="]);
    let bits = tile.at(&["0", "terrains_peering_bit"]).into_iter().flat_map(|bits| &bits.children);
    let mut joined: Vec<_> = bits.filter(|(_, bit)| bit.value_at(&[]) == own).map(|(key, _)| key.as_str()).collect();
    joined.sort_unstable();
    joined.concat()
}

/// We name a sheet by its path from the TileSet, and Godot by its path from the project.
fn file_name(file: &Section<'_>) -> String {
    let path = file.attribute_text("path").unwrap_or_default();
    format!("\"{}", path.rsplit('/').next().unwrap_or_default())
}

/// All that a small resource such as a navigation polygon holds. Tiles may share one, so it is replaced, never edited.
fn contents(resource: &Section<'_>) -> String {
    let mut facts = Vec::new();
    for entry in &resource.properties {
        let value = entry.value();
        if !is_default(entry.key(), &value) {
            facts.push(format!("{} {}", entry.key(), meaning(&value)));
        }
    }
    facts.sort();
    format!("{} {}", resource.attribute_text("type").unwrap_or_default(), facts.join(" "))
}

/// Some versions of Godot write an array's type, and others do not.
fn meaning(value: &Value) -> String {
    match value.arguments_of("Array") {
        Some([items]) => items.to_string(),
        _ => value.to_string(),
    }
}

fn is_default(key: &str, value: &Value) -> bool {
    match DEFAULTS.iter().find(|(own, _)| *own == key) {
        Some((_, default)) => rounded(&value.to_string()) == rounded(default),
        None => !ALWAYS_WRITTEN.contains(&key) && is_zero(value),
    }
}

fn is_zero(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Text(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Call(call) if call.name.starts_with("Vector") || call.name == "Array" => {
            call.arguments.iter().all(is_zero)
        }
        Value::Call(call) => call.arguments.is_empty(),
        _ => value.as_real() == Some(0.0),
    }
}
