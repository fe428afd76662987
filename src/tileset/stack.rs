//! Drawing terrains over one another.

use rustc_hash::FxHashMap;

use super::{Quarters, Tileset};
use crate::autotile::Corner;
use crate::diagnostic::{Error, Result, did_you_mean, error};
use crate::drawing::{Cut, Layers, MAX_BLOCKS};
use crate::name::Name;

/// The most terrains that may lie under another.
pub(crate) const MAX_DEPTH: usize = 8;

/// A terrain's place in the given list, and its base's place in the stacking order.
pub(crate) type Stacked = (usize, Option<usize>);

/// Puts terrains, each given with the name of its base, in an order in which every base comes before what lies on it.
/// Each fault comes with its terrain's place.
pub(crate) fn stacking_order(terrains: &[(&Name, Option<&str>)]) -> Result<Vec<Stacked>, Vec<(usize, Error)>> {
    let bases: Vec<_> = terrains.iter().map(|(_, base)| place_of((*base)?, terrains)).collect();
    let faults: Vec<_> = (0..terrains.len()).filter_map(|own| Some((own, fault(own, terrains, &bases)?))).collect();
    if !faults.is_empty() {
        return Err(faults.into_iter().map(|(own, fault)| (own, fault.blaming("over"))).collect());
    }
    let (mut order, mut ranks) = (Vec::new(), vec![None; terrains.len()]);
    loop {
        let is_ready = |&own: &usize| ranks[own].is_none() && bases[own].is_none_or(|base| ranks[base].is_some());
        let Some(own) = (0..terrains.len()).find(is_ready) else { return Ok(order) };
        ranks[own] = Some(order.len());
        order.push((own, bases[own].and_then(|base| ranks[base])));
    }
}

fn place_of(name: &str, terrains: &[(&Name, Option<&str>)]) -> Option<usize> {
    let key = name.parse::<Name>().ok()?.key();
    terrains.iter().position(|(known, _)| known.key() == key)
}

/// Why a terrain cannot lie on its base.
fn fault(own: usize, terrains: &[(&Name, Option<&str>)], bases: &[Option<usize>]) -> Option<Error> {
    let (name, base) = (terrains[own].0, terrains[own].1?);
    let under: Vec<_> = std::iter::successors(bases[own], |&next| bases[next]).take(terrains.len()).collect();
    if under.is_empty() {
        let nearest = did_you_mean(base, terrains.iter().map(|(known, _)| known.text()));
        Some(error!("{name} is over {base}, but the pack has no such terrain{nearest}"))
    } else if under.contains(&own) {
        Some(error!("{name} is over {base}, which leads back to it in a cycle; the lowest terrain has no `over`"))
    } else {
        (under.len() == MAX_DEPTH + 1).then(|| error!("it is past the limit of {MAX_DEPTH} terrains under another"))
    }
}

impl Tileset {
    /// Draws every tile on the fill of a base with the same cells. A still terrain on a moving fill moves with it.
    /// `admit` is told the number of frames before any is drawn, and may refuse it.
    pub(crate) fn draw_over(&mut self, base: &Self, admit: impl FnOnce(&Self, u32) -> Result<()>) -> Result<()> {
        let fills: Vec<_> = base.fills().iter().map(|fill| fill.fitted(self.shape)).collect();
        let frame_ms = if fills.len() == 1 { &self.frame_ms } else { &base.frame_ms }.clone();
        let (frames, variants) = (frame_ms.len(), self.variants());
        if self.frames() > 1 && self.frame_ms != frame_ms {
            return Err(error!(
                "its frames last {:?} ms and those of its base {frame_ms:?} ms, so the two would not move in step; give them the same frames and frame-ms",
                self.frame_ms
            ));
        }
        if frames as u32 * variants > MAX_BLOCKS {
            return Err(error!(
                "its {variants} variants on the {frames} frames of its base are past the limit of {MAX_BLOCKS} blocks"
            ));
        }
        admit(self, frames as u32)?;

        let mut blender =
            Blender { cut: self.cut, tops: &self.pieces, fills, pieces: Vec::new(), made: FxHashMap::default() };
        for own in self.tiles.iter_mut().map(|tile| &mut tile.frames).chain([&mut self.fill]) {
            *own = (0..frames).map(|frame| blender.blend(own[frame % own.len()], frame)).collect();
        }
        (self.pieces, self.frame_ms) = (blender.pieces, frame_ms);
        Ok(())
    }

    /// The fill in each frame, or just once if it does not move.
    fn fills(&self) -> Vec<Layers> {
        let mut fills: Vec<_> = self.fill.iter().map(|&quarters| self.assemble(quarters)).collect();
        if fills.iter().all(|fill| fill.colour.pixels() == fills[0].colour.pixels()) {
            fills.truncate(1);
        }
        fills
    }
}

/// Draws pieces on a fill, each pair once.
struct Blender<'a> {
    cut: Cut,
    tops: &'a [Layers],
    fills: Vec<Layers>,
    pieces: Vec<Layers>,
    /// The place in `pieces` for a top piece, at a corner, on a frame of the fill.
    made: FxHashMap<(Option<u32>, Corner, usize), u32>,
}

impl Blender<'_> {
    fn blend(&mut self, top: Quarters, frame: usize) -> Quarters {
        Corner::ALL.map(|corner| Some(self.piece(top[corner as usize], corner, frame % self.fills.len())))
    }

    fn piece(&mut self, top: Option<u32>, corner: Corner, fill: usize) -> u32 {
        *self.made.entry((top, corner, fill)).or_insert_with(|| {
            let under = self.fills[fill].map(|picture| picture.crop(self.cut.quarter(corner)));
            self.pieces.push(top.map_or_else(|| under.clone(), |top| self.tops[top as usize].over(&under)));
            self.pieces.len() as u32 - 1
        })
    }
}
