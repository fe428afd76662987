//! Art of several blocks: frames, variants, crops and whole RPG Maker sheets.

use image::imageops::replace;
use image::{Rgba, RgbaImage};
use png::{BitDepth, ColorType};

use crate::formats::png_file;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join, noise};
use crate::support::rules::{Grid, kind, sheet_of};

fn dotted(art: &RgbaImage, pixels: &[(u32, u32)]) -> RgbaImage {
    let mut art = art.clone();
    pixels.iter().for_each(|&pixel| art[pixel] = Rgba([255, 0, 0, 255]));
    art
}

fn blanked(art: &RgbaImage, x: u32, y: u32, width: u32, height: u32) -> RgbaImage {
    let mut art = art.clone();
    replace(&mut art, &RgbaImage::new(width, height), x.into(), y.into());
    art
}

#[test]
fn a_decoration_that_crosses_a_cut_is_taken_whole_or_not_at_all() {
    let (sandbox, top, grid) = (Sandbox::new(), noise(40, 8, 1), Grid::named("minitiles"));
    // Each group is its pixels in the fill, and the corners that they lie in.
    type Group<'a> = (&'a [(u32, u32)], &'a [usize]);
    let cases: [&[Group]; 4] = [
        &[(&[(3, 1), (4, 1)], &[0, 1]), (&[(1, 6)], &[2])],
        &[(&[(3, 3), (4, 4)], &[0, 3])],
        &[(&[(3, 1), (4, 2), (6, 3), (6, 4)], &[0, 1, 3])],
        &[(&[(3, 0)], &[0]), (&[(4, 2)], &[1])],
    ];
    for groups in cases {
        let (mut variant, mut tiles) = (blanked(&top, 0, 0, 32, 8), grid.compose(&top, None));
        for (pixels, corners) in groups {
            variant = dotted(&variant, &pixels.iter().map(|(x, y)| (32 + x, *y)).collect::<Vec<_>>());
            for (&mask, tile) in &mut tiles {
                if corners.iter().all(|&corner| kind(mask, corner) == "solid") {
                    *tile = dotted(tile, pixels);
                }
            }
        }
        let sheet = sandbox.sheet(&join(&[vec![top.clone()], vec![variant]]), "--from minitiles --variants 2");
        assert_looks_same(&crop(&sheet, 0, 32, 96, 32), &Grid::named("blob").lay_out(&tiles));
    }
}

#[test]
fn a_mirrored_decoration_on_the_cut_stays_in_the_fill() {
    let (top, grid) = (noise(20, 4, 1), Grid::named("quarters-5"));
    let decorated = dotted(&top, &[(19, 3)]);
    let mut tiles = grid.compose(&top, None);
    tiles.insert(255, grid.compose(&decorated, None)[&255].clone());
    let art = join(&[vec![top], vec![blanked(&decorated, 0, 0, 16, 4)]]);
    let sheet = Sandbox::new().sheet(&art, "--from quarters-5 --variants 2");
    assert_looks_same(&crop(&sheet, 0, 32, 96, 32), &Grid::named("blob").lay_out(&tiles));
}

#[test]
fn a_blank_tile_of_a_finished_sheet_is_composed_from_the_others() {
    let (sandbox, whole) = (Sandbox::new(), Grid::named("minitiles").compose(&noise(40, 8, 1), None));
    for (layout, masks, note) in [
        ("godot", &[0][..], "tile 0 is blank"),
        ("blob", &[17, 255], "tiles 17, 255 are blank"),
        ("island-caps", &[0], "tile 0"),
    ] {
        let mut tiles = whole.clone();
        tiles.extend(masks.iter().map(|&mask| (mask, RgbaImage::new(8, 8))));
        sandbox.save("a.png", &Grid::named(layout).lay_out(&tiles));
        assert!(sandbox.succeeds(&format!("sheet a.png --from {layout}")).stderr.contains(note), "{layout}");
        assert_looks_same(&sandbox.load("out/a.png"), &Grid::named("blob").lay_out(&whole));
    }
}

