//! Unary and binary operators.

use super::{Children, Expr, ExprKind, Usage, call, order};
use crate::flow::Flow;
use crate::output::{At, Js, Operator, Prefix, operator};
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
#[non_exhaustive]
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
    /// Evaluated second, unless `&&`, `||` or `??` has decided.
    pub right: Expr,
}

/// Each operator: how it is written, its JavaScript twin, and the twin of its assignment.
macro_rules! binary_operators {
    ($($operator:ident $text:literal $(=> $native:ident $(, $compound:ident)?)?;)*) => {
        /// The binary operators, apart from the pipelines.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum BinaryOperator { $(#[doc = concat!("`", $text, "`")] $operator,)* }

        impl BinaryOperator {
            pub(crate) fn written(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$operator),)*
                    _ => None,
                }
            }

            #[cfg(feature = "commands")]
            pub(crate) fn text(self) -> &'static str {
                match self { $(Self::$operator => $text,)* }
            }

            pub(crate) fn native(self) -> Option<&'static Operator> {
                match self { $(Self::$operator => None $(.or(Some(&operator::$native)))?,)* }
            }

            pub(crate) fn compound(self) -> Option<&'static Operator> {
                match self { $(Self::$operator => None $($(.or(Some(&operator::$compound)))?)?,)* }
            }
        }
    };
}

binary_operators! {
    Or "||" => OR;
    And "&&" => AND;
    Nullish "??";
    Owns "owns";
    InstanceOf "instanceof" => INSTANCE_OF;
    Equal "=" => EQUAL;
    NotEqual "!=" => NOT_EQUAL;
    Less "<" => LESS;
    LessOrEqual "<=" => LESS_OR_EQUAL;
    Greater ">" => GREATER;
    GreaterOrEqual ">=" => GREATER_OR_EQUAL;
    ShiftLeft "<<" => SHIFT_LEFT, SHIFT_LEFT_ASSIGN;
    ShiftRight ">>" => SHIFT_RIGHT, SHIFT_RIGHT_ASSIGN;
    ShiftRightUnsigned ">>>" => SHIFT_RIGHT_UNSIGNED, SHIFT_RIGHT_UNSIGNED_ASSIGN;
    BitAnd "&" => BIT_AND, BIT_AND_ASSIGN;
    BitOr "|" => BIT_OR, BIT_OR_ASSIGN;
    BitXor "^" => BIT_XOR, BIT_XOR_ASSIGN;
    Add "+" => ADD, ADD_ASSIGN;
    Subtract "-" => SUBTRACT, SUBTRACT_ASSIGN;
    Concat "++";
    Multiply "*" => MULTIPLY, MULTIPLY_ASSIGN;
    Divide "/" => DIVIDE, DIVIDE_ASSIGN;
    Remainder "%" => REMAINDER, REMAINDER_ASSIGN;
    Power "**";
}

impl Expr {
    pub(crate) fn prefixed(operator: UnaryOperator, span: Span, operand: Expr) -> Self {
        Expr::new(ExprKind::Unary(Box::new(Unary { operator, operand })), span)
    }
}

impl UnaryOperator {
    pub(crate) fn written(text: &str) -> Option<Self> {
        Some(match text {
            "!" => Self::Not,
            "+" => Self::Plus,
            "-" => Self::Negate,
            "~" => Self::BitNot,
            "typeof" => Self::TypeOf,
            _ => return None,
        })
    }
}

impl Unary {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let operand = self.operand.compile(flow);
        let prefix = match self.operator {
            UnaryOperator::Not => Prefix::Not,
            UnaryOperator::Plus => Prefix::Plus,
            UnaryOperator::Negate => Prefix::Negate,
            UnaryOperator::BitNot => Prefix::BitNot,
            UnaryOperator::TypeOf => Prefix::TypeOf,
        };
        flow.js.unary(prefix, operand)
    }
}

impl BinaryOperator {
    pub(crate) fn short_circuits(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Nullish)
    }

    pub(crate) fn can_assign(self) -> bool {
        !self.compares() && !matches!(self, Self::Owns | Self::InstanceOf)
    }

    /// For one that short-circuits: whether `left` leaves the result open.
    pub(super) fn needs_right<'a>(self, left: Js<'a>, flow: &Flow<'a>) -> Js<'a> {
        if self == Self::Nullish {
            return flow.js.is_absent(left);
        }
        if self == Self::And { left } else { flow.js.not(left) }
    }

    /// For any other, and for `&&` and `||`.
    pub(super) fn apply<'a>(self, left: Js<'a>, right: Js<'a>, flow: &Flow<'a>) -> Js<'a> {
        if let Some(operator) = self.native() {
            return flow.js.binary(operator, left, right);
        }
        if self == Self::Concat {
            return flow.js.method_call(left, "concat", &[right]);
        }
        if self == Self::Owns {
            return flow.helper(Helper::Owns, &[left, right]);
        }
        // With a number on one side, `**` refuses a BigInt just as `Math.pow` does.
        let has_number = matches!(left, Js::Number(_)) || matches!(right, Js::Number(_));
        if has_number && flow.symbols.leaves_global("Math") {
            return flow.js.method_call(Js::word("Math"), "pow", &[left, right]);
        }
        flow.helper(Helper::Power, &[left, right])
    }

    pub(crate) fn compares(self) -> bool {
        use BinaryOperator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }
}

impl Binary {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("left", &mut self.left);
        if self.operator.short_circuits() {
            to.uncertain_operand("right", &mut self.right);
        } else {
            to.operand("right", &mut self.right);
        }
    }

    /// Whether a constant on the left makes the right side dead.
    fn is_decided(&self) -> bool {
        matches!(self.operator, BinaryOperator::And | BinaryOperator::Or)
            && self.left.constant_truth() == Some(self.operator == BinaryOperator::Or)
    }

    /// Whether this `&&`, `||` or `??` needs an `if` statement around its right side.
    fn branches(&self) -> bool {
        self.operator.short_circuits() && self.right.writes_statements()
    }

    pub(super) fn compile<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        if usage != Usage::Value && self.branches() {
            self.compile_dropped(flow);
            return Js::UNDEFINED;
        }
        let at = At::of(self.operator_span);
        if self.is_decided() {
            return self.left.compile(flow);
        }
        if self.branches() {
            return self.compile_branching(flow);
        }
        if self.operator == BinaryOperator::Concat {
            return call::compile_builtin(&self.left, "concat", at, [Some(&self.right)], flow);
        }
        if self.operator == BinaryOperator::Nullish {
            let (first_use, left) = self.left.compile_tested(flow);
            let right = self.right.compile(flow);
            return flow.js.conditional([flow.js.is_absent(first_use), right, left]);
        }
        let (left, right) = order::compile_pair(&self.left, &self.right, flow);
        self.operator.apply(left, right, flow)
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

    fn compile_dropped<'a>(&'a self, flow: &mut Flow<'a>) {
        if !self.is_decided() {
            let left = self.left.compile(flow);
            self.unless_decided(left, flow, |flow| {
                self.right.compile_dropped(Usage::Dropped, flow)
            });
        }
    }

    fn unless_decided<'a>(
        &self,
        left: Js<'a>,
        flow: &mut Flow<'a>,
        right: impl FnOnce(&mut Flow<'a>),
    ) {
        let undecided = self.operator.needs_right(left, flow);
        flow.branch(undecided, self.right.waits(), right, |_| {});
    }
}
