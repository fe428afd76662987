//! Tiled: a tileset with a Wang set for each terrain, Automapping rules, and a painted map.

use super::escape::markup;
use super::example::{Example, rows_of};
use super::{Description, Terrain, Texts};
use crate::autotile::Direction;
use crate::layout::Matching;

const XML: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

pub(super) fn files(pack: &Description, example: &Example) -> Texts {
    let mut next = 1;
    let sets = pack.terrains.iter().map(|terrain| {
        // Tiled counts cells to the picture's very edge, so a wide margin adds some.
        let count = |length: u32, tile: u32| {
            (length - pack.padding.outer() + pack.padding.between()) / (tile + pack.padding.between())
        };
        let columns = count(terrain.size.width, pack.tile.width);
        let set =
            Set { pack, terrain, columns, count: columns * count(terrain.size.height, pack.tile.height), first: next };
        next += set.count;
        set
    });
    let (sets, stem): (Vec<_>, _) = (sets.collect(), pack.name.stem());
    let mut files: Texts = sets.iter().map(|set| (set.file(), set.tileset())).collect();
    files.push((format!("{stem}.example.tmx"), painted(pack, &sets, example)));
    // On a dual grid one click of the terrain brush is one cell already.
    if pack.matching() != Matching::Corners {
        files.push((format!("{stem}.rules.tmx"), rules(pack, &sets, next)));
        // In this list # starts a comment, and [ a filter.
        files.push((
            "rules.txt".into(),
            format!("{}{stem}.rules.tmx\n", if stem.starts_with(['#', '[']) { "./" } else { "" }),
        ));
    }
    files
}

/// One terrain's tileset.
struct Set<'a> {
    pack: &'a Description,
    terrain: &'a Terrain,
    columns: u32,
    count: u32,
    /// The number of its first tile in our maps.
    first: u32,
}

impl Set<'_> {
    fn file(&self) -> String {
        format!("{}.tsx", self.terrain.name.stem())
    }

    fn id(&self, cell: u32, variant: u32, frame: u32) -> u32 {
        let (column, row) = self.pack.position(cell, variant, frame);
        row * self.columns + column
    }

    fn tileset(&self) -> String {
        let Self { pack, terrain, columns, count, .. } = *self;
        let (name, mut text, mut wang_tiles) = (markup(terrain.name.text()), String::from(XML), String::new());
        put!(
            text,
            "<tileset version=\"1.10\" name=\"{name}\" tilewidth=\"{}\" tileheight=\"{}\"",
            pack.tile.width,
            pack.tile.height
        );
        put!(
            text,
            " spacing=\"{}\" margin=\"{}\" tilecount=\"{count}\" columns=\"{columns}\">\n",
            pack.padding.between(),
            pack.padding.outer()
        );
        put!(
            text,
            " <image source=\"{}\" width=\"{}\" height=\"{}\"/>\n",
            markup(&terrain.file()),
            terrain.size.width,
            terrain.size.height
        );
        for (variant, cell, pattern) in pack.tiles_of(terrain) {
            let id = self.id(cell, variant, 0);
            put!(text, " <tile id=\"{id}\"");
            if terrain.variants() > 1 {
                put!(text, " probability=\"{}\"", terrain.weights[variant as usize]);
            }
            put!(text, "><properties><property name=\"mask\" type=\"int\" value=\"{}\"/></properties>", pattern.0);
            text.extend([&*self.shapes(cell, variant), &self.animation(cell, variant), "</tile>\n"]);
            // Tiled drops an all-zero Wang id, and a second colour for "empty" would ruin its brush.
            if pattern.0 != 0 {
                put!(wang_tiles, "   <wangtile tileid=\"{id}\" wangid=\"");
                wang_tiles.extend(Direction::ALL.map(|bit| if pattern.has(bit) { "1," } else { "0," }));
                wang_tiles.pop();
                wang_tiles += "\"/>\n";
            }
        }
        let kind = match pack.matching() {
            Matching::Blob => "mixed",
            Matching::Sides => "edge",
            Matching::Corners => "corner",
        };
        put!(text, " <wangsets>\n  <wangset name=\"{name}\" type=\"{kind}\" tile=\"-1\">\n");
        put!(
            text,
            "   <wangcolor name=\"{name}\" color=\"#{}\" tile=\"-1\" probability=\"1\"/>\n",
            hex::encode(terrain.colour())
        );
        text + &wang_tiles + "  </wangset>\n </wangsets>\n</tileset>\n"
    }

    fn shapes(&self, cell: u32, variant: u32) -> String {
        let mut objects = String::new();
        for (id, polygon) in (1..).zip(self.terrain.shapes.of(variant, cell)) {
            let points: Vec<_> = polygon.iter().map(|(x, y)| format!("{x},{y}")).collect();
            put!(objects, "<object id=\"{id}\" x=\"0\" y=\"0\"><polygon points=\"{}\"/></object>", points.join(" "));
        }
        if objects.is_empty() {
            objects
        } else {
            format!("\n  <objectgroup draworder=\"index\">{objects}</objectgroup>")
        }
    }

    fn animation(&self, cell: u32, variant: u32) -> String {
        let mut frames = String::new();
        if self.terrain.frames() > 1 {
            frames += "\n  <animation>";
            for (frame, ms) in (0..).zip(&self.terrain.frame_ms) {
                put!(frames, "<frame tileid=\"{}\" duration=\"{ms}\"/>", self.id(cell, variant, frame));
            }
            frames += "</animation>";
        }
        frames
    }
}

