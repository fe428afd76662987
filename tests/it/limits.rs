//! Jobs past a limit are refused before the work, and those within it are done.

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop, noise};

fn terrains(count: usize, art: &str, keys: &str) -> String {
    let terrain = |number| format!("[[pack.terrain]]\nname = 't{number}'\nart = '{art}'\n{keys}\n");
    "[[pack]]\nname = 'p'\n".to_owned() + &(0..count).map(terrain).collect::<String>()
}

#[test]
fn a_packs_blocks_have_a_limit_together() {
    let sandbox = Sandbox::new();
    sandbox.save("a.fill.png", &noise(128, 128, 1));
    sandbox.write("blobtile.toml", terrains(5, "a.fill.png", "frames = 64\nvariants = 64"));
    sandbox.refuses("build", &["16384 blocks"]);
}

#[cfg(unix)]
#[test]
fn a_pack_that_is_too_large_for_a_zip_is_refused_before_its_sheets_are_drawn() {
    let sandbox = Sandbox::new();
    sandbox.save("a.rpgmaker-wall.png", &noise(2048, 2048, 1));
    sandbox.write("blobtile.toml", terrains(16, "a.rpgmaker-wall.png", ""));
    // Its sheets alone would take more than this gigabyte.
    let run = sandbox.after("ulimit -v 1000000", "build");
    assert!(String::from_utf8_lossy(&run.stderr).contains("4 GiB for a zip"), "{run:?}");
}

#[test]
fn frames_fold_into_rows_only_for_the_engines_whose_textures_they_would_not_fit() {
    let sandbox = Sandbox::new();
    sandbox.save("a.minitiles.png", &noise(4 * 10, 2, 1));
    let said = sandbox.succeeds("a.minitiles.png --frames 4 --spacing 350 --folder").stderr;
    assert!(said.contains("Godot 4 takes textures of at most 16384 px a side"), "{said}");
    let size = |folder: &str| image::image_dimensions(sandbox.path(&format!("out/a/{folder}a.png"))).unwrap();
    let [wide, folded] = [(48, 4), (24, 8)].map(|(columns, rows)| (352 * columns - 350, 352 * rows - 350));
    assert_eq!(["", "tiled/", "godot/", "unity/", "ldtk/"].map(size), [wide, wide, folded, folded, (96, 8)]);
    let [whole, godot] = ["out/a/a.png", "out/a/godot/a.png"].map(|sheet| sandbox.load(sheet));
    assert_looks_same(&crop(&godot, 0, 4 * 352, 2, 2), &crop(&whole, 24 * 352, 0, 2, 2));
}
