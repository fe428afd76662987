//! Building into a game: what the user has done to our files there outlives every rebuild.

mod engines;
mod folders;
mod ldtk;

use image::{Rgba, RgbaImage};

use crate::support::Sandbox;

const INTO: &str = "engines = ['godot']\ninto = { godot = 'game/godot', tiled = 'game/tiled', ldtk = 'game/ldtk' }";

/// A game that is built from the terrain `rock`, whose outline collides.
fn game() -> Sandbox {
    let sandbox = Sandbox::new();
    draw(&sandbox, 1);
    describe(&sandbox, "collision = 'outline'", &["rock"]);
    sandbox.succeeds("build");
    sandbox
}

/// Writes the manifest, with one pack of these terrains.
fn describe(sandbox: &Sandbox, options: &str, terrains: &[&str]) {
    let terrain = |name: &&str| format!("[[pack.terrain]]\nart = 'art.png'\nname = '{name}'\n");
    let terrains: String = terrains.iter().map(terrain).collect();
    sandbox
        .write("blobtile.toml", format!("[[pack]]\nname = 'world'\nfrom = 'minitiles'\n{INTO}\n{options}\n{terrains}"));
}

/// Draws minitiles of 16 px that are clear for `inset` pixels along their open sides.
fn draw(sandbox: &Sandbox, inset: u32) {
    let is_clear = |x: u32, y: u32| {
        let [beside, above] = [x % 16, y].map(|at| at < inset || at >= 16 - inset);
        [beside || above, beside, above, beside && above, false][x as usize / 16]
    };
    let art = RgbaImage::from_fn(80, 16, |x, y| Rgba([90, 80, 70, if is_clear(x, y) { 0 } else { 255 }]));
    sandbox.save("art.png", &art);
}

/// Replaces the first occurrence of a text in a file.
#[track_caller]
fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = sandbox.text(file);
    assert!(text.contains(old), "{old} is not in {file}");
    sandbox.write(file, text.replacen(old, new, 1));
}

/// Rebuilds, and sees that a second rebuild changes nothing and that `--check` agrees.
#[track_caller]
fn rebuild(sandbox: &Sandbox) {
    sandbox.succeeds("build");
    let built = sandbox.files("");
    sandbox.succeeds("build --check");
    sandbox.succeeds("build");
    assert!(sandbox.files("") == built);
}
