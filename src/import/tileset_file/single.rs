//! Taking a group apart into single terrains, each drawn on nothing or on one other.
//!
//! That can be done if no tile shows more than two things, and the pairs that occur form a tree. Its root is the
//! outside, or else a plain fill.

use std::collections::{BTreeMap, BTreeSet};

use super::{Marks, TerrainSet, Tile};
use crate::autotile::Mask;
use crate::layout::Matching;
use crate::tileset::MAX_DEPTH;

/// One terrain of a group, with the tiles that are its own.
#[derive(Clone, Debug)]
pub(crate) struct Single {
    /// Its number in the group.
    pub(crate) terrain: u8,
    /// The terrain that its tiles show beyond its outline.
    pub(crate) base: Option<u8>,
    pub(crate) matching: Matching,
    /// For each mask, its tiles in the file's order.
    pub(crate) tiles: BTreeMap<Mask, Vec<Tile>>,
    /// Whether the author marked no corner as this terrain, so that unmarked corners were taken for it.
    pub(crate) has_implied_corners: bool,
}

/// A terrain, or with `None` the outside.
type Ground = Option<u8>;
/// What each terrain lies on. The root has no entry.
type Bases = BTreeMap<u8, Ground>;

/// The terrains that have tiles of their own, with every base before what lies on it.
pub(super) fn separate(group: &TerrainSet, matching: Matching) -> Option<Vec<Single>> {
    let shown: Vec<_> = group.tiles.iter().map(|tile| grounds(tile.marks, matching)).collect::<Option<_>>()?;
    let pairs: BTreeSet<_> = shown.iter().copied().filter(|(a, b)| a != b).collect();
    let has_outside = pairs.iter().any(|pair| pair.0.is_none());
    if pairs.len() + 1 != group.terrains.len() + usize::from(has_outside) {
        return None;
    }
    let root = if has_outside { None } else { Some(likeliest_root(group, matching, &shown, &pairs)) };
    let (order, bases) = grow(root, &pairs);
    let depth = |terrain: u8| std::iter::successors(Some(terrain), |upper| *bases.get(upper)?).count() - 1;
    if order.last().is_some_and(|&highest| depth(highest) > MAX_DEPTH) {
        return None;
    }

    let mut singles = Vec::new();
    for terrain in order {
        let own = group.tiles.iter().zip(&shown).filter(|(_, pair)| upper(**pair, &bases) == Some(terrain));
        let own: Vec<_> = own.map(|(tile, _)| tile).collect();
        // A base with no tile of its own is only what the artist drew around the others.
        let base = bases.get(&terrain).copied().flatten();
        let base = base.filter(|&base| singles.iter().any(|single: &Single| single.terrain == base));
        if !own.is_empty() {
            singles.push(single(terrain, base, &own, matching)?);
        }
    }
    Some(singles)
}

/// The two things that a tile shows, lower number first, or the same twice. `None` if it shows more.
fn grounds(marks: Marks, matching: Matching) -> Option<(Ground, Ground)> {
    // A blob's corners are often left unmarked where they make no difference.
    let telling = if matching == Matching::Corners { !Mask::SIDES } else { Mask::SIDES };
    let marks = marks.counted_in(matching);
    let mut shown: BTreeSet<Ground> = marks.terrains().map(Some).collect();
    if marks.mask_of(None).0 & telling != 0 {
        shown.insert(None);
    }
    Some((*shown.first()?, *shown.last()?)).filter(|_| shown.len() <= 2)
}

/// The terrains in the order in which they are reached from a root, and what each lies on.
fn grow(root: Ground, pairs: &BTreeSet<(Ground, Ground)>) -> (Vec<u8>, Bases) {
    let (mut reached, mut bases) = (vec![root], Bases::new());
    let mut next = 0;
    while let Some(&base) = reached.get(next) {
        for (lower, upper) in pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            if let Some(terrain) = upper.filter(|_| lower == base && !reached.contains(&upper)) {
                bases.insert(terrain, base);
                reached.push(upper);
            }
        }
        next += 1;
    }
    (reached.into_iter().flatten().collect(), bases)
}

