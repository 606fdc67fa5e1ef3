//! `yield`, and `return` in a generator.

use super::{Expr, ExprKind, wait};
use crate::flow::{Flow, Jump};
use crate::output::Js;

/// `yield value` or `yield* source`
#[derive(Clone, Debug)]
pub struct Yield {
    /// There is none in a bare `yield`.
    pub value: Option<Expr>,
    /// Whether it is a `yield*`.
    pub delegates: bool,
}

impl Yield {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let value = self.value.as_ref().map_or(Js::UNDEFINED, |value| value.compile(flow));
        flow.suspend(value, self.delegates)
    }
}

/// As in JavaScript, a generator that waits also waits for a promise that it returns.
pub(super) fn compile_return<'a>(value: &'a Expr, flow: &mut Flow<'a>) {
    let returned = if let ExprKind::Literal(_) = value.kind {
        value.compile(flow)
    } else {
        wait::compile_await(value, value.span, flow)
    };
    flow.leave(Jump::Return(Some(returned)));
}