#[test]
fn a_clear_fill_stays_clear_and_so_does_a_tile_whose_quarters_nobody_has() {
    let sandbox = Sandbox::new();
    // The outline reaches one pixel into the solid quarters of the other tiles.
    let mut outlines =
        Grid::named("minitiles").compose(&dotted(&blanked(&noise(40, 8, 1), 32, 0, 8, 8), &[(35, 3)]), None);
    outlines.insert(255, RgbaImage::new(8, 8));
    for (layout, art) in [
        ("blob", Grid::named("blob").lay_out(&outlines)),
        ("island", blanked(&noise(24, 24, 2), 8, 8, 8, 8)),
        ("minitiles", blanked(&noise(40, 8, 3), 0, 0, 8, 8)),
    ] {
        sandbox.save("a.png", &art);
        assert!(!sandbox.succeeds(&format!("sheet a.png --from {layout}")).stderr.contains("composed"), "{layout}");
        assert_looks_same(&sandbox.load("out/a.png"), &sheet_of(&art, layout));
    }
}

#[test]
fn a_file_name_alone_needs_a_tile_size_that_rpg_maker_has() {
    let sandbox = Sandbox::new();
    sandbox.save("level-a1.png", &noise(64, 48, 1));
    sandbox.refuses("sheet level-a1.png", &["level-a1.png"]);
    assert!(sandbox.succeeds("sheet level-a1.png --from rpgmaker-a1-sheet").stderr.contains("4x4 tiles"));
}

#[test]
fn the_sheet_repeats_as_the_art_does_and_blank_variant_cells_follow_the_first_block() {
    let mut blocks: Vec<Vec<_>> =
        (0..3).map(|variant| (0..2).map(|frame| noise(20, 4, 2 * variant + frame)).collect()).collect();
    let mut drawn = blocks.clone();
    for frame in 0..2 {
        blocks[2][frame] = dotted(&blocks[0][frame], &[(16, 0), (19, 3)]);
        drawn[2][frame] = blanked(&blocks[2][frame], 0, 0, 16, 4);
    }
    let sheets: Vec<Vec<_>> =
        blocks.iter().map(|row| row.iter().map(|block| sheet_of(block, "minitiles")).collect()).collect();
    assert_looks_same(&Sandbox::new().sheet(&join(&drawn), "--from minitiles --frames 2 --variants 3"), &join(&sheets));
}

#[test]
fn repeats_are_never_assumed_but_the_command_that_reads_them_is_offered() {
    let sandbox = Sandbox::with_starter_art();
    sandbox.write("my art.png", sandbox.read("art/blocks/waves.rpgmaker-a2.png"));
    sandbox.refuses(
        &["sheet", "my art.png", "--from", "rpgmaker-a2", "-o", "x"],
        &["128x48", "--from rpgmaker-a2 --out x --frames 4"],
    );
    sandbox.refuses("art/blocks/meadow.minitiles.png --folder", &["meadow.minitiles.png --folder --variants 3"]);
    sandbox.save("a.minitiles.png", &noise(80, 32, 1));
    sandbox.refuses("a.minitiles.png", &["variants", "tile-size", "16x32", "its pixels do not show"]);
    sandbox.refuses("a.minitiles.png --variants 2 --weights 1,2,3", &["3 numbers for 2 variants"]);
}

#[test]
fn crop_and_gap_find_a_block_in_a_spaced_sheet() {
    let (sandbox, art, mut page) = (Sandbox::new(), noise(8, 12, 1), noise(40, 30, 2));
    for (column, row) in (0..2).flat_map(|column| (0..3).map(move |row| (column, row))) {
        replace(&mut page, &crop(&art, 4 * column, 4 * row, 4, 4), (7 + 6 * column).into(), (9 + 6 * row).into());
    }
    assert_looks_same(
        &sandbox.sheet(&page, "--from rpgmaker-a2 --crop 7,9,10,16 --gap 2"),
        &sheet_of(&art, "rpgmaker-a2"),
    );
    sandbox.refuses("a.png --from rpgmaker-a2 --crop 35,9,10,16", &["crop", "40x30"]);
    sandbox.refuses("a.png --from rpgmaker-a2 --crop 4294967295,0,10,16", &["crop"]);
}

