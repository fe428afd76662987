//! Lines and characters as a reader sees them, however they are stored.

use unicode_normalization::{UnicodeNormalization, is_nfc};
use unicode_segmentation::UnicodeSegmentation;

/// Characters that take no room: the two that choose an emoji's style, and three that stray into copied text.
const UNSEEN: [char; 5] = ['\u{fe0e}', '\u{fe0f}', '\u{200b}', '\u{2060}', '\u{feff}'];

/// The one spelling of text that looks the same.
pub(super) fn plain(text: &str) -> String {
    text.chars().filter(|character| !UNSEEN.contains(character)).nfc().collect()
}

/// Whether [`plain`] would leave it as it is.
pub(super) fn is_plain(text: &str) -> bool {
    text.is_ascii() || (!text.contains(UNSEEN) && is_nfc(text))
}

/// Lines as any system ends them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub(super) fn is_one_character(text: &str) -> bool {
    text.len() == 1 || text.graphemes(true).take(2).count() == 1
}
