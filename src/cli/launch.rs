//! How the program was started: from a shell, or on Windows by a double click or a dropped file.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use crate::input::{folder_of, has_extension};

/// The command line, as the user meant it.
pub(super) struct Launch {
    pub(super) arguments: Vec<OsString>,
    /// Whether the window was opened for this run, and would vanish with its messages.
    has_own_window: bool,
}

impl Launch {
    pub(super) fn new() -> Self {
        // Windows's shells leave wildcards to the program.
        let mut arguments: Vec<_> = wild::args_os().collect();
        let files = arguments.get(1..).unwrap_or_default();
        let has_own_window = is_in_new_window() && files.iter().all(|file| Path::new(file).is_absolute());
        if has_own_window {
            if let Some(first) = files.first() {
                // Explorer may start us in a system folder, and the outputs belong beside the art.
                let _ = std::env::set_current_dir(folder_of(Path::new(first)));
            }
            let verb = verb_for(files);
            arguments.splice(1..1, verb.map(OsString::from));
        }
        Self { arguments, has_own_window }
    }

    /// Keeps the messages on the screen until they have been read.
    pub(super) fn finish(&self) {
        if self.has_own_window {
            eprintln!("Press Enter to close this window.");
            let _ = io::stdin().read_line(&mut String::new());
        }
    }
}

/// The command for the files that were dropped on the program, if it is not the default one.
fn verb_for(files: &[OsString]) -> Option<&'static str> {
    match files {
        [] => Some("preview"),
        [file] if has_extension(Path::new(file), &["toml"]) => Some("build"),
        _ => None,
    }
}

/// A shell has written at least its prompt by the time that it starts us, and cmd sets `PROMPT` even for a script.
fn is_in_new_window() -> bool {
    cfg!(windows) && std::env::var_os("PROMPT").is_none() && io::stdin().is_terminal() && is_cursor_at_start()
}

#[cfg(windows)]
fn is_cursor_at_start() -> bool {
    let screen = crossterm_winapi::ScreenBuffer::current().and_then(|screen| screen.info());
    screen.is_ok_and(|screen| (screen.cursor_pos().x, screen.cursor_pos().y) == (0, 0))
}

#[cfg(not(windows))]
fn is_cursor_at_start() -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::verb_for;

    #[test]
    fn a_double_click_opens_the_studio_and_a_dropped_file_is_built() {
        assert_eq!(verb_for(&[]), Some("preview"));
        assert_eq!(verb_for(&["C:/art/Blobtile.TOML".into()]), Some("build"));
        assert_eq!(verb_for(&["C:/art/grass.png".into()]), None);
    }
}
