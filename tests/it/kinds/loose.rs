//! Props, stairs and slopes.

use image::RgbaImage;
use image::imageops::replace;
use serde_json::json;

use super::opaque;
use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, crop};

fn plan(sandbox: &Sandbox, keys: &str) {
    sandbox.plan("", &[("ground.minitiles.png", &format!("[[pack.tiles]]\nart = 'props.png'\n{keys}"))]);
}

#[test]
fn loose_tiles_keep_their_columns_and_rows_and_blank_ones_are_left_out() {
    let (sandbox, mut props) = (Sandbox::new(), opaque(16, 8, 2));
    replace(&mut props, &RgbaImage::new(4, 4), 8, 0);
    sandbox.save("ground.minitiles.png", &opaque(20, 4, 1));
    sandbox.save("props.png", &props);
    plan(&sandbox, "crop = [4, 0, 12, 8]\ncollision = 'box'\njoins = 'Ground'");
    sandbox.succeeds("build --folder");
    assert_looks_same(&sandbox.load("out/p/props.png"), &crop(&props, 4, 0, 12, 8));
    let tiles = &sandbox.json("out/p/p.json")["tiles"][0];
    assert_eq!(
        [&tiles["indices"], &tiles["collision"], &tiles["joins"]],
        [&json!([0, 2, 3, 4, 5]), &json!("box"), &json!("ground")]
    );
}

#[test]
fn loose_tiles_that_do_not_fit_the_pack_are_refused_at_their_line() {
    let sandbox = Sandbox::new();
    sandbox.save("ground.minitiles.png", &opaque(20, 4, 1));
    sandbox.save("props.png", &opaque(10, 4, 2));
    for (keys, saying) in [
        ("", ["blobtile.toml:8", "no whole number of the pack's 4x4 tiles"]),
        ("joins = 'grund'", ["blobtile.toml:9", "did you mean ground"]),
        ("over = 'ground'", ["blobtile.toml:9", "does not belong under [[pack.tiles]]"]),
    ] {
        plan(&sandbox, keys);
        sandbox.refuses("build", &saying);
    }
}
