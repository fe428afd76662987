//! The art at one moment, as the page is given it.

use std::sync::Arc;

use serde_json::{Value, json};

use super::origin::origin;
use crate::diagnostic::Error;
use crate::disk::DiskFiles;
use crate::export::{MAX_TERRAINS, PackModel, pack_data};
use crate::pipeline::{Pack, make};
use crate::spec::PackSpec;

/// More files than this make a palette too long to use, and a save slow to show.
const MOST_FILES_TOGETHER: usize = 16;

/// A pack that could be made.
pub(super) struct Exhibit {
    /// Its name in an address, where hex needs no escaping.
    pub(super) id: String,
    pub(super) pack: Pack,
    /// One for each terrain.
    origins: Vec<Value>,
}

impl Exhibit {
    pub(super) fn id_of(spec: &PackSpec) -> String {
        hex::encode(spec.name.key())
    }

    pub(super) fn new(spec: &PackSpec) -> Result<Self, Error> {
        let (id, pack, mut origins) = (Self::id_of(spec), make(spec, &DiskFiles)?, Vec::new());
        let composition = pack.composition();
        for terrain in &composition.terrains {
            let source = &composition.sources[terrain.source];
            let mut origin = origin(source, &source.drawings[terrain.drawing.unwrap_or(0)].1, &composition.layout);
            origin["download"] = json!({ "name": spec.stem() + ".zip", "url": format!("/pack/{id}") });
            origin["notes"] = pack.notes().iter().map(Error::to_string).collect();
            origins.push(origin);
        }
        Ok(Self { id, pack, origins })
    }
}

/// The packs whose terrains are painted on one map.
struct Scene {
    id: String,
    exhibits: Vec<Arc<Exhibit>>,
}

impl Scene {
    fn takes(&self, next: &PackModel) -> bool {
        let held = || self.exhibits.iter().map(|exhibit| &exhibit.pack.model);
        let terrains = || held().flat_map(|pack| &pack.terrains);
        // The last good art of a broken file may have been laid out by an earlier layout file.
        held().all(|pack| pack.cell == next.cell && pack.layout.cells == next.layout.cells)
            && self.exhibits.len() < MOST_FILES_TOGETHER
            && terrains().count() + next.terrains.len() <= MAX_TERRAINS
            && terrains().all(|own| next.terrains.iter().all(|other| other.name != own.name))
    }

    fn name(&self) -> String {
        let names: Vec<_> = self.exhibits.iter().map(|exhibit| exhibit.pack.model.name.text()).collect();
        match names[..] {
            [first, _, _, _, ..] => format!("{first} and {} more", names.len() - 1),
            _ => names.join(", "),
        }
    }

    fn to_json(&self) -> Value {
        let mut whole = self.exhibits[0].pack.model.clone();
        for other in self.exhibits[1..].iter().map(|exhibit| &exhibit.pack.model) {
            let first = whole.terrains.len();
            whole.terrains.extend(other.terrains.iter().cloned());
            whole.sheets.extend(other.sheets.iter().cloned().map(|mut sheet| {
                sheet.terrains.iter_mut().for_each(|terrain| *terrain += first);
                sheet
            }));
        }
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
    pub(super) fn new(
        exhibits: impl Iterator<Item = Arc<Exhibit>>,
        are_files: bool,
        errors: &[String],
    ) -> Option<Self> {
        let mut scenes = Vec::<Scene>::new();
        for exhibit in exhibits {
            let id = if are_files { scenes.len().to_string() } else { exhibit.id.clone() };
            match are_files.then(|| scenes.iter_mut().rfind(|scene| scene.takes(&exhibit.pack.model))).flatten() {
                Some(scene) => scene.exhibits.push(exhibit),
                None => scenes.push(Scene { id, exhibits: vec![exhibit] }),
            }
        }
        (!scenes.is_empty()).then(|| Self { scenes, errors: errors.into() })
    }

    /// An `Update` of `templates/pages/preview/data.d.ts`, with that scene or else the first.
    pub(super) fn update(&self, scene: &str, version: &str) -> Value {
        let chosen = self.scenes.iter().find(|own| own.id == scene).unwrap_or(&self.scenes[0]);
        let scenes: Value = self.scenes.iter().map(|scene| json!({ "id": scene.id, "name": scene.name() })).collect();
        json!({ "version": version, "errors": self.errors, "scenes": scenes, "scene": chosen.to_json() })
    }

    pub(super) fn pack(&self, id: &str) -> Option<&Pack> {
        let mut exhibits = self.scenes.iter().flat_map(|scene| &scene.exhibits);
        exhibits.find(|exhibit| exhibit.id == id).map(|exhibit| &exhibit.pack)
    }
}
