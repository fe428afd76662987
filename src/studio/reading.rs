//! The project's manifest, read as `blobtile build` reads it, with each spec and fault tied to its table.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use super::Workspace;
use super::paths::{in_manifest, spelt};
use crate::diagnostic::{Error, Result, error};
use crate::import::Source;
use crate::input::{FileKind, Files, MemoryFiles, stem_and_suffix};
use crate::spec::write::{Draft, Place, Setting};
use crate::spec::{Manifest, Options, PackSpec, Scope, TerrainSpec};

#[derive(Default)]
pub(super) struct Reading {
    /// It is empty if the manifest is not TOML.
    pub(super) draft: Draft,
    manifest: String,
    starts: Vec<(usize, Option<Place>)>,
    /// For each pack of the draft, as much of it as could be read.
    pub(super) specs: Vec<Option<PackSpec>>,
    pub(super) mistakes: Vec<Error>,
}

impl Reading {
    pub(super) fn of(workspace: &Workspace) -> Self {
        let mut reading = Self { manifest: workspace.project.manifest.clone(), ..Self::default() };
        if let Err(error) = reading.parse(workspace) {
            reading.mistakes.push(error);
        }
        reading
    }

    fn parse(&mut self, workspace: &Workspace) -> Result<()> {
        let text = workspace.manifest_text()?;
        let draft = Draft::parse(&text);
        if text.trim().is_empty() {
            return Ok(());
        }
        // Lines are those of the draft, which gives every table a header.
        let text = draft.as_ref().map_or(text, Draft::text);
        let files = WithManifest { files: &workspace.files, path: Path::new(&self.manifest), text };
        let (manifest, mistakes) = Manifest::parse(files.path, &[], &files)?;
        self.draft = draft.unwrap_or_default();
        (self.starts, self.specs, self.mistakes) = (self.draft.starts(), vec![None; self.draft.packs()], mistakes);
        for spec in manifest.packs {
            if let Some(place) = spec.terrains.first().and_then(|terrain| self.place_of(terrain)) {
                self.specs[place.pack] = Some(spec);
            }
        }
        Ok(())
    }

    /// The table that a terrain comes from.
    pub(super) fn place_of(&self, terrain: &TerrainSpec) -> Option<Place> {
        self.table_at(&terrain.blame(Error::new("")))
    }

    fn table_at(&self, error: &Error) -> Option<Place> {
        let line = error.line()?.1;
        self.starts.iter().rfind(|start| start.0 <= line)?.1
    }

    /// The mistakes in one pack's tables, and in those that all packs share.
    pub(super) fn mistakes_in(&self, pack: usize) -> Vec<Error> {
        let concerns = |error: &&Error| self.table_at(error).is_none_or(|place| place.pack == pack);
        self.mistakes.iter().filter(concerns).cloned().collect()
    }

    /// The entry of a pack in whose form a fault belongs. An inherited option's line is not the entry's own.
    pub(super) fn entry_at_fault(&self, error: &Error, pack: usize) -> Option<usize> {
        if Options::KEYS.iter().any(|key| Some(key.name) == error.option() && key.scope == Scope::Pack) {
            return None;
        }
        let by_file = || {
            let file = spelt(error.file()?);
            self.places(pack).find(|&place| self.art(place) == file)?.entry
        };
        self.table_at(error).and_then(|place| place.entry).or_else(by_file)
    }

    /// The entries of one pack.
    pub(super) fn places(&self, pack: usize) -> impl Iterator<Item = Place> + use<> {
        (0..self.draft.entries(pack)).map(move |entry| Place { pack, entry: Some(entry) })
    }

    /// The entries of all packs that name a file.
    pub(super) fn places_with(&self, art: &str) -> Vec<Place> {
        (0..self.specs.len()).flat_map(|pack| self.places(pack)).filter(|&place| self.art(place) == art).collect()
    }

    pub(super) fn text(&self, place: Place, key: &str) -> Option<String> {
        match self.draft.settings(Some(place)).remove(key)? {
            Setting::Text(text) => Some(text),
            Setting::Table(_) => None,
        }
    }

    /// The path of an entry's file or folder.
    pub(super) fn art(&self, place: Place) -> String {
        in_manifest(&self.manifest, &self.text(place, "art").unwrap_or_default())
    }

    /// An entry's terrain, or the first of them if it names a folder.
    pub(super) fn terrain(&self, place: Place) -> Option<&TerrainSpec> {
        self.specs.get(place.pack)?.as_ref()?.terrains.iter().find(|terrain| self.place_of(terrain) == Some(place))
    }

    /// Reads a terrain's art as one of the packs would.
    pub(super) fn source(&self, terrain: &TerrainSpec, pack: usize, files: &dyn Files) -> Result<Source> {
        Source::read(terrain, &self.specs[pack].as_ref().map(|spec| spec.options.clone()).unwrap_or_default(), files)
    }

    pub(super) fn name(&self, pack: usize) -> String {
        let own = || self.text(Place { pack, entry: None }, "name");
        let first = || stem_and_suffix(Path::new(&self.art(Place { pack, entry: Some(0) }))).0;
        self.specs[pack].as_ref().map(|spec| spec.name.text().into()).or_else(own).unwrap_or_else(first)
    }

    /// A pack in which nothing is at fault.
    pub(super) fn whole(&self, pack: usize) -> Result<&PackSpec> {
        if let Some(mistake) = self.mistakes_in(pack).into_iter().next() {
            return Err(mistake);
        }
        self.specs.get(pack).and_then(Option::as_ref).ok_or_else(|| error!("there is no pack yet; add some art"))
    }
}

/// The project's files, with another text for its manifest.
struct WithManifest<'a> {
    files: &'a MemoryFiles,
    path: &'a Path,
    text: String,
}

impl Files for WithManifest<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == self.path { Ok(self.text.as_bytes().into()) } else { self.files.read(path) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.files.kind(path)
    }
}
