//! Unity's files for every kind of terrain and for game data, drawn and probed as a Tilemap would.

use yaml_rust2::Yaml;

use super::field::Field;
use super::godot::PROJECT;
use super::playground;
use super::program::whole_path;
use super::scenery::{self, Drawn, Scenery, speckles};
use super::unity::{RuleTile, list, parse, whole};
use crate::support::Sandbox;

fn real(node: &Yaml) -> f64 {
    node.as_f64().unwrap_or_else(|| whole(node) as f64)
}

fn importer(sandbox: &Sandbox, picture: &str) -> Yaml {
    parse(&sandbox.text(&format!("{picture}.meta")))["TextureImporter"].clone()
}

fn rules(sandbox: &Sandbox, asset: &str) -> Vec<Yaml> {
    list(&parse(&sandbox.text(asset))["MonoBehaviour"]["m_TilingRules"]).into()
}

/// What the Tilemap of one terrain draws, from the back to the front. A sprite's pivot lies on the middle of its cell.
fn tilemap(sandbox: &Sandbox, scenery: &Scenery, folder: &str, (terrain, field): &(String, Field)) -> Vec<Drawn> {
    let sheet = format!("{folder}/{terrain}.png");
    let (meta, sheet_height) = (importer(sandbox, &sheet), sandbox.load(&sheet).height());
    let rules = rules(sandbox, &format!("{folder}/{terrain}.asset"));
    let rules: Vec<_> = rules.iter().map(|rule| (RuleTile::demands(rule), list(&rule["m_Sprites"]))).collect();
    // On an isometric grid, Unity's x runs up and right on the screen, and its y up and left.
    let on_map = |(x, down): (i32, i32)| if scenery.is_isometric { (down, -x) } else { (x, down) };
    let (mut drawn, mut rng) = (Vec::new(), fastrand::Rng::with_seed(1));
    for &(x, y) in &field.0 {
        let fits = |&(step, is_this): &((i32, i32), bool)| field.has(x + on_map(step).0, y + on_map(step).1) == is_this;
        let (_, outputs) = rules.iter().find(|(demands, _)| demands.iter().all(fits)).unwrap();
        let id = &rng.choice(*outputs).unwrap()["fileID"];
        let sprite = list(&meta["spriteSheet"]["sprites"]).iter().find(|sprite| sprite["internalID"] == *id).unwrap();
        let [left, bottom, width, height] = ["x", "y", "width", "height"].map(|key| whole(&sprite["rect"][key]) as u32);
        let pivot = if whole(&sprite["alignment"]) == 9 { real(&sprite["pivot"]["y"]) } else { 0.5 };
        let (middle_x, middle_y) = scenery.middle_of(x, y);
        let place = (middle_x - i64::from(width) / 2, middle_y - (f64::from(height) * (1.0 - pivot)).round() as i64);
        drawn.push(Drawn {
            sheet: whole_path(sandbox, &sheet),
            area: [left, sheet_height - bottom - height, width, height],
            place,
        });
    }
    drawn.sort_by_key(|sprite| (sprite.place.1, sprite.place.0));
    drawn
}

#[test]
fn stacked_tilemaps_show_what_render_draws() {
    let sandbox = scenery::sandbox();
    for scenery in scenery::all() {
        let folder = scenery.build(&sandbox, "unity");
        let drawn = scenery.layers.iter().flat_map(|layer| tilemap(&sandbox, &scenery, &folder, layer));
        scenery.assert_drawn(&sandbox, &drawn.collect::<Vec<_>>());
        let asset = sandbox.text(&format!("{folder}/{}.asset", scenery.layers[0].0));
        assert_eq!(asset.contains("guid: 5e6f3fbb560bd6041a202ea918fa4f23"), scenery.is_isometric);
    }
}

/// Whether a point, in pixels right and up from a sprite's middle, lies in one of its physics shapes.
fn blocks(sprite: &Yaml, x: f64, y: f64) -> bool {
    list(&sprite["physicsShape"]).iter().any(|shape| {
        let points: Vec<_> = list(shape).iter().map(|point| (real(&point["x"]), real(&point["y"]))).collect();
        let edges = points.iter().zip(points.iter().cycle().skip(1));
        edges.filter(|(a, b)| (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)).count() % 2
            == 1
    })
}

