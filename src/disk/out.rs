//! The output folder: files are written whole, and never over the user's work.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use tempfile::TempPath;

use super::files::{DiskFiles, is_ours};
use super::lock::Lock;
use crate::diagnostic::{Error, Result, error, gather};
use crate::input::{folder_of, with_home};
use crate::seal;

pub(crate) struct Out {
    pub(crate) folder: PathBuf,
    force: bool,
    inputs: Vec<PathBuf>,
    /// The inputs with all links followed; needed only when something is to be replaced.
    real_inputs: OnceLock<HashSet<PathBuf>>,
    /// Taken before the first output is looked at, and held to the end of the run.
    lock: OnceLock<io::Result<Lock>>,
    notes: Mutex<Vec<String>>,
}

/// What stands where an output goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Existing {
    Nothing,
    Same,
    Other(Vec<u8>),
}

/// A file that may be written, and has to be.
pub(super) struct Change<'a> {
    pub(super) path: PathBuf,
    bytes: &'a [u8],
    /// The user's work that it replaces, of which we keep a copy.
    displaced: Option<Vec<u8>>,
}

/// A file that is written in full under a temporary name, and vanishes unless it is committed.
#[derive(Debug)]
pub(super) struct Staged {
    path: PathBuf,
    /// Where `path` leads, if it is a link, and `path` itself if not.
    target: PathBuf,
    file: TempPath,
    /// A copy of the user's work, and the name that it will get.
    copy: Option<(TempPath, PathBuf)>,
}

