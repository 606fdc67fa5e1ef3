//! Source text, and places in it.

use std::borrow::Cow;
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
pub(crate) struct Source<'t> {
    pub path: PathBuf,
    pub text: Cow<'t, str>,
    line_starts: OnceLock<Vec<u32>>,
}

impl<'t> Source<'t> {
    pub fn new(path: &Path, text: &'t str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut text =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { Cow::from(text) };
        if !text.ends_with('\n') {
            text.to_mut().push('\n');
        }
        Self { path: path.to_owned(), text, line_starts: OnceLock::new() }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at as u32 + 1)).collect()
        })
    }

    /// Gives a function from an offset to its zero-based line and UTF-16 column, which is quickest
    /// on offsets that are near one another.
    pub fn utf16_places(&self) -> impl FnMut(u32) -> (u32, u32) + '_ {
        self.places(utf16_units)
    }

    /// The same, with columns in the units that `width` counts for each byte.
    pub fn places(&self, width: fn(u8) -> u8) -> impl FnMut(u32) -> (u32, u32) + '_ {
        const STRIDE: usize = 32;
        let units = move |bytes: &[u8]| bytes.iter().map(|&byte| u32::from(width(byte))).sum::<u32>();
        let bytes = self.text.as_bytes();
        // The offset in units of every 32nd byte, so that a long line is not counted again and again.
        let mut milestones = vec![0];
        if !bytes.is_ascii() {
            bytes.chunks(STRIDE).for_each(|chunk| milestones.push(milestones[milestones.len() - 1] + units(chunk)));
        }
        let in_units = move |offset: u32| match offset as usize / STRIDE {
            _ if milestones.len() == 1 => offset,
            index => milestones[index] + units(&bytes[index * STRIDE..offset as usize]),
        };
        let (starts, mut line, mut line_start) = (self.line_starts(), 0, 0);
        move |offset| {
            if !(starts[line]..starts[line + 1]).contains(&offset) {
                let is_next = starts.get(line + 2).is_some_and(|&end| (starts[line + 1]..end).contains(&offset));
                line = if is_next { line + 1 } else { self.line(offset).0 };
                line_start = in_units(starts[line]);
            }
            (line as u32, in_units(offset.min(bytes.len() as u32)) - line_start)
        }
    }

    /// Gives a function from an offset to its `file:line:column`, as a stack trace has it.
    pub fn place_names(&self) -> Box<dyn Fn(u32) -> String + '_> {
        let (file, places) = (self.name(), std::cell::RefCell::new(self.utf16_places()));
        Box::new(move |offset| {
            let (line, column) = places.borrow_mut()(offset);
            format!("{file}:{}:{}", line + 1, column + 1)
        })
    }

    /// The zero-based line that holds `offset`, and that line's span without its line end.
    pub fn line(&self, offset: u32) -> (usize, Span) {
        let starts = self.line_starts();
        let line = (starts.partition_point(|&start| start <= offset) - 1).min(starts.len() - 2);
        (line, Span { start: starts[line], end: starts[line + 1] - 1 })
    }
}

/// How many UTF-16 units the character has that this UTF-8 byte starts, or 0 if it starts none.
pub(crate) fn utf16_units(byte: u8) -> u8 {
    u8::from(byte & 0xc0 != 0x80) + u8::from(byte >= 0xf0)
}
