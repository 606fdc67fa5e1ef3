//! A cursor over the rules that were matched.

use super::findings::Findings;
use super::matcher::Match;
use super::{Recall, Rule, Syntax, habits};
use crate::diagnostic::{Problem, catalogue};
use crate::limits::{MAX_ARGUMENTS, MAX_NESTING};
use crate::source::{Span, next_token};
use std::cell::RefCell;
use std::sync::Arc;

/// The kinds of nesting that are counted against the limit.
#[derive(Clone, Copy)]
pub(super) enum Nesting {
    Brackets,
    Blocks,
    Operators,
}

/// The statement, or the header of a clause, that is being read. It gets at most one error.
#[derive(Default)]
pub(super) struct Line {
    /// Where it starts.
    pub statement: usize,
    /// Where its own text starts, after the last block that it holds.
    pub own_text: u32,
    pub is_broken: bool,
    /// Deeper lines that the grammar skipped after a mistake, and that look like a body.
    pub skipped_body: Option<Span>,
}

impl Line {
    pub fn starting(at: Match) -> Self {
        Self { statement: at.start(), own_text: at.span.start, ..Self::default() }
    }
}

pub(super) struct Reader<'t> {
    pub source: &'t str,
    pub syntax: Syntax,
    /// The source as the grammar sees it, if that differs: see `hide_stray_closer` and `yields.rs`.
    pub masked: Option<Arc<String>>,
    /// The file has both a generator and the word `yield`.
    pub may_yield: bool,
    pub in_generator: bool,
    pub matches: Vec<Match>,
    pub position: usize,
    /// The height of the tallest expression built since the current operand began.
    pub height: u32,
    depths: [usize; 3],
    pub line: Line,
    pub follows_broken_line: bool,
    /// A bracket was left open, and no line since has started with a closer.
    pub lacks_closer: bool,
    /// Where the text that was last skipped ends.
    pub skipped_to: u32,
    /// It only looks whether a limit is broken.
    pub is_trial: bool,
    /// Documentation can start here, past the last statement. It is `None` in a file without any.
    pub documented_from: Option<u32>,
    pub findings: Findings,
    pub recall: Option<&'t RefCell<Recall>>,
}

impl<'t> Reader<'t> {
    pub fn new(source: &'t str, syntax: Syntax, findings: Findings) -> Self {
        Self {
            source,
            syntax,
            masked: None,
            may_yield: false,
            in_generator: false,
            matches: Vec::new(),
            position: 0,
            height: 0,
            depths: [0; 3],
            line: Line::default(),
            follows_broken_line: false,
            lacks_closer: false,
            skipped_to: 0,
            is_trial: false,
            documented_from: None,
            findings,
            recall: None,
        }
    }

    /// The source as the grammar sees it.
    pub fn shown(&self) -> &str {
        self.masked.as_deref().map_or(self.source, String::as_str)
    }

    /// Shows the grammar another text of the same length at a place.
    pub fn mask(&mut self, start: usize, text: &str) {
        let masked = self.masked.get_or_insert_with(|| self.source.to_owned().into());
        Arc::make_mut(masked).replace_range(start..start + text.len(), text);
    }

    /// Steps onto the next match, and so into it. Once the reader has stopped, all is missing.
    pub fn next(&mut self) -> Match {
        let Some(&next) = self.matches.get(self.position) else {
            let span = Span::at(self.line.own_text as usize, 0);
            return Match { rule: Rule::missing, span, after: 0 };
        };
        self.position += 1;
        next
    }

    /// The next match, if it is inside `parent`.
    pub fn peek(&self, parent: Match) -> Option<Match> {
        (self.position < parent.after as usize).then(|| self.matches[self.position])
    }

    pub fn is_next(&self, parent: Match, rule: Rule) -> bool {
        self.peek(parent).is_some_and(|next| next.rule == rule)
    }

    pub fn take(&mut self, parent: Match, rule: Rule) -> Option<Match> {
        self.is_next(parent, rule).then(|| self.next())
    }

    /// Steps past what is left of `parent`.
    pub fn leave(&mut self, parent: Match) {
        self.position = self.position.max(parent.after as usize);
    }

    /// How many children of `parent` are left.
    pub fn children(&self, parent: Match) -> usize {
        let mut count = 0;
        let mut index = self.position;
        while index < parent.after as usize {
            count += 1;
            index = self.matches[index].after as usize;
        }
        count
    }

    /// The matches that have been stepped onto, latest first.
    pub fn behind(&self) -> impl Iterator<Item = Match> {
        self.matches[..self.position].iter().rev().copied()
    }

    pub fn text(&self, matched: Match) -> &'t str {
        &self.source[matched.span.range()]
    }

    /// Lets `read` use other matches, and comes back to these.
    pub fn aside(&mut self, read: impl FnOnce(&mut Self)) {
        let matches = std::mem::take(&mut self.matches);
        let position = self.position;
        read(self);
        self.position = if self.findings.has_stopped { matches.len() } else { position };
        self.matches = matches;
    }

    /// Notes a mistake, unless the line has one already.
    pub fn complain(&mut self, problem: impl FnOnce(&Self) -> Problem) {
        if std::mem::replace(&mut self.line.is_broken, true) || self.findings.has_stopped {
            return;
        }
        let mut problem = problem(self);
        let end = problem.span().end.max(self.line.own_text);
        if problem.code.is_general() && self.syntax == Syntax::Dialect {
            let offset = problem.span().start as usize;
            problem = habits::recognise(self.source, offset).unwrap_or(problem);
        }
        self.findings.doubt(Span { start: self.line.own_text, end });
        self.findings.add(problem);
        if self.findings.has_stopped {
            self.position = self.matches.len();
        }
    }

    /// Notes that a limit is broken, and reads no further.
    pub fn refuse(&mut self, problem: Problem) {
        if !std::mem::replace(&mut self.findings.has_stopped, true) {
            self.findings.problems.push(problem);
        }
        self.position = self.matches.len();
    }

    pub fn check_argument_count(&mut self, list: Match) {
        let may_be_too_many = list.after as usize > self.position + MAX_ARGUMENTS;
        if may_be_too_many && self.children(list) > MAX_ARGUMENTS {
            self.refuse(catalogue::too_many_arguments(list.span.head(1)));
        }
    }

    /// `start` is where the new level starts.
    pub fn nested<T>(
        &mut self,
        kind: Nesting,
        start: Span,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.depths[kind as usize] += 1;
        if self.depths[kind as usize] > MAX_NESTING {
            let what = match kind {
                Nesting::Brackets => "brackets",
                Nesting::Blocks => "blocks",
                Nesting::Operators => "prefix operators, lambdas and conditionals",
            };
            self.refuse(catalogue::too_deep(start.head(1), what));
        }
        let result = inside(self);
        self.depths[kind as usize] -= 1;
        result
    }

    /// Reads the inside of a bracket, which must then be closed.
    pub fn bracketed<T>(&mut self, bracket: Match, inside: impl FnOnce(&mut Self) -> T) -> T {
        let result = self.nested(Nesting::Brackets, bracket.span, inside);
        self.expect_closed(bracket);
        result
    }

    pub fn expect_closed(&mut self, bracket: Match) {
        let Some(end) = self.take(bracket, Rule::unclosed) else { return };
        self.lacks_closer = true;
        // The closer may be in text that was skipped.
        self.line.is_broken |= end.span.start == self.skipped_to;
        self.complain(|reader| reader.unclosed(bracket, next_token(reader.source, end.start())));
        self.findings.doubt(Span { start: self.line.own_text, end: end.span.end });
    }
}
