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
        for (edit, copy) in [("first", "bak"), ("second", "2.bak")] {
            sandbox.write(file, edit);
            sandbox.succeeds(&format!("{command} --force"));
            assert_eq!(sandbox.text(&format!("{file}.{copy}")), edit);
        }
        redraw(&sandbox, 3);
        sandbox.succeeds(&format!("{command} --force"));
    }
    assert_eq!(sandbox.files("out").len(), 9);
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
fn files_that_a_folder_pack_no_longer_has_go_only_if_no_work_of_the_users_may_need_them() {
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.succeeds("a.wolf.png --folder");
    sandbox.write("out/a/tiled/level.tmx", "mine");
    sandbox.write("out/a/ldtk/a.ldtk", "edited");
    let in_use = || ["tiled", "ldtk"].map(|engine| sandbox.files(&format!("out/a/{engine}")));
    let before = in_use();
    assert!(sandbox.succeeds("a.wolf.png --folder --engines godot").stderr.contains("level.tmx may need them"));
    assert!(in_use() == before);
    assert!(!sandbox.path("out/a/unity").exists());

    sandbox.write("out/a/levels/cave.tscn", "mine");
    sandbox.succeeds("a.wolf.png --folder --engines none");
    assert!(sandbox.path("out/a/godot/a.tres").exists());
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

#[test]
fn force_takes_only_the_files_that_the_refusal_named_and_keeps_copies() {
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.succeeds("a.wolf.png --folder");
    let levels = ["out/a/tiled/a.example.tmx", "out/a/godot/a.example.tscn"];
    levels.iter().for_each(|level| sandbox.write(level, "my level"));
    sandbox.write("out/a/godot/a.tres", "my tileset");
    let refusal = sandbox.refuses("a.wolf.png --folder --collision box", &["a.tres", "--force"]);
    assert!(!refusal.stderr.contains("example"));
    assert!(sandbox.succeeds("a.wolf.png --folder --collision box --force").stderr.contains("a.tres.bak"));
    assert!(levels.iter().all(|level| sandbox.text(level) == "my level"));
    assert_eq!(sandbox.text("out/a/godot/a.tres.bak"), "my tileset");
    assert!(sandbox.text("out/a/godot/a.tres").contains("physics_layer_0"));
}

#[cfg(unix)]
#[test]
fn a_linked_output_stays_a_link_and_a_file_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    sandbox.write("blobtile.toml", "[[pack]]\nname = \"p\"\n[[pack.terrain]]\nart = \"a.wolf.png\"\n");
    for (command, file) in
        [("sheet a.wolf.png", "out/a.png"), ("a.wolf.png --folder", "out/a/godot/a.png"), ("build", "out/p.zip")]
    {
        redraw(&sandbox, 1);
        sandbox.succeeds(command);
        let first = sandbox.read(file);
        sandbox.write("game/linked", &first);
        std::fs::set_permissions(sandbox.path("game/linked"), PermissionsExt::from_mode(0o604)).unwrap();
        std::fs::remove_file(sandbox.path(file)).unwrap();
        symlink(sandbox.path("game/linked"), sandbox.path(file)).unwrap();
        redraw(&sandbox, 2);
        sandbox.succeeds(command);
        assert!(sandbox.path(file).is_symlink() && sandbox.read("game/linked") != first);
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o777, 0o604);
        std::fs::remove_file(sandbox.path(file)).unwrap();
    }
    sandbox.succeeds("sheet a.wolf.png");
    std::fs::hard_link(sandbox.path("out/a.png"), sandbox.path("game/a.png")).unwrap();
    redraw(&sandbox, 3);
    assert!(sandbox.succeeds("sheet a.wolf.png").stderr.contains("hard links"));
}

pub(crate) fn temporary_files(sandbox: &Sandbox, folder: &str) -> usize {
    sandbox.files(folder).keys().filter(|name| name.ends_with(".tmp")).count()
}

#[cfg(unix)]
#[test]
fn the_next_run_clears_what_a_killed_one_left() {
    for command in ["a.wolf.png", "a.wolf.png --folder", "sheet a.wolf.png"] {
        let sandbox = Sandbox::new();
        sandbox.save("a.wolf.png", &noise(32, 160, 1));
        // The system kills a process that writes past this limit.
        assert_eq!(sandbox.after("ulimit -c 0; ulimit -f 8", command).status.code(), None);
        assert!(temporary_files(&sandbox, "out") > 0);
        sandbox.save("b.wolf.png", &noise(4, 20, 1));
        sandbox.succeeds("sheet b.wolf.png");
        assert_eq!(sandbox.files("out").keys().collect::<Vec<_>>(), ["b.png"]);
    }
}

