//! From `blobtile.toml` to a plan for each pack.

mod keys;
mod pack;
mod schema;
mod table;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use schema::schema;
use toml::de::DeTable;
use unicode_normalization::UnicodeNormalization;

use super::plan::Layouts;
use super::wording::Document;
use super::{Plan, read_file};
use crate::error::{Error, Result, did_you_mean, error};
use crate::name::fold_case;
use crate::{parallel, text};
use keys::Level;
use pack::{Planner, Scope};
use table::Reader;

pub(crate) struct Manifest {
    pub(crate) out: PathBuf,
    /// The packs that were asked for, in the manifest's order.
    pub(crate) plans: Vec<Plan>,
    /// The file names of the others.
    pub(super) passed_over: Vec<String>,
}

impl Manifest {
    pub(crate) const FILE: &str = "blobtile.toml";

    /// Plans the packs that `only` names, or all if it is empty. Reports every mistake that it can find.
    pub(crate) fn read(path: &Path, only: &[String]) -> Result<Self, Vec<Error>> {
        let text = read_file(path).and_then(|bytes| Ok(text::decode(&bytes)?.into_owned()));
        let document = Arc::new(Document::new(path, text.map_err(|error| error.about(path.display()))?));
        let folder = path.parent().unwrap_or(Path::new(""));
        let (top, complaints) = DeTable::parse_recoverable(&document.text);
        let syntax = complaints.iter().rev().map(|complaint| {
            let span = complaint.span().unwrap_or(0..0);
            (span.start, (span, Error::new(complaint.message())))
        });
        let reader = Reader { document: &document, mistakes: Vec::new(), syntax: syntax.collect() };
        let only: Vec<_> = only.iter().map(|name| fold_case(&name.nfc().collect::<String>())).collect();
        let mut planner = Planner {
            reader,
            document: document.clone(),
            layouts: Layouts::in_folder(folder),
            only: only.iter().cloned().collect(),
            worded: Vec::new(),
        };

        let entries = planner.reader.entries(top.get_ref(), Level::Top);
        let entry = |name: &str| entries.iter().find(|entry| entry.key.name == name);
        let out = folder.join(entry("out").and_then(|out| planner.reader.text(out)).as_deref().unwrap_or("out"));
        let defaults = entry("defaults").and_then(|defaults| planner.reader.table(defaults, "[defaults]"));
        let defaults =
            defaults.map_or_else(Scope::default, |table| planner.scope(table, Level::Defaults, &Scope::default()).0);
        let tables = entry("pack").map(|packs| planner.reader.tables(packs, "pack")).unwrap_or_default();
        if tables.is_empty() && planner.reader.mistakes.is_empty() && planner.reader.syntax.is_empty() {
            planner.reader.mistake(
                0..0,
                error!("the manifest has no pack; add [[pack]] with a name, and under it [[pack.terrain]] with art"),
            );
        }

        let (mut packs, mut names, mut files) = (Vec::new(), HashMap::new(), HashMap::new());
        for (span, table) in tables {
            let Some(pack) = planner.pack(span, table, &defaults) else { continue };
            let (line, name) = (document.line_of(pack.name_span.start), &pack.plan.name);
            // Engines tell packs apart by name, and the disk by name and version.
            if let Some(first) = names.insert(name.key(), line).or(files.insert(fold_case(&pack.plan.stem()), line)) {
                planner.reader.mistake(
                    pack.name_span.clone(),
                    error!("duplicate name: the pack at line {first} is called {name} too; rename one"),
                );
            }
            packs.push(pack);
        }

        let Planner { reader: Reader { mut mistakes, syntax, .. }, worded, .. } = planner;
        mistakes.extend(syntax.into_values());
        mistakes.sort_by_key(|(span, _)| span.start);
        mistakes.dedup();
        let mut errors: Vec<_> =
            mistakes.into_iter().map(|(span, error)| document.at(span, error)).chain(worded).collect();
        if errors.is_empty() {
            let known = || packs.iter().map(|pack| pack.plan.name.text());
            let unknown = only.iter().filter(|name| !names.contains_key(*name));
            errors.extend(
                unknown
                    .map(|name| error!("{} has no pack called {name}{}", path.display(), did_you_mean(name, known()))),
            );
        } else {
            // Some mistakes show only in the art, and one run is to report them all.
            errors.extend(parallel::map(&packs, pack::Planned::faults).into_iter().flatten());
        }
        if !errors.is_empty() {
            return Err(errors);
        }
        let (wanted, others): (Vec<_>, Vec<_>) =
            packs.into_iter().map(|pack| pack.plan).partition(|plan| !plan.sources.is_empty());
        Ok(Self { out, plans: wanted, passed_over: others.iter().map(|plan| plan.stem() + ".zip").collect() })
    }
}
