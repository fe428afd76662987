//! Corner art, fills, terrains that meet, diamonds and faces in real Tiled.

use std::collections::BTreeSet;

use serde_json::json;

use super::level::{self, FOLDER, Tiles};
use crate::engines::field::Field;
use crate::engines::lands::{self, Cells, assert_same_ground, render};
use crate::engines::program::whole_path;

/// The `dual-grid` layout's tiles with no terrain and with nothing else.
const OUTSIDE: u32 = 12;
const FULL: u32 = 6;

#[test]
#[ignore = "needs Tiled"]
fn the_brush_paints_corners_as_render_does() {
    for (land, ground) in [
        (lands::CORNERS, None),
        (lands::OPAQUE, Some(OUTSIDE)),
        (lands::THREE_MEET, Some(0)),
        (lands::FOUR_MEET, Some(0)),
        (lands::DUAL_DIAMONDS, None),
    ] {
        println!("{land:?}");
        let (sandbox, cells) = (land.build("tiled"), land.cells());
        let ground = ground.map(|id| (level::first_tile(&sandbox).0, id));
        level::click(&sandbox, &cells, ground, land.meets().into());
        assert_same_ground(&level::picture(&sandbox), &render(&sandbox, &cells));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn automapping_paints_fills_diamonds_and_faces_as_render_does() {
    let field = Field::thorough();
    let every_neighbourhood: Cells = (0..64).map(|y| (0..63).map(|x| u8::from(field.has(x, y))).collect()).collect();
    for (land, cells) in [
        (lands::FILL, lands::FILL.cells()),
        (lands::CLIFF, lands::CLIFF.cells()),
        (lands::DIAMONDS, every_neighbourhood),
    ] {
        let sandbox = land.build("tiled");
        level::write(&sandbox, &[level::stamped(&cells, &level::first_tile(&sandbox))]);
        assert_eq!(level::edited(&sandbox, "automap.js").len(), 1);
        assert_same_ground(&level::picture(&sandbox), &render(&sandbox, &cells));
    }
}

#[test]
#[ignore = "needs Tiled"]
fn automapping_while_drawing_keeps_every_edge_right() {
    let (sandbox, mut cells, mut rng) = (lands::BLOBS.build("tiled"), vec![vec![0; 7]; 6], fastrand::Rng::with_seed(3));
    level::write(&sandbox, &[level::stamped(&cells, &level::first_tile(&sandbox))]);
    let strokes: Vec<_> = (0..120).map(|_| (rng.usize(..7), rng.usize(..6), rng.u8(..4).min(1))).collect();
    strokes.iter().for_each(|&(x, y, cell)| cells[y][x] = cell);
    sandbox.write(&format!("{FOLDER}/strokes.json"), json!(strokes).to_string());
    assert_eq!(level::edited(&sandbox, "draw.js").len(), 1);
    assert_same_ground(&level::picture(&sandbox), &render(&sandbox, &cells));
}

#[test]
#[ignore = "needs Tiled"]
fn the_brush_paints_a_fill_with_ctrl_held() {
    for land in [lands::FILL, lands::DUAL_FILL] {
        let (sandbox, fill) = (land.build("tiled"), Some(("sea".to_string(), 0)));
        level::write(&sandbox, &[vec![vec![None; 4]]]);
        let map = whole_path(&sandbox, &format!("{FOLDER}/mine.tmx"));
        level::ask(&sandbox, json!({"map": map, "clicks": [[1, 0, 1], [2, 0, 1]], "withCtrl": true}));
        assert_eq!(level::read(&sandbox, "level.tmx")[0].1, [[None, fill.clone(), fill, None]]);
    }
}

/// The ids that are found away from a map's edges.
fn inner_ids(tiles: &Tiles) -> BTreeSet<u32> {
    let inner = tiles[1..tiles.len() - 1].iter().flat_map(|row| &row[1..row.len() - 1]);
    inner.map(|tile| tile.as_ref().unwrap().1).collect()
}

#[test]
#[ignore = "needs Tiled"]
fn variants_of_one_tile_are_painted_only_where_it_fits() {
    let (snow, cells) = ("[[pack.terrain]]\nart = 'art/corners/snow.lpc.png'", vec![vec![1; 12]; 12]);
    let sandbox = lands::build("tiled", snow);
    let tiles = level::click(&sandbox, &cells, None, 0);
    assert_eq!(inner_ids(&tiles), [FULL, 16, 17, 18].into());
    assert!(tiles[0].iter().flatten().all(|(_, id)| *id < 16));

    // The last of the 47 tiles is the full one, and its further variants follow the block of 48.
    let sandbox = lands::build("tiled", &format!("to = 'blob'\n{snow}"));
    level::write(&sandbox, &[level::stamped(&cells, &level::first_tile(&sandbox))]);
    let tiles = level::edited(&sandbox, "automap.js").remove(0);
    assert_eq!(inner_ids(&tiles), [46, 48, 49, 50].into());
    assert!(tiles[0].iter().flatten().all(|(_, id)| *id < 46));
}

#[test]
#[ignore = "needs Tiled"]
fn a_diamonds_collision_lies_on_its_ground() {
    let block = "art = 'art/blocks/block.minitiles.png'\ngrid = 'isometric'\ntile-size = '32x16'\nskirt = 12";
    let sandbox = lands::build("tiled", &format!("collision = 'box'\n[[pack.terrain]]\n{block}"));
    let tile = level::ask(&sandbox, json!({"tileset": whole_path(&sandbox, &format!("{FOLDER}/block.tsx"))}));
    assert_eq!(tile["shapes"], json!([[[16, 0], [32, 8], [16, 16], [0, 8]]]));
}
