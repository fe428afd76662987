//! The disk: reading inputs from it, and writing outputs without ever losing the user's work.

mod files;
mod folder;
mod lock;
mod out;
mod release;

pub use files::DiskFiles;
pub(crate) use out::Out;
pub(crate) use release::{Mode, Status, release};
