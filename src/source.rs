//! Source text, and places in it.

use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub(crate) const BYTE_ORDER_MARK: &str = "\u{feff}";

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

    pub(crate) fn at(start: usize, length: usize) -> Self {
        Self::new(start, start + length)
    }

    pub(crate) fn to(self, last: Span) -> Self {
        Self { start: self.start, end: last.end.max(self.end) }
    }

    /// The first `length` bytes from where this span starts.
    pub(crate) fn head(self, length: usize) -> Self {
        Self::at(self.start as usize, length)
    }

    /// The same, to index the text with.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether a cursor at `offset` is in it or touches it.
    pub fn touches(self, offset: u32) -> bool {
        (self.start..=self.end).contains(&offset)
    }
}

/// One file's text in the form that the grammar reads.
#[derive(Clone, Debug)]
pub(crate) struct Source<'t> {
    pub path: PathBuf,
    pub text: Cow<'t, str>,
    saved: AsSaved,
    line_starts: OnceLock<Vec<u32>>,
}

/// How the file on disk differs from the text.
#[derive(Clone, Debug)]
struct AsSaved {
    mark_length: usize,
    /// The offset in the text of each line end that was CRLF.
    shortened: Vec<u32>,
    length: usize,
    line_end: &'static str,
}

impl<'t> Source<'t> {
    pub fn new(path: &Path, whole: &'t str) -> Self {
        let body = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
        let mark_length = whole.len() - body.len();
        let mut saved =
            AsSaved { mark_length, shortened: Vec::new(), length: whole.len(), line_end: "\n" };
        let mut text = Cow::from(body);
        if body.contains('\r') {
            let pairs = body.match_indices("\r\n").enumerate();
            saved.shortened = pairs.map(|(earlier, (at, _))| (at - earlier) as u32).collect();
            saved.line_end = if saved.shortened.is_empty() { "\r" } else { "\r\n" };
            text = body.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if !text.ends_with('\n') {
            text.to_mut().push('\n');
        }
        Self { path: path.to_owned(), text, saved, line_starts: OnceLock::new() }
    }

    pub fn into_owned(self) -> Source<'static> {
        let Self { path, text, saved, line_starts } = self;
        Source { path, text: text.into_owned().into(), saved, line_starts }
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// The byte of the file as saved that an offset in the text stands for.
    pub fn saved_offset(&self, offset: u32) -> usize {
        let AsSaved { mark_length, shortened, length, .. } = &self.saved;
        let dropped = shortened.partition_point(|&line_end| line_end < offset);
        (offset as usize + mark_length + dropped).min(*length)
    }

    pub fn saved_range(&self, span: Span) -> Range<usize> {
        self.saved_offset(span.start)..self.saved_offset(span.end)
    }

    /// The other way. The middle of a CRLF counts as its start.
    pub fn offset_of_saved(&self, saved: usize) -> u32 {
        let mut candidates = 0..self.text.len() as u32;
        while !candidates.is_empty() {
            let middle = candidates.start + (candidates.end - candidates.start) / 2;
            if self.saved_offset(middle) < saved && self.saved_offset(middle + 1) <= saved {
                candidates.start = middle + 1;
            } else {
                candidates.end = middle;
            }
        }
        candidates.start
    }

    pub fn saved_line_end(&self) -> &'static str {
        self.saved.line_end
    }

    /// Another text, with this file's byte order mark and line ends.
    pub fn as_saved(&self, text: &str) -> String {
        BYTE_ORDER_MARK[..self.saved.mark_length].to_owned()
            + &text.replace('\n', self.saved.line_end)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }

    /// The zero-based line that holds `offset`, and that line's span without its line end.
    pub fn line(&self, offset: u32) -> (usize, Span) {
        let starts = self.line_starts();
        let line = (starts.partition_point(|&start| start <= offset) - 1).min(starts.len() - 2);
        (line, Span { start: starts[line], end: starts[line + 1] - 1 })
    }

