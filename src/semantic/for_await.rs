//! `for await`. Every kind of source is read through a feed (see `runtime/feed.js`), in a loop
//! whose `finally` closes that.

use super::{ForIn, wait};
use crate::flow::{Flow, Guard, Jump, LoopHead};
use crate::output::Js;
use crate::runtime::Helper;
use crate::source::Span;

impl ForIn {
    pub(super) fn compile_awaiting<'a>(&'a self, site: Span, flow: &mut Flow<'a>) {
        let source = self.source.compile(flow);
        let feed = flow.temporary("$feed");
        flow.assign(feed, flow.helper(Helper::OpenFeed, &[source]));
        let watch = flow.watch_for_cancellation();
        flow.with_finally(
            watch,
            |flow| self.compile_passes(feed, site, flow),
            |flow, is_failing| {
                flow.clause(watch, true, |flow| {
                    wait::wait_for_helper(Helper::CloseFeed, &[feed, is_failing], site, flow);
                });
            },
        );
    }

    fn compile_passes<'a>(&'a self, feed: Js<'a>, site: Span, flow: &mut Flow<'a>) {
        let js = flow.js;
        let mut head =
            LoopHead { id: Some(self.body.scope.first), waits: true, ..LoopHead::default() };
        let counter = self.key.as_ref().map(|_| head.keep("$index", Js::Number("0"), flow));
        head.advance = counter.map(|counter| js.increment(counter));
        let on_item = head.keep("$onItem", Js::NULL, flow);
        flow.repeat(head, |flow| {
            let request = |_: &mut Flow<'a>, callback| {
                js.method_call(feed, "request", &[Js::Text("next"), Js::UNDEFINED, callback])
            };
            let next = wait::wait_for(Guard::Task, Some(on_item), site, flow, request);
            flow.branch(
                js.member(next, "done"),
                false,
                |flow| flow.leave(Jump::Break(None)),
                |_| {},
            );
            flow.enter_scope(self.body.scope);
            if let Some((key, counter)) = self.key.as_ref().zip(counter) {
                key.define(counter, flow);
            }
            self.body.compile_with_pattern(&self.item, js.member(next, "value"), flow);
        });
    }
}
