//! Writing a pack as a folder, in which people and engines go on working.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::lock::is_temporary;
use super::out::{Existing, Out, existing};
use crate::diagnostic::{Error, Result, gather};
use crate::export::{Record, digest};
use crate::input::folder_of;
use crate::pipeline::Pack;
use crate::seal;

/// What file managers leave in a folder that was only looked at.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// The hash of each file that we wrote, by its name in the pack.
type Hashes = BTreeMap<String, String>;

impl Out {
    /// An edited file is left alone while our version of it is unchanged, even by force, and stops the whole pack
    /// once that differs.
    pub(crate) fn write_folder(&self, name: &str, pack: &Pack, notes: &mut Vec<String>) -> Result<PathBuf, Vec<Error>> {
        let folder = self.folder.join(name);
        self.lock(&folder)?;
        let record = folder.join(Record::file_name(&pack.model.name));
        let earlier = fs::read(&record).ok().and_then(|json| Record::parse(&json));
        let (earlier, mark) = earlier.map(|record| (record.files, Some(record.generator))).unwrap_or_default();
        let was = |name: &str, bytes: &[u8]| earlier.get(name).is_some_and(|hash| *hash == digest(bytes));
        let is_same_record = |json: &[u8]| Record::parse(json).is_some_and(|new| Some(new.generator) == mark);

        let changes = gather(pack.files().map(|(name, bytes)| {
            let path = folder.join(name);
            let existing = existing(&path, bytes)?;
            let is_unchanged = || if path == record { is_same_record(bytes) } else { was(name, bytes) };
            if matches!(&existing, Existing::Other(old) if !seal::is_intact(old)) && is_unchanged() {
                notes.push(format!("{} was edited, and is left as it is", path.display()));
                return Ok(None);
            }
            self.change(&path, bytes, existing, |old| was(name, old) || seal::is_intact(old))
        }))?;
        let mut changes: Vec<_> = changes.into_iter().flatten().collect();
        // The record says what is ours, so it must not run ahead of the files.
        changes.sort_by_key(|change| change.path == record);
        self.write_together(changes)?;

        remove_temporary_files(&folder, pack);
        notes.extend(self.remove_dropped_files(&folder, &earlier, pack));
        Ok(folder)
    }

    /// Removes the unedited files that the pack no longer holds, and returns a note on those that have to stay.
    ///
    /// A level names its tileset, and the tileset its sheets, in ways that only the engine knows. So our files stay
    /// wherever the user has worked beside them, or at the top of the pack.
    fn remove_dropped_files(&self, folder: &Path, earlier: &Hashes, pack: &Pack) -> Vec<String> {
        let held: HashSet<_> = pack.files().map(|(name, _)| name.to_lowercase()).collect();
        let mut dropped = BTreeMap::<PathBuf, Vec<PathBuf>>::new();
        for (name, hash) in earlier.iter().filter(|(name, _)| !held.contains(&name.to_lowercase())) {
            let path = folder.join(name);
            let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            let is_plain = is_inside && path.is_file() && !path.is_symlink();
            if is_plain && fs::read(&path).is_ok_and(|old| digest(&old) == *hash) && !self.is_input(&path) {
                dropped.entry(folder_of(&path).into()).or_default().push(path);
            }
        }
        if dropped.is_empty() {
            return Vec::new();
        }

        let mut ours: HashSet<PathBuf> = dropped.values().flatten().chain(dropped.keys()).cloned().collect();
        for (name, bytes) in pack.files() {
            let path = folder.join(name);
            ours.insert(folder_of(&path).into());
            if fs::read(&path).is_ok_and(|found| found == bytes) {
                ours.insert(path);
            }
        }
        let users_work_in = |place: &Path| {
            let is_litter = |path: &Path| LITTER.iter().any(|name| path.ends_with(name));
            entries(place).filter(|path| !ours.contains(path) && !is_litter(path)).min()
        };
        let mut notes = Vec::new();
        for (place, paths) in &dropped {
            if let Some(work) = users_work_in(place).or_else(|| users_work_in(folder)) {
                let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
                notes.push(format!(
                    "the pack no longer holds these files, which stay as they were since {} may need them: {}",
                    work.display(),
                    names.join(", ")
                ));
            } else {
                // What cannot be removed is only left over. A folder goes only with its last file.
                let _ = paths.iter().try_for_each(fs::remove_file).and_then(|()| fs::remove_dir(place));
            }
        }
        notes
    }
}

/// A pack that was copied or moved after a killed run holds temporary files that no lock file lists.
fn remove_temporary_files(folder: &Path, pack: &Pack) {
    let places: HashSet<_> = pack.files().map(|(name, _)| folder_of(&folder.join(name)).to_path_buf()).collect();
    for path in places.iter().flat_map(|place| entries(place)).filter(|path| is_temporary(path)) {
        let _ = fs::remove_file(path);
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
