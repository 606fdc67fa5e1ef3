//! Definitions, patterns and assignments.

use super::{BinaryOperator, Binding, Children, Expr, ExprKind, Key, Name};
use crate::flow::Flow;
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::symbols::SymbolKind;

/// `pattern: value`
#[derive(Clone, Debug)]
pub struct Definition {
    /// What is defined.
    pub pattern: Pattern,
    /// Right of the colon.
    pub value: Expr,
}

/// The left side of a definition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pattern {
    /// `a`
    Name(Name),
    /// `[a, b]`
    List(Vec<Pattern>),
    /// `{a, b: c}`
    Object(Vec<(Key, Pattern)>),
}

/// `target := value`, `a.b: value` or `target += value`
#[derive(Clone, Debug)]
pub struct Assignment {
    /// A name, a member or a lookup.
    pub target: Expr,
    /// The `+` of `+=`.
    pub operator: Option<BinaryOperator>,
    /// The right side.
    pub value: Expr,
}

impl Definition {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        let mut binding = Binding::new(SymbolKind::Definition);
        if let Pattern::Name(_) = self.pattern {
            binding.known = self.value.known_by_form();
        }
        self.pattern.each_name(&mut |name| to.defines(name, binding));
        to.operand("value", &mut self.value);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let value = self.value.compile(flow);
        self.pattern.define(value, self.value.is_array(), flow);
    }
}

impl Pattern {
    pub(crate) fn each_name(&mut self, visit: &mut impl FnMut(&mut Name)) {
        match self {
            Pattern::Name(name) => visit(name),
            Pattern::List(items) => items.iter_mut().for_each(|item| item.each_name(visit)),
            Pattern::Object(entries) => {
                entries.iter_mut().for_each(|(_, item)| item.each_name(visit))
            }
        }
    }

    fn define<'a>(&'a self, value: Js<'a>, is_array: bool, flow: &mut Flow<'a>) {
        match self {
            Pattern::Name(name) => name.define(value, flow),
            Pattern::List(items) => {
                let list = if is_array {
                    value
                } else {
                    flow.helper(Helper::Take, &[value, flow.js.number(items.len())])
                };
                let list = flow.hold_briefly(list);
                for (index, item) in items.iter().enumerate() {
                    item.define(
                        flow.js.index_at(list, flow.js.number(index), At::NONE),
                        false,
                        flow,
                    );
                }
            }
            Pattern::Object(entries) => {
                let object = if entries.len() == 1 { value } else { flow.hold_briefly(value) };
                for (key, item) in entries {
                    item.define(
                        flow.js.index_at(object, key.value.compile(flow), At::of(key.span)),
                        false,
                        flow,
                    );
                }
            }
        }
    }
}

impl Assignment {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("target", &mut self.target);
        to.operand("value", &mut self.value);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let held = self.value.writes_statements();
        let target = if held { self.compile_held_target(flow) } else { self.target.compile(flow) };
        let Some(operator) = self.operator else {
            let value = self.value.compile(flow);
            return flow.assign(target, value);
        };
        let (plain, compound) =
            operator.native().zip(operator.compound()).expect("checked by the names pass");
        if held {
            let before = flow.hold(target);
            let value = self.value.compile(flow);
            flow.assign(target, flow.js.binary(plain, before, value));
        } else {
            let value = self.value.compile(flow);
            flow.evaluate(flow.js.binary(compound, target, value));
        }
    }

    /// The same place, whatever a wait on the right side does to the object or the key.
    fn compile_held_target<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        if let ExprKind::Member(member) = &self.target.kind {
            return member.of(member.object.compile_held(flow), flow);
        }
        if let ExprKind::Index(index) = &self.target.kind {
            return index.of(index.object.compile_held(flow), index.key.compile_held(flow), flow);
        }
        self.target.as_name().expect("the names pass admits no other target").compile_pinned(flow)
    }
}
