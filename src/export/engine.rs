//! The engines, and what each can and cannot express.

use super::description::repeats;
use super::example::Example;
use super::{Description, Terrain, Texts, godot, godot3, ldtk, tiled, unity};
use crate::error::{Result, error};
use crate::layout::Matching;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Godot,
    Tiled,
    Unity,
    Ldtk,
    Godot3,
}

impl Engine {
    pub(crate) const ALL: [Self; 5] = [Self::Godot, Self::Tiled, Self::Unity, Self::Ldtk, Self::Godot3];
    const DEFAULT: [Self; 4] = [Self::Godot, Self::Tiled, Self::Unity, Self::Ldtk];

    /// Its word in options, and its folder in a pack.
    pub(crate) fn key(self) -> &'static str {
        ["godot", "tiled", "unity", "ldtk", "godot3"][self as usize]
    }

    pub(super) fn title(self) -> &'static str {
        ["Godot 4", "Tiled", "Unity", "LDtk", "Godot 3"][self as usize]
    }

    pub(super) fn files(self, pack: &Description, example: &Example) -> Texts {
        match self {
            Self::Godot => godot::files(pack, example),
            Self::Tiled => tiled::files(pack, example),
            Self::Unity => unity::files(pack),
            Self::Ldtk => ldtk::files(pack, example),
            Self::Godot3 => godot3::files(pack),
        }
    }

    /// Why it cannot take this pack at all.
    fn objection(self, pack: &Description) -> Option<String> {
        let is_too_large = |terrain: &Terrain| terrain.size.width.max(terrain.size.height) > unity::MAX_TEXTURE;
        match self {
            Self::Unity | Self::Ldtk if pack.matching() == Matching::Corners => {
                Some("it has no corner-matching tiles for a dual grid".into())
            }
            Self::Ldtk if pack.tile.width != pack.tile.height => {
                Some(format!("it needs square tiles, not {}", pack.tile))
            }
            Self::Unity if pack.terrains.iter().any(is_too_large) => {
                Some(format!("its textures have at most {} px a side", unity::MAX_TEXTURE))
            }
            _ => None,
        }
    }

    /// Where it gets less of a terrain than the art holds.
    fn compromises(self, terrain: &Terrain) -> impl Iterator<Item = &'static str> {
        let (is_animated, is_varied) = (terrain.frames() > 1, terrain.variants() > 1);
        let is_unity = self == Self::Unity;
        let picks_by_repeating = matches!(self, Self::Ldtk | Self::Godot3) || (is_unity && !is_animated);
        let all = [
            (
                is_animated && matches!(self, Self::Ldtk | Self::Godot3),
                "has no animated autotiles, so it shows the first frame",
            ),
            (
                is_animated && is_varied && is_unity,
                "has no variants of an animation, so it plays only the first one in use",
            ),
            (
                is_unity && !repeats(&unity::durations(terrain)).1,
                "shows all frames equally long, so it gets the nearest timing by repeating them",
            ),
            (
                picks_by_repeating && !repeats(&terrain.weights).1,
                "takes only small whole weights, so it gets the nearest ones",
            ),
        ];
        all.into_iter().filter(|(applies, _)| *applies).map(|(_, compromise)| compromise)
    }
}

impl Description {
    /// Takes the engines that were asked for, or the default ones that can take this pack. Returns notes for the user.
    pub(crate) fn choose_engines(&mut self, asked: Option<&[Engine]>) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for &engine in asked.unwrap_or(&Engine::DEFAULT) {
            let title = engine.title();
            match (engine.objection(self), asked) {
                (Some(reason), Some(_)) => {
                    return Err(
                        error!("{title} cannot take this pack: {reason}; leave it out of engines").blaming("engines")
                    );
                }
                (Some(reason), None) => notes.push(format!("{title} is left out: {reason}")),
                (None, _) => {
                    let compromises = self.terrains.iter().flat_map(|terrain| engine.compromises(terrain));
                    notes.extend(compromises.map(|compromise| format!("{title} {compromise}")));
                    self.engines.push(engine);
                }
            }
        }
        let displaced = self.terrains.iter().zip(self.ids()).filter(|(terrain, id)| self.wanted_id(terrain) != *id);
        notes.extend(displaced.map(|(terrain, _)| {
            format!("the name {} gives the same id in Godot and LDtk as an earlier terrain's; keep it after that one, or rename the newer of the two", terrain.name)
        }));
        Ok(notes)
    }
}
