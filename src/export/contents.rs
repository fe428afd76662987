//! What a pack holds, and whose each part of a tile is: the questions that several exporters ask.

use super::{PackModel, PackSheet, Terrain};
use crate::autotile::Mask;
use crate::drawing::Polygon;
use crate::layout::Matching;
use crate::name::Name;
use crate::tileset::{Collision, GameData, Kind, Rule, Tile, Tileset};

impl PackModel {
    pub(super) fn any_tileset(&self, is_so: impl Fn(&Tileset) -> bool) -> bool {
        self.sheets.iter().any(|sheet| is_so(&sheet.tileset))
    }

    pub(super) fn any_game(&self, is_so: impl Fn(&GameData) -> bool) -> bool {
        self.terrains.iter().any(|terrain| is_so(&terrain.game))
    }

    pub(super) fn has_overhang(&self) -> bool {
        self.any_tileset(|tileset| tileset.shape.overhang > 0)
    }

    pub(super) fn has_loose_tiles(&self) -> bool {
        self.any_tileset(|tileset| tileset.kind == Kind::Loose)
    }

    pub(super) fn has_joins(&self) -> bool {
        self.terrains.iter().any(|terrain| terrain.joins.is_some())
    }

    pub(super) fn has_light_maps(&self) -> bool {
        self.sheets.iter().any(|sheet| sheet.pictures.len() > 1)
    }

    /// Whether any terrain or single tile has values of the user's own.
    pub(super) fn has_data(&self) -> bool {
        self.any_game(|game| !game.data.is_empty())
            || self.any_tileset(|tileset| tileset.tiles.iter().any(|tile| !tile.data.is_empty()))
    }

    pub(super) fn sheet_showing(&self, terrain: usize) -> Option<&PackSheet> {
        self.sheets.iter().find(|sheet| sheet.terrains.contains(&terrain))
    }

    /// What the second material of a sheet's art is called, if it has one that no base stands for.
    pub(super) fn name_of_outside(&self, sheet: &PackSheet) -> Option<Name> {
        let is_own = self.terrain_of(sheet).base.is_none() && !self.meet.contains(&sheet.terrains[0]);
        sheet.tileset.outside_tile().filter(|_| is_own).and_then(|_| format!("{} outside", sheet.name).parse().ok())
    }

    /// A terrain's base, that one's base, and so on.
    pub(super) fn bases_of(&self, terrain: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.terrains[terrain].base, |&base| self.terrains[base].base)
    }

    /// Whether a terrain can be walked on although one that is painted under it blocks.
    pub(super) fn bridges(&self, terrain: usize) -> bool {
        let blocks = |terrain: usize| self.terrains[terrain].game.collision != Collision::None;
        let level = self.meet.iter().position(|&own| own == terrain).unwrap_or(0);
        !blocks(terrain) && self.bases_of(terrain).chain(self.meet[..level].iter().copied()).any(blocks)
    }

    /// The terrain whose game data a tile has. A corner tile with none of its own terrain has its base's, or none.
    pub(super) fn terrain_shown_by(&self, sheet: &PackSheet, tile: &Tile) -> Option<&Terrain> {
        let (tileset, own) = (&sheet.tileset, self.terrain_of(sheet));
        let terrain = match tile.rule {
            Some(rule) if tileset.kind == Kind::Set => sheet.terrains[usize::from(rule.main_terrain()?)],
            Some(rule) if tileset.matching == Matching::Corners && rule.pattern() == Mask(0) => own.base?,
            _ => sheet.terrains[0],
        };
        Some(&self.terrains[terrain])
    }

    /// Each collision shape of a tile, with the terrain that it belongs to.
    pub(super) fn shapes_of<'a>(
        &'a self,
        sheet: &'a PackSheet,
        tile: &'a Tile,
    ) -> impl Iterator<Item = (&'a Polygon, &'a Terrain)> {
        let owner = |place: usize| sheet.terrains[tile.shape_terrains.get(place).map_or(0, |&own| usize::from(own))];
        tile.shapes.iter().enumerate().map(move |(place, polygon)| (polygon, &self.terrains[owner(place)]))
    }
}

impl Rule {
    /// The terrain at the centre or, if that is not said, the commonest around it and of those the highest.
    pub(super) fn main_terrain(self) -> Option<u8> {
        let share = |terrain: &u8| (self.around.iter().filter(|other| **other == Some(*terrain)).count(), *terrain);
        self.centre.or_else(|| self.around.into_iter().flatten().max_by_key(share))
    }
}