/// Which of a tile's two grounds it belongs to.
fn upper((a, b): (Ground, Ground), bases: &Bases) -> Ground {
    if a.is_some_and(|a| bases.get(&a) == Some(&b)) { a } else { b }
}

/// The terrain that the others lie on. The tiles of any other give it away by their centres or by their shapes. Among
/// the rest it is the one that meets the most others, and then one with a full tile. Corner art cannot do without its
/// full tile, though, so there a terrain that has none must be the root.
fn likeliest_root(
    group: &TerrainSet,
    matching: Matching,
    shown: &[(Ground, Ground)],
    pairs: &BTreeSet<(Ground, Ground)>,
) -> u8 {
    let (mut misfits, mut fills) = (vec![0; group.terrains.len()], vec![0; group.terrains.len()]);
    for (tile, &(a, b)) in group.tiles.iter().zip(shown) {
        let (Some(a), Some(b)) = (a, b) else { continue };
        if a == b {
            fills[usize::from(a)] += 1;
            continue;
        }
        for (lower, upper) in [(a, b), (b, a)] {
            misfits[usize::from(lower)] += usize::from(!can_belong(tile.marks, upper, matching));
        }
    }
    let merit = |&terrain: &u8| {
        let met = pairs.iter().filter(|(a, b)| [a, b].contains(&&Some(terrain))).count();
        let (misfits, fills) = (misfits[usize::from(terrain)], fills[usize::from(terrain)]);
        let suits = (fills == 0) == (matching == Matching::Corners);
        (std::cmp::Reverse(misfits), met, suits, fills)
    };
    (0..group.terrains.len() as u8).rev().max_by_key(merit).unwrap_or(0)
}

/// Whether a tile's centre and its shape allow it to be a terrain's.
fn can_belong(marks: Marks, terrain: u8, matching: Matching) -> bool {
    marks.centre.is_none_or(|centre| centre == terrain) && is_well_formed(marks.mask_of(Some(terrain)), matching)
}

/// In a blob, a corner is terrain only between two sides that are.
fn is_well_formed(mask: Mask, matching: Matching) -> bool {
    matching != Matching::Blob || mask.reduce().mask() == mask
}

/// `None` if the tiles are not one terrain's after all.
fn single(terrain: u8, base: Option<u8>, own: &[&Tile], matching: Matching) -> Option<Single> {
    let masks = || own.iter().map(|tile| tile.marks.mask_of(Some(terrain)));
    // The centre of a corner tile lies on the outline, so authors mark it as either terrain.
    let has_foreign_centre = own.iter().any(|tile| tile.marks.centre.is_some_and(|centre| centre != terrain));
    // A few stray corners are slips. Many mean that the marks follow another scheme.
    let strays = masks().filter(|&mask| !is_well_formed(mask, matching)).count();
    if (has_foreign_centre && matching != Matching::Corners) || 4 * strays > own.len() {
        return None;
    }
    let has_implied_corners =
        matching == Matching::Blob && base.is_some() && masks().all(|mask| mask.0 & !Mask::SIDES == 0);
    let mut tiles = BTreeMap::<Mask, Vec<Tile>>::new();
    for (&tile, mask) in own.iter().zip(masks()) {
        let implied = if has_implied_corners { tile.marks.mask_of(None).0 & !Mask::SIDES } else { 0 };
        tiles.entry(matching.pattern(Mask(mask.0 | implied))).or_default().push(tile.clone());
    }
    // Godot paints such tiles for want of others, and in Tiled they would leave holes.
    for copies in tiles.values_mut().filter(|copies| copies.iter().all(|tile| tile.weight == 0.0)) {
        copies[0].weight = 1.0;
    }
    Some(Single { terrain, base, matching, tiles, has_implied_corners })
}
