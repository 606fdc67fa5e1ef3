//! Pipelines. `|:` and `|?` become loops in the function that holds them.

use super::children::Node;
use super::iteration::Iteration;
use super::{Block, Children, Expr, ExprKind, Statement, Usage, When, side_by_side};
use crate::flow::Flow;
use crate::keywords::PipelineVariable;
use crate::output::{At, Js};
use crate::source::Span;
use crate::symbols::{FrameId, Scope, SymbolId, Symbols};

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
#[non_exhaustive]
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
#[non_exhaustive]
pub enum PipelineBody {
    /// On the same line.
    Expression(Expr),
    /// Indented below.
    Block(Block),
}

impl Pipeline {
    /// A pipeline whose operator stands at `operator_span`.
    pub fn new(source: Expr, kind: PipelineKind, operator_span: Span, body: PipelineBody) -> Self {
        Self {
            source,
            kind,
            operator_span,
            body,
            scope: Scope::default(),
            frame: FrameId::default(),
        }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("source", &mut self.source);
        if let PipelineKind::FanOut { limit } = &mut self.kind {
            to.operands("limit", limit);
        }
        match &mut self.body {
            PipelineBody::Expression(body) => to.child("body", When::Apart, Node::Expr(body)),
            PipelineBody::Block(body) => to.blocks("body", [body]),
        }
    }

    /// Whether the body uses `$r`.
    pub(crate) fn shows_result(&self, symbols: &Symbols) -> bool {
        symbols[self.scope.nth(PipelineVariable::Result as u32)].uses.is_read
    }

    /// `$`, `$i`, `$k` and `$r`.
    pub(super) fn variables(&self) -> [SymbolId; 4] {
        PipelineVariable::ALL.map(|variable| self.scope.nth(variable as u32))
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
        let collects = usage == Usage::Value || flow.symbols[result].uses.is_read;

        let source = self.source.compile(flow);
        if waits {
            flow.pin(index);
        }
        let counter = flow.variable(index, At::NONE);
        let (iteration, head) =
            Iteration::start(source, self.source.is_array(), counter, waits, flow);
        let in_place = collects && self.can_map_in_place(flow);
        if collects {
            flow.define(result, if in_place { iteration.list } else { Js::List(&[]) });
        }
        flow.repeat(head, |flow| {
            flow.enter_scope(self.scope);
            if flow.symbols[item].uses.is_read || matches!(self.kind, PipelineKind::Filter) {
                flow.define(item, iteration.item(flow));
            }
            if flow.symbols[key].uses.is_read {
                flow.define(key, iteration.key_text(flow));
            }
            if let (PipelineBody::Expression(body), true) = (&self.body, in_place) {
                let value = body.compile(flow);
                flow.assign(iteration.item(flow), value);
            } else {
                self.compile_pass(collects, flow);
            }
        });
        if usage == Usage::Value { flow.variable(result, At::NONE) } else { Js::UNDEFINED }
    }

    /// In `xs |? a |: b`, nothing else can see the array between the two, so the map may reuse it.
    fn can_map_in_place(&self, flow: &Flow<'_>) -> bool {
        let hides_result = |pipeline: &Pipeline| !pipeline.shows_result(flow.symbols);
        matches!((&self.kind, &self.body), (PipelineKind::Map, PipelineBody::Expression(_)))
            && hides_result(self)
            && matches!(&self.source.kind, ExprKind::Pipeline(source) if hides_result(source))
    }

    fn compile_pass<'a>(&'a self, collects: bool, flow: &mut Flow<'a>) {
        let [item, _, _, result] = self.variables();
        let collect = |value: Js<'a>, flow: &mut Flow<'a>| {
            let result = flow.variable(result, At::NONE);
            flow.evaluate(flow.js.call(flow.js.member(result, "push"), &[value]));
        };
        match &self.body {
            PipelineBody::Block(body) if collects && !flow.symbols[result].uses.is_read => {
                body.compile_entered(flow, |last, flow| match last.as_expression() {
                    Some(value) => collect(value.compile(flow), flow),
                    None => last.compile(flow),
                });
                if body.last_value().is_none() && flow.is_reachable() {
                    collect(Js::UNDEFINED, flow);
                }
            }
            PipelineBody::Block(body) => body.compile_entered(flow, Statement::compile),
            PipelineBody::Expression(body) if !collects => {
                body.compile_dropped(Usage::Dropped, flow)
            }
            PipelineBody::Expression(body) => {
                let value = body.compile(flow);
                match self.kind {
                    PipelineKind::Filter => flow.branch(
                        value,
                        false,
                        |flow| collect(flow.variable(item, At::NONE), flow),
                        |_| {},
                    ),
                    PipelineKind::Map | PipelineKind::FanOut { .. } => collect(value, flow),
                }
            }
        }
    }
}
