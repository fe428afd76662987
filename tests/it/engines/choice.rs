//! Which engines a pack serves, and what the run and the pack's README say of them.

use std::collections::BTreeSet;

use super::specimen::{Specimen, Terrain};
use crate::support::Sandbox;

/// An engine's folder, and what people call it.
type Engine = (&'static str, &'static str);

const TITLES: [Engine; 5] =
    [("godot", "Godot 4"), ("tiled", "Tiled"), ("unity", "Unity"), ("ldtk", "LDtk"), ("godot3", "Godot 3")];

fn folders(sandbox: &Sandbox, specimen: &Specimen) -> BTreeSet<String> {
    sandbox.files(&specimen.folder()).keys().filter_map(|file| Some(file.split_once('/')?.0.into())).collect()
}

fn readme(sandbox: &Sandbox, specimen: &Specimen) -> String {
    sandbox.text(&format!("{}/README.md", specimen.folder()))
}

fn lines_with(said: &str, words: &[&str]) -> usize {
    said.lines().filter(|line| words.iter().all(|word| line.contains(word))).count()
}

/// Packs, the engines that cannot take them, and why.
fn awkward_packs() -> [(Specimen, &'static [Engine], &'static str); 2] {
    [
        (Specimen::plain("oblong").sized(8, 6), &TITLES[3..4], "square"),
        (Specimen::plain("wide").with("spacing = 1490"), &[TITLES[0], TITLES[2]], "16384"),
    ]
}

#[test]
fn a_pack_and_its_readme_have_only_the_chosen_engines() {
    let choices = [("", "godot tiled unity ldtk"), ("['none']", ""), ("['godot3', 'unity']", "godot3 unity")];
    for (engines, expected) in choices {
        let options = if engines.is_empty() { String::new() } else { format!("engines = {engines}") };
        let (sandbox, specimen) = (Sandbox::new(), Specimen::plain("grass").with(&options));
        assert_eq!(specimen.build(&sandbox).lines().count(), 1);
        let (folders, readme) = (folders(&sandbox, &specimen), readme(&sandbox, &specimen));
        assert_eq!(folders, expected.split_whitespace().map(String::from).collect());
        for (folder, title) in TITLES {
            assert_eq!(readme.contains(&format!("\n## {title}\n")), folders.contains(folder), "{readme}");
        }
        assert!(!readme.contains("GameMaker"));
    }
}

#[test]
fn the_gamemaker_layout_brings_its_steps() {
    let (sandbox, specimen) = (Sandbox::new(), Specimen::plain("grass").with("to = 'gamemaker'\nextrude = 1"));
    specimen.build(&sandbox);
    let readme = readme(&sandbox, &specimen);
    assert!(readme.contains("## GameMaker") && readme.contains("offset 1, separation 2"), "{readme}");
}

#[test]
fn the_readme_names_files_that_are_there_and_keeps_a_name_as_text() {
    let (sandbox, specimen) = (Sandbox::new(), Specimen::plain("<b> [a](b) #1 & é"));
    specimen.build(&sandbox);
    let (readme, files) = (readme(&sandbox, &specimen), sandbox.files(&specimen.folder()));
    assert!(readme.starts_with("# \\<b\\> \\[a\\](b) \\#1 \\& é\n"), "{readme}");
    let named: Vec<_> = readme.split('`').skip(1).step_by(2).filter(|code| code.contains('.')).collect();
    assert!(named.len() >= 8 && named.iter().all(|name| files.keys().any(|file| file.ends_with(name))), "{named:?}");
}

#[test]
fn a_default_engine_that_cannot_take_a_pack_is_left_out_with_one_line() {
    for (specimen, engines, reason) in awkward_packs() {
        let sandbox = Sandbox::new();
        let (said, folders) = (specimen.build(&sandbox), folders(&sandbox, &specimen));
        assert_eq!(folders.len(), 4 - engines.len());
        for (folder, title) in engines {
            assert_eq!(lines_with(&said, &[title, "left out", reason]), 1, "{said}");
            assert!(!folders.contains(*folder) && !readme(&sandbox, &specimen).contains(title));
        }
    }
}

#[test]
fn such_an_engine_is_refused_when_asked_for_by_name() {
    for (specimen, engines, reason) in awkward_packs() {
        for (folder, title) in engines {
            let sandbox = Sandbox::new();
            let words = specimen.clone().with(&format!("engines = ['tiled', '{folder}']")).command(&sandbox, "pack");
            sandbox.refuses(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[title, reason, "leave it out"]);
        }
    }
}

#[test]
fn each_compromise_is_said_once() {
    let uneven = |name| Terrain::named(name).animated(&[100, 137]).varied(&[1000, 1]);
    let specimen = Specimen::of("pond", [uneven("reeds"), uneven("lilies")]);
    let said = specimen.with("engines = ['godot', 'tiled', 'unity', 'ldtk', 'godot3']").build(&Sandbox::new());
    let compromises = [
        ["LDtk", "first frame"],
        ["LDtk", "weights"],
        ["Godot 3", "first frame"],
        ["Godot 3", "weights"],
        ["Unity", "variants of an animation"],
        ["Unity", "nearest timing"],
    ];
    assert_eq!(compromises.map(|words| lines_with(&said, &words)), [1; 6], "{said}");
    assert_eq!(lines_with(&said, &["note:"]), 6, "{said}");
}

#[test]
fn two_names_that_want_one_id_are_pointed_out() {
    let said = Specimen::of("p", ["az", "b["].map(Terrain::named)).build(&Sandbox::new());
    assert_eq!(lines_with(&said, &["b[", "same id"]), 1, "{said}");
}
