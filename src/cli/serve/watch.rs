//! Noticing that files have changed. Looking them up by path again and again also sees a save that renames, a folder
//! that is replaced, and a disk that sends no events.

use std::collections::BTreeMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

const PAUSE: Duration = Duration::from_millis(25);
/// With very many files the pauses grow, to this many times the work between them.
const REST: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a file from one of the same length and time that was moved or copied over it.
    identity: Option<(u64, i64, i64)>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), identity: identity(&metadata) })
    }
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<(u64, i64, i64)> {
    use std::os::unix::fs::MetadataExt;
    Some((metadata.ino(), metadata.ctime(), metadata.ctime_nsec()))
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> Option<(u64, i64, i64)> {
    let created = metadata.created().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    Some((0, created.as_secs() as i64, created.subsec_nanos().into()))
}

/// How some files and folders stood when they were added. They are added before they are read, so no save is missed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamps(BTreeMap<PathBuf, Option<Stamp>>);

impl Stamps {
    pub(super) fn add<'a>(&mut self, paths: impl IntoIterator<Item = &'a Path>) {
        for path in paths {
            self.0.entry(path.into()).or_insert_with(|| Stamp::of(path));
        }
    }

    /// Returns after a change, or when `is_over` says so.
    pub(super) fn wait(&self, is_over: impl Fn() -> bool) {
        while !is_over() {
            let looked = Instant::now();
            if self.0.iter().any(|(path, stamp)| Stamp::of(path) != *stamp) {
                // A save is often several steps, which this lets the editor finish.
                return sleep(PAUSE);
            }
            sleep(PAUSE.max(looked.elapsed() * REST));
        }
    }
}
