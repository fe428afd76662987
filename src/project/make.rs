//! Carrying a plan out in memory: its terrains, their sheets and the pack.

use std::collections::HashMap;

use super::plan::{Plan, Source};
use super::reading::{Reading, load};
use crate::autotile::Corner;
use crate::collision::{Collision, Shapes};
use crate::compose::compose;
use crate::error::{Error, Result, did_you_mean, error, gather};
use crate::export::{Description, MAX_DEPTH, MAX_TERRAINS, Terrain};
use crate::name::Name;
use crate::pack::Pack;
use crate::parallel;
use crate::recolor::recolor;
use crate::sheet::Sheet;
use crate::source::Drawing;
use crate::tileset::{Tileset, quarter_shown};

/// A name and its contents.
pub(crate) type File = (String, Vec<u8>);

/// Something made, and what the user should hear of it.
pub(crate) struct Made<T> {
    pub(crate) value: T,
    /// A line on each file that was read.
    pub(crate) summaries: Vec<String>,
    pub(crate) notes: Vec<String>,
}

impl<T> Made<T> {
    pub(crate) fn try_map<U, E>(
        mut self,
        change: impl FnOnce(T, &mut Vec<String>) -> Result<U, E>,
    ) -> Result<Made<U>, E> {
        Ok(Made { value: change(self.value, &mut self.notes)?, summaries: self.summaries, notes: self.notes })
    }
}

/// A terrain whose tiles are final.
pub(crate) struct Finished<'a> {
    pub(crate) name: Name,
    pub(crate) source: &'a Source,
    pub(crate) tileset: Tileset,
    /// The terrain that it is drawn over, which stands before it.
    base: Option<usize>,
    /// Its tiles before they were drawn over a base that does not collide.
    silhouette: Option<Tileset>,
}

impl Finished<'_> {
    fn collision(&self) -> Collision {
        self.source.settings.options.collision.unwrap_or_default()
    }

    fn sheet(&self) -> Result<Sheet> {
        let settings = &self.source.settings;
        Sheet::new(&self.tileset, &settings.to, settings.options.padding()).map_err(|error| self.source.blame(error))
    }
}

