//! Which keys each table of a manifest takes, besides the options.

use crate::project::Options;
use crate::project::options::Key;
use crate::project::value::Form;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Top,
    Defaults,
    Pack,
    Terrain,
}

const fn text(name: &'static str, help: &'static str) -> Key {
    Key { name, help, forms: &[Form::Text] }
}

/// A key without forms holds tables.
const fn tables(name: &'static str, help: &'static str) -> Key {
    Key { name, help, forms: &[] }
}

const TOP: &[Key] = &[
    text("out", "The folder for the outputs, from the manifest's own; out by default"),
    tables("defaults", "Options for every pack"),
    tables("pack", "A zip of one or more terrains"),
];

const CREDITS: &[Key] = &[
    text("version", "Goes into the zip's name, as in meadow-1.2.0.zip"),
    text("author", "Who made the art"),
    text("license", "The art's licence"),
];

const PACK: &[Key] = &[tables("terrain", "One file of art, or a folder of them")];

const TERRAIN: &[Key] = &[
    text("art", "A file of art, or a folder with a terrain in each file; from the manifest's folder"),
    text("over", "The terrain of this pack on whose fill this one is drawn"),
    tables("recolor", "Colours to swap, like { \"#3e8948\" = \"#c87533\" }"),
    tables("fix", "Drawn tiles that replace composed ones, by mask, like { 0 = \"tuft.png\" }"),
];

impl Level {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Defaults, Self::Pack, Self::Terrain];

    pub(super) fn keys(self) -> impl Iterator<Item = &'static Key> + Clone {
        let lists: [&[Key]; 3] = match self {
            Self::Top => [TOP, &[], &[]],
            Self::Defaults => [CREDITS, Options::KEYS, &[]],
            Self::Pack => [PACK, CREDITS, Options::KEYS],
            Self::Terrain => [TERRAIN, Options::KEYS, &[]],
        };
        // A name is never inherited.
        lists.into_iter().flatten().filter(move |key| self != Self::Defaults || key.name != "name")
    }

    /// Where its keys stand, to end a sentence.
    pub(super) fn place(self) -> &'static str {
        ["at the top, before any table", "under [defaults]", "under [[pack]]", "under [[pack.terrain]]"][self as usize]
    }
}
