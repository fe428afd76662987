//! A manifest's text, and the lines that its faults point at.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Error, Line};

/// How many bytes of a long line are kept on each side of a fault.
const CONTEXT: usize = 100;

#[derive(Debug)]
pub(super) struct Document {
    path: PathBuf,
    pub(super) text: String,
    line_starts: Vec<usize>,
}

impl Document {
    pub(super) fn new(path: &Path, text: String) -> Self {
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { path: path.into(), text, line_starts }
    }

    pub(super) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Gives an error the line on which some bytes of the text begin.
    pub(super) fn at(&self, span: Range<usize>, error: Error) -> Error {
        let start = self.text.floor_char_boundary(span.start);
        let number = self.line_of(start);
        let from = self.text.ceil_char_boundary(self.line_starts[number - 1].max(start.saturating_sub(CONTEXT)));
        let before = &self.text[from..start];
        let rest = self.text[start..self.text.floor_char_boundary(start + CONTEXT)].lines().next().unwrap_or_default();
        let marked = before.len()..before.len() + rest.floor_char_boundary(span.len());
        error.at_line(Line { manifest: self.path.clone(), number, text: format!("{before}{rest}"), marked })
    }
}

/// Where the keys that hold for one terrain stand.
#[derive(Debug)]
pub(in crate::spec) struct KeyLines {
    pub(super) document: Arc<Document>,
    /// The outermost table's first.
    pub(super) keys: Vec<(&'static str, Range<usize>)>,
    pub(super) art: Range<usize>,
}

impl KeyLines {
    pub(in crate::spec) fn manifest(&self) -> &Path {
        &self.document.path
    }

    /// Points an error at the option that it blames, or else at the art.
    pub(in crate::spec) fn locate(&self, error: Error) -> Error {
        let key = self.keys.iter().rev().find(|(key, _)| Some(*key) == error.option());
        self.document.at(key.map_or(&self.art, |(_, span)| span).clone(), error)
    }
}
