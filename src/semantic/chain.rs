//! Optional chains. `a?.b.c` is held as `Chain(Member(Member(Optional(a), b), c))`: an `Optional`
//! tests its operand, and the `Chain` is what a failed test leaves.

use super::{Expr, ExprKind, Usage};
use crate::flow::Flow;
use crate::output::Js;

/// `a?.b` becomes `a == null ? undefined : a.b`. `compile` compiles the links.
pub(super) fn compile_chain<'a>(
    links: &'a Expr,
    usage: Usage,
    flow: &mut Flow<'a>,
    compile: impl FnOnce(&mut Flow<'a>) -> Js<'a>,
) -> Js<'a> {
    if !links.writes_after_test(false) {
        return flow.inline_chain(compile);
    }
    let result = (usage == Usage::Value).then(|| flow.temporary("$t"));
    if let Some(result) = result {
        flow.assign(result, Js::UNDEFINED);
    }
    flow.chain_of_statements(links.waits(), |flow| {
        let value = compile(flow);
        match result {
            Some(result) => flow.assign(result, value),
            None if value.is_inert() => {}
            None => flow.evaluate(value),
        }
    });
    result.unwrap_or(Js::UNDEFINED)
}

pub(super) fn compile_optional<'a>(operand: &'a Expr, flow: &mut Flow<'a>) -> Js<'a> {
    let (first_use, later) = operand.compile_tested(flow);
    flow.leave_chain_if_absent(first_use);
    later
}

impl Expr {
    pub(crate) fn wrapped(self, kind: fn(Box<Expr>) -> ExprKind) -> Expr {
        let span = self.span;
        Expr::new(kind(Box::new(self)), span)
    }

    /// The link before this one in a chain.
    pub(crate) fn previous_link(&self) -> Option<&Expr> {
        if let ExprKind::Call(call) = &self.kind {
            return Some(&call.callee);
        }
        if let ExprKind::Slice(slice) = &self.kind {
            return Some(&slice.object);
        }
        if let ExprKind::Optional(operand) = &self.kind { Some(operand) } else { self.receiver() }
    }

    /// Whether anything that follows a test writes statements. `is_written` says that of later
    /// links.
    fn writes_after_test(&self, is_written: bool) -> bool {
        if matches!(self.kind, ExprKind::Stages(_))
            || (is_written && matches!(self.kind, ExprKind::Optional(_)))
        {
            return true;
        }
        let is_written = is_written || self.link_writes_statements();
        self.previous_link().is_some_and(|previous| previous.writes_after_test(is_written))
    }

    pub(super) fn link_writes_statements(&self) -> bool {
        if let ExprKind::Call(call) = &self.kind {
            return call.placeholder().is_some()
                || call.arguments.iter().any(Expr::writes_statements);
        }
        if let ExprKind::Slice(slice) = &self.kind {
            return slice.bounds.iter().flatten().any(Expr::writes_statements);
        }
        matches!(&self.kind, ExprKind::Index(index) if index.key.writes_statements())
    }

    /// What a chain or a test holds, or else this.
    pub(crate) fn unchained(&self) -> &Expr {
        if let ExprKind::Chain(inner) | ExprKind::Optional(inner) = &self.kind {
            inner.unchained()
        } else {
            self
        }
    }
}
