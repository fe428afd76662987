//! The arithmetic of polygons that composing, tracing, importing and exporting share.

/// Each point with the next, and the last with the first.
pub(crate) fn edges<Point: Copy>(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Twice a polygon's area, which is negative if it runs counterclockwise on the screen.
pub(crate) fn double_area(polygon: &[(f64, f64)]) -> f64 {
    edges(polygon).map(|(from, to)| from.0 * to.1 - to.0 * from.1).sum()
}

/// A length to a thousandth of a pixel. Tiled saves no more digits than these, and sines differ between machines in
/// their last ones, while packs must not. Adding zero takes the sign off a negative zero.
pub(crate) fn rounded(length: f64) -> f64 {
    (length * 1000.0).round() / 1000.0 + 0.0
}
