//! `blobtile check`.

mod causes;
mod corners;
mod faults;
mod fixes;
mod shapes;
mod stripes;

use image::imageops::{FilterType, replace, resize};
use image::{Rgba, RgbaImage};

use crate::support::pictures::{crop, join};
use crate::support::rules::{Grid, kind};
use crate::support::{Sandbox, in_repository};
use faults::Fault;

const CLEAR: Rgba<u8> = Rgba([0; 4]);
const GRASS: Rgba<u8> = Rgba([60, 150, 70, 255]);
const SAND: Rgba<u8> = Rgba([220, 190, 120, 255]);
const RED: Rgba<u8> = Rgba([200, 30, 30, 255]);
/// The places of the tiles in minitiles.
const LONE: u32 = 0;
const COLUMN: u32 = 1;
const ROW: u32 = 2;
const FILL: u32 = 4;

#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Found {
    file: String,
    x: u32,
    y: u32,
    message: String,
    cause: usize,
    r#try: Option<serde_json::Value>,
}

/// The exit code must agree with the findings.
#[track_caller]
fn findings_in(sandbox: &Sandbox, arguments: &str) -> Vec<Found> {
    let run = sandbox.run(&format!("check --json {arguments}"));
    let json: serde_json::Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    let findings: Vec<Found> = serde_json::from_value(json["findings"].clone()).unwrap();
    assert_eq!(run.code, Some(i32::from(!findings.is_empty())), "{}", run.stderr);
    findings
}

#[track_caller]
fn findings_of(art: &RgbaImage, options: &str) -> Vec<Found> {
    let sandbox = Sandbox::new();
    sandbox.save("a.png", art);
    findings_in(&sandbox, &format!("a.png {options}"))
}

/// Art in a layout of whole tiles, given each pixel of the tile with each mask.
fn tiles_drawn(layout: &str, side: u32, pixel: impl Fn(u8, u32, u32) -> Rgba<u8>) -> RgbaImage {
    let grid = Grid::named(layout);
    let (masks, columns) = (grid.masks(), grid.rows[0].len() as u32);
    RgbaImage::from_fn(columns * side, grid.rows.len() as u32 * side, |x, y| {
        masks[(y / side * columns + x / side) as usize].map_or(CLEAR, |mask| pixel(mask, x % side, y % side))
    })
}

/// Sound art in a layout of whole tiles: sand that keeps an eighth of a tile from its open sides.
fn sand(layout: &str, side: u32, ground: Rgba<u8>) -> RgbaImage {
    let is_near = |at: u32| at.min(side - 1 - at) < side / 8;
    tiles_drawn(layout, side, |mask, x, y| match kind(mask, (x / (side / 2) + 2 * (y / (side / 2))) as usize) {
        "outer" | "v_edge" if is_near(x) => ground,
        "outer" | "h_edge" if is_near(y) => ground,
        "inner" if is_near(x) && is_near(y) => ground,
        _ => SAND,
    })
}

/// Whether a pixel of a 16 px tile is in a border that is so deep in the north, east, south and west.
fn is_in_border(mask: u8, (x, y): (u32, u32), [north, east, south, west]: [u32; 4]) -> bool {
    let (n, e, s, w) = (y < north, x >= 16 - east, y >= 16 - south, x < west);
    let is_near = [n, n && e, e, s && e, s, s && w, w, n && w];
    (0..8).any(|bit| is_near[bit] && mask >> bit & 1 == 0)
}

fn with_fault(minitiles: &RgbaImage, tile: u32, fault: Fault, step: (i32, i32)) -> RgbaImage {
    let (side, mut art) = (minitiles.height(), minitiles.clone());
    replace(&mut art, &fault.plant(&crop(minitiles, tile * side, 0, side, side), step), (tile * side).into(), 0);
    art
}

fn painted(art: &RgbaImage, x: u32, y: u32, width: u32, height: u32, colour: Rgba<u8>) -> RgbaImage {
    let mut art = art.clone();
    replace(&mut art, &RgbaImage::from_pixel(width, height, colour), x.into(), y.into());
    art
}

/// There are findings, and all of them lie in the tile at this column and row.
#[track_caller]
fn assert_only_in(findings: &[Found], side: u32, tile: (u32, u32)) {
    assert!(
        !findings.is_empty() && findings.iter().all(|found| (found.x / side, found.y / side) == tile),
        "{findings:#?}"
    );
}

