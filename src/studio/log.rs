//! Finding out which files a project reads.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::paths::is_picture;
use crate::import::Source;
use crate::input::{FileKind, Files};
use crate::spec::PackSpec;

/// Files that note each path that is read or looked up, whether it is there or not.
pub(crate) struct Log<'a> {
    files: &'a dyn Files,
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl<'a> Log<'a> {
    pub(crate) fn new(files: &'a dyn Files) -> Self {
        Self { files, paths: Mutex::default() }
    }

    /// Notes the files that a pack names, and those that its tilesets name in turn.
    pub(crate) fn read_inputs(&self, spec: &PackSpec) {
        spec.inputs().for_each(|path| self.note(path));
        for tileset in spec.terrains.iter().filter(|terrain| !is_picture(&terrain.art)) {
            // Whoever makes the pack reports its faults.
            let _ = Source::read(tileset, &spec.options, self);
        }
    }

    pub(crate) fn paths(self) -> BTreeSet<PathBuf> {
        self.paths.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path) {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner).insert(path.into());
    }
}

impl Files for Log<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        self.note(path);
        self.files.read(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.note(path);
        self.files.kind(path)
    }
}
