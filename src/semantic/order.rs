//! Left-to-right evaluation. An output expression is evaluated only when the statement that holds
//! it runs, so one that stands left of a wait is first saved in a temporary.

use super::{Expr, ExprKind, Literal};
use crate::flow::Flow;
use crate::output::Js;
use crate::symbols::Symbols;
use bumpalo::collections::Vec as ArenaVec;

impl Expr {
    /// Compiles to an expression that keeps its present value whatever runs next.
    pub(super) fn compile_held<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        if !self.is_stable(flow) {
            let value = self.compile(flow);
            return flow.hold(value);
        }
        match self.as_name() {
            Some(name) => name.compile_pinned(flow),
            None => self.compile(flow),
        }
    }

    /// Whether evaluating this later, or again, gives a value that serves just as well.
    pub(super) fn is_stable(&self, flow: &Flow<'_>) -> bool {
        if let ExprKind::Literal(literal) = &self.kind {
            return !matches!(**literal, Literal::Regex(_));
        }
        let is_signed_number =
            matches!(self.kind, ExprKind::Unary(_)) && self.constant_number().is_some();
        is_signed_number
            || matches!(self.kind, ExprKind::This)
            || self.as_name().is_some_and(|name| name.is_stable(flow))
    }

    pub(super) fn compile_held_if<'a>(&'a self, held: bool, flow: &mut Flow<'a>) -> Js<'a> {
        if held { self.compile_held(flow) } else { self.compile(flow) }
    }

    /// The same, where the value need only last to the end of the expression around it.
    pub(super) fn compile_operand<'a>(&'a self, held: bool, flow: &mut Flow<'a>) -> Js<'a> {
        match self.as_name().filter(|name| held && name.outlasts_expression(flow)) {
            Some(name) => name.compile_pinned(flow),
            None => self.compile_held_if(held, flow),
        }
    }

    /// A held operand whose member is read at once, which fails if it has no value yet.
    pub(super) fn compile_receiver<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        match self.as_name().filter(|name| name.is_set_once(flow)) {
            Some(name) => name.compile_pinned(flow),
            None => self.compile_operand(true, flow),
        }
    }

    /// For a value that one expression uses twice: `$t = value`, and `$t`.
    pub(super) fn compile_shared<'a>(&'a self, flow: &mut Flow<'a>) -> (Js<'a>, Js<'a>) {
        self.compile_shared_unless(|value| matches!(value, Js::Temporary(_)), flow)
    }

    fn compile_shared_unless<'a>(
        &'a self,
        can_repeat: fn(Js<'a>) -> bool,
        flow: &mut Flow<'a>,
    ) -> (Js<'a>, Js<'a>) {
        if self.is_stable(flow) {
            let value = self.compile_held(flow);
            return (value, value);
        }
        let value = self.compile(flow);
        if can_repeat(value) {
            return (value, value);
        }
        let temporary = flow.temporary("$t");
        (flow.js.assign(temporary, value), temporary)
    }

    /// The same, where nothing runs between the two uses.
    pub(super) fn compile_tested<'a>(&'a self, flow: &mut Flow<'a>) -> (Js<'a>, Js<'a>) {
        let Some(name) = self.as_name().filter(|name| name.meaning.symbol().is_some()) else {
            return self.compile_shared_unless(Js::is_inert, flow);
        };
        let value = name.compile_pinned(flow);
        (value, value)
    }

    /// Whether no code can tell when it is evaluated.
    pub(super) fn is_timeless(&self, symbols: &Symbols) -> bool {
        if let ExprKind::List(items) = &self.kind {
            return items.iter().all(|item| item.is_timeless(symbols));
        }
        if let ExprKind::Object(entries) = &self.kind {
            return entries
                .iter()
                .all(|entry| entry.key.is_fixed() && entry.value.is_timeless(symbols));
        }
        let Some(name) = self.as_name() else {
            return matches!(
                self.kind,
                ExprKind::Literal(_) | ExprKind::Lambda(_) | ExprKind::This
            );
        };
        name.meaning.symbol().map_or(name.is_constant_global(), |id| !symbols[id].uses.reassigned)
    }
}

/// How many of the leading operands must be held, because a later one writes statements.
pub(super) fn held_count<'a>(operands: impl Iterator<Item = &'a Expr>) -> usize {
    operands
        .enumerate()
        .filter(|(_, operand)| operand.writes_statements())
        .last()
        .map_or(0, |(index, _)| index)
}

/// Compiles operands in order, onto the end of `values`.
///
/// `[x.n, f(%%)]` becomes `$t = x.n; f(function (error, result) { [$t, result] })`.
pub(super) fn compile_onto<'a>(
    values: &mut ArenaVec<'a, Js<'a>>,
    operands: impl Iterator<Item = &'a Expr> + Clone,
    flow: &mut Flow<'a>,
) {
    let held = held_count(operands.clone());
    for (index, operand) in operands.enumerate() {
        values.push(operand.compile_operand(index < held, flow));
    }
}

pub(super) fn compile_all<'a>(
    operands: impl Iterator<Item = &'a Expr> + Clone,
    flow: &mut Flow<'a>,
) -> &'a [Js<'a>] {
    let mut values = flow.js.vector(operands.size_hint().0);
    compile_onto(&mut values, operands, flow);
    values.into_bump_slice()
}

pub(super) fn compile_pair<'a>(
    left: &'a Expr,
    right: &'a Expr,
    flow: &mut Flow<'a>,
) -> (Js<'a>, Js<'a>) {
    (left.compile_operand(right.writes_statements(), flow), right.compile(flow))
}
