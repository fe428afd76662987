//! Sheets and packs from code, for build scripts.
//!
//! ```
//! use blobtile::generate::{Options, pack};
//!
//! let file = "templates/art/dirt.minitiles.png";
//! let options = Options::default().with("extrude", "1")?.with("engines", "godot")?;
//! let pack = pack(file, std::fs::read(file)?, &options)?;
//! assert!(pack.file("godot/dirt.tres").is_some());
//! assert!(pack.to_zip()?.starts_with(b"PK"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
pub use crate::map::file::MapFile;
pub use crate::pack::Pack;
pub use crate::project::Options;
use crate::project::{Manifest, Mode, Out, Plan, release};

/// The pack that `blobtile pack` would make of a file. `file_name` gives its name, and perhaps its layout.
pub fn pack(file_name: impl AsRef<Path>, bytes: Vec<u8>, options: &Options) -> Result<Pack> {
    Ok(Plan::in_memory(file_name.as_ref(), bytes, options)?.pack().map_err(joined)?.value)
}

/// The file names and PNG bytes that `blobtile sheet` would make of a file: one, or more for a whole RPG Maker sheet.
pub fn sheets(file_name: impl AsRef<Path>, bytes: Vec<u8>, options: &Options) -> Result<Vec<(String, Vec<u8>)>> {
    Ok(Plan::in_memory(file_name.as_ref(), bytes, options)?.sheets().map_err(joined)?.value)
}

/// Does what `blobtile build MANIFEST -o OUT` does, and returns the paths of the outputs.
pub fn build(manifest: impl AsRef<Path>, out: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let manifest = Manifest::read(manifest.as_ref(), &[]).map_err(joined)?;
    let out = Out::new(out.as_ref(), false, manifest.plans.iter().flat_map(Plan::inputs));
    Ok(release(&manifest, &out, Mode::Write, &|| ())
        .map_err(joined)?
        .value
        .into_iter()
        .map(|output| output.path)
        .collect())
}

fn joined(errors: Vec<Error>) -> Error {
    Error::new(errors.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"))
}
