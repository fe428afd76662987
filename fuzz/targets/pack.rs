//! The whole way from a picture's bytes to a zip. The file's length picks the options.
#![no_main]

use blobtile::generate::{Options, pack};

const OPTIONS: [&[(&str, &str)]; 6] = [
    &[],
    &[("from", "rpgmaker-wall"), ("collision", "outline")],
    &[("from", "minitiles"), ("extrude", "1"), ("transparent", "000000")],
    &[("from", "quarters-4"), ("crop", "0,0,8,4"), ("variants", "2"), ("to", "dual-grid"), ("collision", "outline")],
    &[("from", "rpgmaker-2000-sheet"), ("engines", "godot3")],
    &[("from", "wolf"), ("crop", "1,1,7,19"), ("gap", "1"), ("frames", "2"), ("scale", "2")],
];

libfuzzer_sys::fuzz_target!(
    // A decoder's panic is caught and becomes an error; only one that escapes is a find.
    init: std::panic::set_hook(Box::new(|panic| eprintln!("{panic}"))),
    |bytes: &[u8]| {
        let options = OPTIONS[bytes.len() % OPTIONS.len()].iter();
        let options = options.fold(Options::default(), |options, (name, value)| options.with(name, value).unwrap());
        if let Ok(pack) = pack("a.tga", bytes.into(), &options) {
            pack.to_zip().unwrap();
        }
    }
);
