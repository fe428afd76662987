//! Fills: one tile with no edge.

use image::RgbaImage;
use image::imageops::overlay;

use super::{opaque, tile};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, join};
use crate::support::rules::sheet_of;

#[test]
fn a_fill_is_one_tile_that_every_cell_draws() {
    let (sandbox, art) = (Sandbox::new(), opaque(4, 4, 1));
    sandbox.save("a.fill.png", &art);
    sandbox.succeeds("a.fill.png --folder --engines none");
    assert_looks_same(&sandbox.load("out/a/a.png"), &art);
    assert_eq!(sandbox.json("out/a/a.json")["terrains"][0]["layout"], "fill");
    sandbox.write("map.txt", "#.\n##\n");
    assert_eq!(sandbox.succeeds("render a.fill.png --map map.txt --indices").stdout, "0,-1\n0,0\n");
}

#[test]
fn six_fills_make_six_tiles_however_they_are_laid_out() {
    let (sandbox, fills) = (Sandbox::new(), [1, 2, 3, 4, 5, 6].map(|seed| opaque(4, 4, seed)));
    let rows = |across: usize| join(&fills.chunks(across).map(Vec::from).collect::<Vec<_>>());
    for across in [1, 3, 6] {
        sandbox.save("a.fill.png", &rows(across));
        sandbox.succeeds("sheet a.fill.png --variants 6");
        assert_looks_same(&sandbox.load("out/a.png"), &rows(1));
    }
}

#[test]
fn several_files_with_one_name_make_one_pack_in_which_a_fill_is_a_base() {
    let (sandbox, water, mut sand) = (Sandbox::new(), opaque(4, 4, 1), opaque(20, 4, 2));
    sand.enumerate_pixels_mut().for_each(|(x, y, pixel)| pixel[3] *= ((x + y) % 2) as u8);
    sandbox.save("water.fill.png", &water);
    sandbox.save("sand.minitiles.png", &sand);
    sandbox.succeeds("sand.minitiles.png water.fill.png --name isle --over water --folder --engines none");
    let (sheet, alone) = (sandbox.load("out/isle/sand.png"), sheet_of(&sand, "minitiles"));
    for index in 0..47 {
        let mut expected: RgbaImage = water.clone();
        overlay(&mut expected, &tile(&alone, (4, 4), index), 0, 0);
        assert_looks_same(&tile(&sheet, (4, 4), index), &expected);
    }
    assert_eq!(sandbox.json("out/isle/isle.json")["terrains"][1]["over"], "water");
}
