//! Where in its file each piece of a terrain is drawn, and what `check` finds there.

use serde_json::{Value, json};

use crate::autotile::Corner;
use crate::check;
use crate::drawing::Drawing;
use crate::drawing::quarter_shown;
use crate::export::data_url;
use crate::import::Source;
use crate::layout::Layout;
use crate::raster::{Rect, Size};

/// An `Origin` of `templates/pages/preview/data.d.ts`, but for what belongs to the whole pack.
pub(super) fn origin(source: &Source, drawing: &Drawing, to: &Layout) -> Value {
    let (art, area) = (&source.pictures[0], area_of(drawing));
    let part = |cell, corner| {
        let (blob, corner) = quarter_shown(cell, corner).filter(|(blob, _)| drawing.fix_of(*blob).is_none())?;
        Some(drawing.recipe().tiles[blob.index()][corner as usize])
    };
    let parts = to.cells.iter().map(|&cell| Corner::ALL.map(|corner| part(cell, corner)));
    let pieces_in = |block: &Vec<u32>| {
        let pieces = block.iter().map(|&piece| &drawing.pieces[piece as usize]);
        pieces.map(|piece| json!({ "frame": piece.file_frame, "rect": numbers(piece.source) })).collect::<Value>()
    };
    let variants = drawing.blocks.chunks(drawing.frames as usize);
    let findings = check::causes(drawing, &source.pictures).into_iter().flat_map(|cause| cause.findings).filter(|finding| finding.file == 0).map(
        |finding| json!({ "frame": finding.file_frame, "x": finding.x, "y": finding.y, "message": finding.message }),
    );
    json!({
        "file": source.spec.art.file_name().unwrap_or_default().to_string_lossy(),
        "area": numbers(area),
        "pictures": art.frames.iter().map(|frame| data_url(&frame.crop(area).to_plain_png())).collect::<Value>(),
        "parts": parts.collect::<Vec<_>>(),
        "pieces": variants.map(|frames| frames.iter().map(pieces_in).collect::<Value>()).collect::<Value>(),
        "findings": findings.collect::<Value>(),
    })
}

/// The smallest rectangle around all its pieces: a file may hold many terrains, or much else.
fn area_of(drawing: &Drawing) -> Rect {
    let sources = || drawing.pieces.iter().map(|piece| piece.source);
    let (left, top) = sources().fold((u32::MAX, u32::MAX), |(x, y), rect| (x.min(rect.x), y.min(rect.y)));
    let (right, bottom) =
        sources().fold((left, top), |(x, y), rect| (x.max(rect.x + rect.size.width), y.max(rect.y + rect.size.height)));
    Size::new(right - left, bottom - top).at(left, top)
}

fn numbers(rect: Rect) -> [u32; 4] {
    [rect.x, rect.y, rect.size.width, rect.size.height]
}
