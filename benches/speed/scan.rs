//! Scanning pictures that hold terrains among props.

use image::imageops::replace;
use image::{Rgba, RgbaImage};

use crate::art::Style::{self, Painted, Pixel};
use crate::art::block;
use crate::head;
use crate::process::Bench;

pub(crate) fn scan(bench: &Bench) {
    head(&["picture", "time", "CPU time", "for each million pixels", "peak memory"]);
    let cases = [
        (512, 512, 16, Pixel),
        (512, 512, 32, Painted),
        (1024, 2048, 16, Pixel),
        (1024, 2048, 32, Painted),
        (4096, 4096, 32, Pixel),
    ];
    for (width, height, tile, style) in cases {
        let file = format!("scan-{width}-{tile}.png");
        crowded_sheet(width, height, tile, style).save(bench.path(&file)).unwrap();
        let cost = bench.blobtile(&format!("scan {file}"), if width > 1024 { 3 } else { 11 });
        let per_million = cost.ms * 1e6 / f64::from(width * height);
        println!(
            "| {width}x{height}, {tile} px {} | {:.0} ms | {:.0} ms | {per_million:.0} ms | {:.0} MB |",
            style.name(),
            cost.ms,
            cost.cpu_ms,
            cost.peak_mb
        );
    }
}

/// A different terrain in every 8x8 cells, and a different prop in each other cell.
fn crowded_sheet(width: u32, height: u32, tile: u32, style: Style) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sheet = RgbaImage::new(width, height);
    let corners = |step: u32| {
        (0..height).step_by(step as usize).flat_map(move |y| (0..width).step_by(step as usize).map(move |x| (x, y)))
    };
    for (x, y) in corners(tile) {
        replace(&mut sheet, &prop(tile, &mut rng), x.into(), y.into());
    }
    for (seed, (x, y)) in (0..).zip(corners(8 * tile)) {
        replace(
            &mut sheet,
            &block(tile, 3, style, seed),
            (x + tile * rng.u32(..5)).into(),
            (y + tile * rng.u32(..4)).into(),
        );
    }
    sheet
}

/// A striped box or ball, which may fill its cell.
fn prop(tile: u32, rng: &mut fastrand::Rng) -> RgbaImage {
    let shades = [0; 2].map(|_| Rgba([32 * rng.u8(..8), 32 * rng.u8(..8), 32 * rng.u8(..8), 255]));
    let (half, radius, stripe) = (tile as f32 / 2.0, tile as f32 * (0.3 + 0.5 * rng.f32()), rng.u32(2..tile));
    RgbaImage::from_fn(tile, tile, |x, y| {
        let is_inside = (x as f32 - half).hypot(y as f32 - half) < radius;
        if is_inside { shades[((x + 2 * y) / stripe % 2) as usize] } else { Rgba([0; 4]) }
    })
}
