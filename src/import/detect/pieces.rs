//! The quarters that a block would hold if it were in some layout.

use rustc_hash::FxHashMap;

use super::swatch::Swatch;
use crate::autotile::{Corner, QuarterKind, Transform};
use crate::drawing::quarter_shown;
use crate::drawing::undo;
use crate::import::Grid;
use crate::layout::Layout;
use crate::raster::{Picture, Rect};

/// A quarter, and what the layout says that it shows.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) cell: usize,
    pub(super) kind: QuarterKind,
    pub(super) swatch: &'a Swatch,
}

impl Piece<'_> {
    /// Whether the terrain goes on past the tile's side: above or below on axis 0, beside on axis 1.
    pub(super) fn joins(&self, axis: usize) -> bool {
        !self.has_open_side() || self.kind == [QuarterKind::VerticalEdge, QuarterKind::HorizontalEdge][axis]
    }

    pub(super) fn has_open_side(&self) -> bool {
        !matches!(self.kind, QuarterKind::Inner | QuarterKind::Solid)
    }
}

/// By corner.
pub(super) type Pieces<'a> = [Vec<Piece<'a>>; 4];

/// Where a quarter lies, the corner that it serves, and what is done to it for that.
type Place = (Rect, Corner, Transform);

/// Samples each quarter once, however many layouts lay claim to it.
pub(super) struct Sampler<'a> {
    picture: &'a Picture,
    swatches: FxHashMap<Place, Box<Swatch>>,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(picture: &'a Picture) -> Self {
        Self { picture, swatches: FxHashMap::default() }
    }

    pub(super) fn pieces(&mut self, layout: &Layout, grid: &Grid, block: (u32, u32)) -> Pieces<'_> {
        let claims = claims(layout, grid, block);
        for &(_, _, place) in &claims {
            self.swatches.entry(place).or_insert_with(|| Box::new(sample(self.picture, place)));
        }
        let mut pieces = Pieces::default();
        for (cell, kind, place) in claims {
            pieces[place.1 as usize].push(Piece { cell, kind, swatch: &self.swatches[&place] });
        }
        pieces
    }
}

fn claims(layout: &Layout, grid: &Grid, block: (u32, u32)) -> Vec<(usize, QuarterKind, Place)> {
    let cell_at = |cell| grid.cell_at(layout, cell, block);
    if layout.holds_quarters() {
        let parts = layout.recipe().into_iter().flat_map(|recipe| &recipe.parts);
        return parts.map(|part| (part.cell, part.kind, (cell_at(part.cell), part.corner, part.transform))).collect();
    }
    let mut claims = Vec::with_capacity(4 * layout.cells.len());
    for (index, &cell) in layout.cells.iter().enumerate() {
        let at = cell_at(index);
        for position in Corner::ALL {
            if let Some((blob, corner)) = quarter_shown(cell, position) {
                let area = grid.cut.quarter(position).moved(at.x, at.y);
                claims.push((index, blob.mask().quarter(corner), (area, corner, Transform::IDENTITY)));
            }
        }
    }
    claims
}

fn sample(picture: &Picture, (area, corner, transform): Place) -> Swatch {
    let (right, bottom) = (area.size.width - 1, area.size.height - 1);
    Swatch::new(area.size, |x, y| {
        let (x, y) = (if corner.is_east() { right - x } else { x }, if corner.is_south() { bottom - y } else { y });
        let (x, y) = undo(transform, area.size, x, y);
        picture.pixel(area.x + x, area.y + y)
    })
}

/// Whether nothing can be seen in one of the cells that the layout uses.
pub(super) fn has_blank_cell(pieces: &Pieces) -> bool {
    let all = || pieces.iter().flatten();
    all().any(|piece| piece.swatch.is_blank && all().all(|other| other.cell != piece.cell || other.swatch.is_blank))
}
