//! The names pass over calls: placeholders, and mistakes with functions that are known.

use super::functions::ThisKind;
use super::resolver::Resolver;
use super::scopes::Progress;
use crate::diagnostic::{Code, Problem, Repair, catalogue};
use crate::semantic::{Call, Effects, Expr, ExprKind, UnaryOperator};
use crate::source::Span;
use crate::symbols::{CallbackPlace, FrameId, Known, Symbol, SymbolId, SymbolKind};
use compact_str::CompactString;

/// A mistake, unless its function turns out to be replaced by an assignment.
pub(super) struct Suspicion {
    function: Identity,
    problem: Problem,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) enum Identity {
    Symbol(SymbolId),
    /// The index of a class, and a method's name.
    Method(usize, CompactString),
    /// An export of another file, reached through this name.
    Imported {
        symbol: SymbolId,
        is_async: bool,
    },
    Builtin,
}

pub(super) struct KnownFunction {
    pub identity: Identity,
    pub callback: Option<CallbackPlace>,
    pub is_generator: bool,
    pub definition: Span,
}

impl Resolver<'_> {
    pub fn call(&mut self, call: &mut Call, span: Span) -> Effects {
        let mut effects = Effects::Inline;
        if call.is_of_super() && self.place.has_super {
            self.this(call.callee.span.head("super".len()));
        } else {
            effects = self.expression(&mut call.callee);
            self.note_harmless_use(&call.callee);
        }
        self.check_count(call.arguments.len(), call.mark);
        let mut placeholder = None;
        for argument in &mut call.arguments {
            if !matches!(argument.kind, ExprKind::Placeholder(_)) {
                effects = effects.max(self.item(argument));
            } else if let Some(first) = placeholder {
                self.report(catalogue::two_placeholders(argument.span, first));
            } else {
                placeholder = Some(argument.span);
            }
        }
        self.check_callback(call, span);
        if self.request.keeps_places && self.is_class(&call.callee) {
            self.found.symbols.class_calls.insert(call.mark.start);
        }
        placeholder.map_or(effects, |placeholder| self.waiting_call(call, placeholder))
    }

    fn is_class(&self, value: &Expr) -> bool {
        let symbol = value.as_name().and_then(|name| name.meaning.symbol());
        symbol.is_some_and(|id| self.found.symbols[id].kind == SymbolKind::Class)
            || self.linked(value).is_some_and(|(_, exported)| exported.is_class)
    }

    fn waiting_call(&mut self, call: &Call, place: Span) -> Effects {
        for argument in &call.arguments {
            let ExprKind::Placeholder(placeholder) = &argument.kind else { continue };
            self.check_count(placeholder.names.len(), argument.span.head(1));
            placeholder.names.iter().for_each(|name| self.advance(name, Progress::Defined));
            if !placeholder.takes_error && self.place.frame == FrameId::FILE {
                self.found.symbols.top_level_open_calls += 1;
            }
        }
        if self.is_forward(&call.callee) {
            self.found.symbols.forward_calls.insert(call.mark.start);
        }
        if let Some(callee) = repeating_callee(&call.callee) {
            self.report(catalogue::resumes_once(place, callee));
        }
        self.wait(place)
    }

    fn is_forward(&self, callee: &Expr) -> bool {
        let Some((caller, callee)) = self.functions.last().zip(self.known_function(callee)) else {
            return false;
        };
        if matches!(callee.identity, Identity::Imported { .. }) {
            return self.found.symbols.may_be_in_cycle;
        }
        callee.callback.is_some_and(|place| place.function >= caller.start)
    }

    pub fn check_count(&mut self, arguments: usize, span: Span) {
        if arguments > crate::limits::MAX_ARGUMENTS {
            self.report(catalogue::too_many_arguments(span));
        }
    }

    /// A function of this file, by its name or as `this.method`, or one that another exports.
    pub fn known_function(&self, value: &Expr) -> Option<KnownFunction> {
        if let Some((name, exported)) = self.linked(value) {
            let Known::Function { callback, is_generator } = exported.known else { return None };
            let symbol = name.meaning.defined();
            return Some(KnownFunction {
                identity: Identity::Imported { symbol, is_async: exported.is_async },
                callback,
                is_generator,
                definition: self.found.symbols[symbol].span,
            });
        }
        if let Some(name) = value.as_name() {
            let id = name.meaning.symbol()?;
            let symbol = &self.found.symbols[id];
            let Known::Function { callback, is_generator } = symbol.known else { return None };
            return Some(KnownFunction {
                identity: Identity::Symbol(id),
                callback,
                is_generator,
                definition: symbol.span,
            });
        }
        let (ExprKind::This, ThisKind::Instance(class)) =
            (&value.receiver()?.kind, self.place.this)
        else {
            return None;
        };
        let (name, method) = self.classes[class].get_key_value(value.fixed_key()?)?;
        let identity = Identity::Method(class, name.clone());
        Some(KnownFunction {
            identity,
            callback: method.callback,
            is_generator: method.is_generator,
            definition: method.span,
        })
    }

    fn check_callback(&mut self, call: &Call, span: Span) {
        let Some(callee) = self.known_function(&call.callee) else { return };
        let Some(place) = callee.callback.filter(|_| !call.has_spread()) else { return };
        let definition = callee.definition;
        let name = || written(&call.callee);
        let count = call.arguments.len();
        let mut index = place.earliest as usize;
        if place.follows_optional {
            // A last argument that is no function is an optional one.
            let ends_in_value =
                call.placeholder().is_none() && call.arguments.last().is_some_and(is_literal);
            index = index.max(if ends_in_value { count } else { count.saturating_sub(1) });
        }
        let problem = match (call.placeholder(), call.arguments.get(index)) {
            (Some((actual, _)), _) if actual == index && place.follows_optional => {
                return self.check_landing(call, callee);
            }
            (Some((actual, _)), _) if actual != index => catalogue::misplaced_callback(
                call.arguments[actual].span,
                &name(),
                index + 1,
                definition,
            ),
            (_, None) if !self.place.in_await => {
                let repair = (call.arguments.len() == index).then(|| add_placeholder(call, span));
                catalogue::missing_callback(span, &name(), index + 1, definition)
                    .mended_by(repair.flatten())
            }
            (_, Some(argument))
                if argument.as_name().is_some_and(|name| name.text == "undefined") =>
            {
                self.found.symbols.absent_callbacks.insert(argument.span.start);
                return;
            }
            (_, Some(argument)) if is_literal(argument) => {
                catalogue::literal_callback(argument.span, &name(), index + 1, definition)
            }
            _ => return,
        };
        self.suspect(callee.identity, problem);
    }

    /// `await f(x)` can cancel `f` only if something can be passed in its callback's place.
    pub fn check_awaited(&mut self, operand: &Expr) {
        let ExprKind::Call(call) = &operand.kind else { return };
        let Some(KnownFunction { identity, callback: Some(place), .. }) =
            self.known_function(&call.callee).filter(|_| call.placeholder().is_none())
        else {
            return;
        };
        let is_next = !place.follows_optional && place.earliest as usize == call.arguments.len();
        if is_next && !call.has_spread() && !call.constructs {
            self.awaited_calls.push((identity, call.mark.start));
        } else if self.place.is_bounded {
            self.suspect(identity, catalogue::abandoned_call(operand.span, &written(&call.callee)));
        }
    }

    /// Once it is known which functions are replaced.
    pub fn settle_awaited_calls(&mut self) {
        let sure = self.awaited_calls.iter().filter(|(function, _)| !self.is_replaced(function));
        self.found.symbols.awaited_calls = sure.map(|&(_, mark)| mark).collect();
    }

    /// `xs |: String` would give the function itself for each item.
    pub fn check_pipeline_body(&mut self, body: &Expr) {
        let (function, callback) = match self.known_function(body) {
            Some(known) => (known.identity, known.callback),
            None if body.builtin().is_some() => (Identity::Builtin, None),
            None => return,
        };
        let arguments =
            match callback.map(|place| place.earliest + u32::from(place.follows_optional)) {
                None => "$",
                Some(0) => "%%, $",
                Some(_) => "$, %%",
            };
        let name = written(body);
        let repair = Repair::replace(body.span, &format!("{name}({arguments})")).safe_if(false);
        self.suspect(function, catalogue::function_as_body(body.span, &name, arguments).or(repair));
    }

    pub fn suspect(&mut self, function: Identity, problem: Problem) {
        self.suspicions.push(Suspicion { function, problem });
    }

    pub fn report_suspicions(&mut self) {
        for Suspicion { function, problem } in std::mem::take(&mut self.suspicions) {
            let holds = problem.code != Code::NeedsForAwait || self.generator_waits(&function);
            if holds && !self.is_replaced(&function) {
                self.report(problem);
            }
        }
    }

    pub fn is_replaced(&self, function: &Identity) -> bool {
        match function {
            Identity::Symbol(symbol) => self.found.symbols[*symbol].uses.reassigned,
            Identity::Method(class, name) => self.classes[*class][name].is_replaced,
            Identity::Imported { symbol, .. } => {
                let Symbol { kind, uses, .. } = &self.found.symbols[*symbol];
                uses.has_set_property || (uses.reassigned && *kind != SymbolKind::Import)
            }
            Identity::Builtin => false,
        }
    }
}

