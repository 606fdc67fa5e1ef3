//! The stretches of lines that can be folded.

use super::view::View;
use crate::source::Span;
use crate::syntax::{Role, TokenKind};

pub(crate) struct Fold {
    /// It stays in sight.
    pub first_line: usize,
    pub last_line: usize,
    pub kind: FoldKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FoldKind {
    Code,
    Comment,
    Imports,
}

impl View {
    /// In order. Of those that start on one line, only the longest is kept.
    pub fn folds(&self) -> Vec<Fold> {
        let blocks = self.analysis.tokens.blocks.iter().copied();
        let texts = self.analysis.tokens().iter().filter(|token| token.kind == TokenKind::String);
        let code = blocks.chain(texts.map(|token| token.span)).chain(self.bracket_insides());
        let mut folds: Vec<_> = code.map(|span| self.fold(span, FoldKind::Code)).collect();

        let starts_line = |span: &Span| {
            self.text(Span { end: span.start, ..self.analysis.source.line(span.start).1 })
                .trim()
                .is_empty()
        };
        folds.extend(self.runs(self.analysis.comments().filter(starts_line), FoldKind::Comment));
        let imports = self.analysis.program.imports().map(|(_, span)| span);
        folds.extend(self.runs(imports, FoldKind::Imports));

        folds.retain(|fold| fold.first_line < fold.last_line);
        folds.sort_by_key(|fold| (fold.first_line, std::cmp::Reverse(fold.last_line)));
        folds.dedup_by_key(|fold| fold.first_line);
        folds
    }

    fn fold(&self, span: Span, kind: FoldKind) -> Fold {
        let [first_line, last_line] =
            [span.start, span.end].map(|at| self.analysis.source.line(at).0);
        Fold { first_line, last_line, kind }
    }

    /// From each opener to the last token before its closer, so that the closer's line stays.
    fn bracket_insides(&self) -> Vec<Span> {
        let mut openers = Vec::new();
        let mut insides = Vec::new();
        let mut end = 0;
        for token in self.analysis.tokens() {
            match token.role {
                Role::Opens(_) => openers.push(token.span.start),
                Role::Closes => insides.extend(openers.pop().map(|start| Span { start, end })),
                _ => {}
            }
            end = token.span.end;
        }
        insides
    }

    /// Joins what stands on lines that follow one another.
    fn runs(&self, spans: impl Iterator<Item = Span>, kind: FoldKind) -> Vec<Fold> {
        let mut runs: Vec<Fold> = Vec::new();
        for next in spans.map(|span| self.fold(span, kind)) {
            match runs.last_mut() {
                Some(run) if run.last_line + 1 == next.first_line => run.last_line = next.last_line,
                _ => runs.push(next),
            }
        }
        runs
    }
}
