//! Updating an engine's file that the user has edited, or that an editor has saved again.
//!
//! There are three versions of such a file: the one that we had *written*, the one that was *saved* since, and the one
//! that is *wanted* now. What changed from the written to the wanted one is carried over to the saved one, and all else
//! in that stays as it is. Each format has an adapter, which reads a file as a tree of facts and writes one back, and
//! [`merge`] does the rest without knowing any format.

mod godot;
mod ldtk;
mod merge;
mod numbering;
#[cfg(test)]
mod tests;
mod tiled;
mod tree;

use crate::diagnostic::{Result, error};

/// A kind of file that can be updated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    GodotTileSet,
    TiledTileset,
    /// Tiled's `rules.txt`, which all the rules in a folder share.
    TiledRuleList,
    LdtkProject,
}

/// The versions of a file, or of something in it.
#[derive(Clone, Copy, Debug)]
struct Versions<T> {
    written: T,
    saved: T,
    wanted: T,
}

/// The saved file with our changes in it.
#[derive(Debug)]
pub(crate) struct Update {
    /// Where both changed one thing, this has our version.
    pub(crate) text: String,
    /// The things that both changed, as the engine's file calls them.
    pub(crate) conflicts: Vec<String>,
}

impl Format {
    /// The format of a file that we write, if it is one that can be updated.
    pub(crate) fn of(name: &str, contents: &[u8]) -> Option<Self> {
        match name.rsplit_once('.')?.1 {
            "tres" if godot::is_for_godot_4(contents) => Some(Self::GodotTileSet),
            "tsx" => Some(Self::TiledTileset),
            "txt" if name.rsplit('/').next() == Some("rules.txt") => Some(Self::TiledRuleList),
            "ldtk" => Some(Self::LdtkProject),
            _ => None,
        }
    }

    /// Updates a file of which we have no written version, if that is safe.
    ///
    /// In a Godot or Tiled tileset our earlier shapes and layers cannot be told from the user's. So it must already hold
    /// all that is wanted, and `had_other_options` must not suggest that it holds more of ours.
    pub(crate) fn adopt(self, saved: &[u8], wanted: &str, had_other_options: bool) -> Option<Update> {
        let blank = match self {
            Self::GodotTileSet => "[gd_resource type=\"TileSet\" format=3]\n[resource]\n",
            Self::TiledTileset => "<tileset/>",
            Self::TiledRuleList => "",
            Self::LdtkProject => r#"{"defs": {"layers": []}}"#,
        };
        let update = self.update(blank, saved, wanted).ok()?;
        let is_whole = update.conflicts.is_empty() && update.text.as_bytes() == saved && !had_other_options;
        (is_whole || matches!(self, Self::TiledRuleList | Self::LdtkProject)).then_some(update)
    }

    /// Carries our changes over to the saved file. An error says why that cannot be done at all.
    pub(crate) fn update(self, written: &str, saved: &[u8], wanted: &str) -> Result<Update> {
        let whole = str::from_utf8(saved).map_err(|_| error!("it is not UTF-8 text"))?;
        let saved = whole.trim_start_matches('\u{feff}');
        let line_end = if saved.contains("\r\n") { "\r\n" } else { "\n" };
        let [written, wanted] = [written, wanted].map(|text| text.replace('\n', line_end));
        let texts = Versions { written: &*written, saved, wanted: &*wanted };
        let mut update = match self {
            Self::GodotTileSet => godot::update(texts)?,
            Self::TiledTileset => tiled::update(texts)?,
            Self::TiledRuleList => update_lines(texts, line_end),
            Self::LdtkProject => ldtk::update(texts)?,
        };
        update.text.insert_str(0, &whole[..whole.len() - saved.len()]);
        Ok(update)
    }
}

impl<T> Versions<T> {
    fn map<U>(self, mut change: impl FnMut(T) -> U) -> Versions<U> {
        Versions { written: change(self.written), saved: change(self.saved), wanted: change(self.wanted) }
    }

    fn try_map<U>(self, mut change: impl FnMut(T) -> Result<U>) -> Result<Versions<U>> {
        Ok(Versions { written: change(self.written)?, saved: change(self.saved)?, wanted: change(self.wanted)? })
    }

    fn as_ref(&self) -> Versions<&T> {
        Versions { written: &self.written, saved: &self.saved, wanted: &self.wanted }
    }
}

/// Updates a list in which each line stands for itself, so that nothing can conflict.
fn update_lines(Versions { written, saved, wanted }: Versions<&str>, line_end: &str) -> Update {
    let has = |text: &str, line: &str| text.lines().any(|own| own.trim() == line.trim());
    let mut text: String =
        saved.split_inclusive('\n').filter(|line| !has(written, line) || has(wanted, line)).collect();
    for line in wanted.lines().filter(|line| !has(written, line) && !has(saved, line)) {
        if !text.is_empty() && !text.ends_with('\n') {
            text += line_end;
        }
        text.extend([line, line_end]);
    }
    Update { text, conflicts: Vec::new() }
}
