//! Lines and UTF-16 columns, in a text as the editor has it.

use crate::source::ColumnUnit;
use std::cell::Cell;

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: u32,
    pub column: u32,
}

pub(crate) type Range = [Position; 2];

/// The lines of one text, which each method is given again.
pub(crate) struct Lines {
    starts: Vec<usize>,
    /// The last answer, so that a walk along one long line does not count it again and again.
    last: Cell<(usize, Position)>,
}

impl Lines {
    pub fn of(bytes: &[u8]) -> Self {
        let ends_line = |&at: &usize| match bytes[at] {
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            byte => byte == b'\n',
        };
        let later = (0..bytes.len()).filter(ends_line).map(|end| end + 1);
        Self { starts: std::iter::once(0).chain(later).collect(), last: Cell::default() }
    }

    pub fn position(&self, text: &[u8], offset: usize) -> Position {
        let offset = offset.min(text.len());
        let (mut start, mut position) = self.last.get();
        let next_line = self.starts.get(position.line as usize + 1).copied();
        if !(start..next_line.unwrap_or(usize::MAX)).contains(&offset) {
            let line = self.starts.partition_point(|&start| start <= offset) - 1;
            start = self.starts[line];
            position = Position { line: line as u32, column: 0 };
        }
        position.column += ColumnUnit::Utf16.count(&text[start..offset]);
        self.last.set((offset, position));
        position
    }

    /// A place past the end of its line, or of the text, counts as that end.
    pub fn offset(&self, text: &[u8], position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return text.len() };
        let mut column = 0;
        let found = text[start..].iter().position(|&byte| {
            column += ColumnUnit::Utf16.width(byte);
            column > position.column || matches!(byte, b'\r' | b'\n')
        });
        found.map_or(text.len(), |length| start + length)
    }
}
