//! Corner art, and layouts in which only some neighbours count.

use super::*;

/// Sound corner art of 16 px: sand that reaches a pixel past the middle from each corner that is terrain.
fn corner_sand(layout: &str, ground: Rgba<u8>) -> RgbaImage {
    tiles_drawn(layout, 16, |mask, x, y| {
        let reached = [(128, x < 9 && y < 9), (2, x > 6 && y < 9), (32, x < 9 && y > 6), (8, x > 6 && y > 6)];
        if reached.iter().any(|&(bit, is_reached)| is_reached && mask & bit > 0) { SAND } else { ground }
    })
}

/// The art with one tile moved down, or to the right.
fn moved(art: &RgbaImage, (column, row): (u32, u32), step: (i32, i32)) -> RgbaImage {
    let (mut art, (x, y)) = (art.clone(), (16 * column, 16 * row));
    let tile = Fault::ShiftedRepeatingTheEdge.plant(&crop(&art, x, y, 16, 16), step);
    replace(&mut art, &tile, x.into(), y.into());
    art
}

#[test]
fn sound_corner_art_passes_in_every_layout_on_any_ground() {
    let sandbox = Sandbox::new();
    for grid in Grid::all().iter().filter(|grid| grid.unit == "corners") {
        for (name, ground) in [("clear", CLEAR), ("opaque", GRASS)] {
            sandbox.save(&format!("art/{name}-{0}.{0}.png", grid.name), &corner_sand(&grid.name, ground));
        }
    }
    let findings = findings_in(&sandbox, "art");
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn a_moved_corner_tile_is_blamed_be_it_an_edge_a_diagonal_or_turned() {
    for ground in [CLEAR, GRASS] {
        for (layout, tile, name) in [
            ("corners-5x3", (1, 0), "the north edge (tile 40)"),
            ("corners-5x3", (3, 0), "the inner corner (tile 42)"),
            ("corners-5x3", (4, 2), "the diagonal (tile 34)"),
            ("corners-5", (2, 0), "the north edge (tile 40)"),
        ] {
            let findings = findings_of(&moved(&corner_sand(layout, ground), tile, (0, 4)), &format!("--from {layout}"));
            assert_only_in(&findings, 16, tile);
            assert!(findings.len() == 1 && findings[0].message.starts_with(name), "{findings:#?}");
        }
    }
}

#[test]
fn the_outside_of_an_opaque_set_must_fit_too_or_be_left_blank() {
    let art = corner_sand("dual-grid", GRASS);
    let findings = findings_of(&painted(&art, 0, 48, 16, 16, RED), "--from dual-grid");
    assert_only_in(&findings, 16, (0, 3));
    assert!(findings[0].message.starts_with("the outside (tile 0)"), "{findings:#?}");
    assert!(findings_of(&painted(&art, 0, 48, 16, 16, CLEAR), "--from dual-grid").is_empty());
}

#[test]
fn a_variant_of_a_single_tile_may_be_decorated_but_must_fit() {
    let art = painted(&corner_sand("lpc", CLEAR), 4, 84, 8, 8, RED);
    assert!(findings_of(&art, "--from lpc").is_empty());
    let findings = findings_of(&painted(&art, 16, 80, 16, 16, RED), "--from lpc");
    assert_only_in(&findings, 16, (1, 5));
    assert!(findings[0].message.starts_with("the fill (tile 170, copy 3) breaks in colour"), "{findings:#?}");

    let sandbox = Sandbox::new();
    sandbox.write("l.toml", "repeats = \"variants\"\ntiles = [[0, 17, 68, 85, 255, 255]]");
    sandbox.save("a.png", &join(&[vec![sand("minitiles", 16, CLEAR), RgbaImage::from_pixel(16, 16, RED)]]));
    assert_only_in(&findings_in(&sandbox, "a.png --from l.toml"), 16, (5, 0));
}

#[test]
fn rows_columns_and_top_edges_are_checked_where_they_join() {
    for (layout, tile, step) in [("row", (0, 0), (0, 4)), ("column", (0, 2), (4, 0))] {
        let art = sand(layout, 16, CLEAR);
        assert!(findings_of(&art, &format!("--from {layout}")).is_empty());
        assert_only_in(&findings_of(&moved(&art, tile, step), &format!("--from {layout}")), 16, tile);
    }
    let ground = sand("top-edge", 16, CLEAR);
    assert!(findings_of(&ground, "--from top-edge").is_empty());
    assert_only_in(&findings_of(&painted(&ground, 12, 0, 4, 6, CLEAR), "--from top-edge"), 16, (0, 0));
}

#[test]
fn a_fill_must_meet_itself() {
    let ramp = RgbaImage::from_fn(16, 16, |x, _| Rgba([16 * x as u8, 16 * x as u8, 0, 255]));
    assert_only_in(&findings_of(&ramp, "--from fill"), 16, (0, 0));
    let plain = RgbaImage::from_pixel(16, 16, SAND);
    assert!(findings_of(&plain, "--from fill").is_empty());
    assert_only_in(&findings_of(&painted(&plain, 0, 0, 16, 1, Rgba([0, 0, 0, 255])), "--from fill"), 16, (0, 0));
}

#[test]
fn a_tile_that_is_turned_for_the_rest_is_named_as_it_is_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("l.toml", "derive = \"rotate\"\ntiles = [[0, 68, 85, 255]]");
    let art = sand("minitiles", 16, CLEAR);
    let art = join(&[[LONE, ROW, 3, FILL].map(|tile| crop(&art, 16 * tile, 0, 16, 16)).to_vec()]);
    sandbox.save("a.png", &art);
    sandbox.succeeds("check a.png --from l.toml");
    sandbox.save("a.png", &painted(&art, 16, 2, 2, 3, CLEAR));
    let findings = findings_in(&sandbox, "a.png --from l.toml");
    let [Found { x: 16, y: 2..5, message, .. }] = &findings[..] else { panic!("{findings:#?}") };
    assert!(message.starts_with("the north edge (NW quarter of tile 68)"), "{message}");
}
