//! Which of the two pieces at a broken seam is at fault.

use rustc_hash::FxHashMap;

use super::border::Seam;
use super::seam::{Fault, Verdict};
use super::study::Place;
use super::swatch::on_side;
use super::{Finding, Study};

/// A seam this far towards broken already tells against its pieces.
const DOUBTFUL: f32 = 0.5;
/// One glaring seam must not outweigh several plain ones.
const GLARING: f32 = 2.0;

/// An artist moves or repaints a cell as a whole, so it is cells that disagree with their partners.
pub(super) struct Blame<'a> {
    study: &'a Study<'a>,
    disagreement: FxHashMap<Place, f32>,
    /// The same for each piece, which decides where a cell meets itself.
    own_disagreement: Vec<f32>,
    broken: Vec<(Seam, Verdict)>,
}

impl<'a> Blame<'a> {
    pub(super) fn new(study: &'a Study<'a>) -> Self {
        Self {
            study,
            disagreement: FxHashMap::default(),
            own_disagreement: vec![0.0; study.cells.len()],
            broken: Vec::new(),
        }
    }

    /// The cell of this piece is known to be at fault.
    pub(super) fn convict(&mut self, piece: usize) {
        self.disagreement.insert(self.study.cells[piece], f32::INFINITY);
    }

    pub(super) fn add(&mut self, seam: Seam, verdict: Verdict) {
        if verdict.doubt > DOUBTFUL {
            let weight = verdict.doubt.min(GLARING).powi(2);
            for piece in seam.pieces {
                *self.disagreement.entry(self.study.cells[piece]).or_default() += weight;
                self.own_disagreement[piece] += weight;
            }
        }
        if verdict.severity > 1.0 {
            self.broken.push((seam, verdict));
        }
    }

    /// A finding for each piece that is at fault, about its worst seam.
    pub(super) fn findings(mut self) -> Vec<Finding> {
        self.broken.sort_by(|a, b| b.1.severity.total_cmp(&a.1.severity));
        let mut is_told = vec![false; self.study.cells.len()];
        let mut findings = Vec::new();
        for &(seam, verdict) in &self.broken {
            let [first, second] = seam.pieces.map(|piece| self.guilt(piece));
            let culprit = match verdict.fault {
                Fault::Step { clear, .. } if first == second => clear,
                _ => usize::from(second > first),
            };
            if !std::mem::replace(&mut is_told[seam.pieces[culprit]], true) {
                findings.push(self.finding(seam, verdict, culprit));
            }
        }
        findings
    }

    /// Between equals, a later variant is the one that departs from an earlier.
    fn guilt(&self, piece: usize) -> (f32, usize, f32) {
        (self.disagreement[&self.study.cells[piece]], self.study.blocks[piece], self.own_disagreement[piece])
    }

    fn finding(&self, Seam { contact, pieces }: Seam, verdict: Verdict, culprit: usize) -> Finding {
        let (piece, partner) = (pieces[culprit], self.study.name(pieces[1 - culprit]));
        let what = match verdict.fault {
            Fault::Step { pixels, .. } if contact.has_outline => {
                format!("misses the outline of {partner} by {pixels} px")
            }
            Fault::Step { pixels, .. } => format!("leaves a gap of {pixels} px where it meets {partner}"),
            Fault::Rim { outlined } if outlined == culprit => {
                format!("has an outline that {partner} does not continue")
            }
            Fault::Rim { .. } => format!("does not continue the outline of {partner}"),
            Fault::Colour if contact.has_outline => format!("does not line up with the border of {partner}"),
            Fault::Colour => format!("breaks in colour where it meets {partner}"),
        };
        let size = self.study.drawing.pieces[piece].picture.size();
        self.study.finding(piece, on_side(size, contact.sides()[culprit], verdict.along), &what)
    }
}
