//! Reading a layout file.

use std::sync::OnceLock;

use serde::Deserialize;
use toml::Spanned;

use super::{Cell, Derive, Layout, Unit};
use crate::autotile::{Blob, Corner, Mask, QuarterKind};
use crate::diagnostic::{Error, Result, did_you_mean, error};

const MAX_CELLS: usize = 4096;

type Rows = Vec<Spanned<Vec<Spanned<Label>>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    about: String,
    derive: Option<Derive>,
    tiles: Option<Rows>,
    quarters: Option<Rows>,
    corners: Option<Rows>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cell is a mask such as 28, a quarter such as \"NW outer\", or \".\" if it is unused")]
enum Label {
    Number(i64),
    Words(String),
}

pub(super) fn parse(name: &str, text: &str) -> Result<Layout> {
    let at = |offset: usize, error: Error| {
        error.about(format_args!("line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()))
    };
    let file: File = toml::from_str(text)
        .map_err(|cause| at(cause.span().map_or(0, |span| span.start), Error::new(cause.message())))?;
    let (unit, rows) = match (file.tiles, file.quarters, file.corners, file.derive) {
        (Some(rows), None, None, None) => (Unit::Tiles, rows),
        (None, Some(rows), None, derive) => (Unit::Quarters(derive), rows),
        (None, None, Some(rows), None) => (Unit::Corners, rows),
        (_, None, _, Some(_)) => return Err(error!("`derive` goes only with `quarters`")),
        _ => return Err(error!("a layout has exactly one of `tiles`, `quarters` and `corners`, a list of rows")),
    };
    let columns = rows.first().map_or(0, |row| row.get_ref().len());
    if !(1..=MAX_CELLS).contains(&(columns * rows.len())) {
        return Err(error!("the grid is {columns}x{}, but a layout has 1 to {MAX_CELLS} cells", rows.len()));
    }
    let mut cells = Vec::with_capacity(columns * rows.len());
    for row in &rows {
        let length = row.get_ref().len();
        if length != columns {
            let uneven =
                error!("this row has {length} cells, but the first has {columns}; write \".\" for an unused cell");
            return Err(at(row.span().start, uneven));
        }
        for label in row.get_ref() {
            cells.push(cell(label.get_ref(), unit).map_err(|error| at(label.span().start, error))?);
        }
    }
    Ok(Layout { name: name.into(), about: file.about, unit, columns: columns as u32, cells, recipe: OnceLock::new() })
}

fn cell(label: &Label, unit: Unit) -> Result<Cell> {
    let number = match (label, unit) {
        (Label::Words(words), _) if words.trim() == "." => return Ok(Cell::Unused),
        (Label::Words(words), Unit::Quarters(_)) => return quarter(words),
        (Label::Words(words), _) => {
            return Err(error!("{words:?} is no mask; write a bare number, or \".\" for an unused cell"));
        }
        (Label::Number(number), Unit::Quarters(_)) => {
            return Err(error!("{number} is no quarter; write one like \"NW outer\""));
        }
        (Label::Number(number), _) => *number,
    };
    let mask = Mask(u8::try_from(number).map_err(|_| error!("{number} is no mask; masks run from 0 to 255"))?);
    match unit {
        Unit::Corners if mask.0 & Mask::SIDES == 0 => Ok(Cell::Dual(mask)),
        Unit::Corners => {
            Err(error!("{number} has a side bit, but a corner tile sums only NE 2, SE 8, SW 32 and NW 128"))
        }
        _ => Blob::new(mask).map(Cell::Tile).ok_or_else(|| {
            error!("{number} has a corner without both its sides; the tile that it draws is {}", mask.reduce().mask().0)
        }),
    }
}

fn quarter(words: &str) -> Result<Cell> {
    let malformed =
        || error!("{words:?} is no quarter; write its corners and its kind, like \"NW outer\" or \"NW+NE h_edge\"");
    let (corners, kind) = words.trim().rsplit_once(char::is_whitespace).ok_or_else(malformed)?;
    let mut serves = [false; 4];
    for word in corners.split('+') {
        let named = |corner: &Corner| format!("{corner:?}").eq_ignore_ascii_case(word.trim());
        serves[Corner::ALL.iter().position(named).ok_or_else(malformed)?] = true;
    }
    let known = QuarterKind::ALL.into_iter().find(|known| known.key().eq_ignore_ascii_case(kind)).ok_or_else(|| {
        let keys = QuarterKind::ALL.map(QuarterKind::key);
        error!("{kind:?} is none of the kinds {}{}", keys.join(", "), did_you_mean(kind, keys))
    })?;
    Ok(Cell::Quarter(serves, known))
}
