//! What the user said wins, or is an error. It is never ignored.

use crate::support::Sandbox;
use crate::support::pictures::{assert_looks_same, noise};
use crate::support::rules::sheet_of;

fn manifest(pack: &str, terrain: &str) -> String {
    format!("[[pack]]\nname = 'p'\n{pack}\n[[pack.terrain]]\n{terrain}\n")
}

#[test]
fn options_win_over_rpg_makers_file_names() {
    let sandbox = Sandbox::new();
    sandbox.save("art/cave_a2.png", &noise(256, 192, 1));
    assert!(sandbox.succeeds("sheet art").stderr.contains("32 terrains"));
    assert!(sandbox.succeeds("sheet art --from blob-8x6").stderr.contains("blob-8x6, 32x32 tiles"));
    sandbox.write("blobtile.toml", manifest("from = 'blob-8x6'", "art = 'art/cave_a2.png'"));
    assert!(sandbox.succeeds("build").stderr.contains("blob-8x6, 32x32 tiles"));
    assert!(!sandbox.run("sheet art --tile-size 32").stderr.contains("rpgmaker-a2-sheet"));
}

#[test]
fn a_layout_file_wins_over_the_built_in_layout_of_its_name() {
    let (sandbox, art) = (Sandbox::new(), noise(20, 4, 1));
    sandbox.save("art/dirt.minitiles.png", &art);
    sandbox.write("minitiles.toml", include_str!("../../templates/layouts/minitiles-fill-first.toml"));
    for given in ["art/dirt.minitiles.png", "art"] {
        sandbox.succeeds(&format!("sheet {given} --from minitiles.toml"));
        assert_looks_same(&sandbox.load("out/dirt.png"), &sheet_of(&art, "minitiles-fill-first"));
    }
}

#[test]
fn a_fix_that_would_never_show_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &noise(4, 20, 1));
    sandbox.save("tile.png", &noise(4, 4, 2));
    sandbox.write("blobtile.toml", manifest("to = 'edge16'", "art = 'a.wolf.png'\nfix = { 255 = 'tile.png' }"));
    sandbox.refuses("build", &["blobtile.toml:6", "255", "edge16"]);
}

#[test]
fn an_empty_text_names_no_engines_but_an_empty_list_does() {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &noise(4, 20, 1));
    sandbox.refuses(&["a.wolf.png", "--engines", ""], &["write none"]);
    sandbox.write("blobtile.toml", manifest("engines = []", "art = 'a.wolf.png'"));
    sandbox.succeeds("build");
    assert!(sandbox.unzip("out/p.zip").keys().all(|file| !file.contains('/')));
}

#[test]
fn game_makers_steps_follow_the_order_of_the_tiles_and_not_the_layouts_name() {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &noise(4, 20, 1));
    sandbox.write("gamemaker-not.toml", include_str!("../../templates/layouts/godot.toml"));
    sandbox.write("mine.toml", include_str!("../../templates/layouts/gamemaker-8x6.toml"));
    for (layout, has_steps) in [("gamemaker-not", false), ("mine", true)] {
        sandbox.succeeds(&format!("a.wolf.png --to {layout}.toml --folder"));
        assert_eq!(sandbox.text("out/a/README.md").contains("## GameMaker"), has_steps);
    }
}

#[cfg(unix)]
#[test]
fn a_tilde_in_a_manifest_is_the_home_folder() {
    let sandbox = Sandbox::new();
    sandbox.save("home/a.wolf.png", &noise(4, 20, 1));
    sandbox.write("blobtile.toml", "out = '~/dist'\n".to_owned() + &manifest("", "art = '~/a.wolf.png'"));
    assert!(sandbox.command("build").env("HOME", sandbox.path("home")).output().unwrap().status.success());
    assert!(sandbox.path("home/dist/p.zip").exists() && !sandbox.path("~").exists());
}

#[test]
fn variants_over_frames_are_refused_past_the_limit_of_blocks() {
    let sandbox = Sandbox::new();
    sandbox.save("sea.wolf.png", &noise(200, 10, 1));
    sandbox.save("sand.minitiles.png", &noise(10, 200, 2));
    let sand = "art = 'sand.minitiles.png'\nvariants = 100\nover = 'sea'";
    sandbox
        .write("blobtile.toml", manifest("", &format!("art = 'sea.wolf.png'\nframes = 100\n[[pack.terrain]]\n{sand}")));
    sandbox.refuses("build", &["100 variants on the 100 frames", "4096 blocks"]);
}
