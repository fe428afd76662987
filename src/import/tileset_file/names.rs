//! Names for a tileset's terrains that can be the names of files, however the author left them.

use std::collections::{HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::TerrainSet;
use crate::name::Name;

/// Leaves room within a name's limit for a set's name and a number.
const MAX_BYTES: usize = 90;
/// What Tiled calls a new set.
const UNNAMED_SET: &str = "Unnamed Set";

/// Gives out names, each only once.
pub(super) struct Names {
    /// The tileset's own name, for what has none.
    stem: String,
    taken: HashSet<String>,
    /// For each wanted name, the last number that was tried after it.
    numbers: HashMap<String, u32>,
}

impl Names {
    pub(super) fn new(stem: &str) -> Self {
        let stem = usable(stem).unwrap_or_else(|| "terrain".into());
        Self { stem, taken: HashSet::new(), numbers: HashMap::new() }
    }

    /// A set's name, or the tileset's if it has none.
    pub(super) fn of_set(&self, set: &TerrainSet) -> String {
        usable(&set.name).filter(|name| name != UNNAMED_SET).unwrap_or_else(|| self.stem.clone())
    }

    /// A terrain keeps its name. If it has none it takes its set's, and if another has it already it takes both.
    pub(super) fn for_terrain(&mut self, set: &TerrainSet, terrain: u8) -> Name {
        let of_set = self.of_set(set);
        let Some(own) = usable(&set.terrains[usize::from(terrain)].name) else { return self.numbered(&of_set) };
        if let Some(name) = self.take(&own) {
            return name;
        }
        self.numbered(&if of_set == own || of_set == self.stem { own } else { format!("{of_set} {own}") })
    }

    /// The wanted name, with a number after it if it is taken.
    pub(super) fn numbered(&mut self, wanted: &str) -> Name {
        loop {
            let number = self.numbers.entry(wanted.into()).or_default();
            *number += 1;
            let text = if *number == 1 { wanted.into() } else { format!("{wanted} {number}") };
            // Only a first word such as CON can make a name of usable parts invalid.
            let text = if text.parse::<Name>().is_ok() { text } else { format!("_{text}") };
            if let Some(name) = self.take(&text) {
                return name;
            }
        }
    }

    fn take(&mut self, text: &str) -> Option<Name> {
        text.parse::<Name>().ok().filter(|name| self.taken.insert(name.key()))
    }
}

/// Text without what a file's name cannot have, if anything is left.
fn usable(text: &str) -> Option<String> {
    let is_refused = |c: char| format!("a{c}a").parse::<Name>().and_then(Name::exact).is_err();
    // Composing accents can lengthen text, so that comes before the cut.
    let text: String = text.nfc().take(MAX_BYTES).collect();
    let text = &text[..text.floor_char_boundary(MAX_BYTES)];
    let words: Vec<_> = text.split(is_refused).map(str::trim).filter(|word| !word.is_empty()).collect();
    Some(words.join(" ").trim_matches(['.', ' ']).to_owned()).filter(|text| !text.is_empty())
}
