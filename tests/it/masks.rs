//! The rules of masks and Wang tiles, through the library.

use std::collections::HashSet;

use blobtile::{Blob, Corner, Mask, Side, Sides, Transform, WangTile, bitmask_to_cell, fill_wang};
use proptest::prelude::*;

use crate::support::{Sandbox, rules, seeded};

#[test]
fn every_raw_mask_draws_the_cell_of_its_reduced_mask() {
    let masks = rules::masks();
    assert_eq!(Blob::ALL.map(|blob| blob.mask().0)[..], masks[..]);
    for raw in 0..=255 {
        let index = masks.iter().position(|&mask| mask == rules::reduce(raw)).unwrap() as u32;
        assert_eq!(bitmask_to_cell(raw), (index % 12, index / 12));
        assert_eq!(Mask(raw).hidden_corners().0, raw - rules::reduce(raw));
        assert_eq!(Blob::new(Mask(raw)).is_some(), raw == rules::reduce(raw));
        assert_eq!(Mask(raw).quarters().map(|kind| kind.key()), [0, 1, 2, 3].map(|corner| rules::kind(raw, corner)));
    }
}

#[test]
fn four_corners_alone_draw_the_lone_tile() {
    assert_eq!(Mask(170).reduce().mask(), Mask(0));
}

#[test]
fn four_bit_masks_weigh_the_sides_1_2_4_8() {
    for raw in 0..=255_u8 {
        let expected: u8 =
            [(1, 1), (4, 2), (16, 4), (64, 8)].iter().filter(|side| raw & side.0 != 0).map(|side| side.1).sum();
        assert_eq!(Mask(raw).sides().bits(), expected);
        assert_eq!(Mask(raw).sides().mask().0, raw & 85);
    }
    assert_eq!(Sides::new(16), None);
}

#[test]
fn turning_and_mirroring_move_each_neighbour() {
    for raw in 0..=255_u8 {
        let has = |x, y| rules::STEPS.iter().position(|&step| step == (x, y)).is_some_and(|bit| raw >> bit & 1 == 1);
        assert_eq!(Mask(raw).rotate().0, rules::raw_mask(|x, y| has(y, -x), 0, 0));
        assert_eq!(Mask(raw).mirror().0, rules::raw_mask(|x, y| has(-x, y), 0, 0));
        assert_eq!(Transform::new(true, 1).apply(Mask(raw)), Mask(raw).mirror().rotate());
    }
    assert_eq!(Corner::NW.opposite(), Corner::SE);
}

#[test]
fn the_47_fall_into_15_classes_by_turning_and_14_with_mirroring() {
    for (canonical, classes) in [(Mask::canonical as fn(_) -> _, 15), (Mask::canonical_with_mirroring, 14)] {
        assert_eq!(Blob::ALL.iter().map(|blob| canonical(blob.mask()).0).collect::<HashSet<_>>().len(), classes);
        for raw in Mask::all() {
            let (form, back) = canonical(raw);
            assert_eq!((back.apply(form), back.inverse().apply(raw)), (raw, form));
        }
    }
}

#[test]
fn the_mask_command_explains_a_neighbourhood() {
    let sandbox = Sandbox::new();
    let told: serde_json::Value = serde_json::from_str(&sandbox.succeeds("mask 30 --json").stdout).unwrap();
    let expected = serde_json::json!({
        "raw": 30, "neighbours": ["NE", "E", "SE", "S"], "hidden_corners": ["NE"], "mask": 28, "mask4": 6,
        "index": 10, "column": 10, "row": 0, "quarters": { "NW": "outer", "NE": "h_edge", "SW": "v_edge", "SE": "solid" },
    });
    assert_eq!(told, expected);
    let drawn: Vec<String> =
        sandbox.succeeds("mask 30").stdout.lines().take(3).map(|line| line.chars().skip(2).take(8).collect()).collect();
    assert_eq!(drawn, ["·· ·· ░░", "·· [] ██", "·· ██ ██"]);
    assert_eq!(sandbox.run("mask 256").code, Some(2));
}

/// Whether some tiling exists, by trying them all.
fn can_be_tiled(set: &[WangTile], width: usize, cells: usize, placed: &mut Vec<WangTile>) -> bool {
    let at = placed.len();
    at == cells
        || set.iter().any(|&tile| {
            placed.truncate(at);
            let fits = (at.is_multiple_of(width) || placed[at - 1].0[1] == tile.0[3])
                && (at < width || placed[at - width].0[2] == tile.0[0]);
            placed.push(tile);
            fits && can_be_tiled(set, width, cells, placed)
        })
}

fn assert_edges_match(set: &[WangTile], tiling: &[usize], width: usize) {
    for (at, &tile) in tiling.iter().enumerate() {
        assert!(at % width == 0 || set[tiling[at - 1]].0[1] == set[tile].0[3]);
        assert!(at < width || set[tiling[at - width]].0[2] == set[tile].0[0]);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_wang_tiling_matches_along_every_edge_and_is_found_if_there_is_one(
        set in prop::collection::vec([0..3_u8, 0..3, 0..3, 0..3].prop_map(WangTile), 0..8),
        width in 0..5_usize,
        height in 0..5_usize,
        seed: u64,
    ) {
        let tiling = fill_wang(&set, width as u32, height as u32, seed);
        prop_assert_eq!(tiling.is_ok(), can_be_tiled(&set, width, width * height, &mut Vec::new()));
        if let Ok(tiling) = tiling {
            prop_assert_eq!(tiling.len(), width * height);
            assert_edges_match(&set, &tiling, width);
        }
    }
}

#[test]
fn a_wang_set_of_more_than_64_tiles_fills_a_large_field_by_its_seed() {
    let set: Vec<_> = (0..81).map(|i| WangTile([i % 3, i / 3 % 3, i / 9 % 3, i / 27])).collect();
    let tiling = fill_wang(&set, 50, 40, 7).unwrap();
    assert_edges_match(&set, &tiling, 50);
    assert_eq!(tiling.iter().collect::<HashSet<_>>().len(), 81);
    assert_eq!(fill_wang(&set, 50, 40, 7).unwrap(), tiling);
    assert_ne!(fill_wang(&set, 50, 40, 8).unwrap(), tiling);
}

#[test]
fn a_wang_search_that_cannot_win_gives_up() {
    // Jeandel and Rao's eleven tiles cover the plane, but never periodically, which defeats any local search.
    let east_north_west_south =
        ["2421", "2220", "1131", "1232", "3133", "0131", "0001", "3102", "0212", "1214", "3312"];
    let tile = |edges: &str| WangTile([1, 0, 3, 2].map(|edge| edges.as_bytes()[edge]));
    let set = east_north_west_south.map(tile);
    assert_edges_match(&set, &fill_wang(&set, 6, 6, 1).unwrap(), 6);
    assert!(fill_wang(&set, 60, 60, 1).is_err());
    assert!(set[0].can_connect(set[1], Side::E) && !set[0].can_connect(set[1], Side::N));
}
