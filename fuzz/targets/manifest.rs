//! Manifests, built in a folder that holds two small files of art.
#![no_main]

use std::fs;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Paths that lead out of the folder would only read whatever the machine holds.
    if bytes.windows(2).any(|pair| matches!(pair, b".." | [b'"' | b'\'', b'/' | b'\\'])) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("a.minitiles.png"), include_bytes!("../../templates/art/dirt.minitiles.png")).unwrap();
    fs::write(path("b.png"), include_bytes!("../../templates/art/road.quarters-5.png")).unwrap();
    fs::write(path("blobtile.toml"), bytes).unwrap();
    let built = blobtile::generate::build(path("blobtile.toml"), path("out"));
    assert_eq!(built.is_ok(), path("out").exists());
});
