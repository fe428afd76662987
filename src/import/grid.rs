//! Where a layout's cells lie in a picture, or why they do not fit it.

use crate::diagnostic::{Error, Result, error};
use crate::drawing::{Cut, MAX_BLOCKS, checked_tile};
use crate::layout::{Derive, Layout};
use crate::raster::{Art, Rect, Size};

/// What the user has said about how the art is arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slicing {
    pub(crate) tile_size: Option<Size>,
    pub(crate) cut: Option<(u32, u32)>,
    pub(crate) crop: Option<Rect>,
    /// The column and row of tiles at which the block starts. [`placed`](Self::placed) turns it into a crop.
    pub(crate) at: Option<(u32, u32)>,
    pub(crate) gap: u32,
    pub(crate) frames: Option<u32>,
    pub(crate) variants: Option<u32>,
}

impl Slicing {
    /// The part of the picture to read.
    pub(crate) fn area(&self, art: &Art) -> Result<Rect> {
        match self.crop {
            Some(Rect { x, y, size }) if !size.at(x, y).fits_in(art.size()) => {
                Err(error!("the crop of {size} at {x},{y} reaches outside the picture, which is {}", art.size())
                    .blaming("crop"))
            }
            crop => Ok(crop.unwrap_or(art.size().at(0, 0))),
        }
    }

    /// The same slicing with a crop in place of `at`, for something that is so many tiles wide and high.
    pub(super) fn placed(&self, name: &str, tiles: (u32, u32), art: &Art) -> Result<Self> {
        self.placed_in_halves(name, tiles, 1, art)
    }

    /// The same for a layout, with all its frames and variants.
    pub(super) fn placed_for(&self, layout: &Layout, art: &Art) -> Result<Self> {
        let (across, down) = self.blocks(art)?;
        let cells = (layout.columns() * across, layout.rows() * down);
        self.placed_in_halves(layout.name(), cells, 1 + u32::from(layout.holds_quarters()), art)
    }

    /// `halves` is how many cells make a tile's side.
    fn placed_in_halves(&self, name: &str, cells: (u32, u32), halves: u32, art: &Art) -> Result<Self> {
        let Some((column, row)) = self.at else { return Ok(*self) };
        let (tile, area) = (self.tile_for_at()?, self.area(art)?);
        let span = |first: u32, side: u32, cells: u32| {
            let step = |side: u32| u64::from(side) + u64::from(self.gap);
            let length = (u64::from(cells) * step(side / halves)).saturating_sub(self.gap.into());
            (u64::from(first).saturating_mul(step(side)), length)
        };
        let ((x, width), (y, height)) = (span(column, tile.width, cells.0), span(row, tile.height, cells.1));
        if x.saturating_add(width) > area.size.width.into() || y.saturating_add(height) > area.size.height.into() {
            let what = if self.crop.is_some() { "the crop" } else { "the picture" };
            return Err(error!(
                "{name} is {width}x{height}, so from column {column}, row {row} it reaches outside {what}, which is {}; columns and rows count from 0",
                area.size
            )
            .blaming("at"));
        }
        let crop = Size::new(width as u32, height as u32).at(area.x + x as u32, area.y + y as u32);
        Ok(Self { crop: Some(crop), at: None, ..*self })
    }

    pub(super) fn tile_for_at(&self) -> Result<Size> {
        self.tile_size.ok_or_else(|| error!("`at` counts tiles, so it needs `tile-size` too").blaming("at"))
    }

    /// Where a tile divides into quarters.
    pub(super) fn cut_of(&self, tile: Size) -> Result<Cut> {
        let cut = self.cut.map_or(Cut::middle(tile), |(x, y)| Cut { tile, x, y });
        if !(1..tile.width).contains(&cut.x) || !(1..tile.height).contains(&cut.y) {
            let (x, y, last_x, last_y) = (cut.x, cut.y, tile.width - 1, tile.height - 1);
            return Err(error!(
                "the cut {x},{y} is not inside a {tile} tile; it may run from 1,1 to {last_x},{last_y}"
            )
            .blaming("cut"));
        }
        Ok(cut)
    }

    /// How many blocks stand side by side, and how many below one another.
    pub(crate) fn blocks(&self, art: &Art) -> Result<(u32, u32)> {
        let across = match (art.frames.len() as u32, self.frames) {
            (1, frames) => frames.unwrap_or(1),
            (own, Some(frames)) if frames != own => {
                return Err(error!(
                    "the file has {own} frames of its own, but frames is {frames}; leave that option out"
                )
                .blaming("frames"));
            }
            _ => 1,
        };
        let (frames, variants) = (across * art.frames.len() as u32, self.variants.unwrap_or(1));
        if frames * variants > MAX_BLOCKS {
            return Err(error!("{frames} frames of {variants} variants are past the limit of {MAX_BLOCKS} blocks")
                .blaming("variants"));
        }
        Ok((across, variants))
    }
}

/// A layout laid over a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub(crate) area: Rect,
    pub(crate) cell: Size,
    pub(crate) gap: u32,
    pub(crate) cut: Cut,
    /// Blocks side by side, and below one another.
    pub(crate) blocks: (u32, u32),
}

