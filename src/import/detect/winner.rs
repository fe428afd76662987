//! Whether one reading is so much better than the others that it can be taken without a question.

use super::candidate::Candidate;
use super::padding::is_usual;
use crate::layout::Unit;
use crate::measure::{DEEPEST_BLOB, Verdict, difference, premultiplied};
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
        _ if rival.is_only_corners() && best.is_island() => is_island(picture, best, rival),
        // An island above a hole is laid out alike in both kinds of art, so only the outline's place parts them.
        _ if is_corner_art(best) && !is_corner_art(rival) && rival.layout.used_cells() == best.layout.used_cells() => {
            best.score.outside_depth.is_none_or(|depth| depth > DEEPEST_BLOB)
        }
        Verdict::Unsupported => true,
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
    let [by_island, by_wall, by_neither] = changes(picture, island, wall);
    let could_be_wall = WALL_TILES.contains(&wall.grid.cell.width) || !is_usual(island.grid.cell.width);
    if could_be_wall { 3 * by_island < 2 * by_wall.min(by_neither) } else { by_island <= 2 * by_wall }
}

/// Islands are much the more common, so a picture that could be either is a wall only if it repeats as one.
pub(super) fn is_wall(picture: &Picture, island: &Candidate, wall: &Candidate) -> bool {
    let [by_island, by_wall, _] = changes(picture, island, wall);
    let is_odd_island = !is_usual(island.grid.cell.width) && is_usual(wall.grid.cell.width);
    wall.score.verdict >= Verdict::Possible && (is_odd_island || 5 * by_wall < 4 * by_island)
}

/// How much the art changes over one of the island's tiles, over one of the wall's, and over a step that is neither.
fn changes(picture: &Picture, island: &Candidate, wall: &Candidate) -> [u64; 3] {
    let [island_step, wall_step] = [island, wall].map(|candidate| candidate.grid.cell.width + candidate.grid.gap);
    let area = island.grid.first_block(&island.layout);
    [island_step, wall_step, island_step + island_step.div_ceil(6)].map(|step| change(picture, area, step))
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
