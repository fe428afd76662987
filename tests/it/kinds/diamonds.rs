//! Isometric tiles.

use blobtile::generate::{MemoryFiles, PackSpec, Projection, Size, TerrainSpec, compose};
use image::RgbaImage;
use proptest::prelude::*;

use super::{flat, opaque, tile};
use crate::support::pictures::{assert_looks_same, noise};
use crate::support::rules::{Grid, kind, masks};
use crate::support::{Sandbox, seeded};

/// The quarter that a pixel's centre is in. NW is the top diamond, and NE the right one.
fn quarter(x: u32, y: u32, (width, height): (u32, u32)) -> Option<usize> {
    let (across, down) = ((f64::from(x) + 0.5) / f64::from(width) - 0.5, (f64::from(y) + 0.5) / f64::from(height));
    let [east, south] = [down + across, down - across];
    ((0.0..1.0).contains(&east) && (0.0..1.0).contains(&south))
        .then_some(usize::from(east >= 0.5) + 2 * usize::from(south >= 0.5))
}

#[test]
fn each_small_diamond_and_its_skirt_come_from_the_tile_of_its_kind() {
    let (sandbox, art, ground) = (Sandbox::new(), noise(5 * 16, 12, 1), (16, 8));
    sandbox.save("a.minitiles.png", &art);
    sandbox.succeeds("sheet a.minitiles.png --grid isometric --tile-size 16x8 --skirt 4");
    let (sheet, drawn) = (sandbox.load("out/a.png"), Grid::named("minitiles").masks());
    for (index, mask) in (0..).zip(masks()) {
        let pixel = |x: u32, y: u32| {
            // The outermost columns have no ground, and their skirt belongs to the diamonds at the sides.
            let at_tip = ([0, 15].contains(&x) && (4..8).contains(&y)).then_some(if x == 0 { 2 } else { 1 });
            let corner = (y.saturating_sub(4)..=y).rev().find_map(|above| quarter(x, above, ground)).or(at_tip)?;
            let cell = drawn.iter().position(|held| kind(held.unwrap(), corner) == kind(mask, corner))?;
            Some(art[(16 * cell as u32 + x, y)])
        };
        let expected = RgbaImage::from_fn(16, 12, |x, y| pixel(x, y).unwrap_or(image::Rgba([0; 4])));
        assert_looks_same(&tile(&sheet, (16, 12), index), &expected);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// A map's diamonds stand half a tile apart, so every pixel is in a tile or in one that is moved by that much.
    #[test]
    fn diamonds_of_every_size_cover_the_plane_exactly_once(across in 1..12_u32, down in 1..12_u32, is_dual: bool) {
        let (width, height, mut png) = (4 * across, 4 * down, std::io::Cursor::new(Vec::new()));
        flat(5 * width, height, [9, 9, 9, 100]).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let files = MemoryFiles::from_iter([("a.minitiles.png", png.into_inner())]);
        let spec = PackSpec::new("a").unwrap().grid(Projection::Isometric).to(if is_dual { "dual-grid" } else { "blob" });
        let spec = spec.terrain(TerrainSpec::new("a.minitiles.png").tile_size(Size::new(width, height)));
        let sheet = compose(&spec, &files).unwrap().sheets().unwrap().remove(0);
        let full = sheet.tiles().max_by_key(|tile| tile.mask).unwrap().frames[0];
        let pixels = RgbaImage::from_raw(sheet.size().width, sheet.size().height, sheet.pixels()).unwrap();
        let alpha = |x: u32, y: u32| pixels[(full.x + x % width, full.y + y % height)][3];
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let mut both = [alpha(x, y), alpha(x + width / 2, y + height / 2)];
            both.sort_unstable();
            prop_assert_eq!(both, [0, 100], "at {},{}", x, y);
        }
    }
}

#[test]
fn a_maps_east_runs_down_to_the_right_and_no_pixel_is_blended_twice() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &flat(40, 4, [9, 9, 9, 100]));
    sandbox.write("map.txt", "###\n##.\n");
    sandbox.succeeds("render a.minitiles.png --grid isometric --map map.txt");
    let map = sandbox.load("out/a.map.png");
    assert_eq!(map.dimensions(), (20, 10));
    assert_eq!(map.pixels().filter(|pixel| pixel[3] > 0).map(|pixel| u32::from(pixel[3])).sum::<u32>(), 5 * 16 * 100);
    // The middles of the cells at 2,0 and 2,1.
    assert_eq!([map[(16, 6)][3], map[(12, 8)][3]], [100, 0]);
}

#[test]
fn an_outline_that_reaches_past_an_open_side_is_kept() {
    let (sandbox, mut art) = (Sandbox::new(), opaque(5 * 16, 8, 2));
    // The usual diamond of pixel art is a pixel wider on each side than the ground.
    let is_drawn = |x: u32, y: u32| (x.saturating_sub(1)..=x + 1).any(|near| quarter(near, y, (16, 8)).is_some());
    art.enumerate_pixels_mut().for_each(|(x, y, pixel)| pixel[3] *= u8::from(is_drawn(x % 16, y)));
    sandbox.save("a.minitiles.png", &art);
    sandbox.succeeds("sheet a.minitiles.png --grid isometric");
    assert_looks_same(&tile(&sandbox.load("out/a.png"), (16, 8), 0), &tile(&art, (16, 8), 0));
}

#[test]
fn an_odd_skirt_gets_a_clear_row() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &opaque(40, 7, 1));
    sandbox.succeeds("a.minitiles.png --grid isometric --skirt 3 --folder --engines none");
    let sheet = sandbox.load("out/a/a.png");
    assert!(sheet.height() == 4 * 8 && (0..sheet.width()).all(|x| sheet[(x, 7)][3] == 0));
    assert_eq!(sandbox.json("out/a/a.json")["terrains"][0]["overhang"], 4);
}

#[test]
fn art_that_cannot_be_diamonds_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", &opaque(5 * 16, 14, 1));
    sandbox.refuses("a.png --grid isometric", &["--from"]);
    sandbox.refuses("a.png --grid isometric --from minitiles", &["--tile-size 16x8 --skirt 6"]);
    sandbox.refuses("a.png --grid isometric --from minitiles --tile-size 16x14", &["multiples of 4"]);
    sandbox.refuses("a.png --grid isometric --from quarters-5 --tile-size 32x28", &["mirrors or turns"]);
}
