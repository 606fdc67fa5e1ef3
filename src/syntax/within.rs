//! Builds `within`, as a statement and as an operator.

use super::Rule;
use super::expressions::Level;
use super::matcher::Match;
use super::reader::Reader;
use crate::diagnostic::catalogue;
use crate::keywords::WITHIN;
use crate::limits::MAX_NESTING;
use crate::semantic::{Bounded, Expr, ExprKind, Within};
use crate::source::Span;

impl Reader<'_> {
    pub fn within(&mut self, header: Match) -> Within {
        let mut bounds = vec![self.header_value()];
        bounds.extend(std::iter::from_fn(|| self.optional_expression(header)));
        let signal = self.is_next(header, Rule::name).then(|| self.new_name());
        Within { bounds, signal, body: self.required_body(header, header.span.head(WITHIN.len())) }
    }

    pub fn bounded(&mut self, value: Expr, word: Match, run: Match) -> (ExprKind, Span) {
        let layers = std::iter::successors(Some(&value), |outer| match &outer.kind {
            ExprKind::Bounded(inner) => Some(&inner.value),
            _ => None,
        });
        if layers.count() > MAX_NESTING {
            self.refuse(catalogue::too_deep(word.span, "bounds"));
        }
        let bound = self.operation(run, Level::Conditional);
        let end = bound.span;
        (ExprKind::Bounded(Box::new(Bounded { value, bound })), end)
    }
}
