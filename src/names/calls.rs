//! The names pass over calls: placeholders, and calls of known `%%` functions.

use super::resolver::Resolver;
use super::{Progress, SymbolId};
use crate::diagnostic::catalogue;
use crate::semantic::{Call, Effects, Expr, ExprKind};
use crate::source::Span;

/// A call that is wrong unless its callee turns out to be reassigned.
pub(super) struct KnownCall {
    callee: SymbolId,
    span: Span,
    has_placeholder: bool,
}

impl Resolver<'_> {
    pub fn call(&mut self, call: &mut Call, span: Span) -> Effects {
        let mut effects = match &call.callee.kind {
            ExprKind::Member(member)
                if matches!(member.object.kind, ExprKind::Super) && self.place.has_super && !call.constructs =>
            {
                self.this(member.object.span);
                Effects::Inline
            }
            _ => self.expression(&mut call.callee),
        };
        self.check_count(call.arguments.len(), call.mark);
        let mut first: Option<Span> = None;
        for argument in &mut call.arguments {
            match (&argument.kind, first) {
                (ExprKind::Placeholder(_), None) => first = Some(argument.span),
                (ExprKind::Placeholder(_), Some(first)) => {
                    self.report(catalogue::two_placeholders(argument.span, first))
                }
                _ => effects = effects.max(self.expression(argument)),
            }
        }
        self.note_known_call(call, span);
        let Some(placeholder) = first else { return effects };
        for argument in &call.arguments {
            if let ExprKind::Placeholder(placeholder) = &argument.kind {
                placeholder.names.iter().for_each(|name| self.advance(name, Progress::Defined));
            }
        }
        if let Some(callee) = repeating_callee(&call.callee) {
            self.report(catalogue::resumes_once(placeholder, callee));
        }
        self.wait(placeholder)
    }

    pub fn check_count(&mut self, arguments: usize, span: Span) {
        if arguments > crate::limits::MAX_ARGUMENTS {
            self.report(catalogue::too_many_arguments(span));
        }
    }

    fn note_known_call(&mut self, call: &Call, span: Span) {
        let ExprKind::Name(name) = &call.callee.kind else { return };
        let Some(callee) = name.meaning.symbol() else { return };
        let Some(position) = self.symbol(callee).callback.map(|index| index as usize) else { return };
        let (span, has_placeholder) = match call.placeholder() {
            Some((index, _)) if index != position => (call.arguments[index].span, true),
            None if call.arguments.len() <= position && !self.place.in_await => (span, false),
            _ => return,
        };
        self.state.known_calls.push(KnownCall { callee, span, has_placeholder });
    }

    pub fn check_known_calls(&mut self) {
        for KnownCall { callee, span, has_placeholder } in std::mem::take(&mut self.state.known_calls) {
            let symbol = &self.state.symbols[callee.0 as usize];
            if let (Some(index), false) = (symbol.callback, symbol.reassigned) {
                let problem = if has_placeholder { catalogue::misplaced_callback } else { catalogue::missing_callback };
                self.report(problem(
                    span,
                    &self.state.words[symbol.word as usize].text,
                    index as usize + 1,
                    symbol.span,
                ));
            }
        }
    }
}

fn repeating_callee(callee: &Expr) -> Option<&str> {
    match &callee.kind {
        ExprKind::Member(member) if matches!(&*member.name, "on" | "addEventListener" | "forEach" | "setInterval") => {
            Some(&member.name)
        }
        ExprKind::Name(name) if name.text == "setInterval" => Some(&name.text),
        _ => None,
    }
}
