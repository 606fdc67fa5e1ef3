//! Tail calls: `return f(x, %%)` becomes `f(x, $tail($task));`. See `runtime/tail.js`.

use super::Flow;
use super::waits::TASK;
use crate::output::{Js, Stmt};
use crate::runtime::Helper;
use crate::source::Span;

impl<'a> Flow<'a> {
    /// Whether the end of a wait here, good or bad, can go straight to the frame's callback.
    pub fn allows_tail_call(&self) -> bool {
        self.frame.first_step.is_some()
            && self.frame.handler.is_none()
            && self.frame.regions.iter().all(|region| region.ignores_return())
    }

    /// Before a tail call that may lead back here. The stack is only watched between steps.
    pub fn leave_first_step(&mut self) {
        if self.here().arrival.may_be_first {
            self.continue_from_driver();
        }
    }

    /// Ends the frame with the call that `call` makes around the callback.
    pub fn tail_call(&mut self, site: Span, call: impl FnOnce(&mut Self, Js<'a>) -> Js<'a>) {
        let callback = match self.site_text(site) {
            Some(site) => self.helper(Helper::TracedTail, &[TASK, site]),
            None => self.helper(Helper::Tail, &[TASK]),
        };
        let call = call(self, callback);
        self.finish_with(Stmt::Expression(call));
    }
}
