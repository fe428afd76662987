//! The disk: reading inputs from it, and writing outputs without ever losing the user's work.

mod dropped;
mod files;
mod folder;
mod ledger;
mod lock;
mod out;
mod packs;
mod release;
mod share;
mod shop;
mod staged;
mod verdict;
mod zips;

pub use files::DiskFiles;
pub(crate) use out::{Mode, Out, Status};
pub(crate) use packs::{Form, update_games};
pub(crate) use release::{Output, Plan, Release, release};
