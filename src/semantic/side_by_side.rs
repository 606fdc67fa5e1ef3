//! `|&`, `&[…]`, `&{…}` and `|[…]`. Passes overlap, so each is a function with its own variables.

use super::{
    Call, Children, Expr, ExprKind, Key, Pipeline, PipelineBody, Statement, Usage, object, order,
    wait,
};
use crate::flow::{Flow, FrameKind};
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::source::Span;
use crate::symbols::{FrameId, Known, Scope};

/// `&[a, b]`, `&{x: a, y: b}` or `|[a, b]`
#[derive(Clone, Debug)]
pub struct SideBySide {
    /// The keys of an object, one for each item.
    pub keys: Option<Vec<Key>>,
    /// The elements, which overlap.
    pub items: Vec<Expr>,
    /// Whether the first to end gives the value, and cancels the others.
    pub is_race: bool,
    /// The function that each item runs in.
    pub(crate) frames: Vec<FrameId>,
}

/// The Node-style callback that ends a pass.
const DONE: &str = "$done";

impl SideBySide {
    /// The side-by-side form of a list, or with `keys` of an object.
    pub fn new(keys: Option<Vec<Key>>, items: Vec<Expr>) -> Self {
        Self { keys, items, is_race: false, frames: Vec::new() }
    }

    /// `|[a, b]`
    pub fn race(items: Vec<Expr>) -> Self {
        Self { is_race: true, ..Self::new(None, items) }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        for item in &mut self.items {
            to.uncertain_operand("item", item);
        }
    }

    pub(super) fn compile<'a>(&'a self, site: Span, flow: &mut Flow<'a>) -> Js<'a> {
        let mut passes = flow.js.vector(self.items.len());
        for (item, &frame) in self.items.iter().zip(&self.frames) {
            passes.push(flow.function(FrameKind::Pass, frame, None, &[DONE], |flow| {
                compile_pass(item, Scope::default(), flow)
            }));
        }
        let helper = if self.is_race { Helper::Race } else { Helper::All };
        let results =
            wait::wait_for_helper(helper, &[Js::List(passes.into_bump_slice())], site, flow);
        let Some(keys) = &self.keys else { return results };
        let mut entries = flow.js.vector(keys.len());
        for (index, key) in keys.iter().enumerate() {
            let value = flow.js.index_at(results, flow.js.number(index), At::NONE);
            entries.push(object::Entry { key, name: key.compile(false, flow), value });
        }
        object::object_of(&entries, flow)
    }
}

/// `xs |& f($, %%)` becomes `$fanOut(xs, Infinity, function ($done, $) { f($, $done); }, true, …)`.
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
    let may_be_stream = pipeline.source.settled(flow.symbols) != Known::List;
    let source = if may_be_stream { flow.helper(Helper::Intake, &[source]) } else { source };
    let variables = &pipeline.variables()[..3];
    let used = variables
        .iter()
        .rposition(|&variable| flow.symbols[variable].uses.is_read)
        .map_or(0, |last| last + 1);
    let mut parameters = vec![DONE];
    parameters.extend(variables[..used].iter().map(|&variable| flow.layout.spelling(variable)));

    let pass = flow.function(FrameKind::Pass, pipeline.frame, None, &parameters, |flow| {
        match &pipeline.body {
            PipelineBody::Expression(body) => compile_pass(body, pipeline.scope, flow),
            PipelineBody::Block(body) => {
                flow.start_task(Js::word(DONE));
                flow.enter_scope(pipeline.scope);
                body.compile_entered(
                    flow,
                    if usage == Usage::Value { compile_last } else { Statement::compile },
                );
            }
        }
    });
    let collects = Js::word(if usage == Usage::Value { "true" } else { "false" });
    wait::wait_for_helper(
        Helper::FanOut,
        &[source, limit, pass, collects],
        pipeline.operator_span,
        flow,
    )
}

fn compile_last<'a>(statement: &'a Statement, flow: &mut Flow<'a>) {
    match statement.as_expression() {
        Some(value) => value.compile_returned(flow),
        None => statement.compile(flow),
    }
}

/// The call, if `body` is one whose plain `%%` is its only wait.
fn lone_wait(body: &Expr) -> Option<&Call> {
    let ExprKind::Call(call) = &body.kind else { return None };
    let waits_earlier = call.callee.waits() || call.arguments.iter().any(Expr::waits);
    (call.ends_in_result() && !waits_earlier).then_some(call)
}

/// `$fanOut` guards `$done` as a task would, so a pass that waits at most once, last, needs no
/// task.
fn compile_pass<'a>(body: &'a Expr, scope: Scope, flow: &mut Flow<'a>) {
    let lone_wait = lone_wait(body);
    if lone_wait.is_none() && body.waits() {
        flow.start_task(Js::word(DONE));
    }
    flow.enter_scope(scope);
    if let Some(call) = lone_wait {
        let parts = call.compile_parts(flow);
        flow.evaluate(call.assemble_with(parts, Js::word(DONE), flow));
    } else if body.waits() {
        body.compile_returned(flow);
    } else {
        let value = body.compile(flow);
        flow.evaluate(flow.js.call(Js::word(DONE), &[Js::NULL, value]));
    }
}
