//! The properties of one tile, or of one of its alternatives.

use std::collections::BTreeMap;

use super::atlas::Properties;
use super::settings::Settings;
use super::values::{fault, flag, numbered, numbers, real, vector, whole};
use crate::diagnostic::Result;
use crate::drawing::{Datum, Polygon};
use crate::import::tileset_file::{Marks, Tile, transform_of_flags};
use crate::tres::{Entry, Value, peering_bits};

/// The number of a tile's terrain set and its marks, if it has any.
pub(super) fn marks(properties: &Properties, settings: &Settings) -> Result<Option<(u32, Marks)>> {
    let Some((_, entry)) = properties.iter().rfind(|(key, _)| *key == "terrain_set") else { return Ok(None) };
    let set = u32::try_from(whole(entry)?).ok().and_then(|number| settings.sets.get_key_value(&number));
    let Some((&number, set)) = set else { return Ok(None) };
    // Godot ignores the number of a terrain that the set does not have.
    let terrain = |entry| -> Result<Option<u8>> {
        Ok(u8::try_from(whole(entry)?).ok().filter(|&terrain| usize::from(terrain) < set.terrains.len()))
    };
    let bits = peering_bits(settings.grid.is_isometric);
    let mut marks = Marks::default();
    for &(key, entry) in properties {
        let bit = key.strip_prefix("terrains_peering_bit/");
        if let Some(direction) = bits.iter().position(|&name| Some(name) == bit) {
            marks.around[direction] = terrain(entry)?;
        } else if key == "terrain" {
            marks.centre = terrain(entry)?;
        }
    }
    let marks = marks.counted_in(set.matching);
    Ok(marks.terrains().next().map(|_| (number, marks)))
}

/// Adds all but the marks. Godot flips only an alternative's picture, so its shapes are taken as they stand.
pub(super) fn detailed(mut tile: Tile, properties: &Properties, settings: &Settings) -> Result<Tile> {
    let (mut is_transposed, mut flips_across, mut flips_down) = (false, false, false);
    let mut layers = BTreeMap::<u32, Vec<Polygon>>::new();
    for &(key, entry) in properties {
        match key {
            "transpose" => is_transposed = flag(entry)?,
            "flip_h" => flips_across = flag(entry)?,
            "flip_v" => flips_down = flag(entry)?,
            "probability" => tile.weight = real(entry)?.max(0.0),
            "texture_origin" => tile.offset = vector(entry).map(|(x, y)| (-x, -y))?,
            _ => {
                if let Some(layer) = layer_of_polygon(key) {
                    layers.entry(layer).or_default().extend(polygon(entry)?);
                } else if let Some((layer, "")) = numbered(key, "custom_data_") {
                    add_datum(&mut tile, settings.data_names.get(&layer), entry.value());
                } else if let Some(phrase) = left_out(key, entry) {
                    tile.leave_out(phrase);
                }
            }
        }
    }
    tile.transform = transform_of_flags(is_transposed, flips_across, flips_down);
    layers.retain(|_, polygons| !polygons.is_empty());
    tile.shapes = layers.pop_first().unwrap_or_default().1;
    if !layers.is_empty() {
        tile.leave_out("the shapes on physics layers after a tile's first");
    }
    // Godot measures shapes from the centre of the cell.
    let size = tile.size();
    for (x, y) in tile.shapes.iter_mut().flatten() {
        *x += f64::from(size.width) / 2.0 - tile.offset.0;
        *y += f64::from(size.height) / 2.0 - tile.offset.1;
    }
    Ok(tile)
}

/// The layer's number, if the key is like `physics_layer_0/polygon_1/points`.
fn layer_of_polygon(key: &str) -> Option<u32> {
    let (layer, rest) = numbered(key, "physics_layer_")?;
    (numbered(rest, "polygon_")?.1 == "points").then_some(layer)
}

fn polygon(entry: &Entry) -> Result<Option<Polygon>> {
    let numbers = numbers(entry, "PackedVector2Array")?;
    let (points, []) = numbers.as_chunks::<2>() else { return Err(fault(entry, "pairs of numbers")) };
    Ok((points.len() >= 3).then(|| points.iter().map(|&[x, y]| (x, y)).collect()))
}

fn add_datum(tile: &mut Tile, name: Option<&String>, value: Value) {
    let datum = match value {
        Value::Null => return,
        Value::Bool(value) => Datum::Bool(value),
        Value::Whole(value) => Datum::Whole(value),
        Value::Real(value) if value.is_finite() => Datum::Real(value),
        Value::Text(text) | Value::Name(text) => Datum::Text(text),
        _ => return tile.leave_out("custom data that is not text, a number or true or false"),
    };
    match name.filter(|name| !name.is_empty()) {
        Some(name) => drop(tile.data.insert(name.clone(), datum)),
        None => tile.leave_out("custom data on layers without a name"),
    }
}

/// The phrase for a property that is not carried over, or `None` if nothing is lost with it.
fn left_out(key: &str, entry: &Entry) -> Option<&'static str> {
    let has = |word| key.contains(word);
    Some(match key {
        "" | "terrain_set" | "terrain" | "script" => return None,
        _ if has("terrains_peering_bit") || has("polygons_count") => return None,
        // Godot 4.0 and 4.1 write these for every tile.
        _ if has("_velocity") && matches!(entry.text(), "0.0" | "0" | "Vector2(0, 0)") => return None,
        _ if has("_velocity") => "constant velocities",
        _ if has("one_way") => "one-way collision",
        _ if has("navigation_layer") => "navigation",
        _ if has("occlusion_layer") => "occluders",
        "z_index" => "z indices",
        "y_sort_origin" => "y-sort origins",
        "material" => "materials",
        "modulate" => "tints",
        _ => "properties that blobtile does not know",
    })
}
