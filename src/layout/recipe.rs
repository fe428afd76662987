//! The one rule that says, for any layout, where each quarter of the 47 tiles is drawn.

use super::corners::{self, CornerTile, corner_tile_for};
use super::{Cell, Layout, Unit};
use crate::autotile::{Blob, Corner, Mask, QuarterKind, Transform};
use crate::diagnostic::{Result, error};

/// A quarter that the art supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// The layout's cell that holds it.
    pub(crate) cell: usize,
    /// The corner that it serves. In a blob tile, this is also where it lies once the tile is transformed.
    pub(crate) corner: Corner,
    /// What it is drawn as.
    pub(crate) kind: QuarterKind,
    /// What is done to the cell to make it fit that corner.
    pub(crate) transform: Transform,
}

#[derive(Debug)]
pub(crate) struct Recipe {
    /// Each is used, and none stands twice.
    pub(crate) parts: Vec<Part>,
    /// For each blob and corner, a place in `parts`.
    pub(crate) tiles: [[usize; 4]; 47],
    /// Whether some quarter is taken from a part of another kind.
    pub(crate) has_stand_ins: bool,
    /// For corner art, its 16 tiles by [`corner_index`](super::corner_index). Its parts are whole tiles too.
    pub(crate) corner_tiles: Option<[CornerTile; 16]>,
}

impl Recipe {
    pub(super) fn of(layout: &Layout) -> Result<Self> {
        Self::using(layout, |_, _| true)
    }

    /// The recipe in which a tile takes quarters only from the cells that `may_use` allows it.
    pub(crate) fn using(layout: &Layout, may_use: impl Fn(Blob, usize) -> bool) -> Result<Self> {
        let corner_tiles = (layout.unit == Unit::Corners).then(|| corners::corner_tiles(layout)).transpose()?;
        let mut has_stand_ins = false;
        let (mut parts, mut tiles, mut missing) = (Vec::new(), [[0; 4]; 47], Vec::new());
        for corner in Corner::ALL {
            let offers = QuarterKind::ALL.map(|kind| offers(layout, corner, kind));
            let first = parts.len();
            for blob in Blob::ALL {
                let look = layout.tile_for(blob);
                let wanted = look.mask().quarter(corner);
                let nearest = |kind: QuarterKind| {
                    let allowed = offers[kind as usize].iter().filter(|part| may_use(look, part.cell));
                    allowed.min_by_key(|part| distance(layout, part, look)).copied()
                };
                let Some(part) = nearest(wanted).or_else(|| nearest(stand_in(wanted)?)) else {
                    missing.push((wanted as usize, corner as usize));
                    continue;
                };
                has_stand_ins |= part.kind != wanted;
                let place = (first..parts.len()).find(|&place| parts[place] == part).unwrap_or(parts.len());
                if place == parts.len() {
                    parts.push(part);
                }
                tiles[blob.index()][corner as usize] = place;
            }
        }
        if missing.is_empty() {
            return Ok(Self { parts, tiles, has_stand_ins, corner_tiles });
        }
        missing.sort_unstable();
        missing.dedup();
        let name =
            |&(kind, corner): &(usize, usize)| format!("{:?} {}", Corner::ALL[corner], QuarterKind::ALL[kind].key());
        let missing: Vec<_> = missing.iter().map(name).collect();
        Err(error!("{} cannot supply every quarter; add cells that hold {}", layout.name(), missing.join(", ")))
    }

    /// The parts that make a tile, by corner.
    pub(crate) fn parts_of(&self, blob: Blob) -> [&Part; 4] {
        self.tiles[blob.index()].map(|place| &self.parts[place])
    }
}

fn stand_in(kind: QuarterKind) -> Option<QuarterKind> {
    match kind {
        QuarterKind::Inner => Some(QuarterKind::Solid),
        QuarterKind::Solid => Some(QuarterKind::Inner),
        _ => None,
    }
}

/// Lower for a part whose tile is more like the wanted one. Sides count before corners.
fn distance(layout: &Layout, part: &Part, wanted: Blob) -> (u32, u32) {
    let differing = layout.tile_of(part).map_or(0, |drawn| drawn.mask().0 ^ wanted.mask().0);
    ((differing & Mask::SIDES).count_ones(), differing.count_ones())
}

/// The allowed cell that a tile would take one of its quarters from, if any holds that kind of quarter as it is drawn.
pub(crate) fn nearest_tile(
    layout: &Layout,
    blob: Blob,
    corner: Corner,
    may_use: impl Fn(usize) -> bool,
) -> Option<usize> {
    let offers = offers(layout, corner, blob.mask().quarter(corner));
    let allowed = offers.iter().filter(|part| part.transform == Transform::IDENTITY && may_use(part.cell));
    allowed.min_by_key(|part| distance(layout, part, blob)).map(|part| part.cell)
}

/// The parts that show this kind at this corner: those drawn so, in reading order, and then derived ones.
fn offers(layout: &Layout, corner: Corner, kind: QuarterKind) -> Vec<Part> {
    let part = |(cell, transform)| Part { cell, corner, kind, transform };
    match layout.unit {
        Unit::Tiles => {
            let parts =
                layout.transforms().flat_map(|transform| (0..layout.cells.len()).map(move |cell| (cell, transform)));
            let shows_kind = |part: &Part| layout.tile_of(part).is_some_and(|blob| blob.mask().quarter(corner) == kind);
            parts.map(part).filter(shows_kind).collect()
        }
        Unit::Quarters => quarters_for(layout, corner, kind).into_iter().map(part).collect(),
        Unit::Corners => corners::drawn(layout, corner_tile_for(corner, kind)).into_iter().map(part).collect(),
    }
}

/// The cells of a layout of quarters that can serve as this one, each with what has to be done to it.
fn quarters_for(layout: &Layout, corner: Corner, kind: QuarterKind) -> Vec<(usize, Transform)> {
    let (mut drawn, mut derived) = (Vec::new(), Vec::new());
    for (index, &cell) in layout.cells.iter().enumerate() {
        let Cell::Quarter(serves, held) = cell else { continue };
        if held == kind && serves[corner as usize] {
            drawn.push((index, Transform::IDENTITY));
        }
        if let (Some(derive), Some(own)) = (layout.derive, Corner::ALL.into_iter().find(|&own| serves[own as usize])) {
            derived.extend(derive.transform((own, held), (corner, kind)).map(|transform| (index, transform)));
        }
    }
    drawn.extend(derived);
    drawn
}
