//! Which pixels of a tile are solid, and the contours along their edges.

use std::collections::BTreeMap;

use super::Contour;
use super::samples::SampleGrid;
use super::simplify::{double_area, simplify};
use crate::autotile::{Corner, Direction, Side};

pub(super) struct Stencil {
    pub(super) size: SampleGrid,
    pub(super) solid: Vec<bool>,
}

impl Stencil {
    /// Says for each sample whether a path from one of `starts` leads to it, over samples that are all solid or all not.
    pub(super) fn reached(&self, starts: Vec<usize>, is_solid: bool) -> Vec<bool> {
        // Solid samples that touch at a corner are joined, so the others must not slip through between them.
        let steps = Direction::ALL.map(Direction::step).into_iter().filter(|&(dx, dy)| is_solid || dx * dy == 0);
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let (mut waiting, mut is_reached) = (starts, vec![false; self.solid.len()]);
        while let Some(place) = waiting.pop() {
            if self.solid[place] != is_solid || std::mem::replace(&mut is_reached[place], true) {
                continue;
            }
            for (dx, dy) in steps.clone() {
                let (x, y) = (place as i32 % width + dx, place as i32 / width + dy);
                if (0..width).contains(&x) && (0..height).contains(&y) {
                    waiting.push((y * width + x) as usize);
                }
            }
        }
        is_reached
    }

    /// The samples along half a side, from its corner on: how far along the side each lies, and its place in `solid`.
    pub(super) fn half_side(
        &self,
        corner: Corner,
        side: Side,
        middle: (u32, u32),
    ) -> impl Iterator<Item = (u32, usize)> {
        let (first, stride, middle, length, is_far) = match side {
            Side::N => (0, 1, middle.0, self.size.width, corner.is_east()),
            Side::S => ((self.size.height - 1) * self.size.width, 1, middle.0, self.size.width, corner.is_east()),
            Side::W => (0, self.size.width, middle.1, self.size.height, corner.is_south()),
            Side::E => (self.size.width - 1, self.size.width, middle.1, self.size.height, corner.is_south()),
        };
        (0..if is_far { length - middle } else { middle })
            .map(move |from_corner| if is_far { length - 1 - from_corner } else { from_corner })
            .map(move |along| (along, (first + along * stride) as usize))
    }

    /// The sides that join a neighbour stay exactly as they are. Enclosed holes cannot be reached, and specks would
    /// only trip a character, so both are dropped.
    pub(super) fn polygons(&mut self, joins: [bool; 4]) -> Vec<Contour> {
        self.bridge_diagonals(joins);
        let far = (self.size.width as i32, self.size.height as i32);
        let seams = |point| sides_at(point, far, joins);
        let tolerance = self.tolerance();
        let mut contours = self.contours();
        let largest = contours.iter().map(|contour| double_area(contour)).max().unwrap_or(0);
        let speck = largest.min((2.0 * tolerance * tolerance) as i64);
        contours.retain(|contour| {
            let area = double_area(contour);
            area > 0 && (area >= speck || contour.iter().any(|&point| seams(point) != 0))
        });
        contours.iter().map(|contour| simplify(contour, seams, tolerance)).collect()
    }

    /// How far an outline may stray. Two pixels pass over the tufts of pixel art, but are too many for tiny tiles.
    fn tolerance(&self) -> f64 {
        let side = f64::from(self.size.width.min(self.size.height));
        (side / 8.0).clamp(1.0, 2.0).max(side / 16.0)
    }

    pub(super) fn is_solid(&self, x: i32, y: i32) -> bool {
        (0..self.size.width as i32).contains(&x)
            && (0..self.size.height as i32).contains(&y)
            && self.solid[(y * self.size.width as i32 + x) as usize]
    }

    /// Where two pixels touch only at a corner, a contour would touch itself. The more inward gap beside them is filled.
    fn bridge_diagonals(&mut self, joins: [bool; 4]) {
        let (width, height) = (self.size.width as i32, self.size.height as i32);
        let mut waiting: Vec<_> = (0..height - 1).flat_map(|y| (0..width - 1).map(move |x| (x, y))).collect();
        while let Some((x, y)) = waiting.pop() {
            let [a, b, c, d] = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)];
            let gaps = match [a, b, c, d].map(|(x, y)| self.is_solid(x, y)) {
                [true, false, false, true] => [b, c],
                [false, true, true, false] => [a, d],
                _ => continue,
            };
            let depth = |(x, y): (i32, i32)| x.min(y).min(width - 1 - x).min(height - 1 - y);
            let freedom = |gap| (sides_at(gap, (width - 1, height - 1), joins) == 0, depth(gap));
            let (x, y) = gaps[usize::from(freedom(gaps[1]) > freedom(gaps[0]))];
            self.solid[(y * width + x) as usize] = true;
            waiting.extend([(x - 1, y - 1), (x, y - 1), (x - 1, y), (x, y)]);
        }
    }

    /// The corners of each contour: clockwise around what is solid, and the other way around holes.
    fn contours(&self) -> Vec<Contour> {
        let mut next = BTreeMap::new();
        for (x, y) in (0..self.size.height as i32)
            .flat_map(|y| (0..self.size.width as i32).map(move |x| (x, y)))
            .filter(|&(x, y)| self.is_solid(x, y))
        {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            for side in Side::ALL {
                let (dx, dy) = side.direction().step();
                if !self.is_solid(x + dx, y + dy) {
                    next.insert(corners[side as usize], corners[(side as usize + 1) % 4]);
                }
            }
        }
        let mut contours = Vec::new();
        // The least point of a contour is always one of its corners.
        while let Some((start, mut point)) = next.pop_first() {
            let (mut contour, mut before) = (vec![start], start);
            while let Some(after) = next.remove(&point) {
                if before.0 != after.0 && before.1 != after.1 {
                    contour.push(point);
                }
                (before, point) = (point, after);
            }
            contours.push(contour);
        }
        contours
    }
}

/// A bit for each joining side that a point lies on, of a rectangle from the origin to `far`.
fn sides_at((x, y): (i32, i32), far: (i32, i32), joins: [bool; 4]) -> u8 {
    let lies_on = [y == 0, x == far.0, y == far.1, x == 0];
    (0..4).filter(|&side| lies_on[side] && joins[side]).map(|side| 1 << side).sum()
}
