//! One `[[pack]]` and its terrains, with options handed down from table to table.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use toml::de::DeTable;
use unicode_normalization::UnicodeNormalization;

use super::keys::Level;
use super::table::{Entry, Reader};
use crate::autotile::{Blob, Mask};
use crate::error::{Error, Result, error};
use crate::export::Credits;
use crate::name::Name;
use crate::project::files::{art_in, stem_and_suffix, unreadable};
use crate::project::plan::{Layouts, Settings, Source};
use crate::project::wording::{Document, Origin};
use crate::project::{Options, Plan};
use crate::recolor::Colour;

/// What holds within a table, its own keys and those around it.
#[derive(Clone, Default)]
pub(super) struct Scope {
    options: Options,
    credits: Credits,
    /// Outermost first.
    places: Vec<(&'static str, Range<usize>)>,
    /// Whether a value was refused, so that reading art with the rest would only add false errors.
    is_flawed: bool,
}

impl Scope {
    fn place(&self, key: &str) -> Option<Range<usize>> {
        self.places.iter().rev().find(|place| place.0 == key).map(|place| place.1.clone())
    }
}

pub(super) struct Planned {
    /// It has no sources if it was not asked for.
    pub(super) plan: Plan,
    pub(super) name_span: Range<usize>,
    is_complete: bool,
}

impl Planned {
    /// What is wrong with its art.
    pub(super) fn faults(&self) -> Vec<Error> {
        if self.is_complete { self.plan.terrains() } else { self.plan.separate_terrains() }.err().unwrap_or_default()
    }
}

pub(super) struct Planner<'a> {
    pub(super) reader: Reader<'a>,
    pub(super) document: Arc<Document>,
    pub(super) layouts: Layouts,
    /// The keys of the names that were asked for; empty for all.
    pub(super) only: HashSet<String>,
    /// Errors that already show their line.
    pub(super) worded: Vec<Error>,
}

/// A `[[pack.terrain]]` whose art has not been looked for yet.
struct Terrain {
    art: PathBuf,
    span: Range<usize>,
    settings: Settings,
}

impl<'a> Planner<'a> {
    /// Applies a table's options and credits, and returns its other entries.
    pub(super) fn scope(&mut self, table: &'a DeTable<'a>, level: Level, outer: &Scope) -> (Scope, Vec<Entry<'a>>) {
        let mut scope = outer.clone();
        scope.options.name = None;
        scope.places.retain(|place| place.0 != "name");
        let mut others = Vec::new();
        for entry in self.reader.entries(table, level) {
            let (key, span) = (entry.key.name, entry.value.span());
            scope.places.push((key, span.clone()));
            if ["terrain", "art", "over", "recolor", "fix"].contains(&key) {
                others.push(entry);
                continue;
            }
            let set = self
                .reader
                .text(&entry)
                .map(|text| self.set(&mut scope, key, text).map_err(|error| error.about(format_args!("`{key}`"))));
            scope.is_flawed |= set.and_then(|set| self.reader.at(span, set)).is_none();
        }
        (scope, others)
    }

    fn set(&mut self, scope: &mut Scope, key: &str, text: String) -> Result<()> {
        let Scope { options, credits, .. } = scope;
        match key {
            "version" => credits.version = Some(version(text.nfc().collect())?),
            "author" => credits.author = Some(text.nfc().collect()),
            "license" => credits.license = Some(text.nfc().collect()),
            _ => options.set(key, &text)?,
        }
        match (key, &*options) {
            ("name", Options { name: Some(name), .. }) => name.clone().exact().map(drop),
            ("from", Options { from: Some(from), .. }) => self.layouts.readable(from).map(drop),
            ("to", Options { to: Some(to), .. }) => self.layouts.writable(to)?.lookup().map(drop),
            _ => Ok(()),
        }
    }

    pub(super) fn pack(&mut self, span: Range<usize>, table: &'a DeTable<'a>, defaults: &Scope) -> Option<Planned> {
        let (scope, entries) = self.scope(table, Level::Pack, defaults);
        let tables = entries.first().map(|entry| self.reader.tables(entry, "pack.terrain")).unwrap_or_default();
        if entries.first().is_none_or(|entry| entry.value.get_ref().as_array().is_some_and(|items| items.is_empty())) {
            self.reader.mistake(
                span.clone(),
                error!("this pack has no terrain; add [[pack.terrain]] under it, with art = \"FILE\""),
            );
        }
        let count = tables.len();
        let terrains: Vec<_> =
            tables.into_iter().filter_map(|(span, table)| self.terrain(span, table, &scope)).collect();
        self.check_shared(&terrains);

        let name = match (&scope.options.name, &terrains[..]) {
            (Some(name), _) => Some(name.clone()),
            (None, [only]) if count == 1 && scope.place("name").is_none() => {
                let name = only.settings.options.name.clone().map_or_else(|| stem_and_suffix(&only.art).0.parse(), Ok);
                self.reader.at(only.span.clone(), name.and_then(Name::exact))
            }
            _ if count > 1 && scope.place("name").is_none() => {
                self.reader.at(span.clone(), Err(error!("this pack has no name; add name = \"NAME\" under it")))
            }
            _ => None,
        };
        let is_wanted = self.only.is_empty() || name.as_ref().is_none_or(|name| self.only.contains(&name.key()));
        let found: Vec<_> =
            terrains.into_iter().filter(|_| is_wanted).filter_map(|terrain| self.sources(terrain)).collect();
        let is_complete = found.len() == count;
        let name_span = scope.place("name").unwrap_or(span);
        Some(Planned {
            plan: Plan { name: name?, credits: scope.credits, sources: found.into_iter().flatten().collect() },
            name_span,
            is_complete,
        })
    }

