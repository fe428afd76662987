//! Telling from a file's contents which form of map it is, if it is one at all.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::fields::separator;
use super::spelling::{is_one_character, is_plain, lines, plain};
use super::value::{is_truth_value, number};
use crate::diagnostic::{Result, error};
use crate::text;

const EXPORT_A_LAYER: &str = "export one of its layers as CSV";
/// How files start that people may take for maps, what they are, and the way out.
const OTHER_FORMATS: [(&[u8], &str, &str); 11] = [
    (b"<?xml", "XML, such as a Tiled map", EXPORT_A_LAYER),
    (b"<map ", "a Tiled map", EXPORT_A_LAYER),
    (b"return {", "Lua, such as a Tiled export", EXPORT_A_LAYER),
    (b"[gd_", "a Godot scene or resource", "write its cells as text or CSV"),
    (b"%YAML", "YAML, such as a Unity scene", "write its cells as text or CSV"),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"```", "Markdown", "remove the lines that start with ```"),
    (b"<!DOCTYPE", "a web page", "save it as plain text or CSV"),
    (b"PK\x03\x04", "a workbook or another zip file", "save the map as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook or another Office file", "save the map as CSV"),
    (b"\x89PNG", "a picture", "write its cells as text or CSV"),
];

/// The text of a map file. Files of other formats are refused, since any text could be drawn letter by letter.
pub(super) fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    let text = text::decode(bytes);
    let start = text.as_ref().map_or(bytes, |text| text.trim_start().as_bytes());
    if let Some((_, format, advice)) = OTHER_FORMATS.iter().find(|(opening, ..)| start.starts_with(opening)) {
        return Err(error!("this is {format}, not a map in text or CSV; {advice}"));
    }
    if matches!(start, [b'{' | b'[', ..]) && serde_json::from_slice::<IgnoredAny>(start).is_ok() {
        return Err(error!("this is JSON, such as a Tiled or LDtk map, not a map in text or CSV; {EXPORT_A_LAYER}"));
    }
    let text = text?;
    Ok(if is_plain(&text) { text } else { plain(&text).into() })
}

/// Whether a file that is not named as CSV is one all the same. It fails if the cells could be read either way.
pub(super) fn is_csv(text: &str, empty_characters: &[String]) -> Result<bool> {
    let is_empty = |value: &str| empty_characters.iter().any(|empty| empty == value);
    let (separator, rest) = separator(text);
    if rest.len() < text.len() {
        return Ok(true);
    }
    let Some(separator) = separator.map(char::from).filter(|&mark| mark != '|' && !is_empty(&mark.to_string())) else {
        if has_spaces_between_cells(text, |value| value == "-1" || is_empty(value)) {
            return Err(error!(
                "spaces seem to separate its cells, but a space is an empty cell; remove them, or put commas in their place"
            ));
        }
        return Ok(false);
    };
    let table = Table::survey(text, separator);
    if (table.has_only_characters && table.is_even) || (table.has_only_values && table.has_neighbours) {
        return Ok(true);
    }
    if table.has_neighbours && table.is_mostly_even {
        return Err(error!(
            "{separator:?} seems to separate its cells; name the file .csv, or if it is a cell itself, use another character"
        ));
    }
    Ok(false)
}

/// What a text looks like when its lines are split at a separator.
struct Table {
    /// Whether all lines have one number of fields.
    is_even: bool,
    /// Whether that holds of two lines or more, leaving out any at the top that have no separator, as titles do.
    is_mostly_even: bool,
    /// Whether no field is longer than a character.
    has_only_characters: bool,
    /// Whether every line has a separator, and every longer field is a number or a truth value.
    has_only_values: bool,
    /// Whether some line has two fields that are not blank.
    has_neighbours: bool,
}

impl Table {
    fn survey(text: &str, separator: char) -> Self {
        let (mut has_only_characters, mut has_only_values, mut has_neighbours) = (true, true, false);
        let (mut titles, mut rows, mut width, mut has_one_width) = (0_usize, 0_usize, None, true);
        for line in lines(text).filter(|line| line.contains(separator) || !line.trim().is_empty()) {
            let (mut count, mut filled) = (0_usize, 0_usize);
            for field in line.split(separator).map(|field| field.trim().trim_matches('"')) {
                count += 1;
                filled += usize::from(!field.is_empty());
                if !field.is_empty() && !is_one_character(field) {
                    has_only_characters = false;
                    has_only_values = has_only_values && (number(field).is_some() || is_truth_value(field));
                }
            }
            has_only_values &= count > 1;
            has_neighbours |= filled > 1;
            if count == 1 && rows == 0 {
                titles += 1;
            } else {
                rows += 1;
                has_one_width &= *width.get_or_insert(count) == count;
            }
        }
        let (is_even, is_mostly_even) = (has_one_width && titles == 0, has_one_width && rows > 1);
        Self { is_even, is_mostly_even, has_only_characters, has_only_values, has_neighbours }
    }
}

/// Whether the lines are like `1 1 0`: as many values in each, with spaces between them and another sign for empty.
fn has_spaces_between_cells(text: &str, is_empty: impl Fn(&str) -> bool) -> bool {
    let (mut width, mut has_empty) = (None, false);
    for line in lines(text).map(str::trim).filter(|line| !line.is_empty()) {
        // Only numbers are lined up with several spaces.
        let is_padded = line.contains("  ");
        let mut count = 0_usize;
        for value in line.split_whitespace() {
            if number(value).is_none() && (is_padded || !is_one_character(value)) {
                return false;
            }
            has_empty |= is_empty(value);
            count += 1;
        }
        if count < 3 || *width.get_or_insert(count) != count {
            return false;
        }
    }
    has_empty
}
