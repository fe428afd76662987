//! Words in the commands that we suggest.

use std::path::Path;

/// A path in a command, where it must not look like a flag.
pub(super) fn path_word(path: &Path) -> String {
    let path = path.display().to_string();
    quoted(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}

/// One word of a command, as this system's shell needs it.
pub(super) fn quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "_-+.,/:".contains(c) || c == std::path::MAIN_SEPARATOR;
    match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.into(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
