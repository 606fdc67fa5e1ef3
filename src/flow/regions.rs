//! The shapes of loops and of `try`, with waits and without.

use super::Flow;
use super::cancellation::Watch;
use super::jumps::{Jump, LoopId, NativeLoop, Region, WaitingFinally, WaitingLoop};
use super::labels::{LabelId, LabelKind};
use crate::output::{Js, Stmt, operator};
use crate::runtime::Helper;

/// Everything about a loop but its body.
#[derive(Default)]
pub(crate) struct LoopHead<'a> {
    /// For a `for`, which a jump can name.
    pub id: Option<LoopId>,
    /// Whether a pass may wait.
    pub waits: bool,
    pub start: Option<Js<'a>>,
    pub test: Option<Js<'a>>,
    pub advance: Option<Js<'a>>,
    /// The result of `$items`, to be closed on an early exit.
    pub cursor: Option<Js<'a>>,
}

impl<'a> LoopHead<'a> {
    /// Assigns before the first pass.
    pub fn set(&mut self, target: Js<'a>, value: Js<'a>, flow: &mut Flow<'a>) {
        let assignment = flow.js.assign(target, value);
        if self.waits {
            return flow.evaluate(assignment);
        }
        self.start =
            Some(self.start.map_or(assignment, |earlier| {
                flow.js.binary(&operator::COMMA, earlier, assignment)
            }));
    }

    /// Evaluates `value` once, before the first pass.
    pub fn keep(&mut self, base: &'static str, value: Js<'a>, flow: &mut Flow<'a>) -> Js<'a> {
        let variable = flow.loop_variable(base, self.waits);
        self.set(variable, value, flow);
        variable
    }
}

impl<'a> Flow<'a> {
    pub fn repeat(&mut self, head: LoopHead<'a>, body: impl FnOnce(&mut Self)) {
        if head.waits {
            self.guarded(|flow| flow.repeat_waiting(head, body))
        } else {
            self.repeat_natively(head, body)
        }
    }

    fn repeat_natively(&mut self, head: LoopHead<'a>, body: impl FnOnce(&mut Self)) {
        let at = self.at;
        let native =
            NativeLoop { id: head.id, has_cursor: head.cursor.is_some(), ..NativeLoop::default() };
        let (region, body) = self.within(Region::NativeLoop(native), |flow| flow.nested(body));
        let Region::NativeLoop(NativeLoop { label, is_left_early, .. }) = region else {
            unreachable!("a region keeps its kind")
        };
        self.at = at;
        let mut statement = Stmt::For(self.js.boxed([head.start, head.test, head.advance]), body);
        if let Some(label) = label {
            statement = Stmt::Labelled(label, self.nested(|flow| flow.emit(statement)));
        }
        let Some(cursor) = head.cursor else { return self.emit(statement) };

        let guarded = Stmt::Try {
            body: self.nested(|flow| flow.emit(statement)),
            catch: Some((
                self.js.boxed(self.layout.error),
                self.nested(|flow| flow.abandon(cursor)),
            )),
            finally: is_left_early
                .then(|| self.nested(|flow| flow.evaluate(flow.helper(Helper::Close, &[cursor])))),
        };
        self.emit(guarded);
    }

    /// Runs `body`, and closes the cursor if that throws, or a generator is left from inside it.
    pub fn closing_on_error(&mut self, cursor: Js<'a>, waits: bool, body: impl FnOnce(&mut Self)) {
        if waits {
            let error = self.layout.error;
            let region = Region::Pattern { cursor, outer_handler: self.frame.handler };
            return self.with_catch(
                |flow| flow.within(region, body).1,
                error,
                |flow| flow.abandon(cursor),
            );
        }
        let body = self.nested(body);
        let catch = (self.js.boxed(self.layout.error), self.nested(|flow| flow.abandon(cursor)));
        self.emit(Stmt::Try { body, catch: Some(catch), finally: None });
    }

    fn abandon(&mut self, cursor: Js<'a>) {
        self.finish_with(Stmt::Throw(
            self.helper(Helper::Abandon, &[cursor, Js::word(self.layout.error)]),
        ));
    }

