//! Keeping each pack up to date with its files, and its last good state while they are broken.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::snapshot::{Exhibit, Snapshot};
use super::watch::{REST, Stamps};
use crate::diagnostic::Error;
use crate::input::folder_of;
use crate::parallel;
use crate::spec::PackSpec;

/// How soon what failed is tried again: it may wait for a file that no plan names yet, or that an editor has locked.
const RETRY: Duration = Duration::from_millis(150);

type Plans = Result<Vec<Result<PackSpec, Error>>, Vec<Error>>;

/// What was read anew.
#[derive(Default)]
pub(crate) struct News {
    pub(crate) summaries: Vec<String>,
    pub(crate) notes: Vec<Error>,
}

#[derive(Clone)]
struct Entry {
    id: String,
    inputs: Stamps,
    last_good: Option<Arc<Exhibit>>,
    errors: Vec<Error>,
}

#[derive(Default)]
pub(crate) struct Studio {
    /// What the user named.
    roots: Vec<PathBuf>,
    are_files: bool,
    entries: Vec<Entry>,
    errors: Vec<Error>,
    watched: Stamps,
    retry: Option<Duration>,
}

impl Studio {
    /// `are_files` says that the roots are art, and not a manifest.
    pub(crate) fn new(roots: &[PathBuf], are_files: bool) -> Self {
        Self { roots: roots.into(), are_files, ..Self::default() }
    }

    /// Plans anew, and makes the packs whose files have changed. If the page has anything new to show, returns what was
    /// read.
    pub(crate) fn refresh(&mut self, plan: impl FnOnce() -> Plans) -> Option<News> {
        let began = Instant::now();
        self.watched = Stamps::of(self.roots.iter().map(PathBuf::as_path).chain(self.watched.paths()));
        let (mut plans, mut errors) = (Vec::new(), Vec::new());
        for result in plan().unwrap_or_else(|errors| errors.into_iter().map(Err).collect()) {
            match result {
                Ok(plan) => plans.push(plan),
                Err(error) => errors.push(error),
            }
        }
        let are_all_planned = errors.is_empty();
        // A folder changes when a file is added to it.
        self.watched.add(plans.iter().flat_map(PackSpec::inputs).flat_map(|path| [path, folder_of(path)]));

        let known: HashMap<_, _> = self.entries.iter().map(|entry| (&entry.id, entry)).collect();
        let updated = parallel::map(&plans, |plan| {
            update(plan, self.watched.only(plan.inputs()), known.get(&Exhibit::id_of(plan)).copied())
        });
        let (mut entries, made): (Vec<_>, Vec<_>) = updated.into_iter().unzip();
        errors.extend(entries.iter().flat_map(|entry| entry.errors.clone()));
        if !are_all_planned || entries.iter().all(|entry| entry.last_good.is_none()) {
            self.keep_missing(&mut entries);
        }
        let mut told = HashSet::new();
        errors.retain(|error| told.insert(error.to_string()));

        let mut news = News::default();
        for made in made.into_iter().flatten() {
            news.summaries.extend(made.summaries);
            news.notes.extend(made.notes);
        }
        let is_same = news.summaries.is_empty() && errors == self.errors && entries.len() == self.entries.len();
        self.retry = (!errors.is_empty()).then(|| RETRY.max(began.elapsed() * REST));
        (self.entries, self.errors) = (entries, errors);
        (!is_same).then_some(news)
    }

    /// Puts the packs that have no plan now back in their places.
    fn keep_missing(&self, entries: &mut Vec<Entry>) {
        let planned: HashSet<_> = entries.iter().map(|entry| entry.id.clone()).collect();
        for (place, entry) in self.entries.iter().enumerate().filter(|(_, entry)| !planned.contains(&entry.id)) {
            entries.insert(place.min(entries.len()), entry.clone());
        }
    }

    /// All that is wrong now.
    pub(crate) fn errors(&self) -> &[Error] {
        &self.errors
    }

    /// `None` if no pack was ever good.
    pub(crate) fn snapshot(&self, word: impl Fn(&Error) -> String) -> Option<Snapshot> {
        let errors: Vec<_> = self.errors.iter().map(word).collect();
        Snapshot::new(self.entries.iter().filter_map(|entry| entry.last_good.clone()), self.are_files, &errors)
    }

    /// Returns when a refresh may find something new, or when `is_over` says so.
    pub(crate) fn wait(&self, is_over: impl Fn() -> bool) {
        let began = Instant::now();
        self.watched.wait(|| is_over() || self.retry.is_some_and(|retry| began.elapsed() >= retry));
    }
}

/// A pack's entry, and what was read if it was made anew.
fn update(plan: &PackSpec, inputs: Stamps, known: Option<&Entry>) -> (Entry, Option<News>) {
    if let Some(known) = known.filter(|known| known.inputs == inputs && known.errors.is_empty()) {
        return (known.clone(), None);
    }
    let id = Exhibit::id_of(plan);
    match Exhibit::new(plan) {
        Ok(value) => {
            let news = News { summaries: value.pack.composition().summaries(), notes: value.pack.notes().to_vec() };
            let entry = Entry { id, inputs, last_good: Some(Arc::new(value)), errors: Vec::new() };
            (entry, Some(news))
        }
        Err(error) => (
            Entry { id, inputs, last_good: known.and_then(|known| known.last_good.clone()), errors: error.into() },
            None,
        ),
    }
}
