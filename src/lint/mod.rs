//! Finding the seams in drawn pieces.

mod blame;
mod border;
mod contact;
mod erased;
mod marks;
mod measure;
mod seam;
mod shift;
mod study;
mod swatch;
mod texture;

use rustc_hash::FxHashSet;

pub(crate) use marks::marked;

use crate::raster::{Art, Rect};
use crate::source::Drawing;
use blame::Blame;
use border::Borders;
use erased::Blanks;
use seam::Judge;
use study::Study;

/// One thing to mend, at a pixel of the source art.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Finding {
    /// Which of the file's own frames the pixel is in.
    pub(crate) file_frame: usize,
    pub(crate) x: u32,
    pub(crate) y: u32,
    /// Where the piece that holds the pixel is drawn.
    pub(crate) piece: Rect,
    pub(crate) message: String,
}

/// At most one finding for each drawn piece, however many tiles repeat it, in reading order.
pub(crate) fn findings(drawing: &Drawing, art: &Art) -> Vec<Finding> {
    let study = Study::new(drawing);
    if study.is_blank.iter().all(|&is_blank| is_blank) {
        let message = format!("every piece in this {} picture is blank", art.size());
        return vec![Finding { message, ..study.finding(0, (0, 0), "") }];
    }
    // An erased piece fits nothing, which must not count against its partners.
    let (holes, mut is_erased) = (erased::holes(&study), study.is_blank.clone());
    holes.iter().for_each(|&(piece, _)| is_erased[piece] = true);

    let borders = Borders::of(&study);
    let (judge, mut blanks, mut blame) = (Judge::new(&study, &borders), Blanks::new(&study), Blame::new(&study));
    let shifted = shift::shifted(&study);
    shifted.iter().for_each(|&(piece, _)| blame.convict(piece));
    for contact in contact::contacts(drawing.recipe()) {
        for seam in (0..drawing.frames as usize).flat_map(|frame| borders.seams(&study, contact, frame)) {
            let [first, second] = seam.pieces;
            let is_as_drawn = !contact.is_between_tiles
                && study.cells[first] == study.cells[second]
                && !drawing.layout.holds_quarters();
            if is_erased[first] || is_erased[second] {
                blanks.see(seam, &borders);
            } else if !is_as_drawn {
                blame.add(seam, judge.verdict(seam));
            }
        }
    }

    let mut told = FxHashSet::default();
    let all =
        blanks.findings().chain(holes.into_iter().chain(shifted).map(|(_, finding)| finding)).chain(blame.findings());
    let mut findings: Vec<_> = all.filter(|finding| told.insert((finding.file_frame, finding.piece))).collect();
    findings.sort_by_key(|finding| (finding.file_frame, finding.piece.y, finding.piece.x));
    findings
}
