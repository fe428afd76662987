//! The one rule that says, for any layout, where each quarter of the 47 tiles is drawn.

use super::{Cell, Derive, Layout, Unit};
use crate::autotile::{Blob, Corner, Direction, Mask, QuarterKind, Transform};
use crate::diagnostic::{Result, error};

/// A quarter that the art supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    /// The layout's cell that holds it.
    pub(crate) cell: usize,
    /// The corner that it serves. If the cell is a whole tile, this is also where in the tile it lies.
    pub(crate) corner: Corner,
    /// What it is drawn as.
    pub(crate) kind: QuarterKind,
    /// What is done to the drawing to make it fit that corner.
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
}

impl Recipe {
    pub(super) fn of(layout: &Layout) -> Result<Self> {
        Self::using(layout, |_, _| true)
    }

    /// The recipe in which a tile takes quarters only from the cells that `may_use` allows it.
    pub(crate) fn using(layout: &Layout, may_use: impl Fn(Blob, usize) -> bool) -> Result<Self> {
        if layout.unit == Unit::Corners {
            return Err(error!("{} is a dual grid, which can be written but not read", layout.name()));
        }
        let (mut parts, mut tiles, mut missing) = (Vec::new(), [[0; 4]; 47], Vec::new());
        for corner in Corner::ALL {
            let offers = QuarterKind::ALL.map(|kind| offers(layout, corner, kind));
            let first = parts.len();
            for blob in Blob::ALL {
                let wanted = blob.mask().quarter(corner);
                let nearest = |kind: QuarterKind| {
                    let allowed = offers[kind as usize].iter().filter(|part| may_use(blob, part.cell));
                    allowed.min_by_key(|part| distance(layout.cells[part.cell], blob)).copied()
                };
                let Some(part) = nearest(wanted).or_else(|| nearest(stand_in(wanted)?)) else {
                    missing.push((wanted as usize, corner as usize));
                    continue;
                };
                let place = (first..parts.len()).find(|&place| parts[place] == part).unwrap_or(parts.len());
                if place == parts.len() {
                    parts.push(part);
                }
                tiles[blob.index()][corner as usize] = place;
            }
        }
        if missing.is_empty() {
            let is_drawn = |corner, kind| parts.iter().any(|part| (part.corner, part.kind) == (corner, kind));
            let has_stand_ins =
                !Corner::ALL.into_iter().all(|corner| QuarterKind::ALL.into_iter().all(|kind| is_drawn(corner, kind)));
            return Ok(Self { parts, tiles, has_stand_ins });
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

/// Lower for a drawn tile that is more like the wanted one. Sides count before corners.
fn distance(drawn: Cell, wanted: Blob) -> (u32, u32) {
    let differing = drawn.mask().map_or(0, |drawn| drawn.0 ^ wanted.mask().0);
    ((differing & Mask::SIDES).count_ones(), differing.count_ones())
}

/// The allowed cell that a tile would take one of its quarters from, if any holds that kind of quarter.
pub(crate) fn nearest_tile(
    layout: &Layout,
    blob: Blob,
    corner: Corner,
    may_use: impl Fn(usize) -> bool,
) -> Option<usize> {
    let cells = offers(layout, corner, blob.mask().quarter(corner)).into_iter().map(|part| part.cell);
    cells.filter(|&cell| may_use(cell)).min_by_key(|&cell| distance(layout.cells[cell], blob))
}

/// The parts that show this kind at this corner: those drawn so, in reading order, and then derived ones.
fn offers(layout: &Layout, corner: Corner, kind: QuarterKind) -> Vec<Part> {
    let part = |cell, transform| Part { cell, corner, kind, transform };
    let cells = || layout.cells.iter().enumerate();
    let drawn = cells().filter(|(_, cell)| match **cell {
        Cell::Tile(blob) => blob.mask().quarter(corner) == kind,
        Cell::Quarter(serves, drawn) => drawn == kind && serves[corner as usize],
        Cell::Unused | Cell::Dual(_) => false,
    });
    let derived = cells().filter_map(|(index, cell)| {
        let (Unit::Quarters(Some(derive)), Cell::Quarter(serves, drawn)) = (layout.unit, *cell) else { return None };
        let own = Corner::ALL.into_iter().find(|&own| serves[own as usize])?;
        Some(part(index, derive.transform((own, drawn), (corner, kind))?))
    });
    drawn.map(|(index, _)| part(index, Transform::IDENTITY)).chain(derived).collect()
}

impl Derive {
    /// What makes one quarter out of another, if anything does.
    fn transform(self, from: (Corner, QuarterKind), to: (Corner, QuarterKind)) -> Option<Transform> {
        if self == Self::Mirror {
            let (across, down) = (from.0.is_east() != to.0.is_east(), from.0.is_south() != to.0.is_south());
            return (from.1 == to.1).then(|| Transform::new(across != down, 2 * u8::from(down)));
        }
        // An edge turns with its open side and a corner with its point; the fill stays upright.
        let facing = |(corner, kind): (Corner, QuarterKind)| match kind {
            QuarterKind::VerticalEdge => (QuarterKind::HorizontalEdge, corner.horizontal().direction()),
            QuarterKind::HorizontalEdge => (kind, corner.vertical().direction()),
            QuarterKind::Outer | QuarterKind::Inner => (kind, corner.diagonal()),
            QuarterKind::Solid => (kind, Direction::N),
        };
        let (from, to) = (facing(from), facing(to));
        (from.0 == to.0).then(|| Transform::new(false, (8 + to.1 as u8 - from.1 as u8) / 2))
    }
}
