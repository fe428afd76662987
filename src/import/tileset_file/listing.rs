//! What `blobtile scan` says of a tileset.

use std::collections::BTreeMap;

use super::group::Group;
use super::{Imported, Tile, notes};
use crate::autotile::Transform;
use crate::diagnostic::Result;
use crate::import::scan::{self, Report, Scanned};
use crate::layout::Matching;

impl Imported {
    /// Each terrain once for each picture that it has tiles in, with the matching and the masks that the file gives it.
    pub(crate) fn report(&self) -> Report {
        let mut pictures = Vec::new();
        for (path, art) in &self.pictures {
            pictures.push(Scanned { path: path.clone(), picture: art.frames[0].clone(), terrains: Vec::new() });
        }
        for group in &self.groups {
            for (terrain, name) in (0..).zip(&group.names) {
                for (picture, tiles) in tiles_by_picture(group, terrain) {
                    pictures[picture].terrains.push((name.text().into(), listed(group, terrain, &tiles)));
                }
            }
        }
        pictures.retain(|scanned| !scanned.terrains.is_empty());
        Report { pictures }
    }

    /// What no pack of it gets, if there is anything.
    pub(crate) fn left_out(&self) -> Result<Option<String>> {
        Ok(self.not_carried_over(&self.picked(None)?))
    }
}

/// The upright tiles of a terrain. One that has no centre, or whose centre lies on an outline, is of all that it marks.
fn tiles_by_picture(group: &Group, terrain: u8) -> BTreeMap<usize, Vec<&Tile>> {
    let mut tiles = BTreeMap::<usize, Vec<&Tile>>::new();
    for tile in &group.set.tiles {
        let is_own = match tile.marks.centre.filter(|_| group.set.matching != Matching::Corners) {
            Some(centre) => centre == terrain,
            None => tile.marks.terrains().any(|marked| marked == terrain),
        };
        if is_own && tile.transform == Transform::IDENTITY {
            tiles.entry(tile.place.picture).or_default().push(tile);
        }
    }
    tiles
}

fn listed(group: &Group, terrain: u8, tiles: &[&Tile]) -> scan::Terrain {
    let matching = group.set.matching;
    let mut places = Vec::new();
    for tile in tiles {
        let mask = matching.pattern(tile.marks.mask_of(Some(terrain)));
        places.push(scan::Tile { x: tile.place.area.x, y: tile.place.area.y, mask });
    }
    let mut listed = scan::Terrain::new(matching, tiles[0].size(), 0, places);
    listed.tiles.dedup();
    if !group.built_names().contains(&group.name_of(terrain)) {
        listed.doubt = Some("it has no tile of its own, so it is not built".into());
    }
    listed.notes.extend(notes::on_terrain(group, terrain));
    listed
}
