//! Reading a face strip as a terrain that joins only east and west, so that the same checks apply to it.

use std::sync::Arc;

use crate::drawing::{Cut, Drawing, Region};
use crate::layout::Layout;
use crate::raster::{Art, Size};

/// Gives `None` if there is no face, or none of a size that could be hung.
pub(super) fn as_row(top: &Drawing, pictures: &[Art]) -> Option<Drawing> {
    let strip = top.face.first()?.area.size;
    let tile = Size::new(top.region.blob_shape().ground.width, strip.height);
    let masks = match strip.width / tile.width {
        2 => "4, 64",
        3 => "4, 68, 64",
        4 => "4, 68, 64, 0",
        _ => return None,
    };
    if strip.height < 2 {
        return None;
    }
    let layout = Layout::from_toml("face", &format!("neighbours = [\"E\", \"W\"]\ntiles = [[{masks}]]")).ok()?;
    let mut spots = Vec::new();
    for frame in &top.face {
        spots.extend((0..layout.columns()).map(|column| frame.part(tile.at(column * tile.width, 0))));
    }
    let region = Region::new(&Arc::new(layout), Cut::middle(tile), (top.face.len() as u32, 1), spots);
    Drawing::new(&region, pictures).ok()
}
