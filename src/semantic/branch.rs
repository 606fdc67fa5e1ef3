//! `if` statements and conditional expressions.

use super::{Block, Children, Expr, Usage};
use crate::flow::Flow;
use crate::output::{At, Js, Stmt};

/// `if`, any `elif`s, and perhaps `else`.
#[derive(Clone, Debug)]
pub struct If {
    /// The `if` and each `elif`.
    pub arms: Vec<Arm>,
    /// The `else`.
    pub otherwise: Option<Block>,
}

/// A condition and what it guards. `ifnot c` is held as `if !c`.
#[derive(Clone, Debug)]
pub struct Arm {
    /// Tested when no arm before it was taken.
    pub condition: Expr,
    /// Runs when the condition is truthy.
    pub body: Block,
}

/// `then if condition else otherwise`
#[derive(Clone, Debug)]
pub struct Conditional {
    /// Evaluated first.
    pub condition: Expr,
    /// The value for a truthy condition.
    pub then: Expr,
    /// The value for a falsy one.
    pub otherwise: Expr,
}

impl If {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        for (index, arm) in self.arms.iter_mut().enumerate() {
            match index {
                0 => to.operand("condition", &mut arm.condition),
                _ => to.uncertain_operand("condition", &mut arm.condition),
            }
            to.blocks("then", [&mut arm.body]);
        }
        to.blocks("otherwise", &mut self.otherwise);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        // JavaScript parsers recurse on `else if`.
        const LONGEST_CHAIN: usize = 100;
        let (arms, otherwise) = self.live_arms();
        let later_conditions = || arms.iter().skip(1).map(|arm| &arm.condition);
        let waits = later_conditions().any(Expr::waits)
            || arms.iter().map(|arm| &arm.body).chain(otherwise).any(Block::waits);
        if waits {
            compile_waiting(&arms, otherwise, flow);
        } else if arms.len() > LONGEST_CHAIN || later_conditions().any(Expr::writes_statements) {
            compile_flat(&arms, otherwise, flow);
        } else {
            compile_chain(&arms, otherwise, flow);
        }
    }

    /// What is left when constant conditions are decided.
    fn live_arms(&self) -> (Vec<&Arm>, Option<&Block>) {
        let mut arms = Vec::new();
        for arm in &self.arms {
            match arm.condition.constant_truth() {
                None => arms.push(arm),
                Some(true) => return (arms, Some(&arm.body)),
                Some(false) => {}
            }
        }
        (arms, self.otherwise.as_ref())
    }
}

impl Arm {
    fn compile_condition<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        flow.at = At::of(self.condition.span);
        self.condition.compile(flow)
    }
}

fn compile_chain<'a>(arms: &[&'a Arm], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    if let Some((arm, rest)) = arms.split_first() {
        let condition = arm.compile_condition(flow);
        flow.branch(
            condition,
            false,
            |flow| arm.body.compile(flow),
            |flow| compile_chain(rest, otherwise, flow),
        );
    } else if let Some(otherwise) = otherwise {
        otherwise.compile(flow);
    }
}

/// `$chain: { if (a) { …; break $chain; } if (b) { …; break $chain; } … }`
fn compile_flat<'a>(arms: &[&'a Arm], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    // The first condition may wait, which nothing inside the block can.
    let mut first = arms.first().map(|arm| arm.compile_condition(flow));
    let label = flow.fresh_name("$chain");
    let block = flow.nested(|flow| {
        for arm in arms {
            let condition = first.take().unwrap_or_else(|| arm.compile_condition(flow));
            let taken = |flow: &mut Flow<'a>| {
                arm.body.compile(flow);
                flow.finish_with(Stmt::Break(Some(label)));
            };
            flow.branch(condition, false, taken, |_| {});
        }
        compile_chain(&[], otherwise, flow);
    });
    flow.emit(Stmt::Labelled(label, block));
}

/// Each arm is left as an open end, and the flow joins them when something follows.
fn compile_waiting<'a>(arms: &[&'a Arm], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    let mut ends = Vec::new();
    for arm in arms {
        flow.prepare_to_wait();
        let condition = arm.compile_condition(flow);
        let untaken = flow.fork(condition);
        arm.body.compile(flow);
        ends.extend(flow.switch_to(untaken));
    }
    compile_chain(&[], otherwise, flow);
    flow.add_ends(ends);
}

impl Conditional {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("condition", &mut self.condition);
        to.uncertain_operand("then", &mut self.then);
        to.uncertain_operand("otherwise", &mut self.otherwise);
    }

    fn decided(&self) -> Option<&Expr> {
        self.condition
            .constant_truth()
            .map(|truth| if truth { &self.then } else { &self.otherwise })
    }

    pub(super) fn compile<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        if usage != Usage::Value && (self.branches() || self.condition.writes_statements()) {
            self.compile_arms(flow, |arm, flow| arm.compile_dropped(Usage::Dropped, flow));
            return Js::UNDEFINED;
        }
        if let Some(arm) = self.decided() {
            return arm.compile(flow);
        }
        if !self.branches() {
            let parts =
                [&self.condition, &self.then, &self.otherwise].map(|part| part.compile(flow));
            return flow.js.conditional(parts);
        }
        let value = flow.temporary("$t");
        self.compile_arms(flow, |arm, flow| {
            let result = arm.compile(flow);
            flow.assign(value, result);
        });
        value
    }

    /// Whether this needs an `if` statement.
    pub(super) fn branches(&self) -> bool {
        self.then.writes_statements() || self.otherwise.writes_statements()
    }

    pub(super) fn compile_arms<'a>(
        &'a self,
        flow: &mut Flow<'a>,
        compile: impl Fn(&'a Expr, &mut Flow<'a>),
    ) {
        if let Some(arm) = self.decided() {
            return compile(arm, flow);
        }
        let condition = self.condition.compile(flow);
        let waits = self.then.waits() || self.otherwise.waits();
        flow.branch(
            condition,
            waits,
            |flow| compile(&self.then, flow),
            |flow| compile(&self.otherwise, flow),
        );
    }
}
