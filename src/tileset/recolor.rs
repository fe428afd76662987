//! Swapping colours, for seasons and biomes from one drawing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Tileset;
use crate::diagnostic::{Result, error};
use crate::raster::{Colour, Rgba};

/// Makes all the swaps at once, in the terrains of one file. Alpha and palette indices stay as they are.
pub(crate) fn recolor(tilesets: &mut [Tileset], swaps: &[(Colour, Colour)]) -> Result<()> {
    if swaps.is_empty() {
        return Ok(());
    }
    let mut held = FxHashSet::default();
    for piece in tilesets.iter().flat_map(|tileset| &tileset.pieces) {
        held.extend(piece.colour.pixels().iter().filter(|pixel| pixel[3] > 0).map(|&pixel| Colour::of(pixel)));
    }
    let absent: Vec<_> =
        swaps.iter().filter(|(from, _)| !held.contains(from)).map(|(from, _)| with_nearest(*from, &held)).collect();
    if !absent.is_empty() {
        return Err(error!("its tiles hold no {}", absent.join(" and no ")).blaming("recolor"));
    }
    let swaps: FxHashMap<_, _> = swaps.iter().copied().collect();
    let swap = |pixel: Rgba| swaps.get(&Colour::of(pixel)).map_or(pixel, |to| to.with_alpha(pixel[3]));
    for tileset in tilesets {
        tileset.pieces.iter_mut().for_each(|piece| piece.colour.map_colours(swap));
        tileset.palette = tileset.palette.take().map(|palette| palette.iter().copied().map(swap).collect());
    }
    Ok(())
}

fn with_nearest(colour: Colour, held: &FxHashSet<Colour>) -> String {
    let distance = |other: &Colour| (0..3).map(|i| u32::from(colour.0[i].abs_diff(other.0[i])).pow(2)).sum::<u32>();
    match held.iter().min_by_key(|&other| (distance(other), other)) {
        Some(nearest) => format!("{colour} (the nearest is {nearest})"),
        None => colour.to_string(),
    }
}
