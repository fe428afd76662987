//! Finding and reading the user's files.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, did_you_mean, error};
use crate::layout::AnyLayout;
use crate::raster::EXTENSIONS;
use crate::seal;

/// No picture or map within its own limits needs more.
const MAX_FILE: u64 = 1 << 31;
/// Pictures that we make for people to look at.
const NOT_ART: [&str; 3] = [".guide.png", ".map.png", ".check.png"];

/// The message does not name the file.
pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
    let too_large = || error!("the file is past the limit of {} GiB", MAX_FILE >> 30);
    let file = File::open(path).map_err(|cause| unreadable(path, &cause))?;
    let length = file.metadata().map_or(0, |metadata| metadata.len());
    if length > MAX_FILE {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length as usize + 1).map_err(|_| error!("there is not enough memory to read it"))?;
    file.take(MAX_FILE + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(path, &cause))?;
    if bytes.len() as u64 > MAX_FILE { Err(too_large()) } else { Ok(bytes) }
}

pub(super) fn unreadable(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() != ErrorKind::NotFound {
        return error!("it cannot be read: {cause}");
    }
    let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().take(200);
    let names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    let nearest =
        did_you_mean(&path.file_name().unwrap_or_default().to_string_lossy(), names.iter().map(String::as_str));
    error!("there is no such file or folder{}", if nearest.is_empty() { "; check its path" } else { &nearest })
}

/// A file's contents, if it is just as we wrote it.
pub(super) fn read_ours(path: &Path) -> Option<Vec<u8>> {
    fs::read(path).ok().filter(|bytes| seal::is_intact(bytes))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// A file's name without its extension, and the layout that it ends with, split off.
pub(super) fn stem_and_suffix(path: &Path) -> (String, Option<AnyLayout>) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    match stem.rsplit_once('.').and_then(|(name, suffix)| Some((name, AnyLayout::find(suffix)?))) {
        Some((name, layout)) => (name.into(), Some(layout)),
        None => (stem.into_owned(), None),
    }
}

/// A file of art, and what the user should hear about how it was chosen.
pub(super) type Found = (PathBuf, Option<String>);

/// The art directly in a folder, by name. The message does not name the folder.
pub(super) fn art_in(folder: &Path) -> Result<Vec<Found>> {
    let is_ours = |path: &PathBuf| read_file(path).is_ok_and(|bytes| seal::is_intact(&bytes));
    let mut by_name = BTreeMap::<String, Vec<PathBuf>>::new();
    for entry in fs::read_dir(folder).map_err(|cause| unreadable(folder, &cause))? {
        let entry = entry.map_err(|cause| unreadable(folder, &cause))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_passed_over = name.starts_with('.')
            || !has_extension(&path, &EXTENSIONS)
            || entry.file_type().is_ok_and(|kind| !kind.is_file() && !path.is_file())
            || (NOT_ART.iter().any(|ending| name.ends_with(ending)) && is_ours(&path));
        if !is_passed_over {
            by_name.entry(stem_and_suffix(&path).0.to_lowercase()).or_default().push(path);
        }
    }
    let mut found = Vec::new();
    for mut namesakes in by_name.into_values() {
        namesakes.sort();
        // Beside its source, a picture is an export of Aseprite's or a sheet of ours.
        let (sprites, mut pictures): (Vec<_>, Vec<_>) =
            namesakes.into_iter().partition(|path| has_extension(path, &["aseprite", "ase"]));
        if pictures.len() > 1 && !pictures.iter().all(is_ours) {
            pictures.retain(|path| !is_ours(path));
        }
        if sprites.is_empty() {
            found.extend(pictures.into_iter().map(|path| (path, None)));
        } else {
            let note =
                |sprite: &PathBuf| Some(format!("{} is used, not {}", sprite.display(), pictures.first()?.display()));
            found.extend(sprites.iter().map(|sprite| (sprite.clone(), note(sprite))));
        }
    }
    if found.is_empty() {
        return Err(error!(
            "this folder holds no art; only the .{} files directly in it are read",
            EXTENSIONS.join(" .")
        ));
    }
    Ok(found)
}
