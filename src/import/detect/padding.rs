//! Lines of pixels between and around tiles that are no part of them: gaps, margins and extruded borders.

use crate::autotile::{Blob, Corner};
use crate::import::{Grid, Slicing};
use crate::layout::{Cell, Layout};
use crate::raster::{Picture, Rect, Size};

/// The most padding that is looked for on one side of a tile.
pub(super) const MAX_PADDING: u32 = 4;

/// Tiles that are smaller than the cells of a grid that fits.
pub(super) struct Padding {
    /// The options that read the tiles alone.
    pub(super) slicing: Slicing,
    /// Whether the art cannot have been drawn so. A flat border could have been.
    pub(super) is_certain: bool,
}

/// Whether a tile's side is one that artists commonly choose.
pub(super) fn is_usual(side: u32) -> bool {
    side.is_multiple_of(8)
}

/// The columns of pixels in a part of a picture, or its rows.
#[derive(Clone, Copy)]
struct Lines<'a> {
    picture: &'a Picture,
    area: Rect,
    are_rows: bool,
}

impl<'a> Lines<'a> {
    fn both(picture: &'a Picture, area: Rect) -> [Self; 2] {
        [false, true].map(|are_rows| Self { picture, area, are_rows })
    }

    /// Of a width and a height, the one that counts these lines.
    fn pick(self, size: Size) -> u32 {
        if self.are_rows { size.height } else { size.width }
    }

    fn count(self) -> u32 {
        self.pick(self.area.size)
    }

    fn pixels(self, line: u32) -> impl Iterator<Item = [u8; 4]> {
        let length = if self.are_rows { self.area.size.width } else { self.area.size.height };
        (0..length).map(move |along| {
            let (x, y) = if self.are_rows { (along, line) } else { (line, along) };
            self.picture.pixel(self.area.x + x, self.area.y + y)
        })
    }

    fn are_equal(self, a: u32, b: u32) -> bool {
        self.pixels(a).eq(self.pixels(b))
    }

    fn is_one_colour(self, line: u32) -> bool {
        let first = self.pixels(line).next();
        self.pixels(line).all(|pixel| Some(pixel) == first)
    }

    /// Whether every line outside the tiles is of one colour, or repeats the border of a tile next to it.
    fn are_padded(self, first_tile: u32, tile: u32, gap: u32) -> bool {
        let last_tile = (self.count() - first_tile - tile) / (tile + gap);
        (0..self.count()).all(|line| {
            let before = (line.saturating_sub(first_tile) / (tile + gap)).min(last_tile);
            let start = first_tile + before * (tile + gap);
            let borders =
                [line.clamp(start, start + tile - 1), first_tile + (before + 1).min(last_tile) * (tile + gap)];
            borders[0] == line || self.is_one_colour(line) || borders.iter().any(|&border| self.are_equal(line, border))
        })
    }

    /// The lengths of the runs of equal lines.
    fn runs(self) -> Vec<u32> {
        let mut runs = vec![1];
        for line in 1..self.count() {
            match runs.last_mut() {
                Some(run) if self.are_equal(line - 1, line) => *run += 1,
                _ => runs.push(1),
            }
        }
        runs
    }
}

/// Whether all of `area` that lies outside the grid's cells is padding.
pub(super) fn surrounds_cells(picture: &Picture, area: Rect, grid: &Grid) -> bool {
    let offset = Size::new(grid.area.x - area.x, grid.area.y - area.y);
    Lines::both(picture, area).iter().all(|lines| lines.are_padded(lines.pick(offset), lines.pick(grid.cell), grid.gap))
}

/// The padding inside each cell of a grid, unless the user has said how large the tiles are or how they are spaced.
pub(super) fn inside_cells(picture: &Picture, layout: &Layout, given: &Slicing, grid: &Grid) -> Option<Padding> {
    if given.tile_size.is_some() || given.gap > 0 {
        return None;
    }
    let extrusion = extrusion_of_fill(picture, layout, grid);
    let all_around = (1..=MAX_PADDING).map(|width| (width, width));
    let after_only = (1..=MAX_PADDING).map(|width| (0, width));
    for (before, after) in all_around.chain(after_only) {
        let is_certain = extrusion == Some(before) && before == after;
        let Some(inner) = shrunk(grid, before, after) else { continue };
        // In a fill or a row of a few tiles, flat borders are no sign of anything.
        let is_likely = is_usual(inner.cell.width) && !is_usual(grid.cell.width) && layout.joins_every_way();
        if !(is_certain || is_likely) || before == 0 && !has_plain_gaps(picture, grid) {
            continue;
        }
        if surrounds_cells(picture, grid.area, &inner) && (is_certain || !may_be_drawn_so(picture, grid, before, after))
        {
            return Some(Padding { slicing: Slicing { crop: Some(inner.area), gap: inner.gap, ..*given }, is_certain });
        }
    }
    None
}