    fn terrain(&mut self, span: Range<usize>, table: &'a DeTable<'a>, outer: &Scope) -> Option<Terrain> {
        let (scope, entries) = self.scope(table, Level::Terrain, outer);
        let entry = |name: &str| entries.iter().find(|entry| entry.key.name == name);
        let over = entry("over").and_then(|over| self.reader.text(over));
        let recolor = entry("recolor").map(|recolor| self.recolor(recolor)).unwrap_or_default();
        let fixes = entry("fix").map(|fix| self.fixes(fix)).unwrap_or_default();
        let art = self
            .reader
            .at(span, entry("art").ok_or_else(|| error!("this terrain has no art; add art = \"FILE\" under it")))?;
        let (span, art) = (art.value.span(), self.layouts.folder.join(self.reader.text(art)?));
        if scope.is_flawed {
            self.reader.at(span, art.metadata().map_err(|cause| unreadable(&art, &cause).about(art.display())));
            return None;
        }
        let is_from_own = scope.place("from") != outer.place("from");
        let places = scope.places.iter().rev().filter(|place| place.0 != "art").cloned().chain([("art", span.clone())]);
        let origin = Origin::Manifest(self.document.clone(), places.collect());
        let mut settings =
            self.reader.at(span.clone(), Settings::new(scope.options, &mut self.layouts, is_from_own, origin))?;
        settings.files.push(self.document.path.clone());
        Some(Terrain { art, span, settings: Settings { over, recolor, fixes, ..settings } })
    }

    fn recolor(&mut self, entry: &Entry<'a>) -> Vec<(Colour, Colour)> {
        let mut swaps: Vec<(Colour, Colour)> = Vec::new();
        for (from, to) in self.reader.table(entry, "{ \"#3e8948\" = \"#c87533\" }").into_iter().flatten() {
            let old = from.get_ref().parse().and_then(|old| match swaps.iter().any(|swap| swap.0 == old) {
                true => Err(error!("{old} stands twice; remove one")),
                false => Ok(old),
            });
            let new = to
                .get_ref()
                .as_str()
                .ok_or_else(|| error!("write a colour in quotes, like \"#c87533\""))
                .and_then(str::parse);
            swaps.extend(self.reader.at(from.span(), old).zip(self.reader.at(to.span(), new)));
        }
        swaps
    }

    fn fixes(&mut self, entry: &Entry<'a>) -> Vec<(Blob, PathBuf)> {
        let mut fixes = Vec::new();
        for (mask, file) in self.reader.table(entry, "{ 0 = \"tuft.png\" }").into_iter().flatten() {
            let number = mask.get_ref();
            let blob = number
                .parse()
                .map(Mask)
                .map_err(|_| error!("{number} is no mask; bitmask_table.csv lists the 47"))
                .and_then(|raw| {
                    Blob::new(raw).ok_or_else(|| {
                        error!("{number} is none of the 47 masks; the tile that it draws is {}", raw.reduce().mask().0)
                    })
                });
            let path = self.reader.path(file).map(|path| self.layouts.folder.join(path));
            fixes.extend(self.reader.at(mask.span(), blob).zip(path));
        }
        fixes
    }

    fn check_shared(&mut self, terrains: &[Terrain]) {
        let [Terrain { settings: first, .. }, others @ ..] = terrains else { return };
        for Terrain { art, settings, .. } in others {
            let (a, b) = (first.options.padding(), settings.options.padding());
            let differences = [
                ("to", (first.to.columns(), &first.to.cells) != (settings.to.columns(), &settings.to.cells)),
                ("margin", a.margin != b.margin),
                ("spacing", a.spacing != b.spacing),
                ("extrude", a.extrude != b.extrude),
                ("engines", first.options.engines != settings.options.engines),
            ];
            for (key, _) in differences.into_iter().filter(|(_, differs)| *differs) {
                let differs = error!(
                    "its `{key}` is not that of the pack's first terrain; a pack's terrains share it, so set it under [[pack]]"
                );
                self.worded.push(settings.origin.word(art, differs.blaming(key)));
            }
        }
    }

    /// A source for the file, or for each file in the folder.
    fn sources(&mut self, Terrain { art, span, mut settings }: Terrain) -> Option<Vec<Source>> {
        let found =
            art.metadata().map_err(|cause| unreadable(&art, &cause)).and_then(|metadata| match metadata.is_dir() {
                true if settings.options.name.is_some() => {
                    Err(error!("a folder's terrains are named after their files; leave `name` out"))
                }
                true => {
                    settings.is_from_own = false;
                    art_in(&art)
                }
                false => Ok(vec![(art.clone(), None)]),
            });
        let found = self.reader.at(span, found.map_err(|error| error.about(art.display())))?;
        let settings = Arc::new(settings);
        let source = |(path, note)| {
            let source = Source::new(path, note, &settings)?;
            source.name.clone().exact().map_err(|error| source.blame(error))?;
            Ok::<_, Error>(source)
        };
        crate::error::gather(found.into_iter().map(source)).map_err(|errors| self.worded.extend(errors)).ok()
    }
}

fn version(text: String) -> Result<String> {
    if (1..=40).contains(&text.len()) && format!("v{text}").parse().and_then(Name::exact).is_ok() {
        return Ok(text);
    }
    Err(error!("it goes into a file's name, so write something short and plain, like \"1.2.0\""))
}
