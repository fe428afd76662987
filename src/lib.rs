//! Blob autotiles: the rules, maps that follow them, and sheets and engine files made from a few drawn pieces.
//!
//! A game needs only [`AutotileMap`], with a [`Layout`] to turn its tiles into cells of a sheet. That much, and
//! [Wang tiles](fill_wang), come with `default-features = false` and need no picture library.
//!
//! ```
//! use blobtile::{AutotileMap, Layout};
//!
//! let sheet = Layout::built_in("blob")?.lookup()?;
//! let mut map = AutotileMap::new(64, 64);
//! map.fill(10..20, 10..20, 1);
//! for change in map.drain_changes() {
//!     let cell = change.blob.map(|blob| sheet.index(blob.mask()));
//!     // Draw that cell of the sheet at (change.x, change.y), or clear the place.
//! #   assert!(cell.is_some());
//! }
//! # Ok::<(), blobtile::Error>(())
//! ```
//!
//! The `generate` feature adds the module of that name, which makes sheets and packs in build scripts. The default
//! feature, `cli`, adds the command.

// Each smaller feature set leaves out the callers of a few shared functions; the default build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod autotile;
mod error;
mod layout;
mod map;

pub use autotile::{
    Blob, Corner, Direction, Mask, NoTiling, QuarterKind, Side, Sides, Transform, WangTile, bitmask_to_cell, fill_wang,
};
pub use error::Error;
pub use layout::{Layout, Lookup, Matching};
pub use map::{AutotileMap, Change, EMPTY, Outside};

#[cfg(feature = "generate")]
mod collision;
#[cfg(feature = "generate")]
mod compose;
#[cfg(feature = "generate")]
mod export;
#[cfg(feature = "generate")]
pub mod generate;
#[cfg(feature = "generate")]
mod measure;
#[cfg(feature = "generate")]
mod mosaic;
#[cfg(feature = "generate")]
mod name;
#[cfg(feature = "generate")]
mod pack;
#[cfg(feature = "generate")]
mod parallel;
#[cfg(feature = "generate")]
mod project;
#[cfg(feature = "generate")]
mod raster;
#[cfg(feature = "generate")]
mod recolor;
#[cfg(feature = "generate")]
mod seal;
#[cfg(feature = "generate")]
mod sheet;
#[cfg(feature = "generate")]
mod source;
#[cfg(feature = "generate")]
mod text;
#[cfg(feature = "generate")]
mod tileset;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod lint;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod serve;
#[cfg(feature = "cli")]
mod starter;

#[cfg(doctest)]
#[doc = include_str!("../docs/maps.md")]
struct MapsPage;
