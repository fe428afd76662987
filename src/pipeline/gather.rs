//! Adding the sets that keep an imported tileset's terrains together.

use std::sync::Arc;

use super::{Composed, Composition};
use crate::diagnostic::{Diagnostic, Result};
use crate::name::Name;
use crate::tileset::{Member, Tileset};

impl Composition {
    /// They are made of the finished terrains, so that they have the composed tiles and all that the options do.
    pub(super) fn add_gatherings(&mut self) -> Result<()> {
        let mut sets = Vec::new();
        for (place, source) in self.sources.iter().enumerate() {
            for (name, names) in &source.gatherings {
                match Tileset::gathered(&self.members(names)).map_err(|error| source.spec.blame(error))? {
                    Some(set) => sets.push(Composed::new(name.clone(), place, None, Arc::new(set))),
                    None => {
                        let apart = format!("{} and the terrains that it meets cannot share a sheet", names[0]);
                        self.notes.push(Diagnostic::new(apart).in_file(&source.spec.art));
                    }
                }
            }
        }
        self.terrains.extend(sets);
        self.clashes().pop().map_or(Ok(()), Err)
    }

    fn members(&self, names: &[Name]) -> Vec<Member<'_>> {
        let mut members = Vec::new();
        for terrain in names.iter().filter_map(|name| self.terrains.iter().find(|own| own.name == *name)) {
            let base = terrain.base.and_then(|base| names.iter().position(|name| *name == self.terrains[base].name));
            members.push(Member { name: &terrain.name, tileset: &terrain.tileset, base: base.map(|base| base as u8) });
        }
        members
    }
}
