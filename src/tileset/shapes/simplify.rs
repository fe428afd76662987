//! Leaving out the points of a contour that hardly matter, without letting it cross itself.

use super::Contour;
use crate::drawing::edges;

type Point = (i32, i32);

/// The most corners that one edge may stand for, which keeps the work linear on ragged art.
const REACH: usize = 64;

/// Points on seams stay: `seams` has a bit for each that a point lies on. The tolerance is lowered whenever it would
/// spoil the shape.
pub(super) fn simplify(contour: &[Point], seams: impl Fn(Point) -> u8, tolerance: f64) -> Contour {
    let mut fixed: Vec<_> = (0..contour.len()).filter(|&i| seams(contour[i]) != 0).collect();
    if fixed.is_empty() {
        // One point must stay to start from, and the end of the longest edge is sure to be a real corner.
        fixed.extend(edges(contour).enumerate().max_by_key(|&(_, (a, b))| dot(a, b, b)).map(|(i, _)| i));
    }
    let twice = contour.repeat(2);
    let within = |tolerance: f64| {
        let ends = fixed.iter().skip(1).copied().chain([fixed[0] + contour.len()]);
        let paths = fixed.iter().zip(ends).map(|(&start, end)| &twice[start..=end]);
        let thinned = paths.flat_map(|path| thin(path, seams(path[0]) & seams(path[path.len() - 1]) != 0, tolerance));
        corners_of(&thinned.collect::<Contour>())
    };
    let is_sound = |polygon: &Contour| 4 * double_area(polygon) >= 3 * double_area(contour) && is_simple(polygon);
    [1.0, 0.75, 0.5, 0.25]
        .into_iter()
        .map(|part| within(part * tolerance))
        .find(is_sound)
        .unwrap_or_else(|| contour.to_vec())
}

/// Without the points where it runs straight on.
fn corners_of(polygon: &[Point]) -> Contour {
    let afters = polygon.iter().cycle().skip(2);
    let turns = |&((before, point), &after): &((Point, Point), &Point)| {
        cross(point, before, after) != 0 || dot(point, before, after) >= 0
    };
    edges(polygon).zip(afters).filter(turns).map(|((_, point), _)| point).collect()
}

/// The cheapest choice of a path's points, less its last. An edge costs its price and the area that it gets wrong,
/// so straight stretches stay exact while tufts and notches are not worth their points.
fn thin(path: &[Point], returns_to_its_seam: bool, tolerance: f64) -> Contour {
    let (last, limit) = (path.len() - 1, tolerance * tolerance);
    // For each point, the least cost of reaching it and the point before it on that way.
    let mut best = vec![(f64::INFINITY, 0); path.len()];
    best[0].0 = 0.0;
    for start in 0..last {
        for end in start + 1..=last.min(start + REACH) {
            let stretch = &path[start..=end];
            let stray =
                stretch.iter().map(|&point| squared_distance(point, path[start], path[end])).fold(0.0, f64::max);
            if stray > 4.0 * limit {
                break;
            }
            // An edge along the seam would close a gap that the neighbour may leave open.
            let closes_gap = returns_to_its_seam && last > 1 && (start, end) == (0, last);
            if stray > limit || closes_gap || path[start] == path[end] {
                continue;
            }
            let is_at_seam = path[0] != path[last] && (start == 0) != (end == last);
            let cost = best[start].0 + wrong_area(stretch) + price(path[start], path[end], is_at_seam, tolerance);
            if cost < best[end].0 {
                best[end] = (cost, start);
            }
        }
    }
    let way_back = std::iter::successors(Some(best[last].1), |&point| (point > 0).then(|| best[point].1));
    let mut kept: Contour = way_back.map(|point| path[point]).collect();
    kept.reverse();
    kept
}

/// In square pixels. Characters catch on steps and wobble on slopes, so those cost more than floors and walls. A short
/// slope rounds a corner off, but at a seam it is a step.
fn price(a: Point, b: Point, is_at_seam: bool, tolerance: f64) -> f64 {
    let (run, rise) = (f64::from(a.0.abs_diff(b.0)), f64::from(a.1.abs_diff(b.1)));
    let is_slope = run.min(rise) > 0.0;
    let is_step = run.max(rise) <= tolerance && (is_at_seam || !is_slope);
    let extra = match (is_step, is_slope) {
        (true, _) => 4.0 * tolerance,
        (false, true) => run.max(rise) / 4.0,
        (false, false) => 0.0,
    };
    tolerance * (tolerance + extra)
}

/// Between a path and the straight line from its start to its end, on either side.
fn wrong_area(path: &[Point]) -> f64 {
    let (first, last) = (path[0], path[path.len() - 1]);
    let strip = |edge: &[Point]| {
        let width = (dot(first, edge[1], last) - dot(first, edge[0], last)).abs() as f64;
        let [from, to] = [edge[0], edge[1]].map(|point| cross(first, last, point) as f64);
        let sum = from.abs() + to.abs();
        // An edge that crosses the line leaves two triangles.
        width * if from * to < 0.0 { (from * from + to * to) / sum } else { sum } / 2.0
    };
    path.windows(2).map(strip).sum::<f64>() / dot(first, last, last) as f64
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

/// Of the vectors from `origin` to `a` and to `b`.
fn dot(origin: Point, a: Point, b: Point) -> i64 {
    i64::from((a.0 - origin.0) * (b.0 - origin.0) + (a.1 - origin.1) * (b.1 - origin.1))
}

fn cross(origin: Point, a: Point, b: Point) -> i64 {
    i64::from((a.0 - origin.0) * (b.1 - origin.1) - (a.1 - origin.1) * (b.0 - origin.0))
}
