//! Pipelines. `|:` and `|?` become loops in the function that holds them.

use super::iteration::Iteration;
use super::{Block, Expr, ExprKind, Statement, StatementKind, Usage, side_by_side};
use crate::flow::Flow;
use crate::names::{FrameId, Scope, SymbolId};
use crate::output::{At, Js};
use crate::source::Span;

/// `source |: body`, `source |? body` or `source |& body`
#[derive(Clone, Debug)]
pub struct Pipeline {
    /// What is gone through.
    pub source: Expr,
    /// Which operator.
    pub kind: PipelineKind,
    /// Where the operator is.
    pub operator_span: Span,
    /// One pass.
    pub body: PipelineBody,
    /// Starts with `$`, `$i`, `$k` and `$r`.
    pub(crate) scope: Scope,
    /// The function that each pass of `|&` runs in.
    pub(crate) frame: FrameId,
}

/// The pipeline operators.
#[derive(Clone, Debug)]
pub enum PipelineKind {
    /// `|:`
    Map,
    /// `|?`
    Filter,
    /// `|&`
    FanOut {
        /// The `n` of `limit n`.
        limit: Option<Expr>,
    },
}

/// The right side of a pipeline.
#[derive(Clone, Debug)]
pub enum PipelineBody {
    /// On the same line.
    Expression(Expr),
    /// Indented below.
    Block(Block),
}

impl Pipeline {
    /// A pipeline whose operator stands at `operator_span`.
    pub fn new(source: Expr, kind: PipelineKind, operator_span: Span, body: PipelineBody) -> Self {
        Self { source, kind, operator_span, body, scope: Scope::default(), frame: FrameId::default() }
    }

    /// `$`, `$i`, `$k` and `$r`.
    pub(crate) fn variables(&self) -> [SymbolId; 4] {
        [0, 1, 2, 3].map(|index| self.scope.nth(index))
    }

    pub(crate) fn body_waits(&self) -> bool {
        match &self.body {
            PipelineBody::Expression(body) => body.waits(),
            PipelineBody::Block(body) => body.waits(),
        }
    }

    pub(super) fn compile<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        if let PipelineKind::FanOut { limit } = &self.kind {
            return side_by_side::compile_fan_out(self, limit.as_ref(), usage, flow);
        }
        let [item, index, key, result] = self.variables();
        let waits = self.body_waits();
        let collects = usage == Usage::Value || flow.names[result].is_read;

        let source = self.source.compile(flow);
        if waits {
            flow.pin(index);
        }
        let counter = flow.variable(index, At::NONE);
        let (iteration, head) = Iteration::start(source, self.source.is_array(), counter, waits, flow);
        let in_place = collects && self.can_map_in_place(flow);
        if collects {
            flow.define(result, if in_place { iteration.list } else { Js::List(&[]) });
        }
        flow.repeat(head, |flow| {
            flow.enter_scope(self.scope);
            if flow.names[item].is_read || matches!(self.kind, PipelineKind::Filter) {
                flow.define(item, iteration.item(flow));
            }
            if flow.names[key].is_read {
                flow.define(key, iteration.key_text(flow));
            }
            match &self.body {
                PipelineBody::Expression(body) if in_place => {
                    let value = body.compile(flow);
                    flow.assign(iteration.item(flow), value);
                }
                _ => self.compile_pass(collects, flow),
            }
        });
        if usage == Usage::Value { flow.variable(result, At::NONE) } else { Js::UNDEFINED }
    }

    /// In `xs |? a |: b`, nothing else can see the array between the two, so the map may reuse it.
    fn can_map_in_place(&self, flow: &Flow<'_>) -> bool {
        let hides_result = |pipeline: &Pipeline| !flow.names[pipeline.variables()[3]].is_read;
        matches!((&self.kind, &self.body), (PipelineKind::Map, PipelineBody::Expression(_)))
            && hides_result(self)
            && matches!(&self.source.kind, ExprKind::Pipeline(source) if hides_result(source))
    }

    fn compile_pass<'a>(&'a self, collects: bool, flow: &mut Flow<'a>) {
        let [item, _, _, result] = self.variables();
        let collect = |value: Js<'a>, flow: &mut Flow<'a>| {
            let result = flow.variable(result, At::NONE);
            flow.run(flow.js.call(flow.js.member(result, "push"), &[value]));
        };
        match &self.body {
            PipelineBody::Block(body) if collects && !flow.names[result].is_read => {
                let ends_in_value =
                    matches!(body.statements.last(), Some(Statement { kind: StatementKind::Expression(_), .. }));
                body.compile_entered(flow, |last, flow| match &last.kind {
                    StatementKind::Expression(value) => collect(value.compile(flow), flow),
                    _ => last.compile(flow),
                });
                if !ends_in_value && flow.is_reachable() {
                    collect(Js::UNDEFINED, flow);
                }
            }
            PipelineBody::Block(body) => body.compile_entered(flow, Statement::compile),
            PipelineBody::Expression(body) if !collects => body.compile_dropped(Usage::Dropped, flow),
            PipelineBody::Expression(body) => {
                let value = body.compile(flow);
                match self.kind {
                    PipelineKind::Filter => {
                        flow.branch(value, false, |flow| collect(flow.variable(item, At::NONE), flow), |_| {})
                    }
                    _ => collect(value, flow),
                }
            }
        }
    }
}
