//! One file of art, read: its pictures, and a drawing for each terrain in it.

use std::path::{Path, PathBuf};

use super::picture;
use crate::diagnostic::{Diagnostic, Result, error};
use crate::drawing::{Drawing, Region};
use crate::input::{self, Files};
use crate::layout::Layout;
use crate::name::Name;
use crate::raster::{Art, Colour, decode};
use crate::spec::TerrainSpec;

#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) spec: TerrainSpec,
    pub(crate) name: Name,
    /// The pictures that its drawings are cut from, with their transparent colour cleared.
    pub(crate) pictures: Vec<Art>,
    /// The file of each picture.
    pub(crate) paths: Vec<PathBuf>,
    /// One for each terrain.
    pub(crate) drawings: Vec<(Name, Drawing)>,
    /// What the art was read as, such as a layout's name.
    pub(crate) kind: String,
    pub(crate) notes: Vec<Diagnostic>,
}

/// What an importer finds in a file.
pub(super) struct Found {
    /// What the art was read as.
    pub(super) kind: String,
    pub(super) regions: Vec<(Name, Region)>,
}

/// Decodes a picture.
pub(crate) fn load(files: &dyn Files, path: &Path) -> Result<Art> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    decode(&input::read(files, path)?, &extension).map_err(|error| error.in_file(path))
}

impl Source {
    pub(crate) fn read(spec: &TerrainSpec, files: &dyn Files) -> Result<Self> {
        let mut source = Self {
            spec: spec.clone(),
            name: spec.terrain_name()?,
            pictures: Vec::new(),
            paths: Vec::new(),
            drawings: Vec::new(),
            kind: String::new(),
            notes: spec.note.iter().map(Diagnostic::new).collect(),
        };
        source.draw(files).map_err(|error| spec.blame(error))?;
        Ok(source)
    }

    fn draw(&mut self, files: &dyn Files) -> Result<()> {
        let found = picture::import(self, files)?;
        self.kind = found.kind;
        for (name, region) in found.regions {
            self.drawings.push((name, Drawing::new(&region, &self.pictures)?));
        }
        self.add_fixes(files).map_err(|error| error.blaming("fix"))
    }

    fn add_fixes(&mut self, files: &dyn Files) -> Result<()> {
        for (blob, path) in self.spec.options.fix.clone().unwrap_or_default() {
            let file = self.add_picture(files, &path)?;
            let [(_, drawing)] = &mut self.drawings[..] else {
                return Err(error!("fix is for one terrain, but this sheet holds many; pick a block with `crop`"));
            };
            drawing.fix(blob, file, &self.pictures).map_err(|error| error.in_file(&path))?;
        }
        Ok(())
    }

    /// Loads a picture as the options say, and returns its place in `pictures`.
    pub(super) fn add_picture(&mut self, files: &dyn Files, path: &Path) -> Result<usize> {
        let (art, options) = (load(files, path)?, &self.spec.options);
        // A tag is the art's own. A further picture follows it only if it has tags.
        let tag = options.tag.as_deref().filter(|_| path == self.spec.art || !art.tags.is_empty());
        let mut art = art.play(tag).map_err(|error| error.in_file(path))?;
        self.notes.extend(art.note.take().map(|note| Diagnostic::new(note).in_file(path)));
        if let Some(key) = options.transparent {
            // A palette entry keeps its colour, so that only its alpha differs from the art's.
            art.map_colours(|pixel| if Colour::of(pixel) == key { key.with_alpha(0) } else { pixel });
        }
        self.pictures.push(art);
        self.paths.push(path.into());
        Ok(self.pictures.len() - 1)
    }

    /// Adds a note about the art.
    pub(super) fn note(&mut self, message: impl Into<String>) {
        self.notes.push(Diagnostic::new(message).in_file(&self.spec.art));
    }

    /// What the user should hear, if its tiles are laid out as `to`.
    pub(crate) fn notes_for(&self, to: &Layout) -> Vec<Diagnostic> {
        let of_drawings = self.drawings.iter().flat_map(|(_, drawing)| drawing.notes(to)).map(Diagnostic::new);
        self.notes.iter().cloned().chain(of_drawings).collect()
    }

    /// What was read, in one line.
    pub(crate) fn summary(&self) -> String {
        let first = &self.drawings[0].1;
        let mut summary = format!("{}: {}, {} tiles", self.spec.art.display(), self.kind, first.cut.tile);
        let counts = match self.drawings.len() {
            1 => vec![(first.frames, "frames"), (first.variants, "variants")],
            count => vec![(count as u32, "terrains")],
        };
        summary.extend(counts.iter().filter(|(count, _)| *count > 1).map(|(count, of)| format!(", {count} {of}")));
        summary
    }
}
