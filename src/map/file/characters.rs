//! Maps with a character for each cell. A character is what a reader sees as one, such as a whole emoji.

use unicode_segmentation::UnicodeSegmentation;

use super::rows::Rows;
use super::spelling::{lines, plain};
use super::value::number;
use super::{MapFile, UNNUMBERED};
use crate::diagnostic::{Result, error};
use crate::map::EMPTY;

const EMPTY_CHARACTERS: &str = ".0-_";

/// The characters that the user's `empty` names.
pub(super) fn empty_characters(empty: Option<&str>) -> Vec<String> {
    let empty = plain(empty.unwrap_or(EMPTY_CHARACTERS));
    // A list of numbers such as 0,-1 names neither the comma nor the 1.
    if empty.contains(',') && empty.split(',').all(|value| number(value.trim()).is_some()) {
        return empty.split(',').map(str::trim).filter(|value| value.len() == 1).map(String::from).collect();
    }
    empty.graphemes(true).map(String::from).collect()
}

pub(super) fn read(text: &str, empty: &[String]) -> Result<MapFile> {
    let is_terrain = |cell: &str| !cell.trim().is_empty() && !empty.iter().any(|empty| empty == cell);
    let terrain = |cell: &str| match cell.parse() {
        _ if !is_terrain(cell) => EMPTY,
        Ok(digit @ 1..=9) => digit,
        _ => UNNUMBERED,
    };
    let ascii_terrains: Vec<_> = (0..128).map(|byte| terrain(&char::from(byte).to_string())).collect();
    let ending = [",", ";"].into_iter().find(|mark| is_terrain(mark) && only_ends_lines(text, mark)).unwrap_or("");
    let mut rows = Rows::new();
    for (number, line) in (1..).zip(lines(text.trim_end())) {
        let line = line.trim_end();
        let line = line.strip_suffix(ending).unwrap_or(line).trim_end();
        if line.contains('\t') {
            return Err(error!(
                "line {number} has a tab, whose width in cells is unclear; use spaces, or name the file .csv if tabs separate its cells"
            ));
        }
        if line.is_ascii() {
            rows.push(line.bytes().map(|byte| ascii_terrains[usize::from(byte)]))?;
        } else {
            rows.push(line.graphemes(true).map(terrain))?;
        }
    }
    rows.finish(|terrain| terrain, format!("space and {} are empty", empty.join(" ")))
}

/// Whether a mark ends every line and stands nowhere else, so that it is a separator rather than a cell.
fn only_ends_lines(text: &str, mark: &str) -> bool {
    let mut filled = lines(text).map(str::trim_end).filter(|line| !line.is_empty());
    filled.all(|line| line.strip_suffix(mark).is_some_and(|cells| !cells.is_empty() && !cells.contains(mark)))
}
