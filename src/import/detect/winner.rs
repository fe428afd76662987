//! Whether one reading is so much better than the others that it can be taken without a question.

use super::candidate::Candidate;
use crate::layout::Unit;
use crate::measure::{Verdict, difference, premultiplied};
use crate::raster::{Picture, Rect};

/// How many times worse a reading must fit if nothing speaks against it either.
const LEAD_OVER_SOUND: f32 = 2.0;
/// The sides of RPG Maker's tiles at which a wall block can be divided into a 3x3 island too.
const WALL_TILES: [u32; 2] = [24, 48];

pub(super) fn clear_winner<'a>(picture: &Picture, candidates: &'a [Candidate]) -> Option<&'a Candidate> {
    let sound = candidates.iter().filter(|candidate| candidate.score.is_sound());
    let best = sound.min_by(|a, b| a.score.misfit.total_cmp(&b.score.misfit))?;
    candidates.iter().all(|rival| beats(picture, best, rival)).then_some(best)
}

fn beats(picture: &Picture, best: &Candidate, rival: &Candidate) -> bool {
    let is_corner_art = |candidate: &Candidate| candidate.layout.unit == Unit::Corners;
    match rival.score.verdict {
        _ if std::ptr::eq(best, rival) => true,
        Verdict::Unsupported => true,
        _ if rival.is_only_corners() && best.layout.columns() == 3 => is_island(picture, best, rival),
        // The misfits of corner art and of blob art are different measures.
        verdict if is_corner_art(best) != is_corner_art(rival) => verdict == Verdict::Contradicted,
        Verdict::Contradicted => rival.score.misfit >= best.score.misfit || rival.reads_like(best),
        Verdict::Possible | Verdict::Sound => {
            rival.score.misfit >= LEAD_OVER_SOUND * best.score.misfit || rival.reads_like(best)
        }
    }
}

/// An island is also a good wall block of larger tiles, and the reverse. They differ in how often their art repeats.
fn is_island(picture: &Picture, island: &Candidate, wall: &Candidate) -> bool {
    let (area, tile) = (island.grid.first_block(&island.layout), island.grid.cell.width + island.grid.gap);
    let [by_island, by_wall, by_neither] =
        [tile, wall.grid.cell.width + wall.grid.gap, tile + tile.div_ceil(6)].map(|step| change(picture, area, step));
    if WALL_TILES.contains(&wall.grid.cell.width) {
        2 * by_island < by_wall.min(by_neither)
    } else {
        by_island <= 2 * by_wall
    }
}

/// How much two strips across the area differ from those a step to their right and a step below them. The strips are
/// placed so that neither they nor their counterparts hold the terrain's outer corners.
fn change(picture: &Picture, area: Rect, step: u32) -> u64 {
    let side = area.size.width.min(area.size.height);
    let (start, end) = (side / 6, side / 3);
    let pixel = |x: u32, y: u32| premultiplied(picture.pixel(area.x + x, area.y + y));
    let mut sum = 0;
    for across in (start..end).step_by((end - start).div_ceil(8).max(1) as usize) {
        let far = (across + step).min(side - 1);
        for along in (0..side).step_by(side.div_ceil(48) as usize) {
            sum += u64::from(difference(
                &[pixel(across, along), pixel(along, across)],
                &[pixel(far, along), pixel(along, far)],
            ));
        }
    }
    sum
}
