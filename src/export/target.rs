//! Choosing a pack's engines, and giving each the sheets that it needs.

use std::borrow::Cow;

use super::{Engine, PackModel, PackSheet};
use crate::diagnostic::{Result, error};
use crate::sheet::{Geometry, Padding, Sheet};
use crate::tileset::Kind;

/// An engine, and the pack as that engine gets it.
pub(crate) struct Target<'a> {
    pub(crate) engine: Engine,
    pub(crate) pack: Cow<'a, PackModel>,
}

/// Which engines the user wants.
pub(crate) struct AskedEngines {
    /// It is an error if one of these cannot take the pack.
    pub(crate) named: Vec<Engine>,
    /// Whether the default engines are wanted too, as far as they can take it.
    pub(crate) has_defaults: bool,
}

impl AskedEngines {
    pub(crate) fn all(&self) -> impl Iterator<Item = Engine> {
        let is_wanted =
            |engine: &Engine| self.named.contains(engine) || (self.has_defaults && engine.exporter().is_default());
        Engine::ALL.iter().copied().filter(is_wanted)
    }
}

/// The engines that were asked for, or the default ones that can take this pack.
pub(crate) fn targets<'a>(
    pack: &'a PackModel,
    asked: &AskedEngines,
    notes: &mut Vec<String>,
) -> Result<Vec<Target<'a>>> {
    let mut targets = Vec::new();
    for engine in asked.all() {
        let exporter = engine.exporter();
        let title = exporter.title();
        match for_engine(Cow::Borrowed(pack), engine, notes) {
            Ok(pack) => {
                notes.extend(exporter.compromises(&pack).iter().map(|compromise| format!("{title} {compromise}")));
                targets.push(Target { engine, pack });
            }
            Err(reason) if !asked.named.contains(&engine) => notes.push(format!("{title} is left out: {reason}")),
            Err(reason) => {
                return Err(
                    error!("{title} cannot take this pack: {reason}; leave it out of engines").blaming("engines")
                );
            }
        }
    }
    for (sheet, _) in pack.sheets.iter().zip(pack.ids()).filter(|(sheet, id)| pack.wanted_id(sheet) != *id) {
        notes.push(format!(
            "the name {} gives the same id in Godot and LDtk as an earlier terrain's; keep it after that one, or rename the newer of the two",
            sheet.name
        ));
    }
    Ok(targets)
}

/// The pack as an engine gets it, or why the engine cannot take it. Only then does it add its notes.
fn for_engine<'a>(mut pack: Cow<'a, PackModel>, engine: Engine, notes: &mut Vec<String>) -> Result<Cow<'a, PackModel>> {
    let mut own_notes = Vec::new();
    if pack.sheets.iter().any(|sheet| sheet.tileset.kind == Kind::Set) {
        choose_sheets(pack.to_mut(), engine, &mut own_notes)?;
    }
    if let Some(reason) = engine.exporter().objection(&pack) {
        return Err(error!("{reason}"));
    }
    if let Some(recast) = engine.exporter().recast(&pack)? {
        pack = Cow::Owned(recast);
    }
    let pack = fitted(pack, engine, &mut own_notes)?;
    notes.extend(own_notes);
    Ok(pack)
}

/// Keeps either a set or the single sheets of its terrains, whose tiles would otherwise compete.
fn choose_sheets(pack: &mut PackModel, engine: Engine, notes: &mut Vec<String>) -> Result<()> {
    let is_set = |sheet: &PackSheet| sheet.tileset.kind == Kind::Set;
    let shows = |sheets: &[PackSheet], terrain: &usize| sheets.iter().any(|sheet| sheet.terrains.contains(terrain));
    let sets = pack.sheets.iter().filter(|sheet| is_set(sheet)).cloned();
    let (taken, refused): (Vec<_>, Vec<_>) = sets.partition(|set| engine.exporter().takes_set(set));
    pack.sheets.retain(|sheet| match is_set(sheet) {
        true => taken.iter().any(|set| set.name == sheet.name),
        false => !shows(&taken, &sheet.terrains[0]),
    });
    let reason = "cannot paint with tiles that these terrains share";
    if pack.sheets.iter().all(|sheet| sheet.tileset.kind == Kind::Loose) {
        return Err(error!("it {reason}"));
    }
    for set in refused.iter().filter(|set| !set.terrains.iter().all(|terrain| shows(&pack.sheets, terrain))) {
        notes.push(format!("{} does not get the set {}: it {reason}", engine.exporter().title(), set.name));
    }
    Ok(())
}

/// The pack with sheets that meet an engine's needs. Only those that do not meet them already are drawn again.
fn fitted<'a>(mut pack: Cow<'a, PackModel>, engine: Engine, notes: &mut Vec<String>) -> Result<Cow<'a, PackModel>> {
    let (title, needs) = (engine.exporter().title(), engine.exporter().sheet_needs());
    let padding = if needs.no_padding.is_some() { Padding::default() } else { pack.padding };
    let mut geometries = Vec::new();
    for sheet in &pack.sheets {
        let geometry = Geometry { padding, ..sheet.geometry }.folded(needs.max_side);
        if geometry.size().ok().is_none_or(|size| size.width.max(size.height) > needs.max_side) {
            return Err(error!("its textures have at most {} px a side", needs.max_side));
        }
        geometries.push(geometry);
    }
    if let Some(reason) = needs.no_padding.filter(|_| padding != pack.padding) {
        notes.push(format!("{title} {reason}, so its folder has tight sheets, without margin, spacing or extrusion"));
    }
    if geometries.iter().any(|geometry| geometry.frames_across < geometry.frames) {
        let side = needs.max_side;
        notes.push(format!(
            "{title} takes textures of at most {side} px a side, so its sheets have their frames in rows"
        ));
    }
    for (place, geometry) in geometries.into_iter().enumerate() {
        let sheet = &pack.sheets[place];
        if geometry != sheet.geometry {
            let sheet = Sheet::new(&sheet.name, &sheet.tileset, geometry)?;
            pack.to_mut().sheets[place].sheet = sheet;
            pack.to_mut().padding = padding;
        }
    }
    Ok(pack)
}
