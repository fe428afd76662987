//! Collision outlines, as a Tiled tileset lists them.

use std::collections::{BTreeMap, BTreeSet};

use image::{Rgba, RgbaImage};

use super::field::Field;
use crate::support::Sandbox;
use crate::support::pictures::{crop, join, noise};
use crate::support::rules::{Grid, kind, reduce};

type Point = (i32, i32);

const STARTERS: [&str; 6] = [
    "platform.island-hole.png",
    "grass.quarters-20.png",
    "dirt.minitiles.png",
    "road.quarters-5.png",
    "pipes.edge16.png",
    "blocks/meadow.minitiles.png --variants 3",
];

struct Tile {
    mask: u8,
    picture: RgbaImage,
    polygons: Vec<Vec<Point>>,
}

fn outlined(sandbox: &Sandbox, arguments: &str) -> Vec<Tile> {
    let collision = if arguments.contains("--collision") { "" } else { "--collision outline" };
    sandbox.succeeds(&format!("{arguments} --name t --folder --engines tiled {collision}"));
    let (text, sheet) = (sandbox.text("out/t/tiled/t.tsx"), sandbox.load("out/t/t.png"));
    let tileset = roxmltree::Document::parse(&text).unwrap();
    let number = |node: roxmltree::Node<'_, '_>, name| node.attribute(name).unwrap().parse::<u32>().unwrap();
    let [width, height, columns] =
        ["tilewidth", "tileheight", "columns"].map(|name| number(tileset.root_element(), name));
    let point = |pair: &str| pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap();
    let tiles = tileset.descendants().filter(|node| node.has_tag_name("tile")).map(|tile| {
        let polygons = tile.descendants().filter_map(|node| node.attribute("points"));
        Tile {
            mask: number(tile.descendants().find(|node| node.has_tag_name("property")).unwrap(), "value") as u8,
            picture: crop(
                &sheet,
                number(tile, "id") % columns * width,
                number(tile, "id") / columns * height,
                width,
                height,
            ),
            polygons: polygons.map(|points| points.split(' ').map(point).collect()).collect(),
        }
    });
    tiles.collect()
}

fn of_art(art: &RgbaImage, options: &str) -> Vec<Tile> {
    let sandbox = Sandbox::new();
    sandbox.save("t.minitiles.png", art);
    outlined(&sandbox, &format!("t.minitiles.png {options}"))
}

/// Minitiles whose open sides are eaten away by so many pixels, and by up to `roughness` more, but not at the seams.
fn blob(side: u32, (beside, above): (u32, u32), roughness: u32, seed: u64) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(seed);
    let fringe: Vec<_> = (0..side).map(|at| if at % (side - 1) == 0 { 0 } else { rng.u32(..=roughness) }).collect();
    let tile = |mask: u8| {
        RgbaImage::from_fn(side, side, |x, y| {
            let is_beside = x.min(side - 1 - x) < beside + fringe[y as usize];
            let is_above = y.min(side - 1 - y) < above + fringe[x as usize];
            let is_clear = match kind(mask, (2 * y / side * 2 + 2 * x / side) as usize) {
                "outer" => is_beside || is_above,
                "v_edge" => is_beside,
                "h_edge" => is_above,
                "inner" => is_beside && is_above,
                _ => false,
            };
            Rgba([90, 60, 30, if is_clear { 0 } else { 255 }])
        })
    };
    join(&[Grid::named("minitiles").masks().into_iter().flatten().map(tile).collect()])
}

/// A square block of 16 px with so many clear pixels on each open side.
pub(super) fn block(inset: u32) -> RgbaImage {
    blob(16, (inset, inset), 0, 0)
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    (0..polygon.len()).map(|i| (polygon[i], polygon[(i + 1) % polygon.len()]))
}

fn turn(a: Point, b: Point, c: Point) -> i32 {
    ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
}

fn lies_on(point: Point, (a, b): (Point, Point)) -> bool {
    turn(a, b, point) == 0 && (a.min(b)..=a.max(b)).contains(&point)
}

impl Tile {
    fn size(&self) -> Point {
        (self.picture.width() as i32, self.picture.height() as i32)
    }

    /// Whether the shapes cover a pixel's centre.
    fn covers(&self, x: i32, y: i32) -> bool {
        let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
        let is_to_the_right = |&(a, b): &(Point, Point)| {
            let [ax, ay, bx, by] = [a.0, a.1, b.0, b.1].map(f64::from);
            (ay < y) != (by < y) && x < ax + (y - ay) / (by - ay) * (bx - ax)
        };
        self.polygons.iter().any(|polygon| edges(polygon).filter(is_to_the_right).count() % 2 == 1)
    }

    fn is_opaque(&self, x: i32, y: i32) -> bool {
        self.picture.get_pixel_checked(x as u32, y as u32).is_some_and(|pixel| pixel[3] >= 128)
    }

