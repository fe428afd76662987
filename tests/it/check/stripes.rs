//! Thin lines along the sides of tiles.

use super::*;

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);

/// A line along one side of the square at `left`, `top`.
fn striped(art: &RgbaImage, (left, top, size): (u32, u32, u32), side: &str, width: u32, colour: Rgba<u8>) -> RgbaImage {
    match side {
        "north" => painted(art, left, top, size, width, colour),
        "south" => painted(art, left, top + size - width, size, width, colour),
        "west" => painted(art, left, top, width, size, colour),
        _ => painted(art, left + size - width, top, width, size, colour),
    }
}

#[test]
fn a_black_or_white_line_along_any_side_of_the_fill_is_found() {
    let starter = |name: &str| image::open(in_repository(&format!("templates/art/{name}.png"))).unwrap().into_rgba8();
    let sandbox = Sandbox::new();
    let mut planted = Vec::new();
    for (art, layout, fill) in [
        (sand("minitiles", 8, CLEAR), "minitiles", (32, 0, 8)),
        (sand("minitiles", 64, BLACK), "minitiles", (256, 0, 64)),
        (starter("dirt.minitiles"), "minitiles", (64, 0, 16)),
        (starter("water.rpgmaker-a2"), "rpgmaker-a2", (8, 24, 16)),
    ] {
        for side in ["north", "east", "south", "west"] {
            for (width, colour, name) in
                [(1, BLACK, "black"), (2, BLACK, "black"), (1, WHITE, "white"), (2, WHITE, "white")]
            {
                let file = format!("a{}.{layout}.png", planted.len());
                sandbox.save(&file, &striped(&art, fill, side, width, colour));
                planted.push((file, format!("has a {name} line of {width} px along its {side} side")));
            }
        }
    }
    let findings = findings_in(&sandbox, ".");
    for (file, words) in planted {
        let own: Vec<_> = findings.iter().filter(|found| found.file.ends_with(&file)).collect();
        let is_right = |found: &&Found| found.message.starts_with("the fill") && found.message.contains(&words);
        assert!(own.len() == 2 && own.iter().all(is_right) && own[0].cause == own[1].cause, "{file} {words}: {own:#?}");
    }
}

#[test]
fn a_frame_in_a_foreign_colour_and_a_line_across_an_edge_are_found_too() {
    let art = sand("minitiles", 16, GRASS);
    let framed = painted(&painted(&art, 64, 0, 16, 16, RED), 65, 1, 14, 14, SAND);
    let findings = findings_of(&framed, "--from minitiles");
    assert_only_in(&findings, 16, (FILL, 0));
    assert!(findings.len() == 4 && findings[0].message.contains("a #c81e1e line of 1 px"), "{findings:#?}");
    let crossed = striped(&art, (16 * ROW, 0, 16), "east", 1, WHITE);
    assert_only_in(&findings_of(&crossed, "--from minitiles"), 16, (ROW, 0));
}

#[test]
fn a_black_line_along_the_top_of_the_whole_picture_is_found() {
    let findings = findings_of(&painted(&sand("minitiles", 16, GRASS), 0, 0, 80, 1, BLACK), "--from minitiles");
    assert!(findings.iter().any(|found| found.x / 16 == FILL) && findings.iter().all(|found| found.y == 0));
}

#[test]
fn the_joints_of_a_floor_and_black_mortar_are_no_stripes() {
    let grey = Rgba([70, 70, 80, 255]);
    for (colour, period) in [(grey, 16), (BLACK, 16), (BLACK, 8), (WHITE, 4)] {
        let mut floor = sand("minitiles", 16, CLEAR);
        for (x, y, pixel) in floor.enumerate_pixels_mut() {
            if *pixel == SAND && (x % period == 0 || y % period == 0) {
                *pixel = colour;
            }
        }
        let findings = findings_of(&floor, "--from minitiles");
        assert!(findings.is_empty(), "{colour:?} every {period}: {findings:#?}");
    }
}
