//! Updating a Tiled tileset.

mod xml;

use std::collections::{BTreeMap, HashSet};

use super::merge::merge;
use super::numbering::{NewNumber, Numbered, Renumbering, match_items, renumber};
use super::{Update, Versions};
use crate::diagnostic::Result;
use xml::Tree;

const COLOUR: &str = "wangcolor ";

pub(super) fn update(texts: Versions<&str>) -> Result<Update> {
    let Versions { mut written, mut saved, mut wanted } = texts.try_map(xml::read)?;
    identify_tiles(&mut written);
    identify_tiles(&mut wanted);
    avoid_saved_object_ids(&mut wanted, &saved);
    if let (Some(written), Some(saved), Some(wanted)) =
        (written.children.get_mut("wangsets"), saved.at(&["wangsets"]), wanted.children.get_mut("wangsets"))
    {
        take_saved_colour_numbers(written, saved, wanted);
    }
    let conflicts = merge(&written, &mut saved, &wanted);
    for set in saved.children.get_mut("wangsets").into_iter().flat_map(|sets| sets.children.values_mut()) {
        sort_colours(set);
    }
    Ok(Update { text: xml::write(&saved), conflicts })
}

/// A tile's id is only its place in the sheet, so its Wang id says whether it is still the same tile.
fn identify_tiles(tileset: &mut Tree) {
    let mut wang_ids = BTreeMap::new();
    for set in tileset.at(&["wangsets"]).into_iter().flat_map(|sets| sets.children.values()) {
        for (key, tile) in &set.children {
            if let (Some(key), Some(wang_id)) = (key.strip_prefix("wang"), tile.value_at(&["@wangid"])) {
                wang_ids.insert(key.to_string(), shape_of(wang_id));
            }
        }
    }
    for (key, shape) in wang_ids {
        if let Some(tile) = tileset.children.get_mut(&key) {
            tile.identity = shape;
        }
    }
}

/// Which sides and corners of a tile have a colour, whatever its number.
fn shape_of(wang_id: &str) -> String {
    wang_id.split(',').map(|colour| if colour == "0" { '0' } else { '1' }).collect()
}

/// Gives our shapes ids that none of the user's shapes on the same tile has, in case they are added.
fn avoid_saved_object_ids(wanted: &mut Tree, saved: &Tree) {
    for (key, tile) in &mut wanted.children {
        let theirs = saved.at(&[key, "objectgroup"]).into_iter().flat_map(|group| group.children.values());
        let Some(highest) = theirs.filter_map(xml::id_of).max() else { continue };
        for object in tile.children.get_mut("objectgroup").into_iter().flat_map(|group| group.children.values_mut()) {
            if let Some(id) = xml::id_of(object) {
                xml::set_attribute(object, "id", &id.saturating_add(highest).to_string());
            }
        }
    }
}

/// Renumbers the colours in our two versions of the Wang sets, so that they agree with the saved one.
fn take_saved_colour_numbers(written: &mut Tree, saved: &Tree, wanted: &mut Tree) {
    match_items(written, saved, wanted);
    for (key, saved) in &saved.children {
        let (Some(written), Some(wanted)) = (written.children.get_mut(key), wanted.children.get_mut(key)) else {
            continue;
        };
        let colours = Versions { written: &*written, saved, wanted: &*wanted }.map(numbered_colours);
        let [of_written, of_wanted] = renumber(&colours, NewNumber::Next);
        renumber_colours(written, &of_written);
        renumber_colours(wanted, &of_wanted);
        // A colour that we have dropped stays, since removing it would change the numbers of those after it.
        for (key, colour) in written.children.iter().filter(|(key, _)| key.starts_with(COLOUR)) {
            wanted.children.entry(key.clone()).or_insert_with(|| colour.clone());
        }
    }
}

/// A colour's place in its set, from 0. Wang ids count from 1, and have 0 for none.
fn colour_number(key: &str) -> Option<u32> {
    key.strip_prefix(COLOUR)?.parse().ok()
}

fn numbered_colours(set: &Tree) -> Vec<Numbered> {
    let mut uses = BTreeMap::<u32, HashSet<String>>::new();
    for (key, tile) in &set.children {
        for (slot, colour) in tile.value_at(&["@wangid"]).unwrap_or_default().split(',').enumerate() {
            if let Ok(colour @ 1..) = colour.parse::<u32>() {
                uses.entry(colour - 1).or_default().insert(format!("{key}/{slot}"));
            }
        }
    }
    let mut numbered = Vec::new();
    for (key, colour) in &set.children {
        if let Some(number) = colour_number(key) {
            numbered.push(Numbered {
                number,
                name: colour.name.clone(),
                traits: uses.remove(&number).unwrap_or_default(),
            });
        }
    }
    numbered
}

fn renumber_colours(set: &mut Tree, numbers: &Renumbering) {
    set.rename_children(|key, _| Some(format!("{COLOUR}{}", numbers.get(&colour_number(key)?)?)));
    let renumbered = |colour: &str| {
        let new = colour.parse::<u32>().ok().and_then(|colour| numbers.get(&colour.checked_sub(1)?));
        new.map_or(0, |new| new + 1).to_string()
    };
    for tile in set.children.values_mut() {
        if let Some(wang_id) = tile.value_at(&["@wangid"]) {
            let wang_id: Vec<_> = wang_id.split(',').map(renumbered).collect();
            xml::set_attribute(tile, "wangid", &wang_id.join(","));
        }
    }
}

/// Tiled numbers a set's colours as it reads them, and needs them before the tiles.
fn sort_colours(set: &mut Tree) {
    let order = |key: &String| colour_number(key).or(key.starts_with("wangtile ").then_some(u32::MAX));
    if !set.children.keys().filter_map(order).is_sorted() {
        set.children.sort_by_key(|key, _| order(key));
    }
}