impl Grid {
    pub(crate) fn fit(layout: &Layout, art: &Art, slicing: &Slicing) -> Result<Self> {
        let (area, blocks) = (slicing.area(art)?, slicing.blocks(art)?);
        let shape = Shape::of(layout, blocks, slicing.gap);
        let Some(cell) = shape.cell_in(area.size, slicing.tile_size) else {
            return Err(shape.misfit(area.size, slicing));
        };
        let tile =
            checked_tile((cell.width * shape.halves).into(), (cell.height * shape.halves).into(), "its tiles are")?;
        if layout.derive == Some(Derive::Rotate) && tile.width != tile.height {
            return Err(error!("{} turns what is drawn, so its tiles must be square, not {tile}", layout.name())
                .blaming("tile-size"));
        }
        if layout.has_whole_parts() && slicing.cut.is_some_and(|cut| cut != (tile.width / 2, tile.height / 2)) {
            let kind = if layout.holds_quarters() { "drawn in quarters" } else { "corner art, which is copied whole" };
            return Err(
                error!("`cut` divides blob tiles, but {} is {kind}; leave it out", layout.name()).blaming("cut")
            );
        }
        let cut = slicing.cut_of(tile)?;
        Ok(Self { area, cell, gap: slicing.gap, cut, blocks })
    }

    /// Where the top left block lies.
    pub(crate) fn first_block(&self, layout: &Layout) -> Rect {
        let last = self.cell_at(layout, layout.cells.len() - 1, (0, 0));
        let Rect { x, y, .. } = self.area;
        Size::new(last.x + last.size.width - x, last.y + last.size.height - y).at(x, y)
    }

    /// Where a cell of the layout lies in one block.
    pub(crate) fn cell_at(&self, layout: &Layout, index: usize, (across, down): (u32, u32)) -> Rect {
        let (column, row) = layout.position(index);
        let x = (across * layout.columns() + column) * (self.cell.width + self.gap);
        let y = (down * layout.rows() + row) * (self.cell.height + self.gap);
        self.cell.at(self.area.x + x, self.area.y + y)
    }
}

/// A number of cells across and down, whatever their size.
pub(super) struct Shape<'a> {
    name: &'a str,
    columns: u64,
    rows: u64,
    blocks: (u32, u32),
    gap: u64,
    /// How many cells make a tile's side.
    halves: u32,
}

impl<'a> Shape<'a> {
    pub(super) fn of_tiles(name: &'a str, (columns, rows): (u32, u32), gap: u32) -> Self {
        Self { name, columns: columns.into(), rows: rows.into(), blocks: (1, 1), gap: gap.into(), halves: 1 }
    }

    pub(super) fn of(layout: &'a Layout, blocks: (u32, u32), gap: u32) -> Self {
        let cells = (layout.columns() * blocks.0, layout.rows() * blocks.1);
        Self { blocks, halves: 1 + u32::from(layout.holds_quarters()), ..Self::of_tiles(layout.name(), cells, gap) }
    }

    /// The size of cells that fill the picture exactly, square or not.
    pub(super) fn any_cell_in(&self, size: Size) -> Option<Size> {
        let side = |length: u32, count: u64| {
            let padded = u64::from(length) + self.gap;
            (padded.is_multiple_of(count) && padded / count > self.gap).then(|| (padded / count - self.gap) as u32)
        };
        Some(Size::new(side(size.width, self.columns)?, side(size.height, self.rows)?))
    }

    pub(super) fn cell_in(&self, size: Size, tile: Option<Size>) -> Option<Size> {
        self.any_cell_in(size).filter(|cell| match tile {
            Some(tile) => cell.times(self.halves, self.halves) == tile,
            None => cell.width == cell.height,
        })
    }

    /// The tile, if cells that are not square fill the picture.
    pub(super) fn stretched_tile_in(&self, size: Size) -> Option<Size> {
        // A tile that is a pixel from square is a slip of the canvas, not a design.
        let cell = self.any_cell_in(size).filter(|cell| cell.width.abs_diff(cell.height) > 1)?;
        Some(cell.times(self.halves, self.halves))
    }

    /// The size of a picture with such cells.
    fn size_with(&self, width: u64, height: u64) -> String {
        format!("{}x{}", self.columns * (width + self.gap) - self.gap, self.rows * (height + self.gap) - self.gap)
    }

    pub(super) fn misfit(&self, size: Size, slicing: &Slicing) -> Error {
        let what = if slicing.crop.is_some() { "the crop" } else { "the picture" };
        let unit = if self.halves == 1 { "tiles" } else { "quarters" };
        let extras = [
            (self.blocks.0 > 1, self.blocks.0.into(), "frames"),
            (self.blocks.1 > 1, self.blocks.1.into(), "variants"),
            (self.gap > 0, self.gap, "px gaps"),
        ];
        let extras: Vec<_> =
            extras.iter().filter(|extra| extra.0).map(|(_, number, of)| format!("{number} {of}")).collect();
        let with = if extras.is_empty() { String::new() } else { format!(" with {}", extras.join(" and ")) };
        let Self { name, columns, rows, halves, .. } = *self;
        match slicing.tile_size {
            Some(tile) if tile.width % halves != 0 || tile.height % halves != 0 => {
                error!("{name} is drawn in quarters, so its tiles have even sides, not {tile}").blaming("tile-size")
            }
            Some(tile) => {
                let wanted = self.size_with((tile.width / halves).into(), (tile.height / halves).into());
                error!("{what} is {size}, but {name}{with} is {wanted} when its tiles are {tile}").blaming("tile-size")
            }
            None => {
                let side = |length: u32, count: u64| {
                    ((u64::from(length) + self.gap + count / 2) / count).saturating_sub(self.gap).max(1)
                };
                let mut nearest = [side(size.width, columns), side(size.height, rows)]
                    .map(|side| self.size_with(side, side))
                    .to_vec();
                nearest.dedup();
                let nearest = if nearest.len() == 1 {
                    format!("size is {}", nearest[0])
                } else {
                    format!("sizes are {}", nearest.join(" and "))
                };
                error!("{what} is {size}, but {name}{with} is {columns}x{rows} square {unit}; the nearest {nearest}")
            }
        }
    }
}
