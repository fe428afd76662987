//! Layout files: parsed, and then read from and written to.
#![no_main]

use blobtile::generate::{Options, pack};
use blobtile::{Layout, Mask};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(layout) = Layout::from_toml("fuzz", text) else { return };
    if let Ok(lookup) = layout.lookup() {
        assert!(Mask::all().all(|raw| lookup.index(raw) < layout.columns() * layout.rows()));
    }
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, text).unwrap();
    let art = include_bytes!("../../templates/art/pipes.edge16.png");
    let crop = format!("0,0,{},{}", 2 * layout.columns(), 2 * layout.rows());
    let with = |option| Options::default().with(option, file.path().to_str().unwrap()).unwrap();
    let _ = pack("a.png", art.into(), &with("from").with("crop", &crop).unwrap());
    let _ = pack("a.edge16.png", art.into(), &with("to"));
});
