//! From composed terrains to their sheets, and to the model that exporters are given.

use super::{Composed, Composition};
use crate::diagnostic::{Result, gather, joined};
use crate::export::{self, PackModel, PackSheet, Record, Terrain};
use crate::name::Name;
use crate::parallel;
use crate::raster::Picture;
use crate::sheet::{Geometry, Sheet};
use crate::tileset::Kind;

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
        let (terrains, members) = self.all_terrains();
        let mut sheets: Vec<_> =
            sheets.into_iter().zip(members).map(|(sheet, terrains)| PackSheet { sheet, terrains }).collect();
        sheets.sort_by_key(|sheet| (sheet.tileset.kind == Kind::Loose, sheet.tileset.kind == Kind::Set));
        let met = self.spec.options.meet.iter().flatten().filter_map(|name| self.terrain_called(name).ok());
        Ok(PackModel {
            meet: met.filter_map(|own| terrains.iter().position(|terrain| terrain.name == own.name)).collect(),
            name: self.spec.name.clone(),
            credits: self.spec.options.credits(),
            layout: self.layout.clone(),
            sample: self.spec.options.sample_for(lookup.matching()),
            lookup,
            cell: self.terrains[0].tileset.shape.ground,
            projection: self.terrains[0].tileset.shape.projection,
            padding: self.spec.options.padding(),
            terrains,
            sheets,
        })
    }

    /// The pack's example map, as its cover shows it, in one frame of the first terrain that moves.
    pub(crate) fn scene(&self, frame: u32) -> Result<Picture> {
        const LONGEST_SIDE: u32 = 8192;
        let model = self.model(&mut Vec::new())?;
        let times = model.sheets.iter().map(|sheet| sheet.frame_ms()).find(|times| times.len() > 1).unwrap_or(&[0]);
        let ms = times[..frame as usize % times.len()].iter().sum();
        Ok(Record::of_sheets(&model).scene(&model.sheets, ms, LONGEST_SIDE))
    }

    /// Every terrain once, and for each sheet those that it shows. Loose tiles count as a terrain of their own.
    fn all_terrains(&self) -> (Vec<Terrain>, Vec<Vec<usize>>) {
        let terrain = |name: &Name, own: &Composed| Terrain {
            name: name.clone(),
            base: None,
            joins: None,
            game: self.game_data_of(own),
        };
        let singles: Vec<_> = self.terrains.iter().filter(|own| own.tileset.kind != Kind::Set).collect();
        let place_of = |name: &Name| singles.iter().position(|own| own.name == *name);
        let mut terrains = Vec::new();
        for own in &singles {
            let base = own.base.and_then(|base| place_of(&self.terrains[base].name));
            let joins =
                self.options_of(own).joins.as_ref().and_then(|name| place_of(&self.terrain_called(name).ok()?.name));
            terrains.push(Terrain { base, joins, ..terrain(&own.name, own) });
        }
        let mut members = Vec::new();
        for own in &self.terrains {
            let names =
                if own.tileset.kind == Kind::Set { &own.tileset.terrains[..] } else { std::slice::from_ref(&own.name) };
            for name in names.iter().filter(|&name| place_of(name).is_none()) {
                if terrains.iter().all(|known| known.name != *name) {
                    terrains.push(terrain(name, own));
                }
            }
            members
                .push(names.iter().filter_map(|name| terrains.iter().position(|known| known.name == *name)).collect());
        }
        (terrains, members)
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
