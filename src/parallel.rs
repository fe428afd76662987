//! Spreading work over the cores.

use rayon::prelude::*;

/// The results are in the items' order. One item starts no threads, which would cost more than a small sheet does.
pub(crate) fn map<'a, T: Sync, U: Send>(items: &'a [T], work: impl Fn(&'a T) -> U + Send + Sync) -> Vec<U> {
    match items {
        [item] => vec![work(item)],
        _ => items.par_iter().map(work).collect(),
    }
}
