//! Taking files into a project: which of them are art, and which pack each joins.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::paths::{TILESETS, file_name, folder, from_manifest, is_picture, spelt};
use super::protocol::{Guess, Loose};
use super::reading::Reading;
use super::{Workspace, change, guess};
use crate::diagnostic::{Result, error};
use crate::import::Source;
use crate::input::{self, Files, art_in, has_extension, stem_and_suffix};
use crate::name::Name;
use crate::pipeline::compose;
use crate::raster::Size;
use crate::spec::write::{Place, Setting, Settings};
use crate::spec::{Manifest, Options, PackSpec, Scope, TerrainSpec};

/// More files than this in a pack make its list too long to use, and a change slow to show.
const MOST_FILES_TOGETHER: usize = 16;
/// A game's whole folder may be dropped by mistake.
const MOST_FILES_AT_ONCE: usize = 128;
/// The pictures that go with a file of art, and are named after it: `grass.normal.png`.
const LAYERS: [&str; 2] = ["normal", "specular"];

/// Opens the manifest among some files, or else adds their art. Returns the entry that the user should see.
pub(super) fn add(workspace: &mut Workspace, paths: &[String], pack: usize) -> Result<Option<Place>> {
    let manifests = paths.iter().filter(|path| is_manifest(workspace, path));
    if let Some(manifest) = manifests.min_by_key(|path| (file_name(path) != Manifest::FILE, path.len())) {
        // Dropped by itself, a manifest is meant for the art that is there already.
        if paths.len() > 1 {
            workspace.keep_only(paths);
        }
        workspace.project.guesses.clear();
        workspace.project.manifest.clone_from(manifest);
        find_strays(workspace);
        return Ok(Some(Place { pack: 0, entry: None }));
    }
    find_strays(workspace);
    let (mut added, mut is_used) = (Vec::new(), used_files(workspace));
    let was_awaited = paths.iter().any(|path| is_used.contains(file_name(path)));
    let (tilesets, others): (Vec<_>, Vec<_>) = paths.iter().partition(|path| has_extension(Path::new(path), &TILESETS));
    for tileset in tilesets.into_iter().filter(|path| is_tileset(workspace, path)).collect::<Vec<_>>() {
        added.extend(enter(workspace, tileset, &Settings::new(), pack, None)?);
        is_used = used_files(workspace);
    }
    let pictures = art_among(workspace, &others);
    let pictures: Vec<_> = pictures.into_iter().filter(|path| !is_used.contains(file_name(path))).collect();
    if pictures.len() > MOST_FILES_AT_ONCE {
        return Err(error!("those are {} pictures, past the limit of {MOST_FILES_AT_ONCE} at once", pictures.len()));
    }
    let (layers, pictures): (Vec<_>, Vec<_>) = pictures.into_iter().partition(|path| layer_in(path).is_some());
    let name = pictures.first().filter(|_| pictures.len() > 1).and_then(|path| folder(path).split('/').next());
    let name = name.filter(|name| !name.is_empty()).map(String::from);
    for picture in &pictures {
        added.extend(enter(workspace, picture, &Settings::new(), pack, name.as_deref())?);
    }
    let mut has_layers = false;
    for layer in &layers {
        has_layers |= attach_layer(workspace, layer)?;
    }
    if added.is_empty() && !was_awaited && !has_layers {
        return Err(error!("there is no art among those files; give pictures, Aseprite files, or a .tsx or .tres"));
    }
    Ok(added.first().copied())
}

/// Brings the project up to date with the art that the command was given.
pub(super) fn follow(workspace: &mut Workspace, loose: &Loose, pack: usize) -> Result<()> {
    let (mut own, mut name) = (loose.settings.clone(), Some(loose.name.as_str()).filter(|_| loose.art.len() > 1));
    if loose.art.len() > 1 {
        own.remove("name");
        let scope_of = |name: &str| Options::KEYS.iter().find(|key| key.name == name).map(|key| key.scope);
        own.retain(|key, _| scope_of(key) == Some(Scope::OneTerrain));
    }
    if workspace.is_empty() {
        let is_shared = |key: &str| {
            let scope = Options::KEYS.iter().find(|own| own.name == key).map(|own| own.scope);
            scope == Some(Scope::Pack) || (scope == Some(Scope::Terrain) && !own.contains_key(key))
        };
        let mut shared = loose.settings.iter().filter(|(key, _)| is_shared(key) && !loose.art.is_empty());
        workspace.edit(|draft| shared.try_for_each(|(key, setting)| draft.set(None, key, Some(setting))))?;
    } else {
        // A file that comes later leaves the download's name alone.
        name = None;
    }
    own.retain(|key, _| Options::KEYS.iter().any(|own| own.name == key && own.scope != Scope::Pack));
    let is_new = |art: &&String| !workspace.project.guesses.contains_key(*art);
    for art in loose.art.iter().filter(is_new).cloned().collect::<Vec<_>>() {
        if layer_in(&art).is_none() || !attach_layer(workspace, &art)? {
            enter(workspace, &art, &own, pack, name)?;
        }
    }
    drop_what_has_gone(workspace, loose, &own)
}

