//! What layout detection says of a picture and of its blocks.
//!
//! A small layout such as `minitiles` holds each quarter only once, so a scan has nothing to learn from. Detection reads
//! those by measures of its own, and gives a second opinion on the rest.

use super::{Block, Hints, Terrain, Tile};
use crate::import::Slicing;
use crate::import::detect::{clear_layout, judge_block};
use crate::layout::{Layout, Matching, Unit};
use crate::raster::{Art, Picture, Rect, Size};

/// The small layouts whose blocks come many to a picture, and the tile sizes that they are tried at.
const SHEET_LAYOUTS: [&str; 4] = ["rpgmaker-a2", "minitiles", "minitiles-fill-first", "wolf"];
const SHEET_TILES: [u32; 6] = [16, 24, 32, 48, 64, 8];

/// Puts the terrains of a picture that is made of small blocks in place of what was found there on a finer grid.
pub(super) fn add_small(terrains: &mut Vec<Terrain>, picture: &Picture, hints: &Hints) {
    if hints.margin.is_some_and(|margin| margin > 0) {
        return;
    }
    let Some(blocks) = one_block(picture, hints).or_else(|| sheet_of_blocks(picture, hints)) else { return };
    let is_better = |terrain: &Terrain| terrain.is_sure() && terrain.tile_size.width >= blocks[0].tile_size.width;
    if !terrains.iter().any(is_better) {
        *terrains = blocks;
    }
}

fn one_block(picture: &Picture, hints: &Hints) -> Option<Vec<Terrain>> {
    let slicing = Slicing { tile_size: hints.tile_size, gap: hints.gap.unwrap_or(0), ..Slicing::default() };
    let (found, grid) = clear_layout(&Art::still(picture.clone()), &slicing)?;
    let layout = Layout::all().find(|layout| layout.name() == found.name())?;
    Some(vec![terrain_of(layout, grid.area, grid.cut.tile, grid.gap)])
}

/// The blocks of a picture that one small layout covers, if most of them are sound.
fn sheet_of_blocks(picture: &Picture, hints: &Hints) -> Option<Vec<Terrain>> {
    let tiles = hints.tile_size.map_or(SHEET_TILES.map(|side| Size::new(side, side)).to_vec(), |tile| vec![tile]);
    let layouts = Layout::all().filter(|layout| SHEET_LAYOUTS.contains(&layout.name()) && hints.gap.unwrap_or(0) == 0);
    layouts
        .flat_map(|layout| tiles.iter().map(move |&tile| (layout, tile)))
        .find_map(|(layout, tile)| sheet(picture, layout, tile))
}

fn sheet(picture: &Picture, layout: &'static Layout, tile: Size) -> Option<Vec<Terrain>> {
    let (whole, block) = (picture.size(), tile.times(layout.columns(), layout.rows()));
    if !whole.width.is_multiple_of(block.width) || !whole.height.is_multiple_of(block.height) {
        return None;
    }
    let row = |y: u32| (0..whole.width).step_by(block.width as usize).map(move |x| block.at(x, y));
    let areas: Vec<Rect> = (0..whole.height)
        .step_by(block.height as usize)
        .flat_map(row)
        .filter(|&area| !picture.is_blank_in(area))
        .collect();
    let (mut terrains, mut doubted) = (Vec::new(), 0);
    for &area in &areas {
        let mut terrain = terrain_of(layout, area, tile, 0);
        if !judge_block(picture, layout, (area.x, area.y), tile, 0).is_sound() {
            terrain.doubt = Some("it lies among blocks of this layout, but fits that only loosely".into());
            doubted += 1;
        }
        terrains.push(terrain);
        // Giving up early keeps this quick on pictures of other kinds.
        if doubted > 4 + 3 * terrains.len() / 4 {
            return None;
        }
    }
    (areas.len() - doubted >= 2 && 2 * doubted <= areas.len()).then_some(terrains)
}

fn terrain_of(layout: &'static Layout, area: Rect, tile: Size, gap: u32) -> Terrain {
    let mut tiles = Vec::new();
    for (index, cell) in layout.cells.iter().enumerate() {
        let (column, row) = layout.position(index);
        let (x, y) = (area.x + column * (tile.width + gap), area.y + row * (tile.height + gap));
        tiles.extend(cell.mask().map(|mask| Tile { x, y, mask }));
    }
    let matching = if layout.unit == Unit::Corners { Matching::Corners } else { Matching::Blob };
    Terrain { block: Some(Block { layout: layout.name(), area }), ..Terrain::new(matching, tile, gap, tiles) }
}
