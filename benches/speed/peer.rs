//! `peer ART OUT` runs the `autotiler` crate on a file, or on each file in a folder.

use std::error::Error;
use std::fs;
use std::path::PathBuf;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [art, out] = &arguments[..] else { return Err("usage: peer ART OUT".into()) };
    let files = match fs::read_dir(art) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect::<Result<_, std::io::Error>>()?,
        Err(_) => vec![art.clone()],
    };
    fs::create_dir_all(out)?;
    for file in files {
        autotiler::build_from_file(&file, &out.join(file.file_name().ok_or("a file has no name")?))?;
    }
    Ok(())
}
