//! What a tile has besides its pixels.

use std::collections::BTreeMap;
use std::fmt;

/// Points in pixels from a tile's top left corner, clockwise. It neither crosses nor touches itself.
pub type Polygon = Vec<(f64, f64)>;

/// The user's own values, by name.
pub(crate) type Data = BTreeMap<String, Datum>;

/// One of the user's own values for a tile.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Datum {
    /// True or false.
    Bool(bool),
    /// A whole number.
    Whole(i64),
    /// A number that may have a fraction.
    Real(f64),
    /// Any text.
    Text(String),
}

/// As JSON, TOML and Godot all write it. A real number always has a point or an exponent.
impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// What a tileset's own file says of one tile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Traits {
    /// How often it is picked among the tiles with its mask.
    pub(crate) weight: f64,
    pub(crate) shapes: Vec<Polygon>,
    pub(crate) data: Data,
}

impl Default for Traits {
    fn default() -> Self {
        Self { weight: 1.0, shapes: Vec::new(), data: Data::new() }
    }
}
