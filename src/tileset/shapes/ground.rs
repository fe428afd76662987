//! Telling a terrain from the ground that is drawn around it, in art that has no clear pixels.

use rustc_hash::FxHashMap;

use super::samples::TileSamples;
use super::seams::joins;
use super::stencil::Stencil;
use crate::autotile::{Corner, QuarterKind, Side};
use crate::layout::Cell;
use crate::measure::difference;
use crate::raster::Rgba;

/// Colours whose channels differ by this much in all have nothing in common.
const COLOUR_REACH: u32 = 72;
/// How many colours stand for a material.
const MATERIAL_COLOURS: usize = 128;
/// The share of an open side's colours that must look like the ground on each other side.
const MIN_AGREEMENT: f64 = 0.6;
/// The least depth of ground, as a share of a tile. A thinner band is the terrain's own outline.
const MIN_DEPTH: f64 = 0.1;

/// Some colours of one material, each as often as it occurs there.
struct Material(Vec<Rgba>);

impl Material {
    fn new(colours: &[Rgba]) -> Self {
        // An even stride would see only some of the columns.
        Self(colours.iter().copied().step_by((colours.len() / MATERIAL_COLOURS) | 1).collect())
    }

    /// How common a colour and those near it are in this material, from 0 to 1.
    fn likelihood(&self, colour: Rgba) -> f64 {
        let nearness = |&own: &Rgba| COLOUR_REACH.saturating_sub(difference(&[own], &[colour])).pow(2);
        let sum: u32 = self.0.iter().map(nearness).sum();
        f64::from(sum) / f64::from(COLOUR_REACH.pow(2)) / self.0.len().max(1) as f64
    }

    fn explains(&self, colour: Rgba, better_than: &Self) -> bool {
        self.likelihood(colour) > better_than.likelihood(colour).max(0.01)
    }

    fn explains_most(&self, other: &Self, better_than: &Self) -> bool {
        let explained = other.0.iter().filter(|&&colour| self.explains(colour, better_than)).count();
        !other.0.is_empty() && explained as f64 >= MIN_AGREEMENT * other.0.len() as f64
    }
}

/// The terrain in each tile, without its ground. Gives `None` if the art has no ground of its own, as a wall has none.
pub(super) fn without_ground(tiles: &[(Cell, TileSamples)], fill: &TileSamples) -> Option<Vec<Stencil>> {
    let fill = Material::new(&fill.colours);
    let ground = ground_of(tiles, &fill)?;
    let mut is_ground = FxHashMap::default();
    let mut is_ground = |colour: Rgba| *is_ground.entry(colour).or_insert_with(|| ground.explains(colour, &fill));
    let mut stencils = Vec::with_capacity(tiles.len());
    let (mut ground_area, mut open_area) = (0, 0);
    for (cell, samples) in tiles {
        let mut stencil = samples.stencil(|colour| !is_ground(colour));
        keep_terrain(&mut stencil, *cell);
        ground_area += stencil.solid.iter().filter(|&&is_solid| !is_solid).count();
        open_area += stencil.solid.len() * Side::ALL.into_iter().filter(|&side| !joins(*cell, side)).count();
        stencils.push(stencil);
    }
    (ground_area as f64 >= MIN_DEPTH * open_area as f64).then_some(stencils)
}

/// The material on the outside, if it is the same on the west, east and north and unlike the fill. The south is not
/// asked, since a front face may cover it.
fn ground_of(tiles: &[(Cell, TileSamples)], fill: &Material) -> Option<Material> {
    let colours = [Side::W, Side::E, Side::N].map(|side| colours_outside(tiles, side));
    let [west, east, north] = colours.each_ref().map(|colours| Material::new(colours));
    let pairs = [(&west, &east), (&east, &north), (&north, &west)];
    pairs.iter().all(|(one, other)| one.explains_most(other, fill)).then(|| Material::new(&colours.concat()))
}

/// The outermost colours on one side of the tiles that have no terrain there.
fn colours_outside(tiles: &[(Cell, TileSamples)], side: Side) -> Vec<Rgba> {
    let mut colours = Vec::new();
    for (_, samples) in tiles.iter().filter(|(cell, _)| is_outside(*cell, side)) {
        colours.extend(samples.size.along(side).map(|place| samples.colours[place]));
    }
    colours
}

fn is_outside(cell: Cell, side: Side) -> bool {
    let Cell::Dual(corners) = cell else { return matches!(cell, Cell::Tile(_)) && !joins(cell, side) };
    let mut ends = Corner::ALL.into_iter().filter(|end| end.vertical() == side || end.horizontal() == side);
    ends.all(|end| !corners.has(end.diagonal()))
}

/// Colour alone would make holes of the terrain's pebbles and islands of the ground's flowers. So ground must be
/// reached from the outside, and terrain from where the tile is sure to have some.
fn keep_terrain(stencil: &mut Stencil, cell: Cell) {
    let size = stencil.size;
    let (mut outside, mut inside) = (Vec::new(), Vec::new());
    for side in Side::ALL.into_iter().filter(|&side| is_outside(cell, side)) {
        outside.extend(size.along(side));
    }
    for corner in Corner::ALL {
        let is_terrain = match cell {
            Cell::Dual(corners) => corners.has(corner.diagonal()),
            Cell::Tile(blob) => blob.mask().quarter(corner) == QuarterKind::Solid,
            Cell::Unused | Cell::Quarter(..) => true,
        };
        if is_terrain { &mut inside } else { &mut outside }.extend(size.near(corner));
    }
    if !matches!(cell, Cell::Dual(_)) {
        inside.extend(size.near_middle());
    }
    let is_ground = stencil.reached(outside, false);
    stencil.solid = is_ground.iter().map(|&is_ground| !is_ground).collect();
    stencil.solid = stencil.reached(inside, true);
}
