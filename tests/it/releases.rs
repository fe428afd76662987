//! `blobtile build` as a release: all or nothing, whatever happens to it.

use std::process::{Child, Stdio};

use crate::outputs::temporary_files;
use crate::packs::sha256;
use crate::support::Sandbox;
use crate::support::pictures::noise;

/// Packs p0, p1 and so on, from one file of art.
fn project(packs: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    let pack = |i| format!("[[pack]]\nname = \"p{i}\"\n[[pack.terrain]]\nart = \"a.wolf.png\"\n");
    sandbox.write("blobtile.toml", (0..packs).map(pack).collect::<String>());
    redraw(&sandbox, 0);
    sandbox
}

fn redraw(sandbox: &Sandbox, seed: u64) {
    sandbox.save("a.wolf.png", &noise(4, 20, seed));
}

fn start(sandbox: &Sandbox, arguments: &str) -> Child {
    sandbox.command(arguments).stderr(Stdio::null()).spawn().unwrap()
}

/// The folder holds so many packs, checksums that agree with them, the pages, and nothing else.
#[track_caller]
fn assert_is_whole(sandbox: &Sandbox, packs: usize) {
    let files = sandbox.files("out");
    let sums: String = files
        .iter()
        .filter(|file| file.0.ends_with(".zip"))
        .map(|(name, bytes)| format!("{}  {name}\n", sha256(bytes)))
        .collect();
    assert_eq!(sandbox.text("out/SHA256SUMS"), sums);
    assert_eq!(sandbox.text("out/index.html").matches(".zip\" download").count(), packs);
    assert_eq!(std::fs::read_dir(sandbox.path("out")).unwrap().count(), packs + 3);
    assert_eq!(sandbox.files("out/pages").len(), 2 * packs);
}

#[test]
fn a_second_build_rewrites_nothing_and_json_says_so() {
    let sandbox = project(2);
    let report = || serde_json::from_str::<serde_json::Value>(&sandbox.succeeds("build --json").stdout).unwrap();
    let first = &report()["packs"][1];
    assert_eq!(
        [&first["name"], &first["status"], &first["sha256"]],
        ["p1", "written", &sha256(&sandbox.read("out/p1.zip"))]
    );
    assert_is_whole(&sandbox, 2);

    let names = ["out/p0.zip", "out/SHA256SUMS", "out/index.html"];
    let long_ago = std::time::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
    names.iter().for_each(|name| {
        std::fs::File::options().write(true).open(sandbox.path(name)).unwrap().set_modified(long_ago).unwrap();
    });
    assert_eq!(report()["files"][0]["status"], "unchanged");
    assert!(names.iter().all(|name| sandbox.path(name).metadata().unwrap().modified().unwrap() == long_ago));
}

#[test]
fn check_writes_nothing_and_names_what_is_missing_or_differs() {
    let sandbox = project(3);
    sandbox.refuses("build --check", &["p0.zip is missing", "SHA256SUMS is missing", "index.html is missing"]);
    assert!(!sandbox.path("out").exists());
    sandbox.succeeds("build");
    sandbox.succeeds("build --check");
    sandbox.write("out/p0.zip", "spoilt");
    std::fs::remove_file(sandbox.path("out/p2.zip")).unwrap();
    assert!(!sandbox.refuses("build --check", &["p0.zip differs", "p2.zip is missing"]).stderr.contains("p1.zip is"));
}

#[test]
fn one_pack_that_cannot_be_made_leaves_out_as_it_was() {
    let sandbox = project(2);
    let good = sandbox.text("blobtile.toml");
    let bad = good.clone() + "frames = 3\n";
    sandbox.write("blobtile.toml", &bad);
    sandbox.refuses("build -o new/out", &["a.wolf.png"]);
    assert!(!sandbox.path("new").exists());

    sandbox.write("blobtile.toml", good);
    sandbox.succeeds("build");
    redraw(&sandbox, 1);
    sandbox.write("blobtile.toml", bad);
    sandbox.refuses("build", &["a.wolf.png"]);
    assert_is_whole(&sandbox, 2);
}

#[test]
fn someone_elses_page_checksums_or_zip_stops_the_release() {
    for (file, theirs) in [("index.html", "<p>mine"), ("SHA256SUMS", "00  theirs.zip\n"), ("p1.zip", "PK")] {
        let sandbox = project(2);
        sandbox.write(&format!("out/{file}"), theirs);
        sandbox.refuses("build", &[file, "--force"]);
        assert!(sandbox.succeeds("build --force").stderr.contains(&format!("{file}.bak")));
        assert_eq!(sandbox.text(&format!("out/{file}.bak")), theirs);
        std::fs::remove_file(sandbox.path(&format!("out/{file}.bak"))).unwrap();
        std::fs::remove_file(sandbox.path("out/p0.zip")).unwrap();
        redraw(&sandbox, 1);
        sandbox.succeeds("build");
        assert_is_whole(&sandbox, 2);
    }
}

#[test]
fn one_refusal_names_all_that_force_would_replace() {
    let (sandbox, files) = (project(2), ["index.html", "SHA256SUMS", "p0.zip", "p1.zip"]);
    files.iter().for_each(|file| sandbox.write(&format!("out/{file}"), "mine"));
    sandbox.refuses("build", &files);
}

#[cfg(unix)]
#[test]
fn a_build_into_a_deleted_folder_fails_at_once() {
    let sandbox = project(1);
    for out in [".", "out"] {
        let build = format!("build \"$top\" -o {out}");
        let run = sandbox.after("top=$PWD; mkdir gone; cd gone; rmdir ../gone; ulimit -t 5", &build);
        assert_eq!(run.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&run.stderr).contains("cannot be written"));
    }
}

