//! Custom data layers. Each has one type, and Godot drops the values of a layer that has none.

use std::collections::BTreeMap;

use crate::drawing::Datum;
use crate::export::PackModel;
use crate::export::escape::quoted;

/// A layer's type, by Godot's number for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DataType {
    Bool = 1,
    Whole = 2,
    Real = 3,
    Text = 4,
}

impl DataType {
    fn of(datum: &Datum) -> Self {
        match datum {
            Datum::Bool(_) => Self::Bool,
            Datum::Whole(_) => Self::Whole,
            Datum::Real(_) => Self::Real,
            Datum::Text(_) => Self::Text,
        }
    }

    /// The type that can hold the values of both.
    fn shared_with(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Whole | Self::Real, Self::Whole | Self::Real) => Self::Real,
            _ => Self::Text,
        }
    }

    /// A value as it is written in a layer of this type.
    pub(super) fn spell(self, datum: &Datum) -> String {
        match (self, datum) {
            (Self::Real, Datum::Whole(number)) => format!("{number}.0"),
            _ if self == Self::of(datum) => datum.to_string(),
            _ => quoted(&datum.to_string()),
        }
    }
}

/// The values of every terrain and every single tile.
fn all_data(pack: &PackModel) -> impl Iterator<Item = (&String, &Datum)> {
    let of_tiles = pack.sheets.iter().flat_map(|sheet| &sheet.tileset.tiles).flat_map(|tile| &tile.data);
    pack.terrains.iter().flat_map(|terrain| &terrain.game.data).chain(of_tiles)
}

/// Each layer's type, by its name.
pub(super) fn layers(pack: &PackModel) -> BTreeMap<&str, DataType> {
    let mut layers = BTreeMap::new();
    for (name, datum) in all_data(pack) {
        let known = layers.entry(name.as_str()).or_insert(DataType::of(datum));
        *known = known.shared_with(DataType::of(datum));
    }
    layers
}

/// Whether a number or a truth value has to become text.
pub(super) fn turns_values_into_text(pack: &PackModel) -> bool {
    let layers = layers(pack);
    all_data(pack).any(|(name, datum)| layers[name.as_str()] == DataType::Text && DataType::of(datum) != DataType::Text)
}
