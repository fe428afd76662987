//! `blobtile build`.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::console::{listed, print, with_progress};
use super::{Console, Outcome};
use crate::diagnostic::error;
use crate::disk::{DiskFiles, Form, Mode, Out, Output, Plan, Release, Status, release};
use crate::spec::{Manifest, PackSpec};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The manifest, or the folder that holds it
    #[arg(default_value = Manifest::FILE)]
    manifest: PathBuf,
    /// The folder for the outputs, instead of the manifest's `out`
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Writes each pack as the folder OUT/NAME instead of a zip, with no checksums or pages
    #[arg(long)]
    folder: bool,
    /// Builds only this pack; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Writes nothing, and fails if an output is missing or differs
    #[arg(long)]
    check: bool,
    /// Removes blobtile's unedited zips and pages that the manifest no longer makes
    #[arg(long, conflicts_with = "folder")]
    prune: bool,
    /// Prints what was built, as JSON
    #[arg(long)]
    json: bool,
    /// Replaces outputs that were edited, or not made by blobtile
    #[arg(long, conflicts_with = "check")]
    force: bool,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let path = if args.manifest.is_dir() { args.manifest.join(Manifest::FILE) } else { args.manifest.clone() };
    let manifest = Manifest::read_only(&path, &args.only, &DiskFiles)?;
    let mode = match (args.check, args.force) {
        (true, _) => Mode::Check,
        (_, true) => Mode::Force,
        _ => Mode::Write,
    };
    let inputs = manifest.packs.iter().flat_map(PackSpec::inputs);
    let out = Out::in_mode(args.out.as_ref().unwrap_or(&manifest.out), mode, inputs);
    let plan = Plan { form: Form::folder_if(args.folder), prunes: args.prune };
    let built = with_progress(manifest.packs.len(), |tick| release(&manifest, &out, plan, tick))?;

    for pack in &built.packs {
        let places = listed([&pack.path].into_iter().chain(&pack.games));
        pack.summaries.iter().for_each(|summary| console.say(&format!("{summary} -> {places}")));
    }
    console.note(built.packs.iter().flat_map(|pack| pack.notes.clone()));
    console.note(out.take_notes());
    let mut stale = Vec::new();
    for (path, status) in &built.files {
        match status {
            Status::Missing => stale.push(error!("{} is missing", path.display())),
            Status::Differs => stale.push(error!("{} differs from what the manifest builds", path.display())),
            Status::Written | Status::Unchanged => {}
        }
    }
    if stale.is_empty() {
        let written = built.files.iter().filter(|(_, status)| *status == Status::Written).count();
        let unchanged = built.files.len() - written;
        console.say(&format!("{}: {written} files written, {unchanged} up to date", out.folder.display()));
    }
    if args.json {
        print(format!("{:#}\n", report(&built, &manifest)))?;
    }
    if stale.is_empty() { Ok(()) } else { Err(stale) }
}

fn report(built: &Release, manifest: &Manifest) -> Value {
    let entry = |output: &Output| json!({ "path": output.path.to_string_lossy(), "status": output.status, "bytes": output.bytes, "sha256": output.sha256 });
    let mut packs: Vec<_> = built.packs.iter().map(entry).collect();
    for (pack, spec) in packs.iter_mut().zip(&manifest.packs) {
        pack["name"] = spec.name.text().into();
        pack["version"] = spec.options.version.as_deref().into();
    }
    let changed = built.files.iter().filter(|(_, status)| *status != Status::Unchanged);
    let changed: Vec<_> =
        changed.map(|(path, status)| json!({ "path": path.to_string_lossy(), "status": status })).collect();
    json!({ "packs": packs, "files": built.indexes.iter().map(entry).collect::<Vec<_>>(), "changes": changed })
}
