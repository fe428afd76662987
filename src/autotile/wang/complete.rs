//! Tiling with a complete set: one that has a tile for whatever colours its tiles show above and to the left.
//!
//! No choice can lead to a dead end, so it takes no search, and memory for only one row.

use super::WangTile;
use crate::autotile::Side;

/// The tiling that the search would find, tile by tile and without end. `None` if the set is not complete.
pub(super) fn fill_complete(set: &[WangTile], width: u32, seed: u64) -> Option<impl Iterator<Item = usize> + use<>> {
    let (souths, easts) = (colours(set, Side::S), colours(set, Side::E));
    if souths.len() * easts.len() > set.len() {
        return None;
    }
    // Colours go by their places in those lists. The place after the last stands for no neighbour.
    let (none_above, none_left) = (souths.len(), easts.len());
    let mut fitting = vec![Vec::new(); (none_above + 1) * (none_left + 1)];
    let slot = move |above: usize, left: usize| above * (none_left + 1) + left;
    for (index, tile) in set.iter().enumerate() {
        let place = |colours: &[u8], side| colours.binary_search(&tile.edge(side)).ok();
        let choice = (index, place(&souths, Side::S)? as u8, place(&easts, Side::E)?);
        for above in place(&souths, Side::N).into_iter().chain([none_above]) {
            for left in place(&easts, Side::W).into_iter().chain([none_left]) {
                fitting[slot(above, left)].push(choice);
            }
        }
    }
    if fitting.iter().any(Vec::is_empty) {
        return None;
    }

    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut last_row, mut left) = (Vec::<u8>::new(), none_left);
    Some((0..width as usize).cycle().map(move |x| {
        let above = last_row.get(x).map_or(none_above, |&colour| colour.into());
        let choices = &fitting[slot(above, if x == 0 { none_left } else { left })];
        let (index, south, east) = choices[rng.u32(..choices.len() as u32) as usize];
        match last_row.get_mut(x) {
            Some(colour) => *colour = south,
            None => last_row.push(south),
        }
        left = east;
        index
    }))
}

/// The colours that the tiles have on one side, in order.
fn colours(set: &[WangTile], side: Side) -> Vec<u8> {
    let mut colours: Vec<_> = set.iter().map(|tile| tile.edge(side)).collect();
    colours.sort_unstable();
    colours.dedup();
    colours
}
