//! The swap at the heart of the compiler: a wait moves the flow into its callback.
//!
//! Nearly every callback checks in with the frame's task on its first line. Called by the callee,
//! it only hands over its arguments; the task's driver then calls it again, inside a `try`. See
//! `runtime/task.js`. Only the top level has callbacks without a task.

use super::labels::{FROM_DRIVER, LabelKind};
use super::{Arrival, Cursor, Flow, FrameKind};
use crate::output::{At, Js, Stmt, operator};
use crate::runtime::Helper;
use crate::source::Span;

pub(crate) const TASK: Js<'static> = Js::word("$task");
const SELF: &str = "$then";

/// Callbacks that the rest runs inside pile up on the stack, so there are only this many.
const MOST_PLAIN_WAITS: u32 = 32;

/// The pyramid of callbacks is cut at this depth between statements, and at twice it inside one.
const CUT_DEPTH: u32 = 10;

/// What protects a callback from its callee.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guard {
    None,
    /// It runs once, with no task.
    Once,
    /// The rest runs as a step of the task, once the callee has returned.
    Task,
    /// The same, where `$await` itself tells the task of the wait.
    Await,
    /// The same, but inside the callback if the callee has not yet returned.
    Inside,
}

pub(crate) struct Callback<'p, 'a> {
    pub takes_error: bool,
    /// The parameters after the error.
    pub values: &'p [&'a str],
    pub guard: Guard,
    /// See `Names::is_well_behaved`.
    pub is_well_behaved: bool,
    pub site: Span,
    /// A variable in which a loop keeps the callback for all its passes. That spares a closure for
    /// each, and is safe only if the callee never calls back twice.
    pub kept_in: Option<Js<'a>>,
}

impl<'a> Flow<'a> {
    /// Whether a wait here is the language's "plain case".
    pub fn is_plain(&self) -> bool {
        self.frame.guards == 0 && self.frame.waits_so_far < MOST_PLAIN_WAITS
    }

    /// Whether a wait here can do without a task. Only a task can count the calls that are open.
    pub fn allows_bare_callback(&self) -> bool {
        self.frame.kind == FrameKind::File
            && self.is_plain()
            && self.symbols.top_level_open_calls <= MOST_PLAIN_WAITS
    }

