//! `blobtile pack`: what is in a pack, and that its bytes are always the same.

use sha2::{Digest, Sha256};

use crate::support::Sandbox;
use crate::support::pictures::noise;
use crate::support::rules::{Grid, reduce};

pub(crate) fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

#[test]
fn a_pack_holds_the_sheet_its_tables_and_a_folder_for_each_engine() {
    let sandbox = Sandbox::new();
    sandbox.save("forêt.wolf.png", &noise(4, 20, 1));
    sandbox.succeeds("forêt.wolf.png");
    let pack = sandbox.unzip("out/forêt.zip");
    let expected = "README.md bitmask_table.csv bitmask_table.csv.import forêt.json forêt.png \
        godot/forêt.example.tscn godot/forêt.png godot/forêt.tres ldtk/forêt.ldtk ldtk/forêt.png preview.html \
        tiled/forêt.example.tmx tiled/forêt.png tiled/forêt.rules.tmx tiled/forêt.tsx tiled/rules.txt \
        unity/forêt.asset unity/forêt.asset.meta unity/forêt.png unity/forêt.png.meta";
    assert_eq!(pack.keys().collect::<Vec<_>>(), expected.split(' ').collect::<Vec<_>>());

    sandbox.succeeds("pack forêt.wolf.png --folder");
    sandbox.succeeds("sheet forêt.wolf.png");
    assert!(sandbox.files("out/forêt") == pack && sandbox.read("out/forêt.png") == pack["forêt.png"]);
    let record = sandbox.json("out/forêt/forêt.json");
    for (name, bytes) in pack.iter().filter(|file| file.0 != "forêt.json") {
        assert_eq!(record["files"][name], sha256(bytes));
    }
    sandbox.succeeds("forêt.wolf.png --engines none");
    assert_eq!(sandbox.unzip("out/forêt.zip").len(), 5);
}

#[test]
fn the_table_and_the_lookup_give_each_raw_masks_cell() {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &noise(4, 20, 1));
    let [blob, sides, corners]: [fn(u8) -> u8; 3] = [reduce, |raw| raw & 85, |raw| raw & 170];
    for (to, pattern, rows) in [
        ("blob", blob, 47),
        ("gamemaker", blob, 47),
        ("cr31", blob, 47),
        ("edge16-solid", sides, 16),
        ("dual-grid", corners, 16),
    ] {
        sandbox.succeeds(&format!("a.wolf.png --to {to} --folder"));
        let (masks, columns) = (Grid::named(to).masks(), Grid::named(to).rows[0].len());
        let cell = |raw: u8| masks.iter().position(|mask| mask.map(pattern) == Some(pattern(raw))).unwrap();
        let mut table = String::from("index,column,row,mask,n,ne,e,se,s,sw,w,nw,raw_masks\n");
        for (index, mask) in masks
            .iter()
            .enumerate()
            .filter_map(|(index, mask)| mask.filter(|&mask| cell(mask) == index).map(|mask| (index, mask)))
        {
            let bits: String = (0..8).map(|bit| format!("{},", mask >> bit & 1)).collect();
            let raws: Vec<_> = (0..=255).filter(|&raw| cell(raw) == index).map(|raw| raw.to_string()).collect();
            table += &format!("{index},{},{},{mask},{bits}{}\n", index % columns, index / columns, raws.join(" "));
        }
        assert_eq!((sandbox.text("out/a/bitmask_table.csv"), table.lines().count() - 1), (table, rows));
        assert_eq!(sandbox.json("out/a/a.json")["lookup"], serde_json::json!((0..=255).map(cell).collect::<Vec<_>>()));
    }
    sandbox.refuses("a.wolf.png --to minitiles", &["minitiles", "every neighbourhood"]);
}

#[test]
fn the_bytes_do_not_depend_on_the_folder_the_time_zone_or_the_threads() {
    let (sandbox, art) = (Sandbox::new(), noise(320, 64, 2));
    sandbox.save("a.minitiles.png", &art);
    sandbox.save("far/away/a.minitiles.png", &art);
    for (art, out, zone, threads) in [("a.minitiles.png", "one", "UTC", "1"), ("far/away", "two", "Asia/Tokyo", "5")] {
        assert!(
            sandbox
                .command(&[art, "-o", out])
                .env("TZ", zone)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
    }
    assert!(sandbox.read("one/a.zip") == sandbox.read("two/a.zip"));
    let pack =
        blobtile::generate::pack("a.minitiles.png", sandbox.read("a.minitiles.png"), &Default::default()).unwrap();
    assert!(pack.to_zip().unwrap() == sandbox.read("one/a.zip"));
}

/// A change here changes every user's checksums, so it belongs in CHANGELOG.md.
#[test]
fn a_packs_bytes_are_pinned() {
    let sandbox = Sandbox::new();
    sandbox.save("few.minitiles.png", &noise(20, 4, 3));
    sandbox.save("many.minitiles.png", &noise(320, 64, 3));
    sandbox.succeeds(". --collision outline");
    let hashes = ["out/few.zip", "out/many.zip"].map(|zip| sha256(&sandbox.read(zip)));
    assert_eq!(
        hashes,
        [
            "ff1426729c87f3cebbbf36e4d4e718ced03359f5fdefc2d2cb5d7738b7e0e864",
            "2164e111a4a1908febc6be0bba9f374e0c3f3dc66cd9cc078d48f4b198ff2723"
        ]
    );
}

#[test]
fn characters_that_windows_refuses_stay_in_the_name_but_not_in_file_names() {
    let sandbox = Sandbox::new();
    sandbox.save("a.wolf.png", &noise(4, 20, 1));
    sandbox.succeeds(&["a.wolf.png", "--name", "<b> & \"é\"", "--folder"]);
    let record = sandbox.json("out/_b_ & _é_/_b_ & _é_.json");
    assert_eq!((&record["name"], &record["terrains"][0]["file"]), (&"<b> & \"é\"".into(), &"_b_ & _é_.png".into()));
    assert!(sandbox.text("out/_b_ & _é_/README.md").starts_with("# \\<b\\> \\& \"é\"\n"));
}
