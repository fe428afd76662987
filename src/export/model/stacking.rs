//! What the layers of a map mean to each other, in editors that give each sheet a layer.

use crate::export::example::{Example, Placed};
use crate::export::{PackModel, PackSheet};
use crate::tileset::{Kind, Tile};

impl PackModel {
    /// The places of the sheets under whose tiles a sheet's own must go. A transition's tiles show its base already,
    /// so the base's tiles would add only their shapes there: water would block the sand that is drawn over it.
    pub(in crate::export) fn covering(&self, base: &PackSheet) -> Vec<usize> {
        let has_shapes =
            |tile: &Tile| !(tile.shapes.is_empty() && tile.navigation.is_empty() && tile.occluders.is_empty());
        if base.tileset.kind == Kind::Set || !base.tileset.tiles.iter().any(has_shapes) {
            return Vec::new();
        }
        let lies_on_it =
            |&upper: &usize| self.bases_of(self.sheets[upper].terrains[0]).any(|own| own == base.terrains[0]);
        (0..self.sheets.len()).filter(lies_on_it).collect()
    }

    /// The places of the sheets of loose tiles that a sheet treats as its own neighbours. A dual grid has no
    /// neighbours, since its tiles follow from their corners.
    pub(in crate::export) fn joining(&self, sheet: &PackSheet) -> Vec<usize> {
        let joins = |&loose: &usize| self.terrain_of(&self.sheets[loose]).joins == Some(sheet.terrains[0]);
        (0..self.sheets.len())
            .filter(|_| sheet.tileset.kind == Kind::Terrain && !self.is_dual())
            .filter(joins)
            .collect()
    }

    /// A number for each cell of an example's layer: 0 where it has no tile or is covered.
    pub(in crate::export) fn uncovered(
        &self,
        example: &Example,
        layer: usize,
        number: impl Fn(Placed) -> u32,
    ) -> Vec<u32> {
        let mut numbers = example.numbers(layer, number);
        for upper in self.covering(&self.sheets[layer]) {
            for tile in &example.layers[upper] {
                numbers[(tile.y * example.width + tile.x) as usize] = 0;
            }
        }
        numbers
    }

    pub(in crate::export) fn has_covered_bases(&self) -> bool {
        self.has_bases() && self.sheets.iter().any(|sheet| !self.covering(sheet).is_empty())
    }

    /// What to say of an editor whose loose tiles cannot join a dual grid, if the pack has some that should.
    pub(in crate::export) fn unjoined_tiles(&self) -> Option<&'static str> {
        (self.has_joins() && self.is_dual())
            .then_some("cannot join loose tiles to corner tiles, so place them after painting")
    }

    /// What to say of an editor without lights, if the pack has sheets for them.
    pub(in crate::export) fn unlit_sheets(&self) -> Option<&'static str> {
        let note = "has no lights, so its files do not name the normal and specular sheets beside them";
        self.has_light_maps().then_some(note)
    }
}
