//! The names pass over `break`, `continue` and `return`.

use super::resolver::{LoopKind, Resolver, Returning};
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::NamedJump;
use crate::source::Span;
use crate::symbols::Scope;

/// The variables of a `for`, which are the first names of its body.
pub(super) type LoopNames = Scope;

impl Resolver<'_> {
    pub fn named_jump(&mut self, jump: &mut NamedJump) {
        let symbols = &self.found.symbols;
        let mut reachable = self.loops[self.place.closed_loops as usize..].iter().rev();
        let found = reachable.find_map(|names| {
            let variable =
                names.symbols().find(|&symbol| symbols.text(symbol) == jump.name.text)?;
            Some((names.first, variable))
        });
        let Some((target, variable)) = found else {
            return self.report(catalogue::unknown_loop(jump.name.span, &jump.name.text));
        };
        jump.target = target;
        if self.request.keeps_places {
            let reference = super::Reference {
                span: jump.name.span,
                symbol: Some(variable),
                is_assigned: false,
            };
            self.found.references.push(reference);
        }
    }

    pub fn check_jump(&mut self, span: Span, keyword: Keyword) {
        match self.place.loop_kind {
            LoopKind::None => self.report(catalogue::outside_loop(span, keyword.text())),
            LoopKind::FanOut if keyword == Keyword::Break => {
                self.report(catalogue::not_in_fan_out(span, keyword.text()));
            }
            LoopKind::FanOut | LoopKind::Sequential => {}
        }
    }

    pub fn check_return(&mut self, statement: Span) {
        let word = Keyword::Return.text();
        let span = statement.head(word.len());
        match self.place.returning {
            Returning::Allowed => {
                if let Some(function) = self.functions.last_mut() {
                    function.returns = true;
                }
            }
            Returning::OutsideFunction => self.report(catalogue::outside_function(span, word)),
            Returning::InExpression => self.report(catalogue::return_in_expression(span)),
            Returning::InFanOut => self.report(catalogue::not_in_fan_out(span, word)),
        }
    }
}
