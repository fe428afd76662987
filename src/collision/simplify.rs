//! Leaving out the points of a contour that hardly matter, without letting it cross itself.

use super::Polygon;

type Point = (i32, i32);

/// Ramer, Douglas and Peucker's method between the fixed points, with less tolerance whenever that spoils the shape.
pub(super) fn simplify(contour: &[Point], is_fixed: impl Fn(&Point) -> bool, tolerance: f64) -> Polygon {
    let mut fixed: Vec<_> = (0..contour.len()).filter(|&i| is_fixed(&contour[i])).collect();
    if fixed.is_empty() {
        fixed.push(0);
    }
    let twice = contour.repeat(2);
    let within = |tolerance: f64| {
        let ends = fixed.iter().skip(1).copied().chain([fixed[0] + contour.len()]);
        let mut polygon = Vec::new();
        fixed.iter().zip(ends).for_each(|(&start, end)| thin(&twice[start..=end], tolerance, &mut polygon));
        polygon
    };
    let is_sound = |polygon: &Polygon| 4 * double_area(polygon) >= 3 * double_area(contour) && is_simple(polygon);
    [tolerance, 0.75 * tolerance, 0.5 * tolerance]
        .into_iter()
        .map(within)
        .find(is_sound)
        .unwrap_or_else(|| contour.to_vec())
}

/// Adds the points of a path that matter, less its last.
fn thin(path: &[Point], tolerance: f64, kept: &mut Polygon) {
    let (first, last) = (path[0], path[path.len() - 1]);
    let distances = (1..path.len() - 1).map(|i| (squared_distance(path[i], first, last), i));
    match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((distance, farthest)) if distance > tolerance * tolerance => {
            thin(&path[..=farthest], tolerance, kept);
            thin(&path[farthest..], tolerance, kept);
        }
        _ => kept.push(first),
    }
}

/// From a point to a segment.
fn squared_distance(point: Point, a: Point, b: Point) -> f64 {
    match (dot(a, point, b), dot(a, b, b)) {
        (..=0, _) => dot(a, point, point) as f64,
        (along, length) if along >= length => dot(b, point, point) as f64,
        (_, length) => cross(a, b, point).pow(2) as f64 / length as f64,
    }
}

/// Positive for a polygon that runs clockwise on the screen.
pub(super) fn double_area(polygon: &[Point]) -> i64 {
    edges(polygon).map(|(a, b)| cross((0, 0), a, b)).sum()
}

fn is_simple(polygon: &[Point]) -> bool {
    let straddles =
        |(a, b): (Point, Point), (c, d): (Point, Point)| cross(a, b, c).signum() * cross(a, b, d).signum() < 0;
    edges(polygon).enumerate().all(|(i, own @ (a, b))| {
        edges(polygon).enumerate().all(|(j, other @ (c, _))| {
            let touches = j != i && j != (i + 1) % polygon.len() && cross(a, b, c) == 0 && dot(c, a, b) <= 0;
            !(touches || straddles(own, other) && straddles(other, own))
        })
    })
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Of the vectors from `origin` to `a` and to `b`.
fn dot(origin: Point, a: Point, b: Point) -> i64 {
    i64::from((a.0 - origin.0) * (b.0 - origin.0) + (a.1 - origin.1) * (b.1 - origin.1))
}

fn cross(origin: Point, a: Point, b: Point) -> i64 {
    i64::from((a.0 - origin.0) * (b.1 - origin.1) - (a.1 - origin.1) * (b.0 - origin.0))
}