#[test]
fn rpg_makers_own_file_names_give_a_terrain_for_each_block_that_is_not_blank() {
    let sandbox = Sandbox::new();
    let mut page = noise(16 * 16, 12 * 16, 3);
    replace(&mut page, &RgbaImage::new(32, 48), 32, 0);
    sandbox.save("Outside_A2.png", &page);
    assert!(sandbox.succeeds("Outside_A2.png").stderr.contains("rpgmaker-a2-sheet, 16x16 tiles, 31 terrains"));
    let pack = sandbox.unzip("out/Outside_A2.zip");
    assert!(!pack.contains_key("Outside_A2-02.png"));
    let eleventh = image::load_from_memory(&pack["Outside_A2-11.png"]).unwrap().into_rgba8();
    assert_looks_same(&eleventh, &sheet_of(&crop(&page, 64, 48, 32, 48), "rpgmaker-a2"));

    let page = noise(16 * 16, 15 * 16, 4);
    sandbox.save("TileA4.png", &page);
    sandbox.succeeds("sheet TileA4.png");
    assert_looks_same(&sandbox.load("out/TileA4-26.png"), &sheet_of(&crop(&page, 32, 128, 32, 32), "rpgmaker-wall"));
    sandbox.save("Wrong_A3.png", &page);
    sandbox.refuses("sheet Wrong_A3.png", &["Wrong_A3.png"]);
}

#[test]
fn a1_water_plays_back_and_forth_and_its_waterfalls_come_last() {
    let (sandbox, page) = (Sandbox::new(), noise(16 * 16, 12 * 16, 5));
    sandbox.save("World_A1.png", &page);
    sandbox.succeeds("World_A1.png --folder --engines none");
    let frames = [0, 1, 2, 1].map(|frame| sheet_of(&crop(&page, 128 + 32 * frame, 48, 32, 48), "rpgmaker-a2"));
    assert_looks_same(&sandbox.load("out/World_A1/World_A1-07.png"), &join(&[frames.into()]));
    let frames = [0, 1, 2].map(|frame| sheet_of(&crop(&page, 96, 144 + 16 * frame, 32, 16), "side-edges"));
    assert_looks_same(&sandbox.load("out/World_A1/World_A1-12.png"), &join(&[frames.into()]));
    let json = sandbox.json("out/World_A1/World_A1.json");
    let terrains = json["terrains"].as_array().unwrap();
    let numbers: Vec<_> = terrains.iter().map(|terrain| &terrain["name"].as_str().unwrap()[9..]).collect();
    assert_eq!(numbers.join(" "), "01 02 03 04 05 07 09 11 13 15 06 08 10 12 14 16");
    assert_eq!(terrains[0]["frame_ms"], serde_json::json!([500, 500, 500, 500]));
}

#[test]
fn a_waterfall_takes_its_halves_as_rpg_maker_does() {
    let art = noise(16, 24, 1);
    let sheet = Sandbox::new().sheet(&art, "--from rpgmaker-waterfall --to island-strips");
    for frame in 0..3 {
        // The engine's table gives the half tiles 0 and 3 for a lone column, 0 and 1, 2 and 1, and 2 and 3.
        let row = join(&[[0, 3, 0, 1, 2, 1, 2, 3].map(|half| crop(&art, 4 * half, 8 * frame, 4, 8)).into()]);
        assert_looks_same(&crop(&sheet, 32 * frame, 0, 32, 32), &join(&vec![vec![row]; 4]));
    }
}

#[test]
fn a_chipset_has_ground_and_water_and_its_first_palette_entry_is_transparent() {
    let sandbox = Sandbox::new();
    let indices: Vec<_> = noise(60, 32, 6).pixels().map(|pixel| pixel[0] % 3).collect();
    let file = |alphas: &[u8]| {
        png_file((60, 32), ColorType::Indexed, BitDepth::Eight, &[255, 0, 255, 1, 2, 3, 4, 5, 6], alphas, &indices)
    };
    sandbox.write("a.png", file(&[]));
    assert!(sandbox.succeeds("sheet a.png --from rpgmaker-2000-sheet").stderr.contains("water"));
    let page = image::load_from_memory(&file(&[0])).unwrap().into_rgba8();
    assert_looks_same(&sandbox.load("out/a-05.png"), &sheet_of(&crop(&page, 12, 0, 6, 8), "rpgmaker-xp"));
    let water = |coast: u32, fill: u32| {
        let frame = |frame: u32| {
            join(&[vec![crop(&page, 2 * (coast + frame), 0, 2, 8)], vec![crop(&page, 2 * frame, 2 * fill, 2, 2)]])
        };
        join(&[[0, 1, 2, 1].map(|number| sheet_of(&frame(number), "wolf")).into()])
    };
    for (number, coast, fill) in [(13, 0, 4), (14, 3, 4), (15, 0, 7)] {
        assert_looks_same(&sandbox.load(&format!("out/a-{number}.png")), &water(coast, fill));
    }
}
