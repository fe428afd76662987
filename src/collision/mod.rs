//! Collision shapes for the tiles of a sheet.

mod seams;
mod simplify;
mod stencil;

use crate::autotile::{Corner, Side};
use crate::layout::{Cell, Layout};
use crate::tileset::Tileset;
use stencil::Stencil;

/// Larger tiles are sampled, since finer detail would be simplified away.
const FINEST: u32 = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Collision {
    #[default]
    None,
    Box,
    Outline,
}

impl Collision {
    pub(crate) const ALL: [Self; 3] = [Self::None, Self::Box, Self::Outline];

    pub(crate) fn key(self) -> &'static str {
        ["none", "box", "outline"][self as usize]
    }
}

/// Clockwise, in pixels from the tile's top left corner. It neither crosses nor touches itself.
pub(crate) type Polygon = Vec<(i32, i32)>;

#[derive(Clone, Debug)]
pub(crate) struct Shapes {
    pub(crate) kind: Collision,
    /// For each variant, and each of the layout's cells.
    polygons: Vec<Vec<Vec<Polygon>>>,
}

impl Shapes {
    /// Outlines follow the first frame. `scale` is how far the tileset has been enlarged.
    pub(crate) fn new(kind: Collision, tileset: &Tileset, layout: &Layout, scale: u32) -> Self {
        let polygons = match kind {
            Collision::None => Vec::new(),
            Collision::Box => {
                vec![layout.cells.iter().map(|&cell| boxes(tileset, cell)).collect(); tileset.variants() as usize]
            }
            Collision::Outline => outlines(tileset, layout, scale),
        };
        Self { kind, polygons }
    }

    pub(crate) fn of(&self, variant: u32, cell: u32) -> &[Polygon] {
        self.polygons.get(variant as usize).map_or(&[], |cells| &cells[cell as usize])
    }
}

/// The whole map cell: the whole tile, or on a dual grid the parts of it that lie over terrain.
fn boxes(tileset: &Tileset, cell: Cell) -> Vec<Polygon> {
    let areas = match cell {
        Cell::Dual(corners) => {
            Corner::ALL.iter().filter(|c| corners.has(c.diagonal())).map(|&c| tileset.cut.dual().quarter(c)).collect()
        }
        _ => vec![tileset.cut.tile.at(0, 0)],
    };
    let corners = |(x, y, width, height): (i32, i32, i32, i32)| {
        vec![(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
    };
    areas
        .iter()
        .map(|area| corners((area.x as i32, area.y as i32, area.size.width as i32, area.size.height as i32)))
        .collect()
}

fn outlines(tileset: &Tileset, layout: &Layout, scale: u32) -> Vec<Vec<Vec<Polygon>>> {
    let cut = tileset.cut_in(layout);
    let step = scale * (cut.tile.width.max(cut.tile.height) / scale).div_ceil(FINEST);
    let stencil = |variant, cell| (cell, Stencil::new(&tileset.picture(cell, variant, 0), step));
    let mut tiles: Vec<_> = (0..tileset.variants())
        .flat_map(|variant| layout.cells.iter().map(move |&cell| stencil(variant, cell)))
        .collect();
    seams::level(&mut tiles, (cut.x / step, cut.y / step));

    let in_pixels = |(x, y): (i32, i32)| {
        ((x * step as i32).min(cut.tile.width as i32), (y * step as i32).min(cut.tile.height as i32))
    };
    let polygons = |(cell, stencil): &mut (Cell, Stencil)| {
        let polygons = stencil.polygons(Side::ALL.map(|side| seams::joins(*cell, side)));
        polygons.into_iter().map(|polygon| polygon.into_iter().map(in_pixels).collect()).collect()
    };
    tiles.chunks_mut(layout.cells.len()).map(|variant| variant.iter_mut().map(polygons).collect()).collect()
}
