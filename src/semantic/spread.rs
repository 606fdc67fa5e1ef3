//! `...xs` in lists and arguments. It compiles to a copy of the items, which is an operand like any
//! other, and so is held before a wait.

use super::{Expr, ExprKind, order};
use crate::flow::Flow;
use crate::output::Js;
use crate::runtime::Helper;

impl Expr {
    pub(crate) fn is_spread(&self) -> bool {
        matches!(self.kind, ExprKind::Spread(_))
    }
}

pub(super) fn compile_spread<'a>(source: &'a Expr, flow: &mut Flow<'a>) -> Js<'a> {
    let source = source.compile(flow);
    flow.helper(Helper::Spread, &[source])
}

pub(super) fn compile_list<'a>(items: &'a [Expr], flow: &mut Flow<'a>) -> Js<'a> {
    let values = order::compile_all(items.iter(), flow);
    joined(items, values, flow)
}

/// The list of `values`, one for each item: `[a, ...xs]` becomes `[a].concat($spread(xs))`.
pub(super) fn joined<'a>(items: &[Expr], mut values: &'a [Js<'a>], flow: &Flow<'a>) -> Js<'a> {
    const MOST_AS_ARGUMENTS: usize = 100;
    if !items.iter().any(Expr::is_spread) {
        return Js::List(values);
    }
    let mut lists = Vec::new();
    for run in items.chunk_by(|first, second| !first.is_spread() && !second.is_spread()) {
        let (own, later) = values.split_at(run.len());
        lists.push(if run[0].is_spread() { own[0] } else { Js::List(own) });
        values = later;
    }
    match lists.len() {
        1 => lists[0],
        ..=MOST_AS_ARGUMENTS => flow.js.method_call(lists[0], "concat", &lists[1..]),
        _ => flow.helper(Helper::Flatten, &[flow.js.list(&lists)]),
    }
}
