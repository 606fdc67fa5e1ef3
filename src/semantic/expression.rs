//! What all expressions share. `nodes.rs` lists their kinds.

use super::{ExprKind, Literal, Name, Text};
use crate::flow::{Flow, Jump};
use crate::output::Js;
use crate::source::Span;
use crate::symbols::Meaning;

/// An expression and its place.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it is.
    pub span: Span,
    pub(crate) effects: Effects,
}

/// What compiling a node does to the flow. Each level implies those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effects {
    /// It becomes one JavaScript expression.
    #[default]
    Inline,
    /// It writes statements, so whatever stands to its left must be saved first.
    Statements,
    /// It moves the flow into a callback.
    Waits,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Value,
    Dropped,
    WholeStatement,
}

impl Expr {
    /// An expression at a place. Source maps and errors point to that place.
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, effects: Effects::Inline }
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    pub(crate) fn writes_statements(&self) -> bool {
        self.effects != Effects::Inline
    }

    pub(crate) fn as_name(&self) -> Option<&Name> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    /// Its text, if it is a resolved name of the host.
    pub(crate) fn as_global(&self) -> Option<&str> {
        let name = self.as_name().filter(|name| name.meaning == Meaning::Global)?;
        Some(&name.text)
    }

    pub(crate) fn as_text(&self) -> Option<&Text> {
        let ExprKind::Literal(literal) = &self.kind else { return None };
        if let Literal::Text(text) = &**literal { Some(text) } else { None }
    }

    /// The left side of a member or a lookup.
    pub(crate) fn receiver(&self) -> Option<&Expr> {
        if let ExprKind::Member(member) = &self.kind {
            return Some(&member.object);
        }
        if let ExprKind::Index(index) = &self.kind { Some(&index.object) } else { None }
    }

    /// The key of a member, or of a lookup by a literal string, escaped.
    pub(crate) fn fixed_key(&self) -> Option<&str> {
        if let ExprKind::Member(member) = &self.kind {
            return Some(&member.name);
        }
        let ExprKind::Index(index) = &self.kind else { return None };
        Some(index.key.as_text()?.escaped())
    }

    /// Whether the value is surely a plain array.
    pub(super) fn is_array(&self) -> bool {
        if let ExprKind::SideBySide(elements) = &self.kind {
            return elements.keys.is_none() && !elements.is_race;
        }
        matches!(self.kind, ExprKind::List(_) | ExprKind::Pipeline(_))
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        self.compile_for(Usage::Value, flow)
    }

    /// Compiles for the effects alone, which spares the temporaries that would carry the value.
    pub(super) fn compile_dropped<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) {
        let value = self.compile_for(usage, flow);
        if !value.is_inert() {
            flow.evaluate(value);
        }
    }

    /// Each arm of a conditional returns for itself, which spares joining them.
    pub(super) fn compile_returned<'a>(&'a self, flow: &mut Flow<'a>) {
        if let ExprKind::Conditional(conditional) = &self.kind
            && conditional.branches()
        {
            return conditional.compile_arms(flow, Self::compile_returned);
        }
        if let ExprKind::Call(call) = &self.kind
            && call.ends_in_result()
            && flow.allows_tail_call()
        {
            return call.compile_as_tail(flow);
        }
        let value = self.compile(flow);
        flow.leave(Jump::Return(Some(value)));
    }
}
