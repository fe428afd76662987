//! Corner art, whose outline runs through the middle of its tiles.

use image::RgbaImage;
use image::imageops::{replace, rotate90};
use serde_json::json;

use super::{flat, opaque, tile};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join, noise};
use crate::support::rules::Grid;

const TILE: (u32, u32) = (6, 6);

/// The first cell of some art that holds a mask.
fn drawn(art: &RgbaImage, layout: &str, mask: u8) -> Option<RgbaImage> {
    Some(tile(art, TILE, Grid::named(layout).masks().iter().position(|&held| held == Some(mask))? as u32))
}

fn built(sandbox: &Sandbox, mask: u8) -> RgbaImage {
    tile(&sandbox.load("out/a/a.png"), TILE, sandbox.index("a", mask))
}

#[test]
fn every_drawn_corner_tile_comes_out_whole_on_a_dual_grid() {
    for grid in Grid::all().iter().filter(|grid| grid.unit == "corners") {
        let (sandbox, art) = (Sandbox::new(), noise(6 * grid.rows[0].len() as u32, 6 * grid.rows.len() as u32, 1));
        sandbox.save("a.png", &art);
        sandbox.succeeds(&format!("a.png --from {} --folder --engines none", grid.name));
        assert_eq!(sandbox.json("out/a/a.json")["matching"], "corners");
        for mask in grid.masks().into_iter().flatten() {
            assert_looks_same(&built(&sandbox, mask), &drawn(&art, &grid.name, mask).unwrap());
        }
    }
}

#[test]
fn a_missing_diagonal_is_two_single_corners_joined_along_the_other() {
    let (sandbox, art) = (Sandbox::new(), noise(18, 30, 2));
    sandbox.save("a.corners-over-hole.png", &art);
    sandbox.succeeds("a.corners-over-hole.png --folder --engines none");
    let single = |mask| drawn(&art, "corners-over-hole", mask).unwrap();
    let rising = RgbaImage::from_fn(6, 6, |x, y| single(if x >= y { 2 } else { 32 })[(x, y)]);
    let falling = RgbaImage::from_fn(6, 6, |x, y| single(if x + y <= 5 { 128 } else { 8 })[(x, y)]);
    assert_looks_same(&built(&sandbox, 34), &rising);
    assert_looks_same(&built(&sandbox, 136), &falling);
    assert_looks_same(&built(&sandbox, 0), &RgbaImage::new(6, 6));
}

#[test]
fn five_corner_tiles_are_turned_for_the_rest() {
    let (sandbox, art) = (Sandbox::new(), noise(30, 6, 3));
    sandbox.save("a.corners-5.png", &art);
    sandbox.succeeds("a.corners-5.png --folder --engines none");
    // A quarter turn takes SW to NW.
    assert_looks_same(&built(&sandbox, 128), &rotate90(&drawn(&art, "corners-5", 32).unwrap()));
}

#[test]
fn opaque_art_has_its_second_material_wherever_the_terrain_is_not() {
    let sandbox = Sandbox::new();
    let (sand, grass) = ([200, 180, 90, 255], [40, 160, 60, 255]);
    let corner_tile = |mask: Option<u8>| {
        let weight = |x: u32, y: u32| [[128, 2], [32, 8]][y as usize / 3][x as usize / 3];
        RgbaImage::from_fn(6, 6, |x, y| image::Rgba(if mask.unwrap_or(0) & weight(x, y) != 0 { grass } else { sand }))
    };
    let tiles: Vec<_> = Grid::named("corners-5x3").masks().into_iter().map(corner_tile).collect();
    sandbox.save("a.corners-5x3.png", &join(&tiles.chunks(5).map(Vec::from).collect::<Vec<_>>()));
    sandbox.write("map.txt", "...\n.#.\n...\n");
    sandbox.succeeds("render a.corners-5x3.png --map map.txt");
    let mut expected = flat(24, 24, sand);
    replace(&mut expected, &flat(6, 6, grass), 9, 9);
    assert_looks_same(&sandbox.load("out/a.map.png"), &expected);
}

#[test]
fn as_blobs_each_corner_tile_is_a_quarter() {
    let (sandbox, art) = (Sandbox::new(), noise(30, 18, 4));
    sandbox.save("a.corners-5x3.png", &art);
    sandbox.succeeds("sheet a.corners-5x3.png --to blob");
    let lone = [[8, 32], [2, 128]].map(|row| row.map(|mask| drawn(&art, "corners-5x3", mask).unwrap()).to_vec());
    assert_looks_same(&crop(&sandbox.load("out/a.png"), 0, 0, 12, 12), &join(&lone));
}

#[test]
fn the_fill_row_becomes_weighted_variants_of_that_tile_after_the_block() {
    let (sandbox, mut art) = (Sandbox::new(), opaque(18, 36, 5));
    replace(&mut art, &RgbaImage::new(6, 6), 6, 30);
    sandbox.save("a.lpc.png", &art);
    sandbox.succeeds("a.lpc.png --folder --engines none --weights 6,1,0");
    let sheet = sandbox.load("out/a/a.png");
    assert_eq!(sheet.dimensions(), (24, 30));
    assert_looks_same(&tile(&sheet, TILE, 16), &crop(&art, 0, 30, 6, 6));
    assert_looks_same(&tile(&sheet, TILE, 17), &crop(&art, 12, 30, 6, 6));
    let full = sandbox.index("a", 170);
    let variant = |index, weight: f64| json!({ "index": index, "of": full, "weight": weight });
    let listed = &sandbox.json("out/a/a.json")["terrains"][0]["tile_variants"];
    assert_eq!(*listed, json!([variant(full, 6.0), variant(16, 1.0), variant(17, 0.0)]));

    sandbox.write("map.txt", format!("{}\n", "#".repeat(70)).repeat(70));
    let indices = sandbox.succeeds("render a.lpc.png --weights 6,1,0 --map map.txt --indices").stdout;
    let count = |index: &str| indices.split([',', '\n']).filter(|cell| *cell == index).count();
    assert!((600..760).contains(&count("16")) && count("17") == 0, "{}", count("16"));
    sandbox.refuses("a.lpc.png --weights 1,2", &["2 numbers for 3 variants"]);
}

#[test]
fn a_layout_that_lacks_another_corner_tile_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &noise(18, 18, 1));
    sandbox.write("few.toml", "corners = [[8, 40, 32], [10, 170, 160], [2, 130, 128]]");
    sandbox.refuses("a.png --from few.toml", &["42, 138, 162, 168"]);
}

#[test]
fn a_manifest_may_write_a_grid_out_and_place_it_by_cell() {
    let (sandbox, art) = (Sandbox::new(), noise(42, 18, 6));
    sandbox.save("a.png", &art);
    let keys = "from.corners = [[170, 168, 40, 32, 34]]\nfrom.derive = 'rotate'\ntile-size = 6\nat = [2, 1]";
    sandbox.build_folder("", &[("a.png", keys)]);
    assert_looks_same(&tile(&sandbox.load("out/p/a.png"), TILE, sandbox.index("p", 40)), &crop(&art, 24, 6, 6, 6));
}
