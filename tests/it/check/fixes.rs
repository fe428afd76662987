//! A manifest's `fix` tiles.

use super::*;

fn with_fix(art: &RgbaImage, mask: u8, fix: &RgbaImage, options: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", art);
    sandbox.save("fix.png", fix);
    let terrain = format!("art = \"a.minitiles.png\"\nfix = {{ {mask} = \"fix.png\" }}\n{options}");
    sandbox.write("m.toml", format!("[[pack]]\nname = \"p\"\n[[pack.terrain]]\n{terrain}"));
    sandbox
}

#[test]
fn a_fixed_tile_that_does_not_fit_is_blamed_and_marked_in_its_own_file() {
    let art = sand("minitiles", 16, CLEAR);
    let row = crop(&art, 16 * ROW, 0, 16, 16);
    let sandbox = with_fix(&art, 68, &Fault::ShiftedLeavingClear.plant(&row, (0, 4)), "");
    let findings = findings_in(&sandbox, "m.toml");
    assert_only_in(&findings, 16, (0, 0));
    assert!(findings.iter().all(|found| found.file == "fix.png" && found.message.contains("of fixed tile 68")));
    assert_eq!(sandbox.files("out").into_keys().collect::<Vec<_>>(), ["p/a.fix-68.check.png"]);

    sandbox.save("fix.png", &row);
    sandbox.succeeds("check m.toml");
    assert!(sandbox.files("out").is_empty());
}

#[test]
fn each_frame_of_a_fixed_tile_is_checked_with_the_transparent_colour_cleared() {
    let art = sand("minitiles", 16, RED);
    let fill = crop(&art, 16 * FILL, 0, 16, 16);
    let fix = join(&[vec![fill.clone(), painted(&fill, 2, 2, 3, 3, RED)]]);
    let sandbox = with_fix(&join(&[vec![art; 2]]), 255, &fix, "frames = 2\ntransparent = \"#c81e1e\"");
    let findings = findings_in(&sandbox, "m.toml");
    assert_only_in(&findings, 16, (1, 0));
    assert!(findings[0].message.ends_with("frame 2 of 2) is partly erased"), "{findings:#?}");
}

#[test]
fn a_fixed_tile_of_the_wrong_size_is_refused() {
    let sandbox = with_fix(&sand("minitiles", 16, CLEAR), 0, &RgbaImage::from_pixel(9, 9, SAND), "");
    sandbox.refuses("check m.toml", &["fix.png", "9x9", "16x16"]);
}