#[test]
fn jobs_with_only_add_up_to_the_whole_release() {
    let sandbox = project(3);
    sandbox.succeeds("build -o whole");
    sandbox.succeeds("build --only P2");
    assert_is_whole(&sandbox, 1);
    sandbox.succeeds("build --only p0 --only p1");
    assert!(sandbox.files("out") == sandbox.files("whole"));
    sandbox.refuses("build --only p11", &["no pack called p11", "did you mean p1"]);
}

#[test]
fn a_killed_build_leaves_only_whole_files_and_the_next_clears_up() {
    let sandbox = project(6);
    sandbox.succeeds("build");
    let before = sandbox.files("out");
    redraw(&sandbox, 1);
    sandbox.succeeds("build -o after");
    let (after, mut interrupted) = (sandbox.files("after"), 0);
    for staged in [1, 8, 18] {
        let mut build = start(&sandbox, "build");
        let count = || temporary_files(&sandbox, "out");
        while count() < staged && build.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        build.kill().unwrap();
        interrupted += usize::from(!build.wait().unwrap().success());
        let files = sandbox.files("out");
        assert!(before.keys().all(|name| files[name] == before[name] || files[name] == after[name]));
    }
    assert!(interrupted > 0);
    sandbox.succeeds("build");
    assert_is_whole(&sandbox, 6);
    assert!(sandbox.files("out") == after);
}

#[cfg(unix)]
#[test]
fn a_failing_write_leaves_the_earlier_release() {
    let sandbox = project(3);
    sandbox.succeeds("build");
    let before = sandbox.files("out");
    redraw(&sandbox, 1);
    assert_eq!(sandbox.after(crate::support::FULL_DISK, "build").status.code(), Some(1));
    assert!(sandbox.files("out") == before);
    assert_is_whole(&sandbox, 3);
}

#[test]
fn builds_at_once_leave_one_whole_release() {
    let sandbox = project(5);
    for scale in 1..=4 {
        sandbox
            .write(&format!("{scale}.toml"), format!("[defaults]\nscale = {scale}\n{}", sandbox.text("blobtile.toml")));
    }
    let builds = [1, 2, 3, 4].map(|scale| start(&sandbox, &format!("build {scale}.toml")));
    assert!(builds.into_iter().all(|mut build| build.wait().unwrap().success()));
    assert_is_whole(&sandbox, 5);
    assert_eq!((1..=4).filter(|scale| sandbox.run(&format!("build {scale}.toml --check")).code == Some(0)).count(), 1);
}

#[test]
fn a_build_script_makes_the_same_release() {
    let sandbox = project(2);
    sandbox.succeeds("build");
    assert_eq!(blobtile::generate::build(sandbox.path("blobtile.toml"), sandbox.path("lib")).unwrap().len(), 4);
    assert!(sandbox.files("lib") == sandbox.files("out"));
}

fn with_version(sandbox: &Sandbox, version: &str) {
    let pack =
        |name| format!("[[pack]]\nname = '{name}'\nversion = '{version}'\n[[pack.terrain]]\nart = 'a.wolf.png'\n");
    sandbox.write("blobtile.toml", ["p", "p-1", "q"].map(pack).concat());
}

#[test]
fn zips_that_are_no_longer_made_are_named_and_pruned_only_if_they_are_ours() {
    let sandbox = project(0);
    with_version(&sandbox, "1");
    sandbox.succeeds("build");
    sandbox.write("out/q-1.zip", [sandbox.read("out/q-1.zip"), b"edited".into()].concat());
    sandbox.write("out/mine.zip", "PK");
    with_version(&sandbox, "2");
    assert!(sandbox.succeeds("build").stderr.contains("--prune would remove: p-1-1.zip, p-1.zip\n"));
    sandbox.succeeds("build --check");
    sandbox.refuses("build --check --prune", &["p-1.zip"]);
    sandbox.succeeds("build --prune");
    let zips: Vec<_> = sandbox.files("out").into_keys().filter(|name| name.ends_with(".zip")).collect();
    assert_eq!(zips, ["mine.zip", "p-1-2.zip", "p-2.zip", "q-1.zip", "q-2.zip"]);
}

#[test]
fn only_keeps_the_other_packs_listed_after_a_change_of_version() {
    let sandbox = project(0);
    for version in ["9", "10"] {
        with_version(&sandbox, version);
        sandbox.succeeds("build");
    }
    with_version(&sandbox, "11");
    assert!(
        sandbox.succeeds("build --only q --prune").stderr.contains("p-10.zip stays listed until p-11.zip is built")
    );
    assert_is_whole(&sandbox, 3);
    assert!(["p-10", "p-1-10", "q-11"].iter().all(|stem| sandbox.path(&format!("out/{stem}.zip")).exists()));
}

#[test]
fn a_note_names_its_packs_and_a_missing_manifest_those_that_are_near() {
    let sandbox = project(2);
    sandbox.write("out/world.toml", sandbox.text("blobtile.toml").replace("a.wolf", "../a.wolf") + "extrude = 1\n");
    std::fs::remove_file(sandbox.path("blobtile.toml")).unwrap();
    sandbox.refuses("build", &["needs a manifest", "blobtile build out/world.toml"]);
    sandbox.refuses("build out/world.toml --into game", &["ENGINE=DIR"]);
    assert!(sandbox.succeeds("build out/world.toml --only p0 --into godot=game").stderr.contains("game"));
    assert!(sandbox.path("game/p0.tres").exists());
    assert!(sandbox.succeeds("build out/world.toml").stderr.contains("note: p1: LDtk"));
}
