//! Terrains that meet.

use blobtile::Meeting;
use image::RgbaImage;
use image::imageops::{overlay, replace};
use proptest::prelude::*;

use super::{opaque, tile};
use crate::support::pictures::{assert_looks_same, crop};
use crate::support::rules::Grid;
use crate::support::{Sandbox, seeded};

const TERRAINS: [(&str, &str); 5] = [
    ("t0.fill.png", ""),
    ("t1.dual-grid.png", ""),
    ("t2.dual-grid.png", ""),
    ("t3.dual-grid.png", ""),
    ("t4.dual-grid.png", ""),
];
/// The weights of NW, NE, SW and SE.
const WEIGHTS: [u8; 4] = [128, 2, 32, 8];

/// Each pixel is opaque or clear by chance, so that every layer shows somewhere.
fn with_art() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save(TERRAINS[0].0, &opaque(4, 4, 0));
    for (seed, (file, _)) in (1..).zip(&TERRAINS[1..]) {
        let mut art = opaque(16, 16, seed);
        art.pixels_mut().for_each(|pixel| pixel[3] *= pixel[0] % 2);
        sandbox.save(file, &art);
    }
    sandbox
}

fn meet(count: usize) -> String {
    format!("meet = {:?}", (0..count).map(|terrain| format!("t{terrain}")).collect::<Vec<_>>())
}

/// The lowest fills the tile, and each other is drawn at the corners that hold it or a higher one.
fn stacked(sandbox: &Sandbox, corners: [u8; 4]) -> RgbaImage {
    let mut expected = sandbox.load(TERRAINS[0].0);
    for terrain in 1..=*corners.iter().max().unwrap() {
        let mask = corners.iter().zip(WEIGHTS).filter(|(held, _)| **held >= terrain).map(|(_, weight)| weight).sum();
        let cell = Grid::named("dual-grid").masks().iter().position(|&held| held == Some(mask)).unwrap();
        overlay(&mut expected, &tile(&sandbox.load(TERRAINS[usize::from(terrain)].0), (4, 4), cell as u32), 0, 0);
    }
    expected
}

#[test]
fn three_terrains_give_81_tiles_that_the_library_and_the_record_both_find() {
    let sandbox = with_art();
    sandbox.build_folder(&meet(3), &TERRAINS[..3]);
    let (sheet, meeting, record) =
        (sandbox.load("out/p/p.meet.png"), Meeting::new(3).unwrap(), sandbox.json("out/p/p.json"));
    assert_eq!(sheet.dimensions(), (36, 36));
    for number in 0..81_u8 {
        let corners = [27, 9, 3, 1].map(|place| number / place % 3);
        assert_eq!(record["sets"][0]["lookup"][usize::from(number)], meeting.index(corners));
        assert_looks_same(&tile(&sheet, (4, 4), meeting.index(corners)), &stacked(&sandbox, corners));
    }
}

#[test]
fn a_map_of_digits_is_drawn_with_all_the_terrains() {
    let sandbox = with_art();
    sandbox.plan(&meet(4), &TERRAINS[..4]);
    let rows = [[0, 1, 3], [2, 3, 0]];
    let at = |x: usize, y: usize| *rows.get(y.wrapping_sub(1)).and_then(|row| row.get(x.wrapping_sub(1))).unwrap_or(&0);
    let mut expected = RgbaImage::new(16, 12);
    for (x, y) in (0..3).flat_map(|y| (0..4).map(move |x| (x, y))) {
        let corners = [at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)];
        replace(&mut expected, &stacked(&sandbox, corners), 4 * x as i64, 4 * y as i64);
    }
    for (file, map) in [("map.txt", ".13\n2#0\n"), ("map.csv", "0,1,3\n2,3,0\n")] {
        sandbox.write(file, map);
        sandbox.succeeds(&format!("render blobtile.toml --map {file}"));
        assert_looks_same(&sandbox.load("out/p/p.meet.map.png"), &expected);
    }
}

#[test]
fn a_further_terrain_leaves_the_sheets_earlier_tiles_where_they_are() {
    let sandbox = with_art();
    let sheets = [3, 5].map(|count| {
        sandbox.build_folder(&meet(count), &TERRAINS[..count]);
        sandbox.load("out/p/p.meet.png")
    });
    assert_looks_same(&crop(&sheets[1], 0, 0, 36, 36), &sheets[0]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn adding_a_terrain_moves_no_id(fills in prop::collection::vec(1..20_u32, 3..=5)) {
        let (fewer, more) = (Meeting::with_fills(&fills[..fills.len() - 1]).unwrap(), Meeting::with_fills(&fills).unwrap());
        for corners in fewer.patterns() {
            prop_assert_eq!(fewer.index(corners), more.index(corners));
            prop_assert_eq!(fewer.fills(corners[0]), more.fills(corners[0]));
        }
        let variants = (0..fills.len() as u8).flat_map(|terrain| more.fills(terrain).skip(1));
        let mut ids: Vec<_> = more.patterns().map(|corners| more.index(corners)).chain(variants).collect();
        ids.sort_unstable();
        prop_assert!(ids.iter().copied().eq(0..ids.len() as u32));
    }
}

#[test]
fn the_lowest_terrain_may_move_and_have_variants_and_blob_art_may_lie_on_it() {
    let (sandbox, sea) = (with_art(), opaque(8, 8, 7));
    sandbox.save("t0.fill.png", &sea);
    sandbox.save("t1.minitiles.png", &opaque(20, 4, 8));
    sandbox.build_folder(
        &meet(2),
        &[("t0.fill.png", "frames = 2\nvariants = 2\nframe-ms = 70"), ("t1.minitiles.png", "")],
    );
    let sheet = sandbox.load("out/p/p.meet.png");
    assert_eq!(sheet.dimensions(), (2 * 36, 8));
    assert_looks_same(&crop(&sheet, 36 + 4, 0, 4, 4), &crop(&sea, 4, 4, 4, 4));
    assert_eq!(sandbox.json("out/p/p.json")["sets"][0]["frame_ms"], serde_json::json!([70, 70]));
}

#[test]
fn terrains_that_cannot_meet_are_refused_at_their_line() {
    let sandbox = with_art();
    sandbox.save("t5.dual-grid.png", &opaque(16, 16, 9));
    let six = [&TERRAINS[..], &[("t5.dual-grid.png", "")]].concat();
    for (pack, saying) in [
        (meet(6), "2 to 5"),
        (meet(1), "2 to 5"),
        ("meet = ['t1', 't0']".into(), "t0 is a fill"),
        ("meet = ['t0', 't1', 'T1']".into(), "twice"),
        ("meet = ['t0', 't11']".into(), "did you mean t1"),
        (meet(2) + "\nto = 'blob'", "dual grid"),
    ] {
        sandbox.plan(&pack, &six);
        sandbox.refuses("build", &["blobtile.toml:4", saying]);
    }
}
