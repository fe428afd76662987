//! Where each part of a pack's sheets was copied from, so that the page can draw on the art through the map.

use std::collections::HashMap;

use serde::Serialize;

use super::origins::{Origin, origins};
use super::paths::spelt;
use crate::drawing::undo;
use crate::export::{PackSheet, numbers, pair};
use crate::pipeline::{Composition, Pack};
use crate::raster::Size;

/// A rectangle of the art, and its copies in one sheet.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Piece {
    file: String,
    /// Among the file's own frames.
    frame: usize,
    area: [u32; 4],
    /// The quarter or tile that it belongs to. Only a diamond, which goes row by row, is more than the piece.
    whole: [u32; 4],
    /// The pixel of the art at a copy's top left, and the steps in the art to the copy's right and down.
    start: [u32; 2],
    across: [i32; 2],
    down: [i32; 2],
    /// A copy's size, and its pixels for each of the art's.
    size: [u32; 2],
    scale: u32,
    /// The top left pixel of each copy.
    places: Vec<[u32; 2]>,
}

/// The pieces of each sheet.
pub(super) fn pieces(pack: &Pack) -> Vec<Vec<Piece>> {
    pack.model.sheets.iter().map(|sheet| pieces_of(sheet, pack.composition())).collect()
}

fn pieces_of(sheet: &PackSheet, composition: &Composition) -> Vec<Piece> {
    let (mut pieces, mut known) = (Vec::new(), HashMap::new());
    let Some(composed) = composition.terrains.iter().find(|own| own.name == sheet.name) else { return pieces };
    for tile in &sheet.tileset.tiles {
        for frame in 0..sheet.geometry.frames {
            let place = sheet.geometry.place(tile.slot, frame);
            for origin in origins(composition, composed, tile, frame) {
                let (scale, part) = (origin.scale(), origin.part);
                let own = *known.entry((&origin.source.paths[origin.spot.file], origin.spot)).or_insert_with(|| {
                    pieces.push(Piece::new(&origin));
                    pieces.len() - 1
                });
                pieces[own].places.push([place.x + part.x * scale, place.y + part.y * scale]);
            }
        }
    }
    pieces
}

impl Piece {
    fn new(origin: &Origin<'_>) -> Self {
        let (&Origin { source, spot, whole, part }, scale) = (origin, origin.scale());
        // A transform's steps are the same at any size, and a piece may be only one pixel across.
        let step = |x, y| {
            let [from, to] = [(0, 0), (x, y)].map(|(x, y)| undo(spot.transform, Size::new(2, 2), x, y));
            [to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32]
        };
        let start = undo(spot.transform, spot.area.size, 0, 0);
        Self {
            file: spelt(&source.paths[spot.file]),
            frame: source.pictures[spot.file].frame_in_file(spot.frame),
            area: numbers(spot.area),
            start: [spot.area.x + start.0, spot.area.y + start.1],
            across: step(1, 0),
            down: step(0, 1),
            whole: numbers(whole),
            size: pair(part.size.times(scale, scale)),
            scale,
            places: Vec::new(),
        }
    }
}
