//! Matches one top-level statement, within bounds of time and memory.

use super::findings::Findings;
use super::matcher::{Match, run};
use super::reader::Reader;
use super::{Rule, Syntax, Thoroughness};
use crate::diagnostic::catalogue;
use crate::limits::MAX_DIAGNOSTICS;
use crate::source::{BLANKS, Span, next_token};

/// A statement that is longer than this is *long*: see `grammar.pest`.
pub(super) const LONG: usize = 1 << 20;

impl Match {
    pub fn start(self) -> usize {
        self.span.start as usize
    }

    pub fn end(self) -> usize {
        self.span.end as usize
    }

    fn is_mistake(&self) -> bool {
        use Rule::*;
        matches!(self.rule, missing | unclosed | junk | bad_indent | bad_atom)
    }
}

/// From where on the text cannot have mattered to a statement's matches. After a mistake, all can.
pub(super) fn sure_end(text: &str, matches: &[Match]) -> Option<usize> {
    const LONGEST_KEYWORD: usize = 16;
    let whole = matches.first().filter(|_| !matches.iter().any(Match::is_mistake))?;
    Some(next_token(text, whole.end()) + LONGEST_KEYWORD)
}

impl Reader<'_> {
    /// Matches the first statement in `region`, and steps into that match.
    pub fn match_statement(&mut self, region: Span, rule: Rule) -> Match {
        for _ in 0..=MAX_DIAGNOSTICS {
            self.match_in_growing_window(region, rule);
            if !self.hide_yields_as_names() && !self.hide_stray_closer(region) {
                break;
            }
        }
        self.position = 0;
        self.note_tokens();
        self.next()
    }

    /// Megabytes of `(` or `-` must be refused before each has a match. So the grammar first gets
    /// a part of the text, and more only if that neither ends the statement nor breaks a limit.
    fn match_in_growing_window(&mut self, region: Span, rule: Rule) {
        let start = region.start as usize;
        let mut window = LONG;
        while region.range().len() > 2 * window {
            let cut = self.source.floor_char_boundary(start + window);
            self.match_once(Span::new(start, cut), rule, window > LONG);
            if self.ends_well_before(cut) || self.breaks_a_limit() {
                return;
            }
            window *= 5;
        }
        self.match_once(region, rule, window > LONG);
    }

    fn match_once(&mut self, region: Span, rule: Rule, is_long: bool) {
        let rule = if is_long && rule == Rule::top_level { Rule::long_top_level } else { rule };
        let mut matches = std::mem::take(&mut self.matches);
        let text = &self.shown()[region.range()];
        let run = |matches: &mut _| run(rule, text, region.start as usize, matches);
        match self.recall.filter(|_| rule == Rule::top_level) {
            Some(recall) => recall.borrow_mut().recall_or(text, region.start, &mut matches, run),
            None => run(&mut matches),
        }
        self.matches = matches;
    }

    /// Whether the match is the same as it would be without the cut.
    fn ends_well_before(&self, cut: usize) -> bool {
        sure_end(self.source, &self.matches).is_some_and(|end| end < cut)
    }

    fn breaks_a_limit(&mut self) -> bool {
        let most_problems = self.findings.most_problems;
        let findings = Findings::new(Thoroughness { most_problems, keeps_tokens: false });
        let mut trial = Reader::new(self.source, self.syntax, findings);
        trial.is_trial = true;
        trial.matches = std::mem::take(&mut self.matches);
        let whole = trial.next();
        match whole.rule {
            Rule::sexpr_top_level => drop(trial.sexpr_statement(whole)),
            _ => {
                let _margin = trial.next();
                trial.read_lines(whole, &mut Vec::new());
            }
        }
        self.matches = trial.matches;
        trial.findings.has_stopped
    }

    /// A closer or a comma ends every block, as it may belong to a bracket around them. If it turns
    /// out to belong to none, junk is put in its place, after which the block can go on.
    fn hide_stray_closer(&mut self, region: Span) -> bool {
        let Some(whole) = self.matches.first().filter(|_| self.syntax == Syntax::Dialect) else {
            return false;
        };
        let rest = self.shown()[whole.end()..region.end as usize].trim_ascii_start();
        let at = region.end as usize - rest.len();
        let is_stray = rest.starts_with([',', ')', ']', '}']);
        if is_stray {
            self.mask(at, ";");
        }
        is_stray
    }

    /// Matches a batch of a long list or object again, and lets `read` read the items.
    pub fn in_batch(&mut self, batch: Match, opener: char, read: impl FnOnce(&mut Self, Match)) {
        let before = &self.source[..self.line.statement];
        let indentation = &before[before.trim_end_matches(BLANKS).len()..];
        let items = &self.shown()[batch.span.range()];
        let lead = format!("{indentation}{opener}");
        let rule = if items.len() > LONG { Rule::long_batch_again } else { Rule::batch_again };
        let mut matches = Vec::new();
        run(rule, &format!("{lead}{items}"), batch.start() - lead.len(), &mut matches);
        if matches.is_empty() {
            return self.refuse(catalogue::too_deep(batch.span.head(0), "brackets and blocks"));
        }
        self.aside(|reader| {
            reader.matches = matches;
            reader.position = 0;
            reader.note_tokens();
            let whole = reader.next();
            let _margin = reader.next();
            read(reader, whole);
        });
    }
}
