//! What a parse gives besides the tree.

use super::Thoroughness;
use super::tokens::Leaves;
use crate::diagnostic::Problem;
use crate::source::{Span, is_word_part};
use compact_str::CompactString;
use rustc_hash::FxHashSet;

pub(super) struct Findings {
    pub problems: Vec<Problem>,
    pub most_problems: usize,
    /// If tokens are wanted.
    pub leaves: Option<Leaves>,
    /// The rest of the text is not read, because of a limit.
    pub has_stopped: bool,
    doubtful: Vec<Span>,
}

/// The text that could not be read with confidence. The names pass keeps quiet about it, since any
/// error there may only follow from the syntax error.
#[derive(Debug, Default)]
pub(crate) struct Doubts {
    /// In order, and apart.
    spans: Vec<Span>,
    /// The words in them, which they may define or use.
    words: FxHashSet<CompactString>,
    covers_all: bool,
}

impl Findings {
    pub fn new(thoroughness: Thoroughness) -> Self {
        Self {
            problems: Vec::new(),
            most_problems: thoroughness.most_problems,
            leaves: thoroughness.keeps_tokens.then(Leaves::default),
            has_stopped: false,
            doubtful: Vec::new(),
        }
    }

    pub fn add(&mut self, problem: Problem) {
        let repeats =
            self.problems.last().is_some_and(|last| last.span().start == problem.span().start);
        if !repeats {
            self.problems.push(problem);
        }
        self.has_stopped |= self.problems.len() > self.most_problems;
    }

    pub fn doubt(&mut self, span: Span) {
        self.doubtful.push(span);
    }

    pub fn doubts(&mut self, text: &str) -> Doubts {
        let mut doubts = Doubts { covers_all: self.has_stopped, ..Doubts::default() };
        if self.has_stopped {
            return doubts;
        }
        self.doubtful.sort_by_key(|span| span.start);
        for &span in &self.doubtful {
            match doubts.spans.last_mut() {
                Some(last) if span.start <= last.end => last.end = last.end.max(span.end),
                _ => doubts.spans.push(span),
            }
        }
        for span in &doubts.spans {
            let paths = text[span.range()].split(|letter| !is_word_part(letter) && letter != '.');
            let names = paths.filter_map(|path| path.trim_start_matches("...").split('.').next());
            doubts.words.extend(names.map(CompactString::from));
        }
        doubts
    }
}

impl Doubts {
    pub fn cover(&self, offset: u32) -> bool {
        let next = self.spans.partition_point(|span| span.end < offset);
        self.covers_all || self.spans.get(next).is_some_and(|span| span.touches(offset))
    }

    pub fn mention(&self, word: &str) -> bool {
        self.covers_all || self.words.contains(word)
    }
}
