//! Laying a cell that was painted from above onto a diamond, and hanging its sides below it.

use super::quarters_in;
use super::silhouette::{OUTLINE_SHADE, shaded};
use crate::autotile::Side;
use crate::drawing::CellShape;
use crate::layout::Cell;
use crate::raster::{CLEAR, Picture, Rgba};

/// How far a side that faces south, and one that faces east, go towards black.
pub(super) const SOUTH_SHADE: f32 = -0.28;
const EAST_SHADE: f32 = -0.46;

/// What a block's sides are made of.
pub(super) struct Sides<'a> {
    pub(super) fill: &'a Picture,
    pub(super) is_outlined: bool,
}

/// The lowest pixel of ground in a column so far, and the way that the side below it faces.
#[derive(Clone, Copy)]
struct Ledge {
    y: u32,
    faces: Side,
}

pub(super) fn projected(flat: &Picture, content: Cell, shape: CellShape, sides: &Sides<'_>) -> Picture {
    let size = shape.tile();
    let mut ledges = vec![None; size.width as usize];
    // Pixels are made from the top down, so each column's ledge is known before what hangs from it.
    Picture::from_fn(size, |x, y| {
        let ledge = &mut ledges[x as usize];
        let ground = flat_pixel(flat, shape, x, y).map_or(CLEAR, |(x, y)| flat.pixel(x, y));
        if ground[3] > 0 {
            *ledge = side_below(flat, content, shape, x, y).map(|faces| Ledge { y, faces });
            return ground;
        }
        match *ledge {
            Some(ledge) if y - ledge.y <= shape.overhang => sides.pixel(x, y - ledge.y, shape.overhang, ledge.faces),
            _ => CLEAR,
        }
    })
}

impl Sides<'_> {
    /// `depth` counts from 1 below the ground.
    fn pixel(&self, x: u32, depth: u32, skirt: u32, faces: Side) -> Rgba {
        let size = self.fill.size();
        let shade = match faces {
            _ if self.is_outlined && depth == skirt => OUTLINE_SHADE,
            Side::S => SOUTH_SHADE,
            _ => EAST_SHADE,
        };
        shaded(self.fill.pixel(x % size.width, (depth - 1) % size.height), shade)
    }
}

/// The pixel of the flat cell that a pixel of the projected one shows, if it is on the ground.
fn flat_pixel(flat: &Picture, shape: CellShape, x: u32, y: u32) -> Option<(u32, u32)> {
    shape.ground_quarter(x, y)?;
    let (east, south, side) = shape.on_ground(x, y);
    let along = |position: i64, length: u32| (position * i64::from(length) / side) as u32;
    Some((along(east, flat.size().width), along(south, flat.size().height)))
}

/// The way that a side below this pixel would face. There is none where the cell joins the one in front, which hides it.
fn side_below(flat: &Picture, content: Cell, shape: CellShape, x: u32, y: u32) -> Option<Side> {
    if !shape.is_isometric() {
        return is_open(content, Side::S).then_some(Side::S);
    }
    let is_at_bottom = shape.ground_quarter(x, y + 1).is_none();
    let faces_south = if is_at_bottom { x < shape.ground.width / 2 } else { ends_to_the_south(flat, shape, x, y) };
    let side = if faces_south { Side::S } else { Side::E };
    is_open(content, side).then_some(side)
}

/// Whether the terrain at a pixel ends no later towards the south than towards the east.
fn ends_to_the_south(flat: &Picture, shape: CellShape, x: u32, y: u32) -> bool {
    const REACH: u32 = 4;
    let Some((x, y)) = flat_pixel(flat, shape, x, y) else { return true };
    let (right, bottom) = (flat.size().width - 1, flat.size().height - 1);
    let clear_to_south = (1..=REACH).filter(|step| flat.pixel(x, bottom.min(y + step))[3] == 0).count();
    let clear_to_east = (1..=REACH).filter(|step| flat.pixel(right.min(x + step), y)[3] == 0).count();
    clear_to_south >= clear_to_east
}

/// A corner tile always has its sides, since its outline may leave it anywhere.
fn is_open(content: Cell, side: Side) -> bool {
    matches!(content, Cell::Dual(_)) || quarters_in(content).iter().any(|&(corner, kind)| !kind.joins(corner, side))
}
