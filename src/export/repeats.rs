//! Weights and times for engines that know only how to repeat a tile.

use super::PackSheet;

/// Small whole numbers in the proportions of `shares`, for engines that weight by repeating; and whether they are exact.
pub(super) fn repeats(shares: &[f64]) -> (Vec<usize>, bool) {
    let total: f64 = shares.iter().sum();
    // A tileset's own file may give every tile of a rule the weight 0, and a cell still needs one of them.
    if total == 0.0 {
        return ((0..shares.len()).map(|place| usize::from(place == 0)).collect(), true);
    }
    let count = |share: f64, sum: usize| share / total * sum as f64;
    let is_whole =
        |sum: &usize| shares.iter().all(|&share| (count(share, *sum) - count(share, *sum).round()).abs() < 1e-6);
    let most = shares.len().max(64);
    let exact = (1..=most).find(is_whole);
    let counts = shares
        .iter()
        .map(|&share| (count(share, exact.unwrap_or(most)).round() as usize).max(usize::from(share > 0.0)));
    (counts.collect(), exact.is_some())
}

/// 0, 1, 2 and so on, each as often as [`repeats`] says.
pub(super) fn repeated(shares: &[f64]) -> Vec<u32> {
    (0..).zip(repeats(shares).0).flat_map(|(number, count)| std::iter::repeat_n(number, count)).collect()
}

/// Why an engine that weights by repeating cannot give a pack's weights exactly, if it cannot.
pub(super) fn inexact_weights<'a>(sheets: impl IntoIterator<Item = &'a PackSheet>) -> Option<&'static str> {
    let mut choices = sheets.into_iter().filter(|sheet| sheet.has_variants()).flat_map(PackSheet::choices);
    let is_inexact = choices.any(|choice| !repeats(&choice.weights()).1);
    is_inexact.then_some("takes only small whole weights, so it gets the nearest ones")
}
