//! The whole way from a tileset's bytes to a pack. Its files are in memory, so no path in it leads to the disk.

use blobtile::generate::{MemoryFiles, Options, PackSpec, make};

pub fn import(file_name: &str, bytes: &[u8]) {
    let files = MemoryFiles::from_iter([
        (file_name, bytes),
        ("project.godot", b""),
        ("a.png", include_bytes!("../../templates/art/pipes.edge16.png")),
        ("b.png", include_bytes!("../../templates/art/dirt.minitiles.png")),
    ]);
    let _ = make(&PackSpec::of_file(file_name, &Options::default()).unwrap(), &files);
}
