//! Identifiers and UUIDs, which follow from names alone.

use unicode_normalization::UnicodeNormalization;

use crate::export::PackModel;
use crate::export::model::USUAL_LAYER;

/// An identifier that is none of those `taken`, whatever their case. `number` tells it from them.
pub(super) fn free_identifier<'a>(name: &str, number: u32, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let mut identifier = identifier(name);
    while taken.clone().any(|other| other.eq_ignore_ascii_case(&identifier)) {
        put!(identifier, "_{number}");
    }
    identifier
}

/// ASCII letters, digits and single underscores, with a letter first. LDtk collapses repeated underscores when it loads
/// a project, so a letter of another script is spelt by its code point.
fn identifier(name: &str) -> String {
    let mut spelt = String::new();
    for c in name.nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c)) {
        match c {
            _ if c.is_ascii_alphanumeric() => spelt.push(c),
            _ if c.is_alphanumeric() => put!(spelt, "_u{:x}_", u32::from(c)),
            _ => spelt.push('_'),
        }
    }
    let prefix = if spelt.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { USUAL_LAYER };
    let words = [prefix].into_iter().chain(spelt.split('_')).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

pub(super) fn iid(pack: &PackModel, what: &str) -> String {
    let hash = pack.identity_of(what);
    format!("{}-{}-4{}-8{}-{}", &hash[..8], &hash[8..12], &hash[13..16], &hash[17..20], &hash[20..32])
}
