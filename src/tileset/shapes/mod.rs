//! Collision shapes for the tiles of a sheet.

mod seams;
mod simplify;
mod stencil;

use super::Tileset;
use crate::autotile::{Corner, Side};
use crate::drawing::{Cut, Polygon};
use crate::layout::Cell;
use crate::raster::Rect;
use stencil::Stencil;

/// Larger tiles are sampled, since finer detail would be simplified away.
const FINEST: u32 = 128;

/// Which part of a terrain's tiles blocks movement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Collision {
    /// Nothing does.
    #[default]
    None,
    /// The whole map cell.
    Box,
    /// The pixels that are at least half opaque.
    Outline,
}

impl Collision {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Box, Self::Outline];

    pub(crate) fn key(self) -> &'static str {
        ["none", "box", "outline"][self as usize]
    }
}

/// A polygon along the edges of samples.
type Contour = Vec<(i32, i32)>;

impl Tileset {
    /// The shapes of each tile. Outlines follow the first frame. `scale` is how far the tileset has been enlarged.
    pub(crate) fn shapes(&self, kind: Collision, scale: u32) -> Vec<Vec<Polygon>> {
        match kind {
            Collision::None => vec![Vec::new(); self.tiles.len()],
            Collision::Box => self.tiles.iter().map(|tile| boxes(self.cut, tile.cell)).collect(),
            Collision::Outline => outlines(self, scale),
        }
    }
}

/// The whole map cell: the whole tile, or on a dual grid the parts of it that lie over terrain.
fn boxes(cut: Cut, cell: Cell) -> Vec<Polygon> {
    let Cell::Dual(corners) = cell else { return vec![rectangle(cut.tile.at(0, 0))] };
    let held = Corner::ALL.into_iter().filter(|corner| corners.has(corner.diagonal()));
    held.map(|corner| rectangle(cut.quarter(corner))).collect()
}

fn rectangle(Rect { x, y, size }: Rect) -> Polygon {
    let [left, top, right, bottom] = [x, y, x + size.width, y + size.height].map(f64::from);
    vec![(left, top), (right, top), (right, bottom), (left, bottom)]
}

fn outlines(tileset: &Tileset, scale: u32) -> Vec<Vec<Polygon>> {
    let Cut { tile: size, x, y } = tileset.cut;
    let step = scale * (size.width.max(size.height) / scale).div_ceil(FINEST);
    let mut stencils = Vec::with_capacity(tileset.tiles.len());
    for tile in &tileset.tiles {
        stencils.push((tile.cell, Stencil::new(&tileset.assemble(tile.frames[0]).colour, step)));
    }
    seams::level(&mut stencils, (x / step, y / step));

    let in_pixels = |(x, y): (i32, i32)| {
        (f64::from((x as u32 * step).min(size.width)), f64::from((y as u32 * step).min(size.height)))
    };
    let mut shapes = Vec::with_capacity(stencils.len());
    for (cell, mut stencil) in stencils {
        let polygons = stencil.polygons(Side::ALL.map(|side| seams::joins(cell, side)));
        shapes.push(polygons.into_iter().map(|polygon| polygon.into_iter().map(in_pixels).collect()).collect());
    }
    shapes
}
