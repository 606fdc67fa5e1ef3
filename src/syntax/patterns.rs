//! Patterns and parameters. They are matched as expressions, so that they are matched only once.

use super::Rule;
use super::matcher::Match;
use super::reader::{Nesting, Reader};
use crate::diagnostic::{Repair, catalogue};
use crate::semantic::*;
use crate::source::{BLANKS, Span, word_at};

pub(super) struct Parameters {
    pub patterns: Vec<Pattern>,
    /// The index and place of the `%%`.
    pub callback: Option<(usize, Span)>,
    pub span: Span,
}

impl Parameters {
    pub fn with_body(self, mut body: Block) -> Function {
        body.extent.start = self.span.start;
        Function::new(self.patterns, self.callback.map(|(index, _)| index), body)
    }
}

const TARGETS: &str = "a name, a pattern or a property on its left";

impl Reader<'_> {
    pub fn pattern(&mut self, left: Expr) -> Pattern {
        match left.kind {
            ExprKind::Name(name) if !name.text.starts_with('$') => return Pattern::Name(*name),
            ExprKind::List(items) => {
                let count = items.len();
                let items = items.into_iter().enumerate();
                return Pattern::List(
                    items.map(|(index, item)| self.item(item, index + 1 == count)).collect(),
                );
            }
            ExprKind::Object(entries) => {
                let count = entries.len();
                let entries = entries.into_iter().enumerate();
                return Pattern::Object(
                    entries.map(|(index, entry)| self.entry(entry, index + 1 == count)).collect(),
                );
            }
            ExprKind::Name(name) => {
                self.complain(|_| catalogue::dollar_in_name(name.span, &name.text))
            }
            _ => self.complain(|_| catalogue::bad_target(left.span, ":", TARGETS)),
        }
        Pattern::List(Vec::new())
    }

    /// The next match: a name, a list or an object.
    pub fn header_pattern(&mut self, header: Match) -> Pattern {
        if self.is_next(header, Rule::name) {
            return Pattern::Name(self.new_name());
        }
        let shape = self.operand(header);
        self.pattern(shape)
    }

    fn entry(&mut self, Property { key, value }: Property, is_last: bool) -> (Key, Pattern) {
        if key.is_spread() && !(is_last && value.as_name().is_some()) {
            self.complain(|_| catalogue::misplaced_rest(key.span));
        }
        (key, self.item(value, false))
    }

    /// An item of a pattern, or a parameter.
    fn item(&mut self, item: Expr, is_last: bool) -> Pattern {
        if let Some(equals) = self.equals_for_default(&item) {
            self.complain(|_| {
                catalogue::equals_as_default(equals).mended_by(Some(Repair::replace(equals, ":=")))
            });
            self.findings.doubt(item.span);
            return Pattern::List(Vec::new());
        }
        match item.kind {
            ExprKind::Spread(rest) => {
                if !is_last {
                    self.complain(|_| catalogue::misplaced_rest(item.span.head("...".len())));
                }
                Pattern::Rest(Box::new(self.pattern(*rest)))
            }
            ExprKind::Assigning(assignment) if assignment.operator.is_none() => {
                let Assignment { target, value, .. } = *assignment;
                Pattern::Default(Box::new(Defaulted { pattern: self.pattern(target), value }))
            }
            ExprKind::Name(_) | ExprKind::List(_) | ExprKind::Object(_) => self.pattern(item),
            _ => {
                self.complain(|_| catalogue::bad_pattern(item.span));
                self.findings.doubt(item.span);
                Pattern::List(Vec::new())
            }
        }
    }

    /// The `=` of `a = 1` or `{a} = {}`.
    fn equals_for_default(&self, item: &Expr) -> Option<Span> {
        if let ExprKind::Binary(binary) = &item.kind
            && binary.operator == BinaryOperator::Equal
        {
            return Some(binary.operator_span);
        }
        let text = &self.source[item.span.range()];
        let rest = text[word_at(text).len()..].trim_start_matches(BLANKS);
        rest.starts_with('=').then(|| Span::at(item.span.end as usize - rest.len(), 1))
    }

    /// Reads a `signature`, `parameters` or `cover` that has been stepped into.
    pub fn parameters(&mut self, list: Match) -> Parameters {
        self.check_argument_count(list);
        let patterns = Vec::with_capacity(self.children(list));
        let mut parameters = Parameters { patterns, callback: None, span: list.span };
        let mut rest = None;
        while let Some(next) = self.peek(list).filter(|next| next.rule != Rule::unclosed) {
            if self.text(next).trim_end() == "%%" {
                self.leave(next);
                match parameters.callback {
                    None => parameters.callback = Some((parameters.patterns.len(), next.span)),
                    Some((_, first)) => {
                        self.complain(|_| catalogue::two_callbacks(next.span, first))
                    }
                }
                continue;
            }
            if let Some(rest) = rest {
                self.complain(|_| catalogue::misplaced_rest(rest));
            }
            let pattern = self.parameter(list, next);
            rest = pattern.is_rest().then(|| next.span.head("...".len()));
            parameters.patterns.push(pattern);
        }
        self.expect_closed(list);
        parameters
    }

    fn parameter(&mut self, list: Match, next: Match) -> Pattern {
        if next.rule == Rule::name {
            return Pattern::Name(self.new_name());
        }
        self.take(list, Rule::pattern_item);
        let item = self.nested(Nesting::Brackets, list.span, Self::expression);
        self.item(item, true)
    }
}
