//! Art to start from.

mod fill;
mod guide;
mod silhouette;

use rustc_hash::FxHashMap;

pub(crate) use silhouette::Style;

use crate::autotile::{Corner, QuarterKind};
use crate::check;
use crate::diagnostic::{Result, error};
use crate::drawing::Cut;
use crate::drawing::Drawing;
use crate::import::{Grid, Slicing};
use crate::layout::{AnyLayout, Atlas, Block, Cell, Derive, Layout, Unit};
use crate::raster::{Art, Picture, Size};
use fill::Reuse;
use silhouette::Silhouette;

const DEFAULT_SIDE: u32 = 16;
/// A texture gives tiles of its own size within these bounds.
const LEAST_SIDE: u32 = 8;
const MOST_SIDE: u32 = 256;

/// Art in a layout, which tiles as it is.
pub(crate) struct Starter {
    pub(crate) art: Picture,
    pub(crate) guide: Picture,
    pub(crate) tile: Size,
    pub(crate) notes: Vec<String>,
}

/// What the tiles are made of.
struct Material<'a> {
    tile: Size,
    texture: Option<&'a Picture>,
    reuse: Reuse,
    style: Style,
}

impl Starter {
    /// Fills the terrain with a seamless texture, or with a placeholder if there is none.
    pub(crate) fn new(layout: &AnyLayout, tile: Option<Size>, texture: Option<&Picture>, style: Style) -> Result<Self> {
        let reuse = Reuse::of(layout);
        let side = texture.map_or(DEFAULT_SIDE, |texture| side_for(texture.size(), reuse));
        let material = Material { tile: tile.unwrap_or(Size::new(side, side)), texture, reuse, style };
        let (art, guide) = match layout {
            AnyLayout::Block(layout) => {
                let art = material.block(layout, 0)?;
                let guide = guide::of_block(layout, &art, material.tile)?;
                (art, guide)
            }
            AnyLayout::Atlas(atlas) => {
                let art = material.sheet(atlas)?;
                let guide = guide::of_sheet(atlas, &art, material.tile)?;
                (art, guide)
            }
        };
        Ok(Self { art, guide, tile: material.tile, notes: material.notes(layout.name())? })
    }
}

/// The tile size at which a texture keeps its pixels, if that is a likely one.
fn side_for(texture: Size, reuse: Reuse) -> u32 {
    match texture.width.max(texture.height) * reuse.repeats() {
        side @ ..LEAST_SIDE => DEFAULT_SIDE.next_multiple_of(side),
        side => side.min(MOST_SIDE),
    }
}

