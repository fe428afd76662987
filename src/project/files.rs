//! Finding and reading the user's files.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, did_you_mean, error, nearest};
use crate::layout::AnyLayout;
use crate::name::Name;
use crate::raster::EXTENSIONS;
use crate::seal;

/// No picture or map within its own limits needs more.
const MAX_FILE: u64 = 1 << 31;
/// Pictures that we make for people to look at.
const NOT_ART: [&str; 4] = [".guide.png", ".map.png", ".check.png", ".scan.png"];
/// How the names of pictures that we cannot read end.
const OTHER_PICTURES: [&str; 22] = [
    "jpg", "jpeg", "jfif", "jxl", "avif", "heic", "tif", "tiff", "qoi", "pcx", "dds", "exr", "svg", "psd", "kra",
    "xcf", "ora", "pdn", "clip", "pxo", "pyxel", "piskel",
];
/// How many of a folder's files are searched for one that the user may have meant.
const MAX_SUGGESTIONS: usize = 2000;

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
    let entries = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().take(MAX_SUGGESTIONS);
    let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    let hint = suggestion(&path.file_name().unwrap_or_default().to_string_lossy(), &names);
    error!("there is no such file or folder{}", if hint.is_empty() { "; check its path" } else { &hint })
}

/// The end of a message about a missing file. Art is never mistaken for a guide, or for an engine's file beside it.
fn suggestion(wanted: &str, names: &[String]) -> String {
    let is_art = |name: &&str| has_extension(Path::new(name), &EXTENSIONS) && !is_for_looking_at(name);
    let is_picture = has_extension(Path::new(wanted), &EXTENSIONS);
    let others = names.iter().map(String::as_str).filter(|name| *name != wanted && !is_for_looking_at(name));
    let mut by_terrain = BTreeMap::new();
    for name in others.clone().filter(is_art) {
        by_terrain.entry(terrain_key(Path::new(name))).or_insert(name);
    }
    // People leave the layout out of a picture's name, and sometimes the extension too.
    let terrain = nearest(&terrain_key(Path::new(wanted)), by_terrain.keys().map(String::as_str));
    match terrain.filter(|_| is_picture || !wanted.contains('.')) {
        Some(terrain) => format!("; did you mean {}?", by_terrain[terrain]),
        None => did_you_mean(wanted, others.filter(|name| !is_picture || is_art(name))),
    }
}

fn is_for_looking_at(name: &str) -> bool {
    NOT_ART.iter().any(|ending| name.ends_with(ending))
}

/// Whether a file is just as we wrote it.
pub(super) fn is_ours(path: &Path) -> bool {
    read_file(path).is_ok_and(|bytes| seal::is_intact(&bytes))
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
    let mut by_terrain = BTreeMap::<String, Vec<PathBuf>>::new();
    for path in without_our_sheets(pictures_in(folder)?) {
        by_terrain.entry(terrain_key(&path)).or_default().push(path);
    }
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    for namesakes in by_terrain.into_values() {
        let (readable, unreadable): (Vec<_>, Vec<_>) =
            namesakes.into_iter().partition(|path| has_extension(path, &EXTENSIONS));
        if !readable.is_empty() {
            found.extend(sprites_or_pictures(readable));
        } else if let Some(art) = unreadable.iter().find(|path| stem_and_suffix(path).1.is_some()) {
            // A layout in its name shows that it is meant as art, and reading it will say what is wrong.
            found.push((art.clone(), None));
        } else {
            left_out.extend(unreadable.iter().map(|path| path.display().to_string()));
        }
    }
    let left_out = (!left_out.is_empty()).then(|| format!("left out, unless saved as PNG: {}", left_out.join(", ")));
    let Some((_, note)) = found.first_mut() else {
        let left_out = left_out.map(|left_out| format!("; {left_out}")).unwrap_or_default();
        let read = EXTENSIONS.join(" .");
        return Err(error!("this folder holds no art; only the .{read} files directly in it are read{left_out}"));
    };
    *note = note.take().into_iter().chain(left_out).reduce(|first, second| format!("{first}; {second}"));
    Ok(found)
}

/// A folder's pictures in order, whether we can read them or not, without those that we made to be looked at.
fn pictures_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut pictures = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| unreadable(folder, &cause))? {
        let entry = entry.map_err(|cause| unreadable(folder, &cause))?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        // A link that leads nowhere stays, so that the user hears of it.
        let is_passed_over = name.starts_with('.')
            || !(has_extension(&path, &EXTENSIONS) || has_extension(&path, &OTHER_PICTURES))
            || entry.file_type().is_ok_and(|kind| !kind.is_file() && !path.is_file() && path.exists())
            || (is_for_looking_at(&name) && is_ours(&path))
            || is_adobe_palette(&path);
        if !is_passed_over {
            pictures.push(path);
        }
    }
    pictures.sort();
    Ok(pictures)
}

/// Adobe's palettes share their extension with Aseprite's sprites.
fn is_adobe_palette(path: &Path) -> bool {
    let mut signature = [0; 4];
    has_extension(path, &["ase"])
        && File::open(path).and_then(|mut file| file.read_exact(&mut signature)).is_ok()
        && signature == *b"ASEF"
}

/// Leaves out the sheets that we made from other files of the list, and that nobody has edited.
fn without_our_sheets(pictures: Vec<PathBuf>) -> Vec<PathBuf> {
    // What follows a dot may be the name of a layout file, and is then no part of the sheet's name.
    let mut sources = BTreeMap::<String, HashSet<&Path>>::new();
    for path in pictures.iter().filter(|path| has_extension(path, &EXTENSIONS)) {
        for key in [stem_key(path), stem_key(&path.with_extension(""))] {
            sources.entry(key).or_default().insert(path);
        }
    }
    let mut kept = Vec::new();
    for path in &pictures {
        // The sheets of a picture that holds many terrains are numbered.
        let key = stem_key(path);
        let unnumbered = key.rsplit_once('-').filter(|(_, number)| number.parse::<u16>().is_ok());
        let names = [key.as_str()].into_iter().chain(unnumbered.map(|(name, _)| name));
        let has_source = names.filter_map(|name| sources.get(name)).flatten().any(|source| source != path);
        if !(has_source && is_ours(path)) {
            kept.push(path.clone());
        }
    }
    kept
}

/// A file's name without its extension, as it would stand in an output's name, and without regard to letter case.
fn stem_key(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    stem.parse::<Name>().map_or_else(|_| stem.to_lowercase(), |name| name.key())
}

/// The name of the terrain that a file would give, without regard to letter case.
fn terrain_key(path: &Path) -> String {
    stem_and_suffix(path).0.to_lowercase()
}

/// Beside a sprite of the same name, a picture is only its export.
fn sprites_or_pictures(namesakes: Vec<PathBuf>) -> Vec<Found> {
    let (sprites, pictures): (Vec<_>, Vec<_>) =
        namesakes.into_iter().partition(|path| has_extension(path, &["aseprite", "ase"]));
    if sprites.is_empty() {
        return pictures.into_iter().map(|path| (path, None)).collect();
    }
    let note = |sprite: &Path| Some(format!("{} is used, not {}", sprite.display(), pictures.first()?.display()));
    sprites.iter().map(|sprite| (sprite.clone(), note(sprite))).collect()
}
