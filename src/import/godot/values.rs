//! Reading a property as the type that Godot gives it, with errors that give the line.

use crate::diagnostic::{Error, Result, error};
use crate::raster::MAX_SIDE;
use crate::tres::Entry;

pub(super) fn fault(entry: &Entry, wanted: &str) -> Error {
    error!("line {}: {:.80} must be {wanted}, not {:.40}", entry.line(), entry.key(), entry.text())
}

pub(super) fn flag(entry: &Entry) -> Result<bool> {
    entry.value().as_bool().ok_or_else(|| fault(entry, "true or false"))
}

pub(super) fn whole(entry: &Entry) -> Result<i64> {
    entry.value().as_whole().ok_or_else(|| fault(entry, "a whole number"))
}

pub(super) fn real(entry: &Entry) -> Result<f64> {
    entry.value().as_real().filter(|number| number.is_finite()).ok_or_else(|| fault(entry, "a number"))
}

pub(super) fn text(entry: &Entry) -> Result<String> {
    entry.value().as_text().map(String::from).ok_or_else(|| fault(entry, "text"))
}

/// The numbers in a constructor such as `Rect2`.
pub(super) fn numbers(entry: &Entry, constructor: &str) -> Result<Vec<f64>> {
    let numbers = entry.value().numbers_of(constructor);
    numbers.filter(|numbers| numbers.iter().all(|number| number.is_finite())).ok_or_else(|| fault(entry, constructor))
}

pub(super) fn vector(entry: &Entry) -> Result<(f64, f64)> {
    match numbers(entry, "Vector2i")?[..] {
        [x, y] => Ok((x, y)),
        _ => Err(fault(entry, "two numbers")),
    }
}

/// A vector that measures a picture, in pixels or in cells.
pub(super) fn lengths(entry: &Entry) -> Result<(u32, u32)> {
    let (x, y) = vector(entry)?;
    if x.min(y) < 0.0 || x.max(y) > MAX_SIDE.into() {
        return Err(fault(entry, &format!("two numbers from 0 to {MAX_SIDE}")));
    }
    Ok((x as u32, y as u32))
}

/// For a key such as `terrain_2/name` and the prefix `terrain_`, the number and the rest: 2 and `name`.
pub(super) fn numbered<'k>(key: &'k str, prefix: &str) -> Option<(u32, &'k str)> {
    let key = key.strip_prefix(prefix)?;
    let (number, rest) = key.split_once('/').unwrap_or((key, ""));
    Some((number.parse().ok()?, rest))
}
