//! What `check` finds in the art of a source or of a whole composition.

use std::path::PathBuf;

use super::Composition;
use crate::check::{self, Cause, Link};
use crate::import::Source;

/// A pixel at which drawn pieces do not fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The picture that it is in.
    pub file: PathBuf,
    /// The pixel's column, from 0 at the picture's left.
    pub x: u32,
    /// The pixel's row, from 0 at the picture's top.
    pub y: u32,
    /// Which piece is at fault, and how.
    pub message: String,
}

impl Composition {
    /// The seams that `blobtile check` would report.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for source in &self.sources {
            for found in source.causes().into_iter().flat_map(|cause| cause.findings) {
                findings.push(Finding {
                    file: source.paths[found.file].clone(),
                    x: found.x,
                    y: found.y,
                    message: found.message,
                });
            }
        }
        findings
    }
}

impl Source {
    /// The findings in all its terrains, grouped by what causes them.
    pub(crate) fn causes(&self) -> Vec<Cause> {
        let mut causes = Vec::new();
        for (name, drawing) in &self.drawings {
            let mut own = check::causes(drawing, &self.pictures);
            if *name != self.name {
                own.iter_mut().for_each(|cause| name_terrain(cause, name.text()));
            }
            causes.extend(own);
        }
        causes
    }
}

/// Marks a cause as that of one terrain in a sheet of many.
fn name_terrain(cause: &mut Cause, terrain: &str) {
    for finding in &mut cause.findings {
        finding.message = format!("{terrain}: {}", finding.message);
    }
    // An option would change the sheet's other terrains too, so it is no remedy.
    if let Link::Remedy(_) = cause.link {
        cause.link = Link::SameKind;
    }
}
