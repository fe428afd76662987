//! What a rebuild changes, and what it must not.

use std::collections::BTreeMap;

use super::specimen::{Specimen, Terrain};
use crate::support::Sandbox;

fn redrawn(terrain: Terrain) -> Terrain {
    Terrain { seed: terrain.seed + 1, ..terrain }
}

fn first_terrains() -> [Terrain; 2] {
    [Terrain::named("world").varied(&[2, 1]), Terrain::named("lake").animated(&[100, 200])]
}

fn pack(terrains: impl IntoIterator<Item = Terrain>) -> Specimen {
    Specimen::of("world", terrains).with("extrude = 1")
}

/// A pack, and the same with new art, more variants, and terrains added before, between and after.
pub(super) fn before_and_after() -> [Specimen; 2] {
    let [world, lake] = first_terrains().map(redrawn);
    let [first, middle, last] = ["ash", "Terrain", "zinc"].map(Terrain::named);
    [pack(first_terrains()), pack([first, world.varied(&[2, 1, 4]), middle, lake.varied(&[1, 1]), last])]
}

/// What a level painted before must show after: the same tiles, in the new art.
pub(super) fn as_painted() -> Specimen {
    pack(first_terrains().map(redrawn))
}

#[test]
fn new_art_changes_only_the_sheets_among_the_engines_files() {
    let [old, new] = [pack(first_terrains()), as_painted()].map(|specimen| {
        let (sandbox, folder) = (Sandbox::new(), specimen.folder());
        specimen.with("engines = ['godot', 'tiled', 'unity', 'ldtk', 'godot3']\ncollision = 'box'").build(&sandbox);
        sandbox.files(&folder)
    });
    assert!(old.keys().eq(new.keys()));
    for file in old.keys().filter(|file| file.contains('/')) {
        assert_eq!(old[file] != new[file], file.ends_with(".png"), "{file}");
    }
}

#[test]
fn tiled_layers_keep_the_names_by_which_the_rules_find_them() {
    let [old, new] = before_and_after().map(|specimen| {
        let sandbox = Sandbox::new();
        specimen.build(&sandbox);
        let text = sandbox.text(&specimen.file("tiled", ".example.tmx"));
        let map = roxmltree::Document::parse(&text).unwrap();
        let all = |tag, key| {
            map.descendants().filter(move |node| node.has_tag_name(tag)).flat_map(move |node| node.attribute(key))
        };
        all("layer", "name")
            .map(String::from)
            .zip(all("tileset", "source").map(String::from))
            .collect::<BTreeMap<_, _>>()
    });
    assert_eq!((old.len(), new.len()), (2, 5));
    assert!(old.iter().all(|(layer, tileset)| new.get(layer) == Some(tileset)), "{old:?} became {new:?}");
}