#[test]
fn a_rim_blocks_only_along_open_sides() {
    let (sandbox, folder) = (playground::sandbox("unity"), format!("{PROJECT}/meadow/unity"));
    let meta = importer(&sandbox, &format!("{folder}/wall.png"));
    assert_eq!(whole(&meta["spriteGenerateFallbackPhysicsShape"]), 0);
    for rule in rules(&sandbox, &format!("{folder}/wall.asset")) {
        let id = &rule["m_Sprites"][0]["fileID"];
        let sprite = list(&meta["spriteSheet"]["sprites"]).iter().find(|sprite| sprite["internalID"] == *id).unwrap();
        assert_eq!(whole(&rule["m_ColliderType"]), 1);
        // A lone tile's rim would be a ring, and shapes have no holes.
        assert_eq!(blocks(sprite, 0.0, 0.0), RuleTile::demands(&rule).iter().all(|(_, is_joined)| !is_joined));
        for ((x, down), is_joined) in RuleTile::demands(&rule).into_iter().filter(|((x, down), _)| x * down == 0) {
            assert_eq!(blocks(sprite, f64::from(7 * x), f64::from(-7 * down)), !is_joined);
        }
    }
}

#[test]
fn what_lies_on_a_blocking_base_can_be_cut_out_of_its_collider() {
    let sandbox = playground::sandbox("unity");
    for (pack, terrain, collider) in [("ford", "sand", 2), ("shore", "grass", 1), ("meadow", "grass", 0)] {
        let rules = rules(&sandbox, &format!("{PROJECT}/{pack}/unity/{terrain}.asset"));
        assert!(rules.iter().all(|rule| whole(&rule["m_ColliderType"]) == collider));
        assert_eq!(sandbox.text(&format!("{PROJECT}/{pack}/README.md")).contains("Difference"), collider > 0);
    }
}

#[test]
fn normal_and_specular_maps_are_the_sheets_secondary_textures() {
    let sandbox = scenery::sandbox();
    sandbox.save("light.png", &speckles(32, 32, 1, 0));
    scenery::build(&sandbox, "sand.dual-grid.png --normal light.png --specular light.png", "unity");
    let file = |ending: &str| format!("{PROJECT}/sand/unity/sand{ending}.png");
    let secondary = importer(&sandbox, &file(""))["spriteSheet"]["secondaryTextures"].clone();
    assert_eq!(list(&secondary).len(), 2);
    for (entry, (ending, name, kind)) in
        list(&secondary).iter().zip([(".normal", "_NormalMap", 1), (".specular", "_MaskTex", 0)])
    {
        let meta = parse(&sandbox.text(&format!("{}.meta", file(ending))));
        assert_eq!((&entry["texture"]["guid"], entry["name"].as_str()), (&meta["guid"], Some(name)));
        let own = &meta["TextureImporter"];
        assert_eq!([&own["textureType"], &own["mipmaps"]["sRGBTexture"]].map(whole), [kind, 0]);
        assert_eq!(sandbox.load(&file(ending)).dimensions(), sandbox.load(&file("")).dimensions());
    }
}

#[test]
fn loose_tiles_are_sprites_with_their_shapes_and_what_is_lost_is_said_once() {
    let sandbox = scenery::sandbox();
    sandbox.save("props.png", &speckles(24, 8, 1, 0));
    let manifest = "[[pack]]\nname = 'yard'\nengines = ['unity']\nnavigation = true\ndata = { cost = 1 }\n\
                    [[pack.terrain]]\nart = 'grass.minitiles.png'\n[[pack.terrain]]\nart = 'sea.fill.png'\n\
                    [[pack.tiles]]\nart = 'props.png'\ncollision = 'box'\njoins = 'grass'\n";
    sandbox.write("blobtile.toml", manifest);
    let said = sandbox.succeeds("build --folder").stderr;
    for lost in ["no navigation", "a tile's data", "only to itself"] {
        assert_eq!(said.matches(lost).count(), 1, "{said}");
    }
    let meta = importer(&sandbox, "out/yard/unity/props.png");
    assert_eq!(list(&meta["spriteSheet"]["sprites"]).iter().filter(|sprite| blocks(sprite, 3.0, 3.0)).count(), 3);
}