    /// The pixels along the near or the far side that have an edge of a shape on that side.
    fn border(&self, is_upright: bool, is_far: bool) -> BTreeSet<i32> {
        let flip = |(x, y): Point| if is_upright { (x, y) } else { (y, x) };
        let line = if is_far { flip(self.size()).0 } else { 0 };
        let edges = self.polygons.iter().flat_map(|polygon| edges(polygon)).map(|(a, b)| (flip(a), flip(b)));
        edges.filter(|(a, b)| (a.0, b.0) == (line, line)).flat_map(|(a, b)| a.1.min(b.1)..a.1.max(b.1)).collect()
    }

    fn assert_simple(&self, art: &str) {
        for polygon in &self.polygons {
            let about = format!("{art}, mask {}: {polygon:?}", self.mask);
            assert!(edges(polygon).map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<i32>() > 0, "no area: {about}");
            assert!(polygon.iter().all(|&(x, y)| x.min(y) >= 0 && x <= self.size().0 && y <= self.size().1), "{about}");
            for edge @ (a, b) in edges(polygon) {
                assert_eq!(polygon.iter().filter(|&&point| lies_on(point, edge)).count(), 2, "touches: {about}");
                let crosses = |(c, d)| turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0;
                assert!(!edges(polygon).any(crosses), "crosses: {about}");
            }
        }
    }

    /// Wherever the shapes differ from the art, the art has an edge within so many pixels.
    fn assert_close(&self, reach: i32, art: &str) {
        let (width, height) = self.size();
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let covers = self.covers(x, y);
            let mut near = (y - reach..=y + reach).flat_map(|y| (x - reach..=x + reach).map(move |x| (x, y)));
            assert!(near.any(|(x, y)| self.is_opaque(x, y) == covers), "{art}, mask {}: at {x},{y}", self.mask);
        }
    }
}

/// Any two tiles that a map puts side by side cover the same parts of their border. The exception is a wall or a floor
/// that is flush with its tile, and so runs on along the border from an inner corner.
fn assert_no_steps(tiles: &[Tile], is_dual: bool, art: &str) {
    let field = Field::thorough();
    let places = if is_dual { field.dual() } else { field.clone() };
    let mask = |cell| if is_dual { field.corner_mask(cell) } else { reduce(field.raw_mask(cell)) };
    let pairs = places.0.iter().flat_map(|&(x, y)| [((x, y), (x + 1, y)), ((x, y), (x, y + 1))]);
    let pairs: BTreeSet<_> =
        pairs.filter(|(_, b)| places.0.contains(b)).map(|(a, b)| (mask(a), mask(b), a.1 == b.1)).collect();
    let mut by_mask = BTreeMap::<_, Vec<_>>::new();
    tiles.iter().for_each(|tile| by_mask.entry(tile.mask).or_default().push(tile));
    for (first, second, is_upright) in pairs {
        for (a, b) in by_mask[&first].iter().flat_map(|a| by_mask[&second].iter().map(move |b| (a, b))) {
            let borders = [a.border(is_upright, true), b.border(is_upright, false)];
            let mut odd = &borders[0] ^ &borders[1];
            // The two corners of each tile on this border.
            let corners = if is_upright { [(a, 1), (a, 3), (b, 0), (b, 2)] } else { [(a, 2), (a, 3), (b, 0), (b, 1)] };
            for (place, (tile, corner)) in corners.into_iter().enumerate() {
                let (width, height) = tile.size();
                let (length, across) = if is_upright { (height, width) } else { (width, height) };
                let (is_far_end, is_first) = (place % 2 == 1, place < 2);
                let is_flush = tile.border(!is_upright, is_far_end).contains(&if is_first { across - 1 } else { 0 });
                if !is_dual && kind(tile.mask, corner) == "inner" && is_flush {
                    let from_corner = (0..length).map(|along| if is_far_end { length - 1 - along } else { along });
                    from_corner.take_while(|along| odd.remove(along)).for_each(drop);
                }
            }
            assert!(odd.is_empty(), "{art}: masks {first} and {second} cover {borders:?}");
        }
    }
}

#[test]
fn outlines_of_noise_are_simple_and_meet_without_steps() {
    for (seed, (width, height)) in (0..).zip([(8, 8), (9, 9), (12, 7), (16, 16), (16, 16), (6, 6), (21, 21)]) {
        for (to, is_dual) in [("blob", false), ("dual-grid", true)] {
            let options = format!("--tile-size {width}x{height} --variants 2 --to {to}");
            let (tiles, art) =
                (of_art(&noise(5 * width, 2 * height, seed), &options), format!("seed {seed} {options}"));
            tiles.iter().for_each(|tile| tile.assert_simple(&art));
            assert_no_steps(&tiles, is_dual, &art);
        }
    }
}

#[test]
fn the_tiniest_tiles_have_simple_outlines() {
    for seed in 0..12 {
        let side = 2 + seed as u32 % 4;
        of_art(&noise(5 * side, side, seed), "").iter().for_each(|tile| tile.assert_simple(&format!("seed {seed}")));
    }
}

