//! From composed terrains to their sheets, and to the model that exporters are given.

use super::{Composed, Composition};
use crate::diagnostic::{Result, gather, joined};
use crate::export::{self, PackModel, PackSheet, Terrain};
use crate::parallel;
use crate::sheet::{Geometry, Sheet};

impl Composition {
    /// Draws each terrain's sheet.
    pub fn sheets(&self) -> Result<Vec<Sheet>> {
        let geometries = gather(self.terrains.iter().map(|terrain| self.geometry_of(terrain))).map_err(joined)?;
        let planned: Vec<_> = self.terrains.iter().zip(geometries).collect();
        let sheets =
            parallel::map(&planned, |(terrain, geometry)| Sheet::new(&terrain.name, &terrain.tileset, *geometry));
        sheets.into_iter().collect()
    }

    fn geometry_of(&self, terrain: &Composed) -> Result<Geometry> {
        let (tileset, padding) = (&terrain.tileset, self.spec.options.padding());
        Geometry::planned(tileset, padding, tileset.frames(), 1).map_err(|error| self.blame(terrain, error))
    }

    pub(crate) fn model(&self, notes: &mut Vec<String>) -> Result<PackModel> {
        let lookup = self.layout.lookup().map_err(|error| self.spec.blame(error.blaming("to")))?;
        let sheets = self.sheets()?;
        notes.extend(sheets.iter().filter_map(Sheet::note));
        let terrain =
            |own: &Composed| Terrain { name: own.name.clone(), base: own.base, collision: self.collision_of(own) };
        Ok(PackModel {
            name: self.spec.name.clone(),
            credits: self.spec.options.credits(),
            layout: self.layout.clone(),
            lookup,
            cell: self.terrains[0].tileset.cut.tile,
            padding: self.spec.options.padding(),
            terrains: self.terrains.iter().map(terrain).collect(),
            sheets: (0..).zip(sheets).map(|(place, sheet)| PackSheet { sheet, terrains: vec![place] }).collect(),
        })
    }

    /// Fails if a sample of the sheets shows that the pack will not fit into a zip.
    pub(super) fn admit_to_zip(&self) -> Result<()> {
        // The sheets stand at the top, in the page and in each engine's folder.
        let copies = 2 + self.spec.options.asked_engines().all().count() as u64;
        let planned = self.terrains.iter().filter_map(|terrain| Some((terrain, self.geometry_of(terrain).ok()?)));
        let planned: Vec<_> = planned.collect();
        let pixels: u64 = planned.iter().flat_map(|(_, geometry)| geometry.size()).map(|size| size.area() as u64).sum();
        if export::admit_to_zip(4 * pixels * copies).is_ok() {
            return Ok(());
        }
        let estimates =
            parallel::map(&planned, |(terrain, geometry)| Sheet::estimate_bytes(&terrain.tileset, *geometry));
        export::admit_to_zip(copies * estimates.into_iter().sum::<Result<u64>>()?)
    }
}
