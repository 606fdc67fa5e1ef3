//! `within`, and what keeps a `catch` or a `finally` from stopping a cancellation. Any function
//! with a `%%` may be called inside a `within`, so its clauses ask `$task.scope`, which is null
//! outside one. See `runtime/scope.js`.

use super::Flow;
use super::jumps::{Clause, Region};
use super::waits::TASK;
use crate::output::{Js, Stmt, operator};
use crate::runtime::Helper;

/// For a `try` that a cancellation can pass through.
#[derive(Clone, Copy)]
pub(crate) struct Watch<'a> {
    /// A `try` inside a clean-up notes that cancellation here, and does not throw it again.
    earlier: Option<Js<'a>>,
}

impl<'a> Flow<'a> {
    /// Runs `body` under the bounds. It is given the variable that stands for them.
    pub fn bounded(&mut self, bounds: &'a [Js<'a>], body: impl FnOnce(&mut Self, Js<'a>)) {
        self.ensure_task();
        let bound = self.temporary("$bound");
        self.assign(bound, self.helper(Helper::Within, &[TASK, Js::List(bounds)]));
        let outer = std::mem::replace(&mut self.frame.can_be_cancelled, true);
        self.with_finally(
            None,
            |flow| body(flow, bound),
            |flow, _| flow.evaluate(flow.helper(Helper::CloseBound, &[bound])),
        );
        self.frame.can_be_cancelled = outer;
    }

    pub fn can_be_cancelled(&self) -> bool {
        self.frame.can_be_cancelled
    }

    /// Before a `try` that waits.
    pub fn watch_for_cancellation(&mut self) -> Option<Watch<'a>> {
        if !self.frame.can_be_cancelled {
            return None;
        }
        let in_clause = self.frame.regions.iter().any(|region| matches!(region, Region::Clause(_)));
        let earlier = in_clause.then(|| {
            let scope = self.js.member(TASK, "scope");
            self.hold(self.js.binary(&operator::AND, scope, self.js.member(scope, "cancellation")))
        });
        Some(Watch { earlier })
    }

    /// The body of a `catch` or a `finally`.
    pub fn clause(&mut self, watch: Option<Watch<'a>>, waits: bool, body: impl FnOnce(&mut Self)) {
        let Some(watch) = watch else { return body(self) };
        if waits {
            self.tell_scope("shield", &[]);
        }
        self.within(Region::Clause(Clause { watch, handler: self.frame.handler }), body);
    }

    /// Where a clause ends.
    pub fn rethrow_cancellation(&mut self, watch: Option<Watch<'a>>) {
        if let Some(watch) = watch.filter(|_| self.is_reachable()) {
            self.tell_scope("rethrow", watch.earlier.as_slice());
        }
    }

    fn tell_scope(&mut self, method: &'static str, arguments: &[Js<'a>]) {
        let scope = self.js.member(TASK, "scope");
        self.guard_clause(scope, Stmt::Expression(self.js.method_call(scope, method, arguments)));
    }
}
