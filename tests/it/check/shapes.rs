//! Diamonds, skirts and faces.

use super::*;

const ISOMETRIC: &str = "--from minitiles --grid isometric --tile-size 64x32";

/// Minitiles of 32 px laid on diamonds of 64x32, whose north is the upper right side.
fn diamonds(flat: &RgbaImage) -> RgbaImage {
    RgbaImage::from_fn(5 * 64, 32, |x, y| {
        let (across, down) = ((f64::from(x % 64) - 31.5) / 2.0, f64::from(y) + 0.5);
        let (east, south) = (down + across, down - across);
        let is_inside = (0.0..32.0).contains(&east) && (0.0..32.0).contains(&south);
        if is_inside { flat[(x / 64 * 32 + east as u32, south as u32)] } else { CLEAR }
    })
}

/// Whole blocks of sand, with sides that are so deep in each of the five cells.
fn blocks(depths: [u32; 5]) -> RgbaImage {
    let top = diamonds(&RgbaImage::from_pixel(160, 32, SAND));
    RgbaImage::from_fn(5 * 64, 32 + 12, |x, y| {
        let is_ground = |y: u32| y < 32 && top[(x, y)] == SAND;
        let is_side = (y.saturating_sub(depths[x as usize / 64])..y).any(is_ground);
        if is_ground(y) {
            SAND
        } else if is_side {
            RED
        } else {
            CLEAR
        }
    })
}

#[test]
fn a_fault_in_a_diamond_is_found_at_its_pixel() {
    for ground in [CLEAR, GRASS] {
        let flat = sand("minitiles", 32, ground);
        assert!(findings_of(&diamonds(&flat), ISOMETRIC).is_empty());
        let findings =
            findings_of(&diamonds(&with_fault(&flat, ROW, Fault::ShiftedRepeatingTheEdge, (0, 8))), ISOMETRIC);
        assert_only_in(&findings, 64, (ROW, 0));
    }
    let holed = diamonds(&painted(&sand("minitiles", 32, CLEAR), 32 * FILL + 20, 4, 8, 8, CLEAR));
    let findings = findings_of(&holed, ISOMETRIC);
    let [Found { x, y, message, .. }] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!(message, "the fill (NE quarter of tile 255) is partly erased");
    assert!(holed[(*x, *y)] == CLEAR && x.abs_diff(64 * FILL + 48) < 8 && y.abs_diff(16) < 4, "{findings:#?}");
}

#[test]
fn a_skirt_must_run_on_where_it_can_be_seen() {
    let options = format!("{ISOMETRIC} --skirt 12");
    assert!(findings_of(&blocks([12, 12, 12, 0, 0]), &options).is_empty());
    for (depths, tile) in [([12, 5, 12, 12, 12], COLUMN), ([12, 12, 5, 12, 12], ROW)] {
        let art = blocks(depths);
        let findings = findings_of(&art, &options);
        assert_only_in(&findings, 64, (tile, 0));
        let is_right = |found: &Found| found.message.ends_with("by 7 px") && art[(found.x, found.y)] == CLEAR;
        assert!(findings.iter().all(is_right), "{findings:#?}");
    }
}

#[test]
fn a_face_is_checked_and_marked_in_its_own_file() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &sand("minitiles", 16, CLEAR));
    let face = RgbaImage::from_fn(48, 24, |x, _| if (2..46).contains(&x) { RED } else { CLEAR });
    sandbox.save("wall.png", &face);
    sandbox.succeeds("check a.minitiles.png --face wall.png");
    sandbox.save("wall.png", &painted(&face, 32, 18, 16, 6, CLEAR));
    let findings = findings_in(&sandbox, "a.minitiles.png --face wall.png");
    assert_only_in(&findings, 16, (2, 1));
    assert!(
        findings[0].file == "wall.png" && findings[0].message.starts_with("the face (right tile)"),
        "{findings:#?}"
    );
    assert_eq!(sandbox.files("out").into_keys().collect::<Vec<_>>(), ["a.face.check.png"]);
}
