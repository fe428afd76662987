//! Finding the seams in drawn pieces.

mod blame;
mod blank;
mod border;
mod cause;
mod contact;
mod cut;
mod flaw;
mod hole;
mod marks;
mod measure;
mod piece;
mod samples;
mod seam;
mod shift;
mod stripe;
mod texture;

pub(crate) use cause::{Cause, Link};
pub(crate) use marks::marked;

use crate::autotile::Blob;
use crate::drawing::Drawing;
use crate::raster::{Art, Rect};
use piece::PieceTable;

/// One thing to mend, at a pixel of the source art.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Finding {
    /// The fixed tile whose file the pixel is in, or `None` for the terrain's own file.
    pub(crate) fix: Option<Blob>,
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
    let table = PieceTable::new(drawing, art, &[]);
    flaw::flaws(&table).iter().map(|flaw| flaw.finding(&table)).collect()
}

/// The findings of a terrain and of the fixed tiles that replace some of its own, grouped by what causes them.
///
/// Each fixed tile must have a size that `Tileset::fix` takes.
pub(crate) fn causes(drawing: &Drawing, art: &Art, fixes: &[(Blob, Art)]) -> Vec<Cause> {
    let table = PieceTable::new(drawing, art, fixes);
    let mut flaws = flaw::flaws(&table);
    let mut causes = Vec::new();
    if let Some(better) = cut::better_cut(&table, &flaws, fixes) {
        let cleared = flaws.extract_if(.., |flaw| better.clears(&table, flaw));
        let findings = cleared.map(|flaw| flaw.finding(&table)).collect();
        causes.push(Cause { findings, link: Link::Remedy(better.remedy()) });
    }
    causes.extend(cause::grouped(&table, &flaws));
    causes
}
