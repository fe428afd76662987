//! Detecting the layout of added art, and writing it into the manifest. A guess is made again only when the picture
//! changes its size, so a seam or a flower cannot change how it is read.

use std::path::Path;

use super::Workspace;
use super::paths::is_picture;
use super::protocol::Guess;
use super::reading::Reading;
use crate::diagnostic::{Remedy, Result};
use crate::export::pair;
use crate::import::load;
use crate::input::{Files, stem_and_suffix};
use crate::layout::AnyLayout;
use crate::spec::write::{Place, Setting};
use crate::spec::{Options, TerrainSpec};

/// The same terrain as the command would take it, which may guess, without some of its options.
pub(super) fn unpinned(terrain: &TerrainSpec, keys: &[String]) -> TerrainSpec {
    let mut options = Options { terrain: terrain.options.clone(), ..Options::default() };
    keys.iter().for_each(|key| options.unset(key));
    TerrainSpec::with_options(&terrain.art, &options.terrain)
}

/// Whether it is a picture whose name does not say its layout.
pub(super) fn is_open_to_layouts(art: &Path) -> bool {
    is_picture(art) && stem_and_suffix(art).1.is_none()
}

/// Makes the guesses that are due.
pub(super) fn settle(workspace: &mut Workspace) -> Result<()> {
    for (art, guess) in workspace.project.guesses.clone() {
        let Some((guess, id)) = guess.zip(workspace.project.files.get(&art).cloned()) else { continue };
        if guess.id == id {
            continue;
        }
        let size = load(&workspace.files, Path::new(&art)).map_or(guess.size, |picture| pair(picture.size()));
        let is_due = size != guess.size || guess.keys.is_empty();
        let renewed = if is_due { renew(workspace, &art, &guess.keys)? } else { None };
        // Where a new size leaves the layout in doubt, the old one stands, and so does the size that it was for.
        let (size, keys) = renewed.map_or((guess.size, guess.keys), |keys| (size, keys));
        workspace.project.guesses.insert(art, Some(Guess { id, size, keys }));
    }
    Ok(())
}

/// Replaces the keys of an earlier guess, and returns the new ones. `None` if the picture leaves its layout in doubt.
fn renew(workspace: &mut Workspace, art: &str, old: &[String]) -> Result<Option<Vec<String>>> {
    let reading = Reading::of(workspace);
    let Some(&place) = reading.places_with(art).first() else { return Ok(None) };
    let Some(terrain) = reading.terrain(place).map(|terrain| unpinned(terrain, old)) else { return Ok(None) };
    let Ok(source) = reading.source(&terrain, place.pack, &workspace.files) else { return Ok(None) };

    workspace.edit(|draft| old.iter().try_for_each(|key| draft.set(Some(place), key, None)))?;
    let mut pinned = Remedy::new();
    if terrain.options.from.is_none() && is_open_to_layouts(&terrain.art) && AnyLayout::find(&source.kind).is_some() {
        pinned.push(("from", source.kind.clone()));
        pin(workspace, place, &pinned)?;
    }
    // Whatever else the pixels gave away comes with a note, and a manifest's reader offers it as the remedy.
    if !source.notes.is_empty() {
        let inferred = first_remedy(&Reading::of(workspace), place, &workspace.files);
        pin(workspace, place, &inferred)?;
        pinned.extend(inferred);
    }
    Ok(Some(pinned.into_iter().map(|(key, _)| key.into()).collect()))
}

fn first_remedy(reading: &Reading, place: Place, files: &dyn Files) -> Remedy {
    let error = reading.terrain(place).and_then(|terrain| reading.source(terrain, place.pack, files).err());
    error.and_then(|error| error.remedies().first().cloned()).unwrap_or_default()
}

pub(super) fn pin(workspace: &mut Workspace, place: Place, options: &Remedy) -> Result<()> {
    workspace.edit(|draft| {
        options.iter().try_for_each(|(key, text)| draft.set(Some(place), key, Some(&Setting::Text(text.clone()))))
    })
}
