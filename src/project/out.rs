//! The output folder: files are written whole, and never over the user's work.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tempfile::TempPath;

use super::files::read_ours;
use crate::error::{Error, Result, error, gather};
use crate::seal;

pub(crate) struct Out {
    pub(crate) folder: PathBuf,
    force: bool,
    inputs: Vec<PathBuf>,
    /// The inputs with all links followed; needed only when something is to be replaced.
    real_inputs: OnceLock<HashSet<PathBuf>>,
}

/// What stands where an output goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Existing {
    Nothing,
    Same,
    Other(Vec<u8>),
}

impl Out {
    pub(crate) fn new<'a>(folder: &Path, force: bool, inputs: impl IntoIterator<Item = &'a Path>) -> Self {
        let inputs = inputs.into_iter().map(Path::to_path_buf).collect();
        Self { folder: folder.into(), force, inputs, real_inputs: OnceLock::new() }
    }

    /// Writes sealed files, all or none, and returns their paths.
    pub(crate) fn write(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>, Vec<Error>> {
        let paths: Vec<_> = files.iter().map(|(name, _)| self.folder.join(name)).collect();
        let changed = gather(paths.iter().zip(files).map(|(path, (_, bytes))| {
            let is_needed = self.may_write(path, &existing(path, bytes)?, seal::is_intact)?;
            Ok::<_, Error>(is_needed.then_some((&**path, &**bytes)))
        }))?;
        write_together(changed.into_iter().flatten())?;
        Ok(paths)
    }

    /// Writes files that must not exist yet, all or none, and returns their paths.
    pub(crate) fn create(&self, files: &[(String, Vec<u8>)]) -> Result<Vec<PathBuf>> {
        let paths: Vec<_> = files.iter().map(|(name, _)| self.folder.join(name)).collect();
        if let Some(path) = paths.iter().find(|path| fs::symlink_metadata(path).is_ok()) {
            return Err(error!(
                "{} exists, and is never replaced; choose another name, or another folder with -o",
                path.display()
            ));
        }
        let staged = paths.iter().zip(files).map(|(path, (_, bytes))| stage(&self.folder, path, bytes));
        for (done, staged) in staged.collect::<Result<Vec<_>>>()?.into_iter().enumerate() {
            if let Err(failure) = staged.persist_noclobber(&paths[done]) {
                // The first failure is the one to report.
                paths[..done].iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(unwritable(&paths[done], &failure.error));
            }
        }
        Ok(paths)
    }

    /// Removes an earlier output that no longer holds true, if it is ours and unedited.
    pub(crate) fn withdraw(&self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if path.is_file() && read_ours(&path).is_some() && !self.is_input(&path) {
            fs::remove_file(&path)
                .map_err(|cause| error!("{} is out of date, but cannot be removed: {cause}", path.display()))?;
        }
        Ok(())
    }

    /// Whether a file needs writing; an error if that would lose something.
    pub(super) fn may_write(
        &self,
        path: &Path,
        existing: &Existing,
        is_ours: impl FnOnce(&[u8]) -> bool,
    ) -> Result<bool> {
        let Existing::Other(bytes) = existing else { return Ok(*existing == Existing::Nothing) };
        if self.is_input(path) {
            return Err(error!(
                "{} is an input, which is never replaced; choose another folder with -o, or another name",
                path.display()
            ));
        }
        if !self.force && !is_ours(bytes) {
            let path = path.display();
            return Err(error!(
                "{path} was edited, or not made by blobtile; move it, choose another folder with -o, or replace it with --force"
            ));
        }
        Ok(true)
    }

    pub(super) fn is_forced(&self) -> bool {
        self.force
    }

    pub(super) fn is_input(&self, path: &Path) -> bool {
        let inputs = self.real_inputs.get_or_init(|| {
            let distinct: HashSet<_> = self.inputs.iter().collect();
            distinct.into_iter().filter_map(|input| input.canonicalize().ok()).collect()
        });
        path.canonicalize().is_ok_and(|path| inputs.contains(&path))
    }
}

pub(super) fn existing(path: &Path, new: &[u8]) -> Result<Existing> {
    match fs::symlink_metadata(path) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Existing::Nothing),
        Err(cause) => Err(unwritable(path, &cause)),
        Ok(metadata) if !metadata.is_file() && !path.is_file() => Err(error!(
            "{} is in the way, and is not a plain file; move it, or choose another folder with -o",
            path.display()
        )),
        Ok(_) => match fs::read(path).map_err(|cause| unwritable(path, &cause))? {
            old if old == new => Ok(Existing::Same),
            old => Ok(Existing::Other(old)),
        },
    }
}

/// Writes every file under a temporary name, and only then gives each its own.
pub(super) fn write_together<'a>(files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Result<()> {
    let stage = |(path, bytes): (&'a Path, _)| Ok((stage(path.parent().unwrap_or(path), path, bytes)?, path));
    files
        .into_iter()
        .map(stage)
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .try_for_each(|(staged, path)| commit(staged, path))
}

/// Writes what is meant for `path` to a file in `folder` that vanishes unless it is committed.
pub(super) fn stage(folder: &Path, path: &Path, bytes: &[u8]) -> Result<TempPath> {
    // The library's own files are private to their owner; these follow the umask.
    let create =
        || tempfile::Builder::new().prefix(".blobtile-").suffix(".tmp").make_in(folder, |path| File::create_new(path));
    let written = || {
        let mut file = match create() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => fs::create_dir_all(folder).and_then(|()| create())?,
            file => file?,
        };
        file.as_file_mut().write_all(bytes)?;
        Ok(file.into_temp_path())
    };
    written().map_err(|cause| unwritable(path, &cause))
}

pub(super) fn commit(staged: TempPath, path: &Path) -> Result<()> {
    staged.persist(path).map_err(|failure| unwritable(path, &failure.error))
}

pub(super) fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let way_out = match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "free some space",
        _ => "choose another folder with -o",
    };
    error!("{} cannot be written: {cause}; {way_out}", path.display())
}
