//! LDtk: a project with an IntGrid layer and its rules for each terrain, and a painted level.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::engine::{Exporter, SheetNeeds};
use super::escape::quoted;
use super::example::{Example, rows_of};
use super::model::{Choice, USUAL_LAYER};
use super::readme::Steps;
use super::repeats::{inexact_weights, repeated};
use super::{PackModel, PackSheet, Texts};
use crate::autotile::Direction;

const LEVEL: u32 = 1;
/// Each terrain owns a hundred uids, by its id. All of them lie below this one, from which the editor counts on.
const NEXT_UID: u32 = 4_000_000;

pub(super) struct Ldtk;

impl Exporter for Ldtk {
    fn key(&self) -> &'static str {
        "ldtk"
    }

    fn title(&self) -> &'static str {
        "LDtk"
    }

    fn sheet_needs(&self) -> SheetNeeds {
        SheetNeeds { no_padding: Some("renumbers the tiles of a padded sheet when it grows"), ..SheetNeeds::default() }
    }

    fn objection(&self, pack: &PackModel) -> Option<String> {
        if pack.is_dual() {
            return Some("it has no corner-matching tiles for a dual grid".into());
        }
        (pack.cell.width != pack.cell.height).then(|| format!("it needs square tiles, not {}", pack.cell))
    }

    fn compromises(&self, pack: &PackModel) -> Vec<&'static str> {
        pack.first_frame_only().into_iter().chain(inexact_weights(&pack.sheets)).collect()
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        vec![
            Some(format!("Open {} in the `ldtk` folder (LDtk 1.5.3 or later).", pack.file_in_step(".ldtk"))),
            Some("Pick a terrain's layer and paint; its rules place the tiles.".into()),
            pack.stacking_step("layer"),
        ]
    }

    fn files(&self, pack: &PackModel, example: &Example) -> Texts {
        vec![(format!("{}.ldtk", pack.name.stem()), project(pack, example))]
    }
}

fn project(pack: &PackModel, example: &Example) -> String {
    let mut layers: Vec<Layer<'_>> = Vec::new();
    for (place, (sheet, id)) in pack.sheets.iter().zip(pack.ids()).enumerate() {
        let mut identifier = identifier(&pack.layer_name(sheet));
        while layers.iter().any(|layer| layer.identifier.eq_ignore_ascii_case(&identifier)) {
            put!(identifier, "_{id}");
        }
        layers.push(Layer { pack, sheet, choices: sheet.choices(), place, identifier, uid: 100 * (id + 1) });
    }
    // LDtk lists the top layer first.
    let all = |part: &dyn Fn(&Layer<'_>) -> String| layers.iter().rev().map(part).collect::<Vec<_>>().join(",");
    format!(
        include_str!("../../templates/ldtk/project.txt"),
        iid = iid(pack, "project"),
        world_iid = iid(pack, "world"),
        level_iid = iid(pack, "level"),
        level = LEVEL,
        next_uid = NEXT_UID,
        grid = pack.cell.width,
        width = example.width * pack.cell.width,
        height = example.height * pack.cell.height,
        tilesets = all(&|layer| layer.tileset()),
        layers = all(&|layer| layer.definition()),
        instances = all(&|layer| layer.instance(example)),
    )
}

/// ASCII letters, digits and single underscores, with a letter first. LDtk collapses repeated underscores when it loads
/// a project, so a letter of another script is spelt by its code point.
fn identifier(name: &str) -> String {
    let mut spelt = String::new();
    for c in name.nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c)) {
        match c {
            _ if c.is_ascii_alphanumeric() => spelt.push(c),
            _ if c.is_alphanumeric() => put!(spelt, "_u{:x}_", u32::from(c)),
            _ => spelt.push('_'),
        }
    }
    let prefix = if spelt.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { USUAL_LAYER };
    let words = [prefix].into_iter().chain(spelt.split('_')).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// A UUID that follows from names alone.
fn iid(pack: &PackModel, what: &str) -> String {
    let hash = pack.identity_of(what);
    format!("{}-{}-4{}-8{}-{}", &hash[..8], &hash[8..12], &hash[13..16], &hash[17..20], &hash[20..32])
}