    /// Appends the call that `call` builds around a new callback, and makes the callback's body
    /// the current block.
    pub fn wait(
        &mut self,
        callback: Callback<'_, 'a>,
        call: impl FnOnce(&mut Self, Js<'a>) -> Js<'a>,
    ) {
        let in_task = matches!(callback.guard, Guard::Task | Guard::Await | Guard::Inside);
        if in_task {
            self.ensure_task();
        }
        self.note_wait(Some(callback.site));
        let error = callback.takes_error.then_some(self.layout.error);
        let mut parameters = self.js.vector(callback.values.len() + 1);
        parameters.extend(error.iter().chain(callback.values).copied());
        let function =
            self.program.add_function(in_task.then_some(SELF), &parameters, At::of(callback.site));

        let mut argument = Js::Function(function);
        if let Some(kept) = callback.kept_in {
            argument = self.js.binary(&operator::OR, kept, self.js.assign(kept, argument));
        }
        let mut itself = Js::word(SELF);
        if matches!(callback.guard, Guard::Task | Guard::Inside) {
            argument = self.helper(Helper::Wait, &[TASK, argument]);
        } else if callback.guard == Guard::Once {
            itself = self.temporary("$next");
            argument = self.js.assign(itself, argument);
        }
        let call = call(self, argument);
        self.evaluate(call);

        let here = self.here();
        let start = Cursor::start_of(function, &self.program, Arrival { in_task, ..FROM_DRIVER });
        self.move_to(Cursor { depth: here.depth + 1, handler: here.handler, ..start });
        self.frame.waits_so_far += 1;

        let statement = std::mem::replace(&mut self.at, At::of(callback.site));
        self.check_in(&callback, itself, error.map(Js::word));
        self.at = statement;
    }

    /// The callback's first line.
    fn check_in(&mut self, callback: &Callback<'_, 'a>, itself: Js<'a>, error: Option<Js<'a>>) {
        const ARGUMENTS: Js<'static> = Js::word("arguments");
        let traced = error.map_or(Js::NULL, |error| self.traced_if_any(error, callback.site));
        let hand_over = match (callback.guard, callback.values, error) {
            (Guard::None, ..) => None,
            (Guard::Once, ..) => Some((
                itself,
                self.helper(Helper::Once, &[itself, error.unwrap_or(Js::NULL), ARGUMENTS]),
            )),
            (Guard::Task | Guard::Await, &[value], Some(_)) => {
                Some((TASK, self.helper(Helper::Resume, &[TASK, itself, traced, Js::word(value)])))
            }
            (Guard::Task, [], _) if callback.is_well_behaved => {
                Some((TASK, self.helper(Helper::Resume, &[TASK, itself])))
            }
            (Guard::Task | Guard::Await, ..) => {
                Some((TASK, self.helper(Helper::Replay, &[TASK, itself, traced, ARGUMENTS])))
            }
            (Guard::Inside, _, Some(_)) => {
                Some((TASK, self.helper(Helper::Enter, &[TASK, itself, traced, ARGUMENTS])))
            }
            (Guard::Inside, _, None) => {
                let loops = self.open_call();
                Some((
                    TASK,
                    self.helper(Helper::Enter, &[TASK, itself, Js::NULL, ARGUMENTS, loops]),
                ))
            }
        };
        if let Some((runner, hand_over)) = hand_over {
            let by_callee = self.js.binary(&operator::NOT_EQUAL, Js::word("this"), runner);
            self.guard_clause(by_callee, Stmt::Return(Some(hand_over)));
        }
        if let (Guard::None | Guard::Once, Some(error)) = (callback.guard, error) {
            let thrown = self.traced(error, callback.site);
            self.guard_clause(error, Stmt::Throw(thrown));
        }
    }

    /// Before a statement that waits, where no value is on its way anywhere.
    pub fn prepare_to_wait(&mut self) {
        self.start_task_if_needed();
        if self.here().depth >= CUT_DEPTH {
            self.continue_in(LabelKind::Rest);
        }
    }

    /// After a wait: gives its value, in a sibling function if the pyramid has grown too deep.
    pub fn carry_past_cut(&mut self, mut value: Js<'a>) -> Js<'a> {
        if self.here().depth >= 2 * CUT_DEPTH {
            if matches!(value, Js::Parameter(_)) {
                value = self.hold(value);
            }
            self.continue_in(LabelKind::Rest);
        }
        value
    }

    /// Branches must not each start a task of their own, or a long row of them would nest on the
    /// stack.
    pub(super) fn start_task_if_needed(&mut self) {
        if !self.allows_bare_callback() {
            self.ensure_task();
        }
    }

    /// In a function without `%%`, starts a task whose errors are thrown, or reject its promise.
    pub(super) fn ensure_task(&mut self) {
        if self.here().arrival.in_task {
            return;
        }
        if !std::mem::replace(&mut self.frame.has_task, true) {
            self.program[self.frame.root].variables.push(("$task", None));
        }
        self.assign(TASK, self.new_helper(Helper::Task, &[self.helper_name(Helper::Host)]));
        let gives_promise = matches!(self.frame.kind, FrameKind::Function | FrameKind::Arrow);
        self.first_step(if gives_promise { Helper::Launch } else { Helper::Start }, TASK);
    }

    pub(super) fn first_step(&mut self, start: Helper, runner: Js<'a>) {
        let depth = self.here().depth + 1;
        let step = self.program.add_function(None, &[], self.at);
        self.hand_over(self.helper(start, &[runner, Js::Function(step)]));
        self.move_to(Cursor { depth, ..Cursor::start_of(step, &self.program, FROM_DRIVER) });
    }
}
