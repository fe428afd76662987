//! The parts of a picture that empty strips set apart. In a packed atlas, each has a grid of its own.

use std::ops::Range;

use super::Pixels;
use crate::raster::{Rect, Size};

/// How many times a part is cut again, across and down in turn.
const CUTS: u32 = 4;
/// A smaller part cannot hold three tiles each way.
const SMALLEST: usize = 24;

/// The areas that hold anything visible, after each cut.
pub(super) fn regions(pixels: &Pixels) -> Vec<Rect> {
    let mut found = Vec::new();
    cut(pixels, [0..pixels.size.width as usize, 0..pixels.size.height as usize], CUTS, &mut found);
    found
}

fn cut(pixels: &Pixels, [columns, rows]: [Range<usize>; 2], cuts: u32, found: &mut Vec<Rect>) {
    let mut is_used = [vec![false; columns.len()], Vec::with_capacity(rows.len())];
    for y in rows.clone() {
        let mut any = false;
        for (is_used, pixel) in is_used[0].iter_mut().zip(&pixels.row(y as u32)[columns.clone()]) {
            *is_used |= pixel[3] > 0;
            any |= pixel[3] > 0;
        }
        is_used[1].push(any);
    }
    let (across, down) = (runs(&is_used[0], columns.start), runs(&is_used[1], rows.start));
    let span = |runs: &[Range<usize>]| Some(runs.first()?.start..runs.last()?.end);
    let (Some(columns), Some(rows)) = (span(&across), span(&down)) else { return };
    found.push(Size::new(columns.len() as u32, rows.len() as u32).at(columns.start as u32, rows.start as u32));
    let parts: Vec<_> = match (across.len(), down.len()) {
        (1, 1) => return,
        (1, _) => down.into_iter().map(|rows| [columns.clone(), rows]).collect(),
        _ => across.into_iter().map(|columns| [columns, rows.clone()]).collect(),
    };
    for part in parts.into_iter().filter(|part| cuts > 0 && part.iter().all(|range| range.len() >= SMALLEST)) {
        cut(pixels, part, cuts - 1, found);
    }
}

fn runs(is_used: &[bool], mut start: usize) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    for run in is_used.chunk_by(|a, b| a == b) {
        if run[0] {
            runs.push(start..start + run.len());
        }
        start += run.len();
    }
    runs
}
