//! Godot 4: a TileSet with a terrain set, and a painted scene.

use std::collections::BTreeMap;

use super::escape::quoted;
use super::example::Example;
use super::{Description, Terrain, Texts};
use crate::autotile::{Direction, Mask};
use crate::collision::Collision;
use crate::layout::Matching;
use crate::raster::Size;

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

pub(super) fn files(pack: &Description, example: &Example) -> Texts {
    let (stem, ids) = (pack.name.stem(), pack.ids());
    vec![(format!("{stem}.tres"), tile_set(pack, &ids)), (format!("{stem}.example.tscn"), scene(pack, &ids, example))]
}

/// Godot takes any CSV for translations, and writes a file for each column, unless this stands beside it.
pub(super) fn keep_as_it_is(file: &str) -> (String, String) {
    (format!("{file}.import"), "[remap]\n\nimporter=\"keep\"\n".into())
}

fn tile_set(pack: &Description, ids: &[u32]) -> String {
    let mut text = String::from("[gd_resource type=\"TileSet\" format=3]\n\n");
    for (terrain, id) in pack.terrains.iter().zip(ids) {
        put!(text, "[ext_resource type=\"Texture2D\" path={} id=\"sheet_{id}\"]\n", quoted(&terrain.file()));
    }
    for (number, (terrain, &id)) in pack.terrains.iter().zip(ids).enumerate() {
        text += &atlas(pack, terrain, number, id);
    }
    put!(text, "\n[resource]\ntile_size = Vector2i({}, {})\n", pack.tile.width, pack.tile.height);
    if pack.terrains.iter().any(|terrain| terrain.shapes.kind != Collision::None) {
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

fn atlas(pack: &Description, terrain: &Terrain, number: usize, id: u32) -> String {
    let mut text = String::new();
    // The texture carries its own filter, so that the user's layers are sharp whatever the project's setting.
    put!(
        text,
        "\n[sub_resource type=\"CanvasTexture\" id=\"sharp_{id}\"]\ndiffuse_texture = ExtResource(\"sheet_{id}\")\ntexture_filter = 1\n"
    );
    put!(
        text,
        "\n[sub_resource type=\"TileSetAtlasSource\" id=\"atlas_{id}\"]\nresource_name = {}\n",
        quoted(terrain.name.text())
    );
    put!(text, "texture = SubResource(\"sharp_{id}\")\n");
    put!(
        text,
        "margins = Vector2i({0}, {0})\nseparation = Vector2i({1}, {1})\n",
        pack.padding.outer(),
        pack.padding.between()
    );
    put!(text, "texture_region_size = Vector2i({}, {})\n", pack.tile.width, pack.tile.height);

    let bits: Vec<_> =
        Direction::ALL.into_iter().zip(BITS).filter(|(bit, _)| pack.matching().pattern(Mask(255)).has(*bit)).collect();
    let (own, base) = (number.to_string(), terrain.base.map(|base| base.to_string()));
    for (variant, cell, pattern) in pack.tiles_of(terrain) {
        let (column, row) = pack.position(cell, variant, 0);
        let key = format!("{column}:{row}/");
        if terrain.frames() > 1 {
            // The frames would overlap other tiles unless their separation came first.
            put!(text, "{key}animation_separation = Vector2i({}, 0)\n", pack.layout.columns() - 1);
            for (frame, &ms) in terrain.frame_ms.iter().enumerate() {
                put!(text, "{key}animation_frame_{frame}/duration = {:?}\n", f64::from(ms) / 1000.0);
            }
        }
        text.extend([&key, "0 = 0\n", &key, "0/terrain_set = 0\n", &key, "0/terrain = ", &own, "\n"]);
        for &(bit, name) in &bits {
            if let Some(beyond) = if pattern.has(bit) { Some(&own) } else { base.as_ref() } {
                text.extend([&key, "0/terrains_peering_bit/", name, " = ", beyond, "\n"]);
            }
        }
        if terrain.variants() > 1 {
            put!(text, "{key}0/probability = {}\n", terrain.weights[variant as usize]);
        }
        for (place, polygon) in terrain.shapes.of(variant, cell).iter().enumerate() {
            let from_centre = |at: i32, length: u32| f64::from(at) - f64::from(length) / 2.0;
            let point = |&(x, y): &(i32, i32)| {
                format!("{}, {}", from_centre(x, pack.tile.width), from_centre(y, pack.tile.height))
            };
            let points: Vec<_> = polygon.iter().map(point).collect();
            put!(text, "{key}0/physics_layer_0/polygon_{place}/points = PackedVector2Array({})\n", points.join(", "));
        }
    }
    text
}

/// One layer holds every terrain, since a tile that is drawn over another has that one's fill in it.
fn scene(pack: &Description, ids: &[u32], example: &Example) -> String {
    let mut topmost = BTreeMap::new();
    for (layer, id) in example.layers.iter().zip(ids) {
        topmost.extend(layer.iter().map(|tile| ((tile.y, tile.x), (*id, pack.position(tile.cell, tile.variant, 0)))));
    }
    // A format number, then each cell's place, source, atlas place and alternative, all of 16 bits.
    let mut data = String::from("0, 0");
    for ((y, x), (id, (column, row))) in topmost {
        [x, y, id, column, row, 0].iter().for_each(|number| put!(data, ", {}, {}", number & 0xff, number >> 8));
    }
    let size = pack.tile.times(example.width, example.height);
    let scale = (WINDOW.width / size.width).min(WINDOW.height / size.height).max(1);
    format!(
        "[gd_scene format=3]\n\n[ext_resource type=\"TileSet\" path={} id=\"1\"]\n\n[node name=\"Example\" type=\"TileMapLayer\"]\n\
         texture_filter = 1\nscale = Vector2({scale}, {scale})\ntile_map_data = PackedByteArray({data})\ntile_set = ExtResource(\"1\")\n",
        quoted(&format!("{}.tres", pack.name.stem()))
    )
}
