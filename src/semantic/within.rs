//! `within`, around a block or an expression.

use super::{Binding, Block, Children, Expr, Name, Statement, Usage, order};
use crate::flow::Flow;
use crate::output::Js;
use crate::runtime::Helper;

/// `within 500, stop as signal`
#[derive(Clone, Debug)]
pub struct Within {
    /// Each is milliseconds, a signal, or nothing.
    pub bounds: Vec<Expr>,
    /// The name after `as`.
    pub signal: Option<Name>,
    /// What is cancelled when a bound is reached.
    pub body: Block,
}

/// `value within bound`
#[derive(Clone, Debug)]
pub struct Bounded {
    /// What is cancelled when the bound is reached.
    pub value: Expr,
    /// It is evaluated first.
    pub bound: Expr,
}

impl Within {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operands("bound", &mut self.bounds);
        if let Some(name) = &mut self.signal {
            to.defines(name, Binding::HEADER);
        }
        to.blocks("body", [&mut self.body]);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let bounds = order::compile_all(self.bounds.iter(), flow);
        flow.bounded(bounds, |flow, bound| {
            flow.enter_scope(self.body.scope);
            if let Some(name) = &self.signal {
                name.define(flow.helper(Helper::Signal, &[bound]), flow);
            }
            self.body.compile_entered(flow, Statement::compile);
        });
    }
}

impl Bounded {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("bound", &mut self.bound);
        to.operand("value", &mut self.value);
    }

    pub(super) fn compile<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        let bounds = order::compile_all([&self.bound].into_iter(), flow);
        let result = (usage == Usage::Value).then(|| flow.temporary("$t"));
        flow.bounded(bounds, |flow, _| match result {
            Some(result) => {
                let value = self.value.compile(flow);
                flow.assign(result, value);
            }
            None => self.value.compile_dropped(Usage::Dropped, flow),
        });
        result.unwrap_or(Js::UNDEFINED)
    }
}
