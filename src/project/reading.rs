//! Reading one file of art: which layout it is in, and the drawings that it holds.

use std::path::Path;

use super::files::read_file;
use super::plan::Source;
use super::wording::Origin;
use crate::error::{Result, error};
use crate::layout::AnyLayout;
use crate::name::Name;
use crate::raster::{Art, decode};
use crate::recolor::Colour;
use crate::source::{Drawing, detect, fit_named, named_by_file, split};

pub(crate) struct Reading {
    /// The whole file, with its transparent colour cleared.
    pub(crate) art: Art,
    /// One for each terrain.
    pub(crate) drawings: Vec<(Name, Drawing)>,
    /// What was read, in one line.
    pub(crate) summary: String,
    pub(crate) notes: Vec<String>,
}

/// Decodes a picture on the disk. The message does not name it.
pub(crate) fn load(path: &Path) -> Result<Art> {
    decode_as(path, &read_file(path)?)
}

fn decode_as(path: &Path, bytes: &[u8]) -> Result<Art> {
    decode(bytes, &path.extension().unwrap_or_default().to_string_lossy())
}

impl Source {
    pub(crate) fn read(&self) -> Result<Reading> {
        self.read_unworded().map_err(|error| self.blame(error))
    }

    fn read_unworded(&self) -> Result<Reading> {
        let mut art = self.bytes.as_ref().map_or_else(|| load(&self.path), |bytes| decode_as(&self.path, bytes))?;
        self.clear_key_colour(&mut art);
        let slicing = self.settings.options.slicing();
        let layout = self.layout(&art)?;
        let mut notes: Vec<_> = self.note.iter().cloned().collect();
        let drawings = match &layout {
            AnyLayout::Block(layout) => {
                layout.recipe()?;
                let fit = fit_named(layout, &art, &slicing)?;
                let fit =
                    if matches!(self.settings.origin, Origin::Manifest(..)) { fit.without_guesses()? } else { fit };
                notes.extend(fit.notes.iter().map(|note| format!("{}: {note}", self.path.display())));
                let (layout, grid) = (&fit.layout, fit.grid);
                if art.frames.iter().all(|frame| frame.is_blank_in(grid.area)) {
                    notes.push(format!("{} is wholly transparent, and so are its tiles", self.path.display()));
                }
                vec![(self.name.clone(), Drawing::new(layout, &art, &grid)?)]
            }
            AnyLayout::Atlas(atlas) => {
                let (blocks, skipped) = split(atlas, &mut art, &slicing)?;
                notes.extend(skipped);
                let named = |(number, drawing)| Ok((format!("{}-{number:02}", self.name).parse()?, drawing));
                blocks.into_iter().map(named).collect::<Result<_>>()?
            }
        };
        notes.extend(drawings.iter().flat_map(|(_, drawing)| drawing.notes(&self.settings.to)));

        let first = &drawings[0].1;
        let counts = match layout {
            AnyLayout::Block(_) => vec![(first.frames, "frames"), (first.variants, "variants")],
            AnyLayout::Atlas(_) => vec![(drawings.len() as u32, "terrains")],
        };
        let summary = format!("{}: {}, {} tiles", self.path.display(), layout.name(), first.cut.tile);
        let summary = counts
            .iter()
            .filter(|count| count.0 > 1)
            .fold(summary, |line, (count, of)| format!("{line}, {count} {of}"));
        Ok(Reading { art, drawings, summary, notes })
    }

    pub(crate) fn clear_key_colour(&self, art: &mut Art) {
        if let Some(key) = self.settings.options.transparent {
            // A palette entry keeps its colour, so that only its alpha differs from the art's.
            art.map_colours(|pixel| if Colour::of(pixel) == key { key.with_alpha(0) } else { pixel });
        }
    }

    /// What the user says, by `from` or by the layout in the file's name; else what RPG Maker's file names say; else what
    /// the picture shows.
    fn layout(&self, art: &Art) -> Result<AnyLayout> {
        let settings = &self.settings;
        let slicing = settings.options.slicing();
        // A `from` for a whole folder gives way to a file that names another layout.
        let suffix =
            self.suffix.clone().filter(|suffix| settings.from.as_ref().is_none_or(|from| from.name() != suffix.name()));
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let by_engine = || {
            let atlas = named_by_file(&stem, art.size())?;
            let is_whole = slicing.crop.is_none() && slicing.gap == 0 && slicing.blocks(art) == Ok((1, 1));
            let fits = slicing.tile_size.is_none_or(|tile| tile.times(atlas.size.0, atlas.size.1) == art.size());
            (is_whole && fits).then_some(AnyLayout::Atlas(atlas))
        };
        if let Some(layout) = suffix.or_else(|| settings.from.clone()).or_else(by_engine) {
            return Ok(layout);
        }
        let detected = detect(art, &slicing);
        if !matches!(settings.origin, Origin::Manifest(..)) {
            return detected.map(AnyLayout::Block);
        }
        // A release must not change with the scoring, so here a detection is only advice.
        let likely = detected.map_or_else(|error| error.remedies, |layout| vec![vec![("from", layout.name().into())]]);
        Err(error!("a manifest must say its layout: set `from`, or put the layout in the file's name, as in grass.minitiles.png").or_try(likely))
    }
}