    /// `function $loop() { if (test) { …body…; advance; return $loop(); } else { …the rest… } }`
    fn repeat_waiting(&mut self, head: LoopHead<'a>, body: impl FnOnce(&mut Self)) {
        let outer_handler = self.frame.handler;
        let at = self.at;
        let on_error = head.cursor.map(|cursor| (cursor, self.add_handler(LabelKind::Abort)));
        self.frame.handler = on_error.map(|(_, label)| label).or(outer_handler);
        let label = self.continue_in(LabelKind::Loop);
        self.ends[0].arrival.resumed = false;
        let finished = head.test.map(|test| self.fork(test));

        let region = WaitingLoop {
            id: head.id,
            head: label,
            advance: head.advance,
            after: None,
            cursor: head.cursor,
            outer_handler,
            has_open_call: false,
        };
        self.frame.loops += 1;
        let (region, ()) = self.within(Region::Loop(region), |flow| {
            body(flow);
            flow.at = at;
            flow.leave(Jump::Continue(None));
        });
        self.frame.loops -= 1;
        if let Region::Loop(WaitingLoop { has_open_call: true, .. }) = region {
            self.close_calls_before(label);
            if let Some(handler) = self.frame.handler {
                self.close_calls_before(handler);
            }
        }
        self.frame.handler = outer_handler;
        if let Some((cursor, label)) = on_error {
            self.enter(label);
            self.abandon(cursor);
        }
        self.ends.extend(finished);
        if let Region::Loop(WaitingLoop { after: Some(after), .. }) = region {
            self.go_to(after);
            self.enter(after);
        }
    }

    pub fn in_native_try<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Region::NativeTry, inside).1
    }

    /// A `try` and `catch` that wait. `handler` finds the error in `parameter`.
    pub fn with_catch(
        &mut self,
        body: impl FnOnce(&mut Self),
        parameter: &'a str,
        handler: impl FnOnce(&mut Self),
    ) {
        self.guarded(|flow| {
            let label = flow.add_step(LabelKind::Catch, None, parameter);
            flow.handled_by(label, body);
            let succeeded = std::mem::take(&mut flow.ends);
            flow.enter(label);
            handler(flow);
            flow.add_ends(succeeded);
        });
    }

    /// A `try` and `finally` that wait. Every way out of `body` notes itself in `$exit` and calls
    /// `$finally`, which afterwards carries out what was noted. `cleanup` is given the test of
    /// whether that is an error.
    pub fn with_finally(
        &mut self,
        watch: Option<Watch<'a>>,
        body: impl FnOnce(&mut Self),
        cleanup: impl FnOnce(&mut Self, Js<'a>),
    ) {
        self.guarded(|flow| {
            let label = flow.add_label(LabelKind::Finally, flow.frame.handler);
            let failed = flow.add_handler(LabelKind::Failed);
            let exit = flow.temporary("$exit");
            let value = flow.temporary("$value");
            let region = WaitingFinally { label, exit, value };
            let earlier = flow.frame.crossings.len();
            flow.within(Region::Finally(region), |flow| flow.handled_by(failed, body));
            let crossings =
                flow.frame.crossings.extract_if(earlier.., |(crossed, _)| *crossed == label);
            let jumps = crossings.map(|(_, jump)| jump).collect();
            let falls_through = flow.is_reachable();
            flow.close_each_end(|flow| {
                flow.assign(exit, Js::NULL);
                flow.go_to(label);
            });

            flow.enter(failed);
            flow.assign(value, Js::word(flow.layout.error));
            flow.assign(exit, Js::Text("throw"));
            flow.go_to(label);

            flow.enter(label);
            let is_failing = flow.js.binary(&operator::EQUAL, exit, Js::Text("throw"));
            cleanup(flow, is_failing);
            if flow.is_reachable() {
                flow.guard_clause(is_failing, Stmt::Throw(value));
                flow.rethrow_cancellation(watch);
                flow.resume_exit(region, jumps);
            }
            if !falls_through {
                flow.ends.clear();
            }
        });
    }

    fn resume_exit(&mut self, region: WaitingFinally<'a>, mut jumps: Vec<Jump<'a>>) {
        let js = self.js;
        let exit_is = |word| js.binary(&operator::EQUAL, region.exit, Js::Text(word));
        jumps.sort_by_cached_key(|jump| jump.word(js));
        jumps.dedup_by_key(|jump| jump.word(js));
        for jump in jumps {
            self.branch(exit_is(jump.word(js)), false, |flow| flow.leave(jump), |_| {});
        }
    }

    /// No wait in `inside` is the plain case.
    fn guarded(&mut self, inside: impl FnOnce(&mut Self)) {
        self.ensure_task();
        self.frame.guards += 1;
        inside(self);
        self.frame.guards -= 1;
    }

    fn handled_by(&mut self, handler: LabelId, inside: impl FnOnce(&mut Self)) {
        let outer = self.frame.handler.replace(handler);
        inside(self);
        self.frame.handler = outer;
    }

    /// Gives back the region as the jumps in `inside` left it.
    pub(super) fn within<T>(
        &mut self,
        region: Region<'a>,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Region<'a>, T) {
        self.frame.regions.push(region);
        let result = inside(self);
        (self.frame.regions.pop().unwrap_or(region), result)
    }
}
