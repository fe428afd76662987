//! What users stored with an earlier release still opens. The files here were written for, or by, format 1.

use crate::support::Sandbox;
use crate::support::pictures::assert_looks_same;

const MANIFEST: &str = include_str!("format-1.toml");
/// What that release built of the manifest's pack `shore`.
const PACK: &[u8] = include_bytes!("format-1.zip");

fn project() -> Sandbox {
    let sandbox = Sandbox::with_starter_art();
    sandbox.write("blobtile.toml", MANIFEST);
    sandbox.write("old/shore-1.0.zip", PACK);
    sandbox
}

#[test]
fn a_stored_manifest_gives_the_same_tiles_tables_and_record() {
    let sandbox = project();
    sandbox.succeeds("build");
    let [old, new] = ["old", "dist"].map(|folder| sandbox.unzip(&format!("{folder}/shore-1.0.zip")));
    for sheet in ["water.png", "beach.png"] {
        let [old, new] = [&old, &new].map(|pack| image::load_from_memory(&pack[sheet]).unwrap().into_rgba8());
        assert_looks_same(&new, &old);
    }
    assert!(old["bitmask_table.csv"] == new["bitmask_table.csv"]);
    let [old, new] = [old, new].map(|pack| serde_json::from_slice::<serde_json::Value>(&pack["shore.json"]).unwrap());
    for (key, value) in
        old.as_object().unwrap().iter().filter(|(key, _)| !["files", "generator"].contains(&key.as_str()))
    {
        assert_eq!(new[key], *value, "{key}");
    }
}

#[test]
fn a_stored_pack_stays_in_the_catalogue_and_is_known_as_ours() {
    let sandbox = project();
    sandbox.succeeds("build --only road -o old");
    assert!(sandbox.text("old/index.html").contains("shore-1.0.zip") && sandbox.read("old/shore-1.0.zip") == PACK);
    sandbox.succeeds("build -o old");
}
