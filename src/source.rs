//! Source text, and places in it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A range of bytes in a source file, once its line ends are LF and its byte order mark is gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

impl Span {
    pub(crate) fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub(crate) fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end }
    }

    /// The first `length` bytes from where this span starts.
    pub(crate) fn head(self, length: usize) -> Self {
        Self { start: self.start, end: self.start + length as u32 }
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// One file's text in the form that the grammar reads.
#[derive(Debug)]
pub(crate) struct Source {
    pub path: PathBuf,
    pub text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(path: &Path, text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        if !text.ends_with('\n') {
            text.push('\n');
        }
        Self { path: path.to_owned(), text, line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The zero-based line that holds `offset`, and that line's span without its line end.
    pub fn line(&self, offset: u32) -> (usize, Span) {
        let starts = self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
        });
        let line = (starts.partition_point(|&start| start <= offset) - 1).min(starts.len() - 2);
        (line, Span { start: starts[line], end: starts[line + 1] - 1 })
    }
}
