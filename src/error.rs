//! The one error type: a message for the user, and what would mend it.

use std::fmt;

/// A result whose error is a message for the user.
pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Options that would get past an error, as (name, value) pairs.
pub(crate) type Remedy = Vec<(&'static str, String)>;

/// What went wrong, worded for the person who can mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) message: String,
    /// The option at fault, so that a manifest can point at its line.
    pub(crate) option: Option<&'static str>,
    /// Likeliest first. Kept apart from the message, to be worded as flags or as manifest keys.
    pub(crate) remedies: Vec<Remedy>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), option: None, remedies: Vec::new() }
    }

    /// Puts the file or thing that the message is about in front of it.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.message = format!("{subject}: {}", self.message);
        self
    }

    pub(crate) fn blaming(mut self, option: &'static str) -> Self {
        self.option = Some(option);
        self
    }

    pub(crate) fn or_try(mut self, remedies: impl IntoIterator<Item = Remedy>) -> Self {
        self.remedies.extend(remedies);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        for remedy in &self.remedies {
            let options: Vec<_> = remedy.iter().map(|(name, value)| format!("{name} {value}")).collect();
            write!(f, "\n  try {}", options.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Makes an [`Error`] from a format string.
macro_rules! error {
    ($($format:tt)*) => { $crate::error::Error::new(format!($($format)*)) };
}
pub(crate) use error;

/// The choice that a word is most likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(100).collect();
    let likenesses = choices.into_iter().map(|choice| (strsim::jaro_winkler(&word, &choice.to_lowercase()), choice));
    likenesses.filter(|(likeness, _)| *likeness > 0.8).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// The end of a message about a misspelt word: a suggestion, or nothing if no choice is near.
pub(crate) fn did_you_mean<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    nearest(word, choices).map_or_else(String::new, |choice| format!("; did you mean {choice}?"))
}

impl From<Error> for Vec<Error> {
    fn from(error: Error) -> Self {
        vec![error]
    }
}

/// All the values, or all the errors.
pub(crate) fn gather<T, E: Into<Vec<Error>>>(
    results: impl IntoIterator<Item = Result<T, E>>,
) -> Result<Vec<T>, Vec<Error>> {
    let (mut values, mut errors) = (Vec::new(), Vec::new());
    for result in results {
        match result {
            Ok(value) => values.push(value),
            Err(error) => errors.extend(error.into()),
        }
    }
    if errors.is_empty() { Ok(values) } else { Err(errors) }
}
