//! Open calls: `%` calls whose callback the rest runs inside. They close at the end of a loop's
//! pass, so each label that a pass can lead to checks for them. See `runtime/inside.js`.

use super::Flow;
use super::jumps::Region;
use super::labels::{LabelId, LabelKind};
use super::waits::TASK;
use crate::output::{BlockId, Js, Origin, Stmt};
use crate::runtime::Helper;

impl<'a> Flow<'a> {
    /// Notes a call that may be open from here on, and gives the number of loops that hold it.
    pub(super) fn open_call(&mut self) -> Js<'a> {
        let mut loops = self.frame.regions.iter_mut().filter_map(|region| match region {
            Region::Loop(waiting) => Some(waiting),
            _ => None,
        });
        if let Some(innermost) = loops.next_back() {
            innermost.has_open_call = true;
        }
        self.js.number(self.frame.loops)
    }

    /// Goes on outside the open calls of the loop that starts at `head`.
    pub(super) fn leave_pass(&mut self, head: LabelId) {
        self.frame.handler = self.frame.labels[head.0].handler;
        let label = self.continue_in(LabelKind::Left);
        self.frame.labels[label.0].loops = self.frame.labels[head.0].loops;
        self.close_calls_before(label);
    }

    /// Starts the label with `if ($leaves($task, 0, $loop)) return;`.
    pub(super) fn close_calls_before(&mut self, label: LabelId) {
        let label = &mut self.frame.labels[label.0];
        if std::mem::replace(&mut label.follows_pass, true) {
            return;
        }
        let function = &self.program[label.function];
        let body = function.body;
        let mut arguments = vec![TASK, self.js.number(label.loops), Js::word(label.name)];
        arguments.extend(function.parameters.iter().copied().map(Js::word));
        let leaves = self.helper(Helper::Leaves, &arguments);
        let give_up = self.program.add_block();
        self.program[give_up].push((Stmt::Return(None), Origin::NONE));
        self.program[body].insert(0, (Stmt::If(leaves, give_up, BlockId::EMPTY), Origin::NONE));
    }
}
