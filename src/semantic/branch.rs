//! `if`, `switch` and conditional expressions.

use super::{Block, Children, Expr, Usage};
use crate::flow::Flow;
use crate::output::{At, Js, Stmt, operator};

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

/// `switch subject`, its `case`s, and perhaps `else`.
#[derive(Clone, Debug)]
pub struct Switch {
    /// Evaluated once.
    pub subject: Expr,
    /// In source order.
    pub cases: Vec<Case>,
    /// The `else`.
    pub otherwise: Option<Block>,
}

/// `case a, b`
#[derive(Clone, Debug)]
pub struct Case {
    /// Evaluated in order, until one is equal to the subject.
    pub values: Vec<Expr>,
    /// Runs then.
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

/// JavaScript parsers recurse on `else if`, and on `||`.
const LONGEST_CHAIN: usize = 100;

/// An arm or a case.
struct Branch<'a> {
    /// What a case compares its values with. An arm has one value, its condition.
    subject: Option<Js<'a>>,
    values: &'a [Expr],
    body: &'a Block,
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

    /// Constant conditions are decided here.
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let mut branches = flow.js.vector(self.arms.len());
        for Arm { condition, body } in &self.arms {
            match condition.constant_truth() {
                None => branches.push(Branch {
                    subject: None,
                    values: std::slice::from_ref(condition),
                    body,
                }),
                Some(true) => return compile_branches(&branches, Some(body), flow),
                Some(false) => {}
            }
        }
        compile_branches(&branches, self.otherwise.as_ref(), flow);
    }
}

impl Switch {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("subject", &mut self.subject);
        for case in &mut self.cases {
            for value in &mut case.values {
                to.uncertain_operand("case", value);
            }
            to.blocks("then", [&mut case.body]);
        }
        to.blocks("otherwise", &mut self.otherwise);
    }

    /// It becomes `if ($t === a || $t === b) … else …`, in which `break` still means the loop.
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let subject = Some(self.subject.compile_held(flow));
        let branch = |case: &'a Case| Branch { subject, values: &case.values, body: &case.body };
        let branches: Vec<_> = self.cases.iter().map(branch).collect();
        compile_branches(&branches, self.otherwise.as_ref(), flow);
    }
}

impl<'a> Branch<'a> {
    fn test_writes_statements(&self) -> bool {
        self.values.len() > LONGEST_CHAIN || self.values.iter().any(Expr::writes_statements)
    }

    fn compile_test(&self, flow: &mut Flow<'a>) -> Js<'a> {
        let compile = |value: &'a Expr, flow: &mut Flow<'a>| {
            flow.at = At::of(value.span);
            let value = value.compile(flow);
            self.subject.map_or(value, |subject| flow.js.binary(&operator::EQUAL, subject, value))
        };
        let Some((first, others)) = self.values.split_first() else { return Js::word("false") };
        let first = compile(first, flow);
        if others.is_empty() || !self.test_writes_statements() {
            return others.iter().fold(first, |earlier, value| {
                let test = compile(value, flow);
                flow.js.binary(&operator::OR, earlier, test)
            });
        }
        let has_matched = flow.temporary("$t");
        flow.assign(has_matched, first);
        for value in others {
            let compare = |flow: &mut Flow<'a>| {
                let test = compile(value, flow);
                flow.assign(has_matched, test);
            };
            flow.branch(flow.js.not(has_matched), value.waits(), compare, |_| {});
        }
        has_matched
    }
}

fn compile_branches<'a>(
    branches: &[Branch<'a>],
    otherwise: Option<&'a Block>,
    flow: &mut Flow<'a>,
) {
    let later = branches.get(1..).unwrap_or_default();
    let mut bodies = branches.iter().map(|branch| branch.body).chain(otherwise);
    if later.iter().flat_map(|branch| branch.values).any(Expr::waits) || bodies.any(Block::waits) {
        compile_waiting(branches, otherwise, flow);
    } else if branches.len() > LONGEST_CHAIN || later.iter().any(Branch::test_writes_statements) {
        compile_flat(branches, otherwise, flow);
    } else {
        compile_chain(branches, otherwise, flow);
    }
}

fn compile_chain<'a>(arms: &[Branch<'a>], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    if let Some((arm, rest)) = arms.split_first() {
        let condition = arm.compile_test(flow);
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
fn compile_flat<'a>(arms: &[Branch<'a>], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    // The first condition may wait, which nothing inside the block can.
    let mut first = arms.first().map(|arm| arm.compile_test(flow));
    let label = flow.fresh_name("$chain");
    let block = flow.nested(|flow| {
        for arm in arms {
            let condition = first.take().unwrap_or_else(|| arm.compile_test(flow));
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
fn compile_waiting<'a>(arms: &[Branch<'a>], otherwise: Option<&'a Block>, flow: &mut Flow<'a>) {
    let mut ends = Vec::new();
    for arm in arms {
        flow.prepare_to_wait();
        let condition = arm.compile_test(flow);
        let untaken = flow.fork(condition);
        arm.body.compile(flow);
        ends.extend(flow.switch_arm(untaken));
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
