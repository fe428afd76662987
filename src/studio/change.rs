//! The changes that the page can make to a project.

use super::protocol::Change;
use super::reading::Reading;
use super::{Workspace, adding, choices, drawing, starters};
use crate::diagnostic::{Result, error};
use crate::name::fold_case;
use crate::spec::write::{Place, Setting};
use crate::spec::{Manifest, Options, PackSpec, Scope, TerrainSpec};

/// Makes a change while a pack is open. Returns the pack or entry that the user should see next, if that is another.
pub(super) fn make(workspace: &mut Workspace, change: Change, pack: usize) -> Result<Option<Place>> {
    match change {
        Change::Add { paths } => return adding::add(workspace, &paths, pack),
        Change::Template { name, layout, tile_size, texture } => {
            return starters::template(workspace, &name, &layout, &tile_size, texture.as_deref());
        }
        Change::Detach { place } => return detach(workspace, place).map(Some),
        Change::Scanned { place, terrains } => return choices::use_found(workspace, place, &terrains).map(Some),
        Change::Follow { loose } => adding::follow(workspace, &loose, pack)?,
        Change::Starter { name } => starters::open(workspace, &name)?,
        Change::Set { place, values } => set(workspace, place, &values)?,
        Change::Move { place, to } => workspace.edit(|draft| {
            let table = draft.take(place)?;
            draft.put(place.pack, to, table).map(drop)
        })?,
        Change::Remove { place } => remove(workspace, place)?,
        Change::Draw { colour, patches } => {
            patches.iter().try_for_each(|patch| drawing::draw(workspace, patch, colour))?;
        }
        Change::Flatten { file } => drawing::flatten(workspace, &file)?,
        Change::Text { text } => workspace.write(&workspace.project.manifest.clone(), text),
        Change::Close => {
            workspace.keep_only(&[]);
            workspace.project.manifest = Manifest::FILE.into();
        }
    }
    Ok(None)
}

fn set(workspace: &mut Workspace, place: Place, values: &[(String, Option<Setting>)]) -> Result<()> {
    let before = Reading::of(workspace);
    for (name, setting) in values {
        let key =
            Options::KEYS.iter().find(|key| key.name == name).ok_or_else(|| error!("there is no option {name}"))?;
        setting.iter().try_for_each(|setting| setting.check(key))?;
        workspace.edit(|draft| {
            if key.scope != Scope::Pack {
                return draft.set(Some(place), name, setting.as_ref());
            }
            // It may stand under the pack's terrains, which would then overrule it.
            before.places(place.pack).try_for_each(|entry| draft.set(Some(entry), name, None))?;
            draft.set(Some(Place { entry: None, ..place }), name, setting.as_ref())
        })?;
        if let Some(own) = workspace.project.guesses.get_mut(&before.art(place)) {
            *own = own.take().filter(|_| name != "from" || setting.is_none());
            own.iter_mut().for_each(|guess| guess.keys.retain(|key| key != name));
        }
    }
    // A picture that left its layout in doubt may be clear with these options.
    for art in before.places(place.pack).map(|entry| before.art(entry)) {
        workspace.project.guesses.get_mut(&art).into_iter().flatten().for_each(|guess| guess.id.clear());
    }
    if values.iter().any(|(key, _)| key == "name") {
        let [old, new] = [&before, &Reading::of(workspace)].map(|reading| terrain_name(reading, place));
        old.zip(new).map_or(Ok(()), |(old, new)| follow_name(workspace, place.pack, &old, Some(&new)))?;
    }
    Ok(())
}

fn terrain_name(reading: &Reading, place: Place) -> Option<String> {
    Some(reading.terrain(place)?.terrain_name().ok()?.text().into())
}

/// Keeps `over` and `meet` pointing at a terrain that has a new name, or takes it out of them if it has gone.
fn follow_name(workspace: &mut Workspace, pack: usize, old: &str, new: Option<&str>) -> Result<()> {
    let reading = Reading::of(workspace);
    let overs = reading.places(pack).map(|place| (place, "over"));
    for (place, key) in overs.chain([(Place { pack, entry: None }, "meet")]) {
        let Some(text) = reading.text(place, key) else { continue };
        let names = if key == "meet" { text.split(',').collect() } else { vec![text.as_str()] };
        let renamed = names.iter().filter_map(|&name| if fold_case(name) == fold_case(old) { new } else { Some(name) });
        let renamed = renamed.collect::<Vec<_>>().join(",");
        if renamed != text {
            let setting = (!renamed.is_empty()).then_some(Setting::Text(renamed));
            workspace.edit(|draft| draft.set(Some(place), key, setting.as_ref()))?;
        }
    }
    Ok(())
}

/// Takes an entry out, and its pack too if that has no other.
pub(super) fn remove(workspace: &mut Workspace, place: Place) -> Result<()> {
    let reading = Reading::of(workspace);
    if let Some(name) = terrain_name(&reading, place) {
        follow_name(workspace, place.pack, &name, None)?;
    }
    workspace.edit(|draft| {
        draft.take(place)?;
        if draft.entries(place.pack) == 0 {
            draft.remove_pack(place.pack);
        }
        if draft.packs() == 0 {
            *draft = Default::default();
        }
        Ok(())
    })
}

fn detach(workspace: &mut Workspace, place: Place) -> Result<Place> {
    if let Some(name) = terrain_name(&Reading::of(workspace), place) {
        follow_name(workspace, place.pack, &name, None)?;
    }
    let own = workspace.edit(|draft| {
        let (table, pack) = (draft.take(place)?, draft.add_pack()?);
        let own = draft.put(pack, 0, table)?;
        draft.set(Some(own), "over", None).map(|()| own)
    })?;
    name_apart(workspace, &Reading::of(workspace), own.pack).map(|()| own)
}

/// Gives a pack a name of its own if an earlier one has the name that it would take.
pub(super) fn name_apart(workspace: &mut Workspace, reading: &Reading, pack: usize) -> Result<()> {
    let (wanted, taken): (_, Vec<_>) = (reading.name(pack), (0..pack).map(|other| reading.name(other)).collect());
    let free = free_name(&wanted, &taken);
    if free == wanted {
        return Ok(());
    }
    workspace.edit(|draft| draft.set(Some(Place { pack, entry: None }), "name", Some(&Setting::Text(free))))
}

pub(super) fn free_name(wanted: &str, taken: &[String]) -> String {
    let mut names = [wanted.to_owned()].into_iter().chain((2..).map(|number| format!("{wanted}-{number}")));
    names.find(|name| taken.iter().all(|other| fold_case(other) != fold_case(name))).unwrap_or_default()
}

/// The pack that the command would make of one of a pack's terrains, with nothing under or beside it.
pub(super) fn alone(spec: &PackSpec, terrain: &TerrainSpec) -> Result<PackSpec> {
    let mut alone = PackSpec::of_terrain(terrain.clone(), &spec.options)?;
    (alone.terrains[0].options.over, alone.options.meet) = (None, None);
    Ok(alone)
}