#[test]
fn outlines_of_blobs_follow_the_art_with_few_points() {
    let mut rng = fastrand::Rng::with_seed(3);
    for seed in 0..8 {
        let (side, roughness) = (rng.u32(16..=32), rng.u32(..=2));
        let insets = (rng.u32(..=side / 5), rng.u32(..=side / 5));
        let art = format!("{side} px, insets {insets:?}, roughness {roughness}, seed {seed}");
        let tiles = of_art(&blob(side, insets, roughness, seed), "");
        for tile in &tiles {
            tile.assert_simple(&art);
            tile.assert_close(2, &art);
            assert!(tile.polygons.len() == 1 && tile.polygons[0].len() <= 16, "{art}: {:?}", tile.polygons);
        }
        assert_no_steps(&tiles, false, &art);
    }
}

#[test]
fn straight_art_is_followed_exactly_at_any_scale() {
    let flush = blob(32, (0, 6), 0, 0);
    for (art, options) in [(block(4), ""), (block(4), "--scale 3"), (flush.clone(), ""), (flush, "--to dual-grid")] {
        of_art(&art, options).iter().for_each(|tile| tile.assert_close(0, options));
    }
    let lone = of_art(&blob(300, (60, 30), 0, 0), "").remove(0);
    assert_eq!(BTreeSet::from_iter(lone.polygons.concat()), [(60, 30), (240, 30), (240, 270), (60, 270)].into());
}

#[test]
fn outlines_of_the_starter_art_are_simple_close_and_level() {
    let sandbox = Sandbox::with_starter_art();
    for art in STARTERS {
        let tiles = outlined(&sandbox, &format!("art/{art}"));
        for tile in &tiles {
            tile.assert_simple(art);
            tile.assert_close(2, art);
            assert!(tile.polygons.concat().len() <= 12, "{art}: {:?}", tile.polygons);
        }
        assert_no_steps(&tiles, false, art);
    }
}

#[test]
fn a_flush_wall_runs_straight_down_to_a_lower_floor() {
    let tiles = of_art(&blob(16, (0, 3), 0, 0), "");
    let foot = tiles.iter().find(|tile| tile.mask == 1 | 4).unwrap();
    assert_eq!(foot.border(true, true), (0..13).collect());
}

/// The art with speckled grass wherever it is clear, and a pebble of the grass's colour in the middle of each tile.
fn on_grass(art: &RgbaImage) -> RgbaImage {
    let (side, mut rng) = (art.height(), fastrand::Rng::with_seed(1));
    RgbaImage::from_fn(art.width(), side, |x, y| {
        let is_pebble = x % side / 2 == side / 4 && y / 2 == side / 4;
        if art[(x, y)][3] == 0 || is_pebble { Rgba([70, 150 + 15 * rng.u8(..3), 60, 255]) } else { art[(x, y)] }
    })
}

fn shapes_of(tiles: Vec<Tile>) -> Vec<Vec<Vec<Point>>> {
    tiles.into_iter().map(|tile| tile.polygons).collect()
}

#[test]
fn art_on_its_own_ground_has_the_shapes_of_the_same_art_on_none() {
    for (side, inset, roughness) in [(16, 2, 0), (16, 3, 1), (32, 5, 2), (48, 6, 3)] {
        let art = blob(side, (inset, inset), roughness, 7);
        for options in ["", "--collision rim"] {
            assert_eq!(shapes_of(of_art(&on_grass(&art), options)), shapes_of(of_art(&art, options)), "{side} px");
        }
    }
}

#[test]
fn a_thin_outline_and_a_grassy_top_are_no_ground() {
    for art in [on_grass(&block(1)), on_grass(&blob(16, (0, 4), 0, 0))] {
        of_art(&art, "").iter().for_each(|tile| tile.assert_close(0, "opaque art"));
    }
}

#[test]
fn a_rim_blocks_the_border_and_leaves_the_middle_free() {
    let across = |tile: &Tile, y| (0..16).map(|x| if tile.covers(x, y) { '#' } else { '.' }).collect::<String>();
    for (inset, west_edge) in [(0, "####............"), (2, "..####..........")] {
        let tiles = of_art(&block(inset), "--collision rim");
        let tile = |mask| tiles.iter().find(|tile| tile.mask == mask).unwrap();
        assert_eq!(across(tile(31), 8), west_edge);
        assert_eq!(tile(127).border(false, false), tile(31).border(false, true));
        assert!(tile(255).polygons.is_empty() && !tile(28).covers(10, 10) && tile(28).covers(4, 3));
    }
}

#[test]
fn rims_are_simple_and_meet_without_steps() {
    let sandbox = Sandbox::with_starter_art();
    for art in ["grass.quarters-20.png", "platform.island-hole.png", "wall.wolf.png"] {
        for (to, is_dual) in [("blob", false), ("dual-grid", true)] {
            let tiles = outlined(&sandbox, &format!("art/{art} --collision rim --to {to} --force"));
            tiles.iter().for_each(|tile| tile.assert_simple(art));
            assert_no_steps(&tiles, is_dual, art);
        }
    }
}
