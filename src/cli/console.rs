//! What the user sees: data on stdout, and all else on stderr.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::Arc;

use clap::ArgMatches;
use clap::parser::ValueSource;
use indicatif::{ProgressBar, ProgressStyle};

use super::Outcome;
use crate::error::{Error, error};
use crate::parallel;
use crate::project::{Invocation, Made, Plan};

pub(super) struct Console {
    pub(super) invocation: Arc<Invocation>,
    /// Each note is given once.
    noted: RefCell<HashSet<String>>,
    /// Kept until the end, or the next [`flush`](Self::flush): a write for each line would slow a batch.
    pending: RefCell<String>,
}

impl Console {
    pub(super) fn new(matches: &ArgMatches) -> Self {
        let (verb, matches) =
            matches.subcommand().map_or((None, matches), |(verb, matches)| (Some(verb.into()), matches));
        let typed = matches
            .ids()
            .map(clap::Id::as_str)
            .filter(|&id| matches.value_source(id) == Some(ValueSource::CommandLine));
        // The ids of groups begin with a capital.
        let flags = typed.filter(|id| *id != "art" && id.starts_with(char::is_lowercase)).map(|id| {
            let value = matches
                .get_raw(id)
                .and_then(|mut values| values.next())
                .filter(|_| matches.try_get_one::<bool>(id).is_err());
            (id.replace('_', "-"), value.map(|value| value.to_string_lossy().into_owned()))
        });
        Self {
            invocation: Arc::new(Invocation { verb, flags: flags.collect() }),
            noted: RefCell::default(),
            pending: RefCell::default(),
        }
    }

    /// Control characters in users' text could drive the terminal, so they are shown as a question mark.
    pub(super) fn say(&self, line: &str) {
        let mut pending = self.pending.borrow_mut();
        pending.extend(line.chars().map(|c| if c.is_control() && c != '\n' { '?' } else { c }));
        pending.push('\n');
    }

    pub(super) fn note(&self, notes: impl IntoIterator<Item = String>) {
        for note in notes.into_iter().filter(|note| self.noted.borrow_mut().insert(note.clone())) {
            self.say(&format!("note: {note}"));
        }
    }

    pub(super) fn error(&self, error: &Error) {
        self.say(&format!("error: {error}"));
    }

    pub(super) fn flush(&self) {
        // With stderr gone there is nobody to tell.
        let _ = io::stderr().write_all(self.pending.take().as_bytes());
    }

    /// Does a job for each plan, on all cores, and says what became of each. A job returns where its result went.
    pub(super) fn batch(
        &self,
        plans: &[Result<Plan, Error>],
        job: impl Fn(&Plan) -> Result<Made<String>, Vec<Error>> + Sync,
    ) -> Outcome {
        let results = with_progress(plans.len(), |tick| {
            parallel::map(plans, |plan| {
                let result = plan.as_ref().map_err(|error| error.clone().into()).and_then(&job);
                tick();
                result
            })
        });
        let (mut errors, mut notes) = (Vec::new(), Vec::new());
        for result in results {
            match result {
                Ok(made) => {
                    made.summaries.iter().for_each(|summary| self.say(&format!("{summary} -> {}", made.value)));
                    notes.extend(made.notes);
                }
                Err(own) => errors.extend(own),
            }
        }
        self.note(notes);
        if errors.is_empty() { Ok(()) } else { Err(errors) }
    }

    pub(super) fn finish(&self, outcome: Outcome) -> ExitCode {
        let mut seen = HashSet::new();
        outcome
            .as_ref()
            .err()
            .into_iter()
            .flatten()
            .filter(|error| seen.insert(&error.message))
            .for_each(|error| self.error(error));
        self.flush();
        ExitCode::from(u8::from(outcome.is_err()))
    }
}

/// Shows a bar on a terminal while `work` runs, which calls its argument after each of `steps`.
pub(super) fn with_progress<T>(steps: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    if steps < 2 || !io::stderr().is_terminal() {
        return work(&|| ());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(steps as u64).with_style(style);
    let result = work(&|| bar.inc(1));
    bar.finish_and_clear();
    result
}

/// Writes data to stdout. A reader that has seen enough, as `head` has, is no failure.
pub(super) fn print(data: impl AsRef<[u8]>) -> Outcome {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(data.as_ref()).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => {
            Err(error!("the output cannot be written: {cause}").into())
        }
        _ => Ok(()),
    }
}
