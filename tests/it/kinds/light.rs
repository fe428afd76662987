//! Normal and specular maps.

use image::imageops::replace;
use image::{Rgba, RgbaImage};

use super::{flat, opaque, tile};
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop};

#[test]
fn the_maps_are_composed_with_the_very_same_cuts_padding_frames_and_variants() {
    let (sandbox, flags) =
        (Sandbox::new(), "--from minitiles --frames 2 --variants 2 --cut 1,3 --extrude 1 --margin 2 --scale 2");
    for (seed, name) in (1..).zip(["a", "bumps", "shine"]) {
        sandbox.save(&format!("{name}.png"), &opaque(40, 8, seed));
    }
    sandbox.succeeds(&format!("sheet a.png --normal bumps.png --specular shine.png {flags}"));
    sandbox.succeeds(&format!("sheet bumps.png shine.png {flags}"));
    assert_looks_same(&sandbox.load("out/a.normal.png"), &sandbox.load("out/bumps.png"));
    assert_looks_same(&sandbox.load("out/a.specular.png"), &sandbox.load("out/shine.png"));
}

#[test]
fn the_colours_decide_which_cells_a_variant_leaves_as_they_are() {
    let (sandbox, mut art) = (Sandbox::new(), opaque(20, 8, 1));
    replace(&mut art, &RgbaImage::new(20, 4), 0, 4);
    sandbox.save("art/a.minitiles.png", &art);
    sandbox.save("art/a.normal.png", &opaque(20, 8, 2));
    sandbox.succeeds("sheet art --variants 2");
    let normals = sandbox.load("out/a.normal.png");
    assert_looks_same(&crop(&normals, 0, 16, 48, 16), &crop(&normals, 0, 0, 48, 16));
}

#[test]
fn mirrored_and_turned_pieces_turn_their_normals() {
    // Both layouts draw the NW corner, which here faces left and a little up.
    let facing = |right: u8, up: u8| Rgba([right, up, 200, 255]);
    let mirrored = [facing(20, 160), facing(235, 160), facing(20, 95), facing(235, 95)];
    let turned = [facing(20, 160), facing(160, 235), facing(95, 20), facing(235, 95)];
    for (layout, quarters, expected) in [("quarters-5", 5, mirrored), ("quarters-4", 4, turned)] {
        let sandbox = Sandbox::new();
        sandbox.save("a.png", &opaque(2 * quarters, 2, 1));
        sandbox.save("n.png", &flat(2 * quarters, 2, facing(20, 160).0));
        sandbox.succeeds(&format!("sheet a.png --from {layout} --normal n.png"));
        let lone = tile(&sandbox.load("out/a.normal.png"), (4, 4), 0);
        assert_eq!([(0, 0), (3, 0), (0, 3), (3, 3)].map(|corner| lone[corner]), expected, "{layout}");
    }
}

#[test]
fn the_normals_of_a_base_show_where_its_colours_do() {
    let (sandbox, mut sand) = (Sandbox::new(), opaque(20, 4, 1));
    sand[(0, 0)][3] = 0;
    sandbox.save("sand.minitiles.png", &sand);
    sandbox.save("sea.fill.png", &opaque(4, 4, 2));
    sandbox.save("sand.normal.png", &flat(20, 4, [1, 2, 3, 255]));
    sandbox.save("sea.normal.png", &flat(4, 4, [4, 5, 6, 255]));
    let sand = ("sand.minitiles.png", "over = 'sea'\nnormal = 'sand.normal.png'");
    for (keys, under) in [("normal = 'sea.normal.png'", [4, 5, 6, 255]), ("", [128, 128, 255, 255])] {
        sandbox.build_folder("", &[("sea.fill.png", keys), sand]);
        let normals = sandbox.load("out/p/sand.normal.png");
        assert_eq!([normals[(0, 0)].0, normals[(1, 0)].0], [under, [1, 2, 3, 255]]);
    }
}

#[test]
fn a_map_of_another_size_is_refused_and_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &opaque(20, 4, 1));
    sandbox.save("small.png", &opaque(10, 2, 1));
    sandbox.refuses("a.minitiles.png --normal small.png", &["small.png", "10x2", "20x4"]);
    sandbox.save("a.normal.png", &opaque(20, 4, 2));
    sandbox.refuses("sheet a.minitiles.png --normal a.normal.png -o . --force", &["is an input"]);
}
