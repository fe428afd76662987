//! One set with the tiles of several terrains that lie on one another, as an engine's file had them.

use super::whole::COLUMNS;
use super::{Kind, Rule, Tile, Tileset};
use crate::autotile::{Direction, Mask};
use crate::diagnostic::Result;
use crate::layout::Matching;
use crate::name::Name;
use crate::raster::MAX_PIXELS;

/// A finished terrain whose tiles go into the set.
pub(crate) struct Member<'a> {
    pub(crate) name: &'a Name,
    pub(crate) tileset: &'a Tileset,
    /// The place among the members of the terrain that its tiles show beyond their outline.
    pub(crate) base: Option<u8>,
}

impl Tileset {
    /// `None` if the members do not move in step, are too large for one sheet, or are laid out so that their tiles have
    /// no rules.
    pub(crate) fn gathered(members: &[Member<'_>]) -> Result<Option<Self>> {
        let first = members[0].tileset;
        let mut timings = members.iter().map(|member| &member.tileset.frame_ms).filter(|times| times.len() > 1);
        let frame_ms = timings.next().unwrap_or(&first.frame_ms);
        if timings.any(|other| other != frame_ms) || members.iter().any(|member| member.tileset.lookup.is_none()) {
            return Ok(None);
        }
        let tiles: u64 = members.iter().map(|member| member.tileset.tiles.len() as u64).sum();
        if tiles * frame_ms.len() as u64 * first.shape.tile().area() as u64 > MAX_PIXELS {
            return Ok(None);
        }
        let mut set = Self::of_whole_tiles(Kind::Set, COLUMNS, first.shape)?;
        set.matching = first.matching;
        set.terrains = members.iter().map(|member| member.name.clone()).collect();
        (set.frame_ms, set.palette) = (frame_ms.clone(), first.palette.clone());
        for (terrain, member) in (0..).zip(members) {
            set.add_member(terrain, member);
        }
        Ok(Some(set))
    }

    fn add_member(&mut self, terrain: u8, member: &Member<'_>) {
        let mut originals = rustc_hash::FxHashMap::default();
        for tile in &member.tileset.tiles {
            let Some(pattern) = tile.rule.map(Rule::pattern) else { continue };
            // A corner tile without the terrain shows only the base, which has tiles of its own.
            if self.matching == Matching::Corners && pattern == Mask(0) {
                continue;
            }
            let (slot, rule) = (self.tiles.len() as u32, self.rule_in_set(pattern, terrain, member.base));
            let mut frames = Vec::new();
            for &quarters in &tile.frames {
                frames.push(self.add_whole(&member.tileset.assemble(quarters)));
            }
            self.tiles.push(Tile {
                slot,
                original: *originals.entry(rule).or_insert(slot),
                rule: Some(rule),
                frames: frames.into_iter().cycle().take(self.frame_ms.len()).collect(),
                shape_terrains: vec![terrain; tile.shapes.len()],
                ..tile.clone()
            });
        }
    }

    fn rule_in_set(&self, pattern: Mask, terrain: u8, base: Option<u8>) -> Rule {
        let counted = self.matching.pattern(Mask(255));
        let beyond = |direction: Direction| base.filter(|_| counted.has(direction));
        let around = Direction::ALL.map(|direction| pattern.has(direction).then_some(terrain).or(beyond(direction)));
        Rule { centre: Some(terrain), around }
    }
}
