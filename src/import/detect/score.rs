//! How well a block's pixels bear out what a layout says of them.
//!
//! Each measure sets quarters that should look alike against quarters that should not, so none depends on the art's
//! colours or style. A ratio is near 0 when the layout is right, and near 1 when it explains nothing.

use super::pieces::{Piece, Pieces, has_blank_cell};
use super::swatch::{Patch, Swatch};
use crate::autotile::{Corner, QuarterKind};

/// A difference too slight to be seen. Added to both terms of a ratio, it makes flat pictures prove nothing.
const FAINT: f32 = 2.0;
/// Above this ratio, further measures are not worth taking.
const HOPELESS: f32 = 0.8;
/// Below this misfit, a layout explains most of a block.
const PLAUSIBLE: f32 = 0.05;
/// The most quarters of one class that a quarter is compared with.
const PARTNERS: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// Lower is better.
    pub(crate) misfit: f32,
    /// Whether every measure speaks for the layout, and no part of the block against it.
    pub(crate) is_sound: bool,
}

impl Score {
    pub(super) fn of(pieces: &Pieces) -> Self {
        let sides = sides(pieces);
        let (likeness, contrast) = (ratio(&sides), mean(sides.iter().map(|side| side.unlike)));
        if likeness > HOPELESS {
            return Self { misfit: likeness, is_sound: false };
        }
        let (fill, seams, texture) = (fill(pieces), seams(pieces), texture(pieces));
        let evenness = (texture + FAINT) / (contrast + FAINT);
        let is_supported = likeness < 0.55 && evenness < 0.7 && fill < 1.0 && seams < 1.0 && fill * seams < 0.7;
        let is_contradicted = || {
            has_blank_cell(pieces)
                || has_stray_cell(&sides)
                || has_stray_side(&sides, contrast)
                || has_unexplained_direction(&sides, texture)
                || has_stray_corner(pieces)
                || has_notched_fill(pieces)
        };
        Self { misfit: likeness * evenness * fill * seams, is_sound: is_supported && !is_contradicted() }
    }

    pub(super) fn is_hopeless(self) -> bool {
        self.misfit > HOPELESS
    }

    /// Whether the layout explains most of the block, though some part may speak against it.
    pub(super) fn is_plausible(self) -> bool {
        self.is_sound || self.misfit < PLAUSIBLE
    }

    /// The score of two blocks together.
    pub(super) fn worse(self, other: Self) -> Self {
        Self { misfit: self.misfit.max(other.misfit), is_sound: self.is_sound && other.is_sound }
    }
}

/// One quarter's distances to those that it should resemble, and to those that it should not.
#[derive(Clone, Copy)]
struct Trial {
    cell: usize,
    kind: QuarterKind,
    /// Trials of one cell in one group look at the same part of it.
    group: usize,
    alike: f32,
    nearest_alike: f32,
    unlike: f32,
}

/// Compares each piece with the partners of its own class, and with those of the other.
fn trials(
    group: usize,
    pieces: &[Piece],
    partners: &[Piece],
    class: impl Fn(&Piece) -> Option<bool>,
    distance: impl Fn(&Swatch, &Swatch) -> f32,
) -> impl Iterator<Item = Trial> {
    let classes = [false, true].map(|of| partners.iter().filter(|piece| class(piece) == Some(of)).collect::<Vec<_>>());
    pieces.iter().filter_map(move |piece| {
        let own = class(piece)?;
        let to = |class: bool| measure(piece, &classes[usize::from(class)], &distance);
        let ((alike, nearest_alike), (unlike, _)) = (to(own)?, to(!own)?);
        Some(Trial { cell: piece.cell, kind: piece.kind, group, alike, nearest_alike, unlike })
    })
}

/// The mean and the least distance to a few partners in other cells, if there are any.
fn measure(piece: &Piece, partners: &[&Piece], distance: impl Fn(&Swatch, &Swatch) -> f32) -> Option<(f32, f32)> {
    let step = partners.len().div_ceil(PARTNERS).max(1);
    let (mut sum, mut least, mut count, mut place) = (0.0, f32::MAX, 0.0, piece.cell % step);
    while let Some(partner) = partners.get(place) {
        if partner.cell != piece.cell {
            let distance = distance(piece.swatch, partner.swatch);
            (sum, least, count) = (sum + distance, least.min(distance), count + 1.0);
        }
        place += step;
    }
    (count > 0.0).then_some((sum / count, least))
}

fn each_side() -> impl Iterator<Item = (Corner, usize)> {
    Corner::ALL.into_iter().flat_map(|corner| [(corner, 0), (corner, 1)])
}

/// Open sides should look like other open sides that face the same way, and joined ones like joined ones.
fn sides(pieces: &Pieces) -> Vec<Trial> {
    let of_side = |(corner, axis): (Corner, usize)| {
        let (pieces, side) = (&pieces[corner as usize], [corner.vertical(), corner.horizontal()][axis]);
        let distance = move |a: &Swatch, b: &Swatch| a.sides[axis].distance(&b.sides[axis]);
        trials(side as usize, pieces, pieces, move |piece| Some(piece.joins(axis)), distance)
    };
    each_side().flat_map(of_side).collect()
}

