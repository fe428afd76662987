//! Map files of both kinds.
#![no_main]

use blobtile::generate::MapFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for empty in [None, Some("7")] {
        for file in [MapFile::from_text(bytes, empty), MapFile::from_csv(bytes, empty)].into_iter().flatten() {
            assert!(!file.map.cells().is_empty() && file.map.cells().iter().all(|&terrain| terrain <= 1));
        }
    }
});