impl Material<'_> {
    fn sheet(&self, atlas: &Atlas) -> Result<Picture> {
        let mut sheet = blank(self.tile, atlas.size.0, atlas.size.1)?;
        for (number, block) in atlas.blocks.iter().enumerate() {
            // Blocks that share cells must look alike.
            let is_shared = |other: &&Block| {
                (0..block.layout.cells.len()).any(|cell| block.is_elsewhere(cell))
                    && other.layout.name() == block.layout.name()
            };
            let art =
                self.block(&block.layout, atlas.blocks.iter().position(|other| is_shared(&other)).unwrap_or(number))?;
            for (cell, frame) in
                (0..block.layout.cells.len()).flat_map(|cell| (0..block.frames.len()).map(move |frame| (cell, frame)))
            {
                let in_pixels =
                    |(column, row): (u32, u32)| self.tile.at(column * self.tile.width, row * self.tile.height);
                let place = in_pixels(block.tile_at(cell, frame));
                if !block.is_elsewhere(cell) || sheet.is_blank_in(place) {
                    sheet.paste(&art.crop(in_pixels(block.layout.position(cell))), place.x, place.y);
                }
            }
        }
        Ok(sheet)
    }

    /// One terrain. Placeholders of different numbers differ in colour.
    fn block(&self, layout: &Layout, number: usize) -> Result<Picture> {
        let has_inner_corners = layout.recipe()?.parts.iter().any(|part| part.kind == QuarterKind::Inner);
        let cell = self.cell(layout)?;
        let silhouette = Silhouette::new(self.style, self.tile, has_inner_corners)?;
        let mut art = blank(cell, layout.columns(), layout.rows())?;
        let fill = self.reuse.fill(self.tile, |size| match self.texture {
            Some(texture) => fill::fitted(texture, size),
            None => fill::placeholder(size, number),
        });
        let is_lit = !matches!(layout.unit, Unit::Quarters(Some(_)));
        let mut quarters = FxHashMap::default();
        for (index, &content) in layout.cells.iter().enumerate() {
            let (column, row) = layout.position(index);
            for (corner, kind) in quarters_in(content) {
                let quarter =
                    quarters.entry((corner, kind)).or_insert_with(|| silhouette.quarter(&fill, corner, kind, is_lit));
                let within = if layout.holds_quarters() { cell.at(0, 0) } else { Cut::middle(cell).quarter(corner) };
                art.paste(quarter, column * cell.width + within.x, row * cell.height + within.y);
            }
        }
        Ok(art)
    }

    /// The size of the layout's cells.
    fn cell(&self, layout: &Layout) -> Result<Size> {
        let (name, tile) = (layout.name(), self.tile);
        match layout.unit {
            Unit::Quarters(_) if tile.width % 2 + tile.height % 2 > 0 => {
                Err(error!("{name} is drawn in quarters, so `tile-size` must have even sides, not {tile}"))
            }
            Unit::Quarters(Some(Derive::Rotate)) if tile.width != tile.height => {
                Err(error!("{name} turns its quarters, so `tile-size` must be square, not {tile}"))
            }
            Unit::Quarters(_) => Ok(Size::new(tile.width / 2, tile.height / 2)),
            Unit::Tiles | Unit::Corners => Ok(tile),
        }
    }

    /// What became of the texture.
    fn notes(&self, layout: &str) -> Result<Vec<String>> {
        let Some(texture) = self.texture else { return Ok(Vec::new()) };
        let (own, repeats) = (texture.size(), self.reuse.repeats());
        let period = Size::new(self.tile.width / repeats, self.tile.height / repeats);
        let is_whole = period.width.is_multiple_of(own.width) && period.height.is_multiple_of(own.height);
        let notes = [
            (!is_whole).then(|| format!("the texture is {own}, and was scaled to repeat every {period}")),
            match self.reuse {
                Reuse::Never => None,
                Reuse::Repeated => Some(format!(
                    "{layout} reuses its quarters, so the texture fills each of them; minitiles gives it a whole tile"
                )),
                Reuse::Turned => Some(format!(
                    "{layout} turns its quarters, so the texture was made symmetric; minitiles keeps it as it is"
                )),
            },
            (self.reuse == Reuse::Never && self.has_seams()?)
                .then(|| "the texture does not seem to be seamless; `blobtile check` shows where".into()),
        ];
        Ok(notes.into_iter().flatten().collect())
    }

    fn has_seams(&self) -> Result<bool> {
        let layout = Layout::built_in("minitiles")?;
        let art = Art::still(self.block(&layout, 0)?);
        let grid = Grid::fit(&layout, &art, &Slicing { tile_size: Some(self.tile), ..Slicing::default() })?;
        Ok(!check::findings(&Drawing::new(&grid.region(&layout, &art), std::slice::from_ref(&art))?, &art).is_empty())
    }
}

fn blank(cell: Size, columns: u32, rows: u32) -> Result<Picture> {
    let (width, height) = (u64::from(cell.width) * u64::from(columns), u64::from(cell.height) * u64::from(rows));
    let size = Size::checked(width, height, "the art would be");
    size.map(Picture::blank).map_err(|error| error!("{error}; choose a smaller `tile-size`"))
}

/// The quarters that are drawn in a cell. One that serves several corners is drawn as the first.
fn quarters_in(cell: Cell) -> Vec<(Corner, QuarterKind)> {
    match cell {
        Cell::Tile(blob) => Corner::ALL.map(|corner| (corner, blob.mask().quarter(corner))).into(),
        Cell::Quarter(serves, kind) => Corner::ALL
            .into_iter()
            .filter(|&corner| serves[corner as usize])
            .take(1)
            .map(|corner| (corner, kind))
            .collect(),
        Cell::Unused | Cell::Dual(_) => Vec::new(),
    }
}
