//! Labels: sibling functions that hold code which is reached from more than one place.

use super::waits::TASK;
use super::{Arrival, Cursor, Flow};
use crate::output::{At, BlockId, FunctionId, Js, Stmt};
use crate::runtime::Helper;

/// The longest run of direct calls before one goes through the task, which unwinds the stack.
const MOST_HOPS: u32 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LabelId(pub usize);

pub(super) struct Label<'a> {
    pub name: &'a str,
    pub function: FunctionId,
    /// How many waiting loops hold it.
    pub loops: usize,
    /// Whether its first line closes the open calls of a pass.
    pub follows_pass: bool,
    /// What `$task.handler` must hold on entry.
    pub handler: Option<LabelId>,
    /// Over all jumps to it so far.
    arrival: Arrival,
    is_entered: bool,
}

/// What a label holds.
#[derive(Clone, Copy)]
pub(super) enum LabelKind {
    /// What follows a branch or a loop.
    After,
    /// What follows a cut in a deep pyramid of callbacks.
    Rest,
    Loop,
    /// What follows a pass whose calls were open.
    Left,
    Finally,
    Catch,
    /// Notes an error for a `finally`.
    Failed,
    /// Closes the iterator of a loop that threw.
    Abort,
    /// What follows a `yield`.
    Resumed,
    /// Leaves a generator from a `yield`.
    Returned,
}

impl LabelKind {
    fn name(self) -> &'static str {
        match self {
            LabelKind::After => "$after",
            LabelKind::Rest => "$rest",
            LabelKind::Loop => "$loop",
            LabelKind::Left => "$left",
            LabelKind::Finally => "$finally",
            LabelKind::Catch => "$catch",
            LabelKind::Failed => "$failed",
            LabelKind::Abort => "$abort",
            LabelKind::Resumed => "$resumed",
            LabelKind::Returned => "$return",
        }
    }
}

/// The functions whose call only hands control on within one source function, so that a stack
/// trace can leave it out.
#[cfg(feature = "commands")]
pub(crate) fn hand_overs() -> impl Iterator<Item = &'static str> {
    use LabelKind::*;
    let helpers =
        [Helper::Start, Helper::Run, Helper::Fail, Helper::Launch, Helper::Once, Helper::Enter]
            .map(Helper::name);
    helpers.into_iter().chain([After, Rest, Loop, Left, Finally].map(LabelKind::name))
}

/// How the task's driver enters a step.
pub(super) const FROM_DRIVER: Arrival =
    Arrival { in_task: true, resumed: true, may_be_first: false, hops: 0 };

impl<'a> Flow<'a> {
    pub(super) fn add_label(&mut self, kind: LabelKind, handler: Option<LabelId>) -> LabelId {
        let name = self.fresh_name(kind.name());
        let function = self.program.add_function(Some(name), &[], self.at);
        self.frame.labels.push(Label {
            name,
            function,
            loops: self.frame.loops,
            follows_pass: false,
            handler,
            arrival: FROM_DRIVER,
            is_entered: false,
        });
        LabelId(self.frame.labels.len() - 1)
    }

    /// A label that the driver calls with an error, once it has cleared `$task.handler`.
    pub(super) fn add_handler(&mut self, kind: LabelKind) -> LabelId {
        self.add_step(kind, None, self.layout.error)
    }

    /// A label that the driver calls with a value.
    pub(super) fn add_step(
        &mut self,
        kind: LabelKind,
        handler: Option<LabelId>,
        parameter: &'a str,
    ) -> LabelId {
        let label = self.add_label(kind, handler);
        self.program[self.frame.labels[label.0].function].parameters = self.js.slice(&[parameter]);
        label
    }

    /// Moves to the start of a label. Only a loop jumps to its label after this.
    pub(super) fn enter(&mut self, label: LabelId) {
        let label = &mut self.frame.labels[label.0];
        label.is_entered = true;
        let cursor = Cursor {
            handler: label.handler,
            ..Cursor::start_of(label.function, &self.program, label.arrival)
        };
        self.program[self.frame.root].siblings.push(cursor.function);
        self.move_to(cursor);
    }

    /// Closes every open end with a jump to the label.
    pub(super) fn go_to(&mut self, label: LabelId) {
        let outer = std::mem::replace(&mut self.frame.handler, self.frame.labels[label.0].handler);
        self.close_each_end(|flow| flow.jump_from_here(label));
        self.frame.handler = outer;
    }

    fn jump_from_here(&mut self, label: LabelId) {
        let from = self.here().arrival;
        let label = &mut self.frame.labels[label.0];
        let name = Js::word(label.name);
        let could_recurse = label.is_entered && !from.resumed;
        let call = if from.in_task && (could_recurse || from.hops >= MOST_HOPS) {
            self.helper(Helper::Jump, &[TASK, name])
        } else {
            let known = label.arrival;
            label.arrival = Arrival {
                in_task: known.in_task && from.in_task,
                resumed: known.resumed && from.resumed,
                may_be_first: known.may_be_first || from.may_be_first,
                hops: known.hops.max(from.hops + 1),
            };
            self.js.call(name, &[])
        };
        self.hand_over(call);
    }

    /// Goes on in a new sibling function.
    pub(super) fn continue_in(&mut self, kind: LabelKind) -> LabelId {
        let label = self.add_label(kind, self.frame.handler);
        self.go_to(label);
        self.enter(label);
        label
    }

    /// The same, as a step of its own.
    pub(super) fn continue_from_driver(&mut self) {
        self.here();
        let label = self.add_label(LabelKind::Rest, self.frame.handler);
        let name = Js::word(self.frame.labels[label.0].name);
        self.hand_over(self.helper(Helper::Jump, &[TASK, name]));
        self.enter(label);
    }

    /// Brings the flow to one place, at which `$task.handler` is up to date.
    #[inline(never)]
    pub(super) fn settle(&mut self) -> Cursor {
        let statement_end = std::mem::replace(&mut self.end, At::NONE);
        match self.ends.len() {
            0 => {
                let nowhere = self.program.add_function(None, &[], self.at);
                self.move_to(Cursor::start_of(nowhere, &self.program, FROM_DRIVER));
            }
            1 if !self.ends[0].is_stranded => {}
            _ => {
                self.continue_in(LabelKind::After);
            }
        }
        let wanted = self.frame.handler;
        if std::mem::replace(&mut self.ends[0].handler, wanted) != wanted {
            let handler =
                wanted.map_or(Js::NULL, |label| Js::word(self.frame.labels[label.0].name));
            let store = self.js.member(TASK, "handler");
            self.drop_handler_store(self.ends[0].block);
            self.emit(Stmt::Bookkeeping(self.js.assign(store, handler)));
        }
        self.end = statement_end;
        self.ends[0]
    }

    /// Takes back a store to `$task.handler` that nothing has followed.
    pub(super) fn drop_handler_store(&mut self, block: BlockId) {
        if matches!(self.program[block].last(), Some((Stmt::Bookkeeping(_), _))) {
            self.program[block].pop();
        }
    }
}
