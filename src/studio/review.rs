//! Looking over all the packs of a project: their seams for the page, and what was read for a terminal.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::paths::spelt;
use super::protocol::{Answer, Disk};
use super::reading::Reading;
use super::view::layout_doubt;
use super::{Studio, Workspace, adding, guess};
use crate::check::Link;
use crate::diagnostic::{Diagnostic, Error, Remedy, Result};
use crate::export::numbers;
use crate::import::Source;
use crate::parallel;
use crate::pipeline::{Pack, make};
use crate::spec::write::Place;
use crate::spec::{PackOptions, PackSpec, TerrainSpec};

/// A pixel at which drawn pieces do not fit together.
#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Finding {
    pack: usize,
    entry: usize,
    file: String,
    frame: usize,
    x: u32,
    y: u32,
    /// Where the piece that holds the pixel is drawn.
    piece: [u32; 4],
    message: String,
    /// The options that would clear it, if any.
    remedy: Remedy,
}

/// Something that was worked out, and the ids of the files that it was worked out from.
struct Kept<T> {
    inputs: Vec<(PathBuf, Option<String>)>,
    value: T,
}

impl<T> Kept<T> {
    fn new<'a>(value: T, inputs: impl IntoIterator<Item = &'a Path>, workspace: &Workspace) -> Self {
        // What the manifest says is in the key that this is kept under.
        let inputs = inputs.into_iter().filter(|path| *path != Path::new(&workspace.project.manifest));
        Self { inputs: inputs.map(|path| (path.into(), workspace.id_of(path).cloned())).collect(), value }
    }

    fn is_fresh(&self, workspace: &Workspace) -> bool {
        self.inputs.iter().all(|(path, id)| workspace.id_of(path) == id.as_ref())
    }
}

/// What was found last time, so that only what has changed is looked at again.
#[derive(Default)]
pub(super) struct Reviews {
    findings: HashMap<String, Kept<Vec<Finding>>>,
    reported: HashMap<String, Kept<()>>,
}

/// What has happened to a project since the last report.
#[derive(Default)]
pub(crate) struct Report {
    /// The packs that were made anew.
    pub(crate) packs: Vec<Pack>,
    /// All that is wrong now.
    pub(crate) errors: Vec<Error>,
}

fn key_of(terrain: &TerrainSpec) -> String {
    format!("{:?} {:?}", terrain.art, terrain.options.texts())
}

impl Reviews {
    pub(super) fn check(&mut self, workspace: &Workspace) -> Answer {
        let reading = Reading::of(workspace);
        let terrains: Vec<_> = reading.specs.iter().flatten().flat_map(drawn_terrains).collect();
        let keys: Vec<_> =
            terrains.iter().map(|(terrain, pack)| format!("{} {:?}", key_of(terrain), pack.grid)).collect();
        self.findings.retain(|key, kept| keys.contains(key) && kept.is_fresh(workspace));
        let due: Vec<_> = terrains.iter().zip(&keys).filter(|(_, key)| !self.findings.contains_key(*key)).collect();
        let found = parallel::map(&due, |((terrain, pack), key)| {
            Some(((*key).clone(), findings_in(terrain, pack, workspace).ok()?))
        });
        self.findings.extend(found.into_iter().flatten());

        let (mut findings, mut is_complete) = (Vec::<Finding>::new(), reading.mistakes.is_empty());
        for ((terrain, _), key) in terrains.into_iter().zip(&keys) {
            let (Some(kept), Some(place)) = (self.findings.get(key), reading.place_of(terrain)) else {
                is_complete = false;
                continue;
            };
            // Art that several packs share is mended once.
            let is_listed =
                |new: &Finding| findings.iter().any(|old| Finding { pack: 0, entry: 0, ..old.clone() } == *new);
            let new: Vec<_> = kept.value.iter().filter(|finding| !is_listed(finding)).cloned().collect();
            findings.extend(new.into_iter().map(|own| Finding {
                pack: place.pack,
                entry: place.entry.unwrap_or(0),
                ..own
            }));
        }
        Answer::Check { findings, is_complete }
    }
}

