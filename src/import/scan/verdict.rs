//! From the readings of a grid to terrains: which tiles each keeps, what it is called, and whether it is sure.

use super::cells::Cells;
use super::masks::{self, CROSS, FILL, LONE};
use super::patterns::Pattern;
use super::reading::{Member, Reading};
use super::style::{self, CORNER_DEPTH, INSIDE_OUT_DEPTH};
use super::{Block, Terrain, Tile, gather, search};
use crate::import::detect::judge_block;
use crate::layout::Matching;
use crate::measure::Verdict;

/// A tile with less of a margin over its nearest rival may well be that rival.
const CLEAR_MARGIN: f32 = 0.15;
/// On a grid with less support, a few tiles prove nothing.
const LIKELY_GRID: f32 = 0.85;
/// So many tiles in a known order vouch for one another, even if a few are odd.
const LARGE_LAYOUT: usize = 30;
/// Outlines within this of the depth that parts blob art from corner art could be either.
const DEPTH_DOUBT: f32 = 0.025;

/// The terrains, each with its evidence. `support` is how much the picture speaks for the grid.
pub(super) fn terrains(mut readings: Vec<Reading>, cells: &Cells, support: f32) -> Vec<(f32, Terrain)> {
    settle_claims(&mut readings, cells);
    readings.retain(search::is_plausible);
    let mut is_free = vec![true; cells.lattice.cell_count()];
    for member in readings.iter().flat_map(|reading| &reading.members) {
        is_free[member.cell] = false;
    }
    let mut terrains = Vec::new();
    for mut reading in readings {
        let doubt = doubt(&reading, cells, support);
        gather::add_fills(&mut reading, cells, &is_free);
        reading.members.iter().for_each(|member| is_free[member.cell] = false);
        let lattice = &cells.lattice;
        let tile = |member: &Member| {
            let (x, y) = lattice.pixel(member.cell);
            Tile { x, y, mask: reading.matching.pattern(member.mask) }
        };
        let mut terrain =
            Terrain::new(reading.matching, lattice.tile, lattice.gap, reading.members.iter().map(tile).collect());
        let layout = terrain.layout();
        let bounds = terrain.bounds();
        let second_opinion = layout.recipe().ok().map(|_| {
            judge_block(&cells.pixels.picture, &layout, (bounds.x, bounds.y), lattice.tile, lattice.gap).verdict
        });
        // The more tiles lie in a known order, the more the odd one among them is forgiven.
        let needed = match reading.count_placed() {
            LARGE_LAYOUT.. => Verdict::Unsupported,
            15.. => Verdict::Contradicted,
            _ => Verdict::Sound,
        };
        let doubt = match second_opinion {
            None if reading.strays > 0.3 => continue,
            None => Some("some of the tiles that it needs were not found"),
            Some(Verdict::Unsupported) if doubt.is_some() && reading.start.is_none() => continue,
            Some(verdict) if verdict < needed => doubt.or(Some("some of its tiles do not fit together")),
            Some(_) => doubt,
        };
        terrain.doubt = doubt.map(String::from);
        terrain.block = block(&reading, cells);
        terrain.notes.extend(swapped_cells(&reading, cells));
        terrains.push((reading.evidence(), terrain));
    }
    terrains
}

/// A cell that two terrains claim goes to the one that it fits better, and the other looks again among the rest. Plain
/// tiles may serve both, as the sand between two kinds of paving does.
fn settle_claims(readings: &mut [Reading], cells: &Cells) {
    let is_plain = |member: &Member| member.mask == FILL || member.mask == LONE;
    let claim = |member: &Member| if member.is_placed { member.fit.residue / 2.0 } else { member.fit.residue };
    let mut best = vec![f32::INFINITY; cells.lattice.cell_count()];
    for member in readings.iter().flat_map(|reading| &reading.members) {
        best[member.cell] = best[member.cell].min(claim(member));
    }
    let is_free: Vec<bool> = best.iter().map(|claim| claim.is_infinite()).collect();
    for reading in readings {
        let is_lost = |member: &mut Member| {
            claim(member) > best[member.cell] && !(is_plain(member) && member.fit.least_margin > 0.5)
        };
        if reading.members.extract_if(.., is_lost).count() > 0
            && let Some(regrown) = gather::grow(reading.clone(), cells, &is_free)
        {
            *reading = regrown;
        }
    }
}

