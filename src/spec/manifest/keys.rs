//! Which keys each table of a manifest takes, besides the options.

use crate::spec::options::Scope;
use crate::spec::{Form, Key, Options};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Level {
    Top,
    Defaults,
    Pack,
    Terrain,
}

/// A key without forms holds tables.
const fn key(name: &'static str, help: &'static str, forms: &'static [Form]) -> Key {
    Key { name, help, heading: "", placeholder: "", forms, scope: Scope::Pack, default: None }
}

const TOP: &[Key] = &[
    key("out", "The folder for the outputs, from the manifest's own; out by default", &[Form::Path]),
    key("defaults", "Options for every pack", &[]),
    key("pack", "A zip of one or more terrains", &[]),
];

const PACK: &[Key] = &[key("terrain", "One file of art, or a folder of them", &[])];

const TERRAIN: &[Key] =
    &[key("art", "A file of art, or a folder with a terrain in each file; from the manifest's folder", &[Form::Path])];

impl Level {
    pub(super) const ALL: [Self; 4] = [Self::Top, Self::Defaults, Self::Pack, Self::Terrain];

    pub(super) fn keys(self) -> impl Iterator<Item = &'static Key> + Clone {
        let own: &[Key] = [TOP, &[], PACK, TERRAIN][self as usize];
        own.iter().chain(Options::KEYS.iter().filter(move |key| self.takes(key)))
    }

    fn takes(self, option: &Key) -> bool {
        match self {
            Self::Top => false,
            Self::Defaults => option.scope != Scope::OneTerrain,
            Self::Pack => option.scope != Scope::OneTerrain || option.name == "name",
            // What shapes a pack's sheets may stand under its terrains too, as long as they agree.
            Self::Terrain => !option.placeholder.is_empty(),
        }
    }

    /// Where its keys stand, to end a sentence.
    pub(super) fn place(self) -> &'static str {
        ["at the top, before any table", "under [defaults]", "under [[pack]]", "under [[pack.terrain]]"][self as usize]
    }
}
