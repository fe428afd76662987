//! What stands in the output folder: ours is replaced, and the user's is not.

use crate::support::Sandbox;
use crate::support::pictures::noise;

fn redraw(sandbox: &Sandbox, seed: u64) {
    sandbox.save("a.wolf.png", &noise(4, 20, seed));
}

#[test]
fn our_own_output_is_replaced_until_it_is_edited() {
    let sandbox = Sandbox::new();
    for (command, file) in [("sheet", "out/a.png"), ("pack", "out/a.zip"), ("render", "out/a.map.png")] {
        let command = format!("{command} a.wolf.png");
        redraw(&sandbox, 1);
        sandbox.succeeds(&command);
        let first = sandbox.read(file);
        redraw(&sandbox, 2);
        sandbox.succeeds(&command);
        assert_ne!(sandbox.read(file), first);

        // An editor may keep our text chunk or comment.
        let mut touched = first.clone();
        touched[first.len() / 2] ^= 1;
        for other in [touched, [&first[..], b"more"].concat(), b"mine".into(), Vec::new()] {
            sandbox.write(file, other);
            sandbox.refuses(&command, &[file, "--force"]);
        }
        sandbox.succeeds(&format!("{command} --force"));
    }
    assert_eq!(sandbox.files("out").len(), 3);
}

#[test]
fn an_input_is_never_replaced_even_by_force() {
    let sandbox = Sandbox::new();
    sandbox.save("art/a.png", &noise(4, 20, 1));
    sandbox.refuses("sheet art/a.png --from wolf -o art/../art --force", &["a.png", "an input"]);
    sandbox.save("x/a/a.png", &noise(4, 20, 1));
    sandbox.refuses("x/a/a.png --from wolf -o x --folder --force", &["a.png", "an input"]);
    sandbox.write("a.map.png", "#");
    sandbox.refuses("render art/a.png --from wolf --map a.map.png -o . --force", &["an input"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("art", sandbox.path("out")).unwrap();
        sandbox.refuses("sheet art/a.png --from wolf --force", &["an input"]);
    }
}

#[test]
fn a_folder_can_be_built_into_itself_again_and_again() {
    let sandbox = Sandbox::new();
    for seed in [1, 2] {
        redraw(&sandbox, seed);
        sandbox.succeeds("sheet . -o .");
        sandbox.succeeds("render . -o .");
    }
    assert_eq!(sandbox.files("").keys().collect::<Vec<_>>(), ["a.map.png", "a.png", "a.wolf.png"]);
}

#[test]
fn in_a_folder_pack_an_edit_is_kept_until_our_version_changes() {
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.succeeds("a.wolf.png --folder");
    for edited in ["tiled/a.example.tmx", "godot/a.tres", "unity/a.png.meta", "ldtk/a.ldtk"] {
        sandbox.write(&format!("out/a/{edited}"), "my level");
    }
    let sheet = sandbox.read("out/a/tiled/a.png");
    for seed in [2, 3] {
        redraw(&sandbox, seed);
        assert!(sandbox.succeeds("a.wolf.png --folder").stderr.contains("a.ldtk was edited"));
    }
    assert!(sandbox.text("out/a/tiled/a.example.tmx") == "my level" && sandbox.read("out/a/tiled/a.png") != sheet);
    sandbox.refuses("a.wolf.png --folder --to godot", &["a.example.tmx", "a.tres", "--force"]);
    sandbox.succeeds("a.wolf.png --folder --to godot --force");
    assert!(sandbox.text("out/a/tiled/a.example.tmx").starts_with("<?xml"));
}

#[test]
fn files_that_a_folder_pack_no_longer_has_go_only_if_they_are_ours() {
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.succeeds("a.wolf.png --folder");
    sandbox.write("out/a/tiled/level.tmx", "mine");
    sandbox.write("out/a/ldtk/a.ldtk", "edited");
    sandbox.succeeds("a.wolf.png --folder --engines godot");
    let left: Vec<_> =
        sandbox.files("out/a").into_keys().filter(|name| name.contains('/') && !name.starts_with("godot")).collect();
    assert_eq!(left, ["ldtk/a.ldtk", "tiled/level.tmx"]);
    assert!(!sandbox.path("out/a/unity").exists());
}

#[test]
fn an_output_folder_that_cannot_be_written_is_named() {
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.write("file", "");
    sandbox.write("out/a.zip/inside", "");
    sandbox.refuses("a.wolf.png -o file", &["file/a.zip", "-o"]);
    sandbox.refuses("a.wolf.png --force", &["out/a.zip", "in the way"]);
}

#[cfg(unix)]
#[test]
fn outputs_follow_the_umask_and_a_failed_write_leaves_the_old_file() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    assert!(sandbox.after("umask 027", "a.wolf.png").status.success());
    assert_eq!(sandbox.path("out/a.zip").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    let before = sandbox.files("out");
    redraw(&sandbox, 2);
    let failed = sandbox.after(crate::support::FULL_DISK, "a.wolf.png");
    assert!(
        failed.status.code() == Some(1)
            && String::from_utf8_lossy(&failed.stderr).contains("out/a.zip cannot be written")
    );
    assert!(sandbox.files("out") == before);
}
