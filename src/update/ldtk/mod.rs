//! Updating an LDtk project. Only its definitions are merged, since its levels and settings are the user's.

mod json;
mod levels;

use std::collections::HashSet;

use super::merge::merge;
use super::{Update, Versions};
use crate::diagnostic::{Result, error};
use json::Tree;

pub(super) fn update(texts: Versions<&str>) -> Result<Update> {
    let Versions { written, saved: mut project, wanted } = texts.try_map(json::read)?;
    // Our definitions are known by their uids even without a written version, but only in a project that we began.
    let has_written_version = written.value_at(&["iid"]).is_some();
    if !has_written_version && project.value_at(&["iid"]) != wanted.value_at(&["iid"]) {
        return Err(error!("it is another project"));
    }
    let before = project.children["defs"].clone();
    let mut conflicts = merge(&written.children["defs"], &mut project.children["defs"], &wanted.children["defs"]);
    for list in ["layers", "tilesets", "enums"] {
        let known = repeated_names(&before, list);
        let repeated = repeated_names(&project.children["defs"], list).into_iter().filter(|name| !known.contains(name));
        conflicts.extend(repeated.map(|name| format!("{list}/{name}, a name that you have used too")));
    }
    conflicts.extend(levels::follow_definitions(
        &mut project,
        &before,
        if has_written_version { &written } else { &wanted },
    )?);
    let mut text = String::new();
    json::write(&project, &mut text);
    Ok(Update { text, conflicts })
}

/// The entries of a list of definitions, by their uids.
fn definitions<'t, 'a>(
    defs: &'t Tree<'a>,
    list: &str,
) -> impl Iterator<Item = (&'t String, &'t Tree<'a>)> + use<'t, 'a> {
    defs.at(&[list]).into_iter().flat_map(|list| &list.children)
}

/// Games find definitions by their names, so no two may share one.
fn repeated_names(defs: &Tree<'_>, list: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let names = definitions(defs, list).filter_map(|(_, definition)| definition.name.clone());
    names.filter(|name| !seen.insert(name.clone())).collect()
}