/// An entry stays if the user has set anything in it, or if it is the last: its file may be back in a moment.
fn drop_what_has_gone(workspace: &mut Workspace, loose: &Loose, given: &Settings) -> Result<()> {
    for (art, guess) in workspace.project.guesses.clone() {
        if loose.art.contains(&art) || workspace.project.files.contains_key(&art) {
            continue;
        }
        let reading = Reading::of(workspace);
        let Some((&place, guess)) = reading.places_with(&art).first().zip(guess) else { continue };
        let is_ours = |key: &String| key == "art" || guess.keys.contains(key) || given.contains_key(key);
        let is_last = reading.specs.len() == 1 && reading.draft.entries(0) == 1;
        if !is_last && reading.draft.settings(Some(place)).keys().all(is_ours) {
            change::remove(workspace, place)?;
            workspace.project.guesses.remove(&art);
        }
    }
    Ok(())
}

/// Gives a file an entry, in the first pack with its tile size. `name` is for a pack that has none yet.
pub(super) fn enter(
    workspace: &mut Workspace,
    art: &str,
    settings: &Settings,
    pack: usize,
    name: Option<&str>,
) -> Result<Option<Place>> {
    if !Reading::of(workspace).places_with(art).is_empty() {
        return Ok(None);
    }
    // It is read in a pack of its own, under a name that no other pack can have.
    let text = from_manifest(&workspace.project.manifest, art);
    let place = workspace.edit(|draft| {
        let own = draft.add_pack()?;
        let place = draft.add_entry(own, 0, &text)?;
        let stem = stem_and_suffix(Path::new(art)).0;
        for (key, setting) in settings {
            let is_over_itself = key == "over" && *setting == Setting::Text(stem.clone());
            draft.set(Some(place), key, Some(setting).filter(|_| !is_over_itself))?;
        }
        // A manifest takes only names that a file can have just as they are.
        let plain = stem.parse::<Name>().map_or("terrain".into(), |name| name.stem().to_owned());
        if !settings.contains_key("name") && stem.parse().and_then(Name::exact).is_err() {
            draft.set(Some(place), "name", Some(&Setting::Text(plain)))?;
        }
        Ok(place)
    })?;
    workspace.project.guesses.insert(art.into(), Some(Guess::default()));
    find_strays(workspace);
    guess::settle(workspace)?;
    join_a_pack(workspace, place, pack, name).map(Some)
}

/// Moves the only entry of the last pack into another pack that suits it, trying `first` first.
pub(super) fn join_a_pack(workspace: &mut Workspace, place: Place, first: usize, name: Option<&str>) -> Result<Place> {
    let reading = Reading::of(workspace);
    let cell_of = |pack: usize| cell_size(reading.specs[pack].as_ref()?, &workspace.files);
    let own = if place.pack > 0 { cell_of(place.pack) } else { None };
    let suits = |&pack: &usize| {
        let has_room = pack < place.pack && reading.draft.entries(pack) < MOST_FILES_TOGETHER;
        has_room && (own.is_none() || cell_of(pack).is_none_or(|cell| Some(cell) == own))
    };
    let Some(pack) = [first].into_iter().chain(0..place.pack).find(suits) else {
        return change::name_apart(workspace, &reading, place.pack).map(|()| place);
    };
    let names = reading.specs[pack].iter().flat_map(|spec| &spec.terrains).filter_map(|own| own.terrain_name().ok());
    let (taken, wanted): (Vec<_>, _) = (names.map(|name| name.text().to_owned()).collect(), reading.name(place.pack));
    let is_first = pack == 0 && reading.text(Place { pack, entry: None }, "name").is_none();
    let pack_name = name.and_then(|name| name.parse::<Name>().ok()).filter(|_| is_first);
    let pack_name = pack_name.map_or_else(|| reading.name(pack), |name| name.stem().into());
    workspace.edit(|draft| {
        let table = draft.take(place)?;
        draft.remove_pack(place.pack);
        draft.set(Some(Place { pack, entry: None }), "name", Some(&Setting::Text(pack_name)))?;
        let place = draft.put(pack, usize::MAX, table)?;
        let free = change::free_name(&wanted, &taken);
        if free != wanted {
            draft.set(Some(place), "name", Some(&Setting::Text(free)))?;
        }
        Ok(place)
    })
}