struct Layer<'a> {
    pack: &'a PackModel,
    sheet: &'a PackSheet,
    /// There is a rule for each.
    choices: Vec<Choice<'a>>,
    /// Its sheet's place in the pack.
    place: usize,
    identifier: String,
    /// The layer's. Its tileset, its group and its rules follow.
    uid: u32,
}

impl Layer<'_> {
    fn tile_id(&self, slot: u32) -> u32 {
        let (column, row) = self.sheet.geometry.position(slot, 0);
        row * self.sheet.geometry.cells().0 + column
    }

    /// The uid of the rule that paints a tile.
    fn rule_uid(&self, slot: u32) -> u32 {
        let original = self.sheet.tileset.tile_at(slot).map_or(slot, |tile| tile.original);
        self.uid + 3 + self.choices.partition_point(|choice| choice.tiles[0].slot < original) as u32
    }

    fn tileset(&self) -> String {
        let Self { pack, sheet, .. } = self;
        let (columns, rows) = sheet.geometry.cells();
        format!(
            include_str!("../../templates/ldtk/tileset.txt"),
            identifier = self.identifier,
            uid = self.uid + 1,
            file = quoted(&sheet.file()),
            columns = columns,
            rows = rows,
            width = sheet.size.width,
            height = sheet.size.height,
            grid = pack.cell.width,
            spacing = pack.padding.between(),
            margin = pack.padding.outer(),
        )
    }

    fn rule(&self, choice: &Choice<'_>) -> String {
        // The 3x3 in reading order: 1 must be terrain, -1 must not, and 0 does not matter.
        let mut pattern = ["1"; 9];
        for neighbour in Direction::ALL {
            pattern[neighbour.place_in_3x3()] = match self.pack.demand(choice.rule, neighbour) {
                Some(true) => "1",
                Some(false) => "-1",
                None => "0",
            };
        }
        let picks = repeated(&choice.weights()).into_iter();
        let tiles: Vec<_> = picks.map(|pick| format!("[{}]", self.tile_id(choice.tiles[pick as usize].slot))).collect();
        format!(
            include_str!("../../templates/ldtk/rule.txt"),
            uid = self.rule_uid(choice.tiles[0].slot),
            pattern = pattern.join(","),
            tiles = tiles.join(",")
        )
    }

    fn definition(&self) -> String {
        let rules = self.choices.iter().map(|choice| self.rule(choice));
        format!(
            include_str!("../../templates/ldtk/layer.txt"),
            identifier = self.identifier,
            uid = self.uid,
            tileset = self.uid + 1,
            group = self.uid + 2,
            name = quoted(self.sheet.name.text()),
            grid = self.pack.cell.width,
            colour = hex::encode_upper(self.pack.terrain_of(self.sheet).colour()),
            rules = rules.collect::<Vec<_>>().join(","),
        )
    }

    /// The editor trusts the tiles that it finds on loading, so each is written out, those of the last rule first.
    fn instance(&self, example: &Example) -> String {
        let (grid, mut placed, mut tiles) = (self.pack.cell.width, example.layers[self.place].clone(), String::new());
        placed.sort_by_cached_key(|tile| Reverse(self.rule_uid(tile.slot)));
        for tile in placed {
            let (source, id) = (self.sheet.geometry.place(tile.slot, 0), self.tile_id(tile.slot));
            let (x, y, rule, at) =
                (tile.x * grid, tile.y * grid, self.rule_uid(tile.slot), tile.y * example.width + tile.x);
            put!(
                tiles,
                "{{\"px\":[{x},{y}],\"src\":[{},{}],\"f\":0,\"t\":{id},\"d\":[{rule},{at}],\"a\":1}},\n",
                source.x,
                source.y
            );
        }
        format!(
            include_str!("../../templates/ldtk/instance.txt"),
            identifier = self.identifier,
            iid = iid(self.pack, &format!("layer/{}", self.sheet.name)),
            level = LEVEL,
            layer = self.uid,
            tileset = self.uid + 1,
            file = quoted(&self.sheet.file()),
            columns = example.width,
            rows = example.height,
            grid = grid,
            cells = rows_of(&example.numbers(self.place, |_| 1), example.width),
            tiles = tiles.trim_end_matches([',', '\n']),
        )
    }
}
