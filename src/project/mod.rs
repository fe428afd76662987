//! Options, manifests, and the disk: what to make, from which files, and how it is written.

mod files;
mod folder;
mod lock;
mod make;
mod manifest;
mod options;
mod out;
mod plan;
mod reading;
mod release;
mod value;
mod wording;

pub(crate) use files::{folder_of, has_extension, read_file};
pub(crate) use make::{Finished, Made};
pub(crate) use manifest::{Manifest, schema};
pub use options::Options;
pub(crate) use out::Out;
pub(crate) use plan::{Plan, Source, layout_named};
pub(crate) use reading::{Reading, load};
pub(crate) use release::{Mode, Status, release};
pub(crate) use value::{TileSize, Value};
pub(crate) use wording::{Invocation, path_word};
