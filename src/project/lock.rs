//! One build at a time in an output folder, with a place for its files until they are all made.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::out::unwritable;
use crate::error::Result;

const LOCK: &str = ".blobtile-lock";
const STAGING: &str = ".blobtile-staging";

/// Dropping it removes every trace of it. The system frees the lock of a process that is killed.
pub(super) struct Lock {
    folder: PathBuf,
    /// The folders that had to be made, deepest first.
    made: Vec<PathBuf>,
    _held: Handle,
}

impl Lock {
    /// Waits for any other build, and clears what a killed one left behind.
    pub(super) fn take(folder: &Path) -> Result<Self> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let made = folder.ancestors().take_while(is_missing).map(Path::to_path_buf).collect();
        let lock =
            Self { folder: folder.into(), made, _held: hold(folder).map_err(|cause| unwritable(folder, &cause))? };
        match fs::remove_dir_all(lock.staging()) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(unwritable(&lock.staging(), &cause)),
            _ => Ok(lock),
        }
    }

    pub(super) fn staging(&self) -> PathBuf {
        self.folder.join(STAGING)
    }
}

/// The build that we waited for removes its lock file, and perhaps the folder, so what we locked may be gone.
fn hold(folder: &Path) -> io::Result<Handle> {
    let path = folder.join(LOCK);
    loop {
        fs::create_dir_all(folder)?;
        let file = match File::options().write(true).create(true).truncate(false).open(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound && !path.is_symlink() => continue,
            file => file?,
        };
        file.lock()?;
        let held = Handle::from_file(file)?;
        match Handle::from_path(&path) {
            Ok(current) if current == held => return Ok(held),
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(cause),
            _ => {}
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Whatever stays is cleared by the next build; a folder that holds outputs refuses to go.
        let _ = fs::remove_dir_all(self.staging());
        let _ = fs::remove_file(self.folder.join(LOCK));
        let _ = self.made.iter().try_for_each(fs::remove_dir);
    }
}
