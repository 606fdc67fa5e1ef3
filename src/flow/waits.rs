//! The swap at the heart of the compiler: a wait moves the flow into its callback.
//!
//! Outside the plain case the callback checks in with the frame's task on its first line. Called by
//! the callee, it only hands over its arguments; the task's driver then calls it again, inside a
//! `try`, once the callee has returned. See `runtime/task.js`.

use super::labels::FROM_DRIVER;
use super::{Cursor, Flow, Path};
use crate::output::{At, Js, Stmt, operator};
use crate::runtime::Helper;
use crate::source::Span;

pub(super) const TASK: Js<'static> = Js::word("$task");
const SELF: &str = "$then";

/// Bare callbacks that call back at once pile up on the stack, so only this many are bare.
const MOST_PLAIN_WAITS: u32 = 32;

/// The pyramid of callbacks is cut at this depth between statements, and at twice it inside one.
const CUT_DEPTH: u32 = 10;

/// What protects a callback from its callee.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// A flag that ignores later calls.
    Once,
    Task,
}

pub(crate) struct Callback<'p, 'a> {
    pub takes_error: bool,
    /// The parameters after the error.
    pub values: &'p [&'a str],
    pub guard: Guard,
    pub site: Span,
}

impl<'a> Flow<'a> {
    /// Whether a wait here is the language's "plain case".
    pub fn is_plain(&self) -> bool {
        self.frame.guards == 0 && self.frame.waits_so_far < MOST_PLAIN_WAITS
    }

    /// Appends the call that `call` builds around a new callback, and makes the callback's body
    /// the current block.
    pub fn wait(&mut self, callback: Callback<'_, 'a>, call: impl FnOnce(&mut Self, Js<'a>) -> Js<'a>) {
        let in_task = callback.guard == Guard::Task;
        if in_task {
            self.ensure_task();
        }
        self.note_wait(Some(callback.site));
        let error = callback.takes_error.then_some(self.names.error);
        let mut parameters = self.js.vector(callback.values.len() + 1);
        parameters.extend(error.iter().chain(callback.values).copied());
        let function = self.program.add_function(in_task.then_some(SELF), &parameters, At::of(callback.site));

        let mut argument = Js::Function(function);
        if in_task {
            argument = self.helper(Helper::Wait, &[TASK, argument]);
        }
        let call = call(self, argument);
        self.run(call);

        let here = self.here();
        let start = Cursor::start_of(function, &self.program, Path { in_task, ..FROM_DRIVER });
        self.move_to(Cursor { depth: here.depth + 1, handler: here.handler, ..start });
        self.frame.waits_so_far += 1;

        let statement = std::mem::replace(&mut self.at, At::of(callback.site));
        self.check_in(&callback, error.map(Js::word));
        self.at = statement;
    }

    /// The callback's first line.
    fn check_in(&mut self, callback: &Callback<'_, 'a>, error: Option<Js<'a>>) {
        match (callback.guard, error) {
            (Guard::None, None) => {}
            (Guard::None, Some(error)) => {
                let thrown = self.traced(error, callback.site);
                self.guard_clause(error, Stmt::Throw(thrown));
            }
            (Guard::Once, _) => {
                let called = self.temporary("$called");
                self.guard_clause(called, Stmt::Return(None));
                self.assign(called, Js::word("true"));
            }
            (Guard::Task, _) => {
                let (callback_itself, error) =
                    (Js::word(SELF), error.map_or(Js::NULL, |error| self.traced_if_any(error, callback.site)));
                let hand_over = match callback.values {
                    [] => self.helper(Helper::Resume, &[TASK, callback_itself]),
                    [value] => self.helper(Helper::Resume, &[TASK, callback_itself, error, Js::word(value)]),
                    _ => self.helper(Helper::Replay, &[TASK, callback_itself, error, Js::word("arguments")]),
                };
                let by_callee = self.js.binary(&operator::NOT_EQUAL, Js::word("this"), TASK);
                self.guard_clause(by_callee, Stmt::Return(Some(hand_over)));
            }
        }
    }

    /// Before a statement that waits, where no value is on its way anywhere.
    pub fn prepare_to_wait(&mut self) {
        self.start_task_if_needed();
        if self.here().depth >= CUT_DEPTH {
            self.continue_in("$rest");
        }
    }

    /// After a wait: gives its value, in a sibling function if the pyramid has grown too deep.
    pub fn carry_past_cut(&mut self, mut value: Js<'a>) -> Js<'a> {
        if self.here().depth >= 2 * CUT_DEPTH {
            if matches!(value, Js::Parameter(_)) {
                value = self.hold(value);
            }
            self.continue_in("$rest");
        }
        value
    }

    /// Runs the rest of the frame as a task that reports to the parameter `callback`.
    pub fn start_task(&mut self, callback: &'a str) {
        self.frame.guards += 1;
        self.declare_initialized("$task", self.new_task(callback));
        self.first_step();
    }

    /// Branches must not each start a task of their own, or a long row of them would nest on the stack.
    pub(super) fn start_task_if_needed(&mut self) {
        if !self.is_plain() {
            self.ensure_task();
        }
    }

    /// In a function without `%%`, starts a task whose errors go to the host.
    pub(super) fn ensure_task(&mut self) {
        if self.here().path.in_task {
            return;
        }
        if !std::mem::replace(&mut self.frame.has_task, true) {
            self.program[self.frame.root].variables.push(("$task", None));
        }
        self.assign(TASK, self.new_task("$host"));
        self.first_step();
    }

    fn new_task(&self, callback: &'a str) -> Js<'a> {
        self.new_helper(Helper::Task, &[Js::word(callback)])
    }

    fn first_step(&mut self) {
        let depth = self.here().depth + 1;
        let step = self.program.add_function(None, &[], self.at);
        self.tail_call(self.helper(Helper::Start, &[TASK, Js::Function(step)]));
        self.move_to(Cursor { depth, ..Cursor::start_of(step, &self.program, FROM_DRIVER) });
    }
}
