//! Patterns and definitions.

use super::documentation::Lines;
use super::writer::Writer;
use crate::semantic::{Expr, ExprKind, Name, Pattern};

impl Writer<'_> {
    pub fn pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Name(name) => self.name(name),
            Pattern::List(items) => {
                self.write("[");
                self.separated(items, Self::pattern);
                self.write("]");
            }
            Pattern::Object(entries) => {
                self.write("{");
                self.separated(entries, |writer, (key, inner)| {
                    let is_shorthand = inner.own_name().is_some_and(|name| {
                        name.span == key.span && writer.spelling(name) == name.text
                    });
                    if !is_shorthand {
                        writer.key(key, &[]);
                        writer.write(if key.is_spread() { "" } else { ": " });
                    }
                    writer.pattern(inner);
                });
                self.write("}");
            }
            Pattern::Default(defaulted) => {
                self.pattern(&defaulted.pattern);
                self.write(" = ");
                self.expression(&defaulted.value);
            }
            Pattern::Rest(inner) => {
                self.write("...");
                self.pattern(inner);
            }
        }
    }

    /// `let ` or `const `.
    pub fn declarer(&self, pattern: &Pattern) -> &'static str {
        if any_name(pattern, &|name| self.is_reassigned(name)) { "let " } else { "const " }
    }

    /// After its documentation and any `export`.
    pub fn definition(&mut self, pattern: &Pattern, value: &Expr, documentation: &Lines) {
        self.write(self.declarer(pattern));
        // TypeScript follows the assignments to a `null`, but not those in other functions.
        let is_empty = matches!(value.as_global(), Some("null" | "undefined"));
        let is_set_elsewhere = |name: &Name| {
            let uses = name.meaning.symbol().map(|id| self.symbols[id].uses);
            uses.is_some_and(|uses| uses.reassigned && uses.captured)
        };
        let is_open = is_empty && pattern.as_name().is_some_and(is_set_elsewhere);
        // An error about a pattern's value is put at the pattern.
        self.node(value.span, |writer| writer.pattern(pattern));
        self.write(" = ");
        match &value.kind {
            _ if is_open => self.write(super::writer::ANY),
            _ => self.documented_value(value, documentation),
        }
        self.write(";");
    }

    /// The tags that describe a `%%` lambda must stand at its body.
    pub fn documented_value(&mut self, value: &Expr, documentation: &Lines) {
        match &value.kind {
            ExprKind::Lambda(function) => {
                self.node(value.span, |writer| writer.lambda(function, Some(documentation)));
            }
            _ => self.expression(value),
        }
    }
}

pub(super) fn any_name(pattern: &Pattern, test: &dyn Fn(&Name) -> bool) -> bool {
    match pattern {
        Pattern::Name(name) => test(name),
        Pattern::List(items) => items.iter().any(|item| any_name(item, test)),
        Pattern::Object(entries) => entries.iter().any(|(_, inner)| any_name(inner, test)),
        Pattern::Default(defaulted) => any_name(&defaulted.pattern, test),
        Pattern::Rest(inner) => any_name(inner, test),
    }
}
