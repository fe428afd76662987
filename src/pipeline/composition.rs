//! A pack's terrains, from their drawings to their final tiles.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Error, Result, error};
use crate::drawing::Layer;
use crate::export::MAX_TERRAINS;
use crate::import::{Source, suited_to_all};
use crate::input::Files;
use crate::layout::{Layout, Unit};
use crate::name::Name;
use crate::parallel;
use crate::sheet::Geometry;
use crate::spec::{PackSpec, TerrainOptions};
use crate::tileset::{Arrangement, Kind, Tileset, Timing, recolor, stacking_order};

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

/// One sheet of a composition: a terrain, a set of several, or some loose tiles.
#[derive(Clone, Debug)]
pub(crate) struct Composed {
    pub(crate) name: Name,
    /// Its source's place, and for a terrain its drawing's place in that.
    pub(crate) source: usize,
    pub(crate) drawing: Option<usize>,
    pub(crate) tileset: Arc<Tileset>,
    /// The terrain that it is drawn over.
    pub(crate) base: Option<usize>,
    /// Its tiles before they were drawn over that.
    pub(crate) alone: Arc<Tileset>,
}

impl Composed {
    pub(super) fn new(name: Name, source: usize, drawing: Option<usize>, tileset: Arc<Tileset>) -> Self {
        Self { name, source, drawing, alone: tileset.clone(), tileset, base: None }
    }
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
        let has_edges =
            |source: &&Source| !source.sets.is_empty() || source.drawings.iter().any(|(_, own)| !own.layout.is_fill());
        let layout = spec.layout(suited_to_all(sources.iter().filter(has_edges).map(Source::suited_layout)), files)?;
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
    pub(super) fn arrange(&mut self, doubles_fills: bool) -> Vec<Error> {
        let mut errors = Vec::new();
        let made = parallel::map(&self.sources, |source| self.tilesets_of(source, doubles_fills));
        for (place, (source, tilesets)) in self.sources.iter().zip(made).enumerate() {
            let Ok((tilesets, note)) = tilesets.map_err(|error| errors.push(source.spec.blame(error))) else {
                continue;
            };
            self.notes.extend(note);
            let terrains = (0..).zip(&source.drawings).map(|(drawing, (name, _))| (name, Some(drawing)));
            let names = terrains.chain(source.sets.iter().map(|(name, _)| (name, None)));
            for ((name, drawing), tileset) in names.zip(tilesets) {
                self.terrains.push(Composed::new(name.clone(), place, drawing, Arc::new(tileset)));
            }
        }
        errors
    }

    /// Whether corner art is laid out as blob tiles, which are twice its size.
    pub(super) fn doubles_corner_art(&self) -> bool {
        let mut drawings = self.sources.iter().flat_map(|source| &source.drawings);
        self.layout.unit != Unit::Corners && drawings.any(|(_, drawing)| drawing.is_corner_art())
    }

    /// The order is: compose with the fixes, hang the face, recolor, scale.
    fn tilesets_of(&self, source: &Source, doubles_fills: bool) -> Result<(Vec<Tileset>, Option<Diagnostic>)> {
        let (artwork, timing) = (source.artwork(), timing(&source.spec.options));
        let mut tilesets = Vec::new();
        for (_, drawing) in &source.drawings {
            let mut tileset =
                Tileset::arrange(drawing, artwork, Arrangement { layout: &self.layout, timing, doubles_fills })?;
            if !drawing.face.is_empty() {
                tileset.hang_face(&drawing.face, artwork).map_err(|error| error.blaming("face"))?;
            }
            tilesets.push(tileset);
        }
        for (_, set) in &source.sets {
            tilesets.push(Tileset::of_set(set, artwork, timing)?);
        }
        let note = self.restyle(&mut tilesets, source)?;
        Ok((tilesets, note))
    }

    /// Recolors and scales the tilesets of one file, and returns a note on the colours that stay as they were.
    pub(super) fn restyle(&self, tilesets: &mut [Tileset], source: &Source) -> Result<Option<Diagnostic>> {
        let options = &source.spec.options;
        let note = recolor(tilesets, options.recolor.as_deref().unwrap_or_default(), &source.palette)?;
        for tileset in tilesets {
            if let Some(scale @ 2..) = options.scale {
                Geometry::planned(tileset, self.spec.options.padding(), tileset.frames(), scale)?;
                tileset.enlarge(scale)?;
            }
            tileset.even_out_overhang()?;
        }
        Ok(note.map(|note| note.in_file(&source.spec.art)))
    }

    /// The sheets that cannot share a pack with an earlier one.
    pub(super) fn clashes(&self) -> Vec<Error> {
        let (mut errors, mut names) = (Vec::new(), HashMap::new());
        let cell = |terrain: &Composed| {
            let shape = terrain.tileset.shape;
            format!("{}{}", shape.ground, if shape.is_isometric() { " diamonds" } else { "" })
        };
        for terrain in &self.terrains {
            let (own, first, name) = (cell(terrain), &self.terrains[0], &terrain.name);
            if own != cell(first) {
                let (other, size) = (&first.name, cell(first));
                let differs = error!(
                    "its tiles are {own}, but those of {other} are {size}; a pack has one tile size, so set `scale`, or give it a pack of its own"
                );
                errors.push(self.blame(terrain, differs));
            }
            let layers =
                [Layer::Colour].into_iter().chain(Layer::LIGHT.into_iter().filter(|&layer| terrain.tileset.has(layer)));
            let art = &self.sources[terrain.source].spec.art;
            if let Some(other) = layers.filter_map(|layer| names.insert(name.key() + layer.suffix(), art)).last() {
                let other = other.display();
                let twice =
                    error!("the pack already has a terrain called {name}, from {other}; set `name` on one of them");
                errors.push(self.blame(terrain, twice.blaming("name")));
            }
        }
        errors.dedup();
        errors
    }

    /// The terrain that one lies on, and whether its tiles show that already.
    fn base_of(&self, terrain: &Composed) -> Option<(&str, bool)> {
        let drawing = &self.sources[terrain.source].drawings[terrain.drawing?].1;
        let painted = drawing.region.painted_base.as_ref().map(|base| (base.text(), true));
        painted.or(self.options_of(terrain).over.as_deref().map(|base| (base, false)))
    }

    /// Draws each terrain over its base, once that base is itself finished.
    pub(super) fn stack(&mut self) -> Result<(), Vec<Error>> {
        let bases: Vec<_> =
            self.terrains.iter().map(|own| (&own.name, self.base_of(own).map(|(base, _)| base))).collect();
        let blamed = |(place, error): (usize, Error)| self.blame(&self.terrains[place], error);
        let order = stacking_order(&bases).map_err(|faults| faults.into_iter().map(blamed).collect::<Vec<_>>())?;

        let (mut stacked, mut blocks) = (Vec::<Composed>::new(), 0);
        for (place, base) in order {
            let mut terrain = Composed { base, ..self.terrains[place].clone() };
            if let (Some(base), Some((_, false))) = (base, self.base_of(&terrain)) {
                if stacked[base].tileset.kind == Kind::Set {
                    let no_fill =
                        error!("{} is a set of several terrains, which has no one fill to draw on", stacked[base].name);
                    return Err(self.blame(&terrain, no_fill.blaming("over")).into());
                }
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
}

pub(super) fn timing(options: &TerrainOptions) -> Timing<'_> {
    Timing { frame_ms: options.frame_ms.as_deref(), weights: options.weights.as_deref() }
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