impl Out {
    pub(crate) fn new<'a>(folder: &Path, force: bool, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        Self {
            folder: with_home(&DiskFiles, folder),
            force,
            inputs: inputs.into_iter().map(Path::to_path_buf).collect(),
            real_inputs: OnceLock::new(),
            lock: OnceLock::new(),
            notes: Mutex::default(),
        }
    }

    /// Writes sealed files, all or none, and returns their paths.
    pub(crate) fn write(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>, Vec<Error>> {
        let paths: Vec<_> = files.iter().map(|(name, _)| self.folder.join(name)).collect();
        let changes = gather(paths.iter().zip(files).map(|(path, (_, bytes))| {
            self.lock(path)?;
            self.change(path, bytes, existing(path, bytes)?, seal::is_intact)
        }))?;
        self.write_together(changes.into_iter().flatten())?;
        Ok(paths)
    }

    /// Writes files that must not exist yet, all or none, and returns their paths.
    pub(crate) fn create(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>> {
        let paths: Vec<_> = files.iter().map(|(name, _)| self.folder.join(name)).collect();
        if let Some(path) = paths.iter().find(|path| fs::symlink_metadata(path).is_ok()) {
            return Err(error!(
                "{} exists, and is never replaced; choose another name, or another folder with `out`",
                path.display()
            ));
        }
        let mut staged = Vec::new();
        for (path, (_, bytes)) in paths.iter().zip(files) {
            staged.push(self.stage(Change { path: path.clone(), bytes, displaced: None })?);
        }
        for (done, staged) in staged.into_iter().enumerate() {
            if let Err(failure) = staged.file.persist_noclobber(&paths[done]) {
                // The first failure is the one to report.
                paths[..done].iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(unwritable(&paths[done], &failure.error));
            }
        }
        Ok(paths)
    }

    /// Removes an earlier output that no longer holds true, if it is ours and unedited. A link is the user's.
    pub(crate) fn withdraw(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if path.is_file() && !path.is_symlink() && is_ours(&path) && !self.is_input(&path) {
            fs::remove_file(&path)
                .map_err(|cause| error!("{} is out of date, but cannot be removed: {cause}", path.display()))?;
        }
        Ok(())
    }

    /// Whether a file is an unedited output that lies in this folder.
    pub(crate) fn holds_as_output(&self, path: &Path) -> bool {
        self.is_folder(folder_of(path)) && is_ours(path)
    }

    /// Whether a path leads to this folder.
    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        path.is_dir() && same_file::is_same_file(path, &self.folder).unwrap_or(false)
    }

    /// What the user should hear about the files written so far, such as where the copies of their edits are.
    pub(crate) fn take_notes(&self) -> Vec<String> {
        let mut notes = std::mem::take(&mut *self.notes.lock().expect("no holder panics"));
        notes.sort();
        notes
    }

    fn note(&self, note: String) {
        self.notes.lock().expect("no holder panics").push(note);
    }

    /// Waits until no other run writes to the folder. An error names `wanted`, for which the lock is taken.
    pub(super) fn lock(&self, wanted: &Path) -> Result<&Lock> {
        self.lock.get_or_init(|| Lock::take(&self.folder)).as_ref().map_err(|cause| unwritable(wanted, cause))
    }

    /// The change that a file needs, if any, or an error if that would lose something.
    pub(super) fn change<'a>(
        &self,
        path: &Path,
        bytes: &'a [u8],
        existing: Existing,
        is_ours: impl FnOnce(&[u8]) -> bool,
    ) -> Result<Option<Change<'a>>> {
        let shown = path.display();
        let displaced = match existing {
            Existing::Same => return Ok(None),
            Existing::Nothing => None,
            Existing::Other(_) if self.is_input(path) => {
                return Err(error!(
                    "{shown} is an input, which is never replaced; choose another folder with `out`, or another name"
                ));
            }
            Existing::Other(old) => (!is_ours(&old)).then_some(old),
        };
        if displaced.is_some() && !self.force {
            return Err(error!(
                "{shown} was edited, or not made by blobtile; move it, choose another folder with `out`, or replace it with `force`, which keeps a copy"
            ));
        }
        Ok(Some(Change { path: path.into(), bytes, displaced }))
    }

    pub(super) fn is_input(&self, path: &Path) -> bool {
        let inputs = self.real_inputs.get_or_init(|| {
            let distinct: HashSet<_> = self.inputs.iter().collect();
            distinct.into_iter().filter_map(|input| input.canonicalize().ok()).collect()
        });
        path.canonicalize().is_ok_and(|path| inputs.contains(&path))
    }

    /// Writes every file under a temporary name, and only then gives each its own.
    pub(super) fn write_together<'a>(&self, changes: impl IntoIterator<Item = Change<'a>>) -> Result<()> {
        let staged: Vec<_> = changes.into_iter().map(|change| self.stage(change)).collect::<Result<_>>()?;
        staged.into_iter().try_for_each(|staged| self.commit(staged))
    }

    pub(super) fn stage(&self, change: Change<'_>) -> Result<Staged> {
        let lock = self.lock(&change.path)?;
        self.stage_under(lock, &change).map_err(|cause| unwritable(&change.path, &cause))
    }

    fn stage_under(&self, lock: &Lock, Change { path, bytes, displaced }: &Change<'_>) -> io::Result<Staged> {
        let (mut target, mut old) = (path.clone(), fs::symlink_metadata(path).ok());
        if old.as_ref().is_some_and(fs::Metadata::is_symlink) {
            target = path.canonicalize()?;
            old = Some(target.metadata()?);
        }
        let write = |beside: &Path, bytes: &[u8]| {
            let (mut file, temporary) = lock.temporary_beside(beside)?;
            if let Some(old) = &old {
                // Some file systems have no permissions to set.
                let _ = file.set_permissions(old.permissions());
            }
            file.write_all(bytes)?;
            io::Result::Ok((file, temporary))
        };
        let mut copy = None;
        if let Some(displaced) = displaced {
            let (file, temporary) = write(path, displaced)?;
            file.sync_all()?;
            copy = Some((temporary, name_for_copy(path)));
        }
        if old.as_ref().is_some_and(has_other_names) {
            self.note(format!(
                "{} had other hard links, which keep its old contents; a symbolic link would follow it",
                path.display()
            ));
        }
        Ok(Staged { path: path.clone(), file: write(&target, bytes)?.1, target, copy })
    }

    pub(super) fn commit(&self, Staged { path, target, file, copy }: Staged) -> Result<()> {
        if let Some((copy, name)) = copy {
            copy.persist_noclobber(&name).map_err(|failure| unwritable(&name, &failure.error))?;
            self.note(format!("what {} held is kept as {}", path.display(), name.display()));
        }
        file.persist(target).map_err(|failure| unwritable(&path, &failure.error))
    }
}

/// The first free name of `FILE.bak`, `FILE.2.bak` and so on. No engine loads a file with that ending.
fn name_for_copy(path: &Path) -> PathBuf {
    let mut name = path.with_added_extension("bak");
    let mut number = 1;
    while fs::symlink_metadata(&name).is_ok() {
        number += 1;
        name = path.with_added_extension(format!("{number}.bak"));
    }
    name
}

#[cfg(unix)]
fn has_other_names(file: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

/// Rust does not tell the number of a file's links on other systems.
#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}

pub(super) fn existing(path: &Path, new: &[u8]) -> Result<Existing> {
    match fs::symlink_metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Existing::Nothing),
        Err(cause) => Err(unwritable(path, &cause)),
        Ok(metadata) if !metadata.is_file() && !path.is_file() => Err(error!(
            "{} is in the way, and is not a plain file; move it, or choose another folder with `out`",
            path.display()
        )),
        Ok(_) => match fs::read(path).map_err(|cause| unwritable(path, &cause))? {
            old if old == new => Ok(Existing::Same),
            old => Ok(Existing::Other(old)),
        },
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let way_out = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
        _ => "choose another folder with `out`",
    };
    error!("{} cannot be written: {cause}; {way_out}", path.display())
}
