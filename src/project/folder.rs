//! Writing a pack as a folder, in which people and engines go on working.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::out::{Existing, Out, existing, write_together};
use crate::error::{Error, Result, gather};
use crate::export::{Record, digest};
use crate::pack::Pack;
use crate::seal;

impl Out {
    /// An edited file is left alone while our version of it is unchanged, and stops the whole pack once that differs.
    pub(crate) fn write_folder(&self, name: &str, pack: &Pack, notes: &mut Vec<String>) -> Result<PathBuf, Vec<Error>> {
        let folder = self.folder.join(name);
        let record = folder.join(pack.record_name());
        let earlier = fs::read(&record).ok().and_then(|json| Record::parse(&json));
        let (earlier, mark) = earlier.map(|record| (record.files, Some(record.generator))).unwrap_or_default();
        let was = |name: &str, bytes: &[u8]| earlier.get(name).is_some_and(|hash| *hash == digest(bytes));
        let is_same_record = |json: &[u8]| Record::parse(json).is_some_and(|new| Some(new.generator) == mark);

        let mut changed: Vec<_> = gather(pack.files().map(|(name, bytes)| {
            let path = folder.join(name);
            let existing = existing(&path, bytes)?;
            let is_unchanged = || if path == record { is_same_record(bytes) } else { was(name, bytes) };
            if matches!(existing, Existing::Other(_)) && !self.is_forced() && is_unchanged() {
                notes.push(format!("{} was edited, and is left as it is", path.display()));
                return Ok(None);
            }
            let is_needed = self.may_write(&path, &existing, |old| was(name, old) || seal::is_intact(old))?;
            Ok::<_, Error>(is_needed.then_some((path, bytes)))
        }))?
        .into_iter()
        .flatten()
        .collect();
        // The record says what is ours, so it must not run ahead of the files.
        changed.sort_by_key(|(path, _)| *path == record);
        write_together(changed.iter().map(|(path, bytes)| (&**path, *bytes)))?;

        for name in
            earlier.keys().filter(|name| !pack.files().any(|(kept, _)| kept.to_lowercase() == name.to_lowercase()))
        {
            let path = folder.join(name);
            let is_inside = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
            if is_inside && path.is_file() && fs::read(&path).is_ok_and(|old| was(name, &old)) && !self.is_input(&path)
            {
                // What cannot be removed is only left over. A folder goes only with its last file.
                let _ = fs::remove_file(&path).and_then(|()| fs::remove_dir(path.parent().unwrap_or(&folder)));
            }
        }
        Ok(folder)
    }
}
