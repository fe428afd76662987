//! The map of Automapping rules: a rule for each tile, 3x3 and apart from the others.

use std::collections::BTreeMap;

use super::Tsx;
use super::map::{layer, map, property};
use crate::autotile::Direction;
use crate::export::PackModel;
use crate::export::example::rows_of;
use crate::export::model::Choice;

/// How many rules stand in a row.
const ACROSS: u32 = 12;
const WIDTH: u32 = 4 * ACROSS - 1;

/// One layer of the rule map.
struct RuleLayer {
    /// What stands before the name of the level's layer.
    prefix: String,
    properties: String,
    /// A tile's number or 0 for each cell, row by row.
    cells: Vec<u32>,
}

pub(super) fn rules(pack: &PackModel, sets: &[Tsx<'_>]) -> String {
    let choices: Vec<_> = sets.iter().map(|set| set.sheet.choices()).collect();
    let height = 4 * (choices.iter().map(Vec::len).max().unwrap_or(1) as u32).div_ceil(ACROSS) - 1;
    let (size, blank) = ((WIDTH, height), vec![0; (WIDTH * height) as usize]);
    let empty = sets.last().map_or(1, Tsx::end);

    // Rules in one place would have to match together, so each terrain has a band of its own. An infinite map holds
    // just that band for each layer.
    let (is_infinite, mut layers, mut numbered) = (sets.len() > 1, Vec::new(), 0);
    for (band, (set, choices)) in (0..).zip(sets.iter().zip(&choices)) {
        let input = input(pack, choices, empty, blank.clone());
        for own in [input].into_iter().chain(outputs(set, choices, &blank, &mut numbered)) {
            let mut rows = rows_of(&own.cells, WIDTH);
            if is_infinite {
                let y = band * (height + 1);
                rows = format!("<chunk x=\"0\" y=\"{y}\" width=\"{WIDTH}\" height=\"{height}\">\n{rows}\n</chunk>");
            }
            let name = format!("{}_{}", own.prefix, pack.layer_name(set.sheet));
            layers.push(layer(layers.len() + 1, &name, size, &own.properties, &rows));
        }
    }
    let body = match_types(pack, empty) + &layers.concat();
    map(pack, sets, size, is_infinite, layers.len(), &property("MatchOutsideMap", "bool", true), &body)
}

/// The place in a layer of a rule's middle cell.
fn centre(rule: u32) -> u32 {
    (rule / ACROSS * 4 + 1) * WIDTH + rule % ACROSS * 4 + 1
}

/// What each rule looks for. The tile `empty` matches an empty cell, and the next one any other.
fn input(pack: &PackModel, choices: &[Choice<'_>], empty: u32, mut cells: Vec<u32>) -> RuleLayer {
    for (number, choice) in (0..).zip(choices) {
        cells[centre(number) as usize] = empty + 1;
        for neighbour in Direction::ALL {
            let (dx, dy) = neighbour.step();
            let place = centre(number).wrapping_add_signed(dy * WIDTH as i32 + dx);
            cells[place as usize] =
                pack.demand(choice.rule, neighbour).map_or(0, |is_terrain| empty + u32::from(is_terrain));
        }
    }
    RuleLayer { prefix: "input".into(), properties: String::new(), cells }
}

/// What the rules paint: a layer for each variant and weight. Tiled keeps one probability for each output number,
/// whatever the layer, so no two terrains may share one; `numbered` counts those that are taken.
fn outputs(set: &Tsx<'_>, choices: &[Choice<'_>], blank: &[u32], numbered: &mut u32) -> Vec<RuleLayer> {
    let mut variants = BTreeMap::<(usize, u64), Vec<u32>>::new();
    for (number, choice) in (0..).zip(choices) {
        for (variant, tile) in choice.tiles.iter().enumerate().filter(|(_, tile)| tile.weight > 0.0) {
            let cells = variants.entry((variant, tile.weight.to_bits())).or_insert_with(|| blank.to_vec());
            cells[centre(number) as usize] = set.number(tile.slot);
        }
    }
    let (has_variants, mut layers) = (set.sheet.has_variants(), Vec::new());
    for ((_, weight), cells) in variants {
        let mut layer = RuleLayer { prefix: "output".into(), properties: String::new(), cells };
        if has_variants {
            *numbered += 1;
            layer.prefix += &numbered.to_string();
            layer.properties = property("Probability", "float", f64::from_bits(weight));
        }
        layers.push(layer);
    }
    layers
}

/// A tileset without pictures, whose two tiles match any empty cell and any other.
fn match_types(pack: &PackModel, first: u32) -> String {
    let mut text = format!(
        " <tileset firstgid=\"{first}\" name=\"match\" tilewidth=\"{}\" tileheight=\"{}\" tilecount=\"2\" columns=\"0\">\n",
        pack.cell.width, pack.cell.height
    );
    for (id, kind) in ["Empty", "NonEmpty"].iter().enumerate() {
        put!(text, "  <tile id=\"{id}\">\n{}  </tile>\n", property("MatchType", "string", kind));
    }
    text + " </tileset>\n"
}
