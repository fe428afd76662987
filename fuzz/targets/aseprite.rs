//! The guard in front of the Aseprite library.
#![no_main]

use blobtile::generate::{Options, sheets};

libfuzzer_sys::fuzz_target!(
    // A decoder's panic is caught and becomes an error; only one that escapes is a find.
    init: std::panic::set_hook(Box::new(|panic| eprintln!("{panic}"))),
    |bytes: &[u8]| {
        let file = [&[0, 0, 0, 0, 0xe0, 0xa5], bytes.get(6..).unwrap_or_default()].concat();
        let _ = sheets("a.rpgmaker-wall.ase", file, &Options::default().with("crop", "0,0,4,4").unwrap());
    }
);
