//! From drawn pieces to the tiles of a layout.

use std::sync::Arc;

use super::{Quarters, Rule, Tile, Tileset};
use crate::autotile::{Blob, Corner, Mask};
use crate::diagnostic::{Result, error};
use crate::drawing::{Drawing, Layers, quarter_shown};
use crate::layout::{Cell, Layout, Unit};

/// How long a frame shows when neither the file nor the user says.
const DEFAULT_FRAME_MS: u32 = 200;

/// What the user said of frames and variants. It is often given for a whole folder or pack, in which some art has no
/// use for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Timing<'a> {
    /// One time for all frames, or one for each.
    pub(crate) frame_ms: Option<&'a [u32]>,
    pub(crate) weights: Option<&'a [f64]>,
}

impl Timing<'_> {
    /// A time for each frame. `own` is what the file says.
    fn frame_ms(self, own: &[u32], frames: usize) -> Result<Vec<u32>> {
        match self.frame_ms.unwrap_or(own) {
            times if times.is_empty() || frames == 1 => Ok(vec![DEFAULT_FRAME_MS; frames]),
            &[each] => Ok(vec![each; frames]),
            times if times.len() == frames => Ok(times.to_vec()),
            times => Err(error!("frame-ms has {} times for {frames} frames; give one, or one for each", times.len())
                .blaming("frame-ms")),
        }
    }

    fn weights(self, variants: usize) -> Result<Vec<f64>> {
        match self.weights.filter(|_| variants > 1) {
            None => Ok(vec![1.0; variants]),
            Some(weights) if weights.len() == variants => Ok(weights.to_vec()),
            Some(weights) => {
                Err(error!("weights has {} numbers for {variants} variants; give one for each", weights.len())
                    .blaming("weights"))
            }
        }
    }
}

impl Tileset {
    /// Composes a tile for each cell of a layout, in every variant and frame.
    pub(crate) fn arrange(drawing: &Drawing, layout: &Arc<Layout>, timing: Timing<'_>) -> Result<Self> {
        let mut tileset = Self {
            layout: layout.clone(),
            cut: drawing.cut,
            pieces: drawing.pieces.iter().map(|piece| piece.picture.clone().into()).collect(),
            tiles: Vec::with_capacity(layout.cells.len() * drawing.variants as usize),
            fill: Vec::new(),
            frame_ms: timing.frame_ms(&drawing.frame_ms, drawing.frames as usize)?,
            weights: timing.weights(drawing.variants as usize)?,
            palette: drawing.palette.clone(),
        };
        let composer = Composer::new(drawing, &mut tileset)?;
        let is_dual = layout.unit == Unit::Corners;
        if is_dual {
            tileset.cut = drawing.cut.dual();
        }
        let rules = rules_of(layout);
        for (variant, &weight) in (0..).zip(&tileset.weights) {
            for (original, &cell) in (0..).zip(&layout.cells).filter(|(_, cell)| **cell != Cell::Unused) {
                let (slot, rule) = (variant * layout.cells.len() as u32 + original, rules[original as usize]);
                let frames = composer.frames(cell, variant);
                tileset.tiles.push(Tile { original, weight, ..Tile::new(slot, cell, rule, frames) });
            }
        }
        tileset.fill =
            composer.frames(if is_dual { Cell::Dual(Mask(!Mask::SIDES)) } else { Cell::Tile(Blob::FILL) }, 0);
        Ok(tileset)
    }
}

/// A rule for each cell that some neighbourhood draws. A layout that cannot draw them all has none.
fn rules_of(layout: &Layout) -> Vec<Option<Rule>> {
    let mut rules = vec![None; layout.cells.len()];
    for (index, pattern) in layout.lookup().map(|lookup| lookup.tiles()).unwrap_or_default() {
        rules[index as usize] = Some(Rule::of(pattern));
    }
    rules
}

/// Finds the pieces of any cell: the drawing's own, or those of a fix.
struct Composer<'a> {
    drawing: &'a Drawing,
    /// For each fix, the pieces of each of its tiles.
    fixed: Vec<Vec<Quarters>>,
}

impl<'a> Composer<'a> {
    /// Adds the pieces of the fixes to the tileset.
    fn new(drawing: &'a Drawing, tileset: &mut Tileset) -> Result<Self> {
        let mut fixed = Vec::new();
        for fix in &drawing.fixes {
            let shown = tileset.layout.cells.iter().flat_map(|&cell| Corner::ALL.map(|at| quarter_shown(cell, at)));
            if !shown.flatten().any(|(blob, _)| blob == fix.blob) {
                let (mask, to) = (fix.blob.mask().0, tileset.layout.name());
                return Err(
                    error!("fix replaces tile {mask}, but the {to} layout never shows that tile").blaming("fix")
                );
            }
            fixed.push(fix.tiles.iter().map(|(_, tile)| tileset.add_whole(&Layers::from(tile.clone()))).collect());
        }
        Ok(Self { drawing, fixed })
    }

    fn frames(&self, cell: Cell, variant: u32) -> Vec<Quarters> {
        let shown = Corner::ALL.map(|corner| quarter_shown(cell, corner));
        let in_frame = |frame| shown.map(|quarter| self.piece(quarter?, variant, frame));
        (0..self.drawing.frames).map(in_frame).collect()
    }

    fn piece(&self, (blob, corner): (Blob, Corner), variant: u32, frame: u32) -> Option<u32> {
        let Self { drawing, fixed } = self;
        match drawing.fixes.iter().zip(fixed).find(|(fix, _)| fix.blob == blob) {
            Some((fix, tiles)) => tiles[fix.tile_in(variant, frame)][corner as usize],
            None => Some(drawing.pieces_of((variant * drawing.frames + frame) as usize, blob)[corner as usize]),
        }
    }
}