#[test]
fn the_starter_art_passes() {
    let sandbox = Sandbox::with_starter_art();
    assert!(findings_in(&sandbox, "art").is_empty());
    let run = sandbox.succeeds(&["check", in_repository("blobtile.toml").to_str().unwrap()]);
    assert!(run.stdout.is_empty() && sandbox.files("out").is_empty());
    assert_eq!(run.stderr.matches("dirt.minitiles.png: minitiles, 16x16 tiles: no findings").count(), 1);
}

#[test]
fn sound_art_passes_in_every_layout_of_tiles() {
    let sandbox = Sandbox::new();
    for grid in Grid::all().iter().filter(|grid| grid.unit == "tiles" && grid.is_blob_art()) {
        sandbox.save(&format!("art/{0}.{0}.png", grid.name), &sand(&grid.name, 16, CLEAR));
    }
    let findings = findings_in(&sandbox, "art");
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn a_shifted_edge_is_blamed_and_not_its_partners_at_any_size_on_any_ground() {
    for (side, ground) in [(8, CLEAR), (8, GRASS), (16, CLEAR), (16, GRASS), (48, CLEAR), (100, GRASS)] {
        let art =
            with_fault(&sand("minitiles", side, ground), ROW, Fault::ShiftedRepeatingTheEdge, (0, side as i32 / 4));
        assert_only_in(&findings_of(&art, "--from minitiles"), side, (ROW, 0));
    }
}

#[test]
fn a_finding_names_the_piece_and_the_pixel_once() {
    // The north edge begins 3 px too low at the west end of its tile.
    let findings = findings_of(&painted(&sand("minitiles", 16, CLEAR), 32, 2, 2, 3, CLEAR), "--from minitiles");
    let [Found { file, x: 32, y: 2..5, message, .. }] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!(file, "a.png");
    assert!(
        message.starts_with("the north edge (NW quarter of tile 68) misses the outline") && message.ends_with("3 px")
    );
}

#[test]
fn a_mirrored_piece_is_reported_once_where_it_is_drawn() {
    let art = sand("minitiles", 16, CLEAR);
    let quarters = join(&[(0..5).map(|tile| crop(&art, 16 * tile, 0, 8, 8)).collect()]);
    assert!(findings_of(&quarters, "--from quarters-5").is_empty());
    let findings = findings_of(&painted(&quarters, 8, 0, 5, 8, CLEAR), "--from quarters-5");
    assert_only_in(&findings, 8, (1, 0));
    assert!(findings.len() == 1 && findings[0].message.starts_with("the west edge"));
}

#[test]
fn a_faulty_corner_is_blamed_and_not_the_edges() {
    let art = with_fault(&sand("minitiles", 16, CLEAR), LONE, Fault::ShiftedLeavingClear, (4, 4));
    assert_only_in(&findings_of(&art, "--from minitiles"), 16, (LONE, 0));
}

#[test]
fn a_fill_of_another_colour_is_a_break() {
    let findings = findings_of(&painted(&sand("minitiles", 16, GRASS), 64, 0, 16, 16, RED), "--from minitiles");
    assert_only_in(&findings, 16, (FILL, 0));
    assert!(findings.iter().all(|found| found.message.contains("breaks in colour")));
}

#[test]
fn mortar_along_a_seam_and_grain_are_no_breaks() {
    let (mut art, mut rng) = (sand("minitiles", 16, CLEAR), fastrand::Rng::with_seed(1));
    for (_, y, pixel) in art.enumerate_pixels_mut().filter(|(.., pixel)| pixel[3] > 0) {
        let grey = if y % 8 == 7 { 30 } else { rng.u8(120..220) };
        *pixel = Rgba([grey, grey, grey, 255]);
    }
    assert!(findings_of(&art, "--from minitiles").is_empty());
}

#[test]
fn a_moved_tile_is_found_by_its_texture_where_it_has_no_outline_to_see() {
    let mut rng = fastrand::Rng::with_seed(1);
    let grain = RgbaImage::from_fn(16, 16, |_, _| Rgba([60, 140 + 10 * rng.u8(..3), 70, 255]));
    let art = join(&[vec![grain; 5]]);
    assert!(findings_of(&art, "--from minitiles").is_empty());
    let findings = findings_of(&with_fault(&art, COLUMN, Fault::ShiftedAndWrapped, (-4, 0)), "--from minitiles");
    assert_only_in(&findings, 16, (COLUMN, 0));
    assert!(findings[0].message.contains("4 px west"), "{findings:#?}");
}

#[test]
fn a_hairline_gap_in_large_art_is_found() {
    let art = painted(&sand("minitiles", 128, GRASS), 128 * FILL, 0, 1, 128, CLEAR);
    let findings = findings_of(&art, "--from minitiles");
    assert_only_in(&findings, 128, (FILL, 0));
    assert!(findings.iter().all(|found| found.x == 128 * FILL));
}

#[test]
fn blank_and_partly_erased_pieces_are_named_so() {
    let art = sand("minitiles", 16, CLEAR);
    for (erased, tile, count, words) in [
        (painted(&art, 0, 0, 16, 16, CLEAR), LONE, 4, "is blank"),
        (painted(&art, 16, 8, 16, 8, CLEAR), COLUMN, 2, "is blank"),
        (painted(&art, 66, 2, 3, 3, CLEAR), FILL, 1, "is partly erased"),
        (painted(&sand("minitiles", 16, GRASS), 34, 0, 3, 3, CLEAR), ROW, 1, "is partly erased"),
        (RgbaImage::new(80, 16), LONE, 1, "is blank"),
    ] {
        let findings = findings_of(&erased, "--from minitiles");
        assert_only_in(&findings, 16, (tile, 0));
        assert!(
            findings.len() == count && findings.iter().all(|found| found.message.ends_with(words)),
            "{findings:#?}"
        );
    }
}

#[test]
fn a_terrain_that_is_only_a_border_may_have_a_blank_fill() {
    let mut fence = sand("minitiles", 16, GRASS);
    fence.pixels_mut().filter(|pixel| **pixel == SAND).for_each(|pixel| *pixel = CLEAR);
    assert!(findings_of(&fence, "--from minitiles").is_empty());
}

#[test]
fn the_outline_of_a_faint_shadow_is_checked_too() {
    let mut shadow = sand("minitiles", 16, CLEAR);
    shadow.pixels_mut().for_each(|pixel| *pixel = Rgba([0, 0, 0, pixel[3] / 8]));
    assert!(findings_of(&shadow, "--from minitiles").is_empty());
    let shifted = with_fault(&shadow, COLUMN, Fault::ShiftedLeavingClear, (4, 0));
    assert_only_in(&findings_of(&shifted, "--from minitiles"), 16, (COLUMN, 0));
}

#[test]
fn a_fault_in_one_frame_is_found_there_and_frames_may_differ() {
    let (first, second) = (sand("minitiles", 16, CLEAR), sand("minitiles", 16, GRASS));
    assert!(findings_of(&join(&[vec![first.clone(), second.clone()]]), "--from minitiles --frames 2").is_empty());
    let art = join(&[vec![first, with_fault(&second, ROW, Fault::ShiftedAndWrapped, (0, 4))]]);
    let findings = findings_of(&art, "--from minitiles --frames 2");
    assert_only_in(&findings, 16, (5 + ROW, 0));
    assert!(findings[0].message.contains("frame 2 of 2"));
}

#[test]
fn a_variant_that_fits_only_itself_is_found_among_many() {
    let art = sand("minitiles", 16, CLEAR);
    let mut red = art.clone();
    red.pixels_mut().filter(|pixel| **pixel == SAND).for_each(|pixel| *pixel = RED);
    assert!(findings_of(&red, "--from minitiles").is_empty());
    // Each variant's borders differ a little from all the others'.
    let tinted = |tint: u8| painted(&art, 64, 0, 16, 16, Rgba([220, 190, 110 + tint, 255]));
    let variants: Vec<_> = (0..20).map(tinted).chain([red]).map(|block| vec![block]).collect();
    let findings = findings_of(&join(&variants), "--from minitiles --variants 21");
    assert!(!findings.is_empty() && findings.iter().all(|found| found.y / 16 == 20), "{findings:#?}");
}

#[test]
fn the_marked_picture_is_enlarged_and_goes_once_the_art_is_mended() {
    let (sandbox, art) = (Sandbox::new(), sand("minitiles", 16, CLEAR));
    let faulty = painted(&art, 66, 2, 3, 3, CLEAR);
    sandbox.save("a.minitiles.png", &faulty);
    let run = sandbox.run("check a.minitiles.png");
    assert!(run.code == Some(1) && run.stdout.is_empty() && run.stderr.contains("a.minitiles.png:67,3: the fill"));
    let marked = sandbox.load("out/a.check.png");
    let scale = marked.width() / 80;
    let enlarged = resize(&faulty, 80 * scale, 16 * scale, FilterType::Nearest);
    let marks: Vec<_> =
        enlarged.enumerate_pixels().filter(|&(x, y, pixel)| *pixel == SAND && marked[(x, y)] != SAND).collect();
    assert!(scale >= 4 && !marks.is_empty() && marks.iter().all(|(x, y, _)| (x / scale / 8, y / scale / 8) == (8, 0)));

    sandbox.save("a.minitiles.png", &art);
    sandbox.succeeds("check a.minitiles.png");
    assert!(sandbox.files("out").is_empty());

    sandbox.save("out/a.check.png", &art);
    sandbox.succeeds("check a.minitiles.png");
    assert_eq!(sandbox.load("out/a.check.png"), art, "a picture of the user's own stays");
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let sandbox = Sandbox::new();
    sandbox.write("art/a.minitiles.png", "no picture");
    sandbox.save("art/b.minitiles.png", &painted(&sand("minitiles", 16, CLEAR), 66, 2, 3, 3, CLEAR));
    let findings = findings_in(&sandbox, "art");
    assert!(findings.len() == 1 && findings[0].file.ends_with("b.minitiles.png"));
    assert!(sandbox.run("check art").stderr.contains("a.minitiles.png: this is not a picture"));
}

#[test]
fn a_whole_sheet_names_the_terrain() {
    let (block, mut sheet) = (sand("rpgmaker-a2", 16, GRASS), RgbaImage::new(256, 192));
    replace(&mut sheet, &block, 0, 0);
    replace(&mut sheet, &painted(&block, 0, 16, 8, 8, CLEAR), 32, 0);
    let findings = findings_of(&sheet, "--from rpgmaker-a2-sheet");
    assert_only_in(&findings, 16, (2, 1));
    assert!(findings[0].message.starts_with("a-02: the outer corner"));
}

#[test]
fn a_blank_quarter_is_found_at_any_size_and_cut() {
    for (width, height, cut_x, cut_y) in [(2, 2, 1, 1), (3, 5, 2, 1), (7, 40, 1, 39), (33, 17, 30, 8)] {
        let options = format!("--from minitiles --tile-size {width}x{height} --cut {cut_x},{cut_y}");
        let art = RgbaImage::from_pixel(5 * width, height, SAND);
        assert!(findings_of(&art, &options).is_empty());
        let (left, top) = (FILL * width + cut_x, cut_y);
        let findings = findings_of(&painted(&art, left, top, width - cut_x, height - cut_y, CLEAR), &options);
        let [Found { x, y, message, .. }] = &findings[..] else { panic!("{options}: {findings:#?}") };
        assert!((left..art.width()).contains(x) && (top..height).contains(y), "{options}: {findings:#?}");
        assert_eq!(message, "the fill (SE quarter of tile 255) is blank");
    }
}

#[test]
fn a_clear_fill_may_have_a_face_that_reaches_it_but_its_outline_must_be_whole() {
    for layout in ["minitiles", "tilesetter"] {
        let cliff =
            tiles_drawn(layout, 16, |mask, x, y| if is_in_border(mask, (x, y), [3, 3, 8, 3]) { SAND } else { CLEAR });
        let findings = findings_of(&cliff, &format!("--from {layout}"));
        assert!(findings.is_empty(), "{layout}: {findings:#?}");
        if layout == "minitiles" {
            assert_only_in(&findings_of(&painted(&cliff, 16, 0, 8, 8, CLEAR), "--from minitiles"), 16, (COLUMN, 0));
        }
    }
    let erased = painted(&sand("minitiles", 16, CLEAR), 16 * FILL, 0, 16, 16, CLEAR);
    assert_only_in(&findings_of(&erased, "--from minitiles"), 16, (FILL, 0));
}

#[test]
fn details_drawn_with_clear_pixels_are_not_holes_but_a_large_hole_among_them_is() {
    let with_specks = |art: RgbaImage, places: &[(u32, u32)]| {
        places.iter().fold(art, |art, &(x, y)| painted(&art, x, y, 2, 2, CLEAR))
    };
    let one_colour = with_specks(sand("minitiles", 16, CLEAR), &[(66, 2), (75, 4), (68, 11)]);
    let two_colours = with_specks(sand("minitiles", 16, GRASS), &[(20, 4), (42, 10), (68, 11), (51, 4)]);
    for art in [one_colour, two_colours] {
        assert!(findings_of(&art, "--from minitiles").is_empty());
        let findings = findings_of(&painted(&art, 73, 9, 6, 6, CLEAR), "--from minitiles");
        assert!(findings.len() == 1 && findings[0].message == "the fill (SE quarter of tile 255) is partly erased");
    }
}

#[test]
fn a_decoration_across_the_cut_of_a_variant_is_no_seam() {
    let art = sand("minitiles", 16, CLEAR);
    let variant = painted(&painted(&art, 0, 0, 64, 16, CLEAR), 67, 3, 10, 10, RED);
    let findings = findings_of(&join(&[vec![art], vec![variant]]), "--from minitiles --variants 2");
    assert!(findings.is_empty(), "{findings:#?}");
}