/// Loose tiles need not fit together, so they are left out.
fn drawn_terrains(spec: &PackSpec) -> impl Iterator<Item = (&TerrainSpec, &PackOptions)> {
    spec.terrains.iter().filter(|terrain| !terrain.is_loose).map(|terrain| (terrain, &spec.options))
}

fn findings_in(terrain: &TerrainSpec, pack: &PackOptions, workspace: &Workspace) -> Result<Kept<Vec<Finding>>> {
    let (source, mut findings) = (Source::read(terrain, pack, &workspace.files)?, Vec::new());
    for cause in source.causes() {
        let remedy = if let Link::Remedy(remedy) = cause.link { remedy } else { Remedy::new() };
        for found in cause.findings {
            findings.push(Finding {
                pack: 0,
                entry: 0,
                file: spelt(&source.paths[found.file]),
                frame: source.pictures[found.file].frame_in_file(found.file_frame),
                x: found.x,
                y: found.y,
                piece: numbers(found.piece),
                message: found.message,
                remedy: remedy.clone(),
            });
        }
    }
    Ok(Kept::new(findings, terrain.inputs().chain(source.paths.iter().map(PathBuf::as_path)), workspace))
}

impl Studio {
    /// Follows the disk as a page that changes nothing would. The workspace must hold the disk's contents.
    pub(crate) fn report(&mut self, disk: &Disk) -> Result<Report> {
        let Self { workspace, reviews } = self;
        let mut project = workspace.project.clone();
        let own = project.files.remove_entry(&disk.manifest).filter(|_| disk.loose.is_some());
        project.files = disk.files.clone().into_iter().chain(own).collect();
        project.manifest.clone_from(&disk.manifest);
        workspace.open(project).expect("the disk's contents are held");
        disk.loose.iter().try_for_each(|loose| adding::follow(workspace, loose, 0))?;
        guess::settle(workspace)?;

        let reading = Reading::of(workspace);
        let key_of = |spec: &PackSpec| {
            format!(
                "{} {:?} {:?}",
                spec.name,
                spec.options.texts(),
                spec.terrains.iter().map(key_of).collect::<Vec<_>>()
            )
        };
        let mut report = Report { errors: reading.mistakes.clone(), ..Report::default() };
        let mut reported = std::mem::take(&mut reviews.reported);
        for (pack, spec) in reading.specs.iter().enumerate() {
            let Some((spec, key)) = spec.as_ref().map(|spec| (spec, key_of(spec))) else { continue };
            if let Some(kept) = reported.remove(&key).filter(|kept| kept.is_fresh(workspace)) {
                reviews.reported.insert(key, kept);
                continue;
            }
            match make(spec, &workspace.files) {
                Ok(made) if reading.mistakes_in(pack).is_empty() => {
                    reviews.reported.insert(key, Kept::new((), made.inputs(), workspace));
                    report.packs.push(made);
                }
                Ok(_) => {}
                Err(error) if disk.loose.is_none() => report.errors.push(error),
                Err(error) => report.errors.extend(error.all().map(|error| {
                    let place = Place { pack, entry: reading.entry_at_fault(error, pack) };
                    layout_doubt(&reading, place, &workspace.files).unwrap_or_else(|| error.clone())
                })),
            }
        }
        if disk.loose.is_some() {
            report.errors = report.errors.iter().map(without_line).collect();
        }
        Ok(report)
    }
}

/// For art that was given with no manifest, the lines of the one that was made for it mean nothing.
fn without_line(error: &Error) -> Error {
    let plain = Diagnostic::new(error.message()).or_try(error.remedies().iter().cloned());
    error.file().into_iter().fold(plain, Diagnostic::in_file)
}
