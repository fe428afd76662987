//! A few pixels of each quarter, which are enough to confirm a layout on ordinary art without scoring it.

use super::block::{Claim, claims, each_side, side_of};
use super::colour::{difference, mean_colour, premultiplied};
use super::outline::could_be_corner_art;
use crate::autotile::QuarterKind;
use crate::layout::{Layout, Unit};
use crate::raster::{Picture, Rect, Rgba};

/// The least difference between open and joined borders that counts as plain.
const PLAIN: u32 = 24;
/// With fewer cells, inner corners are not drawn often enough to be swapped with solid ones unnoticed.
const MANY_CELLS: usize = 16;

/// Whether every open border plainly differs from every joined one that faces the same way. `false` says nothing
/// against the layout. The arguments are those of [`Sampler::block`](super::Sampler::block).
pub(crate) fn is_plainly_right(
    picture: &Picture,
    layout: &Layout,
    cell_at: impl Fn(usize) -> Rect,
    quarters: [Rect; 4],
) -> bool {
    // Three by three wall blocks have the borders of one.
    if layout.unit == Unit::Tiles && layout.cells.len() == 4 {
        return false;
    }
    let claims = claims(layout, cell_at, quarters);
    let could_be_corner_art = could_be_corner_art(layout);
    let mut classes = [Vec::with_capacity(layout.cells.len()), Vec::with_capacity(layout.cells.len())];
    for (corner, axis) in each_side() {
        let at_corner = || claims.iter().filter(|claim| claim.corner == corner);
        let is_joined = |claim: &Claim| claim.kind.joins(corner, side_of(corner, axis));
        if layout.unit != Unit::Corners {
            classes.iter_mut().for_each(Vec::clear);
            for claim in at_corner() {
                classes[usize::from(is_joined(claim))].push(by_middle_of_side(picture, claim, axis, 0));
                // In blob art, the terrain has begun this far inside an edge.
                if claim.kind != QuarterKind::Outer && !is_joined(claim) && could_be_corner_art {
                    classes[1].push(by_middle_of_side(picture, claim, axis, 5));
                }
            }
            if !are_apart(&classes) {
                return false;
            }
        }
        if axis == 0 && (layout.unit == Unit::Corners || layout.cells.len() >= MANY_CELLS) {
            classes.iter_mut().for_each(Vec::clear);
            for claim in at_corner().filter(|claim| {
                layout.unit == Unit::Corners || matches!(claim.kind, QuarterKind::Inner | QuarterKind::Solid)
            }) {
                classes[usize::from(claim.kind == QuarterKind::Solid)].push(premultiplied(claim.pixel(picture, 0, 0)));
            }
            if classes.iter().all(|class| !class.is_empty()) && !are_apart(&classes) {
                return false;
            }
        }
    }
    true
}

/// The colour beside the middle of the tile's side, so many eighths of the quarter inside it.
fn by_middle_of_side(picture: &Picture, claim: &Claim, axis: usize, eighths: u32) -> Rgba {
    let size = claim.size();
    let pixel = |back: u32| match axis {
        0 => claim.pixel(picture, (size.width - 1).saturating_sub(back), size.height * eighths / 8),
        _ => claim.pixel(picture, size.width * eighths / 8, (size.height - 1).saturating_sub(back)),
    };
    mean_colour([0, 1, 2].map(|back| premultiplied(pixel(back))))
}

/// Whether each colour is much nearer to the mean of its own class than to that of the other.
fn are_apart(classes: &[Vec<Rgba>; 2]) -> bool {
    let means = classes.each_ref().map(|class| mean_colour(class.iter().copied()));
    (0..2).all(|own| {
        let distances = |colour: &Rgba| [own, 1 - own].map(|class| difference(&[*colour], &[means[class]]));
        !classes[own].is_empty() && classes[own].iter().map(distances).all(|[near, far]| far > 2 * near + PLAIN)
    })
}
