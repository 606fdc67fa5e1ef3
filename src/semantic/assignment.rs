//! Definitions and assignments.

use super::{
    BinaryOperator, Binding, Children, Expr, ExprKind, Pattern, Statement, StatementKind, Usage,
    chain,
};
use crate::flow::Flow;
use crate::output::{Js, Prefix};
use crate::source::Span;
use crate::symbols::SymbolKind;

/// `pattern: value`
#[derive(Clone, Debug)]
pub struct Definition {
    /// What is defined.
    pub pattern: Pattern,
    /// Right of the colon.
    pub value: Expr,
}

/// `target := value`, `a.b: value` or `target += value`
#[derive(Clone, Debug)]
pub struct Assignment {
    /// A name, a member or a lookup.
    pub target: Expr,
    /// The `+` of `+=`.
    pub operator: Option<BinaryOperator>,
    /// The right side.
    pub value: Expr,
}

impl Definition {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        let binding =
            Binding { known: self.value.known_by_form(), ..Binding::new(SymbolKind::Definition) };
        self.pattern.children(binding, to);
        to.operand("value", &mut self.value);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let value = self.value.compile(flow);
        self.pattern.define_from(value, self.value.is_array(), flow);
    }
}

impl Assignment {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("target", &mut self.target);
        if self.operator.is_some_and(BinaryOperator::short_circuits) {
            to.uncertain_operand("value", &mut self.value);
        } else {
            to.operand("value", &mut self.value);
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let held = self.value.writes_statements();
        let is_native = self.operator.is_none_or(|operator| operator.compound().is_some());
        let target = if held || !is_native {
            self.compile_held_target(flow)
        } else {
            self.target.compile(flow)
        };
        let assign = |flow: &mut Flow<'a>| {
            let value = self.value.compile(flow);
            flow.assign(target, value);
        };
        let Some(operator) = self.operator else { return assign(flow) };
        if operator.short_circuits() {
            return flow.branch(
                operator.needs_right(target, flow),
                self.value.waits(),
                assign,
                |_| {},
            );
        }
        let held =
            held && !self.target.as_name().is_some_and(|name| name.outlasts_expression(flow));
        let before = if held { flow.hold(target) } else { target };
        let value = self.value.compile(flow);
        match operator.compound().filter(|_| !held) {
            Some(compound) => flow.evaluate(flow.js.binary(compound, target, value)),
            None => flow.assign(target, operator.apply(before, value, flow)),
        }
    }

    /// The same place, whatever a wait on the right side does to the object or the key.
    fn compile_held_target<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        if let ExprKind::Member(member) = &self.target.kind {
            return member.of(member.object.compile_held(flow), flow);
        }
        if let ExprKind::Index(index) = &self.target.kind {
            return index.of(index.object.compile_held(flow), index.key.compile_held(flow), flow);
        }
        self.target.as_name().expect("the names pass admits no other target").compile_pinned(flow)
    }
}

impl Expr {
    /// An assignment, or else a statement that is run for its effects.
    pub(crate) fn into_statement(self, span: Span) -> Statement {
        if let ExprKind::Assigning(assignment) = self.kind {
            return Statement::new(StatementKind::Assignment(assignment), span);
        }
        Statement::new(StatementKind::Expression(self), span)
    }

    pub(super) fn compile_deletion<'a>(&'a self, flow: &mut Flow<'a>) {
        let delete = |flow: &mut Flow<'a>| {
            let target = self.unchained().compile(flow);
            flow.js.unary(Prefix::Delete, target)
        };
        let deletion = if let ExprKind::Chain(links) = &self.kind {
            chain::compile_chain(links, Usage::Dropped, flow, delete)
        } else {
            delete(flow)
        };
        if !deletion.is_inert() {
            flow.evaluate(deletion);
        }
    }
}
