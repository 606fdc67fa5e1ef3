//! Reads a long file on several cores.
//!
//! Each share starts at a line that looks like the start of a top-level statement. It is kept only
//! if the statement before it does end there, and no mistake has been met. Any other is read again
//! in its turn, so the tree is the same on any number of cores.

use super::findings::Findings;
use super::reader::Reader;
use super::{Syntax, Thoroughness};
use crate::keywords::Keyword;
use crate::parallel::{in_parallel, shares_for};
use crate::semantic::Statement;
use crate::source::{Span, next_token, word_at};

/// The statements that start in a share, and where the last one ends.
struct Share {
    statements: Vec<Statement>,
    end: u32,
    documented_from: Option<u32>,
}

impl Reader<'_> {
    /// Gives where it has stopped, which may be anywhere between two statements.
    pub fn read_in_shares(&mut self, statements: &mut Vec<Statement>) -> u32 {
        let is_plain = self.recall.is_none() && self.findings.leaves.is_none();
        let spans = if is_plain { spans_of_shares(self.source) } else { Vec::new() };
        let (source, masked, may_yield) = (self.source, &self.masked, self.may_yield);
        let is_documented = self.documented_from.is_some();
        let shares = in_parallel(&spans, |&span| {
            let findings = Findings::new(Thoroughness { most_problems: 0, keeps_tokens: false });
            let mut reader = Reader::new(source, Syntax::Dialect, findings);
            reader.masked = masked.clone();
            reader.may_yield = may_yield;
            reader.documented_from = is_documented.then_some(span.start);
            reader.share(span)
        });
        statements.reserve(shares.iter().flatten().map(|share| share.statements.len()).sum());
        let mut end = 0;
        for (span, share) in spans.into_iter().zip(shares) {
            let follows =
                end <= span.start && next_token(source, end as usize) >= span.range().start;
            match share.filter(|_| follows && self.findings.problems.is_empty()) {
                Some(mut share) => {
                    statements.append(&mut share.statements);
                    self.documented_from = share.documented_from;
                    end = share.end;
                }
                None => end = self.read_top_level(end, span.end, statements),
            }
        }
        end
    }

    fn share(mut self, span: Span) -> Option<Share> {
        let mut statements = Vec::new();
        let end = self.read_top_level(span.start, span.end, &mut statements);
        let share = Share { statements, end, documented_from: self.documented_from };
        self.findings.problems.is_empty().then_some(share)
    }
}

fn spans_of_shares(text: &str) -> Vec<Span> {
    let count = shares_for(text.len());
    let first = next_token(text, 0);
    if count == 1 || !(first == 0 || text[..first].ends_with('\n')) {
        return Vec::new();
    }
    let size = text.len() / count;
    let starts = (1..count).filter_map(|index| {
        let window =
            text.floor_char_boundary(index * size)..text.floor_char_boundary((index + 1) * size);
        Some(window.start + seam_in(&text[window])?)
    });
    let edges: Vec<_> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    edges.windows(2).map(|pair| Span::new(pair[0], pair[1])).collect()
}

/// The end of a line that a statement at the margin follows, with any comments above that.
fn seam_in(text: &str) -> Option<usize> {
    let mut line_ends = text.match_indices('\n').map(|(offset, _)| offset);
    let mut seam = None;
    let mut previous = line_ends.next()?;
    line_ends.find_map(|end| {
        let line = &text[previous + 1..end];
        let word = word_at(line);
        let goes_on = Keyword::is_clause(word);
        let found = seam.filter(|_| !word.is_empty() && !goes_on);
        if !line.trim_start().starts_with('#') {
            seam = Some(end);
        }
        previous = end;
        found
    })
}
