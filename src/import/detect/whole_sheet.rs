//! Whether a picture is one of the sheets that hold many terrains.

use super::candidate::{Judge, are_alike};
use super::ranking::NEGLIGIBLE;
use crate::autotile::Corner;
use crate::drawing::Cut;
use crate::import::Slicing;
use crate::import::atlas::Page;
use crate::layout::{Atlas, Block};
use crate::measure::{self, Score, Verdict};

/// The misfit that a third of the sheet's blocks stay below, since real sheets also hold plain floors. `None` if the
/// picture is not that sheet.
pub(super) fn misfit(judge: &mut Judge, given: &Slicing, atlas: &Atlas) -> Option<f32> {
    let page = Page::fit(atlas, judge.art, given).ok()?;
    let tile = page.tile();
    if tile.width.min(tile.height) < 8 {
        return None;
    }
    let (mut misfits, mut animated, mut steady) = (Vec::new(), 0, 0);
    // Blocks with fewer edges show too little to count, unless the sheet has no others.
    let is_telling = |block: &&Block| block.layout.joins_every_way() || atlas.blocks.len() == 1;
    for block in atlas.blocks.iter().filter(is_telling) {
        let first = sample(judge, &page, block, 0);
        if first.is_blank() {
            continue;
        }
        let (score, inside) = (Score::of(&first), first.inside_colour());
        misfits.push(if score.verdict >= Verdict::Possible { score.misfit } else { f32::MAX });
        if block.frames.len() > 1 {
            animated += 1;
            steady += usize::from(are_alike(inside, sample(judge, &page, block, 1).inside_colour()));
        }
    }
    misfits.sort_by(f32::total_cmp);
    // Sheets of one size hold their blocks in the same places, and differ in whether neighbours are frames.
    let animation = match animated {
        0 => 0.5,
        _ if steady == animated => 0.25,
        _ => 16.0,
    };
    // Any round or framed sprite passes for a wall block, so a sheet of nothing else needs nearly all of them.
    let has_only_walls = atlas.blocks.iter().all(|block| block.layout.cells.len() == 4);
    let place = if has_only_walls { 2 * misfits.len() / 3 } else { misfits.len() / 3 };
    let least_blocks = atlas.blocks.len().min(4);
    let misfit = misfits.get(place).filter(|&&misfit| misfit < f32::MAX && misfits.len() >= least_blocks)?;
    Some((misfit + NEGLIGIBLE) * animation)
}

fn sample<'a>(judge: &'a mut Judge, page: &Page, block: &'a Block, frame: usize) -> measure::Block<'a> {
    let quarters = Corner::ALL.map(|corner| Cut::middle(page.tile()).quarter(corner));
    judge.block_at(&block.layout, |cell| page.cell_at(block, cell, frame), quarters)
}
