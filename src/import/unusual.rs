//! Grids that detection does not judge: diamonds, cells with a skirt, and a picture of many fills.

use std::sync::Arc;

use super::grid::Shape;
use super::{Grid, Slicing};
use crate::diagnostic::{Result, error};
use crate::drawing::{Cut, Projection, Region};
use crate::layout::{Layout, Unit};
use crate::raster::{Art, Size};

/// The region of art whose cells are diamonds or have a skirt. The slicing's tile size is that of the ground.
pub(super) fn shaped_region(
    layout: &Arc<Layout>,
    art: &Art,
    slicing: &Slicing,
    projection: Projection,
    skirt: u32,
) -> Result<Region> {
    let (is_isometric, name) = (projection == Projection::Isometric, layout.name());
    if is_isometric && layout.derive.is_some() {
        return Err(error!("{name} mirrors or turns its pieces, which diamonds cannot be; draw in another layout")
            .blaming("from"));
    }
    if is_isometric && slicing.cut.is_some() {
        return Err(error!("a diamond always divides in its middle; leave `cut` out").blaming("cut"));
    }
    if !is_isometric && layout.holds_quarters() {
        return Err(error!("a skirt hangs below whole square tiles, but {name} is drawn in quarters").blaming("skirt"));
    }
    // Each cell has a whole skirt, even if it holds only a quarter.
    let skirts = skirt * (1 + u32::from(layout.holds_quarters()));
    let ground = slicing.tile_size.map_or_else(|| usual_ground(layout, art, slicing, projection, skirts), Ok)?;
    if is_isometric && !(ground.width.is_multiple_of(4) && ground.height.is_multiple_of(4)) {
        return Err(error!("a diamond's sides are multiples of 4, like 32x16, not {ground}").blaming("tile-size"));
    }
    let drawn = Slicing { tile_size: Some(Size::new(ground.width, ground.height + skirts)), ..*slicing };
    let mut region = Grid::fit(layout, art, &drawn.placed_for(layout, art)?)?.region(layout, art);
    if layout.unit != Unit::Corners {
        let (x, y) = slicing.cut.unwrap_or((ground.width / 2, ground.height / 2));
        region.cut = Cut { tile: Size::new(ground.width, ground.height + skirt), x, y };
    }
    Ok(Region { projection, skirt, ..region })
}

/// The ground that the picture's size gives, if it is a square or a diamond twice as wide as high. Any other could be
/// a skirt that was not mentioned.
fn usual_ground(layout: &Layout, art: &Art, slicing: &Slicing, projection: Projection, skirts: u32) -> Result<Size> {
    let (area, halves) = (slicing.area(art)?, 1 + u32::from(layout.holds_quarters()));
    let cell = Shape::of(layout, slicing.blocks(art)?, slicing.gap).any_cell_in(area.size);
    let tile = cell.map(|cell| cell.times(halves, halves)).unwrap_or_default();
    let usual = Size::new(tile.width, if projection == Projection::Isometric { tile.width / 2 } else { tile.width });
    if cell.is_some() && tile.height == usual.height + skirts {
        return Ok(usual);
    }
    let unsaid = tile.height.checked_sub(usual.height).filter(|&rest| rest > 0 && rest % halves == 0);
    let remedy = unsaid.map(|rest| vec![("tile-size", usual.to_string()), ("skirt", (rest / halves).to_string())]);
    Err(error!("the picture's size does not tell how large the ground of a tile is; give `tile-size`, and `skirt` for what hangs below it")
        .blaming("tile-size")
        .or_try(remedy))
}

/// The variants of a fill, however they are laid out: in a row, a column or a grid. `None` for other art.
pub(super) fn many_fills(layout: &Arc<Layout>, art: &Art, slicing: &Slicing) -> Option<Region> {
    let is_still = slicing.frames.is_none() && art.frames.len() == 1;
    let count = slicing.variants.filter(|_| layout.is_fill() && layout.cells.len() == 1 && is_still)?;
    let mut grids = (1..=count).filter(|&across| count % across == 0).filter_map(|across| {
        let spread = Slicing { frames: Some(across), variants: Some(count / across), ..*slicing };
        Grid::fit(layout, art, &spread.placed_for(layout, art).ok()?).ok()
    });
    // With `at` the fills may lie either way, and the usual one is a column.
    Some(Region { frames: 1, variants: count, ..grids.next()?.region(layout, art) })
}
