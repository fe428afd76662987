//! The registry of engines, and what each must say of itself.

use super::example::Example;
use super::readme::Steps;
use super::{PackModel, PackSheet, Texts, godot, godot3, ldtk, phaser, tiled, unity};
use crate::diagnostic::Result;

macro_rules! engines {
    ($($(#[$doc:meta])* $engine:ident => $exporter:expr,)*) => {
        /// An engine or editor that a pack can have a folder for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Engine {
            $($(#[$doc])* $engine,)*
        }

        impl Engine {
            pub(crate) const ALL: &[Self] = &[$(Self::$engine),*];

            pub(crate) fn exporter(self) -> &'static dyn Exporter {
                match self {
                    $(Self::$engine => &$exporter,)*
                }
            }
        }
    };
}

engines! {
    /// Godot 4.
    Godot => godot::Godot,
    /// The Tiled map editor.
    Tiled => tiled::Tiled,
    /// Unity, with the 2D Tilemap Extras.
    Unity => unity::Unity,
    /// The LDtk level editor.
    Ldtk => ldtk::Ldtk,
    /// Godot 3.
    Godot3 => godot3::Godot3,
    /// Phaser 3 and 4.
    Phaser => phaser::Phaser,
}

impl Engine {
    /// Its word in options, and its folder in a pack.
    pub fn key(self) -> &'static str {
        self.exporter().key()
    }
}

/// Graphics cards take no larger texture, and engines draw one black.
pub(super) const MAX_TEXTURE: u32 = 16_384;

/// What an engine asks of the sheets in its folder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SheetNeeds {
    /// The most pixels that a side may have.
    pub(super) max_side: u32,
    /// Why it cannot have margins, spacing or extrusion, if it cannot.
    pub(super) no_padding: Option<&'static str>,
    /// Whether it paints with a sheet that several terrains share. It then gets that sheet in place of theirs.
    pub(super) takes_sets: bool,
}

impl Default for SheetNeeds {
    fn default() -> Self {
        Self { max_side: MAX_TEXTURE, no_padding: None, takes_sets: false }
    }
}

/// All that we know of one engine. Each method that takes a pack gets one whose sheets meet the engine's needs.
pub(crate) trait Exporter: Sync {
    fn key(&self) -> &'static str;

    /// What people call it.
    fn title(&self) -> &'static str;

    /// Whether a pack has its folder when the user names no engines.
    fn is_default(&self) -> bool {
        true
    }

    fn sheet_needs(&self) -> SheetNeeds {
        SheetNeeds::default()
    }

    /// Whether it paints with one such shared sheet. An engine may be able to use only some.
    fn takes_set(&self, _set: &PackSheet) -> bool {
        self.sheet_needs().takes_sets
    }

    /// The pack in other tiles, if the engine cannot paint with its own.
    fn recast(&self, _pack: &PackModel) -> Result<Option<PackModel>> {
        Ok(None)
    }

    /// Why it cannot take this pack at all. Its sheets may yet be padded or too wide.
    fn objection(&self, _pack: &PackModel) -> Option<String> {
        None
    }

    /// Where it gets less than the art holds, each as a sentence that goes on from its title.
    fn compromises(&self, _pack: &PackModel) -> Vec<&'static str> {
        Vec::new()
    }

    /// Its section of the pack's README.
    fn steps(&self, pack: &PackModel) -> Steps;

    /// The files in its folder, beside the sheets.
    fn files(&self, pack: &PackModel, example: &Example) -> Texts;

    /// Files that it needs at the top of the pack.
    fn top_files(&self) -> Texts {
        Vec::new()
    }
}
