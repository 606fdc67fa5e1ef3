//! Marks: the places of the code that a source map ties to the source.
//!
//! A coverage tool maps the two ends of each range that the engine counts, and gives that count to
//! the source lines wholly between them. The ranges are functions, blocks, and what follows a
//! branch or a jump. So each starts just above the first source statement that it runs, and ends at
//! the end of the last. One that runs none is made too small to hold a line.
//!
//! A debugger puts a breakpoint at the first code that is mapped to the leftmost place of its line.
//! So no earlier code is mapped there, and a statement's start comes before all that it runs.

use super::{At, Origin};
use crate::symbols::FrameId;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    /// An offset in the code.
    pub generated: u32,
    pub source: At,
    pub column: Column,
    /// At the start of a function: whose name a stack trace is to give it.
    pub frame: FrameId,
}

/// Which place a mark stands for, on the line of its source.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Column {
    Exact,
    /// The same, for the start of a source statement.
    OfStatement,
    /// For a range that starts with the statement's own code.
    First,
    /// The end of the line before.
    Above,
    NotFirst,
}

#[derive(Default)]
pub(crate) struct Marks {
    pub all: Vec<Mark>,
    /// The starts of ranges that have met no source statement yet.
    unplaced: Vec<usize>,
    /// The end of the last source statement in the innermost range.
    end: Option<u32>,
}

/// A range that is being printed, and the state of the one around it.
#[must_use]
pub(super) struct OpenRange {
    /// The index of its first mark.
    start: usize,
    outer_unplaced: Option<Vec<usize>>,
    outer_end: Option<u32>,
}

impl Marks {
    /// Of two nodes that start together, the inner one is the more exact.
    pub(super) fn add(&mut self, offset: usize, source: At) -> &mut Mark {
        let generated = offset as u32;
        if let Some(outer) = self.all.pop_if(|last| last.generated == generated) {
            let has_room = self.all.last().map_or(0, |last| last.generated + 1) < generated;
            if has_room && matches!(outer.column, Column::OfStatement) && outer.source != source {
                self.all.push(Mark { generated: generated - 1, ..outer });
            }
        }
        self.all.push_mut(Mark { generated, source, column: Column::Exact, frame: FrameId::NONE })
    }

    /// Starts a range at the next source statement.
    pub(super) fn add_start(&mut self, offset: usize, otherwise: At) -> &mut Mark {
        self.add(offset, otherwise);
        let index = self.all.len() - 1;
        self.unplaced.push(index);
        &mut self.all[index]
    }

    pub(super) fn note_statement(&mut self, origin: Origin) {
        if origin.end == At::NONE {
            return;
        }
        self.end = self.end.max(Some(origin.end.0));
        for index in self.unplaced.drain(..) {
            self.all[index].source = origin.at;
            let is_own_code = index + 1 == self.all.len();
            self.all[index].column = if is_own_code { Column::First } else { Column::Above };
        }
        if let Some(own) = self.all.last_mut().filter(|last| matches!(last.column, Column::Exact)) {
            own.column = Column::OfStatement;
        }
    }

    /// `end` is known beforehand for a source function, which starts at `at` itself.
    pub(super) fn open(&mut self, offset: usize, at: At, end: At, frame: FrameId) -> OpenRange {
        let outer_end = std::mem::replace(&mut self.end, (end != At::NONE).then_some(end.0));
        // A source function may be hoisted, so its statements say nothing of the code around it.
        let outer_unplaced = (end != At::NONE).then(|| std::mem::take(&mut self.unplaced));
        let add = if end == At::NONE { Self::add_start } else { Self::add };
        add(self, offset, at).frame = frame;
        OpenRange { start: self.all.len() - 1, outer_unplaced, outer_end }
    }

    /// `last` is the offset of the range's last character.
    pub(super) fn close(&mut self, range: OpenRange, last: usize) {
        self.mark_end(&range, last);
        while self.unplaced.pop_if(|index| *index >= range.start).is_some() {}
        if let Some(outer) = range.outer_unplaced {
            self.unplaced = outer;
        }
    }

    /// The same for a block. The engine may join its ranges with what follows, so those that have
    /// met no source statement are left to start at the next.
    pub(super) fn close_block(&mut self, range: OpenRange, last: usize) {
        let own = self.all[range.start];
        if self.end.is_none() && own.source != At::NONE {
            self.all.insert(range.start + 1, Mark { generated: own.generated + 1, ..own });
        }
        self.mark_end(&range, last);
    }

    fn mark_end(&mut self, range: &OpenRange, last: usize) {
        if let Some(end) = self.end {
            self.add(last, At(end));
        } else {
            self.all[range.start].column = Column::NotFirst;
            self.add(last, self.all[range.start].source).column = Column::NotFirst;
        }
        self.end = self.end.max(range.outer_end);
    }

    /// What comes next is no continuation of the ranges so far.
    pub(super) fn break_off(&mut self) {
        self.unplaced.clear();
    }
}
