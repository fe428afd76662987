//! What the page is told of the rules and of a pack. `templates/pages/preview/data.d.ts` describes each field.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::{Value, json};

use super::samples::SAMPLES;
use crate::autotile::{Corner, Direction, Mask, QuarterKind};
use crate::drawing::quarter_shown;
use crate::export::PackModel;
use crate::layout::Cell;

pub(super) fn rules() -> Value {
    let neighbours = Direction::ALL.map(|neighbour| {
        let ((dx, dy), weight) = (neighbour.step(), neighbour.weight());
        let side = Mask(weight).sides().bits();
        json!({ "name": format!("{neighbour:?}"), "dx": dx, "dy": dy, "weight": weight, "side": side })
    });
    let corners = Corner::ALL.map(|corner| {
        let [dx, dy] = [corner.is_east(), corner.is_south()].map(|is_onward| i32::from(is_onward) - 1);
        let (weight, opposite) = (corner.diagonal().weight(), corner.opposite() as u8);
        json!({ "name": format!("{corner:?}"), "dx": dx, "dy": dy, "weight": weight, "opposite": opposite })
    });
    json!({
        "neighbours": neighbours,
        "corners": corners,
        "reduced": Mask::all().map(|raw| raw.reduce().mask().0).collect::<Vec<_>>(),
        "kinds": QuarterKind::ALL.map(QuarterKind::name),
        "samples": SAMPLES.map(|(name, rows)| json!({ "name": name, "rows": rows })),
    })
}

pub(crate) fn pack_data(pack: &PackModel) -> Value {
    let example = (pack.sheets.len() > 1).then(|| pack.example());
    let terrains = pack.sheets.iter().enumerate().map(|(place, sheet)| {
        let cells = example.iter().flat_map(|map| map.cells[place].iter().map(|(x, y)| y * map.width + x));
        json!({
            "name": sheet.name.text(),
            "sheet": data_url(sheet.png()),
            "frameMs": sheet.frame_ms(),
            "weights": sheet.tileset.weights,
            "base": pack.terrain_of(sheet).base,
            "example": cells.collect::<Vec<_>>(),
        })
    });
    json!({
        "name": pack.name.text(),
        "about": about(pack),
        "matching": pack.matching(),
        "tile": [pack.cell.width, pack.cell.height],
        "margin": pack.padding.outer(),
        "spacing": pack.padding.between(),
        "columns": pack.layout.columns(),
        "rows": pack.layout.rows(),
        "lookup": pack.lookup.cells[..],
        "kinds": pack.layout.cells.iter().map(|&cell| kinds_in(cell)).collect::<Vec<_>>(),
        "example": example.as_ref().map(|map| [map.width, map.height]),
        "terrains": terrains.collect::<Vec<_>>(),
    })
}

pub(crate) fn data_url(png: &[u8]) -> String {
    let mut url = String::from("data:image/png;base64,");
    BASE64_STANDARD.encode_string(png, &mut url);
    url
}

fn about(pack: &PackModel) -> String {
    let (credits, tile) = (&pack.credits, pack.cell);
    let facts = [
        Some(format!("{}×{} px tiles", tile.width, tile.height)),
        Some(format!("{} layout", pack.layout.name())),
        credits.version.as_ref().map(|version| format!("version {version}")),
        credits.author.as_ref().map(|author| format!("by {author}")),
        credits.license.clone(),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// A digit for each quarter, or a dash where there is no terrain.
fn kinds_in(cell: Cell) -> String {
    let digit = |corner| {
        quarter_shown(cell, corner).map_or('-', |(blob, corner)| char::from(b'0' + blob.mask().quarter(corner) as u8))
    };
    Corner::ALL.into_iter().map(digit).collect()
}
