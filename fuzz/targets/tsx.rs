//! Tiled's tilesets.
#![no_main]

mod tileset;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| tileset::import("a.tsx", bytes));
