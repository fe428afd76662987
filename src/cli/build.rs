//! `blobtile build`.

use std::path::PathBuf;

use serde_json::json;

use super::console::{print, with_progress};
use super::{Console, Outcome};
use crate::error::error;
use crate::project::{Manifest, Mode, Out, Plan, Status, release};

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
    let manifest = Manifest::read(&path, &args.only)?;
    let out =
        Out::new(args.out.as_ref().unwrap_or(&manifest.out), args.force, manifest.plans.iter().flat_map(Plan::inputs));
    let mode = if args.check { Mode::Check } else { Mode::Write };
    let made = with_progress(manifest.plans.len(), |tick| release(&manifest, &out, mode, tick))?;

    let mut stale = Vec::new();
    for output in &made.value {
        let path = output.path.display();
        output.summaries.iter().for_each(|summary| console.say(&format!("{summary} -> {path}")));
        match output.status {
            Status::Missing => stale.push(error!("{path} is missing")),
            Status::Differs => stale.push(error!("{path} differs from what the manifest builds")),
            Status::Written | Status::Unchanged => {}
        }
    }
    console.note(made.notes);
    let count = |status| made.value.iter().filter(|output| output.status == status).count();
    if stale.is_empty() {
        console.say(&format!(
            "{}: {} files written, {} up to date",
            out.folder.display(),
            count(Status::Written),
            count(Status::Unchanged)
        ));
    }
    if args.json {
        let mut files: Vec<_> = made.value.iter().map(|output| {
            json!({ "path": output.path.to_string_lossy(), "status": output.status, "bytes": output.bytes, "sha256": output.sha256 })
        }).collect();
        let others = files.split_off(manifest.plans.len());
        for (file, plan) in files.iter_mut().zip(&manifest.plans) {
            file["name"] = plan.name.text().into();
            file["version"] = plan.credits.version.as_deref().into();
        }
        print(format!("{:#}\n", json!({ "packs": files, "files": others })))?;
    }
    if stale.is_empty() { Ok(()) } else { Err(stale) }
}
