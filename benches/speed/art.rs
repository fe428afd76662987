//! Seeded art of any size, in the styles that cost an encoder least and most.

use image::imageops::replace;
use image::{Rgba, RgbaImage};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Clusters of twelve colours, with a hard edge.
    Pixel,
    /// Smooth shading with a fine grain, and a soft edge.
    Painted,
}

impl Style {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Pixel { "pixel art" } else { "painted art" }
    }
}

/// Smooth noise from 0 to 1 that repeats every `period` pixels.
struct Noise {
    lattice: Vec<f32>,
    points: u32,
    period: u32,
}

impl Noise {
    fn new(points: u32, period: u32, rng: &mut fastrand::Rng) -> Self {
        Self { lattice: (0..points * points).map(|_| rng.f32()).collect(), points, period }
    }

    fn at(&self, x: u32, y: u32) -> f32 {
        let [x, y] = [x, y].map(|at| (at % self.period * self.points) as f32 / self.period as f32);
        let point = |dx: u32, dy: u32| {
            self.lattice[((y as u32 + dy) % self.points * self.points + (x as u32 + dx) % self.points) as usize]
        };
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        mix(mix(point(0, 0), point(1, 0), x.fract()), mix(point(0, 1), point(1, 1), x.fract()), y.fract())
    }
}

/// A block in the `rpgmaker-xp` layout, or with `side` 2 in `rpgmaker-a2`. No two of its tiles are alike.
pub(crate) fn block(tile: u32, side: u32, style: Style, seed: u64) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (broad, fine) = (Noise::new(4, tile, &mut rng), Noise::new(4 * (tile / 2).min(48), 4 * tile, &mut rng));
    let tint = [0; 3].map(|_| 0.45 + 0.55 * rng.f32());
    let (size, island) = (tile as f32, (side * tile) as f32);
    RgbaImage::from_fn(side * tile, (side + 1) * tile, |x, y| {
        let to_edge = |at: u32, length: f32| (at as f32 + 0.5).min(length - at as f32 - 0.5);
        let inland = match y.checked_sub(tile) {
            Some(y) => to_edge(x, island).min(to_edge(y, island)),
            None if x >= (side - 1) * tile => to_edge(x % tile, size).hypot(to_edge(y, size)),
            None => to_edge(x % tile, size).min(to_edge(y, size)),
        };
        let depth = inland / size - 0.1 - 0.06 * broad.at(x, y);
        let light = (0.35 * broad.at(x, y) + 0.65 * fine.at(x, y)) * (0.3 + 5.0 * depth).min(1.0);
        let (level, alpha) = match style {
            Style::Pixel => (40.0 + 18.0 * (12.0 * light).floor(), if depth > 0.0 { 255.0 } else { 0.0 }),
            Style::Painted => (40.0 + 200.0 * light, (depth * 40.0 + 1.0) * 255.0),
        };
        let [r, g, b] =
            tint.map(|tint| (level * tint + if style == Style::Painted { 3.0 * rng.f32() } else { 0.0 }) as u8);
        Rgba(if alpha >= 1.0 { [r, g, b, alpha as u8] } else { [0; 4] })
    })
}

/// Different blocks, side by side and below one another.
pub(crate) fn blocks(tile: u32, side: u32, style: Style, across: u32, down: u32) -> RgbaImage {
    let (width, height) = (side * tile, (side + 1) * tile);
    let mut whole = RgbaImage::new(across * width, down * height);
    for i in 0..across * down {
        replace(
            &mut whole,
            &block(tile, side, style, i.into()),
            (i % across * width).into(),
            (i / across * height).into(),
        );
    }
    whole
}
