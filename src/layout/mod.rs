//! Layouts: grids that say what each cell of a picture holds.

mod atlas;
mod built_in;
mod file;
mod lookup;
mod recipe;

use std::sync::{Arc, OnceLock};

pub(crate) use atlas::{Atlas, Block};
pub use lookup::{Lookup, Matching};
pub(crate) use recipe::{Part, Recipe, nearest_tile};

use crate::autotile::{Blob, Corner, Mask, QuarterKind};
use crate::diagnostic::{Result, error};

/// What one cell of a layout holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Unused,
    Tile(Blob),
    /// A quarter, with a flag for each of [`Corner::ALL`] that it serves.
    Quarter([bool; 4], QuarterKind),
    /// A tile of the dual grid, with the diagonal bits of the map cells that are terrain.
    Dual(Mask),
}

impl Cell {
    /// The mask of a whole tile.
    pub(crate) fn mask(self) -> Option<Mask> {
        match self {
            Self::Tile(blob) => Some(blob.mask()),
            Self::Dual(corners) => Some(corners),
            Self::Unused | Self::Quarter(..) => None,
        }
    }

    /// As a layout file spells it.
    pub(crate) fn label(self) -> String {
        let Self::Quarter(serves, kind) = self else {
            return self.mask().map_or(".".into(), |mask| mask.0.to_string());
        };
        let corners: Vec<_> = Corner::ALL.iter().filter(|&&c| serves[c as usize]).map(|c| format!("{c:?}")).collect();
        format!("{} {}", corners.join("+"), kind.key())
    }
}

/// What all the cells of a layout are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Tiles,
    Quarters(Option<Derive>),
    Corners,
}

/// How the quarters that are not drawn follow from those that are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Derive {
    Mirror,
    Rotate,
}

/// A grid that says which tile or quarter each cell of a picture holds.
///
/// ```
/// use blobtile::{Layout, Mask};
///
/// let layout = Layout::built_in("blob")?;
/// assert_eq!((layout.columns(), layout.rows()), (12, 4));
/// assert_eq!(layout.lookup()?.index(Mask(255)), 46);
/// # Ok::<(), blobtile::Error>(())
/// ```
#[derive(Debug)]
pub struct Layout {
    name: String,
    pub(crate) about: String,
    pub(crate) unit: Unit,
    columns: u32,
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    recipe: OnceLock<Result<Recipe>>,
}

impl Layout {
    /// One of the layouts that `blobtile layouts` lists.
    pub fn built_in(name: &str) -> Result<Arc<Self>> {
        match AnyLayout::built_in(name)? {
            AnyLayout::Block(layout) => Ok(layout),
            AnyLayout::Atlas(_) => Err(error!("{name} is a sheet of many terrains, which can be read but not written")),
        }
    }

    /// Reads the text of a layout file.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        file::parse(name, text)
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width in cells.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// Its height in cells.
    pub fn rows(&self) -> u32 {
        self.cells.len() as u32 / self.columns
    }

    /// Which cell each neighbourhood draws. Fails unless the layout serves them all.
    pub fn lookup(&self) -> Result<Lookup> {
        Lookup::of(self)
    }

    /// Where each quarter of the 47 tiles comes from. Fails unless the layout can supply them all.
    pub(crate) fn recipe(&self) -> Result<&Recipe> {
        self.recipe.get_or_init(|| Recipe::of(self)).as_ref().map_err(Clone::clone)
    }

    pub(crate) fn holds_quarters(&self) -> bool {
        matches!(self.unit, Unit::Quarters(_))
    }

    /// The column and row of a cell.
    pub(crate) fn position(&self, index: usize) -> (u32, u32) {
        (index as u32 % self.columns, index as u32 / self.columns)
    }
}

/// Whatever art can be drawn in.
#[derive(Clone, Debug)]
pub(crate) enum AnyLayout {
    /// One terrain.
    Block(Arc<Layout>),
    /// Many terrains, each in a block of its own.
    Atlas(&'static Atlas),
}

impl AnyLayout {
    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Block(layout) => layout.name(),
            Self::Atlas(atlas) => atlas.name,
        }
    }
}
