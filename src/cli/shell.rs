//! Spelling the commands that we suggest, so that they can be pasted into this system's shells.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// The shells that a command has to suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shell {
    Posix,
    /// Both PowerShell and cmd, since a program cannot tell which of them started it.
    Windows,
}

const SHELL: Shell = if cfg!(windows) { Shell::Windows } else { Shell::Posix };

/// A message in which the commands start with this program as it was called. A command stands in backticks, or on an
/// indented line of its own.
pub(super) fn with_program_as_called(message: &str) -> Cow<'_, str> {
    static PROGRAM: OnceLock<String> = OnceLock::new();
    let mut message = Cow::Borrowed(message);
    for (plain, before) in [("`blobtile ", "`"), ("  blobtile ", "  ")] {
        if message.contains(plain) {
            message = message.replace(plain, &format!("{before}{} ", PROGRAM.get_or_init(program))).into();
        }
    }
    message
}

/// The word that starts this program from the current folder.
fn program() -> String {
    let called = PathBuf::from(std::env::args_os().next().unwrap_or_else(|| "blobtile".into()));
    let file = called.file_name().unwrap_or_default();
    // PowerShell passes the whole path even if the user typed only the name.
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let first_found = std::env::split_paths(&folders).map(|folder| folder.join(file)).find(|found| found.is_file());
    let is_on_path = first_found.is_some_and(|found| same_file::is_same_file(found, &called).unwrap_or(false));
    let from_here =
        std::env::current_dir().ok().and_then(|here| Some(Path::new(".").join(called.strip_prefix(here).ok()?)));
    let shortest = if is_on_path { Path::new(file) } else { from_here.as_deref().unwrap_or(&called) };
    SHELL.program(&shortest.to_string_lossy())
}

/// A path in a command, where it must not look like a flag.
pub(super) fn path_word(path: &Path) -> String {
    let path = path.display().to_string();
    quoted(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}

/// One word of a command.
pub(super) fn quoted(word: &str) -> String {
    SHELL.quoted(word)
}

impl Shell {
    fn program(self, path: &str) -> String {
        match self {
            Self::Posix => self.quoted(path),
            // PowerShell takes a line that starts with a quotation mark for a text, but not one that has it further on.
            Self::Windows => {
                let path = path.strip_suffix(".exe").unwrap_or(path);
                let plain = path
                    .find(|c| !self.is_plain(c))
                    .map_or(path.len(), |at| path[..at].rfind('\\').map_or(0, |end| end + 1));
                let (start, rest) = path.split_at(plain);
                if rest.is_empty() { start.into() } else { format!("{start}{}", self.quoted(rest)) }
            }
        }
    }

    fn is_plain(self, c: char) -> bool {
        // In PowerShell a comma makes a list.
        c.is_alphanumeric() || "_-+./:=".contains(c) || c == if self == Self::Windows { '\\' } else { ',' }
    }

    fn quoted(self, word: &str) -> String {
        match self {
            _ if !word.is_empty() && word.chars().all(|c| self.is_plain(c)) => word.into(),
            Self::Posix => format!("'{}'", word.replace('\'', r"'\''")),
            // RPG Maker's files often start with $, which PowerShell expands in double quotes. No spelling suits both
            // shells then, and PowerShell is the one that Windows opens.
            Self::Windows if word.contains(['$', '`', '"']) => format!("'{}'", word.replace('\'', "''")),
            // A backslash at the end would escape the closing quotation mark.
            Self::Windows => {
                format!("\"{}\"", word.strip_suffix('\\').map_or(word.into(), |folder| format!("{folder}/")))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Shell::{Posix, Windows};

    #[test]
    fn words_are_quoted_as_each_shell_needs() {
        for (word, posix, windows) in [
            ("0,0,16,16", "0,0,16,16", "\"0,0,16,16\""),
            ("it's.png", r"'it'\''s.png'", "\"it's.png\""),
            ("$door.png", "'$door.png'", "'$door.png'"),
            (r"art\a.png", r"'art\a.png'", r"art\a.png"),
            (r"my art\", r"'my art\'", "\"my art/\""),
        ] {
            assert_eq!([Posix.quoted(word), Windows.quoted(word)], [posix, windows]);
        }
    }

    #[test]
    fn a_windows_command_never_starts_with_a_quotation_mark() {
        assert_eq!(Windows.program(r".\blobtile.exe"), r".\blobtile");
        assert_eq!(Windows.program(r"C:\My Tools\blobtile.exe"), r#"C:\"My Tools\blobtile""#);
    }
}
