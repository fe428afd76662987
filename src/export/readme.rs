//! A pack's README: what it holds, and the steps for the engines in it.

use super::escape::{code, markdown};
use super::{Description, Engine};
use crate::collision::Collision;
use crate::layout::{Cell, Layout, Matching};

pub(super) fn readme(pack: &Description) -> String {
    let mut text = format!("# {}\n\n", markdown(pack.name.text()));
    let credits =
        [("Version", &pack.credits.version), ("Author", &pack.credits.author), ("Licence", &pack.credits.license)];
    let credits: String = credits
        .iter()
        .filter_map(|(label, value)| Some(format!("- {label}: {}\n", markdown(value.as_ref()?))))
        .collect();
    if !credits.is_empty() {
        put!(text, "{credits}\n");
    }
    let (count, tile, layout) = (pack.tiles.len(), pack.tile, code(pack.layout.name()));
    put!(
        text,
        "{count} autotiles of {tile} px in the {layout} layout, with a margin of {} and a spacing of {} px.\n",
        pack.padding.outer(),
        pack.padding.between()
    );
    text += "Open `preview.html` to paint with them in a browser.\n\n";
    for terrain in &pack.terrains {
        put!(text, "- {}", code(&terrain.file()));
        for (count, of) in
            [(terrain.frames(), "frames side by side"), (terrain.variants(), "variants below one another")]
        {
            if count > 1 {
                put!(text, ", {count} {of}");
            }
        }
        terrain.base.iter().for_each(|&base| put!(text, ", drawn over {}", markdown(pack.terrains[base].name.text())));
        text += "\n";
    }
    for &engine in &pack.engines {
        text += &section(engine.title(), steps(engine, pack));
    }
    if is_in_game_makers_order(&pack.layout) {
        text += &section("GameMaker", game_maker(pack));
    }
    text + &section("Your own code", own_code(pack)) + "\nMade with blobtile.\n"
}

/// Steps that apply only sometimes are `None` otherwise.
type Steps = Vec<Option<String>>;

fn section(title: &str, steps: Steps) -> String {
    let steps: String =
        (1..).zip(steps.into_iter().flatten()).map(|(number, step)| format!("{number}. {step}\n")).collect();
    format!("\n## {title}\n\n{steps}")
}

fn steps(engine: Engine, pack: &Description) -> Steps {
    let file = |ending: &str| code(&format!("{}{ending}", pack.name.stem()));
    let always = |step: &str| Some(step.to_owned());
    let (is_dual, has_bases) =
        (pack.matching() == Matching::Corners, pack.terrains.iter().any(|terrain| terrain.base.is_some()));
    let stack = |layer: &str| {
        has_bases.then(|| format!("Give each terrain a {layer} of its own, above that of the terrain it is drawn over. Paint that one under it and a cell beyond."))
    };
    let shift =
        |layer: &str| is_dual.then(|| format!("Move the {layer} half a tile up and left, to lie on your map's grid."));
    match engine {
        Engine::Godot => vec![
            Some(format!("Drag the `godot` folder into your project. {} is a painted scene (Godot 4.3 or later).", file(".example.tscn"))),
            Some(format!("Add a TileMapLayer, and drag {} onto its Tile Set.", file(".tres"))),
            always("In the TileMap panel open Terrains, pick a terrain and paint."),
            is_dual.then(|| "Terrain lies where four painted tiles meet, so paint blocks of 2x2, or in Path mode both diagonals of one.".into()),
            shift("layer"),
            has_bases.then(|| "On the same layer, paint the lowest terrain first and the next one inside it, at least a cell from its edge; they blend. In scripts, pass `false` for `ignore_empty_terrains`.".into()),
        ],
        Engine::Tiled => vec![
            Some(format!("Open {} in the `tiled` folder, or add the `.tsx` files to a map of your own.", file(".example.tmx"))),
            always("Pick a terrain in the Terrain Sets panel, and paint with the Terrain Brush."),
            (!is_dual).then(|| {
                let layers = match &pack.terrains[..] {
                    [only] => format!("a layer named {}", code(&pack.layer_name(only))),
                    _ => "a layer named as in the example".into(),
                };
                format!("To paint cell by cell, lone tiles too: keep your map beside `rules.txt`, turn on Map > AutoMap While Drawing, and stamp any tile on {layers} (Tiled 1.11 or later).")
            }),
            shift("layer"),
            stack("layer"),
        ],
        Engine::Unity => vec![
            always("Install 2D Tilemap Extras in the Package Manager."),
            always("Copy the `unity` folder into Assets with your file manager, so that its `.meta` files come along."),
            always("Drag each `.asset` Rule Tile onto a Tile Palette, and paint on a Tilemap."),
            (pack.tile.width != pack.tile.height).then(|| format!("Set the Grid's Cell Size to 1 by {}.", pack.tile.height as f32 / pack.tile.width as f32)),
            pack.terrains.iter().any(|terrain| terrain.shapes.kind != Collision::None).then(|| "Add a Tilemap Collider 2D to the Tilemap.".into()),
            stack("Tilemap"),
        ],
        Engine::Ldtk => vec![
            Some(format!("Open {} in the `ldtk` folder (LDtk 1.5.3 or later).", file(".ldtk"))),
            always("Pick a terrain's layer and paint; its rules place the tiles."),
            stack("layer"),
        ],
        Engine::Godot3 => vec![
            always("Copy the `godot3` folder into your project with your file manager, so that its `.import` files come along."),
            Some(format!("Add a TileMap, load {} as its Tile Set, and set its Cell Size to {} by {}.", file(".tres"), pack.tile.width, pack.tile.height)),
            always("Pick an autotile and paint."),
            is_dual.then(|| "Terrain lies where four painted tiles meet, so paint blocks of 2x2.".into()),
            shift("TileMap"),
            stack("TileMap"),
        ],
    }
}

/// GameMaker's first tile is always empty, which spares most packs the parsing of its layout.
fn is_in_game_makers_order(layout: &Layout) -> bool {
    layout.cells[0] == Cell::Unused && Layout::built_in("gamemaker").is_ok_and(|own| own.cells == layout.cells)
}

fn game_maker(pack: &Description) -> Steps {
    let (tile, offset, separation) = (pack.tile, pack.padding.outer(), pack.padding.between());
    let has_blocks = pack.terrains.iter().any(|terrain| terrain.frames() * terrain.variants() > 1);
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

fn own_code(pack: &Description) -> Steps {
    let sum = match pack.matching() {
        Matching::Corners => {
            "For each point where four cells meet, add up those that are terrain: NE 2, SE 8, SW 32, NW 128."
        }
        _ => "For each terrain cell, add up its terrain neighbours: N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64, NW 128.",
    };
    let (json, columns) = (code(&format!("{}.json", pack.name.stem())), pack.layout.columns());
    vec![
        Some(sum.into()),
        Some(format!(
            "`lookup[sum]` in {json} is the tile's index: column `index % {columns}`, row `index / {columns}`. `bitmask_table.csv` has the same as a table."
        )),
    ]
}
