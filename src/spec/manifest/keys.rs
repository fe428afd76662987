//! Which keys each table of a manifest takes, besides the options.

use crate::spec::options::Scope;
use crate::spec::{Form, Key, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Top,
    Defaults,
    Pack,
    Terrain,
    Tiles,
}

/// A key without forms holds tables.
const fn key(name: &'static str, help: &'static str, forms: &'static [Form]) -> Key {
    Key { name, help, heading: "", placeholder: "", forms, scope: Scope::Pack, default: None }
}

const TOP: &[Key] = &[
    key("out", "The folder for the outputs, from the manifest's own; out by default", &[Form::Path]),
    key("title", "The heading of the packs page", &[Form::Text]),
    key("bundle", "The name of one more zip, which holds all the packs", &[Form::Text]),
    key("defaults", "Options for every pack", &[]),
    key("pack", "A zip of one or more terrains", &[]),
];

const PACK: &[Key] = &[
    key("terrain", "One file of art, or a folder of them", &[]),
    key("tiles", "A picture of loose tiles, such as props, stairs and slopes", &[]),
    key(
        "editions",
        "Names with the options that they change; a pack is made for each, and several tables multiply",
        &[],
    ),
];

/// The options that say where a terrain's pieces are or make tiles of those, for which loose tiles have no use.
const NOT_FOR_TILES: [&str; 11] =
    ["from", "tile-size", "cut", "at", "pick", "frames", "variants", "weights", "fix", "over", "face"];

const TERRAIN: &[Key] =
    &[key("art", "A file of art, or a folder with a terrain in each file; from the manifest's folder", &[Form::Path])];

impl Level {
    pub(super) const ALL: [Self; 5] = [Self::Top, Self::Defaults, Self::Pack, Self::Terrain, Self::Tiles];

    pub(super) fn keys(self) -> impl Iterator<Item = &'static Key> + Clone {
        let own: &[Key] = [TOP, &[], PACK, TERRAIN, TERRAIN][self as usize];
        own.iter().chain(Options::KEYS.iter().filter(move |key| self.takes(key)))
    }

    fn takes(self, option: &Key) -> bool {
        match self {
            Self::Top => false,
            Self::Defaults => matches!(option.scope, Scope::Pack | Scope::Terrain),
            Self::Pack => Self::Defaults.takes(option) || option.name == "name",
            // What shapes a pack's sheets may stand under its terrains too, as long as they agree.
            Self::Terrain => !option.placeholder.is_empty(),
            Self::Tiles => option.scope != Scope::Pack && !NOT_FOR_TILES.contains(&option.name),
        }
    }

    /// Where its keys stand, to end a sentence.
    pub(super) fn place(self) -> &'static str {
        [
            "at the top, before any table",
            "under [defaults]",
            "under [[pack]]",
            "under [[pack.terrain]]",
            "under [[pack.tiles]]",
        ][self as usize]
    }
}
