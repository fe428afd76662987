//! A pack's terrains, from their drawings to their final tiles.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Result, error};
use crate::export::MAX_TERRAINS;
use crate::import::Source;
use crate::input::Files;
use crate::layout::Layout;
use crate::name::Name;
use crate::parallel;
use crate::sheet::Geometry;
use crate::spec::{PackSpec, TerrainOptions};
use crate::tileset::{Collision, Tileset, Timing, recolor, stacking_order};

/// The most frames times variants in all the terrains of a pack. Each costs the engines' files some 50 kB.
const MAX_PACK_BLOCKS: u32 = 16_384;

/// A pack's terrains with their final tiles, before any picture is encoded.
#[derive(Clone, Debug)]
pub struct Composition {
    pub(crate) spec: PackSpec,
    /// The layout of the sheets.
    pub(crate) layout: Arc<Layout>,
    pub(crate) sources: Vec<Source>,
    /// A base stands before what is drawn over it.
    pub(crate) terrains: Vec<Composed>,
    pub(crate) notes: Vec<Diagnostic>,
}

/// One terrain of a composition.
#[derive(Clone, Debug)]
pub(crate) struct Composed {
    pub(crate) name: Name,
    /// Its source's place, and its drawing's place in that.
    pub(crate) source: usize,
    pub(crate) drawing: usize,
    pub(crate) tileset: Arc<Tileset>,
    /// The terrain that it is drawn over.
    pub(crate) base: Option<usize>,
    /// Its tiles before they were drawn over that.
    pub(crate) alone: Arc<Tileset>,
}

