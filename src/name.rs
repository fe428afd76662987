//! Names of packs and terrains, which become the names of files.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Error, Result, error};

/// Leaves room for our longest ending, and for a temporary file's, within the usual 255 bytes.
const MAX_BYTES: usize = 200;
const NOT_ON_WINDOWS: [char; 7] = ['<', '>', ':', '"', '|', '?', '*'];

/// A name from which a file can be named on any disk, and only inside its folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    text: String,
    stem: String,
}

impl Name {
    /// As the user wrote it.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// As it stands in file names, with `_` for each character that Windows refuses.
    pub(crate) fn stem(&self) -> &str {
        &self.stem
    }

    /// The same for two names that a case-blind disk takes for one.
    pub(crate) fn key(&self) -> String {
        fold_case(&self.stem)
    }

    /// Fails if its files would have to be called otherwise, which a release must not do unasked.
    pub(crate) fn exact(self) -> Result<Self> {
        match self.text.chars().find(|c| NOT_ON_WINDOWS.contains(c)) {
            Some(c) => {
                Err(error!("the name {:?} has a {c}, which Windows refuses in file names; leave it out", self.text))
            }
            None => Ok(self),
        }
    }
}

pub(crate) fn fold_case(text: &str) -> String {
    text.to_uppercase().to_lowercase()
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // macOS may spell an accent as two characters; packs must not differ by that.
        let text: String = text.nfc().collect();
        let device = text.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
        let is_port = |kind| {
            device
                .strip_prefix(kind)
                .is_some_and(|rest: &str| rest.chars().count() == 1 && rest.starts_with(char::is_numeric))
        };
        let fault = if text.is_empty() {
            "is empty".into()
        } else if text.contains(['/', '\\']) {
            "has a slash, but a name is not a path".into()
        } else if text
            .contains(|c: char| c.is_control() || ['\u{2028}', '\u{2029}', '\u{fffe}', '\u{ffff}'].contains(&c))
        {
            "has a control character".into()
        } else if text.starts_with(['.', ' ']) || text.ends_with(['.', ' ']) {
            "starts or ends with a dot or a space, which engines and Windows cannot handle".into()
        } else if ["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"].contains(&&*device)
            || is_port("COM")
            || is_port("LPT")
        {
            "is one that Windows keeps for a device".into()
        } else if text.len() > MAX_BYTES {
            format!("is past the limit of {MAX_BYTES} bytes")
        } else {
            return Ok(Self { stem: text.replace(NOT_ON_WINDOWS, "_"), text });
        };
        Err(error!("the name {text:?} {fault}; choose another").blaming("name"))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
