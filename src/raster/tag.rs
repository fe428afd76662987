//! Aseprite's tags, each of which names an animation among a file's frames.

use std::collections::HashSet;
use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Error, Result, did_you_mean, error};

/// A tile's animation loops for ever, so a tag's number of repeats is not kept.
#[derive(Clone, Debug)]
pub(crate) struct Tag {
    pub(super) name: String,
    /// Frames of the file, from 0. Both belong to the tag.
    pub(super) first: usize,
    pub(super) last: usize,
    pub(super) is_reversed: bool,
    pub(super) is_ping_pong: bool,
}

impl Tag {
    /// The frames of one loop, in a file that has `count` of them.
    pub(super) fn order(&self, count: usize) -> Result<Vec<usize>> {
        let mut order: Vec<_> = (self.first..count.min(self.last + 1)).collect();
        if order.is_empty() {
            return Err(error!("{self} covers none of the {count} frames; mend it in Aseprite").blaming("tag"));
        }
        if self.is_reversed {
            order.reverse();
        }
        if self.is_ping_pong {
            // The frames at which it turns are shown once.
            let way_back: Vec<_> = order.iter().skip(1).rev().skip(1).copied().collect();
            order.extend(way_back);
        }
        Ok(order)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the tag {:?}", self.name)
    }
}

/// The tag to play; `None` if there is none, and none was asked for.
pub(super) fn choose<'a>(tags: &'a [Tag], name: Option<&str>) -> Result<Option<&'a Tag>> {
    match (tags, name) {
        ([] | [_], None) => Ok(tags.first()),
        (_, None) => Err(offering(tags, error!("it has {} tags; set `tag` to the one to play", tags.len()))),
        ([], Some(name)) => {
            Err(error!("`tag` is {name:?}, but this file has no Aseprite tags; leave `tag` out").blaming("tag"))
        }
        (_, Some(name)) => named(tags, name).map(Some),
    }
}

/// Letter case counts only where it tells two tags apart.
fn named<'a>(tags: &'a [Tag], name: &str) -> Result<&'a Tag> {
    let folded = |name: &str| name.trim().to_lowercase().nfc().collect::<String>();
    let mut found: Vec<_> = tags.iter().filter(|tag| tag.name == name).collect();
    if found.is_empty() {
        found.extend(tags.iter().filter(|tag| folded(&tag.name) == folded(name)));
    }
    match found[..] {
        [tag] => Ok(tag),
        [] => {
            let advice = did_you_mean(name, tags.iter().map(|tag| &*tag.name));
            Err(offering(tags, error!("it has no tag called {name:?}{advice}")))
        }
        _ => Err(error!("{} of its tags are called {name:?}; rename them in Aseprite", found.len()).blaming("tag")),
    }
}

/// Adds a remedy for each name.
fn offering(tags: &[Tag], error: Error) -> Error {
    let mut offered = HashSet::new();
    let names = tags.iter().map(|tag| &tag.name).filter(|&name| offered.insert(name));
    error.blaming("tag").or_try(names.map(|name| vec![("tag", name.clone())]))
}
