//! Which of a tileset's terrains are wanted, and which can share a pack.

use super::Imported;
use super::group::Group;
use crate::diagnostic::{Error, Result, did_you_mean, error};
use crate::input::Files;
use crate::name::{Name, fold_case};
use crate::spec::PackSpec;

/// A group, and the names of the terrains that are taken from it.
pub(super) struct Picked<'a> {
    pub(super) group: &'a Group,
    pub(super) names: Vec<&'a Name>,
}

impl Imported {
    /// The terrains that `pick` names, by their own names or by their set's, or all of them.
    pub(super) fn picked(&self, pick: Option<&[String]>) -> Result<Vec<Picked<'_>>> {
        let mut all: Vec<_> = self.groups.iter().map(|group| Picked { group, names: group.built_names() }).collect();
        let Some(pick) = pick else { return Ok(all) };
        let mut wanted = Vec::new();
        for word in pick {
            wanted.extend(self.terrains_called(word).map_err(|error| error.blaming("pick"))?);
        }
        for picked in &mut all {
            let count = picked.names.len();
            picked.names.retain(|name| wanted.contains(name));
            if picked.group.singles.is_err() && (1..count).contains(&picked.names.len()) {
                let (name, whole) = (picked.names[0], picked.group.built_names());
                let refusal = error!("{name} shares its tiles with other terrains, so they can only be taken together");
                return Err(refusal.blaming("pick").or_try([vec![("pick", joined(&whole))]]));
            }
        }
        all.retain(|picked| !picked.names.is_empty());
        Ok(all)
    }

    /// A terrain's name wins over a set's.
    fn terrains_called(&self, word: &str) -> Result<Vec<&Name>> {
        let is_meant = |name: &str| fold_case(name) == fold_case(word);
        let all = || self.groups.iter().flat_map(Group::built_names);
        let mut names: Vec<_> = all().filter(|name| is_meant(name.text())).collect();
        if names.is_empty() {
            names.extend(self.groups.iter().filter(|group| is_meant(&group.set_name)).flat_map(Group::built_names));
        }
        if names.is_empty() {
            let nearest = did_you_mean(word, all().map(Name::text));
            let advice = if nearest.is_empty() { "; `blobtile scan` lists its terrains" } else { &nearest };
            return Err(error!("the tileset has no terrain or set called {word}{advice}"));
        }
        Ok(names)
    }

    /// For each pack that the picked terrains need, its name and those of its terrains.
    pub(crate) fn packs(&self, name: &Name, pick: Option<&[String]>) -> Result<Vec<(Name, Vec<String>)>> {
        let packs = by_pack(self.picked(pick)?);
        let mut named = Vec::new();
        for pack in &packs {
            let terrains: Vec<_> = names_in(pack).into_iter().map(|name| name.text().to_owned()).collect();
            let name = if packs.len() == 1 { name.clone() } else { format!("{name}-{}", terrains[0]).parse()? };
            named.push((name, terrains));
        }
        Ok(named)
    }
}

/// A pack has one shape of cell and one matching. A fill joins any pack of its shape.
pub(super) fn by_pack(mut all: Vec<Picked<'_>>) -> Vec<Vec<Picked<'_>>> {
    let cell = |group: &Group| (group.shape.projection, group.shape.ground);
    all.sort_by_key(|picked| picked.group.is_fill());
    let mut packs: Vec<Vec<Picked>> = Vec::new();
    for picked in all {
        let group = picked.group;
        let has_cell = |pack: &Vec<Picked>| cell(pack[0].group) == cell(group);
        let same = packs.iter().position(|pack| has_cell(pack) && pack[0].group.matching() == group.matching());
        match same.or_else(|| packs.iter().position(has_cell).filter(|_| group.is_fill())) {
            Some(place) => packs[place].push(picked),
            None => packs.push(vec![picked]),
        }
    }
    packs
}

fn names_in<'a>(pack: &[Picked<'a>]) -> Vec<&'a Name> {
    pack.iter().flat_map(|picked| picked.names.iter().copied()).collect()
}

/// As `pick` takes them.
fn joined(names: &[&Name]) -> String {
    names.iter().map(|name| name.text()).collect::<Vec<_>>().join(",")
}

pub(super) fn too_many(packs: &[Vec<Picked<'_>>]) -> Error {
    let remedies = packs.iter().map(|pack| vec![("pick", joined(&names_in(pack)))]);
    error!("its terrains differ in tile size or in matching, so they need {} packs; pick those of one", packs.len())
        .blaming("pick")
        .or_try(remedies)
}

/// The pack of one file, or if that is a tileset whose terrains cannot share a pack, as many as they need.
pub(crate) fn packs_of(spec: PackSpec, files: &dyn Files) -> Result<Vec<PackSpec>> {
    let [terrain] = &spec.terrains[..] else { return Ok(vec![spec]) };
    if !super::is_tileset(&terrain.art) {
        return Ok(vec![spec]);
    }
    let imported = Imported::read(&terrain.art, terrain.options.transparent, files);
    let packs = imported.and_then(|imported| imported.packs(&spec.name, terrain.options.pick.as_deref()));
    let packs = packs.map_err(|error| terrain.blame(error))?;
    if packs.len() == 1 {
        return Ok(vec![spec]);
    }
    let mut specs = Vec::new();
    for (name, terrains) in packs {
        let mut own = PackSpec { name, ..spec.clone() };
        (own.terrains[0].options.pick, own.terrains[0].options.name) = (Some(terrains), None);
        specs.push(own);
    }
    Ok(specs)
}
