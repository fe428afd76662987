//! The middle model: 47 tiles for each variant and frame, with everything about their source resolved.

use crate::autotile::{Blob, Corner, Mask};
use crate::error::{Result, error};
use crate::layout::{Cell, Layout, Unit};
use crate::raster::{Palette, Picture, Rect, Size};

const TILE_SIDES: std::ops::RangeInclusive<u64> = 2..=1024;

/// A tile as four places in [`Tileset::pieces`], by corner. `None` is transparent.
pub(crate) type Tile = [Option<u32>; 4];

/// A tile's size, and where it divides into quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    pub(crate) tile: Size,
    pub(crate) x: u32,
    pub(crate) y: u32,
}

impl Cut {
    /// An odd pixel goes east and south.
    pub(crate) fn middle(tile: Size) -> Self {
        Self { tile, x: tile.width / 2, y: tile.height / 2 }
    }

    /// Where a quarter lies in its tile.
    pub(crate) fn quarter(self, corner: Corner) -> Rect {
        let span = |far: bool, cut: u32, whole: u32| if far { (cut, whole - cut) } else { (0, cut) };
        let (x, width) = span(corner.is_east(), self.x, self.tile.width);
        let (y, height) = span(corner.is_south(), self.y, self.tile.height);
        Size::new(width, height).at(x, y)
    }

    /// The cut of a tile of the dual grid, which is made of quarters from the opposite corners.
    pub(crate) fn dual(self) -> Self {
        Self { x: self.tile.width - self.x, y: self.tile.height - self.y, ..self }
    }
}

/// A tile size, if it is within the limit. `what` opens the message.
pub(crate) fn checked_tile(width: u64, height: u64, what: &str) -> Result<Size> {
    if TILE_SIDES.contains(&width) && TILE_SIDES.contains(&height) {
        return Ok(Size::new(width as u32, height as u32));
    }
    Err(error!("{what} {width}x{height}, but the limit is {} to {} px a side", TILE_SIDES.start(), TILE_SIDES.end()))
}

/// The tiles of one variant in one frame.
#[derive(Clone, Debug)]
pub(crate) struct Block {
    /// For each blob and corner, a place in [`Tileset::pieces`].
    pub(crate) tiles: [[u32; 4]; 47],
    /// What shows where the terrain is not.
    pub(crate) outside: Tile,
}

/// Tiles share their quarters, so each is stored once, as a piece.
#[derive(Clone, Debug)]
pub(crate) struct Tileset {
    pub(crate) cut: Cut,
    pub(crate) pieces: Vec<Picture>,
    /// Every frame of the first variant, then of the second, and so on.
    pub(crate) blocks: Vec<Block>,
    /// One for each frame.
    pub(crate) frame_ms: Vec<u32>,
    /// One for each variant: how often it is picked.
    pub(crate) weights: Vec<f64>,
    /// The art's own palette, whose order a sheet keeps.
    pub(crate) palette: Option<Palette>,
}

impl Tileset {
    pub(crate) fn frames(&self) -> u32 {
        self.frame_ms.len() as u32
    }

    pub(crate) fn variants(&self) -> u32 {
        self.weights.len() as u32
    }

    pub(crate) fn block(&self, variant: u32, frame: u32) -> &Block {
        &self.blocks[(variant * self.frames() + frame) as usize]
    }

    /// Where the cells of a layout divide into quarters.
    pub(crate) fn cut_in(&self, layout: &Layout) -> Cut {
        if layout.unit == Unit::Corners { self.cut.dual() } else { self.cut }
    }

    /// What a layout's cell shows.
    pub(crate) fn tile(&self, cell: Cell, variant: u32, frame: u32) -> Tile {
        let block = self.block(variant, frame);
        Corner::ALL.map(|corner| match (cell, quarter_shown(cell, corner)) {
            (_, Some((blob, corner))) => Some(block.tiles[blob.index()][corner as usize]),
            (Cell::Dual(_), None) => block.outside[corner.opposite() as usize],
            (_, None) => None,
        })
    }

    /// What a layout's cell shows, as one picture.
    pub(crate) fn picture(&self, cell: Cell, variant: u32, frame: u32) -> Picture {
        let cut = if matches!(cell, Cell::Dual(_)) { self.cut.dual() } else { self.cut };
        let mut picture = Picture::blank(cut.tile);
        for (corner, piece) in Corner::ALL.into_iter().zip(self.tile(cell, variant, frame)) {
            if let Some(piece) = piece {
                picture.paste(&self.pieces[piece as usize], cut.quarter(corner).x, cut.quarter(corner).y);
            }
        }
        picture
    }

    /// The tile size after an enlargement, if that is within the limit.
    pub(crate) fn tile_at(&self, scale: u32) -> Result<Size> {
        let times = |side: u32| u64::from(side) * u64::from(scale);
        let what = format!("at scale {scale} the tiles would be");
        checked_tile(times(self.cut.tile.width), times(self.cut.tile.height), &what)
            .map_err(|error| error.blaming("scale"))
    }

    pub(crate) fn enlarged(mut self, scale: u32) -> Result<Self> {
        if scale > 1 {
            self.cut = Cut { tile: self.tile_at(scale)?, x: self.cut.x * scale, y: self.cut.y * scale };
            self.pieces.iter_mut().for_each(|piece| *piece = piece.enlarged(scale));
        }
        Ok(self)
    }
}

/// Which quarter of which tile a layout's cell shows at one of its corners.
pub(crate) fn quarter_shown(cell: Cell, corner: Corner) -> Option<(Blob, Corner)> {
    match cell {
        Cell::Tile(blob) => Some((blob, corner)),
        Cell::Dual(corners) if corners.has(corner.diagonal()) => {
            // This part lies over one map cell, and shows that cell's quarter that faces the centre.
            let facing = corner.opposite();
            let sides = |of: Corner| (of.vertical().direction().weight(), of.horizontal().direction().weight());
            let if_terrain = |at: Corner, bits: u8| if corners.has(at.diagonal()) { bits } else { 0 };
            // On the sides that the tile cannot see, the terrain runs straight on.
            let mask = sides(corner).0
                | sides(corner).1
                | corner.diagonal().weight()
                | if_terrain(facing, facing.diagonal().weight())
                | if_terrain(corner.above_or_below(), sides(facing).0 | corner.above_or_below().diagonal().weight())
                | if_terrain(corner.beside(), sides(facing).1 | corner.beside().diagonal().weight());
            Some((Mask(mask).reduce(), facing))
        }
        Cell::Dual(_) | Cell::Unused | Cell::Quarter(..) => None,
    }
}

/// Picks variants by their weights, the same way on every machine.
pub(crate) struct Dice {
    /// The running sums of the weights.
    bounds: Vec<f64>,
    rng: fastrand::Rng,
}

impl Dice {
    pub(crate) fn new(weights: &[f64], seed: u64) -> Self {
        let sums = weights.iter().scan(0.0, |sum, weight| {
            *sum += weight;
            Some(*sum)
        });
        Self { bounds: sums.collect(), rng: fastrand::Rng::with_seed(seed) }
    }

    pub(crate) fn roll(&mut self) -> u32 {
        let [lower @ .., total] = &self.bounds[..] else { return 0 };
        let thrown = f64::from(self.rng.u32(..)) / 2_f64.powi(32) * total;
        lower.partition_point(|&bound| bound <= thrown) as u32
    }
}