/// Whether the last line of every cell is of one colour. Padding on only two sides is a gap, never an extrusion.
fn has_plain_gaps(picture: &Picture, grid: &Grid) -> bool {
    Lines::both(picture, grid.area).iter().all(|lines| {
        let step = lines.pick(grid.cell);
        (step - 1..lines.count()).step_by(step as usize).all(|line| lines.is_one_colour(line))
    })
}

/// The grid of the tiles inside the cells, if enough is left of them.
fn shrunk(grid: &Grid, before: u32, after: u32) -> Option<Grid> {
    let gap = before + after;
    let side = grid.cell.width.checked_sub(gap).filter(|&side| side >= 4)?;
    let size = Size::new(grid.area.size.width - gap, grid.area.size.height - gap);
    Some(Grid { area: size.at(grid.area.x + before, grid.area.y + before), cell: Size::new(side, side), gap, ..*grid })
}

/// Whether lines that pass for padding have another cause: the art is blank or enlarged, or it has tiles of a round
/// size whose flat borders are wider still.
fn may_be_drawn_so(picture: &Picture, grid: &Grid, before: u32, after: u32) -> bool {
    let is_round = grid.cell.width.is_multiple_of(4) || grid.cell.width.is_multiple_of(5);
    if is_round && shrunk(grid, before + 1, after + 1).is_none_or(|inner| surrounds_cells(picture, grid.area, &inner)) {
        return true;
    }
    let runs = Lines::both(picture, grid.area).map(Lines::runs).concat();
    runs.len() == 2 || runs.iter().all(|&run| run > 1)
}

/// How many lines repeat the fill's border on all four sides, if its texture is too lively for that to be chance.
fn extrusion_of_fill(picture: &Picture, layout: &Layout, grid: &Grid) -> Option<u32> {
    let is_fill = |cell: &Cell| cell.mask().is_some_and(|mask| [Blob::FILL.mask().0, 170].contains(&mask.0));
    let fill = grid.cell_at(layout, layout.cells.iter().position(is_fill)?, (0, 0));
    let [across, down] = Lines::both(picture, fill).map(extrusion);
    across.filter(|&width| across == down && !has_flat_corners(picture, fill, width + 2))
}

/// Whether squares of this side in the tile's corners are of one colour, as around a crossing of straight pipes.
fn has_flat_corners(picture: &Picture, tile: Rect, side: u32) -> bool {
    Corner::ALL.into_iter().all(|corner| {
        let x = if corner.is_east() { tile.size.width - side } else { 0 };
        let y = if corner.is_south() { tile.size.height - side } else { 0 };
        let square = picture.crop(Size::new(side, side).at(tile.x + x, tile.y + y));
        square.pixels().windows(2).all(|pair| pair[0] == pair[1])
    })
}

fn extrusion(lines: Lines<'_>) -> Option<u32> {
    if !lines.are_equal(0, 1) || lines.is_one_colour(0) {
        return None;
    }
    let runs = lines.runs();
    let [first, inner @ .., last] = &runs[..] else { return None };
    // In enlarged art every line is repeated.
    let scale = *inner.iter().min()?;
    let is_lively = inner.len() >= 4 && inner.iter().all(|&run| run == scale);
    // With a few specks on flat ground, the outermost lines may be equal by chance.
    let changes = |line: u32| lines.pixels(line - 1).zip(lines.pixels(line)).filter(|(a, b)| a != b).count();
    let is_dense = || 3 * (1..lines.count()).map(changes).sum::<usize>() >= runs.len() * lines.pixels(0).count();
    (is_lively && first == last && *first > scale && is_dense()).then(|| first - scale)
}