/// The size of a map's cell, by the first of a pack's terrains that can be read.
fn cell_size(spec: &PackSpec, files: &dyn Files) -> Option<Size> {
    let alone = |terrain: &TerrainSpec| {
        let composition = compose(&change::alone(spec, terrain).ok()?, files).ok()?;
        Some(composition.terrains.first()?.tileset.shape.ground)
    };
    spec.terrains.iter().find_map(alone)
}

/// The names of the files that the project's packs read.
fn used_files(workspace: &Workspace) -> HashSet<String> {
    let reading = Reading::of(workspace);
    let arts = (0..reading.specs.len()).flat_map(|pack| reading.places(pack)).map(|place| reading.art(place));
    let paths = inputs(workspace, &reading).into_iter().chain(arts);
    paths.map(|path| file_name(&path).into()).collect()
}

/// The paths of all the files that the project's packs read, or would if they were there.
pub(super) fn inputs(workspace: &Workspace, reading: &Reading) -> BTreeSet<String> {
    let mut paths: BTreeSet<_> = reading.mistakes.iter().filter_map(|mistake| mistake.file()).map(spelt).collect();
    let log = super::log::Log::new(&workspace.files);
    reading.specs.iter().flatten().for_each(|spec| log.read_inputs(spec));
    paths.extend(log.paths().iter().map(|path| spelt(path)));
    paths
}

/// Files that are dropped singly lose their folders. One that is wanted elsewhere under its name is put there too.
fn find_strays(workspace: &mut Workspace) {
    // A tileset may stop at its first missing picture, so this goes on for as long as it finds any.
    loop {
        let files = &workspace.project.files;
        let wanted = inputs(workspace, &Reading::of(workspace)).into_iter().filter(|path| !files.contains_key(path));
        let namesake = |path: &str| files.keys().find(|other| !other.contains('/') && *other == file_name(path));
        let found: Vec<_> = wanted
            .filter_map(|path| Some((workspace.files.read(Path::new(namesake(&path)?)).ok()?.to_vec(), path)))
            .collect();
        if found.is_empty() {
            return;
        }
        found.into_iter().for_each(|(bytes, path)| workspace.write(&path, bytes));
    }
}

/// The files that count as art, by the rules of a folder. One that comes alone always does.
fn art_among(workspace: &Workspace, paths: &[&String]) -> Vec<String> {
    if let [only] = paths {
        return if has_extension(Path::new(only), &["toml"]) { Vec::new() } else { vec![(*only).clone()] };
    }
    let folders: BTreeSet<_> = paths.iter().map(|path| folder(path)).collect();
    let found = folders.into_iter().flat_map(|folder| art_in(&workspace.files, Path::new(folder)).unwrap_or_default());
    found.map(|(path, _)| spelt(&path)).filter(|path| paths.contains(&path)).collect()
}

fn is_manifest(workspace: &Workspace, path: &str) -> bool {
    let has_packs = || input::read_text(&workspace.files, Path::new(path)).is_ok_and(|text| text.contains("[[pack"));
    file_name(path) == Manifest::FILE || (has_extension(Path::new(path), &["toml"]) && has_packs())
}

/// A game's folder has many scenes and resources, of which few are tilesets. One that comes singly is meant as one.
fn is_tileset(workspace: &Workspace, path: &str) -> bool {
    !path.contains('/') || Source::read(&TerrainSpec::new(path), &Default::default(), &workspace.files).is_ok()
}

/// The option that a picture's name says it is for, and the name of its terrain.
fn layer_in(path: &str) -> Option<(&'static str, String)> {
    let (rest, layer) = Path::new(path).file_stem()?.to_str()?.rsplit_once('.')?;
    let layer = LAYERS.into_iter().find(|known| is_picture(path) && known.eq_ignore_ascii_case(layer))?;
    Some((layer, stem_and_suffix(Path::new(&format!("{rest}.png"))).0))
}

/// Gives a normal or specular map to the entry that it is named after, and says whether there is one.
fn attach_layer(workspace: &mut Workspace, path: &str) -> Result<bool> {
    let (reading, Some((key, terrain))) = (Reading::of(workspace), layer_in(path)) else { return Ok(false) };
    let mut places = (0..reading.specs.len()).flat_map(|pack| reading.places(pack));
    let Some(place) = places.find(|&place| stem_and_suffix(Path::new(&reading.art(place))).0 == terrain) else {
        return Ok(false);
    };
    workspace.project.guesses.insert(path.into(), None);
    guess::pin(workspace, place, &vec![(key, from_manifest(&workspace.project.manifest, path))]).map(|()| true)
}
