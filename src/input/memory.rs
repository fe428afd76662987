//! Files that are held in memory.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use super::{FileKind, Files};

/// Files in memory, for tests, servers and web pages. A folder exists while it holds a file.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles {
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl MemoryFiles {
    /// Adds a file, or replaces the one at that path.
    pub fn insert(&mut self, path: impl AsRef<Path>, contents: impl Into<Vec<u8>>) {
        self.files.insert(plain(path.as_ref()), contents.into());
    }

    /// Takes a file out, and returns its contents.
    pub fn remove(&mut self, path: impl AsRef<Path>) -> Option<Vec<u8>> {
        self.files.remove(&plain(path.as_ref()))
    }

    /// Each file's path and contents, in the order of the paths.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.files.iter().map(|(path, contents)| (&**path, &**contents))
    }

    /// The paths at or below one path.
    fn below(&self, path: &Path) -> impl Iterator<Item = &PathBuf> {
        self.files.range(path.to_path_buf()..).map(|(held, _)| held).take_while(move |held| held.starts_with(path))
    }
}

impl<P: AsRef<Path>, C: Into<Vec<u8>>> FromIterator<(P, C)> for MemoryFiles {
    fn from_iter<I: IntoIterator<Item = (P, C)>>(files: I) -> Self {
        Self { files: files.into_iter().map(|(path, contents)| (plain(path.as_ref()), contents.into())).collect() }
    }
}

impl Files for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        Ok(Cow::Borrowed(self.files.get(&plain(path)).ok_or(ErrorKind::NotFound)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let held = plain(folder);
        let inside = self.below(&held).filter(|path| path.parent() == Some(&held));
        Ok(inside.filter_map(|path| Some(folder.join(path.file_name()?))).collect())
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let held = plain(folder);
        let deeper = self.below(&held).filter_map(|path| path.strip_prefix(&held).ok()?.parent()?.iter().next());
        let mut folders: Vec<_> = deeper.map(|name| folder.join(name)).collect();
        folders.dedup();
        Ok(folders)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let path = plain(path);
        let first = self.below(&path).next().ok_or(ErrorKind::NotFound)?;
        Ok(if *first == path { FileKind::File } else { FileKind::Folder })
    }
}

/// A path without `.`, and without any `..` that follows a folder's name.
pub(crate) fn plain(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
