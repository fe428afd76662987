//! Giving tiles the same border wherever they can meet, so that no step is left between them.

use rustc_hash::FxHashMap;

use super::stencil::Stencil;
use crate::autotile::{Corner, QuarterKind, Side};
use crate::layout::Cell;

/// How many samples from a point where four tiles join are decided together, on all their borders.
const HUB: usize = 2;

/// A sample on a border. Those that can meet on a map are equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    Hub { is_terrain: bool },
    Seam { is_upright: bool, along: u32, ends: Ends },
}

/// Whether the terrain fills this end of a side, and on a dual grid the other end.
type Ends = (bool, bool);

/// `None` where the tile joins nothing.
fn ends(cell: Cell, corner: Corner, side: Side) -> Option<Ends> {
    let other_end = if side == corner.horizontal() { corner.above_or_below() } else { corner.beside() };
    match cell {
        Cell::Tile(blob) if blob.mask().has(side.direction()) => {
            Some((blob.mask().quarter(corner) == QuarterKind::Solid, false))
        }
        Cell::Dual(corners) => Some((corners.has(corner.diagonal()), corners.has(other_end.diagonal()))),
        _ => None,
    }
}

/// Whether a neighbour lies against this side.
pub(super) fn joins(cell: Cell, side: Side) -> bool {
    match cell {
        Cell::Tile(blob) => blob.mask().has(side.direction()),
        _ => matches!(cell, Cell::Dual(_)),
    }
}

/// The two half sides at a corner, each from the corner on: its spots, and their places in the stencil.
fn halves(cell: Cell, stencil: &Stencil, corner: Corner, middle: (u32, u32)) -> [Vec<(Spot, usize)>; 2] {
    [corner.vertical(), corner.horizontal()].map(|side| {
        let Some(ends) = ends(cell, corner, side) else { return Vec::new() };
        let (is_upright, has_hub) = (side == corner.horizontal(), ends.0 || matches!(cell, Cell::Dual(_)));
        let spot = |from_corner: usize, along: u32| match has_hub && from_corner < HUB {
            true => Spot::Hub { is_terrain: ends.0 },
            false => Spot::Seam { is_upright, along, ends },
        };
        let samples = stencil.half_side(corner, side, middle).enumerate();
        samples.map(|(from_corner, (along, place))| (spot(from_corner, along), place)).collect()
    })
}

/// Makes each spot what most tiles have there. `middle` is where a stencil divides into quarters.
pub(super) fn level(tiles: &mut [(Cell, Stencil)], middle: (u32, u32)) {
    let corners: Vec<_> =
        tiles.iter().map(|(cell, stencil)| Corner::ALL.map(|corner| halves(*cell, stencil, corner, middle))).collect();
    let mut votes = FxHashMap::<_, i32>::default();
    for ((cell, stencil), corners) in tiles.iter().zip(&corners) {
        // An inner corner's border may be a wall, which says nothing of how high the floor is.
        let voters = Corner::ALL.into_iter().zip(corners).filter(|(corner, _)| !is_inner(*cell, *corner));
        for &(spot, place) in voters.flat_map(|(_, halves)| halves).flatten() {
            *votes.entry(spot).or_default() += if stencil.solid[place] { 1 } else { -1 };
        }
    }
    let decide = |half: &Vec<(Spot, usize)>| {
        let mut solid: Vec<_> = half.iter().map(|(spot, _)| votes.get(spot).is_none_or(|&sum| sum >= 0)).collect();
        // Alone, a corner's sample could touch the rest of its tile at just a point.
        if let [corner, false, ..] = &mut solid[..] {
            *corner = false;
        }
        solid
    };
    for ((_, stencil), corners) in tiles.iter_mut().zip(&corners) {
        for halves in corners {
            let [one, other] = halves.each_ref().map(decide);
            for (half, (own, across)) in halves.iter().zip([(&one, &other), (&other, &one)]) {
                // In an inner corner, a wall that is flush with its tile runs on along this border down to the floor.
                let is_flush = across.first() == Some(&true);
                let wall = own.iter().take_while(|&&is_solid| is_flush && !is_solid).count();
                for (from_corner, &(_, place)) in half.iter().enumerate() {
                    stencil.solid[place] = from_corner < wall || own[from_corner];
                }
            }
        }
    }
}

fn is_inner(cell: Cell, corner: Corner) -> bool {
    matches!(cell, Cell::Tile(blob) if blob.mask().quarter(corner) == QuarterKind::Inner)
}
