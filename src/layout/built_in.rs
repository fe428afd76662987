//! The layouts that are compiled in, each parsed when it is first needed.

use std::sync::{Arc, OnceLock};

use super::{AnyLayout, Atlas, Layout};
use crate::diagnostic::{Result, did_you_mean, error};

macro_rules! files {
    ($folder:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../templates/", $folder, "/", $name, ".toml")))),*]
    };
}

const LAYOUTS: &[(&str, &str)] = files!("layouts":
    "quarters-4" "quarters-5" "quarters-13" "quarters-20"
    "minitiles" "minitiles-fill-first" "wolf" "rpgmaker-a2" "rpgmaker-xp" "rpgmaker-wall"
    "island" "island-corners" "island-hole" "island-over-hole" "island-ring" "island-caps"
    "island-strips" "island-strips-right" "island-strips-top" "island-strips-corners" "kenney-8x3"
    "blob" "blob-8x6" "godot" "gamemaker" "gamemaker-8x6" "tilesetter" "cr31" "caeles"
    "rpgmaker-48" "unity-8x6" "autotile-47"
    "edge16" "edge16-solid" "edge16-godot"
    "dual-grid" "dual-grid-empty-first" "lpc" "lpc-3x7" "corners-over-hole" "corners-5x3" "corners-5"
    "fill" "row" "column" "top-edge" "side-edges"
);

const ATLASES: &[(&str, &str)] = files!("layouts/sheets":
    "rpgmaker-a1-sheet" "rpgmaker-a2-sheet" "rpgmaker-a3-sheet" "rpgmaker-a4-sheet" "rpgmaker-2000-sheet"
    "rpgmaker-waterfall"
);

impl Layout {
    /// Every built-in layout of one terrain.
    pub(crate) fn all() -> impl Iterator<Item = &'static Arc<Self>> {
        (0..LAYOUTS.len()).map(layout)
    }

    /// Those whose columns and rows are wanted. The rest are not parsed, which takes longer than making a small sheet.
    pub(crate) fn shaped(is_wanted: impl Fn(u32, u32) -> bool) -> impl Iterator<Item = &'static Arc<Self>> {
        static SHAPES: OnceLock<Vec<(u32, u32)>> = OnceLock::new();
        let shapes = SHAPES.get_or_init(|| LAYOUTS.iter().map(|(_, text)| shape(text)).collect());
        (0..LAYOUTS.len()).filter(move |&place| is_wanted(shapes[place].0, shapes[place].1)).map(layout)
    }
}

impl Atlas {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        (0..ATLASES.len()).map(atlas)
    }
}

impl AnyLayout {
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.iter().chain(ATLASES).map(|file| file.0)
    }

    /// The built-in layout of this name, in any letter case.
    pub(crate) fn find(name: &str) -> Option<Self> {
        let place = Self::names().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(match place.checked_sub(LAYOUTS.len()) {
            None => Self::Block(layout(place).clone()),
            Some(place) => Self::Atlas(atlas(place)),
        })
    }

    pub(crate) fn built_in(name: &str) -> Result<Self> {
        Self::find(name).ok_or_else(|| {
            let nearest = did_you_mean(name, Self::names());
            error!("there is no layout called {name}{nearest}\n  `blobtile layouts` lists them; a layout file's name ends in .toml")
        })
    }
}

/// In the built-in files each row has a line to itself, and a comma after it.
fn shape(text: &str) -> (u32, u32) {
    let rows = || text.lines().filter(|line| line.trim_start().starts_with('['));
    (rows().next().map_or(0, |row| row.matches(',').count()) as u32, rows().count() as u32)
}

fn layout(place: usize) -> &'static Arc<Layout> {
    static PARSED: [OnceLock<Arc<Layout>>; LAYOUTS.len()] = [const { OnceLock::new() }; LAYOUTS.len()];
    let (name, text) = LAYOUTS[place];
    PARSED[place].get_or_init(|| Arc::new(Layout::from_toml(name, text).expect("built-in layouts are valid")))
}

fn atlas(place: usize) -> &'static Atlas {
    static PARSED: [OnceLock<Atlas>; ATLASES.len()] = [const { OnceLock::new() }; ATLASES.len()];
    let (name, text) = ATLASES[place];
    PARSED[place].get_or_init(|| Atlas { name, ..toml::from_str(text).expect("built-in layouts are valid") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_read_off_the_text_are_those_of_the_parsed_layouts() {
        for (layout, (name, text)) in Layout::all().zip(LAYOUTS) {
            assert_eq!(shape(text), (layout.columns(), layout.rows()), "{name}");
        }
    }
}
