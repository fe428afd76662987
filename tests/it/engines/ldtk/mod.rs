//! LDtk cannot be run here, so its project is loaded with the `ldtk2` crate and its rules evaluated as the editor does.

mod editor;
mod kinds;

use std::collections::BTreeSet;

use ldtk2::{AutoLayerRuleDefinition, LayerDefinition, LayerInstance, Ldtk, TilesetDefinition};

use super::field::{Cell, Field};
use super::judge::{Judge, Layer, Plays, Shown, Verdict, assert_faulty, assert_sound};
use super::program::whole_path;
use super::rebuild;
use super::specimen::{self, Specimen, Terrain, spoil};
use crate::support::Sandbox;
use editor::Grid;

struct Project {
    file: Ldtk,
    folder: String,
}

impl Project {
    fn read(sandbox: &Sandbox, specimen: &Specimen) -> Self {
        let file = Ldtk::from_path(sandbox.path(&specimen.file("ldtk", ".ldtk"))).unwrap();
        Self { file, folder: whole_path(sandbox, &format!("{}/ldtk", specimen.folder())) }
    }

    /// Each layer's definition, its tileset and its part of the level, lowest first.
    fn layers(&self) -> impl Iterator<Item = (&LayerDefinition, &TilesetDefinition, &LayerInstance)> {
        let instances = self.file.levels[0].layer_instances.as_ref().unwrap();
        self.file.defs.layers.iter().zip(instances).rev().map(|(layer, instance)| {
            let tileset = self.file.defs.tilesets.iter().find(|set| Some(set.uid) == layer.tileset_def_uid).unwrap();
            assert_eq!((instance.layer_def_uid, &instance.tileset_rel_path), (layer.uid, &tileset.rel_path));
            (layer, tileset, instance)
        })
    }

    fn shown(&self, tileset: &TilesetDefinition, tile: i64) -> Shown {
        let (side, step) = (tileset.tile_grid_size, tileset.tile_grid_size + tileset.spacing);
        // The editor works the columns out from the picture's width.
        let columns = ((tileset.px_wid - 2 * tileset.padding) as u64).div_ceil(step as u64) as i64;
        assert_eq!(columns, tileset.c_wid);
        let [x, y] = [tile % columns, tile / columns].map(|count| tileset.padding + count * step);
        let sheet = format!("{}/{}", self.folder, tileset.rel_path.as_ref().unwrap());
        Shown { sheet, frames: vec![[x, y, side, side, 0].map(|number| number as u32)] }
    }

    fn uids(&self) -> Vec<i64> {
        let of_layers = self.layers().flat_map(|(layer, tileset, _)| {
            let rules = rules(layer).iter().map(|rule| rule.uid);
            rules.chain([layer.uid, tileset.uid, layer.auto_rule_groups[0].uid])
        });
        of_layers.chain([self.file.levels[0].uid]).collect()
    }

    fn iids(&self) -> Vec<&String> {
        let own = [&self.file.iid, &self.file.dummy_world_iid, &self.file.levels[0].iid];
        self.layers().map(|(_, _, instance)| &instance.iid).chain(own).collect()
    }
}

fn rules(layer: &LayerDefinition) -> &[AutoLayerRuleDefinition] {
    &layer.auto_rule_groups[0].rules
}

/// A level of a size that is painted with a field.
fn painted<'a>(layer: &'a LayerDefinition, field: &Field, size: Cell) -> Grid<'a> {
    let values = (0..size.0 * size.1).map(|place| field.has(place % size.0, place / size.0).into()).collect();
    Grid { layer, size, values }
}

fn paint_and_open(sandbox: &Sandbox, specimen: &Specimen) -> Verdict {
    let (project, judge) = (Project::read(sandbox, specimen), Judge::new(specimen, Plays::FirstFrame));
    let (mut rng, mut example) = (fastrand::Rng::with_seed(1), Vec::new());
    for (terrain, ((layer, tileset, instance), field)) in project.layers().zip(specimen.fields()).enumerate() {
        let grid = painted(layer, &field, field.size());
        let painted = field.0.iter().filter_map(|&cell| {
            let tile = rng.choice(&grid.rule_for(cell)?.tile_rects_ids)?[0];
            Some((cell, project.shown(tileset, tile)))
        });
        judge.painted(&painted.collect(), &[(terrain, &field)])?;
        example.push(saved_tiles(&project, layer, tileset, instance)?);
    }
    judge.example(&example)
}