/// It makes the caller wait, which may not be wanted.
fn add_placeholder(call: &Call, span: Span) -> Option<Repair> {
    let (offset, text) = match call.arguments.last() {
        Some(last) => (last.span.end, ", %%"),
        None if call.constructs => return None,
        None => (call.mark.end, "%%"),
    };
    span.touches(offset).then(|| Repair::replace(Span::at(offset as usize, 0), text).safe_if(false))
}

/// The text of a name, of `this`, or of a member of one.
pub(super) fn written(function: &Expr) -> String {
    match function.receiver().zip(function.fixed_key()) {
        Some((object, key)) => format!("{}.{key}", written(object)),
        None => function.as_name().map_or("this", |name| &name.text).to_owned(),
    }
}

fn is_literal(value: &Expr) -> bool {
    use ExprKind::{List, Literal, Object, Template};
    if let ExprKind::Unary(unary) = &value.kind {
        return unary.operator == UnaryOperator::Negate && is_literal(&unary.operand);
    }
    matches!(value.kind, Literal(_) | Template(_) | List(_) | Object(_))
}

fn repeating_callee(callee: &Expr) -> Option<&str> {
    if let Some(name) = callee.as_name() {
        return (name.text == "setInterval").then_some(&name.text);
    }
    callee
        .fixed_key()
        .filter(|key| matches!(*key, "on" | "addEventListener" | "forEach" | "setInterval"))
}
