//! The names pass over calls: placeholders, and mistakes with functions that are known.

use super::functions::ThisKind;
use super::known::{self, Known};
use super::resolver::Resolver;
use super::{FrameId, Progress, SymbolId};
use crate::diagnostic::{Problem, catalogue};
use crate::semantic::{Call, Effects, Expr, ExprKind, UnaryOperator};
use crate::source::Span;
use compact_str::CompactString;

/// A mistake, unless its function turns out to be replaced by an assignment.
pub(super) struct Suspicion {
    function: Identity,
    problem: Problem,
}

enum Identity {
    Symbol(SymbolId),
    /// The index of a class, and a method's name.
    Method(usize, CompactString),
    Builtin,
}

struct KnownFunction {
    identity: Identity,
    callback: Option<usize>,
    definition: Span,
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
        self.check_callback(call, span);
        let Some(place) = first else { return effects };
        for argument in &call.arguments {
            if let ExprKind::Placeholder(placeholder) = &argument.kind {
                self.check_count(placeholder.names.len(), argument.span.head(1));
                placeholder.names.iter().for_each(|name| self.advance(name, Progress::Defined));
                if !placeholder.takes_error && self.place.frame == FrameId::default() {
                    self.state.top_level_open_calls += 1;
                }
            }
        }
        if let Some(callee) = repeating_callee(&call.callee) {
            self.report(catalogue::resumes_once(place, callee));
        }
        self.wait(place)
    }

    pub fn check_count(&mut self, arguments: usize, span: Span) {
        if arguments > crate::limits::MAX_ARGUMENTS {
            self.report(catalogue::too_many_arguments(span));
        }
    }

    /// A function of this file, by its name or as `this.method`.
    fn known_function(&self, value: &Expr) -> Option<KnownFunction> {
        match &value.kind {
            ExprKind::Name(name) => {
                let id = name.meaning.symbol()?;
                let symbol = &self.state.symbols[id.0 as usize];
                let Known::Function { callback } = symbol.known else { return None };
                let callback = callback.map(|index| index as usize);
                Some(KnownFunction { identity: Identity::Symbol(id), callback, definition: symbol.span })
            }
            ExprKind::Member(member) if matches!(member.object.kind, ExprKind::This) => {
                let ThisKind::Instance(class) = self.place.this else { return None };
                let method = self.state.classes[class].get(&member.name)?;
                let identity = Identity::Method(class, member.name.clone());
                Some(KnownFunction { identity, callback: method.callback, definition: method.span })
            }
            _ => None,
        }
    }

    fn check_callback(&mut self, call: &Call, span: Span) {
        let Some(KnownFunction { identity, callback: Some(index), definition }) = self.known_function(&call.callee)
        else {
            return;
        };
        let (complaint, span): (fn(Span, &str, usize, Span) -> _, _) =
            match (call.placeholder(), call.arguments.get(index)) {
                (Some((actual, _)), _) if actual != index => {
                    (catalogue::misplaced_callback, call.arguments[actual].span)
                }
                (_, None) if !self.place.in_await => (catalogue::missing_callback, span),
                (_, Some(argument)) if is_literal(argument) => (catalogue::literal_callback, argument.span),
                _ => return,
            };
        let problem = *complaint(span, &written(&call.callee), index + 1, definition);
        self.state.suspicions.push(Suspicion { function: identity, problem });
    }

    /// `xs |: String` would give the function itself for each item.
    pub fn check_pipeline_body(&mut self, body: &Expr) {
        let (function, callback) = match self.known_function(body) {
            Some(known) => (known.identity, known.callback),
            None if known::builtin(body).is_some() => (Identity::Builtin, None),
            None => return,
        };
        let arguments = match callback {
            None => "$",
            Some(0) => "%%, $",
            Some(_) => "$, %%",
        };
        let problem = *catalogue::function_as_body(body.span, &written(body), arguments);
        self.state.suspicions.push(Suspicion { function, problem });
    }

    pub fn report_suspicions(&mut self) {
        for Suspicion { function, problem } in std::mem::take(&mut self.state.suspicions) {
            let is_replaced = match function {
                Identity::Symbol(symbol) => self.symbol(symbol).reassigned,
                Identity::Method(class, name) => self.state.classes[class][&name].is_replaced,
                Identity::Builtin => false,
            };
            if !is_replaced {
                self.report(Box::new(problem));
            }
        }
    }
}

/// The text of a name, or of a member of one.
fn written(function: &Expr) -> String {
    match &function.kind {
        ExprKind::Name(name) => name.text.to_string(),
        ExprKind::Member(member) => format!("{}.{}", written(&member.object), member.name),
        _ => "this".into(),
    }
}

fn is_literal(value: &Expr) -> bool {
    match &value.kind {
        ExprKind::Literal(_) | ExprKind::Template(_) | ExprKind::List(_) | ExprKind::Object(_) => true,
        ExprKind::Unary(unary) => unary.operator == UnaryOperator::Negate && is_literal(&unary.operand),
        _ => false,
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
