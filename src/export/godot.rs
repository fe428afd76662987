//! Godot 4: a TileSet with a terrain set, and a painted scene.

use std::collections::BTreeMap;

use super::engine::Exporter;
use super::escape::quoted;
use super::example::Example;
use super::readme::Steps;
use super::{PackModel, PackSheet, Texts, table};
use crate::autotile::{Direction, Mask};
use crate::layout::Matching;
use crate::raster::Size;
use crate::tileset::{Rule, Tile};

/// By direction.
const BITS: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];
/// A new project's window, in pixels.
const WINDOW: Size = Size::new(1152, 648);

pub(super) struct Godot;

impl Exporter for Godot {
    fn key(&self) -> &'static str {
        "godot"
    }

    fn title(&self) -> &'static str {
        "Godot 4"
    }

    fn steps(&self, pack: &PackModel) -> Steps {
        vec![
            Some(format!("Drag the `godot` folder into your project. {} is a painted scene (Godot 4.3 or later).", pack.file_in_step(".example.tscn"))),
            Some(format!("Add a TileMapLayer, and drag {} onto its Tile Set.", pack.file_in_step(".tres"))),
            Some("In the TileMap panel open Terrains, pick a terrain and paint.".into()),
            pack.is_dual().then(|| "Terrain lies where four painted tiles meet, so paint blocks of 2x2, or in Path mode both diagonals of one.".into()),
            pack.shifting_step("layer"),
            pack.has_bases().then(|| "On the same layer, paint the lowest terrain first and the next one inside it, at least a cell from its edge; they blend. In scripts, pass `false` for `ignore_empty_terrains`.".into()),
        ]
    }

    fn files(&self, pack: &PackModel, example: &Example) -> Texts {
        let (stem, ids) = (pack.name.stem(), pack.ids());
        vec![
            (format!("{stem}.tres"), tile_set(pack, &ids)),
            (format!("{stem}.example.tscn"), scene(pack, &ids, example)),
        ]
    }

    /// Godot takes any CSV for translations, and writes a file for each column, unless this stands beside it.
    fn top_files(&self) -> Texts {
        vec![(format!("{}.import", table::FILE), "[remap]\n\nimporter=\"keep\"\n".into())]
    }
}

fn tile_set(pack: &PackModel, ids: &[u32]) -> String {
    let mut text = String::from("[gd_resource type=\"TileSet\" format=3]\n\n");
    for (sheet, id) in pack.sheets.iter().zip(ids) {
        put!(text, "[ext_resource type=\"Texture2D\" path={} id=\"sheet_{id}\"]\n", quoted(&sheet.file()));
    }
    for (sheet, &id) in pack.sheets.iter().zip(ids) {
        text += &atlas(pack, sheet, id);
    }
    put!(text, "\n[resource]\ntile_size = Vector2i({}, {})\n", pack.cell.width, pack.cell.height);
    if pack.has_collision() {
        text += "physics_layer_0/collision_layer = 1\n";
    }
    let mode = match pack.matching() {
        Matching::Blob => 0,
        Matching::Corners => 1,
        Matching::Sides => 2,
    };
    put!(text, "terrain_set_0/mode = {mode}\n");
    for (number, terrain) in pack.terrains.iter().enumerate() {
        let [r, g, b] = terrain.colour().map(|channel| f64::from(channel) / 255.0);
        put!(text, "terrain_set_0/terrain_{number}/name = {}\n", quoted(terrain.name.text()));
        put!(text, "terrain_set_0/terrain_{number}/color = Color({r:.3}, {g:.3}, {b:.3}, 1)\n");
    }
    // A source checks its tiles against the terrain set, so it comes after that.
    ids.iter().for_each(|id| put!(text, "sources/{id} = SubResource(\"atlas_{id}\")\n"));
    text
}

fn atlas(pack: &PackModel, sheet: &PackSheet, id: u32) -> String {
    let mut text = String::new();
    // The texture carries its own filter, so that the user's layers are sharp whatever the project's setting.
    put!(
        text,
        "\n[sub_resource type=\"CanvasTexture\" id=\"sharp_{id}\"]\ndiffuse_texture = ExtResource(\"sheet_{id}\")\ntexture_filter = 1\n"
    );
    put!(
        text,
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{id}\"]\nresource_name = {}\n",
        quoted(sheet.name.text())
    );
    put!(text, "texture = SubResource(\"sharp_{id}\")\n");
    put!(
        text,
        "margins = Vector2i({0}, {0})\nseparation = Vector2i({1}, {1})\n",
        pack.padding.outer(),
        pack.padding.between()
    );
    put!(text, "texture_region_size = Vector2i({}, {})\n", sheet.geometry.tile.width, sheet.geometry.tile.height);

    let (terrains, has_variants) = (TerrainLines::new(pack, sheet), sheet.has_variants());
    for (tile, rule) in sheet.painted() {
        let (column, row) = sheet.geometry.position(tile.slot, 0);
        let key = format!("{column}:{row}/");
        if sheet.is_animated() {
            text += &animation(&key, sheet);
        }
        text.extend([&key, "0 = 0\n"]);
        terrains.write(&mut text, &key, rule);
        if has_variants {
            put!(text, "{key}0/probability = {}\n", tile.weight);
        }
        text += &collision(&key, tile, pack.cell);
    }
    text
}

