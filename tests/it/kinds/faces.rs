//! Faces that hang below open south sides.

use image::RgbaImage;
use image::imageops::replace;

use super::{opaque, tile};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join};
use crate::support::rules::{Grid, masks};

#[test]
fn each_open_south_side_gets_the_piece_of_the_strip_that_its_neighbours_ask_for() {
    let (sandbox, art, strip) = (Sandbox::new(), opaque(20, 4, 1), opaque(16, 6, 2));
    let tops = Grid::named("minitiles").compose(&art, None);
    sandbox.save("a.minitiles.png", &art);
    for tiles in [3, 4] {
        sandbox.save("face.png", &crop(&strip, 0, 0, 4 * tiles, 6));
        sandbox.succeeds("sheet a.minitiles.png --face face.png");
        for (index, mask) in (0..).zip(masks()) {
            let face = match (mask & 16 != 0, mask & 64 != 0, mask & 4 != 0) {
                (true, ..) => RgbaImage::new(4, 6),
                (_, false, true) => tile(&strip, (4, 6), 0),
                (_, true, true) => tile(&strip, (4, 6), 1),
                (_, true, false) => tile(&strip, (4, 6), 2),
                _ if tiles == 4 => tile(&strip, (4, 6), 3),
                _ => join(&[vec![crop(&strip, 0, 0, 2, 6), crop(&strip, 10, 0, 2, 6)]]),
            };
            assert_looks_same(
                &tile(&sandbox.load("out/a.png"), (4, 10), index),
                &join(&[vec![tops[&mask].clone()], vec![face]]),
            );
        }
    }
}

#[test]
fn a_face_reaches_up_to_the_outline_and_hangs_over_the_map_below() {
    let (sandbox, mut art, strip) = (Sandbox::new(), opaque(40, 8, 1), opaque(32, 4, 2));
    // The lone tile ends two rows above its cell's bottom, and has nothing in its first column.
    replace(&mut art, &RgbaImage::new(8, 2), 0, 6);
    replace(&mut art, &RgbaImage::new(1, 8), 0, 0);
    sandbox.save("art/a.minitiles.png", &art);
    sandbox.save("art/a.face.png", &strip);
    sandbox.write("map.txt", "#\n");
    sandbox.succeeds("render art --map map.txt");
    let map = sandbox.load("out/a.map.png");
    assert_looks_same(&crop(&map, 0, 0, 8, 6), &crop(&art, 0, 0, 8, 6));
    assert!((1..8).all(|x| map[(x, 6)][3] == 255 && map[(x, 7)] == strip[(24 + x, 0)]) && map[(0, 7)][3] == 0);
    assert_looks_same(&crop(&map, 0, 8, 8, 4), &tile(&strip, (8, 4), 3));
}

#[test]
fn rpg_makers_tops_take_the_walls_below_them() {
    let (sandbox, page) = (Sandbox::new(), opaque(16 * 4, 15 * 4, 1));
    sandbox.save("all.rpgmaker-a4-sheet.png", &page);
    assert!(sandbox.succeeds("sheet all.rpgmaker-a4-sheet.png --face below").stderr.contains("24 terrains"));
    sandbox.save("one.rpgmaker-a2.png", &crop(&page, 0, 0, 8, 20));
    sandbox.succeeds("sheet one.rpgmaker-a2.png --face below");
    let sheet = sandbox.load("out/one.png");
    assert_looks_same(&sheet, &sandbox.load("out/all-01.png"));
    let middle = tile(&sheet, (4, 12), masks().iter().position(|&mask| mask == 68).unwrap() as u32);
    assert_looks_same(&crop(&middle, 0, 4, 4, 8), &join(&[vec![crop(&page, 4, 12, 2, 8), crop(&page, 2, 12, 2, 8)]]));
}

#[test]
fn a_face_that_does_not_fit_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &opaque(20, 4, 1));
    sandbox.save("narrow.png", &opaque(11, 4, 1));
    sandbox.save("face.png", &opaque(12, 4, 1));
    sandbox.refuses("a.minitiles.png --face narrow.png", &["11x4", "12 or 16"]);
    sandbox.refuses("a.minitiles.png --face face.png --to dual-grid", &["--to blob"]);
    sandbox.refuses("a.minitiles.png --face below", &["rpgmaker-a2"]);
}
