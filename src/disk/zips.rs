//! The zips that a build finds in its output folder, and did not make in this run.

use std::collections::HashSet;
use std::fs::{self, File};
use std::path::Path;

use super::dropped::entries;
use super::out::Out;
use crate::diagnostic::{Diagnostic, error};
use crate::export::Record;
use crate::name::fold_case;
use crate::spec::{Manifest, PackSpec};

/// The names of our own unedited zips, by what the manifest has to do with them.
#[derive(Default)]
pub(super) struct OtherZips {
    /// Those of the packs that were not asked for, which stay on the page and in the checksums.
    pub(super) listed: Vec<String>,
    /// Those that the manifest no longer makes.
    pub(super) stale: Vec<String>,
    pub(super) notes: Vec<Diagnostic>,
}

impl OtherZips {
    /// `sums` is the file of checksums that the last build wrote.
    pub(super) fn find(out: &Out, manifest: &Manifest, sums: &Path) -> Self {
        let zip_of = |spec: &PackSpec| spec.stem() + ".zip";
        let mut current: HashSet<_> =
            manifest.packs.iter().chain(&manifest.passed_over).map(|spec| fold_case(&zip_of(spec))).collect();
        current.extend(manifest.bundle.iter().map(|stem| fold_case(&format!("{stem}.zip"))));
        let mut zips = Self::default();
        for path in entries(&out.folder) {
            let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
            if name.ends_with(".zip") && !current.contains(&fold_case(name)) && out.may_remove(&path) {
                zips.stale.push(name.into());
            }
        }
        zips.stale.sort();

        let sums = fs::read_to_string(sums).unwrap_or_default();
        let was_listed: HashSet<_> = sums.lines().filter_map(|line| Some(line.split_once("  ")?.1)).collect();
        for spec in &manifest.passed_over {
            if out.folder.join(zip_of(spec)).exists() {
                zips.listed.push(zip_of(spec));
                continue;
            }
            // The pack's version has changed since it was last built.
            let versions = zips.stale.iter().enumerate().filter(|(_, zip)| is_zip_of(spec, &out.folder, zip));
            if let Some((place, _)) = versions.max_by_key(|(_, zip)| was_listed.contains(zip.as_str())) {
                let zip = zips.stale.remove(place);
                zips.notes.push(error!("{zip} stays listed until {} is built", zip_of(spec)));
                zips.listed.push(zip);
            }
        }
        zips
    }
}

/// Whether a zip holds some version of a pack. Its name alone cannot tell, since packs' names may have hyphens too.
fn is_zip_of(spec: &PackSpec, folder: &Path, zip: &str) -> bool {
    let archive = || zip::ZipArchive::new(File::open(folder.join(zip)).ok()?).ok();
    zip.starts_with(spec.name.stem())
        && archive().is_some_and(|archive| archive.index_for_name(&Record::file_name(&spec.name)).is_some())
}
