//! A pack's README: what it holds, and the steps for the engines in it.

use super::escape::{code, markdown};
use super::{PackFiles, PackModel, PackSheet, Target};
use crate::drawing::Projection;
use crate::layout::{Cell, Layout, Matching};
use crate::tileset::Kind;

pub(super) fn readme(pack: &PackModel, targets: &[Target<'_>], extras: &PackFiles) -> String {
    let mut text = format!("# {}\n\n", markdown(pack.name.text()));
    for paragraph in pack.credits.paragraphs() {
        put!(text, "{}\n\n", markdown(&paragraph));
    }
    let licence = pack.credits.licence();
    let credits = [("Version", &pack.credits.version), ("Author", &pack.credits.author), ("Licence", &licence)];
    let credits: String = credits
        .iter()
        .filter_map(|(label, value)| Some(format!("- {label}: {}\n", markdown(value.as_ref()?))))
        .collect();
    if !credits.is_empty() {
        put!(text, "{credits}\n");
    }
    let (count, tile, layout) = (pack.lookup.tiles().len(), pack.cell, code(pack.layout.name()));
    put!(
        text,
        "{count} autotiles of {tile} px in the {layout} layout, with a margin of {} and a spacing of {} px.\n",
        pack.padding.outer(),
        pack.padding.between()
    );
    text += "Open `preview.html` to paint with them in a browser.\n\n";
    for sheet in &pack.sheets {
        put!(text, "- {}\n", about_sheet(pack, sheet));
    }
    let mut tops: Vec<_> = extras.keys().filter_map(|name| name.split_inclusive('/').next()).map(code).collect();
    tops.dedup();
    if !tops.is_empty() {
        put!(text, "\nThe pack also holds {}.\n", tops.join(", "));
    }
    for target in targets {
        let exporter = target.engine.exporter();
        text += &section(exporter.title(), exporter.steps(&target.pack));
    }
    if is_in_game_makers_order(&pack.layout) {
        text += &section("GameMaker", game_maker(pack));
    }
    text + &section("Your own code", own_code(pack)) + "\nMade with blobtile.\n"
}

/// A sheet's file, and what there is to know of it.
fn about_sheet(pack: &PackModel, sheet: &PackSheet) -> String {
    let (tileset, terrain) = (&sheet.tileset, pack.terrain_of(sheet));
    let name_of = |terrain: usize| markdown(pack.terrains[terrain].name.text());
    let counted = |count: u32, of: &str| (count > 1).then(|| format!("{count} {of}"));
    let kind = match tileset.kind {
        Kind::Terrain => None,
        Kind::Fill => Some("a fill, whose one tile serves every mask".into()),
        Kind::Set => Some(format!(
            "{} tiles in which these meet: {}",
            tileset.tiles.len(),
            sheet.terrains.iter().map(|&own| name_of(own)).collect::<Vec<_>>().join("; ")
        )),
        Kind::Loose => Some("loose tiles".into()),
    };
    let after_blocks =
        tileset.tiles.iter().filter(|tile| tile.slot >= tileset.layout.cells.len() as u32 * tileset.variants());
    let copies = after_blocks.filter(|tile| tile.slot != tile.original).count();
    let facts = [
        Some(code(&sheet.file())),
        kind,
        counted(tileset.frames(), "frames side by side"),
        counted(tileset.variants(), "variants below one another"),
        (copies > 0).then(|| format!("{copies} further variants of single tiles")),
        (tileset.shape.overhang > 0)
            .then(|| format!("each tile with {} px more that hang below its cell", tileset.shape.overhang)),
        terrain.base.filter(|_| tileset.kind != Kind::Set).map(|base| format!("drawn over {}", name_of(base))),
    ];
    let light = sheet.files().skip(1).map(|(file, _)| format!("with {}", code(&file)));
    facts.into_iter().flatten().chain(light).collect::<Vec<_>>().join(", ")
}

/// Steps that apply only sometimes are `None` otherwise.
pub(crate) type Steps = Vec<Option<String>>;

fn section(title: &str, steps: Steps) -> String {
    let steps: String =
        (1..).zip(steps.into_iter().flatten()).map(|(number, step)| format!("{number}. {step}\n")).collect();
    format!("\n## {title}\n\n{steps}")
}

impl PackModel {
    /// The name of one of the pack's files, for a step.
    pub(super) fn file_in_step(&self, ending: &str) -> String {
        code(&format!("{}{ending}", self.name.stem()))
    }

    /// Some terrains' names, for a step.
    pub(super) fn names_of(&self, terrains: &[usize]) -> String {
        terrains.iter().map(|&terrain| markdown(self.terrains[terrain].name.text())).collect::<Vec<_>>().join(", ")
    }

    /// The name of the lowest terrain that meets others, for a step.
    pub(super) fn lowest_that_meets(&self) -> Option<String> {
        self.meet.first().map(|&lowest| self.names_of(&[lowest]))
    }

    /// The step for transitions in an engine that stacks them. `layer` is that engine's word for one.
    pub(super) fn stacking_step(&self, layer: &str) -> Option<String> {
        self.has_bases().then(|| format!("Give each terrain a {layer} of its own, above that of the terrain it is drawn over. Paint that one under it and a cell beyond."))
    }

    /// The step that puts a dual grid in its place. `layer` is the engine's word for one.
    pub(super) fn shifting_step(&self, layer: &str) -> Option<String> {
        let way = if self.projection == Projection::Isometric { "up" } else { "up and left" };
        self.is_dual().then(|| format!("Move the {layer} half a tile {way}, to lie on your map's grid."))
    }
}

/// GameMaker's first tile is always empty, which spares most packs the parsing of its layout.
fn is_in_game_makers_order(layout: &Layout) -> bool {
    layout.cells[0] == Cell::Unused && Layout::built_in("gamemaker").is_ok_and(|own| own.cells == layout.cells)
}

fn game_maker(pack: &PackModel) -> Steps {
    let (tile, offset, separation) = (pack.cell, pack.padding.outer(), pack.padding.between());
    let has_blocks = pack.sheets.iter().any(|sheet| sheet.is_animated() || sheet.has_variants());
    vec![
        Some(format!(
            "Import a sheet as a sprite, and make a Tile Set of it: tiles {tile}, offset {offset}, separation {separation}."
        )),
        Some(format!(
            "Under Auto Tiles add a 47-tile entry, and fill its template with the tiles{} in reading order, leaving out the empty first one.",
            if has_blocks { " of the top left block" } else { "" }
        )),
        Some("Paint with it on a room's tile layer.".into()),
    ]
}

fn own_code(pack: &PackModel) -> Steps {
    let sum = match pack.matching() {
        Matching::Corners => {
            "For each point where four cells meet, add up those that are terrain: NE 2, SE 8, SW 32, NW 128."
        }
        _ => "For each terrain cell, add up its terrain neighbours: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128.",
    };
    let (json, columns) = (pack.file_in_step(".json"), pack.layout.columns());
    vec![
        Some(sum.into()),
        Some(format!(
            "`lookup[sum]` in {json} is the tile's index: column `index % {columns}`, row `index / {columns}`. `bitmask_table.csv` has the same as a table."
        )),
    ]
}
