//! Wording an error for where its options came from: a command to run, or a line of a manifest to mend.

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::{Error, Remedy};

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Library,
    Command(Arc<Invocation>),
    /// With the place of each key, nearest first, ending with that of the art.
    Manifest(Arc<Document>, Vec<(&'static str, Range<usize>)>),
}

impl Origin {
    /// The finished message for an error about one piece of art.
    pub(crate) fn word(&self, art: &Path, error: Error) -> Error {
        let mut error = error.about(art.display());
        match self {
            Self::Library => error,
            Self::Command(invocation) => {
                for remedy in std::mem::take(&mut error.remedies) {
                    error.message += &format!("\n  {}", invocation.with(art, &remedy));
                }
                error
            }
            Self::Manifest(document, places) => {
                let place = places.iter().find(|(key, _)| Some(*key) == error.option).or(places.last());
                document.at(place.map_or(0..0, |(_, span)| span.clone()), error)
            }
        }
    }
}

/// What the user typed, less the art.
#[derive(Debug, Default)]
pub(crate) struct Invocation {
    /// `None` if it was left out.
    pub(crate) verb: Option<String>,
    pub(crate) flags: Vec<(String, Option<String>)>,
}

impl Invocation {
    /// The same command for one file, with some options changed.
    fn with(&self, art: &Path, remedy: &Remedy) -> String {
        let verb = self.verb.iter().map(|verb| format!(" {verb}")).collect::<String>();
        let mut command = format!("blobtile{verb} {}", path_word(art));
        let kept = self.flags.iter().filter(|(flag, _)| remedy.iter().all(|(key, _)| key != flag));
        let kept = kept.map(|(flag, value)| (flag.as_str(), value.as_deref()));
        for (flag, value) in kept.chain(remedy.iter().map(|(key, value)| (*key, Some(value.as_str())))) {
            let value =
                value.map(|value| format!("{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value)));
            command += &format!(" --{flag}{}", value.unwrap_or_default());
        }
        command
    }
}

/// A path in a command, where it must not look like a flag.
pub(crate) fn path_word(path: &Path) -> String {
    let path = path.display().to_string();
    quoted(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}

/// One word of a command, as this system's shell needs it.
fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+.,/:".contains(c) || c == std::path::MAIN_SEPARATOR;
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

/// A manifest's text.
#[derive(Debug)]
pub(crate) struct Document {
    pub(crate) path: PathBuf,
    pub(crate) text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub(crate) fn new(path: &Path, text: String) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { path: path.into(), text, line_starts }
    }

    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Adds the line that the error is about, with its place marked.
    pub(crate) fn at(&self, span: Range<usize>, error: Error) -> Error {
        /// How many bytes of a long line are shown on each side of the place.
        const CONTEXT: usize = 100;
        let start = self.text.floor_char_boundary(span.start);
        let number = self.line_of(start);
        let from = self.text.ceil_char_boundary(self.line_starts[number - 1].max(start.saturating_sub(CONTEXT)));
        let rest = self.text[start..self.text.floor_char_boundary(start + CONTEXT)].lines().next().unwrap_or_default();
        let (before, marked) = (&self.text[from..start], &rest[..rest.floor_char_boundary(span.len())]);
        let line = format!("{before}{rest}").replace(char::is_control, " ");
        let marks = " ".repeat(before.chars().count()) + &"^".repeat(marked.chars().count().max(1));
        let gutter = " ".repeat(number.to_string().len());

        let mut message =
            format!("{}:{number}: {}\n  {number} | {line}\n  {gutter} | {marks}", self.path.display(), error.message);
        for remedy in error.remedies {
            let key = |(key, value): &(&str, String)| match value.parse::<u32>() {
                Ok(number) => format!("{key} = {number}"),
                Err(_) => format!("{key} = {value:?}"),
            };
            let _ = write!(message, "\n  try {}", remedy.iter().map(key).collect::<Vec<_>>().join(" and "));
        }
        Error::new(message)
    }
}
