//! Maps as people write them: a character or a CSV field for each cell.

use unicode_normalization::UnicodeNormalization;

use super::{AutotileMap, EMPTY, Outside};
use crate::error::{Result, error};
use crate::text;

/// The most cells that a map file may have.
pub(crate) const MAX_CELLS: u64 = 1 << 26;
const EMPTY_CHARACTERS: &str = ".0-_";

/// What a CSV field holds, besides [`EMPTY`]. Whether a zero is empty is known only at the end of the file.
const NUMBER: u8 = 1;
const WORD: u8 = 2;
const ZERO: u8 = 3;
const MARKED: u8 = 4;

/// A map read from a file. Its terrain has the id 1.
#[derive(Clone, Debug)]
pub struct MapFile {
    /// The cells.
    pub map: AutotileMap,
    /// What was taken for empty, in words.
    pub empty: String,
}

impl MapFile {
    /// Reads a character for each cell. Space is empty, and so are the characters of `empty`, by default `.0-_`.
    pub fn from_text(bytes: &[u8], empty: Option<&str>) -> Result<Self> {
        let empty: String = empty.unwrap_or(EMPTY_CHARACTERS).nfc().collect();
        let text = text::decode(bytes)?;
        let text = text.trim_end_matches(['\r', '\n']);
        let mut rows = Rows::default();
        for (number, line) in (1..).zip(text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))) {
            if line.contains('\t') {
                return Err(error!(
                    "line {number} has a tab, whose width in cells is unclear; use spaces, or name the file .csv if tabs separate its cells"
                ));
            }
            let is_terrain = |c: char| u8::from(!c.is_whitespace() && !empty.contains(c));
            if line.is_ascii() {
                rows.push(line.chars().map(is_terrain))?;
            } else {
                rows.push(line.nfc().map(is_terrain))?;
            }
        }
        let listed: Vec<_> = empty.chars().map(String::from).collect();
        rows.finish(|kind| kind, format!("space and {} are empty", listed.join(" ")))
    }

    /// Reads fields separated by commas, semicolons or tabs. Blank is empty, and so is `empty`: by default `-1` if the
    /// file holds one, as Tiled's exports do, or else `0`.
    pub fn from_csv(bytes: &[u8], empty: Option<&str>) -> Result<Self> {
        let text = text::decode(bytes)?;
        let (delimiter, text) = separator(&text);
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let marker = empty.unwrap_or("-1").trim();
        let marked_number = number(marker);
        let kind = |field: &str| match (field.trim(), number(field.trim())) {
            ("", _) => EMPTY,
            (field, value) if field == marker || (value.is_some() && value == marked_number) => MARKED,
            (_, Some(0.0)) => ZERO,
            (_, Some(_)) => NUMBER,
            (_, None) => WORD,
        };
        let (mut rows, mut record) = (Rows::default(), csv::StringRecord::new());
        while reader.read_record(&mut record).map_err(|cause| error!("{cause}"))? {
            if record.as_slice().contains(['\r', '\n']) {
                let line = record.position().map_or(1, csv::Position::line);
                return Err(error!("a quote on line {line} runs on into the next line; close it or remove it"));
            }
            let is_blank_line = record.len() == 1 && record[0].starts_with(' ') && record[0].trim().is_empty();
            if !is_blank_line {
                rows.push(record.iter().map(kind))?;
            }
        }
        let zero_is_empty = empty.is_none() && !rows.cells.contains(&MARKED);
        let terrain = |kind| u8::from(kind == NUMBER || kind == WORD || (kind == ZERO && !zero_is_empty));
        // Words may be terrain, but not when they all stand above a map that is drawn in numbers.
        let last_word = rows.cells.iter().rposition(|&kind| kind == WORD);
        let below_words = last_word.map_or(&[][..], |last| &rows.cells[rows.end_of_row(last)..]);
        let is_number = |&kind: &u8| kind != WORD && terrain(kind) == 1;
        let numbers_above =
            rows.cells[..rows.cells.len() - below_words.len()].iter().filter(|kind| is_number(kind)).count();
        if below_words.iter().filter(|kind| is_number(kind)).count() > numbers_above {
            return Err(error!(
                "it starts with words and goes on in numbers, like a table with a title or headings; remove those rows"
            ));
        }
        rows.finish(terrain, format!("blank and {} are empty", if zero_is_empty { "0" } else { marker }))
    }
}

/// Spreadsheets may write 0 as `0.0` or `0,0`, and -1 with a true minus sign.
fn number(field: &str) -> Option<f64> {
    match field.as_bytes() {
        [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
        _ if field.contains([',', '\u{2212}']) => field.replace(',', ".").replace('\u{2212}', "-").parse().ok(),
        _ => field.parse().ok(),
    }
}

/// The separator, and the text without the `sep=;` line by which Excel may be told it.
fn separator(text: &str) -> (u8, &str) {
    if let Some(rest) = text.strip_prefix("sep=")
        && let [separator @ (b',' | b';' | b'\t'), ..] = rest.as_bytes()
    {
        return (*separator, &rest[1..]);
    }
    // A comma may be a decimal mark, so it comes last.
    ([b'\t', b';'].into_iter().find(|separator| text.as_bytes().contains(separator)).unwrap_or(b','), text)
}

/// Rows of any lengths, on their way to a rectangle.
#[derive(Default)]
struct Rows {
    cells: Vec<u8>,
    lengths: Vec<u32>,
    width: usize,
}

impl Rows {
    fn push(&mut self, row: impl Iterator<Item = u8>) -> Result<()> {
        let start = self.cells.len();
        self.cells.extend(row.take(MAX_CELLS as usize + 1));
        self.width = self.width.max(self.cells.len() - start);
        self.lengths.push((self.cells.len() - start) as u32);
        if self.width.max(1) as u64 * self.lengths.len() as u64 > MAX_CELLS {
            return Err(error!("the map is past the limit of {MAX_CELLS} cells; split it into smaller maps"));
        }
        Ok(())
    }

    /// Where in `cells` the row ends that holds this place.
    fn end_of_row(&self, place: usize) -> usize {
        self.lengths.iter().fold(0, |end, &length| if end > place { end } else { end + length as usize })
    }

    fn finish(self, terrain: impl Fn(u8) -> u8, empty: String) -> Result<MapFile> {
        if self.width == 0 {
            return Err(error!("the map has no cells; write a line for each row, with # for terrain and . for empty"));
        }
        let mut cells = vec![EMPTY; self.width * self.lengths.len()];
        let mut kinds = self.cells.into_iter();
        for (row, &length) in cells.chunks_exact_mut(self.width).zip(&self.lengths) {
            row[..length as usize].iter_mut().zip(&mut kinds).for_each(|(cell, kind)| *cell = terrain(kind));
        }
        let map = AutotileMap::from_cells(self.width as u32, self.lengths.len() as u32, cells, Outside::Empty)?;
        Ok(MapFile { map, empty })
    }
}