/// The tiles that the level holds, which must be what the editor would make of its values.
fn saved_tiles(
    project: &Project,
    layer: &LayerDefinition,
    tileset: &TilesetDefinition,
    level: &LayerInstance,
) -> Verdict<Layer> {
    let size = (level.c_wid as i32, level.c_hei as i32);
    let cell_at = |place: i64| (place as i32 % size.0, place as i32 / size.0);
    let field = Field(
        (0..).zip(&level.int_grid_csv).filter(|(_, value)| **value == 1).map(|(place, _)| cell_at(place)).collect(),
    );
    assert_eq!(level.auto_layer_tiles.len(), field.0.len());
    let grid = painted(layer, &field, size);
    let tiles = level.auto_layer_tiles.iter().map(|tile| {
        let (cell, shown) = (cell_at(tile.d[1]), project.shown(tileset, tile.t));
        let is_by_its_rule = grid
            .rule_for(cell)
            .is_some_and(|rule| rule.uid == tile.d[0] && rule.tile_rects_ids.contains(&vec![tile.t]));
        let is_in_place = tile.px == [cell.0, cell.1].map(|count| i64::from(count) * layer.grid_size);
        match is_by_its_rule && is_in_place && tile.src == [0, 1].map(|axis| i64::from(shown.frames[0][axis])) {
            true => Ok((cell, shown)),
            false => Err(format!("the saved tile {tile:?} is not what the rules give")),
        }
    });
    tiles.collect()
}

fn built(specimen: &Specimen) -> Sandbox {
    let sandbox = Sandbox::new();
    specimen.clone().with("engines = ['ldtk']").build(&sandbox);
    sandbox
}

#[test]
fn the_rules_and_the_level_show_our_tiles() {
    let mut specimens = specimen::all();
    specimens.retain(|specimen| !specimen.is_dual() && specimen.tile_size().0 == specimen.tile_size().1);
    assert_sound(specimens.iter().map(|specimen| paint_and_open(&built(specimen), specimen)));
}

#[test]
fn identifiers_and_ids_are_valid_and_distinct_whatever_the_names() {
    // "az" and "b[" want the same id.
    let specimen = Specimen::of(
        "p",
        ["p", "terrain", "草", "石头", "a b", "a  b", "a_b_", "1st é", "az", "b["].map(Terrain::named),
    );
    let project = Project::read(&built(&specimen), &specimen);
    let names: BTreeSet<_> = project.layers().map(|(layer, ..)| layer.identifier.to_lowercase()).collect();
    assert_eq!(names.len(), 10);
    for name in names {
        assert!(name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'));
        assert!(!name.contains("__"), "LDtk would rename {name}");
    }
    assert_eq!(BTreeSet::from_iter(project.uids()).len(), project.uids().len());
    assert!(project.uids().iter().all(|&uid| uid < project.file.next_uid));
    assert_eq!(BTreeSet::from_iter(project.iids()).len(), project.iids().len());
}

#[test]
fn ids_survive_a_rebuild() {
    let [old, new] = rebuild::before_and_after().map(|specimen| Project::read(&built(&specimen), &specimen));
    for (layer, tileset, _) in old.layers() {
        let (same, its_tileset, _) = new.layers().find(|(other, ..)| other.uid == layer.uid).unwrap();
        assert_eq!((&same.identifier, its_tileset.uid), (&layer.identifier, tileset.uid));
        for (rule, same) in rules(layer).iter().zip(rules(same)) {
            assert_eq!((same.uid, &same.pattern), (rule.uid, &rule.pattern));
            assert!(rule.tile_rects_ids.iter().all(|tile| same.tile_rects_ids.contains(tile)));
        }
    }
    assert!(old.iids().iter().all(|iid| new.iids().contains(iid)));
}

#[test]
fn spoilt_files_are_noticed() {
    let specimen = Specimen::plain("grass");
    for (right, wrong, fault) in [
        ("\"outOfBoundsValue\":0", "\"outOfBoundsValue\":null", "wrong tiles"),
        ("\"padding\": 0", "\"padding\": 1", "unknown pixels"),
        ("\"src\":[0,0]", "\"src\":[8,0]", "not what the rules give"),
    ] {
        let sandbox = built(&specimen);
        spoil(&sandbox, &specimen.file("ldtk", ".ldtk"), right, wrong);
        assert_faulty(paint_and_open(&sandbox, &specimen), fault);
    }
}