/// Why a reading should not be built unasked.
fn doubt(reading: &Reading, cells: &Cells, support: f32) -> Option<&'static str> {
    let count = reading.distinct().count();
    let placed = reading.count_placed();
    let unclear = reading.distinct().filter(|member| member.fit.least_margin < CLEAR_MARGIN);
    // Many tiles in a known order vouch for one another. A few, or tiles from here and there, must each fit closely.
    let (margin, most_unclear) = match (placed, count) {
        (LARGE_LAYOUT.., _) => (0.2, count / 2),
        (15.., _) => (0.4, count / 5),
        (8.., 13..) => (0.48, 1),
        (8.., _) => (0.7, 0),
        (_, 44..) => (0.5, 1),
        (_, 17..) => (0.85, 0),
        (_, 13..) => (0.62, 1),
        _ => (1.0, 0),
    };
    if reading.usual_margin() < margin || unclear.count() > most_unclear {
        return Some("its tiles fit together only loosely");
    }
    if support < LIKELY_GRID && placed < 13 && count < 30 && (reading.usual_margin() < 0.78 || reading.strays > 0.0) {
        return Some("the rest of the picture speaks for tiles of another size");
    }
    if reading.strays
        > if placed >= 13 {
            0.6
        } else if placed >= 8 {
            0.3
        } else {
            0.2
        }
    {
        return Some("it has neighbours in its own colours that fit no mask");
    }
    if count < 12
        && !reading.has_mask(CROSS)
        && (2 * reading.members.len() < cells.count_drawn() || reading.members.len() > count)
    {
        return Some("a lone island among other tiles may be a prop with a frame");
    }

    let is_open = reading.distinct().filter(|member| !masks::has(Matching::Corners, member.mask)).count() < 3
        && !reading.start.is_some_and(|start| start.0.is_only_for_corners());
    match style::outline_depth(reading, cells).filter(|_| is_open) {
        Some(depth) if depth > INSIDE_OUT_DEPTH => Some("it may be the hole in a terrain, rather than a terrain"),
        Some(depth) if !is_clearly_drawn_for(reading.matching, depth) => Some("it could be blob art or corner art"),
        _ => None,
    }
}

fn is_clearly_drawn_for(matching: Matching, outline_depth: f32) -> bool {
    match matching {
        Matching::Corners => outline_depth > CORNER_DEPTH + DEPTH_DOUBT,
        Matching::Blob | Matching::Sides => outline_depth < CORNER_DEPTH - DEPTH_DOUBT,
    }
}

/// The known layout that holds just the reading's tiles.
fn block(reading: &Reading, cells: &Cells) -> Option<Block> {
    let lattice = &cells.lattice;
    let matches = |pattern: &'static Pattern, first: &Member| {
        let layout = pattern.name?;
        let slot = pattern.slots.iter().find(|slot| slot.mask == first.mask)?;
        let (column, row) = lattice.position(first.cell);
        let (column, row) = (column.checked_sub(slot.column)?, row.checked_sub(slot.row)?);
        if column + pattern.columns > lattice.columns || row + pattern.rows > lattice.rows {
            return None;
        }
        let start = lattice.cell(column, row);
        let mut members = 0;
        for slot in &pattern.slots {
            let cell = start + lattice.cell(slot.column, slot.row);
            match reading.members.iter().find(|member| member.cell == cell) {
                Some(member) if member.mask == slot.mask => members += 1,
                None if slot.mask == LONE && cells[cell].is_blank => {}
                _ => return None,
            }
        }
        (members == reading.members.len())
            .then(|| Block { layout, area: lattice.area(start, pattern.columns, pattern.rows) })
    };
    let mut patterns =
        Pattern::all().iter().filter(|pattern| pattern.holds_corners == (reading.matching == Matching::Corners));
    let first = reading.members.iter().find(|member| member.mask != FILL && member.mask != LONE)?;
    patterns.find_map(|pattern| matches(pattern, first))
}

/// A sentence for each two cells of a known layout that hold one another's tiles.
fn swapped_cells(reading: &Reading, cells: &Cells) -> Vec<String> {
    let Some((pattern @ &Pattern { name: Some(layout), .. }, start)) = reading.start else { return Vec::new() };
    let mut moved = Vec::new();
    for slot in &pattern.slots {
        let cell = start + cells.lattice.cell(slot.column, slot.row);
        let member = reading.members.iter().find(|member| member.cell == cell && member.mask != slot.mask);
        moved.extend(member.map(|member| (slot, member.mask)));
    }
    let mut notes = Vec::new();
    for (place, (first, found)) in moved.iter().enumerate() {
        for (second, _) in
            moved[place + 1..].iter().filter(|(second, other)| second.mask == *found && *other == first.mask)
        {
            let (first, second) =
                (format!("{},{}", first.column, first.row), format!("{},{}", second.column, second.row));
            notes.push(format!("it is in the layout {layout}, but for cells {first} and {second}, which are swapped"));
        }
    }
    notes
}
