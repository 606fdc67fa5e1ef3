//! The first step of a task that reports to a callback. It runs in the function itself, which
//! spares a closure for each call:
//!
//! ```js
//! try { …; return $run($task, value); } catch (error) { return $fail($task, error); }
//! ```

use super::labels::FROM_DRIVER;
use super::waits::TASK;
use super::{Arrival, Cursor, Flow};
use crate::output::{BlockId, Js, Origin, Stmt};
use crate::runtime::Helper;

/// Where the first step stands, and what holds it.
#[derive(Clone, Copy)]
pub(super) struct FirstStep {
    before: Cursor,
    body: BlockId,
}

impl<'a> Flow<'a> {
    /// Runs the rest of the frame as a task that reports to `callback`.
    pub fn start_task(&mut self, callback: Js<'a>) {
        self.frame.guards += 1;
        self.frame.can_be_cancelled = true;
        self.declare_initialized("$task", self.new_helper(Helper::Task, &[callback]));
        let before = self.here();
        let body = self.program.add_block();
        self.frame.first_step = Some(FirstStep { before, body });
        let arrival = Arrival { may_be_first: true, ..FROM_DRIVER };
        self.move_to(Cursor { block: body, depth: before.depth + 1, arrival, ..before });
    }

    /// At the end of the frame.
    pub(super) fn close_first_step(&mut self) {
        let Some(FirstStep { before, body }) = self.frame.first_step else { return };
        self.move_to(before);
        // There, a `finally` has yet to run, and a `catch` would get the callback's errors.
        if self.returns_from_try(body, false) {
            let step = self.program.add_function(None, &[], self.at);
            self.program[step].body = body;
            return self.hand_over(self.helper(Helper::Start, &[TASK, Js::Function(step)]));
        }
        self.run_at_returns(body);
        let error = self.layout.error;
        let failure = self.helper(Helper::Fail, &[TASK, Js::word(error)]);
        let handler = self.program.add_block();
        self.program[handler].push((Stmt::Return(Some(failure)), Origin::NONE));
        self.emit(Stmt::Try { body, catch: Some((self.js.boxed(error), handler)), finally: None });
        if !self.program.always_leaves(body) {
            self.hand_over(self.helper(Helper::Run, &[TASK]));
        }
    }

    fn returns_from_try(&self, block: BlockId, in_try: bool) -> bool {
        self.program[block].iter().any(|(statement, _)| {
            let in_try = in_try || matches!(statement, Stmt::Try { .. });
            (in_try && matches!(statement, Stmt::Return(_)))
                || statement.blocks().any(|inner| self.returns_from_try(inner, in_try))
        })
    }

    fn run_at_returns(&mut self, block: BlockId) {
        for index in 0..self.program[block].len() {
            let statement = self.program[block][index].0;
            statement.blocks().for_each(|inner| self.run_at_returns(inner));
            let run = match statement {
                Stmt::Return(Some(value)) => self.helper(Helper::Run, &[TASK, value]),
                Stmt::Return(None) => self.helper(Helper::Run, &[TASK]),
                _ => continue,
            };
            self.program[block][index].0 = Stmt::Return(Some(run));
        }
    }
}
