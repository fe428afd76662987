//! The page on which a pack can be painted with.

use super::Description;

/// `preview.html`: one file that works offline.
pub(super) fn page(pack: &Description) -> String {
    crate::seal::close_page(super::escape::markup(pack.name.text()))
}
