//! `blobtile check`.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::art::{ArtArgs, OutArgs};
use super::console::{print, with_progress};
use super::wording::Invocation;
use super::{Console, Outcome};
use crate::check::{Cause, Finding, Link, marked};
use crate::diagnostic::{Diagnostic, Error, Result};
use crate::disk::{DiskFiles, Out};
use crate::import::Source;
use crate::parallel;
use crate::raster::Art;
use crate::spec::{PackSpec, TerrainSpec};

/// How many of one file's causes are listed on the terminal.
const MAX_LISTED: usize = 40;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    out: OutArgs,
    /// Prints the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    art: ArtArgs,
}

/// What came of checking one file and its fixed tiles.
struct Report {
    summary: String,
    notes: Vec<Diagnostic>,
    causes: Vec<Cause>,
    /// The file of each finding, cause by cause.
    files: Vec<Vec<PathBuf>>,
    /// The pictures in which the findings are marked.
    pictures: Vec<PathBuf>,
    /// Why a picture could not be written or removed.
    errors: Vec<Error>,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let specs = args.art.specs_or_packs(&console.invocation)?;
    let out = args.out.open(&specs, None);
    let mut jobs = Vec::new();
    for spec in specs.iter().flatten() {
        jobs.extend(spec.terrains.iter().map(|terrain| (spec, terrain)));
    }
    let reports = with_progress(jobs.len(), |tick| {
        parallel::map(&jobs, |(spec, terrain)| {
            let report = check(args, spec, terrain, &out);
            tick();
            report
        })
    });

    let mut errors: Vec<_> = specs.iter().filter_map(|spec| spec.as_ref().err().cloned()).collect();
    let (mut listed, mut notes, mut reported) = (Vec::new(), Vec::new(), HashSet::new());
    for report in reports {
        let Ok(report) = report.map_err(|error| errors.push(error)) else { continue };
        // Several packs of a manifest may use one file.
        if reported.insert((report.summary.clone(), report.causes.clone())) {
            say_report(&report, console);
            listed.extend(report.causes.into_iter().zip(report.files));
        }
        notes.extend(report.notes);
        errors.extend(report.errors);
    }
    console.note(notes);
    if args.json {
        print(format!("{:#}\n", as_json(&listed)))?;
    }
    if errors.is_empty() && listed.is_empty() { Ok(()) } else { Err(errors) }
}

fn check(args: &Args, spec: &PackSpec, terrain: &TerrainSpec, out: &Out) -> Result<Report> {
    let source = Source::read(terrain, &spec.options, &DiskFiles)?;
    out.protect(source.paths.iter().map(PathBuf::as_path));
    let causes = source.causes();
    let files_of = |cause: &Cause| cause.findings.iter().map(|finding| source.paths[finding.file].clone()).collect();
    let mut report = Report {
        summary: source.summary(),
        notes: source.notes_for(&*spec.layout(source.suited_layout(), &DiskFiles)?),
        files: causes.iter().map(files_of).collect(),
        causes,
        pictures: Vec::new(),
        errors: Vec::new(),
    };
    if !source.sets.is_empty() {
        let file = source.spec.art.display();
        report.notes.push(Diagnostic::new(format!("{file} has sets of several terrains, which are not checked")));
    }
    for (file, art) in source.pictures.iter().enumerate() {
        report.mark(out, args.art.picture_name(spec, &source.name, &marked_kind(&source, file)), file, art);
    }
    Ok(report)
}

/// What stands between a terrain's name and `.png` in the name of one of its marked pictures.
fn marked_kind(source: &Source, file: usize) -> String {
    for (_, drawing) in source.drawings.iter().filter(|_| file > 0) {
        if let Some(fix) = drawing.fixes.iter().find(|fix| fix.tiles[0].0.file == file) {
            return format!("fix-{}.check", fix.blob.mask().0);
        }
        if drawing.face.first().is_some_and(|spot| spot.file == file) {
            return "face.check".into();
        }
    }
    if file == 0 { "check".into() } else { format!("picture-{}.check", file + 1) }
}

impl Report {
    /// Writes the marked picture of one file, or removes it if that has no findings.
    fn mark(&mut self, out: &Out, name: String, file: usize, art: &Art) {
        let all = self.causes.iter().flat_map(|cause| &cause.findings);
        let findings: Vec<_> = all.filter(|finding| finding.file == file).collect();
        if findings.is_empty() {
            self.errors.extend(out.withdraw(&name).err());
            return;
        }
        match out.write(&[(name, marked(art, &findings).to_png())]) {
            Ok(paths) => self.pictures.extend(paths),
            Err(errors) => self.errors.extend(errors),
        }
    }
}

fn as_json(causes: &[(Cause, Vec<PathBuf>)]) -> Value {
    let mut findings = Vec::new();
    for (number, (cause, files)) in (1..).zip(causes) {
        for (Finding { x, y, message, .. }, file) in cause.findings.iter().zip(files) {
            let file = file.to_string_lossy();
            let mut entry = json!({ "file": file, "x": x, "y": y, "message": message, "cause": number });
            if let Link::Remedy(remedy) = &cause.link {
                entry["try"] = remedy.iter().cloned().collect();
            }
            findings.push(entry);
        }
    }
    json!({ "findings": findings })
}

fn say_report(report: &Report, console: &Console) {
    let findings: usize = report.causes.iter().map(|cause| cause.findings.len()).sum();
    let count = match (findings, report.causes.len()) {
        (0, _) => "no findings".into(),
        (1, _) => "1 finding".into(),
        (_, 1) => format!("{findings} findings with 1 cause"),
        (_, causes) => format!("{findings} findings with {causes} causes"),
    };
    let pictures: Vec<_> = report.pictures.iter().map(|path| path.display().to_string()).collect();
    let arrow = if pictures.is_empty() { "" } else { " -> " };
    console.say(&format!("{}: {count}{arrow}{}", report.summary, pictures.join(", ")));
    for (cause, files) in report.causes.iter().zip(&report.files).take(MAX_LISTED) {
        let first = &cause.findings[0];
        console.say(&format!("  {}:{},{}: {}", files[0].display(), first.x, first.y, first.message));
        if let Some(rest) = rest_of(cause, &console.invocation) {
            console.say(&format!("    {rest}"));
        }
    }
    if let Some(more @ 1..) = report.causes.len().checked_sub(MAX_LISTED) {
        console.say(&format!("  and {more} more causes, which --json lists"));
    }
}

/// What there is to say of a cause after its first finding.
fn rest_of(cause: &Cause, invocation: &Invocation) -> Option<String> {
    Some(match (&cause.link, cause.findings.len() - 1) {
        (Link::Remedy(remedy), 0) => format!("try {}, which clears it", invocation.as_typed(remedy)),
        (Link::Remedy(remedy), more) => {
            format!("and {more} more; try {}, which clears them", invocation.as_typed(remedy))
        }
        (_, 0) => return None,
        (Link::SameCell, more) => format!("and {more} more in the same cell"),
        (Link::SamePartner, more) => format!("and {more} more where pieces meet that cell"),
        (Link::SameKind, more) => format!("and {more} more like it"),
    })
}
