//! Wording a fault or a note for the terminal: options as flags, and remedies as commands to run.

use std::path::Path;
use std::sync::OnceLock;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};

use super::Cli;
use super::shell::{path_word, quoted};
use crate::diagnostic::{Diagnostic, Remedy, as_keys};
use crate::input::has_extension;
use crate::spec::Options;

/// What the user typed, less the art.
#[derive(Debug, Default)]
pub(crate) struct Invocation {
    /// `None` if it was left out.
    pub(super) verb: Option<String>,
    /// Each flag, and its value if it has one.
    pub(super) flags: Vec<(String, Option<String>)>,
    /// Whether the options come from a manifest.
    is_of_manifest: bool,
    /// Worked out when a message first names one.
    known_flags: OnceLock<Vec<String>>,
}

impl Invocation {
    pub(super) fn new(matches: &ArgMatches) -> Self {
        let (verb, matches) = matches.subcommand().map_or((None, matches), |(verb, own)| (Some(verb.into()), own));
        let mut invocation = Self { is_of_manifest: verb.as_deref() == Some("build"), verb, ..Self::default() };
        for id in matches.ids().map(clap::Id::as_str) {
            // The ids of groups begin with a capital.
            if matches.value_source(id) != Some(ValueSource::CommandLine) || !id.starts_with(char::is_lowercase) {
                continue;
            }
            let has_value = matches.try_get_one::<bool>(id).is_err();
            for value in matches.get_raw(id).into_iter().flatten() {
                if id == "art" {
                    invocation.is_of_manifest |= has_extension(Path::new(value), &["toml"]);
                } else {
                    invocation
                        .flags
                        .push((id.replace('_', "-"), has_value.then(|| value.to_string_lossy().into_owned())));
                }
            }
        }
        invocation
    }

    /// A diagnostic in the words of this command, or of its manifest.
    pub(crate) fn word(&self, diagnostic: &Diagnostic) -> String {
        let mut worded = diagnostic.clone();
        worded.message = self.with_flags(diagnostic.message());
        let mut text = worded.without_remedies();
        for remedy in diagnostic.remedies() {
            text += &match diagnostic.file().filter(|_| !self.is_of_manifest) {
                Some(art) => format!("\n  {}", self.command_with(art, remedy)),
                None => format!("\n  try {}", self.as_typed(remedy)),
            };
        }
        text
    }

    /// A remedy as the user would add it to what they have typed.
    pub(super) fn as_typed(&self, remedy: &Remedy) -> String {
        if let Some(verb) = other_verb(remedy) {
            return format!("`blobtile {verb}` on the file");
        }
        if self.is_of_manifest {
            return as_keys(remedy);
        }
        remedy.iter().map(|(key, value)| flag_word(key, Some(value))).collect::<Vec<_>>().join(" ")
    }

    /// A message in which each of this command's flags that stands in backticks is spelt as a flag.
    pub(super) fn with_flags(&self, message: &str) -> String {
        let mut message = message.to_owned();
        // The parser of layout files puts their own keys and values in backticks.
        let is_from_parser = ["unknown variant `", "unknown field `"].iter().any(|words| message.contains(words));
        if !message.contains('`') || is_from_parser {
            return message;
        }
        for flag in self.known_flags.get_or_init(|| self.flags_to_type(self.verb.as_deref())) {
            message = message.replace(&format!("`{flag}`"), &format!("--{flag}"));
        }
        message
    }

    /// A command's flags, less those that the manifest has as keys.
    fn flags_to_type(&self, verb: Option<&str>) -> Vec<String> {
        let mut program = Cli::command();
        program.build();
        let command = verb.and_then(|verb| program.find_subcommand(verb)).unwrap_or(&program);
        let is_key = |flag: &str| self.is_of_manifest && Options::KEYS.iter().any(|key| key.name == flag);
        command.get_arguments().filter_map(clap::Arg::get_long).filter(|flag| !is_key(flag)).map(String::from).collect()
    }

    /// The same command for one file, with some options changed, or another command with those that it takes.
    fn command_with(&self, art: &Path, remedy: &Remedy) -> String {
        let verb = other_verb(remedy).or(self.verb.as_deref());
        let mut words: Vec<_> = ["blobtile"].into_iter().chain(verb).map(String::from).collect();
        words.push(path_word(art));
        let taken = other_verb(remedy).map(|verb| self.flags_to_type(Some(verb)));
        let is_kept = |flag: &String| match &taken {
            Some(taken) => taken.contains(flag) && flag != "force",
            None => remedy.iter().all(|(key, _)| key != flag),
        };
        let kept = self.flags.iter().filter(|(flag, _)| is_kept(flag));
        words.extend(kept.map(|(flag, value)| flag_word(flag, value.as_deref())));
        words.extend(taken.is_none().then(|| self.as_typed(remedy)));
        words.join(" ")
    }
}

/// The command that a remedy names instead of options.
fn other_verb(remedy: &Remedy) -> Option<&str> {
    remedy.first().filter(|(key, _)| *key == "command").map(|(_, verb)| verb.as_str())
}

fn flag_word(flag: &str, value: Option<&str>) -> String {
    match value {
        None => format!("--{flag}"),
        Some(value) => format!("--{flag}{}{}", if value.starts_with('-') { '=' } else { ' ' }, quoted(value)),
    }
}