    pub fn places(&self, unit: ColumnUnit) -> Places<'_> {
        let mut milestones = vec![0];
        if !self.text.is_ascii() {
            let mut total = 0;
            for stretch in self.text.as_bytes().chunks(Places::STRIDE) {
                total += unit.count(stretch);
                milestones.push(total);
            }
        }
        Places { source: self, unit, milestones, line: 0, line_start: 0 }
    }

    /// Gives a function from an offset to its `file:line:column`, as a stack trace has it.
    pub fn place_names(&self) -> Box<dyn Fn(u32) -> String + Sync + '_> {
        let file = self.name();
        let places = std::sync::Mutex::new(self.places(ColumnUnit::Utf16));
        Box::new(move |offset| {
            let (line, column) = crate::lock::lock(&places).of(offset);
            format!("{file}:{}:{}", line + 1, column + 1)
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColumnUnit {
    #[cfg_attr(not(feature = "commands"), expect(dead_code))]
    Character,
    Utf16,
}

impl ColumnUnit {
    /// How many units the character has that this UTF-8 byte starts, or 0 if it starts none.
    pub fn width(self, byte: u8) -> u32 {
        let starts_character = byte & 0xc0 != 0x80;
        let needs_pair = byte >= 0xf0 && self == ColumnUnit::Utf16;
        u32::from(starts_character) + u32::from(needs_pair)
    }

    pub fn count(self, bytes: &[u8]) -> u32 {
        bytes.iter().map(|&byte| self.width(byte)).sum()
    }
}

/// Finds lines and columns. It is quickest on offsets that are near one another.
pub(crate) struct Places<'s> {
    source: &'s Source<'s>,
    unit: ColumnUnit,
    /// The offset in units of every 32nd byte, so that a long line is not counted again and again.
    milestones: Vec<u32>,
    /// The line that was last asked for, and its start in units.
    line: usize,
    line_start: u32,
}

impl Places<'_> {
    const STRIDE: usize = 32;

    /// The zero-based line and column.
    pub fn of(&mut self, offset: u32) -> (u32, u32) {
        let starts = self.source.line_starts();
        let holds = |line: usize| {
            starts.get(line + 1).is_some_and(|&end| (starts[line]..end).contains(&offset))
        };
        if !holds(self.line) {
            self.line =
                if holds(self.line + 1) { self.line + 1 } else { self.source.line(offset).0 };
            self.line_start = self.in_units(starts[self.line]);
        }
        let offset = offset.min(self.source.text.len() as u32);
        (self.line as u32, self.in_units(offset) - self.line_start)
    }

    fn in_units(&self, offset: u32) -> u32 {
        let is_ascii = self.milestones.len() == 1;
        if is_ascii {
            return offset;
        }
        let index = offset as usize / Self::STRIDE;
        let beyond = &self.source.text.as_bytes()[index * Self::STRIDE..offset as usize];
        self.milestones[index] + self.unit.count(beyond)
    }
}

pub(crate) const BLANKS: [char; 2] = [' ', '\t'];

pub(crate) fn is_word_part(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The word that `text` starts with, which may be empty.
pub(crate) fn word_at(text: &str) -> &str {
    &text[..text.find(|letter| !is_word_part(letter)).unwrap_or(text.len())]
}

/// The word that `text` ends with.
pub(crate) fn word_before(text: &str) -> &str {
    &text[text.trim_end_matches(is_word_part).len()..]
}

/// The blanks that `line` starts with.
pub(crate) fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches(BLANKS).len()]
}

/// The line that holds `offset`, without its line end.
pub(crate) fn line_around(text: &str, offset: usize) -> Span {
    let start = text[..offset].rfind('\n').map_or(0, |line_end| line_end + 1);
    let length = text[offset..].find('\n').unwrap_or(text.len() - offset);
    Span::new(start, offset + length)
}

/// The first offset from `offset` on that is no blank, line end or comment.
pub(crate) fn next_token(text: &str, offset: usize) -> usize {
    let mut rest = text[offset..].trim_start_matches([' ', '\t', '\n']);
    while rest.starts_with('#') {
        let (_, later) = rest.split_once('\n').unwrap_or_default();
        rest = later.trim_start_matches([' ', '\t', '\n']);
    }
    text.len() - rest.len()
}
