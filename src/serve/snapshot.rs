//! The art at one moment, as the page is given it.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::origin::origin;
use crate::error::{Error, error, gather};
use crate::export::{Description, MAX_TERRAINS, pack_data};
use crate::project::{Made, Plan, Reading};

/// More files than this make a palette too long to use, and a save slow to show.
const MOST_FILES_TOGETHER: usize = 16;

/// A pack that could be made.
pub(super) struct Exhibit {
    /// Its name in an address, where hex needs no escaping.
    pub(super) id: String,
    pub(super) description: Description,
    /// One for each terrain.
    origins: Vec<Value>,
}

impl Exhibit {
    pub(super) fn id_of(plan: &Plan) -> String {
        hex::encode(plan.name.key())
    }

    pub(super) fn new(plan: &Plan) -> Result<Made<Self>, Vec<Error>> {
        let id = Self::id_of(plan);
        let download = json!({ "name": plan.stem() + ".zip", "url": format!("/pack/{id}") });
        plan.describe()?.try_map(|description, notes| {
            let mut by_name = HashMap::new();
            for source in &plan.sources {
                let Reading { art, drawings, .. } = source.read()?;
                by_name.extend(drawings.iter().map(|(name, drawing)| (name.key(), origin(source, &art, drawing))));
            }
            let origins = gather(description.terrains.iter().map(|terrain| {
                let changed = || error!("{} changed while it was read; save it again", terrain.name);
                let mut origin = by_name.remove(&terrain.name.key()).ok_or_else(changed)?;
                origin["download"] = download.clone();
                origin["notes"] = notes.clone().into();
                Ok::<_, Error>(origin)
            }))?;
            Ok(Self { id, description, origins })
        })
    }
}

/// The packs whose terrains are painted on one map.
struct Scene {
    id: String,
    exhibits: Vec<Arc<Exhibit>>,
}

impl Scene {
    fn takes(&self, next: &Description) -> bool {
        let held = || self.exhibits.iter().map(|exhibit| &exhibit.description);
        let terrains = || held().flat_map(|pack| &pack.terrains);
        // The last good art of a broken file may have been laid out by an earlier layout file.
        held().all(|pack| pack.tile == next.tile && pack.layout.cells == next.layout.cells)
            && self.exhibits.len() < MOST_FILES_TOGETHER
            && terrains().count() + next.terrains.len() <= MAX_TERRAINS
            && terrains().all(|own| next.terrains.iter().all(|other| other.name != own.name))
    }

    fn name(&self) -> String {
        let names: Vec<_> = self.exhibits.iter().map(|exhibit| exhibit.description.name.text()).collect();
        match names[..] {
            [first, _, _, _, ..] => format!("{first} and {} more", names.len() - 1),
            _ => names.join(", "),
        }
    }

    fn to_json(&self) -> Value {
        let mut whole = self.exhibits[0].description.clone();
        whole.terrains.extend(self.exhibits[1..].iter().flat_map(|exhibit| exhibit.description.terrains.clone()));
        let mut pack = pack_data(&whole);
        pack["name"] = self.name().into();
        let origins: Vec<_> = self.exhibits.iter().flat_map(|exhibit| &exhibit.origins).collect();
        json!({ "id": self.id, "pack": pack, "origins": origins })
    }
}

pub(crate) struct Snapshot {
    /// At least one.
    scenes: Vec<Scene>,
    errors: Vec<String>,
}

impl Snapshot {
    /// A manifest's packs each have a map. Files share one as far as their tiles agree, and it goes by its number, so
    /// that it outlasts files that come and go.
    pub(super) fn new(exhibits: impl Iterator<Item = Arc<Exhibit>>, are_files: bool, errors: &[Error]) -> Option<Self> {
        let mut scenes = Vec::<Scene>::new();
        for exhibit in exhibits {
            let id = if are_files { scenes.len().to_string() } else { exhibit.id.clone() };
            match are_files.then(|| scenes.iter_mut().rfind(|scene| scene.takes(&exhibit.description))).flatten() {
                Some(scene) => scene.exhibits.push(exhibit),
                None => scenes.push(Scene { id, exhibits: vec![exhibit] }),
            }
        }
        (!scenes.is_empty()).then(|| Self { scenes, errors: errors.iter().map(Error::to_string).collect() })
    }

    /// An `Update` of `templates/pages/preview/data.d.ts`, with that scene or else the first.
    pub(super) fn update(&self, scene: &str, version: &str) -> Value {
        let chosen = self.scenes.iter().find(|own| own.id == scene).unwrap_or(&self.scenes[0]);
        let scenes: Value = self.scenes.iter().map(|scene| json!({ "id": scene.id, "name": scene.name() })).collect();
        json!({ "version": version, "errors": self.errors, "scenes": scenes, "scene": chosen.to_json() })
    }

    pub(super) fn pack(&self, id: &str) -> Option<&Description> {
        let mut exhibits = self.scenes.iter().flat_map(|scene| &scene.exhibits);
        exhibits.find(|exhibit| exhibit.id == id).map(|exhibit| &exhibit.description)
    }
}