#[test]
fn our_sheets_beside_their_art_are_not_read_as_art() {
    let sandbox = Sandbox::new();
    sandbox.save("art/world.rpgmaker-a2-sheet.png", &noise(64, 48, 1));
    sandbox.save("art/old.wolf.png", &noise(4, 20, 1));
    sandbox.succeeds("sheet art -o art");
    let first = sandbox.files("art");
    assert_eq!(sandbox.succeeds("sheet art -o art").stderr.matches(" -> ").count(), 2);
    sandbox.succeeds("art");
    assert_eq!(sandbox.files("out").keys().collect::<Vec<_>>(), ["old.zip", "world.zip"]);
    assert!(sandbox.files("art") == first);

    std::fs::rename(sandbox.path("art/old.wolf.png"), sandbox.path("art/new.wolf.png")).unwrap();
    assert!(!sandbox.succeeds("sheet art -o art --to godot").stderr.contains("old.png"));
    // A sheet of ours that has no art beside it is art like any other.
    sandbox.write("bought/old.png", &first["old.png"]);
    sandbox.save("bought/own.png", &noise(48, 16, 1));
    assert_eq!(sandbox.succeeds("sheet bought --from blob").stderr.matches(" -> ").count(), 2);
}

#[test]
fn no_picture_in_a_folder_is_left_out_without_a_word() {
    let sandbox = Sandbox::new();
    sandbox.save("art/dirt.wolf.png", &noise(4, 20, 1));
    sandbox.write("art/dirt.ase", b"ASEF\0\x01\0\0\0\0\0\0");
    sandbox.write("art/dirt.wolf.psd", "8BPS");
    sandbox.write("art/photo.JPG", b"\xff\xd8\xff\xe0");
    let run = sandbox.succeeds("art");
    assert!(run.stderr.contains("photo.JPG") && !run.stderr.contains("psd") && sandbox.path("out/dirt.zip").exists());
    sandbox.write("art/rock.minitiles.jpg", b"\xff\xd8\xff\xe0");
    sandbox.write("art/sand.minitiles.kra", "PK");
    sandbox.refuses("art", &["rock.minitiles.jpg", "JPEG", "sand.minitiles.kra", "save it as PNG"]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("moved.png", sandbox.path("art/moss.png")).unwrap();
        sandbox.refuses("art", &["moss.png", "no such file"]);
    }
}

#[test]
fn a_missing_picture_is_mistaken_only_for_art() {
    let sandbox = Sandbox::new();
    sandbox.succeeds("new moss");
    sandbox.write("moss.png.import", "");
    sandbox.write("moss.zip", "");
    for typed in ["moss.png", "Moss.gif", "mos.png", "sheet moss"] {
        sandbox.refuses(typed, &["did you mean moss.minitiles.png?"]);
    }
}

#[cfg(unix)]
#[test]
fn a_suggested_command_starts_with_the_program_as_it_was_called() {
    let sandbox = Sandbox::new();
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_blobtile"), sandbox.path("my tiler")).unwrap();
    let shell = |line: &str| {
        std::process::Command::new("sh").args(["-c", line]).current_dir(sandbox.path("")).output().unwrap()
    };
    let advice = String::from_utf8(shell("'./my tiler' new moss").stderr).unwrap();
    let last = advice.lines().last().unwrap();
    assert!(last.starts_with("  './my tiler' moss") && shell(last).status.success(), "{advice}");
    assert!(sandbox.path("out/moss.zip").exists());
}

#[test]
fn a_path_of_more_than_260_characters_is_written_and_replaced() {
    let (sandbox, out) = (Sandbox::new(), ["a-folder-with-a-rather-long-name"; 10].join("/"));
    for seed in [1, 2] {
        redraw(&sandbox, seed);
        sandbox.succeeds(&format!("a.wolf.png --folder -o {out}"));
        sandbox.succeeds("sheet a.wolf.png");
        assert!(sandbox.read(&format!("{out}/a/godot/a.png")) == sandbox.read("out/a.png"));
    }
}

#[cfg(windows)]
#[test]
fn wildcards_are_expanded_and_a_file_that_is_held_open_stops_the_whole_folder() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READING: u32 = 1;
    let sandbox = Sandbox::new();
    redraw(&sandbox, 1);
    sandbox.succeeds("*.png --folder");
    let _held =
        std::fs::File::options().read(true).share_mode(SHARE_READING).open(sandbox.path("out/a/tiled/a.png")).unwrap();
    redraw(&sandbox, 2);
    sandbox.refuses("*.png --folder", &["tiled/a.png", "close it"]);
}
