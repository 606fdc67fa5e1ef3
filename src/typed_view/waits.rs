//! Calls, and the waits among them.

use super::writer::{ANY, Place, Writer};
use crate::semantic::{Call, Expr, ExprKind, Placeholder, SideBySide};
use crate::symbols::Known;

pub(super) fn placeholder_of(call: &Call) -> Option<&Placeholder> {
    call.placeholder().map(|(_, placeholder)| placeholder)
}

impl Writer<'_> {
    pub fn call(&mut self, whole: &Expr, call: &Call) {
        let Some(placeholder) = placeholder_of(call) else { return self.plain_call(call) };
        if self.taken_call == Some(call.mark) {
            return self.value_of_taken(call, placeholder);
        }
        if !placeholder.names.is_empty() {
            self.write("(");
            self.take_names(whole, call, ", ");
            self.write(", ");
            self.value_of_taken(call, placeholder);
            self.write(")");
        } else if placeholder.takes_error {
            self.write("$fs.result(");
            self.captured(whole, call);
            self.write(".given)");
        } else {
            self.plain_call(call);
        }
    }

    /// Assigns the call to its variable, and then its placeholder's names.
    pub fn take_names(&mut self, whole: &Expr, call: &Call, between: &str) {
        let Some(placeholder) = placeholder_of(call) else { return };
        let variable = format!("$call{}", call.mark.start);
        self.write(&format!("{variable} = "));
        self.captured(whole, call);
        self.write(between);
        self.write(if placeholder.takes_error { "[, " } else { "[" });
        self.separated(&placeholder.names, Self::name);
        self.write(&format!("] = $fs.given({variable}.given)"));
    }

    fn value_of_taken(&mut self, call: &Call, placeholder: &Placeholder) {
        let start = call.mark.start;
        self.write(&match placeholder.takes_error {
            true => format!("$fs.result($call{start}.given)"),
            false => format!("$call{start}.returned"),
        });
    }

    /// A class whose `given` has the type of the callback's arguments.
    fn captured(&mut self, whole: &Expr, call: &Call) {
        let keeps_value = placeholder_of(call).is_some_and(|own| !own.takes_error);
        self.write("class { static { ");
        self.write(if keeps_value { "this.returned = " } else { "" });
        self.at(Place { in_wait: true, ..self.place }, |writer| {
            writer.node(whole.span, |writer| writer.plain_call(call));
        });
        self.write(" } }");
    }

    fn plain_call(&mut self, call: &Call) {
        let is_of_class = self.symbols.class_calls.contains(&call.mark.start);
        if call.constructs || is_of_class {
            let is_bare = call.callee.as_name().is_some();
            self.write(if is_bare { "new " } else { "new (" });
            self.expression(&call.callee);
            self.write(if is_bare { "" } else { ")" });
        } else {
            self.receiver(&call.callee, "");
        }
        self.note_required(call);
        if self.promisifies_own(call) {
            return self.write(&format!("({ANY})"));
        }
        self.arguments(&call.arguments);
    }

    /// Node's types would take the last signature, which has no callback.
    fn promisifies_own(&self, call: &Call) -> bool {
        let name = call.callee.fixed_key().or(call.callee.as_name().map(|name| &*name.text));
        let first = call.arguments.first().and_then(|first| first.as_name()?.meaning.symbol());
        let is_own =
            |id| matches!(self.symbols[id].known, Known::Function { callback: Some(_), .. });
        name == Some("promisify") && first.is_some_and(is_own)
    }

    pub fn arguments(&mut self, arguments: &[Expr]) {
        self.write("(");
        self.separated(arguments, |writer, argument| match &argument.kind {
            ExprKind::Placeholder(placeholder) => {
                let is_bare = !placeholder.takes_error && placeholder.names.is_empty();
                let callback = if is_bare {
                    "(...$none) => {}"
                } else {
                    "(...$given) => { this.given = $given }"
                };
                writer.node(argument.span, |writer| writer.write(callback));
            }
            ExprKind::Lambda(function) => {
                writer.node(argument.span, |writer| writer.argument_lambda(function));
            }
            // Without strict checks, `undefined` would pass for a callback.
            _ if writer.symbols.absent_callbacks.contains(&argument.span.start) => {
                writer.write("$fs.number")
            }
            _ => writer.expression(argument),
        });
        self.write(")");
    }

    pub fn side_by_side(&mut self, elements: &SideBySide) {
        if let Some(keys) = &elements.keys {
            return self.object(keys.iter().zip(&elements.items));
        }
        self.write(if elements.is_race { "$fs.first(" } else { "$fs.all(" });
        self.list(&elements.items);
        self.write(")");
    }
}