impl Plan {
    /// Reads every file, and makes the tiles of each terrain. Bases come before what is drawn over them.
    pub(crate) fn terrains(&self) -> Result<Made<Vec<Finished<'_>>>, Vec<Error>> {
        self.separate_terrains()?.try_map(|terrains, _| stack(terrains))
    }

    /// The terrains, none yet drawn over another.
    pub(super) fn separate_terrains(&self) -> Result<Made<Vec<Finished<'_>>>, Vec<Error>> {
        let mut all = Made { value: Vec::<Finished<'_>>::new(), summaries: Vec::new(), notes: Vec::new() };
        let mut errors = Vec::new();
        for made in parallel::map(&self.sources, Source::terrains) {
            match made {
                Ok(made) => {
                    all.value.extend(made.value);
                    all.summaries.extend(made.summaries);
                    all.notes.extend(made.notes);
                }
                Err(error) => errors.push(error),
            }
        }
        let mut names = HashMap::new();
        for terrain in &all.value {
            let (own, first, name) = (terrain.tileset.cut.tile, &all.value[0], &terrain.name);
            if own != first.tileset.cut.tile {
                let (other, size) = (&first.name, first.tileset.cut.tile);
                let differs = error!(
                    "its tiles are {own}, but those of {other} are {size}; a pack has one tile size, so set `scale`, or give it a pack of its own"
                );
                errors.push(terrain.source.blame(differs));
            }
            if let Some(other) = names.insert(name.key(), &terrain.source.path) {
                let twice = error!(
                    "the pack already has a terrain called {name}, from {}; set `name` on one of them",
                    other.display()
                );
                errors.push(terrain.source.blame(twice.blaming("name")));
            }
        }
        if let Some(extra) = all.value.get(MAX_TERRAINS) {
            errors.push(extra.source.blame(error!("the pack is past the limit of {MAX_TERRAINS} terrains; split it")));
        }
        errors.dedup();
        if errors.is_empty() { Ok(all) } else { Err(errors) }
    }

    /// Each terrain's file name and sheet.
    pub(crate) fn sheets(&self) -> Result<Made<Vec<File>>, Vec<Error>> {
        self.terrains()?.try_map(|terrains, notes| {
            let sheets = sheets_of(&terrains, notes)?;
            Ok(terrains
                .iter()
                .zip(sheets)
                .map(|(terrain, sheet)| (format!("{}.png", terrain.name.stem()), sheet.png))
                .collect())
        })
    }

    pub(crate) fn pack(&self) -> Result<Made<Pack>, Vec<Error>> {
        self.describe()?.try_map(|description, _| Ok(Pack::new(&description)))
    }

    /// All that the pack's files are written from.
    pub(crate) fn describe(&self) -> Result<Made<Description>, Vec<Error>> {
        let (shared, blame) = (self.shared(), |error| self.sources[0].blame(error));
        let lookup = shared.to.lookup().map_err(|error| blame(error.blaming("to")))?;
        self.terrains()?.try_map(|finished, notes| {
            let shapes = parallel::map(&finished, |terrain| {
                let tileset = terrain.silhouette.as_ref().unwrap_or(&terrain.tileset);
                Shapes::new(terrain.collision(), tileset, &shared.to, terrain.source.settings.options.scale())
            });
            let (tile, sheets) = (finished[0].tileset.cut.tile, sheets_of(&finished, notes)?);
            let terrains = finished.into_iter().zip(sheets).zip(shapes).map(
                |((Finished { name, tileset, base, .. }, sheet), shapes)| Terrain {
                    name,
                    png: sheet.png.into(),
                    size: sheet.size,
                    frame_ms: tileset.frame_ms,
                    weights: tileset.weights,
                    base,
                    shapes,
                },
            );
            let mut description = Description {
                name: self.name.clone(),
                credits: self.credits.clone(),
                layout: shared.to.clone(),
                tiles: lookup.tiles(),
                lookup,
                tile,
                padding: shared.options.padding(),
                terrains: terrains.collect(),
                engines: Vec::new(),
            };
            notes.extend(
                description
                    .choose_engines(shared.options.engines.as_ref().map(|engines| &*engines.0))
                    .map_err(blame)?,
            );
            Ok(description)
        })
    }
}

impl Source {
    fn terrains(&self) -> Result<Made<Vec<Finished<'_>>>> {
        let Reading { drawings, summary, notes, .. } = self.read()?;
        let (names, drawings): (Vec<_>, Vec<_>) = drawings.into_iter().unzip();
        let tilesets = self.tilesets(drawings).map_err(|error| self.blame(error))?;
        let finished = |(name, tileset)| Finished { name, source: self, tileset, base: None, silhouette: None };
        Ok(Made { value: names.into_iter().zip(tilesets).map(finished).collect(), summaries: vec![summary], notes })
    }

    /// The order is: compose, fix, recolor, scale.
    fn tilesets(&self, drawings: Vec<Drawing>) -> Result<Vec<Tileset>> {
        let (settings, options) = (&self.settings, &self.settings.options);
        let frame_ms = options.frame_ms.as_ref().map(|times| &*times.0);
        let weights = options.weights.as_ref().map(|weights| &*weights.0);
        let mut tilesets =
            drawings.into_iter().map(|drawing| compose(drawing, frame_ms, weights)).collect::<Result<Vec<_>>>()?;
        for (blob, path) in &settings.fixes {
            let [tileset] = &mut tilesets[..] else {
                return Err(error!("fix is for one terrain, but this sheet holds many; pick a block with `crop`")
                    .blaming("fix"));
            };
            let shown =
                settings.to.cells.iter().flat_map(|&cell| Corner::ALL.map(|corner| quarter_shown(cell, corner)));
            if !shown.flatten().any(|(shown, _)| shown == *blob) {
                let (mask, to) = (blob.mask().0, settings.to.name());
                return Err(
                    error!("fix replaces tile {mask}, but the {to} layout never shows that tile").blaming("fix")
                );
            }
            let fixed = load(path).and_then(|mut art| {
                self.clear_key_colour(&mut art);
                tileset.fix(*blob, &art.frames)
            });
            fixed.map_err(|error| error.about(path.display()).blaming("fix"))?;
        }
        recolor(&mut tilesets, &settings.recolor)?;
        let enlarge = |tileset: Tileset| {
            if options.scale() > 1 {
                Sheet::measure(&tileset, &settings.to, options.padding(), options.scale())?;
            }
            tileset.enlarged(options.scale())
        };
        tilesets.into_iter().map(enlarge).collect()
    }
}

