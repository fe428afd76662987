//! `blobtile build`.

use std::path::{Path, PathBuf};

use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::console::{listed, print, with_progress};
use super::shell::path_word;
use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Error, error};
use crate::disk::{DiskFiles, Form, Mode, Out, Output, Plan, Release, Status, release};
use crate::input::{Files, folder_of, has_extension, read_text};
use crate::spec::{Manifest, Options, PackSpec};

/// How many packs or manifests a message names.
const MAX_NAMED: usize = 4;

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
    /// Puts an engine's files of every pack into a game's folder, instead of the manifest's `into` for that engine
    #[arg(long, value_name = "ENGINE=DIR")]
    into: Vec<String>,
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
    if path.ends_with(Manifest::FILE) && !path.exists() && folder_of(&path).is_dir() {
        return Err(no_manifest(&path).into());
    }
    let mut manifest = Manifest::read_only(&path, &args.only, &DiskFiles)?;
    for pack in &mut manifest.packs {
        let options = Options { pack: pack.options.clone(), ..Options::default() };
        pack.options = args.into.iter().try_fold(options, |options, entry| options.with("into", entry))?.pack;
    }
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
    console.note(notes_with_packs(&built, &manifest));
    console.note(out.take_notes());
    let mut stale = Vec::new();
    for (path, status) in &built.files {
        match status {
            Status::Missing => stale.push(error!("{} is missing", path.display())),
            Status::Differs => stale.push(error!("{} differs from what the manifest builds", path.display())),
            Status::Written | Status::Unchanged => {}
        }
    }
    if stale.is_empty() && args.check {
        console.say(&format!("{}: all {} files are up to date", out.folder.display(), built.files.len()));
    } else if stale.is_empty() {
        let written = built.files.iter().filter(|(_, status)| *status == Status::Written).count();
        let unchanged = built.files.len() - written;
        console.say(&format!("{}: {written} files written, {unchanged} up to date", out.folder.display()));
    }
    if args.json {
        print(format!("{:#}\n", report(&built, &manifest)))?;
    }
    if stale.is_empty() { Ok(()) } else { Err(stale) }
}

/// Says what a manifest is, and names the ones that lie near, such as those that `scan` has written.
fn no_manifest(path: &Path) -> Error {
    let folders = [folder_of(path).to_path_buf(), path.with_file_name("out")];
    let mut near: Vec<_> = folders.iter().flat_map(|folder| DiskFiles.list(folder).unwrap_or_default()).collect();
    near.retain(|file| {
        has_extension(file, &["toml"]) && read_text(&DiskFiles, file).is_ok_and(|text| text.contains("[[pack]]"))
    });
    near.sort();
    let commands: String =
        near.iter().take(MAX_NAMED).map(|file| format!("\n  blobtile build {}", path_word(file))).collect();
    error!("there is no such file; `blobtile build` needs a manifest, which lists packs and their art, while `blobtile FILE` makes a pack without one{commands}").in_file(path)
}

/// Each note once. One that names no file says which packs it is about, unless it holds for all.
fn notes_with_packs(built: &Release, manifest: &Manifest) -> Vec<Diagnostic> {
    let mut notes = IndexMap::<String, (&Diagnostic, IndexSet<&str>)>::new();
    for (pack, spec) in built.packs.iter().zip(&manifest.packs) {
        for note in &pack.notes {
            notes.entry(note.to_string()).or_insert_with(|| (note, IndexSet::new())).1.insert(spec.name.text());
        }
    }
    let mut worded = Vec::new();
    for (note, packs) in notes.into_values() {
        let mut names = packs.iter().take(MAX_NAMED).copied().collect::<Vec<_>>().join(", ");
        if packs.len() > MAX_NAMED {
            names += &format!(" and {} more", packs.len() - MAX_NAMED);
        }
        let is_clear = note.file().is_some() || packs.len() == manifest.packs.len();
        worded.push(if is_clear { note.clone() } else { note.clone().about(names) });
    }
    worded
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