impl Composition {
    /// What the user should hear of how the art was read.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// Every file that was read, each once. A build script can print them after `cargo::rerun-if-changed=`.
    pub fn inputs(&self) -> Vec<&Path> {
        let pictures = self.sources.iter().flat_map(|source| &source.paths).map(|path| &**path);
        self.spec.inputs().chain(pictures).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// A line on each file of art.
    pub(crate) fn summaries(&self) -> Vec<String> {
        self.sources.iter().map(Source::summary).collect()
    }

    pub(crate) fn options_of(&self, terrain: &Composed) -> &TerrainOptions {
        &self.sources[terrain.source].spec.options
    }

    /// Gives an error about a terrain its place.
    pub(crate) fn blame(&self, terrain: &Composed, error: Error) -> Error {
        self.sources[terrain.source].spec.blame(error)
    }

    pub(super) fn new(spec: &PackSpec, sources: Vec<Source>, files: &dyn Files) -> Result<Self> {
        let layout = spec.layout(files)?;
        let (mut notes, mut terrains, mut blocks) = (Vec::new(), 0, 0);
        for source in &sources {
            notes.extend(source.notes_for(&layout));
            for (_, drawing) in &source.drawings {
                (terrains, blocks) = (terrains + 1, blocks + drawing.frames * drawing.variants);
                admit(terrains, blocks).map_err(|error| source.spec.blame(error))?;
            }
        }
        Ok(Self { spec: spec.clone(), layout, sources, terrains: Vec::new(), notes })
    }

    /// Makes the tiles of each terrain by itself, and returns what is wrong with them.
    pub(super) fn arrange(&mut self) -> Vec<Error> {
        let mut errors = Vec::new();
        for (source, tilesets) in
            parallel::map(&self.sources, |source| self.tilesets_of(source)).into_iter().enumerate()
        {
            let Source { spec, drawings, .. } = &self.sources[source];
            let Ok(tilesets) = tilesets.map_err(|error| errors.push(spec.blame(error))) else { continue };
            for (drawing, tileset) in tilesets.into_iter().map(Arc::new).enumerate() {
                let name = drawings[drawing].0.clone();
                self.terrains.push(Composed { name, source, drawing, alone: tileset.clone(), tileset, base: None });
            }
        }
        errors.extend(self.clashes());
        errors.dedup();
        errors
    }

    /// The order is: compose with the fixes, recolor, scale.
    fn tilesets_of(&self, source: &Source) -> Result<Vec<Tileset>> {
        let options = &source.spec.options;
        let timing = Timing { frame_ms: options.frame_ms.as_deref(), weights: options.weights.as_deref() };
        let mut tilesets = Vec::new();
        for (_, drawing) in &source.drawings {
            tilesets.push(Tileset::arrange(drawing, &self.layout, timing)?);
        }
        recolor(&mut tilesets, options.recolor.as_deref().unwrap_or_default())?;
        if let Some(scale @ 2..) = options.scale {
            for tileset in &mut tilesets {
                Geometry::planned(tileset, self.spec.options.padding(), tileset.frames(), scale)?;
                tileset.enlarge(scale)?;
            }
        }
        Ok(tilesets)
    }

    /// The terrains that cannot share a pack with an earlier one.
    fn clashes(&self) -> Vec<Error> {
        let (mut errors, mut names) = (Vec::new(), HashMap::new());
        for terrain in &self.terrains {
            let (own, first, name) = (terrain.tileset.cut.tile, &self.terrains[0], &terrain.name);
            if own != first.tileset.cut.tile {
                let (other, size) = (&first.name, first.tileset.cut.tile);
                let differs = error!(
                    "its tiles are {own}, but those of {other} are {size}; a pack has one tile size, so set `scale`, or give it a pack of its own"
                );
                errors.push(self.blame(terrain, differs));
            }
            if let Some(other) = names.insert(name.key(), &self.sources[terrain.source].spec.art) {
                let other = other.display();
                let twice =
                    error!("the pack already has a terrain called {name}, from {other}; set `name` on one of them");
                errors.push(self.blame(terrain, twice.blaming("name")));
            }
        }
        errors
    }

    /// Draws each terrain over its base, once that base is itself finished.
    pub(super) fn stack(&mut self) -> Result<(), Vec<Error>> {
        let bases: Vec<_> = self.terrains.iter().map(|own| (&own.name, self.options_of(own).over.as_deref())).collect();
        let blamed = |(place, error): (usize, Error)| self.blame(&self.terrains[place], error);
        let order = stacking_order(&bases).map_err(|faults| faults.into_iter().map(blamed).collect::<Vec<_>>())?;

        let (mut stacked, mut blocks) = (Vec::<Composed>::new(), 0);
        for (place, base) in order {
            let mut terrain = Composed { base, ..self.terrains[place].clone() };
            if let Some(base) = base {
                let admit_frames = |tileset: &Tileset, frames: u32| {
                    admit(stacked.len(), blocks + frames * tileset.variants())?;
                    Geometry::planned(tileset, self.spec.options.padding(), frames, 1).map(drop)
                };
                let drawn = Arc::make_mut(&mut terrain.tileset).draw_over(&stacked[base].tileset, admit_frames);
                drawn.map_err(|error| self.blame(&terrain, error.blaming("over")))?;
            }
            blocks += terrain.tileset.frames() * terrain.tileset.variants();
            stacked.push(terrain);
        }
        self.terrains = stacked;
        Ok(())
    }

    pub(super) fn collision_of(&self, terrain: &Composed) -> Collision {
        self.options_of(terrain).collision.unwrap_or_default()
    }

    /// Gives the tiles their collision shapes. Over a base that does not collide, a terrain keeps its own outline.
    pub(super) fn add_shapes(&mut self) {
        let colliding: Vec<_> =
            (0..self.terrains.len()).filter(|&own| self.collision_of(&self.terrains[own]) != Collision::None).collect();
        let shapes = parallel::map(&colliding, |&place| {
            let terrain = &self.terrains[place];
            let is_on_solid =
                terrain.base.is_some_and(|base| self.collision_of(&self.terrains[base]) != Collision::None);
            let tileset = if is_on_solid { &terrain.tileset } else { &terrain.alone };
            tileset.shapes(self.collision_of(terrain), self.options_of(terrain).scale.unwrap_or(1))
        });
        for (place, shapes) in colliding.into_iter().zip(shapes) {
            for (tile, shapes) in Arc::make_mut(&mut self.terrains[place].tileset).tiles.iter_mut().zip(shapes) {
                tile.shapes = shapes;
            }
        }
    }
}

/// Fails if a pack of so many terrains and blocks is past a limit.
fn admit(terrains: usize, blocks: u32) -> Result<()> {
    if terrains > MAX_TERRAINS {
        return Err(error!("the pack is past the limit of {MAX_TERRAINS} terrains; split it"));
    }
    if blocks > MAX_PACK_BLOCKS {
        return Err(error!("the pack's frames and variants are past the limit of {MAX_PACK_BLOCKS} blocks; split it"));
    }
    Ok(())
}
