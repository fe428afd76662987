//! `blobtile check`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::art::{ArtArgs, OutArgs};
use super::console::{print, with_progress};
use super::{Console, Outcome};
use crate::autotile::Blob;
use crate::compose::compose;
use crate::error::{Error, Remedy, Result, error};
use crate::lint::{Cause, Finding, Link, causes, marked};
use crate::name::Name;
use crate::parallel;
use crate::project::{Out, Plan, Reading, Source, load};
use crate::raster::Art;
use crate::source::Drawing;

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
    notes: Vec<String>,
    causes: Vec<Cause>,
    /// The pictures in which the findings are marked.
    pictures: Vec<PathBuf>,
    /// Why a picture could not be written or removed.
    errors: Vec<Error>,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let plans = args.art.plans_or_packs(&console.invocation)?;
    let out = args.out.open(&plans, None);
    let mut jobs = Vec::new();
    for plan in plans.iter().flatten() {
        jobs.extend(plan.sources.iter().map(|source| (plan, source)));
    }
    let reports = with_progress(jobs.len(), |tick| {
        parallel::map(&jobs, |(plan, source)| {
            let report = check(args, plan, source, &out);
            tick();
            report
        })
    });

    let mut errors: Vec<_> = plans.iter().filter_map(|plan| plan.as_ref().err().cloned()).collect();
    let (mut listed, mut notes, mut reported) = (Vec::new(), Vec::new(), HashSet::new());
    for ((_, source), report) in jobs.into_iter().zip(reports) {
        let Ok(report) = report.map_err(|error| errors.push(error)) else { continue };
        // Several packs of a manifest may use one file.
        if reported.insert((report.summary.clone(), report.causes.clone())) {
            say_report(&report, source, args.art.manifest().is_some(), console);
            listed.extend(report.causes.into_iter().map(|cause| (source, cause)));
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

fn check(args: &Args, plan: &Plan, source: &Source, out: &Out) -> Result<Report> {
    let Reading { art, drawings, summary, notes } = source.read()?;
    let fixes = fixed_tiles(source, &drawings).map_err(|error| source.blame(error.blaming("fix")))?;
    let mut report = Report { summary, notes, causes: Vec::new(), pictures: Vec::new(), errors: Vec::new() };
    for (name, drawing) in &drawings {
        for mut cause in causes(drawing, &art, &fixes) {
            if *name != source.name {
                name_terrain(&mut cause, name);
            }
            report.causes.push(cause);
        }
    }
    report.mark(out, args.art.picture_name(plan, &source.name, "check"), None, &art);
    for (blob, art) in &fixes {
        let kind = format!("fix-{}.check", blob.mask().0);
        report.mark(out, args.art.picture_name(plan, &source.name, &kind), Some(*blob), art);
    }
    Ok(report)
}

/// Decodes the fixed tiles, and refuses those that a build would refuse.
fn fixed_tiles(source: &Source, drawings: &[(Name, Drawing)]) -> Result<Vec<(Blob, Art)>> {
    let mut fixes = Vec::new();
    for (blob, path) in &source.settings.fixes {
        let [(_, drawing)] = drawings else {
            return Err(error!("fix is for one terrain, but this sheet holds many; pick a block with `crop`"));
        };
        let mut art = load(path).map_err(|error| error.about(path.display()))?;
        source.clear_key_colour(&mut art);
        compose(drawing.clone(), None, None)?.fix(*blob, &art.frames).map_err(|error| error.about(path.display()))?;
        fixes.push((*blob, art));
    }
    Ok(fixes)
}

/// Marks a cause as that of one terrain in a sheet of many.
fn name_terrain(cause: &mut Cause, terrain: &Name) {
    for finding in &mut cause.findings {
        finding.message = format!("{terrain}: {}", finding.message);
    }
    // An option would change the sheet's other terrains too, so it is no remedy.
    if let Link::Remedy(_) = cause.link {
        cause.link = Link::SameKind;
    }
}

impl Report {
    /// Writes the marked picture of the terrain's file or of one fixed tile, or removes it if that has no findings.
    fn mark(&mut self, out: &Out, name: String, fix: Option<Blob>, art: &Art) {
        let all = self.causes.iter().flat_map(|cause| &cause.findings);
        let findings: Vec<_> = all.filter(|finding| finding.fix == fix).collect();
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

fn file_of<'a>(finding: &Finding, source: &'a Source) -> &'a Path {
    let fix = source.settings.fixes.iter().find(|(blob, _)| Some(*blob) == finding.fix);
    fix.map_or(&source.path, |(_, path)| path)
}

fn as_json(causes: &[(&Source, Cause)]) -> Value {
    let mut findings = Vec::new();
    for (number, (source, cause)) in (1..).zip(causes) {
        for finding @ Finding { x, y, message, .. } in &cause.findings {
            let file = file_of(finding, source).to_string_lossy();
            let mut entry = json!({ "file": file, "x": x, "y": y, "message": message, "cause": number });
            if let Link::Remedy(remedy) = &cause.link {
                entry["try"] = remedy.iter().cloned().collect();
            }
            findings.push(entry);
        }
    }
    json!({ "findings": findings })
}

fn say_report(report: &Report, source: &Source, is_in_manifest: bool, console: &Console) {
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
    for cause in report.causes.iter().take(MAX_LISTED) {
        let first = &cause.findings[0];
        console.say(&format!("  {}:{},{}: {}", file_of(first, source).display(), first.x, first.y, first.message));
        if let Some(rest) = rest_of(cause, is_in_manifest) {
            console.say(&format!("    {rest}"));
        }
    }
    if let Some(more @ 1..) = report.causes.len().checked_sub(MAX_LISTED) {
        console.say(&format!("  and {more} more causes, which --json lists"));
    }
}

/// What there is to say of a cause after its first finding.
fn rest_of(cause: &Cause, is_in_manifest: bool) -> Option<String> {
    Some(match (&cause.link, cause.findings.len() - 1) {
        (Link::Remedy(remedy), 0) => format!("try {}, which clears it", as_typed(remedy, is_in_manifest)),
        (Link::Remedy(remedy), more) => {
            format!("and {more} more; try {}, which clears them", as_typed(remedy, is_in_manifest))
        }
        (_, 0) => return None,
        (Link::SameCell, more) => format!("and {more} more in the same cell"),
        (Link::SamePartner, more) => format!("and {more} more where pieces meet that cell"),
        (Link::SameKind, more) => format!("and {more} more like it"),
    })
}

fn as_typed(remedy: &Remedy, is_in_manifest: bool) -> String {
    let typed = |(option, value): &(&str, String)| {
        if is_in_manifest { format!("{option} = {value:?}") } else { format!("--{option} {value}") }
    };
    remedy.iter().map(typed).collect::<Vec<_>>().join(if is_in_manifest { " and " } else { " " })
}
