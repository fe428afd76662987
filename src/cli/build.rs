//! `blobtile build`.

use std::path::PathBuf;

use serde_json::json;

use super::console::{print, with_progress};
use super::{Console, Outcome};
use crate::diagnostic::error;
use crate::disk::{DiskFiles, Mode, Out, Status, release};
use crate::spec::{Manifest, PackSpec};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The manifest, or the folder that holds it
    #[arg(default_value = Manifest::FILE)]
    manifest: PathBuf,
    /// The folder for the outputs, instead of the manifest's `out`
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Builds only this pack; may be repeated
    #[arg(long, value_name = "NAME")]
    only: Vec<String>,
    /// Writes nothing, and fails if an output is missing or differs
    #[arg(long)]
    check: bool,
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
    let out = Out::new(
        args.out.as_ref().unwrap_or(&manifest.out),
        args.force,
        manifest.packs.iter().flat_map(PackSpec::inputs),
    );
    let mode = if args.check { Mode::Check } else { Mode::Write };
    let outputs = with_progress(manifest.packs.len(), |tick| release(&manifest, &out, mode, tick))?;

    let mut stale = Vec::new();
    for output in &outputs {
        let path = output.path.display();
        output.summaries.iter().for_each(|summary| console.say(&format!("{summary} -> {path}")));
        match output.status {
            Status::Missing => stale.push(error!("{path} is missing")),
            Status::Differs => stale.push(error!("{path} differs from what the manifest builds")),
            Status::Written | Status::Unchanged => {}
        }
    }
    console.note(outputs.iter().flat_map(|output| output.notes.clone()));
    console.note(out.take_notes());
    let count = |status| outputs.iter().filter(|output| output.status == status).count();
    if stale.is_empty() {
        console.say(&format!(
            "{}: {} files written, {} up to date",
            out.folder.display(),
            count(Status::Written),
            count(Status::Unchanged)
        ));
    }
    if args.json {
        let mut files: Vec<_> = outputs.iter().map(|output| {
            json!({ "path": output.path.to_string_lossy(), "status": output.status, "bytes": output.bytes, "sha256": output.sha256 })
        }).collect();
        let others = files.split_off(manifest.packs.len());
        for (file, spec) in files.iter_mut().zip(&manifest.packs) {
            file["name"] = spec.name.text().into();
            file["version"] = spec.options.version.as_deref().into();
        }
        print(format!("{:#}\n", json!({ "packs": files, "files": others })))?;
    }
    if stale.is_empty() { Ok(()) } else { Err(stale) }
}
