//! Unary and binary operators.

use super::{Expr, Usage, call, order};
use crate::flow::Flow;
use crate::output::{At, Js, Operator, operator};
use crate::runtime::Helper;
use crate::source::Span;

/// A prefix operator and its operand.
#[derive(Clone, Debug)]
pub struct Unary {
    /// Which one.
    pub operator: UnaryOperator,
    /// What it applies to.
    pub operand: Expr,
}

/// The prefix operators, apart from `await`, `*` and `&`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum UnaryOperator {
    Not,
    Plus,
    Negate,
    BitNot,
    TypeOf,
}

/// An operator between two operands.
#[derive(Clone, Debug)]
pub struct Binary {
    /// Which one.
    pub operator: BinaryOperator,
    /// Where the operator is.
    pub operator_span: Span,
    /// Evaluated first.
    pub left: Expr,
    /// Evaluated second, unless `&&` or `||` has decided.
    pub right: Expr,
}

/// The binary operators, apart from the pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BinaryOperator {
    Or,
    And,
    Owns,
    InstanceOf,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    BitAnd,
    BitOr,
    BitXor,
    Add,
    Subtract,
    Concat,
    Multiply,
    Divide,
    Remainder,
}

impl Unary {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let operand = self.operand.compile(flow);
        let text = match self.operator {
            UnaryOperator::Not => &"!",
            UnaryOperator::Plus => &"+",
            UnaryOperator::Negate => &"-",
            UnaryOperator::BitNot => &"~",
            UnaryOperator::TypeOf => &"typeof ",
        };
        flow.js.unary(text, operand)
    }
}

impl BinaryOperator {
    pub(crate) fn short_circuits(self) -> bool {
        matches!(self, Self::And | Self::Or)
    }

    pub(crate) fn compares(self) -> bool {
        use BinaryOperator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    pub(crate) fn native(self) -> Option<&'static Operator> {
        Some(match self {
            Self::Owns | Self::Concat => return None,
            Self::Or => &operator::OR,
            Self::And => &operator::AND,
            Self::InstanceOf => &operator::INSTANCE_OF,
            Self::Equal => &operator::EQUAL,
            Self::NotEqual => &operator::NOT_EQUAL,
            Self::Less => &operator::LESS,
            Self::LessOrEqual => &operator::LESS_OR_EQUAL,
            Self::Greater => &operator::GREATER,
            Self::GreaterOrEqual => &operator::GREATER_OR_EQUAL,
            Self::ShiftLeft => &operator::SHIFT_LEFT,
            Self::ShiftRight => &operator::SHIFT_RIGHT,
            Self::ShiftRightUnsigned => &operator::SHIFT_RIGHT_UNSIGNED,
            Self::BitAnd => &operator::BIT_AND,
            Self::BitOr => &operator::BIT_OR,
            Self::BitXor => &operator::BIT_XOR,
            Self::Add => &operator::ADD,
            Self::Subtract => &operator::SUBTRACT,
            Self::Multiply => &operator::MULTIPLY,
            Self::Divide => &operator::DIVIDE,
            Self::Remainder => &operator::REMAINDER,
        })
    }
}

impl Binary {
    /// Whether this `&&` or `||` needs an `if` statement around its right side.
    pub(super) fn branches(&self) -> bool {
        self.operator.short_circuits() && self.right.writes_statements()
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let at = At::of(self.operator_span);
        if self.operator.short_circuits() && self.left.constant_truth() == Some(self.operator == BinaryOperator::Or) {
            return self.left.compile(flow);
        }
        if self.branches() {
            return self.compile_branching(flow);
        }
        if self.operator == BinaryOperator::Concat {
            return call::compile_builtin(&self.left, "concat", at, [Some(&self.right)], flow);
        }
        let (left, right) = order::compile_pair(&self.left, &self.right, flow);
        match self.operator.native() {
            Some(operator) => flow.js.binary(operator, left, right),
            None => flow.helper(Helper::Owns, &[left, right]),
        }
    }

    /// `a && f(%%)` becomes `$t = a; if ($t) { f(function (error, result) { $t = result; … }) }`.
    fn compile_branching<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let left = self.left.compile(flow);
        let value = flow.temporary("$t");
        flow.assign(value, left);
        self.unless_decided(value, flow, |flow| {
            let right = self.right.compile(flow);
            flow.assign(value, right);
        });
        value
    }

    pub(super) fn compile_dropped<'a>(&'a self, flow: &mut Flow<'a>) {
        if self.left.constant_truth() != Some(self.operator == BinaryOperator::Or) {
            let left = self.left.compile(flow);
            self.unless_decided(left, flow, |flow| self.right.compile_dropped(Usage::Dropped, flow));
        }
    }

    fn unless_decided<'a>(&self, left: Js<'a>, flow: &mut Flow<'a>, right: impl FnOnce(&mut Flow<'a>)) {
        let undecided = if self.operator == BinaryOperator::And { left } else { flow.js.not(left) };
        flow.branch(undecided, self.right.waits(), right, |_| {});
    }
}
