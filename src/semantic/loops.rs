//! `while`, `for … range` and `for … in`.

use super::iteration::Iteration;
use super::{Binding, Block, Children, Expr, Name, Pattern, Statement};
use crate::flow::{Flow, Jump, LoopHead, LoopId};
use crate::output::{Js, operator};
use crate::runtime::Helper;
use crate::symbols::Scope;

/// `while condition`
#[derive(Clone, Debug)]
pub struct While {
    /// Tested before each pass.
    pub condition: Expr,
    /// One pass.
    pub body: Block,
    /// The names that the condition defines, for one pass.
    pub(crate) scope: Scope,
}

/// `for variable range start, end, step`
#[derive(Clone, Debug)]
pub struct ForRange {
    /// The counter.
    pub variable: Name,
    /// 0 if it is left out.
    pub start: Option<Expr>,
    /// Excluded.
    pub end: Expr,
    /// 1 if it is left out.
    pub step: Option<Expr>,
    /// One pass.
    pub body: Block,
}

/// `for key, item in source`
#[derive(Clone, Debug)]
pub struct ForIn {
    /// The first of two names.
    pub key: Option<Name>,
    /// The last name, or a pattern in its place.
    pub item: Pattern,
    /// What is gone through.
    pub source: Expr,
    /// One pass.
    pub body: Block,
}

/// `break row` or `continue row`
#[derive(Clone, Debug)]
pub struct NamedJump {
    /// A variable of the `for` that is meant.
    pub name: Name,
    /// Whether it is a `continue`.
    pub continues: bool,
    pub(crate) target: LoopId,
}

impl NamedJump {
    /// A `break`, or with `continues` a `continue`.
    pub fn new(name: Name, continues: bool) -> Self {
        Self { name, continues, target: 0 }
    }

    pub(super) fn compile(&self, flow: &mut Flow<'_>) {
        let jump = if self.continues { Jump::Continue } else { Jump::Break };
        flow.leave(jump(Some(self.target)));
    }
}

impl While {
    /// A loop that tests `condition` before each pass.
    pub fn new(condition: Expr, body: Block) -> Self {
        Self { condition, body, scope: Scope::default() }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.uncertain_operand("condition", &mut self.condition);
        to.blocks("body", [&mut self.body]);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let truth = self.condition.constant_truth();
        if truth == Some(false) {
            return;
        }
        let waits = self.condition.waits() || self.body.waits();
        let tests_inside = truth.is_none() && (waits || self.condition.writes_statements());
        let test = (truth.is_none() && !tests_inside).then(|| self.condition.compile(flow));
        flow.repeat(LoopHead { waits, test, ..LoopHead::default() }, |flow| {
            flow.renew_names(self.scope);
            if tests_inside {
                let condition = self.condition.compile(flow);
                flow.branch(
                    flow.js.not(condition),
                    false,
                    |flow| flow.leave(Jump::Break(None)),
                    |_| {},
                );
            }
            self.body.compile(flow);
        });
        flow.keep_lasting_names(self.scope);
    }
}

impl ForRange {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operands("start", &mut self.start);
        to.operand("end", &mut self.end);
        to.operands("step", &mut self.step);
        to.defines(&mut self.variable, Binding::HEADER);
        to.blocks("body", [&mut self.body]);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let waits = self.body.waits();
        let is_counter = !flow.symbols[self.variable.meaning.defined()].uses.reassigned;
        let start_is_held =
            self.end.writes_statements() || self.step.as_ref().is_some_and(Expr::writes_statements);
        let start = self
            .start
            .as_ref()
            .map_or(Js::Number("0"), |start| start.compile_held_if(start_is_held, flow));

        let mut head = LoopHead { id: Some(self.body.scope.first), waits, ..LoopHead::default() };
        let constant_step = self.step.as_ref().map_or(Some(1.0), Expr::constant_number);
        let end_is_held =
            self.step.as_ref().is_some_and(Expr::writes_statements) || self.end.is_stable(flow);
        let end = self.end.compile_held_if(end_is_held, flow);
        let step = self.step.as_ref().map(|step| step.compile(flow));

        let counter = match (is_counter, waits) {
            (true, true) => self.variable.compile_pinned(flow),
            (true, false) => self.variable.compile(flow),
            (false, _) => flow.loop_variable("$count", waits),
        };
        head.set(counter, start, flow);
        let end = if end_is_held { end } else { head.keep("$end", end, flow) };
        let up = flow.js.binary(&operator::LESS, counter, end);
        let down = flow.js.binary(&operator::GREATER, counter, end);
        let step = match (step, constant_step) {
            (Some(step), None) => {
                Some(head.keep("$step", flow.helper(Helper::Stride, &[step]), flow))
            }
            _ => step,
        };
        head.test = Some(match (step, constant_step) {
            (Some(step), None) => flow.js.conditional([
                flow.js.binary(&operator::GREATER, step, Js::Number("0")),
                up,
                down,
            ]),
            (_, Some(step)) if step < 0.0 => down,
            _ => up,
        });
        head.advance = Some(match step {
            Some(step) => flow.js.binary(&operator::ADD_ASSIGN, counter, step),
            None => flow.js.increment(counter),
        });
        flow.repeat(head, |flow| {
            flow.enter_scope(self.body.scope);
            if !is_counter {
                self.variable.define(counter, flow);
            }
            self.body.compile_entered(flow, Statement::compile);
        });
    }
}

impl ForIn {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("source", &mut self.source);
        if let Some(name) = &mut self.key {
            to.defines(name, Binding::HEADER);
        }
        self.item.children(Binding::HEADER, to);
        to.blocks("body", [&mut self.body]);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let source = self.source.compile(flow);
        let waits = self.body.waits();
        let counter = flow.loop_variable("$index", waits);
        let (iteration, head) =
            Iteration::start(source, self.source.is_array(), counter, waits, flow);
        flow.repeat(LoopHead { id: Some(self.body.scope.first), ..head }, |flow| {
            flow.enter_scope(self.body.scope);
            if let Some(key) = &self.key {
                key.define(iteration.key(flow), flow);
            }
            let takes_entries = self.key.is_none() && matches!(self.item, Pattern::List(_));
            let item = if takes_entries { iteration.entry(flow) } else { iteration.item(flow) };
            self.body.compile_with_pattern(&self.item, item, flow);
        });
    }
}
