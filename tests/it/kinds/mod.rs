//! The kinds of terrain beside flat blobs, from art to sheets and maps.

mod corners;
mod diamonds;
mod faces;
mod fills;
mod light;
mod loose;
mod meet;

use image::{Rgba, RgbaImage};

use crate::support::Sandbox;
use crate::support::pictures::{crop, noise};

/// Noise with no transparency, so that what is drawn on it can be told from it exactly.
fn opaque(width: u32, height: u32, seed: u64) -> RgbaImage {
    let mut picture = noise(width, height, seed);
    picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
    picture
}

fn flat(width: u32, height: u32, colour: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba(colour))
}

/// A tile of a tight sheet, by its index.
fn tile(sheet: &RgbaImage, (width, height): (u32, u32), index: u32) -> RgbaImage {
    let columns = sheet.width() / width;
    crop(sheet, index % columns * width, index / columns * height, width, height)
}

impl Sandbox {
    /// Writes a manifest of one pack called p. Each terrain is its file and its further keys.
    fn plan(&self, pack: &str, terrains: &[(&str, &str)]) {
        let terrains: String =
            terrains.iter().map(|(art, keys)| format!("[[pack.terrain]]\nart = '{art}'\n{keys}\n")).collect();
        self.write("blobtile.toml", format!("[[pack]]\nname = 'p'\nengines = []\n{pack}\n{terrains}"));
    }

    /// Builds that pack into `out/p/`.
    #[track_caller]
    fn build_folder(&self, pack: &str, terrains: &[(&str, &str)]) {
        self.plan(pack, terrains);
        self.succeeds("build --folder");
    }

    /// The index that a folder pack's table gives for a mask.
    fn index(&self, pack: &str, mask: u8) -> u32 {
        self.json(&format!("out/{pack}/{pack}.json"))["lookup"][usize::from(mask)].as_u64().unwrap() as u32
    }
}
