//! The shapes and data of a tile that is composed from the tiles of an engine's file.

use super::{Drawing, Polygon, Traits, double_area, edges, quarter_shown};
use crate::autotile::{Corner, Mask};
use crate::layout::Cell;

type Point = (f64, f64);

/// One quarter of a composed tile.
struct Share<'a> {
    /// Of the drawn tile that it is cut from.
    traits: &'a Traits,
    /// Which quarter it is in that tile, and which in the composed one.
    from: Corner,
    to: Corner,
}

impl Drawing {
    /// What an engine's file says of a tile. A composed tile has the shapes of its quarters, so that a completed set has
    /// no holes in its collision, and the data that they agree on.
    pub(crate) fn traits_of(&self, tile: Cell, variant: u32) -> Option<Traits> {
        let (traits, cells) = (&self.region.traits, &self.layout.cells);
        if traits.is_empty() {
            return None;
        }
        let of_cell = |cell: usize| &traits[(variant as usize * cells.len() + cell) % traits.len()];
        if let Some(cell) = cells.iter().position(|&drawn| drawn == tile) {
            return Some(of_cell(cell).clone());
        }
        let (recipe, mut shares) = (self.recipe(), Vec::new());
        for to in Corner::ALL {
            let Some((blob, from)) = quarter_shown(tile, to) else { continue };
            let cell = match tile {
                // A diagonal tile is joined from the two that have one of its corners each.
                Cell::Dual(_) if self.is_corner_art() => {
                    cells.iter().position(|&drawn| drawn == Cell::Dual(Mask(to.diagonal().weight())))?
                }
                _ => recipe.parts_of(blob)[from as usize].cell,
            };
            shares.push(Share { traits: of_cell(cell), from, to });
        }
        let mut data = shares.first()?.traits.data.clone();
        data.retain(|name, datum| shares.iter().all(|share| share.traits.data.get(name) == Some(datum)));
        // A variant is as rare as its rarest quarter, but the first must always be there to pick.
        let rarest = shares.iter().map(|share| share.traits.weight).fold(f64::INFINITY, f64::min);
        let weight = if rarest == 0.0 && variant == 0 { 1.0 } else { rarest };
        Some(Traits { weight, shapes: self.shapes_of(tile, &shares), data })
    }

    fn shapes_of(&self, tile: Cell, shares: &[Share]) -> Vec<Polygon> {
        let (is_dual, first) = (matches!(tile, Cell::Dual(_)), &shares[0].traits.shapes);
        if !is_dual && !self.is_corner_art() && shares.iter().all(|share| share.traits.shapes == *first) {
            return first.clone();
        }
        let mut shapes = Vec::new();
        for share in shares {
            let (from, to) = (self.outline(share.from, false), self.outline(share.to, is_dual));
            for polygon in &share.traits.shapes {
                shapes.push(match (self.is_corner_art(), is_dual) {
                    (true, true) => polygon.clone(),
                    // A whole corner tile becomes the quarter.
                    (true, false) => moved(polygon, (0.0, 0.0), top_left(&to)),
                    (false, _) => moved(&clipped(polygon, &from), from[0], to[0]),
                });
            }
        }
        shapes.retain(|polygon| has_area(polygon));
        shapes
    }

    /// A quarter's four points, clockwise, in a blob tile or in a tile of the dual grid.
    fn outline(&self, corner: Corner, is_dual: bool) -> [Point; 4] {
        let (shape, area) =
            (self.region.blob_shape(), if is_dual { self.cut.dual() } else { self.cut }.quarter(corner));
        let (east, south) = (f64::from(corner.is_east()), f64::from(corner.is_south()));
        [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(across, down)| match shape.is_isometric() {
            true => shape.project((east + f64::from(across)) / 2.0, (south + f64::from(down)) / 2.0),
            false => (f64::from(area.x + across * area.size.width), f64::from(area.y + down * area.size.height)),
        })
    }
}

fn top_left(points: &[Point]) -> Point {
    points.iter().fold(points[0], |least, point| (least.0.min(point.0), least.1.min(point.1)))
}

fn moved(polygon: &[Point], from: Point, to: Point) -> Polygon {
    polygon.iter().map(|point| (point.0 + to.0 - from.0, point.1 + to.1 - from.1)).collect()
}

fn has_area(polygon: &[Point]) -> bool {
    double_area(polygon) > 0.01
}

/// The part of a polygon inside a convex outline, by the method of Sutherland and Hodgman.
fn clipped(polygon: &[Point], outline: &[Point]) -> Polygon {
    let mut inside = polygon.to_vec();
    for (start, end) in edges(outline) {
        let depth = |point: Point| double_area(&[start, end, point]);
        let mut kept = Polygon::new();
        for (from, to) in edges(&inside) {
            if depth(from) >= 0.0 {
                kept.push(from);
            }
            if depth(from) * depth(to) < 0.0 {
                let along = depth(from) / (depth(from) - depth(to));
                kept.push((from.0 + along * (to.0 - from.0), from.1 + along * (to.1 - from.1)));
            }
        }
        inside = kept;
    }
    inside
}
