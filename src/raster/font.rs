//! A font of capitals and digits, five dots wide and seven high.

use super::{Canvas, Rgba, Size};

/// The last character stands for any other character.
const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,:-+_?";
/// Bands of glyphs side by side, each followed by a space.
const GLYPHS: &str = include_str!("../../templates/font.txt");
const GLYPHS_IN_BAND: usize = 11;
const ADVANCE: u32 = 6;
const HEIGHT: u32 = 7;

/// One line of text, with dots of `scale` pixels.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub(crate) words: &'a str,
    pub(crate) scale: u32,
}

impl Text<'_> {
    pub(crate) fn size(self) -> Size {
        Size::new((self.words.chars().count() as u32 * ADVANCE).saturating_sub(1), HEIGHT).times(self.scale, self.scale)
    }

    pub(crate) fn draw(self, canvas: &mut Canvas, x: u32, y: u32, colour: Rgba) {
        let dot = Size::new(self.scale, self.scale);
        for (place, character) in (0..).zip(self.words.chars()) {
            let glyph = CHARACTERS.find(character.to_ascii_uppercase()).unwrap_or(CHARACTERS.len() - 1);
            let band = GLYPHS.lines().skip(glyph / GLYPHS_IN_BAND * (HEIGHT as usize + 1));
            for (row, line) in (0..HEIGHT).zip(band) {
                let dots = line.bytes().skip(glyph % GLYPHS_IN_BAND * ADVANCE as usize);
                for (column, _) in (0..ADVANCE).zip(dots).filter(|(_, dot)| *dot == b'#') {
                    canvas.fill(dot.at(x + (place * ADVANCE + column) * self.scale, y + row * self.scale), colour);
                }
            }
        }
    }
}
