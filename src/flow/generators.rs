//! Generators. `x: yield a` becomes `return $yield($generator, a, $resumed);`, and the flow goes on
//! in `function $resumed(result) { x = result; … }`. See `runtime/generator.js`.

use super::Flow;
use super::jumps::Jump;
use super::labels::LabelKind;
use crate::output::Js;
use crate::runtime::Helper;

const GENERATOR: &str = "$generator";

impl<'a> Flow<'a> {
    pub fn in_async_generator(&self) -> bool {
        self.symbols.frames[self.frame.id.index()].is_async
    }

    /// Returns the generator's object, whose first `next` runs the rest of the frame.
    pub fn start_generator(&mut self) {
        let is_async = self.in_async_generator();
        let generator = Js::word(GENERATOR);
        self.frame.guards += 1;
        self.frame.can_be_cancelled = is_async;
        self.declare_initialized(GENERATOR, self.new_helper(Helper::Generator, &[]));
        self.declare_initialized("$task", self.js.member(generator, "task"));
        self.first_step(if is_async { Helper::AsyncIterator } else { Helper::Iterator }, generator);
    }

    /// Yields `value`, or with `delegates` each of its items. Gives the value of the `yield`.
    pub fn suspend(&mut self, value: Js<'a>, delegates: bool) -> Js<'a> {
        let helper = match (self.in_async_generator(), delegates) {
            (false, false) => Helper::Yield,
            (false, true) => Helper::YieldAll,
            (true, false) => Helper::AsyncYield,
            (true, true) => Helper::AsyncYieldAll,
        };
        let result = self.layout.result;
        let handler = self.frame.handler;
        let resumed = self.add_step(LabelKind::Resumed, handler, result);
        // Whatever a `return` would have to clean up has a handler too.
        let returned = handler.map(|_| self.add_step(LabelKind::Returned, handler, result));

        let mut arguments = vec![Js::word(GENERATOR), value];
        let steps = [resumed].into_iter().chain(returned);
        arguments.extend(steps.map(|step| Js::word(self.frame.labels[step.0].name)));
        self.hand_over(self.helper(helper, &arguments));
        if let Some(returned) = returned {
            self.enter(returned);
            self.leave(Jump::Return(Some(Js::Parameter(result))));
        }
        self.enter(resumed);
        Js::Parameter(result)
    }
}
