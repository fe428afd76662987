//! Which cell of a sheet each neighbourhood draws.

use super::{Layout, Unit};
use crate::autotile::Mask;
use crate::error::{Result, error};

/// Which neighbours decide a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Matching {
    /// Sides and corners: 47 tiles.
    Blob,
    /// Sides alone: 16 tiles.
    Sides,
    /// The four map cells that meet under a tile of the dual grid: 16 tiles.
    Corners,
}

impl Matching {
    /// The bits of a mask that count.
    pub(crate) fn pattern(self, mask: Mask) -> Mask {
        match self {
            Self::Blob => mask.reduce().mask(),
            Self::Sides => Mask(mask.0 & Mask::SIDES),
            Self::Corners => Mask(mask.0 & !Mask::SIDES),
        }
    }
}

/// A layout's table from raw masks to cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lookup {
    pub(crate) matching: Matching,
    pub(crate) cells: [u16; 256],
}

impl Lookup {
    pub(super) fn of(layout: &Layout) -> Result<Self> {
        let kinds: &[Matching] = match layout.unit {
            Unit::Tiles => &[Matching::Blob, Matching::Sides],
            Unit::Corners => &[Matching::Corners],
            Unit::Quarters(_) => &[],
        };
        kinds.iter().find_map(|&matching| Self::by(matching, layout)).ok_or_else(|| {
            error!(
                "{} cannot draw every neighbourhood: that takes all 47 tiles, all 16 side patterns or a whole dual grid, as in blob, edge16 and dual-grid",
                layout.name()
            )
        })
    }

    /// Of the tiles with one pattern, the fullest is taken, and then the first.
    fn by(matching: Matching, layout: &Layout) -> Option<Self> {
        let mut best: [Option<(Mask, u16)>; 256] = [None; 256];
        for (index, mask) in (0..).zip(&layout.cells).filter_map(|(index, cell)| Some((index, cell.mask()?))) {
            let best = &mut best[matching.pattern(mask).0 as usize];
            if best.is_none_or(|(held, _)| mask.0.count_ones() > held.0.count_ones()) {
                *best = Some((mask, index));
            }
        }
        let mut cells = [0; 256];
        for raw in Mask::all() {
            cells[raw.0 as usize] = best[matching.pattern(raw).0 as usize]?.1;
        }
        Some(Self { matching, cells })
    }

    /// Which neighbours it looks at.
    pub fn matching(&self) -> Matching {
        self.matching
    }

    /// The cell that a raw mask draws, counted in reading order.
    pub fn index(&self, raw: Mask) -> u32 {
        self.cells[raw.0 as usize].into()
    }

    /// The columns and rows of tiles that cover a map: one more of each for a dual grid.
    pub fn grid_size(&self, width: u32, height: u32) -> (u32, u32) {
        let extra = u32::from(self.matching == Matching::Corners);
        (width + extra, height + extra)
    }

    /// Each cell that is ever drawn, with the pattern that draws it, by index.
    pub(crate) fn tiles(&self) -> Vec<(u32, Mask)> {
        let patterns = Mask::all().filter(|&mask| self.matching.pattern(mask) == mask);
        let mut tiles: Vec<_> = patterns.map(|pattern| (self.index(pattern), pattern)).collect();
        tiles.sort_unstable();
        tiles
    }
}
