//! A pack's rules as tables, so that a page picks tiles without knowing any rule.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::autotile::{Corner, Direction, Mask};
use crate::export::{PackModel, PackSheet};
use crate::layout::Matching;
use crate::tileset::Kind;

/// One layer of a map: the tiles that one sheet draws for one terrain, or for several that meet.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Layer"))]
pub(super) struct MapLayer {
    sheet: usize,
    table: usize,
    /// A cell's digit is the place here, from 1, of the highest terrain that it holds.
    terrains: Vec<usize>,
    /// The digit of a cell that holds none of them.
    floor: u32,
}

/// Each probe's weight times its cell's digit adds up to a key, which names a slot.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Table {
    probes: Vec<Probe>,
    #[cfg_attr(test, ts(type = "Record<number, number | undefined>"))]
    slots: BTreeMap<u32, u32>,
}

/// A cell that a tile looks at.
#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Probe {
    name: String,
    dx: i32,
    dy: i32,
    weight: u32,
    /// Its weight in a 4-bit sum, and 0 for a corner.
    side: u8,
    /// Whether it can change the tile.
    counts: bool,
}

/// The layers of a pack's map, and the tables that they share.
pub(super) fn layers(pack: &PackModel) -> (Vec<MapLayer>, Vec<Table>) {
    let (mut layers, mut tables) = (Vec::new(), Vec::new());
    let mut add = |sheet: usize, terrains: &[usize], floor: u32, table: Table| {
        let place = tables.iter().position(|known| *known == table).unwrap_or(tables.len());
        tables.extend((place == tables.len()).then_some(table));
        layers.push(MapLayer { sheet, table: place, terrains: terrains.into(), floor });
    };
    let is_in_a_set = |terrain| pack.sheets.iter().any(|set| set.terrains.len() > 1 && set.terrains.contains(terrain));
    for (place, sheet) in pack.sheets.iter().enumerate() {
        match &sheet.terrains[..] {
            [only] if is_in_a_set(only) => {}
            all if sheet.tileset.kind == Kind::Loose => add(place, all, 0, of_loose_tiles(sheet)),
            all @ [_, _, ..] if pack.is_dual() => {
                let is_never_empty = sheet.painted().all(|(_, rule)| rule.pattern().0 == !Mask::SIDES);
                add(place, all, is_never_empty.into(), of_corner_set(sheet));
            }
            each => {
                for (own, &terrain) in (0..).zip(each) {
                    add(place, &[terrain], 0, of_terrain(sheet, own, pack.matching()));
                }
            }
        }
    }
    (layers, tables)
}

/// Its keys are raw masks, as in the pack's own table.
fn of_terrain(sheet: &PackSheet, terrain: u8, matching: Matching) -> Table {
    let mut by_pattern = BTreeMap::new();
    for (tile, rule) in sheet.painted().filter(|(_, rule)| rule.centre == Some(terrain)) {
        let pattern = Mask::from_neighbours(|direction| rule.around[direction as usize] == Some(terrain));
        by_pattern.entry(pattern).or_insert(tile.original);
    }
    let only = by_pattern.values().next().filter(|_| by_pattern.len() == 1);
    let slot_of = |raw: Mask| Some((raw.0.into(), *by_pattern.get(&matching.pattern(raw)).or(only)?));
    if matching == Matching::Corners {
        let has_outside = sheet.tileset.outside_tile().is_some();
        let keys = Mask::all().filter(|&raw| (raw.0 > 0 || has_outside) && matching.pattern(raw) == raw);
        let probes = Corner::ALL.map(|corner| corner_probe(corner, corner.diagonal().weight().into()));
        return Table { probes: probes.into(), slots: keys.filter_map(slot_of).collect() };
    }
    let probes = Direction::ALL.map(|neighbour| {
        let ((dx, dy), weight) = (neighbour.step(), neighbour.weight());
        let (side, counts) = (Mask(weight).sides().bits(), matching.pattern(Mask(255)).has(neighbour));
        Probe { name: format!("{neighbour:?}"), dx, dy, weight: weight.into(), side, counts }
    });
    Table { probes: probes.into(), slots: Mask::all().filter_map(slot_of).collect() }
}

/// Its keys have a digit for each corner.
fn of_corner_set(sheet: &PackSheet) -> Table {
    let weight_of = |corner: Corner| (sheet.terrains.len() as u32 + 1).pow(corner as u32);
    let mut slots = BTreeMap::new();
    for (tile, rule) in sheet.painted() {
        let digit_at = |corner: Corner| rule.around[corner.diagonal() as usize].map_or(0, |own| u32::from(own) + 1);
        let key = Corner::ALL.into_iter().map(|corner| digit_at(corner) * weight_of(corner)).sum();
        slots.entry(key).or_insert(tile.original);
    }
    Table { probes: Corner::ALL.map(|corner| corner_probe(corner, weight_of(corner))).into(), slots }
}

fn of_loose_tiles(sheet: &PackSheet) -> Table {
    let own = Probe { name: "here".into(), dx: 0, dy: 0, weight: 1, side: 0, counts: true };
    Table { probes: vec![own], slots: sheet.tileset.tiles.first().map(|tile| (1, tile.slot)).into_iter().collect() }
}

fn corner_probe(corner: Corner, weight: u32) -> Probe {
    let [dx, dy] = [corner.is_east(), corner.is_south()].map(|is_onward| i32::from(is_onward) - 1);
    Probe { name: format!("{:?}", corner.diagonal()), dx, dy, weight, side: 0, counts: true }
}
