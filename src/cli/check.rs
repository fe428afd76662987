//! `blobtile check`.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::json;

use super::art::{ArtArgs, OutArgs};
use super::console::{print, with_progress};
use super::{Console, Outcome};
use crate::error::{Error, Result};
use crate::lint::{Finding, findings, marked};
use crate::parallel;
use crate::project::{Out, Reading, Source};

/// How many of one file's findings are listed on the terminal.
const LISTED: usize = 40;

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

/// What came of checking one file.
struct Report {
    summary: String,
    notes: Vec<String>,
    findings: Vec<Finding>,
    /// Where the findings are marked, if there are any.
    picture: Result<Option<PathBuf>, Vec<Error>>,
}

pub(super) fn run(args: &Args, console: &Console) -> Outcome {
    let plans = args.art.plans_or_packs(&console.invocation)?;
    let out = args.out.open(&plans, None);
    let jobs: Vec<_> =
        plans.iter().flatten().flat_map(|plan| plan.sources.iter().map(move |source| (plan, source))).collect();
    let reports = with_progress(jobs.len(), |tick| {
        parallel::map(&jobs, |(plan, source)| {
            let report = check(source, &out, args.art.picture_name(plan, &source.name, "check"));
            tick();
            report
        })
    });

    let mut errors: Vec<_> = plans.iter().filter_map(|plan| plan.as_ref().err().cloned()).collect();
    let (mut listed, mut notes, mut told) = (Vec::new(), Vec::new(), HashSet::new());
    for ((_, source), report) in jobs.iter().zip(reports) {
        match report {
            Ok(report) => {
                // Several packs of a manifest may use one file.
                if told.insert((report.summary.clone(), report.findings.clone())) {
                    tell(&report, source, console);
                    listed.extend(report.findings.iter().map(|Finding { x, y, message, .. }| {
                        json!({ "file": source.path.to_string_lossy(), "x": x, "y": y, "message": message })
                    }));
                }
                notes.extend(report.notes);
                errors.extend(report.picture.err().into_iter().flatten());
            }
            Err(error) => errors.push(error),
        }
    }
    console.note(notes);
    if args.json {
        print(format!("{:#}\n", json!({ "findings": listed })))?;
    }
    if errors.is_empty() && listed.is_empty() { Ok(()) } else { Err(errors) }
}

fn check(source: &Source, out: &Out, picture_name: String) -> Result<Report> {
    let Reading { art, drawings, summary, notes } = source.read()?;
    let mut all = Vec::new();
    for (name, drawing) in &drawings {
        let terrain = if *name == source.name { String::new() } else { format!("{name}: ") };
        let named = |finding: Finding| Finding { message: format!("{terrain}{}", finding.message), ..finding };
        all.extend(findings(drawing, &art).into_iter().map(named));
    }
    let picture = if all.is_empty() {
        out.withdraw(&picture_name).map(|()| None).map_err(Vec::from)
    } else {
        out.write(&[(picture_name, marked(&art, &all).to_png())]).map(|mut paths| paths.pop())
    };
    Ok(Report { summary, notes, findings: all, picture })
}

fn tell(report: &Report, source: &Source, console: &Console) {
    let verdict = match report.findings.len() {
        0 => "no findings".into(),
        1 => "1 finding".into(),
        count => format!("{count} findings"),
    };
    let picture = report.picture.iter().flatten().map(|path| format!(" -> {}", path.display()));
    console.say(&format!("{}: {verdict}{}", report.summary, picture.collect::<String>()));
    for Finding { x, y, message, .. } in report.findings.iter().take(LISTED) {
        console.say(&format!("  {}:{x},{y}: {message}", source.path.display()));
    }
    if let Some(more @ 1..) = report.findings.len().checked_sub(LISTED) {
        console.say(&format!("  and {more} more, which --json lists"));
    }
}
