//! LDtk: a project with an IntGrid layer and its rules for each terrain, and a painted level.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use super::description::{USUAL_LAYER, repeated};
use super::escape::quoted;
use super::example::{Example, rows_of};
use super::{Description, Terrain, Texts};
use crate::autotile::Direction;

const LEVEL: u32 = 1;
/// Each terrain owns a hundred uids, by its id. All of them lie below this one, from which the editor counts on.
const NEXT_UID: u32 = 4_000_000;

pub(super) fn files(pack: &Description, example: &Example) -> Texts {
    let mut layers: Vec<Layer<'_>> = Vec::new();
    for (place, (terrain, id)) in pack.terrains.iter().zip(pack.ids()).enumerate() {
        let mut identifier = identifier(&pack.layer_name(terrain));
        while layers.iter().any(|layer| layer.identifier.eq_ignore_ascii_case(&identifier)) {
            put!(identifier, "_{id}");
        }
        layers.push(Layer { pack, terrain, place, identifier, uid: 100 * (id + 1) });
    }
    // LDtk lists the top layer first.
    let all = |part: &dyn Fn(&Layer<'_>) -> String| layers.iter().rev().map(part).collect::<Vec<_>>().join(",");
    let project = format!(
        include_str!("../../templates/ldtk/project.txt"),
        iid = iid(pack, "project"),
        world_iid = iid(pack, "world"),
        level_iid = iid(pack, "level"),
        level = LEVEL,
        next_uid = NEXT_UID,
        grid = pack.tile.width,
        width = example.width * pack.tile.width,
        height = example.height * pack.tile.height,
        tilesets = all(&|layer| layer.tileset()),
        layers = all(&|layer| layer.definition()),
        instances = all(&|layer| layer.instance(example)),
    );
    vec![(format!("{}.ldtk", pack.name.stem()), project)]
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
fn iid(pack: &Description, what: &str) -> String {
    let hash = pack.identity_of(what);
    format!("{}-{}-4{}-8{}-{}", &hash[..8], &hash[8..12], &hash[13..16], &hash[17..20], &hash[20..32])
}

struct Layer<'a> {
    pack: &'a Description,
    terrain: &'a Terrain,
    /// In the pack.
    place: usize,
    identifier: String,
    /// The layer's. Its tileset, its group and its rules follow.
    uid: u32,
}

impl Layer<'_> {
    fn columns(&self) -> u32 {
        self.pack.layout.columns() * self.terrain.frames()
    }

    fn tile_id(&self, cell: u32, variant: u32) -> u32 {
        let (column, row) = self.pack.position(cell, variant, 0);
        row * self.columns() + column
    }

    fn rule_uid(&self, cell: u32) -> u32 {
        self.uid + 3 + self.pack.tiles.partition_point(|tile| tile.0 < cell) as u32
    }

    fn tileset(&self) -> String {
        let Self { pack, terrain, .. } = self;
        format!(
            include_str!("../../templates/ldtk/tileset.txt"),
            identifier = self.identifier,
            uid = self.uid + 1,
            file = quoted(&terrain.file()),
            columns = self.columns(),
            rows = pack.layout.rows() * terrain.variants(),
            width = terrain.size.width,
            height = terrain.size.height,
            grid = pack.tile.width,
            spacing = pack.padding.between(),
            margin = pack.padding.outer(),
        )
    }

    fn definition(&self) -> String {
        let variants = repeated(&self.terrain.weights);
        let rules = self.pack.tiles.iter().map(|&(cell, mask)| {
            // The 3x3 in reading order: 1 must be terrain, -1 must not, and 0 does not matter.
            let mut pattern = ["1"; 9];
            for neighbour in Direction::ALL {
                let demand =
                    self.pack.demand(mask, neighbour).map_or("0", |is_terrain| if is_terrain { "1" } else { "-1" });
                pattern[neighbour.place_in_3x3()] = demand;
            }
            let tiles: Vec<_> = variants.iter().map(|&variant| format!("[{}]", self.tile_id(cell, variant))).collect();
            format!(
                include_str!("../../templates/ldtk/rule.txt"),
                uid = self.rule_uid(cell),
                pattern = pattern.join(","),
                tiles = tiles.join(",")
            )
        });
        format!(
            include_str!("../../templates/ldtk/layer.txt"),
            identifier = self.identifier,
            uid = self.uid,
            tileset = self.uid + 1,
            group = self.uid + 2,
            name = quoted(self.terrain.name.text()),
            grid = self.pack.tile.width,
            colour = hex::encode_upper(self.terrain.colour()),
            rules = rules.collect::<Vec<_>>().join(","),
        )
    }

    /// The editor trusts the tiles that it finds on loading, so each is written out, those of the last rule first.
    fn instance(&self, example: &Example) -> String {
        let (grid, mut placed, mut tiles) = (self.pack.tile.width, example.layers[self.place].clone(), String::new());
        placed.sort_by_key(|tile| Reverse(tile.cell));
        for tile in placed {
            let (source, id) = (self.pack.place(tile.cell, tile.variant, 0), self.tile_id(tile.cell, tile.variant));
            let (x, y, rule, at) =
                (tile.x * grid, tile.y * grid, self.rule_uid(tile.cell), tile.y * example.width + tile.x);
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
            iid = iid(self.pack, &format!("layer/{}", self.terrain.name)),
            level = LEVEL,
            layer = self.uid,
            tileset = self.uid + 1,
            file = quoted(&self.terrain.file()),
            columns = example.width,
            rows = example.height,
            grid = grid,
            cells = rows_of(&example.numbers(self.place, |_| 1), example.width),
            tiles = tiles.trim_end_matches([',', '\n']),
        )
    }
}
