//! A sheet as a `.tsx` file.

use super::XML;
use crate::export::escape::markup;
use crate::export::{PackModel, PackSheet};
use crate::layout::Matching;
use crate::tileset::Tile;

pub(super) struct Tsx<'a> {
    pack: &'a PackModel,
    pub(super) sheet: &'a PackSheet,
    columns: u32,
    count: u32,
    /// The number of its first tile in our maps.
    pub(super) first: u32,
}

impl<'a> Tsx<'a> {
    /// One for each sheet, with their tiles numbered on from one to the next.
    pub(super) fn all(pack: &'a PackModel) -> Vec<Self> {
        // Tiled counts cells to the picture's very edge, so a wide margin adds some.
        let (outer, between) = (pack.padding.outer(), pack.padding.between());
        let cells = |length: u32, tile: u32| (length - outer + between) / (tile + between);
        let mut sets = Vec::<Self>::new();
        for sheet in &pack.sheets {
            let (size, tile) = (sheet.size, sheet.geometry.tile);
            let (columns, rows) = (cells(size.width, tile.width), cells(size.height, tile.height));
            sets.push(Self { pack, sheet, columns, count: columns * rows, first: sets.last().map_or(1, Self::end) });
        }
        sets
    }

    /// The first number in our maps after its tiles.
    pub(super) fn end(&self) -> u32 {
        self.first + self.count
    }

    pub(super) fn file(&self) -> String {
        format!("{}.tsx", self.sheet.name.stem())
    }

    /// A tile's number in our maps.
    pub(super) fn number(&self, slot: u32) -> u32 {
        self.first + self.id(slot, 0)
    }

    fn id(&self, slot: u32, frame: u32) -> u32 {
        let (column, row) = self.sheet.geometry.position(slot, frame);
        row * self.columns + column
    }

    pub(super) fn text(&self) -> String {
        let Self { pack, sheet, columns, count, .. } = *self;
        let (name, tile, size, mut text) =
            (markup(sheet.name.text()), sheet.geometry.tile, sheet.size, String::from(XML));
        let (spacing, margin) = (pack.padding.between(), pack.padding.outer());
        put!(
            text,
            "<tileset version=\"1.10\" name=\"{name}\" tilewidth=\"{}\" tileheight=\"{}\"",
            tile.width,
            tile.height
        );
        put!(text, " spacing=\"{spacing}\" margin=\"{margin}\" tilecount=\"{count}\" columns=\"{columns}\">\n");
        put!(
            text,
            " <image source=\"{}\" width=\"{}\" height=\"{}\"/>\n",
            markup(&sheet.file()),
            size.width,
            size.height
        );
        let has_variants = sheet.has_variants();
        for (tile, rule) in sheet.painted() {
            put!(text, " <tile id=\"{}\"", self.id(tile.slot, 0));
            if has_variants {
                put!(text, " probability=\"{}\"", tile.weight);
            }
            put!(
                text,
                "><properties><property name=\"mask\" type=\"int\" value=\"{}\"/></properties>",
                rule.pattern().0
            );
            text.extend([&*shapes(tile), &self.animation(tile), "</tile>\n"]);
        }
        text + &self.wang_set() + "</tileset>\n"
    }

    fn wang_set(&self) -> String {
        let kind = match self.pack.matching() {
            Matching::Blob => "mixed",
            Matching::Sides => "edge",
            Matching::Corners => "corner",
        };
        let mut text = format!(
            " <wangsets>\n  <wangset name=\"{}\" type=\"{kind}\" tile=\"-1\">\n",
            markup(self.sheet.name.text())
        );
        for terrain in self.sheet.terrains.iter().map(|&terrain| &self.pack.terrains[terrain]) {
            let (name, colour) = (markup(terrain.name.text()), hex::encode(terrain.colour()));
            put!(text, "   <wangcolor name=\"{name}\" color=\"#{colour}\" tile=\"-1\" probability=\"1\"/>\n");
        }
        let colours: Vec<_> = (1..=self.sheet.terrains.len()).map(|colour| format!("{colour},")).collect();
        // Tiled drops an all-zero Wang id, and a second colour for "empty" would ruin its brush.
        for (tile, rule) in self.sheet.painted().filter(|(_, rule)| rule.pattern().0 != 0) {
            put!(text, "   <wangtile tileid=\"{}\" wangid=\"", self.id(tile.slot, 0));
            text.extend(rule.around.map(|terrain| terrain.map_or("0,", |terrain| &colours[usize::from(terrain)])));
            text.pop();
            text += "\"/>\n";
        }
        text + "  </wangset>\n </wangsets>\n"
    }

    fn animation(&self, tile: &Tile) -> String {
        let mut frames = String::new();
        if self.sheet.is_animated() {
            frames += "\n  <animation>";
            for (frame, ms) in (0..).zip(self.sheet.frame_ms()) {
                put!(frames, "<frame tileid=\"{}\" duration=\"{ms}\"/>", self.id(tile.slot, frame));
            }
            frames += "</animation>";
        }
        frames
    }
}

fn shapes(tile: &Tile) -> String {
    let mut objects = String::new();
    for (id, polygon) in (1..).zip(&tile.shapes) {
        let points: Vec<_> = polygon.iter().map(|(x, y)| format!("{x},{y}")).collect();
        put!(objects, "<object id=\"{id}\" x=\"0\" y=\"0\"><polygon points=\"{}\"/></object>", points.join(" "));
    }
    if objects.is_empty() { objects } else { format!("\n  <objectgroup draworder=\"index\">{objects}</objectgroup>") }
}
