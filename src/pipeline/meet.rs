//! Adding the set for the terrains that `meet` names.

use std::sync::Arc;

use super::{Composed, Composition};
use crate::diagnostic::{Result, did_you_mean, error};
use crate::layout::Unit;
use crate::name::Name;
use crate::sheet::Geometry;
use crate::tileset::{GameData, Kind, Members};

impl Composition {
    pub(super) fn add_meeting(&mut self) -> Result<()> {
        let Some(names) = &self.spec.options.meet else { return Ok(()) };
        let set = self.meeting_of(names).map_err(|error| self.spec.blame(error.blaming("meet")))?;
        self.terrains.push(set);
        self.clashes().pop().map_or(Ok(()), Err)
    }

    fn meeting_of(&self, names: &[String]) -> Result<Composed> {
        if self.layout.unit != Unit::Corners || self.layout.lookup().is_err() {
            return Err(error!("terrains meet on the dual grid, but `to` is {}; leave that out", self.layout.name()));
        }
        let mut terrains = Vec::<&Composed>::new();
        for name in names {
            let terrain = self.terrain_called(name)?;
            if terrains.iter().any(|earlier| earlier.name == terrain.name) {
                return Err(error!("{name} stands twice in `meet`; remove one"));
            }
            if terrain.base.is_some() {
                return Err(error!(
                    "{name} is drawn over another terrain, but those that meet need a clear outside; leave its `over` out"
                ));
            }
            terrains.push(terrain);
        }
        let members = Members(terrains.iter().map(|terrain| (&terrain.name, &*terrain.alone)).collect());
        let mut set = members.plan()?;
        Geometry::planned(&set, self.spec.options.padding(), set.frames(), 1)?;
        members.draw(&mut set);

        for (number, terrain) in (0..).zip(&terrains).filter(|(_, terrain)| self.asks_for_shapes(terrain)) {
            let alone = members.silhouette(&set, number)?;
            self.trace(terrain, &alone, &GameData::default(), &mut set.tiles)?;
            set.tiles.iter_mut().for_each(|tile| tile.shape_terrains.resize(tile.shapes.len(), number));
        }
        let name = format!("{}.meet", self.spec.name).parse()?;
        Ok(Composed::new(name, terrains[0].source, None, Arc::new(set)))
    }

    /// The single terrain with a name.
    pub(super) fn terrain_called(&self, name: &str) -> Result<&Composed> {
        let singles = || self.terrains.iter().filter(|own| matches!(own.tileset.kind, Kind::Terrain | Kind::Fill));
        let key = name.parse::<Name>().ok().map(|name| name.key());
        singles().find(|terrain| Some(terrain.name.key()) == key).ok_or_else(|| {
            let nearest = did_you_mean(name, singles().map(|terrain| terrain.name.text()));
            error!("the pack has no terrain called {name}{nearest}")
        })
    }
}
