//! The names pass over definitions, assignments and `delete`.

use super::functions::ThisKind;
use super::resolver::Resolver;
use super::scopes::Progress;
use crate::diagnostic::{Repair, catalogue};
use crate::keywords::Macro;
use crate::semantic::*;
use crate::source::Span;
use crate::symbols::{Known, SymbolKind};

impl Resolver<'_> {
    pub fn definition(&mut self, definition: &mut Definition) -> Effects {
        let Definition { pattern, value } = definition;
        pattern.each_name(&mut |name| self.advance(name, Progress::Defining));
        let effects = self.expression(value).max(self.pattern(pattern));
        self.link_pattern(pattern, value);
        self.note_known(pattern, value.known(&|_| Known::Nothing));
        if let (Pattern::Name(name), ExprKind::Lambda(function)) = (&*pattern, &value.kind) {
            self.found.symbols.frames[function.frame.index()].text = name.text.clone();
        }
        effects
    }

    fn note_known(&mut self, pattern: &Pattern, known: Known) {
        if known == Known::Nothing {
            return;
        }
        match pattern {
            Pattern::Name(name) => self.symbol(name.meaning.defined()).known = known,
            Pattern::Object(entries) => {
                for (key, inner) in entries.iter().filter(|(key, _)| key.is_fixed()) {
                    self.note_known(inner, known.member(key.text()));
                }
            }
            Pattern::List(_) | Pattern::Default(_) | Pattern::Rest(_) => {}
        }
    }

    pub fn assignment(&mut self, assignment: &mut Assignment) -> Effects {
        let Assignment { target, operator, value } = assignment;
        if operator.is_some_and(|operator| !operator.can_assign()) {
            self.report(catalogue::bad_target(
                target.span,
                "=",
                "an operator that can assign before it",
            ));
        }
        if let ExprKind::Name(name) = &mut target.kind {
            self.assign_to(name, operator.is_some());
        } else if target.receiver().is_some() {
            self.expression(target);
        } else {
            self.report(catalogue::bad_target(
                target.span,
                ":=",
                "a name or a property on its left",
            ));
        }
        self.note_set_property(target, value);
        self.note_changed_member(target);
        let is_foreign =
            target.receiver().is_some_and(|object| !matches!(object.kind, ExprKind::This));
        target.effects.max(self.property_value(value, is_foreign))
    }

    fn assign_to(&mut self, name: &mut Name, reads: bool) {
        let is_defined = self.look_up(name, true);
        let symbol = name.meaning.symbol();
        let is_constant = name.text.starts_with('$')
            || name.is_constant_global()
            || symbol.is_some_and(|symbol| self.symbol(symbol).kind == SymbolKind::Import)
            || (!is_defined && Macro::of(&name.text).is_some());
        if is_constant {
            self.report(catalogue::constant_assigned(name.span, &name.text));
        } else if !is_defined {
            self.report_undefined(name);
        } else if let Some(symbol) = symbol {
            let uses = &mut self.found.symbols[symbol].uses;
            uses.reassigned = true;
            uses.reassigned_in_pipeline |= self.place.in_pipeline;
            uses.is_read |= reads;
        }
    }

    fn note_set_property(&mut self, target: &Expr, value: &Expr) {
        let Some(object) = target.receiver() else { return };
        if let Some(symbol) = object.as_name().and_then(|name| name.meaning.symbol()) {
            self.symbol(symbol).uses.has_set_property = true;
        }
        if let (ExprKind::This, ThisKind::Instance(class)) = (&object.kind, self.place.this)
            && let Some(key) = target.fixed_key()
            && let Some(method) = self.classes[class].get_mut(key)
        {
            method.is_replaced |= !is_bound_method(value, key);
        }
    }

    pub fn deletion(&mut self, target: &mut Expr) -> Effects {
        if target.unchained().receiver().is_none() {
            self.report(catalogue::bad_target(
                target.span,
                "delete",
                "a property, such as `o.p` or `o[k]`",
            ));
        }
        let effects = self.expression(target);
        self.note_changed_member(target);
        effects
    }

    /// `x = 1` as a statement. Which of `:` and `:=` was meant is for its writer to say.
    pub fn refuse_comparison(&mut self, statement: &Expr) {
        let ExprKind::Binary(binary) = &statement.kind else { return };
        if !binary.operator.compares() {
            return;
        }
        let Binary { left, operator_span: sign, .. } = &**binary;
        let is_target = left.as_name().is_some() || left.receiver().is_some();
        let written = self.request.source.text.get(left.span.range());
        let Some(target) =
            written.filter(|_| is_target && binary.operator == BinaryOperator::Equal)
        else {
            return self.report(catalogue::idle_comparison(*sign));
        };
        if let Some(name) = left.as_name() {
            self.visibility_of(&name.text).is_misdefined = true;
        }
        let define = Repair::replace(Span { start: left.span.end, ..*sign }, ":").safe_if(false);
        let assign = Repair::replace(*sign, ":=").safe_if(false);
        self.report(catalogue::comparison_statement(*sign, target).or(define).or(assign));
    }
}

/// `this.name.bind(this)`, which takes what the method takes.
fn is_bound_method(value: &Expr, name: &str) -> bool {
    let ExprKind::Call(call) = &value.kind else { return false };
    let method = call.callee.receiver().and_then(Expr::fixed_key);
    call.callee.fixed_key() == Some("bind") && call.arguments.len() == 1 && method == Some(name)
}