/// A map of the pack's tilesets. `properties` stand before those, and `body` after.
fn map(
    pack: &Description,
    sets: &[Set<'_>],
    (width, height): (u32, u32),
    is_infinite: bool,
    layers: usize,
    properties: &str,
    body: &str,
) -> String {
    let mut text = String::from(XML);
    put!(
        text,
        "<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{width}\" height=\"{height}\""
    );
    put!(
        text,
        " tilewidth=\"{}\" tileheight=\"{}\" infinite=\"{}\"",
        pack.tile.width,
        pack.tile.height,
        u8::from(is_infinite)
    );
    put!(text, " nextlayerid=\"{}\" nextobjectid=\"1\">\n{properties}", layers + 1);
    sets.iter()
        .for_each(|set| put!(text, " <tileset firstgid=\"{}\" source=\"{}\"/>\n", set.first, markup(&set.file())));
    text + body + "</map>\n"
}

fn layer(id: usize, name: &str, (width, height): (u32, u32), properties: &str, data: &str) -> String {
    let name = markup(name);
    format!(
        " <layer id=\"{id}\" name=\"{name}\" width=\"{width}\" height=\"{height}\">\n{properties}  <data encoding=\"csv\">\n{data}\n</data>\n </layer>\n"
    )
}

fn painted(pack: &Description, sets: &[Set<'_>], example: &Example) -> String {
    let size = (example.width, example.height);
    let layers = sets.iter().enumerate().map(|(place, set)| {
        let tiles = example.numbers(place, |tile| set.first + set.id(tile.cell, tile.variant, 0));
        layer(place + 1, &pack.layer_name(set.terrain), size, "", &rows_of(&tiles, example.width))
    });
    map(pack, sets, size, false, sets.len(), "", &layers.collect::<String>())
}

/// A rule for each tile, 3x3 and apart from the others. `empty` is the first free tile number.
fn rules(pack: &Description, sets: &[Set<'_>], empty: u32) -> String {
    const ACROSS: u32 = 12;
    let filled = empty + 1;
    let size @ (width, height) = (4 * ACROSS - 1, 4 * (pack.tiles.len() as u32).div_ceil(ACROSS) - 1);
    let centre = |rule: u32| (rule / ACROSS * 4 + 1) * width + rule % ACROSS * 4 + 1;
    let mut input = vec![0; (width * height) as usize];
    for (rule, &(_, pattern)) in (0..).zip(&pack.tiles) {
        input[centre(rule) as usize] = filled;
        for neighbour in Direction::ALL {
            let (dx, dy) = neighbour.step();
            let place = centre(rule).wrapping_add_signed(dy * width as i32 + dx);
            input[place as usize] =
                pack.demand(pattern, neighbour).map_or(0, |is_terrain| if is_terrain { filled } else { empty });
        }
    }
    let input = rows_of(&input, width);

    // Rules in one place would have to match together, so each terrain has a band of its own. An infinite map holds
    // just that band for each layer.
    let (is_infinite, mut layers) = (sets.len() > 1, Vec::new());
    // Tiled keeps one probability for each output number, whatever the layer, so no two terrains may share a number.
    let mut outputs = 0;
    for (band, set) in (0..).zip(sets) {
        let mut add = |prefix: &str, properties: &str, rows: &str| {
            let chunk = format!(
                "<chunk x=\"0\" y=\"{}\" width=\"{width}\" height=\"{height}\">\n{rows}\n</chunk>",
                band * (height + 1)
            );
            let name = format!("{prefix}_{}", pack.layer_name(set.terrain));
            layers.push(layer(layers.len() + 1, &name, size, properties, if is_infinite { &chunk } else { rows }));
        };
        add("input", "", &input);
        for (variant, weight) in (0..).zip(&set.terrain.weights).filter(|(_, weight)| **weight > 0.0) {
            let mut output = vec![0; (width * height) as usize];
            (0..)
                .zip(&pack.tiles)
                .for_each(|(rule, &(cell, _))| output[centre(rule) as usize] = set.first + set.id(cell, variant, 0));
            if set.terrain.variants() == 1 {
                add("output", "", &rows_of(&output, width));
            } else {
                outputs += 1;
                add(&format!("output{outputs}"), &property("Probability", "float", weight), &rows_of(&output, width));
            }
        }
    }
    let mut body = format!(
        " <tileset firstgid=\"{empty}\" name=\"match\" tilewidth=\"{}\" tileheight=\"{}\" tilecount=\"2\" columns=\"0\">\n",
        pack.tile.width, pack.tile.height
    );
    for (id, kind) in ["Empty", "NonEmpty"].iter().enumerate() {
        put!(body, "  <tile id=\"{id}\">\n{}  </tile>\n", property("MatchType", "string", kind));
    }
    body += " </tileset>\n";
    map(
        pack,
        sets,
        size,
        is_infinite,
        layers.len(),
        &property("MatchOutsideMap", "bool", true),
        &(body + &layers.concat()),
    )
}

fn property(name: &str, kind: &str, value: impl std::fmt::Display) -> String {
    format!("  <properties><property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/></properties>\n")
}
