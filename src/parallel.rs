//! Spreading work over the cores.

use rayon::prelude::*;

/// The results are in the items' order.
pub(crate) fn map<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Send + Sync) -> Vec<U> {
    map_if(items.len() > 1, items, work)
}

/// Starting threads costs more than a small pack does, so work that is not `worth` them stays on this one.
pub(crate) fn map_if<'a, T: Sync, U: Send>(
    worth: bool,
    items: &'a [T],
    work: impl Fn(&'a T) -> U + Send + Sync,
) -> Vec<U> {
    if worth { items.par_iter().map(work).collect() } else { items.iter().map(work).collect() }
}
