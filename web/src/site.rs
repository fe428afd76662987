//! Writes the studio's site around its WebAssembly. Usage: site FILE.wasm DIR

#[path = "../../src/export/preview/join.rs"]
mod join;
#[path = "../../src/export/preview/sources.rs"]
#[expect(dead_code, reason = "a pack's own page is no part of the site")]
mod sources;

use std::io::{self, Write};
use std::path::PathBuf;
use std::{env, fs};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::GzEncoder;
use sources::studio_page;

fn main() -> io::Result<()> {
    let [wasm, folder] = &env::args_os().skip(1).map(PathBuf::from).collect::<Vec<_>>()[..] else {
        return Err(io::Error::other("give the WebAssembly file and the folder for the site"));
    };
    let program = fs::read(wasm)?;
    fs::create_dir_all(folder)?;

    // A browser that keeps an older program must not pair it with a newer page.
    let mut checksum = flate2::Crc::new();
    checksum.update(&program);
    let beside =
        format!(r#"<script type="text/plain" id="program" data-src="blobtile.wasm?{:08x}"></script>"#, checksum.sum());
    fs::write(folder.join("blobtile.wasm"), &program)?;
    fs::write(folder.join("index.html"), studio_page("'self'", Some(&beside)))?;

    let mut compressed = GzEncoder::new(Vec::new(), Compression::best());
    compressed.write_all(&program)?;
    let within =
        format!(r#"<script type="text/plain" id="program">{}</script>"#, BASE64_STANDARD.encode(compressed.finish()?));
    fs::write(folder.join("blobtile.html"), studio_page("'none'", Some(&within)))
}
