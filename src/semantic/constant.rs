//! Conditions that are known when compiling, such as `__debug__ > 1`.

use super::{BinaryOperator, Expr, ExprKind, Literal, Text, UnaryOperator};

#[derive(Clone, Copy, PartialEq)]
enum Constant<'a> {
    Boolean(bool),
    Number(f64),
    Text(&'a Text),
    Null,
    Undefined,
}

impl Constant<'_> {
    fn is_truthy(self) -> bool {
        match self {
            Constant::Boolean(value) => value,
            Constant::Number(value) => value != 0.0 && !value.is_nan(),
            Constant::Text(text) => !text.escaped().is_empty(),
            Constant::Null | Constant::Undefined => false,
        }
    }
}

impl Expr {
    pub(crate) fn constant_truth(&self) -> Option<bool> {
        self.constant().map(Constant::is_truthy)
    }

    pub(crate) fn constant_number(&self) -> Option<f64> {
        if let Constant::Number(value) = self.constant()? { Some(value) } else { None }
    }

    fn constant(&self) -> Option<Constant<'_>> {
        if let ExprKind::Binary(binary) = &self.kind {
            return fold(binary.operator, binary.left.constant()?, &binary.right);
        }
        if let ExprKind::Unary(unary) = &self.kind {
            return fold_prefix(unary.operator, &unary.operand);
        }
        if let ExprKind::Literal(literal) = &self.kind {
            return literal.constant();
        }
        match self.as_global()? {
            "null" => Some(Constant::Null),
            "undefined" => Some(Constant::Undefined),
            _ => None,
        }
    }
}

impl Literal {
    fn constant(&self) -> Option<Constant<'_>> {
        match self {
            Literal::Boolean(value) => Some(Constant::Boolean(*value)),
            Literal::Number(spelling) => number(spelling).map(Constant::Number),
            Literal::Text(text) => Some(Constant::Text(text)),
            Literal::BigInt(_) | Literal::Regex(_) => None,
        }
    }
}

fn fold_prefix(operator: UnaryOperator, operand: &Expr) -> Option<Constant<'_>> {
    match operator {
        UnaryOperator::Not => Some(Constant::Boolean(!operand.constant_truth()?)),
        UnaryOperator::Negate => Some(Constant::Number(-operand.constant_number()?)),
        UnaryOperator::Plus => Some(Constant::Number(operand.constant_number()?)),
        UnaryOperator::BitNot | UnaryOperator::TypeOf => None,
    }
}

fn number(spelling: &str) -> Option<f64> {
    match spelling.get(..2) {
        Some("0x" | "0X") => u64::from_str_radix(&spelling[2..], 16).ok().map(|value| value as f64),
        _ => spelling.parse().ok(),
    }
}

fn fold<'a>(operator: BinaryOperator, left: Constant<'a>, right: &'a Expr) -> Option<Constant<'a>> {
    use BinaryOperator::*;
    if matches!(operator, And | Or) {
        return if left.is_truthy() == (operator == Or) { Some(left) } else { right.constant() };
    }
    let right = right.constant()?;
    if matches!(operator, Equal | NotEqual) {
        return Some(Constant::Boolean((left == right) == (operator == Equal)));
    }
    let (Constant::Number(a), Constant::Number(b)) = (left, right) else { return None };
    let small = |value: f64| Some(value as i32).filter(|&whole| f64::from(whole) == value);
    Some(match operator {
        Less => Constant::Boolean(a < b),
        LessOrEqual => Constant::Boolean(a <= b),
        Greater => Constant::Boolean(a > b),
        GreaterOrEqual => Constant::Boolean(a >= b),
        Add => Constant::Number(a + b),
        Subtract => Constant::Number(a - b),
        Multiply => Constant::Number(a * b),
        Divide => Constant::Number(a / b),
        Remainder => Constant::Number(a % b),
        BitAnd => Constant::Number((small(a)? & small(b)?).into()),
        BitOr => Constant::Number((small(a)? | small(b)?).into()),
        Or | And | Owns | InstanceOf | Equal | NotEqual | Concat => return None,
        ShiftLeft | ShiftRight | ShiftRightUnsigned | BitXor | Nullish | Power => return None,
    })
}
