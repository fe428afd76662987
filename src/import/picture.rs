//! Reading a picture: which layout it is in, and where that puts its terrains.

use super::atlas::{named_by_file, split};
use super::detect::{detect, fit_named};
use super::source::Found;
use super::{Slicing, Source};
use crate::diagnostic::{Diagnostic, Result, error};
use crate::input::{Files, readable_layout, stem_and_suffix};
use crate::layout::AnyLayout;
use crate::raster::Art;
use crate::spec::{TerrainOptions, TerrainSpec};

pub(super) fn import(source: &mut Source, files: &dyn Files) -> Result<Found> {
    source.add_picture(files, &source.spec.art.clone())?;
    let slicing = slicing(&source.spec.options);
    let layout = layout_of(&source.spec, &source.pictures[0], &slicing, files)?;
    let mut regions = Vec::new();
    match &layout {
        AnyLayout::Block(layout) => {
            layout.recipe()?;
            let art = &source.pictures[0];
            let fit = fit_named(layout, art, &slicing)?;
            let fit = if source.spec.may_guess() { fit } else { fit.without_guesses()? };
            regions.push((source.name.clone(), fit.grid.region(&fit.layout, art)));
            if art.frames.iter().all(|frame| frame.is_blank_in(fit.grid.area)) {
                source.note("it is wholly transparent, and so are its tiles");
            }
            fit.notes.into_iter().for_each(|note| source.note(note));
        }
        AnyLayout::Atlas(atlas) => {
            let (blocks, skipped) = split(atlas, &mut source.pictures[0], &slicing)?;
            source.notes.extend(skipped.map(Diagnostic::new));
            for (number, region) in blocks {
                regions.push((format!("{}-{number:02}", source.name).parse()?, region));
            }
        }
    }
    Ok(Found { kind: layout.name().into(), regions })
}

pub(crate) fn slicing(options: &TerrainOptions) -> Slicing {
    let TerrainOptions { tile_size, cut, crop, gap, frames, variants, .. } = *options;
    Slicing { tile_size, cut, crop, gap: gap.unwrap_or(0), frames, variants }
}

/// What the user says, by `from` or by the layout in the file's name; else what RPG Maker's file names say; else what
/// the picture shows.
fn layout_of(spec: &TerrainSpec, art: &Art, slicing: &Slicing, files: &dyn Files) -> Result<AnyLayout> {
    if let Some(name) = &spec.options.from {
        return readable_layout(files, name).map_err(|error| error.blaming("from"));
    }
    if let Some(layout) = stem_and_suffix(&spec.art).1.or_else(|| rpg_makers_sheet(spec, art, slicing)) {
        return Ok(layout);
    }
    let detected = detect(art, slicing);
    if spec.may_guess() {
        return detected.map(AnyLayout::Block);
    }
    let likely = detected.map_or_else(|error| error.remedies, |layout| vec![vec![("from", layout.name().into())]]);
    Err(error!(
        "a manifest must say its layout: set `from`, or put the layout in the file's name, as in grass.minitiles.png"
    )
    .or_try(likely))
}

/// The sheet that the file's name announces, unless an option speaks against it.
fn rpg_makers_sheet(spec: &TerrainSpec, art: &Art, slicing: &Slicing) -> Option<AnyLayout> {
    let atlas = named_by_file(&spec.art.file_stem()?.to_string_lossy(), art.size())?;
    let is_whole = slicing.crop.is_none() && slicing.gap == 0 && slicing.blocks(art) == Ok((1, 1));
    let fits = slicing.tile_size.is_none_or(|tile| tile.times(atlas.size.0, atlas.size.1) == art.size());
    (is_whole && fits).then_some(AnyLayout::Atlas(atlas))
}