/// Joined sides should have the colours of the fill, more than open ones do.
fn fill(pieces: &Pieces) -> f32 {
    let from_fill = |is_joined: bool| {
        mean(each_side().flat_map(move |(corner, axis)| {
            let pieces = &pieces[corner as usize];
            let filled: Vec<_> = pieces.iter().filter(|piece| !piece.has_open_side()).collect();
            let distance = move |a: &Swatch, b: &Swatch| a.sides[axis].colour_distance(&b.core);
            let pieces = pieces.iter().filter(move |piece| piece.joins(axis) == is_joined);
            pieces.filter_map(move |piece| Some(measure(piece, &filled, distance)?.0))
        }))
    };
    (from_fill(true) + FAINT) / (from_fill(false) + FAINT)
}

/// Quarters that can meet in a map should match along their border, better than those that cannot.
fn seams(pieces: &Pieces) -> f32 {
    let mut seams = Vec::new();
    for (corner, axis) in each_side() {
        let across = [corner.above_or_below(), corner.beside()][axis];
        let (pieces, partners) = (&pieces[corner as usize], &pieces[across as usize]);
        let inward = |a: &Swatch, b: &Swatch| a.inward[axis].distance(&b.inward[axis]);
        seams.extend(trials(0, pieces, partners, |piece| Some(piece.joins(1 - axis)), inward));
        let outward = |a: &Swatch, b: &Swatch| a.outward[axis].distance(&b.outward[axis]);
        let is_solid = |piece: &Piece| piece.joins(axis).then_some(piece.kind == QuarterKind::Solid);
        seams.extend(trials(0, pieces, partners, is_solid, outward));
    }
    ratio(&seams)
}

/// How much the tiles differ at their centres, where all should show the same.
fn texture(pieces: &Pieces) -> f32 {
    mean(pieces.iter().flat_map(|pieces| {
        let partners: Vec<_> = pieces.iter().collect();
        pieces.iter().filter_map(move |piece| Some(measure(piece, &partners, |a, b| a.core.distance(&b.core))?.0))
    }))
}

/// A cell that resembles nothing, as a prop beside the terrain does.
fn has_stray_cell(sides: &[Trial]) -> bool {
    grouped(sides, |side| side.cell).iter().any(|cell| {
        // A lone tile is often a drawing of its own, such as a bush.
        let is_lone = cell.iter().all(|side| side.kind == QuarterKind::Outer);
        ratio(cell) > if is_lone { 0.8 } else { 0.62 }
    })
}

/// A side that is clearly open where it should be joined, or the reverse.
fn has_stray_side(sides: &[Trial], contrast: f32) -> bool {
    // The cap of a pipe or a road may reach as far as a joined side does.
    let is_cap = |side: &[Trial]| side.iter().all(|half| half.kind == QuarterKind::Outer);
    grouped(sides, |side| (side.cell, side.group)).iter().any(|side| !is_cap(side) && is_stray(side, contrast))
}

/// Sides that face one way and differ by more than texture, but not as the layout says.
fn has_unexplained_direction(sides: &[Trial], texture: f32) -> bool {
    grouped(sides, |side| side.group)
        .iter()
        .any(|sides| mean(sides.iter().map(|side| side.alike)) > 1.5 * texture + FAINT && ratio(sides) > 0.7)
}

/// A corner that is clearly notched where it should be solid, or the reverse.
fn has_stray_corner(pieces: &Pieces) -> bool {
    let is_solid = |piece: &Piece| (!piece.has_open_side()).then_some(piece.kind == QuarterKind::Solid);
    let of_corner =
        |corner: usize| trials(corner, &pieces[corner], &pieces[corner], is_solid, |a, b| a.tip.distance(&b.tip));
    let corners: Vec<_> = (0..pieces.len()).flat_map(of_corner).collect();
    let contrast = mean(corners.iter().map(|corner| corner.unlike));
    // If the notches are not where the layout puts them, each corner has one that stands out more than those do.
    let oddest = |corner: &Vec<Trial>| corner.iter().map(|trial| trial.nearest_alike).fold(0.0, f32::max);
    mean(grouped(&corners, |corner| corner.group).iter().map(oddest)) > 2.0 * contrast + FAINT
        || grouped(&corners, |corner| corner.cell).iter().any(|cell| is_stray(cell, contrast))
}

/// Solid corners that stand out from their tiles more than inner corners do. This tells the two apart in layouts
/// that hold only one of each.
fn has_notched_fill(pieces: &Pieces) -> bool {
    let notch = |kind: QuarterKind| {
        let mut swatches =
            pieces.iter().flatten().filter(|piece| piece.kind == kind).map(|piece| piece.swatch).peekable();
        let depth = |Swatch { tip, core, .. }: &Swatch| Patch::colour_distance(tip, core);
        swatches.peek().is_some().then(|| mean(swatches.map(depth)))
    };
    notch(QuarterKind::Solid).zip(notch(QuarterKind::Inner)).is_some_and(|(solid, inner)| solid > 1.2 * inner + FAINT)
}

/// Whether even the nearest of its own class is well farther than the other class.
fn is_stray(trials: &[Trial], contrast: f32) -> bool {
    mean(trials.iter().map(|trial| trial.nearest_alike - 1.5 * trial.unlike)) > 0.1 * contrast + FAINT
}

fn grouped<K: Ord>(trials: &[Trial], key: impl Fn(&Trial) -> K) -> Vec<Vec<Trial>> {
    let mut trials = trials.to_vec();
    trials.sort_by_key(&key);
    trials.chunk_by(|a, b| key(a) == key(b)).map(Vec::from).collect()
}

fn ratio(trials: &[Trial]) -> f32 {
    (mean(trials.iter().map(|trial| trial.alike)) + FAINT) / (mean(trials.iter().map(|trial| trial.unlike)) + FAINT)
}

/// Zero if there is nothing.
fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
