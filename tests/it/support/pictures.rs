//! Making, joining and comparing pictures.

use image::imageops::{crop_imm, replace};
use image::{Rgba, RgbaImage};

/// Every pixel differs and alpha takes all values, so that any misplaced or blended pixel shows.
pub(crate) fn noise(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(seed);
    RgbaImage::from_fn(width, height, |_, _| Rgba(rng.u32(..).to_le_bytes()))
}

pub(crate) fn crop(picture: &RgbaImage, x: u32, y: u32, width: u32, height: u32) -> RgbaImage {
    crop_imm(picture, x, y, width, height).to_image()
}

/// Rows of pictures, each row as high as its first.
pub(crate) fn join(rows: &[Vec<RgbaImage>]) -> RgbaImage {
    let mut whole =
        RgbaImage::new(rows[0].iter().map(RgbaImage::width).sum(), rows.iter().map(|row| row[0].height()).sum());
    let mut y = 0;
    for row in rows {
        let mut x = 0;
        for picture in row {
            replace(&mut whole, picture, x, y);
            x += i64::from(picture.width());
        }
        y += i64::from(row[0].height());
    }
    whole
}

/// The colour under alpha 0 does not count. A failure leaves a picture of expected, difference and actual.
#[track_caller]
pub(crate) fn assert_looks_same(actual: &RgbaImage, expected: &RgbaImage) {
    assert_eq!(actual.dimensions(), expected.dimensions());
    let differs = |x, y| actual[(x, y)] != expected[(x, y)] && (actual[(x, y)][3], expected[(x, y)][3]) != (0, 0);
    if let Some((x, y, _)) = actual.enumerate_pixels().find(|&(x, y, _)| differs(x, y)) {
        let marks = RgbaImage::from_fn(actual.width(), actual.height(), |x, y| {
            Rgba([255 * u8::from(differs(x, y)), 0, 0, 255])
        });
        let test = std::thread::current().name().unwrap_or("test").replace("::", "-");
        let path = format!("{}/{test}.png", env!("CARGO_TARGET_TMPDIR"));
        join(&[vec![expected.clone(), marks, actual.clone()]]).save(&path).unwrap();
        panic!("at {x},{y}: {:?} instead of {:?}; see {path}", actual[(x, y)], expected[(x, y)]);
    }
}
