//! Blob autotiles: the rules, maps that follow them, and sheets and engine files made from a few drawn pieces.
//!
//! A game needs only [`AutotileMap`], with a [`Layout`] to turn its cells into tiles of a sheet. That much, and
//! [Wang tiles](fill_wang), come with `default-features = false` and need no picture library.
//!
//! ```
//! use blobtile::{AutotileMap, Layout};
//!
//! const GRASS: u8 = 1;
//!
//! // Any layout of a pack works here: "edge16" and "dual-grid" too.
//! let sheet = Layout::built_in("blob")?.lookup()?;
//! let mut map = AutotileMap::new(64, 64);
//! map.fill(10..20, 10..20, GRASS);
//! for tile in map.drain_tiles(&sheet) {
//!     // Draw the sheet's tile `tile.index(GRASS)` at (tile.x, tile.y), or clear that place if it is `None`.
//! #   assert!(tile.index(GRASS).is_some());
//! }
//! # Ok::<(), blobtile::Error>(())
//! ```
//!
//! The `generate` feature adds the module of that name, which makes sheets and packs in build scripts. `studio` adds
//! what the web page needs, and the default feature, `cli`, adds the command.

// Each smaller feature set leaves out the callers of a few shared functions; the default build finds dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, unreachable_pub))]

mod autotile;
mod diagnostic;
mod layout;
mod map;

pub use autotile::{
    Blob, Corner, Direction, Mask, Meeting, NoTiling, QuarterKind, Side, Sides, Transform, WangTile, bitmask_to_cell,
    fill_wang,
};
pub use diagnostic::{Diagnostic, Error, Remedy};
pub use layout::{Layout, Lookup, Matching};
pub use map::{AutotileMap, Change, EMPTY, Outside, TileChange};

#[cfg(feature = "generate")]
mod disk;
#[cfg(feature = "generate")]
mod drawing;
#[cfg(feature = "generate")]
mod export;
#[cfg(feature = "generate")]
pub mod generate;
#[cfg(feature = "generate")]
mod import;
#[cfg(feature = "generate")]
mod input;
#[cfg(feature = "generate")]
mod measure;
#[cfg(feature = "generate")]
mod name;
#[cfg(feature = "generate")]
mod parallel;
#[cfg(feature = "generate")]
mod pipeline;
#[cfg(feature = "generate")]
mod raster;
#[cfg(feature = "generate")]
mod seal;
#[cfg(feature = "generate")]
mod sheet;
#[cfg(feature = "generate")]
mod spec;
#[cfg(feature = "generate")]
mod text;
#[cfg(feature = "generate")]
mod tileset;
#[cfg(feature = "generate")]
mod tres;
#[cfg(feature = "generate")]
mod update;

#[cfg(feature = "studio")]
mod check;
#[cfg(feature = "studio")]
mod render;
#[cfg(feature = "studio")]
mod starter;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod studio;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(doctest)]
#[doc = include_str!("../docs/maps.md")]
struct MapsPage;