/// Writes the lines that say which terrains a tile shows.
struct TerrainLines {
    /// The directions that the terrain set matches, with their names.
    bits: Vec<(Direction, &'static str)>,
    /// Godot's number for each terrain of the sheet, and for the base that it is drawn over.
    numbers: Vec<String>,
    outside: Option<String>,
}

impl TerrainLines {
    fn new(pack: &PackModel, sheet: &PackSheet) -> Self {
        let matched = pack.matching().pattern(Mask(255));
        Self {
            bits: Direction::ALL.into_iter().zip(BITS).filter(|(bit, _)| matched.has(*bit)).collect(),
            numbers: sheet.terrains.iter().map(usize::to_string).collect(),
            outside: pack.terrain_of(sheet).base.map(|base| base.to_string()),
        }
    }

    fn write(&self, text: &mut String, key: &str, rule: Rule) {
        let number = |terrain: Option<u8>| terrain.map(|own| &self.numbers[usize::from(own)]).or(self.outside.as_ref());
        text.extend([key, "0/terrain_set = 0\n"]);
        if let Some(centre) = number(rule.centre) {
            text.extend([key, "0/terrain = ", centre, "\n"]);
        }
        for &(bit, name) in &self.bits {
            if let Some(beyond) = number(rule.around[bit as usize]) {
                text.extend([key, "0/terrains_peering_bit/", name, " = ", beyond, "\n"]);
            }
        }
    }
}

fn animation(key: &str, sheet: &PackSheet) -> String {
    let (geometry, mut text) = (sheet.geometry, String::new());
    // The frames would overlap other tiles unless their separation came first.
    if geometry.frames_across < geometry.frames {
        put!(text, "{key}animation_columns = {}\n", geometry.frames_across);
        put!(text, "{key}animation_separation = Vector2i({}, {})\n", geometry.columns - 1, geometry.rows - 1);
    } else {
        put!(text, "{key}animation_separation = Vector2i({}, 0)\n", geometry.columns - 1);
    }
    for (frame, &ms) in sheet.frame_ms().iter().enumerate() {
        put!(text, "{key}animation_frame_{frame}/duration = {:?}\n", f64::from(ms) / 1000.0);
    }
    text
}

fn collision(key: &str, tile: &Tile, cell: Size) -> String {
    let from_centre = |at: f64, length: u32| at - f64::from(length) / 2.0;
    let point = |&(x, y): &(f64, f64)| format!("{}, {}", from_centre(x, cell.width), from_centre(y, cell.height));
    let mut text = String::new();
    for (place, polygon) in tile.shapes.iter().enumerate() {
        let points: Vec<_> = polygon.iter().map(point).collect();
        put!(text, "{key}0/physics_layer_0/polygon_{place}/points = PackedVector2Array({})\n", points.join(", "));
    }
    text
}

/// One layer holds every terrain, since a tile that is drawn over another has that one's fill in it.
fn scene(pack: &PackModel, ids: &[u32], example: &Example) -> String {
    let mut topmost = BTreeMap::new();
    for ((layer, sheet), id) in example.layers.iter().zip(&pack.sheets).zip(ids) {
        topmost.extend(layer.iter().map(|tile| ((tile.y, tile.x), (*id, sheet.geometry.position(tile.slot, 0)))));
    }
    // A format number, then each cell's place, source, atlas place and alternative, all of 16 bits.
    let mut data = String::from("0, 0");
    for ((y, x), (id, (column, row))) in topmost {
        [x, y, id, column, row, 0].iter().for_each(|number| put!(data, ", {}, {}", number & 0xff, number >> 8));
    }
    let size = pack.cell.times(example.width, example.height);
    let scale = (WINDOW.width / size.width).min(WINDOW.height / size.height).max(1);
    format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"TileSet\" path={} id=\"1\"]\n\n[node name=\"Example\" type=\"TileMapLayer\"]\n\
         texture_filter = 1\nscale = Vector2({scale}, {scale})\ntile_map_data = PackedByteArray({data})\ntile_set = ExtResource(\"1\")\n",
        quoted(&format!("{}.tres", pack.name.stem()))
    )
}