/// Draws each terrain over its base, once that base is itself finished.
fn stack(mut waiting: Vec<Finished<'_>>) -> Result<Vec<Finished<'_>>, Vec<Error>> {
    let is_named =
        |terrain: &Finished<'_>, name: &str| name.parse().is_ok_and(|name: Name| name.key() == terrain.name.key());
    let mut stacked: Vec<Finished<'_>> = Vec::with_capacity(waiting.len());
    while !waiting.is_empty() {
        let ready = waiting.iter().enumerate().find_map(|(place, terrain)| match &terrain.source.settings.over {
            None => Some((place, None)),
            Some(base) => Some((place, Some(stacked.iter().position(|other| is_named(other, base))?))),
        });
        let Some((place, base)) = ready else {
            let names = || stacked.iter().chain(&waiting).map(|terrain| terrain.name.text());
            let base_of = |terrain: &Finished<'_>| {
                waiting
                    .iter()
                    .position(|other| terrain.source.settings.over.as_ref().is_some_and(|base| is_named(other, base)))
            };
            let faults = waiting.iter().enumerate().filter_map(|(place, terrain)| {
                let (name, base) = (&terrain.name, terrain.source.settings.over.as_ref()?);
                let mut chain =
                    std::iter::successors(base_of(terrain), |&next| base_of(&waiting[next])).take(waiting.len());
                let fault = match base_of(terrain) {
                    None => {
                        error!("{name} is over {base}, but the pack has no such terrain{}", did_you_mean(base, names()))
                    }
                    Some(_) if chain.any(|next| next == place) => error!(
                        "{name} is over {base}, which leads back to it in a cycle; the lowest terrain has no `over`"
                    ),
                    Some(_) => return None,
                };
                Some(terrain.source.blame(fault.blaming("over")))
            });
            return Err(faults.collect());
        };
        let mut terrain = Finished { base, ..waiting.remove(place) };
        if std::iter::successors(base, |&base| stacked[base].base).count() > MAX_DEPTH {
            return Err(terrain
                .source
                .blame(error!("it is past the limit of {MAX_DEPTH} terrains under another").blaming("over"))
                .into());
        }
        if let Some(base) = base.map(|base| &stacked[base]) {
            let drawn =
                terrain.tileset.over(&base.tileset).map_err(|error| terrain.source.blame(error.blaming("over")))?;
            let own = std::mem::replace(&mut terrain.tileset, drawn);
            terrain.silhouette = (base.collision() == Collision::None).then_some(own);
        }
        stacked.push(terrain);
    }
    Ok(stacked)
}

fn sheets_of(terrains: &[Finished<'_>], notes: &mut Vec<String>) -> Result<Vec<Sheet>, Vec<Error>> {
    let sheets = gather(parallel::map(terrains, Finished::sheet))?;
    let lost = terrains.iter().zip(&sheets).filter(|(_, sheet)| sheet.lost_palette);
    notes.extend(lost.map(|(terrain, _)| {
        format!("the sheet of {} is RGBA: its palette has no room for all that it needs", terrain.name)
    }));
    Ok(sheets)
}
