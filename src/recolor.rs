//! Swapping colours, for seasons and biomes from one drawing.

use std::fmt;
use std::str::FromStr;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Error, Result, error};
use crate::raster::Rgba;
use crate::tileset::Tileset;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Colour(pub(crate) [u8; 3]);

impl Colour {
    pub(crate) fn of([r, g, b, _]: Rgba) -> Self {
        Self([r, g, b])
    }

    pub(crate) fn with_alpha(self, alpha: u8) -> Rgba {
        let [r, g, b] = self.0;
        [r, g, b, alpha]
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (digits, mut rgb) = (text.trim(), [0; 3]);
        hex::decode_to_slice(digits.strip_prefix('#').unwrap_or(digits), &mut rgb)
            .map_err(|_| error!("{text:?} is no colour; write six hex digits, like ff00ff"))?;
        Ok(Self(rgb))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}

/// Makes all the swaps at once, in the terrains of one file. Alpha and palette indices stay as they are.
pub(crate) fn recolor(tilesets: &mut [Tileset], swaps: &[(Colour, Colour)]) -> Result<()> {
    if swaps.is_empty() {
        return Ok(());
    }
    let mut held = FxHashSet::default();
    for piece in tilesets.iter().flat_map(|tileset| &tileset.pieces) {
        held.extend(piece.pixels().iter().filter(|pixel| pixel[3] > 0).map(|&pixel| Colour::of(pixel)));
    }
    let absent: Vec<_> =
        swaps.iter().filter(|(from, _)| !held.contains(from)).map(|(from, _)| with_nearest(*from, &held)).collect();
    if !absent.is_empty() {
        return Err(error!("its tiles hold no {}", absent.join(" and no ")).blaming("recolor"));
    }
    let swaps: FxHashMap<_, _> = swaps.iter().copied().collect();
    let swap = |pixel: Rgba| swaps.get(&Colour::of(pixel)).map_or(pixel, |to| to.with_alpha(pixel[3]));
    for tileset in tilesets {
        tileset.pieces.iter_mut().for_each(|piece| piece.map_colours(swap));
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
