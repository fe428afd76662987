//! Inner corners that look nothing like the edges which they join, such as a single dark pixel or a boss of stone.

use super::cells::Cells;

use super::gather::REACH;
use super::model::Model;
use super::reading::{Member, Reading};
use crate::autotile::{Corner, Mask, QuarterKind};

/// How many times more a notch must differ from the fill than the rest of its tile does from what it should be.
const STANDS_OUT: f32 = 3.0;
/// So many tiles with a notch at the same corner are no accident.
const MANY: usize = 4;

/// For each corner that has no notch yet, a tile that is like the terrain's but for something at that very corner.
/// That could also be a pebble, so it counts only if every corner has one, or one corner has many.
pub(super) fn discover(
    reading: &Reading,
    model: &Model,
    cells: &Cells,
    nearby: &[(usize, f32)],
    most_residue: f32,
) -> Vec<Member> {
    let lacks =
        |corner: &Corner| reading.members.iter().all(|member| member.mask.quarter(*corner) != QuarterKind::Inner);
    let lacking: Vec<Corner> = Corner::ALL.into_iter().filter(lacks).collect();
    if lacking.is_empty() {
        return Vec::new();
    }

    let mut candidates: Vec<Vec<(f32, Member)>> = vec![Vec::new(); lacking.len()];
    for &(cell, _) in nearby.iter().filter(|(cell, _)| cells.lattice.steps(*cell, reading.anchor) <= REACH / 2) {
        for (&corner, candidates) in lacking.iter().zip(&mut candidates) {
            let Some(notch) = model.read_around_notch(&cells[cell], corner, most_residue) else { continue };
            if notch.depth > STANDS_OUT * notch.rest + 4.0 && !reading.has_cell(cell) {
                let cost = notch.rest / most_residue + 0.1 * reading.steps_to(cell, cells) as f32;
                candidates.push((cost, Member::new(cell, notch.mask, false)));
            }
        }
    }
    let is_all_round = candidates.iter().all(|candidates| !candidates.is_empty());
    let believed = candidates.iter().filter(|candidates| is_all_round || candidates.len() >= MANY);
    believed.filter_map(|candidates| candidates.iter().min_by(|a, b| a.0.total_cmp(&b.0))).map(|best| best.1).collect()
}

/// Where tiles were picked by their looks alone, a notched tile may have been taken for the fill. Then solid and
/// notched have changed places at that corner, and this changes them back.
pub(super) fn turn_right_way(reading: &mut Reading, model: &Model) {
    for corner in Corner::ALL.into_iter().filter(|&corner| model.has_notch_and_solid_mixed_up(corner)) {
        reading.change_masks(|mask| Mask(mask.0 ^ corner.diagonal().weight()).reduce().mask());
    }
}
