//! Art of several blocks: frames, variants, crops and whole RPG Maker sheets.

use image::RgbaImage;
use image::imageops::replace;
use png::{BitDepth, ColorType};

use crate::formats::png_file;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, join, noise};
use crate::support::rules::sheet_of;

#[test]
fn the_sheet_repeats_as_the_art_does_and_blank_variant_cells_follow_the_first_block() {
    let mut blocks: Vec<Vec<_>> =
        (0..3).map(|variant| (0..2).map(|frame| noise(20, 4, 2 * variant + frame)).collect()).collect();
    let mut drawn = blocks.clone();
    for frame in 0..2 {
        replace(&mut drawn[2][frame], &RgbaImage::new(16, 4), 0, 0);
        let first = crop(&blocks[0][frame], 0, 0, 16, 4);
        replace(&mut blocks[2][frame], &first, 0, 0);
    }
    let sheets: Vec<Vec<_>> =
        blocks.iter().map(|row| row.iter().map(|block| sheet_of(block, "minitiles")).collect()).collect();
    assert_looks_same(&Sandbox::new().sheet(&join(&drawn), "--from minitiles --frames 2 --variants 3"), &join(&sheets));
}

#[test]
fn repeats_are_never_assumed_but_the_command_that_reads_them_is_offered() {
    let sandbox = Sandbox::new();
    sandbox.save("my art.png", &noise(96, 48, 1));
    sandbox.refuses(
        &["sheet", "my art.png", "--from", "rpgmaker-a2", "-o", "x"],
        &["96x48", "--from rpgmaker-a2 --out x --frames 3"],
    );
    sandbox.save("a.minitiles.png", &noise(80, 32, 1));
    sandbox
        .refuses("a.minitiles.png --folder", &["blobtile a.minitiles.png --folder --variants 2", "--tile-size 16x32"]);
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
    let mut page = noise(16 * 6, 12 * 6, 3);
    replace(&mut page, &RgbaImage::new(12, 18), 12, 0);
    sandbox.save("Outside_A2.png", &page);
    assert!(sandbox.succeeds("Outside_A2.png").stderr.contains("rpgmaker-a2-sheet, 6x6 tiles, 31 terrains"));
    let pack = sandbox.unzip("out/Outside_A2.zip");
    assert!(!pack.contains_key("Outside_A2-02.png"));
    let eleventh = image::load_from_memory(&pack["Outside_A2-11.png"]).unwrap().into_rgba8();
    assert_looks_same(&eleventh, &sheet_of(&crop(&page, 24, 18, 12, 18), "rpgmaker-a2"));

    let page = noise(16 * 2, 15 * 2, 4);
    sandbox.save("TileA4.png", &page);
    sandbox.succeeds("sheet TileA4.png");
    assert_looks_same(&sandbox.load("out/TileA4-26.png"), &sheet_of(&crop(&page, 4, 16, 4, 4), "rpgmaker-wall"));
    sandbox.save("Wrong_A3.png", &page);
    sandbox.refuses("sheet Wrong_A3.png", &["Wrong_A3.png"]);
}

#[test]
fn a1_water_plays_back_and_forth_and_its_waterfalls_are_skipped() {
    let (sandbox, page) = (Sandbox::new(), noise(16 * 2, 12 * 2, 5));
    sandbox.save("World_A1.png", &page);
    assert!(sandbox.succeeds("World_A1.png --folder").stderr.contains("waterfalls"));
    let frames = [0, 1, 2, 1].map(|frame| sheet_of(&crop(&page, 16 + 4 * frame, 6, 4, 6), "rpgmaker-a2"));
    assert_looks_same(&sandbox.load("out/World_A1/World_A1-07.png"), &join(&[frames.into()]));
    let terrains = &sandbox.json("out/World_A1/World_A1.json")["terrains"];
    assert_eq!(
        (terrains.as_array().unwrap().len(), &terrains[0]["frame_ms"]),
        (10, &serde_json::json!([500, 500, 500, 500]))
    );
}

#[test]
fn a_chipsets_first_palette_entry_is_transparent() {
    let sandbox = Sandbox::new();
    let indices: Vec<_> = noise(60, 32, 6).pixels().map(|pixel| pixel[0] % 3).collect();
    let file = |alphas: &[u8]| {
        png_file((60, 32), ColorType::Indexed, BitDepth::Eight, &[255, 0, 255, 1, 2, 3, 4, 5, 6], alphas, &indices)
    };
    sandbox.write("a.png", file(&[]));
    assert!(sandbox.succeeds("sheet a.png --from rpgmaker-2000-sheet").stderr.contains("water"));
    let page = image::load_from_memory(&file(&[0])).unwrap().into_rgba8();
    assert_looks_same(&sandbox.load("out/a-05.png"), &sheet_of(&crop(&page, 12, 0, 6, 8), "rpgmaker-xp"));
}
