//! Makes output expressions in an arena.

use super::{At, Js, Operator, Prefix, operator};
use crate::text::Text;
use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;
use compact_str::ToCompactString;

#[derive(Clone, Copy)]
pub(crate) struct JsFactory<'a>(pub &'a Bump);

impl<'a> JsFactory<'a> {
    pub fn vector<T>(self, capacity: usize) -> ArenaVec<'a, T> {
        ArenaVec::with_capacity_in(capacity, self.0)
    }

    pub fn slice<T: Copy>(self, items: &[T]) -> &'a [T] {
        self.0.alloc_slice_copy(items)
    }

    pub fn boxed<T>(self, value: T) -> &'a T {
        self.0.alloc(value)
    }

    pub fn string(self, text: &str) -> &'a str {
        self.0.alloc_str(text)
    }

    pub fn text(self, value: &str) -> Js<'a> {
        Js::Text(self.string(Text::new(value).escaped()))
    }

    pub fn number(self, value: usize) -> Js<'a> {
        Js::Number(self.string(&value.to_compact_string()))
    }

    pub fn member(self, object: Js<'a>, name: &'a str) -> Js<'a> {
        self.member_at(object, name, At::NONE)
    }

    /// A name has nothing to escape, so it serves as a text.
    pub fn member_at(self, object: Js<'a>, name: &'a str, at: At) -> Js<'a> {
        self.index_at(object, Js::Text(name), at)
    }

    pub fn index_at(self, object: Js<'a>, key: Js<'a>, at: At) -> Js<'a> {
        Js::Access(self.boxed([object, key]), at)
    }

    pub fn call(self, callee: Js<'a>, arguments: &[Js<'a>]) -> Js<'a> {
        let mut parts = self.vector(arguments.len() + 1);
        parts.push(callee);
        parts.extend_from_slice_copy(arguments);
        Js::Call(parts.into_bump_slice(), At::NONE)
    }

    pub fn method_call(self, object: Js<'a>, name: &'a str, arguments: &[Js<'a>]) -> Js<'a> {
        self.call(self.member(object, name), arguments)
    }

    pub fn list(self, items: &[Js<'a>]) -> Js<'a> {
        Js::List(self.slice(items))
    }

    /// Whether the value is `null` or `undefined`.
    pub fn is_absent(self, value: Js<'a>) -> Js<'a> {
        self.binary(&operator::LOOSELY_EQUAL, value, Js::NULL)
    }

    /// `(0, a.b)`, for a callee that is a member only by accident of compiling.
    pub fn without_receiver(self, callee: Js<'a>) -> Js<'a> {
        match callee {
            Js::Access(..) => self.binary(&operator::COMMA, Js::Number("0"), callee),
            _ => callee,
        }
    }

    pub fn unary(self, operator: Prefix, operand: Js<'a>) -> Js<'a> {
        Js::Unary(operator, self.boxed(operand))
    }

    /// The opposite of a condition. Only its truth is kept, not its value.
    pub fn not(self, condition: Js<'a>) -> Js<'a> {
        match condition {
            Js::Unary(Prefix::Not, operand) => *operand,
            Js::Binary(equal, sides) if *equal == operator::EQUAL => {
                Js::Binary(&operator::NOT_EQUAL, sides)
            }
            Js::Binary(unequal, sides) if *unequal == operator::NOT_EQUAL => {
                Js::Binary(&operator::EQUAL, sides)
            }
            _ => self.unary(Prefix::Not, condition),
        }
    }

    pub fn increment(self, target: Js<'a>) -> Js<'a> {
        Js::Increment(self.boxed(target))
    }

    pub fn binary(self, operator: &'static Operator, left: Js<'a>, right: Js<'a>) -> Js<'a> {
        Js::Binary(operator, self.boxed([left, right]))
    }

    pub fn assign(self, target: Js<'a>, value: Js<'a>) -> Js<'a> {
        self.binary(&operator::ASSIGN, target, value)
    }

    pub fn conditional(self, parts: [Js<'a>; 3]) -> Js<'a> {
        Js::Conditional(self.boxed(parts))
    }
}
