//! `|&`, `&[…]` and `&{…}`. Passes overlap, so each is a function with variables of its own.

use super::statement::compile_return;
use super::{Expr, ExprKind, Key, Pipeline, PipelineBody, Statement, StatementKind, Usage, literal, order, wait};
use crate::flow::{Flow, FrameKind};
use crate::names::{FrameId, Scope};
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::source::Span;

/// `&[a, b]` or `&{x: a, y: b}`
#[derive(Clone, Debug)]
pub struct Together {
    /// The keys of an object, one for each item.
    pub keys: Option<Vec<Key>>,
    /// The elements, which overlap.
    pub items: Vec<Expr>,
    /// The function that each item runs in.
    pub(crate) frames: Vec<FrameId>,
}

/// The Node-style callback that ends a pass.
const DONE: &str = "$done";

impl Together {
    /// The side-by-side form of a list, or with `keys` of an object.
    pub fn new(keys: Option<Vec<Key>>, items: Vec<Expr>) -> Self {
        Self { keys, items, frames: Vec::new() }
    }

    pub(super) fn compile<'a>(&'a self, site: Span, flow: &mut Flow<'a>) -> Js<'a> {
        let mut passes = flow.js.vector(self.items.len());
        for (item, &frame) in self.items.iter().zip(&self.frames) {
            passes.push(
                flow.function(FrameKind::Pass, frame, None, &[DONE], |flow| compile_pass(item, Scope::default(), flow)),
            );
        }
        let results = wait::wait_for_helper(Helper::All, &[Js::List(passes.into_bump_slice())], site, flow);
        let Some(keys) = &self.keys else { return results };
        let js = flow.js;
        literal::object_of(
            keys.iter().enumerate().map(|(index, key)| (key, js.index_at(results, js.number(index), At::NONE))),
            flow,
        )
    }
}

/// `xs |& f($, %%)` becomes `$fanOut(xs, Infinity, function ($done, $) { f($, $done); }, [], …)`.
pub(super) fn compile_fan_out<'a>(
    pipeline: &'a Pipeline,
    limit: Option<&'a Expr>,
    usage: Usage,
    flow: &mut Flow<'a>,
) -> Js<'a> {
    let (source, limit) = match limit {
        Some(limit) => order::compile_pair(&pipeline.source, limit, flow),
        None => (pipeline.source.compile(flow), Js::word("Infinity")),
    };
    let variables = &pipeline.variables()[..3];
    let used = variables.iter().rposition(|&variable| flow.names[variable].is_read).map_or(0, |last| last + 1);
    let mut parameters = vec![DONE];
    parameters.extend(variables[..used].iter().map(|&variable| flow.names.spelling(variable)));

    let pass = flow.function(FrameKind::Pass, pipeline.frame, None, &parameters, |flow| match &pipeline.body {
        PipelineBody::Expression(body) => compile_pass(body, pipeline.scope, flow),
        PipelineBody::Block(body) => {
            flow.start_task(DONE);
            flow.enter_scope(pipeline.scope);
            body.compile_entered(flow, if usage == Usage::Value { compile_last } else { Statement::compile });
        }
    });
    let results = if usage == Usage::Value { Js::List(&[]) } else { Js::NULL };
    wait::wait_for_helper(Helper::FanOut, &[source, limit, pass, results], pipeline.operator_span, flow)
}

fn compile_last<'a>(statement: &'a Statement, flow: &mut Flow<'a>) {
    match &statement.kind {
        StatementKind::Expression(value) => compile_return(value, flow),
        _ => statement.compile(flow),
    }
}

/// `$fanOut` guards `$done` as a task would, so a pass that waits at most once, last, needs no task.
fn compile_pass<'a>(body: &'a Expr, scope: Scope, flow: &mut Flow<'a>) {
    let lone_wait = match &body.kind {
        ExprKind::Call(call) if !call.callee.waits() && !call.arguments.iter().any(Expr::waits) => call
            .placeholder()
            .filter(|(_, placeholder)| placeholder.takes_error && placeholder.names.is_empty())
            .map(|_| call),
        _ => None,
    };
    if lone_wait.is_none() && body.waits() {
        flow.start_task(DONE);
    }
    flow.enter_scope(scope);
    if let Some(call) = lone_wait {
        let parts = call.compile_parts(flow);
        flow.run(call.assemble_with(parts, Js::word(DONE)));
    } else if body.waits() {
        compile_return(body, flow);
    } else {
        let value = body.compile(flow);
        flow.run(flow.js.call(Js::word(DONE), &[Js::NULL, value]));
    }
}
