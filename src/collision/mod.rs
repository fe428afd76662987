//! Collision shapes for the tiles of a sheet.

mod simplify;
mod stencil;

use std::collections::HashMap;

use crate::autotile::{Corner, QuarterKind, Side};
use crate::layout::{Cell, Layout, Unit};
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

/// The half of a tile's side that lies at one corner. Halves that can meet on a map are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Seam {
    is_upright: bool,
    is_far_half: bool,
    /// What the terrain does at this end of the side, and on a dual grid at the other end.
    filled: (bool, bool),
}

impl Seam {
    /// `None` where the tile joins nothing.
    fn at(cell: Cell, corner: Corner, side: Side) -> Option<Self> {
        let is_upright = side == corner.horizontal();
        let (is_far_half, other_end) =
            if is_upright { (corner.is_south(), corner.above_or_below()) } else { (corner.is_east(), corner.beside()) };
        let filled = match cell {
            Cell::Tile(blob) if blob.mask().has(side.direction()) => {
                (blob.mask().quarter(corner) == QuarterKind::Solid, false)
            }
            Cell::Dual(corners) => (corners.has(corner.diagonal()), corners.has(other_end.diagonal())),
            _ => return None,
        };
        Some(Self { is_upright, is_far_half, filled })
    }
}

fn outlines(tileset: &Tileset, layout: &Layout, scale: u32) -> Vec<Vec<Vec<Polygon>>> {
    let cut = if layout.unit == Unit::Corners { tileset.cut.dual() } else { tileset.cut };
    let step = scale * (cut.tile.width.max(cut.tile.height) / scale).div_ceil(FINEST);
    let tiles = || (0..tileset.variants()).flat_map(|variant| layout.cells.iter().map(move |&cell| (variant, cell)));
    let mut stencils: Vec<_> =
        tiles().map(|(variant, cell)| Stencil::new(&tileset.picture(cell, variant, 0), step)).collect();

    // Every tile gets the same border where it can meet the same neighbours, the one that most have; so no step is left.
    let middle = (cut.x / step, cut.y / step);
    let borders = |cell: Cell, stencil: &Stencil| -> Vec<(Seam, u32, usize)> {
        let halves =
            Corner::ALL.into_iter().flat_map(|corner| [(corner, corner.vertical()), (corner, corner.horizontal())]);
        let seams = halves.filter_map(|(corner, side)| Some((Seam::at(cell, corner, side)?, side)));
        seams
            .flat_map(|(seam, side)| {
                stencil.border(side, middle, seam.is_far_half).map(move |(along, place)| (seam, along, place))
            })
            .collect()
    };
    let mut votes = HashMap::<_, i32>::new();
    for ((_, cell), stencil) in tiles().zip(&stencils) {
        for (seam, along, place) in borders(cell, stencil) {
            *votes.entry((seam, along)).or_default() += if stencil.solid[place] { 1 } else { -1 };
        }
    }
    let mut shapes = tiles().zip(&mut stencils).map(|((_, cell), stencil)| {
        for (seam, along, place) in borders(cell, stencil) {
            stencil.solid[place] = votes[&(seam, along)] >= 0;
        }
        let joins = |side: Side| {
            Corner::ALL
                .iter()
                .any(|&c| [c.vertical(), c.horizontal()].contains(&side) && Seam::at(cell, c, side).is_some())
        };
        let in_pixels = |(x, y): (i32, i32)| {
            ((x * step as i32).min(cut.tile.width as i32), (y * step as i32).min(cut.tile.height as i32))
        };
        let polygons = stencil.polygons(Side::ALL.map(joins));
        polygons.into_iter().map(|polygon| polygon.into_iter().map(in_pixels).collect()).collect()
    });
    (0..tileset.variants()).map(|_| shapes.by_ref().take(layout.cells.len()).collect()).collect()
}
