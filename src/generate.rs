//! Sheets and packs from code, for build scripts and tools.
//!
//! [`make`] turns a [`PackSpec`] and some [`Files`] into a [`Pack`]. It writes nothing, and every command goes through it.
//!
//! ```
//! use blobtile::generate::{Collision, DiskFiles, Engine, PackSpec, TerrainSpec, make};
//!
//! let spec = PackSpec::new("island")?
//!     .extrude(1)
//!     .engines(&[Engine::Godot])
//!     .terrain(TerrainSpec::new("templates/art/water.rpgmaker-a2.png"))
//!     .terrain(TerrainSpec::new("templates/art/dirt.minitiles.png").over("water").collision(Collision::Outline));
//! let pack = make(&spec, &DiskFiles)?;
//!
//! for input in pack.inputs() {
//!     println!("cargo::rerun-if-changed={}", input.display());
//! }
//! for note in pack.notes() {
//!     println!("cargo::warning={}", note.message());
//! }
//! for sheet in pack.sheets() {
//!     let size = sheet.size();
//!     assert_eq!(sheet.pixels().len() as u32, 4 * size.width * size.height);
//!     assert_eq!(sheet.tiles().count(), 47);
//! }
//! assert!(pack.file("godot/island.tres").is_some());
//! # Ok::<(), blobtile::Error>(())
//! ```
//!
//! [`pack`], [`sheets`] and [`build`] are its short forms, for one file or one manifest.
//!
//! ```
//! use blobtile::generate::{Options, pack};
//!
//! let file = "templates/art/dirt.minitiles.png";
//! let options = Options::default().extrude(1).with("engines", "godot")?;
//! let pack = pack(file, std::fs::read(file)?, &options)?;
//! assert!(pack.to_zip()?.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Result, joined};
pub use crate::disk::DiskFiles;
use crate::disk::{Form, Out, Plan, release};
pub use crate::drawing::{Datum, Polygon, Projection};
pub use crate::export::Engine;
pub use crate::input::{FileKind, Files, MemoryFiles};
pub use crate::map::file::MapFile;
pub use crate::map::sample::Sample;
#[cfg(feature = "studio")]
pub use crate::pipeline::Finding;
pub use crate::pipeline::{Composition, Pack, compose, make};
pub use crate::raster::{Colour, Rect, Size};
pub use crate::sheet::{Sheet, SheetTile};
pub use crate::spec::{Manifest, Options, PackSpec, TerrainSpec};
pub use crate::tileset::{Collision, Occluder};

/// The pack that `blobtile pack` would make of a file. `file_name` gives its name, and perhaps its layout.
pub fn pack(file_name: impl AsRef<Path>, bytes: Vec<u8>, options: &Options) -> Result<Pack> {
    let path = file_name.as_ref();
    make(&PackSpec::of_file(path, options)?, &Given { path, bytes })
}

/// The file names and PNG bytes that `blobtile sheet` would make of a file: one, or more for a whole RPG Maker sheet.
pub fn sheets(file_name: impl AsRef<Path>, bytes: Vec<u8>, options: &Options) -> Result<Vec<(String, Vec<u8>)>> {
    let path = file_name.as_ref();
    let sheets = compose(&PackSpec::of_file(path, options)?, &Given { path, bytes })?.sheets()?;
    Ok(sheets.into_iter().flat_map(Sheet::into_files).collect())
}

/// Does what `blobtile build MANIFEST -o OUT` does, and returns the paths of the outputs.
pub fn build(manifest: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let manifest = Manifest::read(manifest, &DiskFiles)?;
    let out = Out::new(out.as_ref(), false, manifest.packs.iter().flat_map(PackSpec::inputs));
    let built = release(&manifest, &out, Plan { form: Form::Zip, prunes: false }, &|| ()).map_err(joined)?;
    Ok(built.packs.into_iter().chain(built.indexes).map(|output| output.path).collect())
}

/// The disk, with the contents of one file given.
struct Given<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
}

impl Files for Given<'_> {
    fn read(&self, path: &Path) -> io::Result<Cow<'_, [u8]>> {
        if path == self.path { Ok(Cow::Borrowed(&self.bytes)) } else { DiskFiles.read(path) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.list(folder)
    }

    fn folders(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.folders(folder)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        if path == self.path { Ok(FileKind::File) } else { DiskFiles.kind(path) }
    }
}
