//! Where `return`, `break` and `continue` lead.

use super::Flow;
use super::cancellation::Watch;
use super::labels::{FROM_DRIVER, LabelId, LabelKind};
use crate::output::{Js, JsFactory, Stmt};
use crate::runtime::Helper;

/// Tells a `for` from the others of its file: the index of its first name.
pub(crate) type LoopId = u32;

/// Without a `LoopId`, the innermost loop is meant.
#[derive(Clone, Copy)]
pub(crate) enum Jump<'a> {
    Break(Option<LoopId>),
    Continue(Option<LoopId>),
    Return(Option<Js<'a>>),
}

impl<'a> Jump<'a> {
    /// What a `finally` notes, in order to go on with this jump.
    pub(super) fn word(self, js: JsFactory<'a>) -> &'a str {
        match self {
            Jump::Break(None) => "break",
            Jump::Continue(None) => "continue",
            Jump::Break(Some(id)) => js.string(&format!("break {id}")),
            Jump::Continue(Some(id)) => js.string(&format!("continue {id}")),
            Jump::Return(_) => "return",
        }
    }

    fn ends_at(self, id: Option<LoopId>) -> bool {
        match self {
            Jump::Break(target) | Jump::Continue(target) => target.is_none() || target == id,
            Jump::Return(_) => false,
        }
    }

    /// Whether the loop goes on after it.
    fn continues(self, id: Option<LoopId>) -> bool {
        matches!(self, Jump::Continue(_)) && self.ends_at(id)
    }
}

/// Something that a jump may end at or have to cross. A native one holds no waits, so the native
/// ones are always innermost.
#[derive(Clone, Copy)]
pub(super) enum Region<'a> {
    NativeLoop(NativeLoop<'a>),
    NativeTry,
    Loop(WaitingLoop<'a>),
    Finally(WaitingFinally<'a>),
    Clause(Clause<'a>),
    /// A list pattern whose defaults wait.
    Pattern {
        cursor: Js<'a>,
        outer_handler: Option<LabelId>,
    },
}

impl Region<'_> {
    /// Whether a `return` has nothing to do on its way out.
    pub(super) fn ignores_return(&self) -> bool {
        match self {
            Region::Loop(region) => region.cursor.is_none() && !region.has_open_call,
            // The wait for this function throws the cancellation, whatever it returns.
            Region::Clause(clause) => clause.handler.is_none(),
            _ => false,
        }
    }
}

/// A `catch` or a `finally` that may run for a cancellation.
#[derive(Clone, Copy)]
pub(super) struct Clause<'a> {
    pub watch: Watch<'a>,
    pub handler: Option<LabelId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct NativeLoop<'a> {
    pub id: Option<LoopId>,
    /// Made by the first jump that names the loop.
    pub label: Option<&'a str>,
    pub has_cursor: bool,
    pub is_left_early: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WaitingLoop<'a> {
    pub id: Option<LoopId>,
    pub head: LabelId,
    pub advance: Option<Js<'a>>,
    /// Made by the first `break`.
    pub after: Option<LabelId>,
    /// What to close on an early exit.
    pub cursor: Option<Js<'a>>,
    pub outer_handler: Option<LabelId>,
    /// Whether a `%` call of this pass may be open.
    pub has_open_call: bool,
}

#[derive(Clone, Copy)]
pub(super) struct WaitingFinally<'a> {
    pub label: LabelId,
    /// Holds the word of the jump that is put off until the `finally` has run, and its value.
    pub exit: Js<'a>,
    pub value: Js<'a>,
}

impl<'a> Flow<'a> {
    pub fn leave(&mut self, jump: Jump<'a>) {
        let handler = self.frame.handler;
        match jump {
            Jump::Return(Some(_)) => self.leave_from(self.frame.regions.len(), jump),
            _ => self.close_each_end(|flow| {
                flow.frame.handler = handler;
                flow.leave_from(flow.frame.regions.len(), jump);
            }),
        }
        self.frame.handler = handler;
    }

    /// Leaves the first `count` regions, innermost first.
    fn leave_from(&mut self, count: usize, mut jump: Jump<'a>) {
        let mut in_native_try = false;
        for index in (0..count).rev() {
            match &mut self.frame.regions[index] {
                Region::NativeTry => in_native_try = true,
                Region::NativeLoop(region) => {
                    region.is_left_early |= !jump.continues(region.id);
                    in_native_try |= region.has_cursor;
                    if jump.ends_at(region.id) {
                        let region = *region;
                        return self.leave_native_loop(index, region, jump);
                    }
                }
                Region::Loop(WaitingLoop { id, cursor: None, has_open_call: false, .. })
                    if !jump.ends_at(*id) => {}
                region if region.ignores_return() && matches!(jump, Jump::Return(_)) => {}
                _ if in_native_try => return self.escape_native_try(index + 1, jump),
                &mut Region::Loop(region) => return self.leave_loop(index, region, jump),
                &mut Region::Finally(region) => return self.cross_finally(region, jump),
                &mut Region::Clause(clause) => {
                    self.step_outside(clause.handler, &mut jump);
                    self.rethrow_cancellation(Some(clause.watch));
                }
                &mut Region::Pattern { cursor, outer_handler } => {
                    self.close_cursor(cursor, outer_handler, &mut jump);
                }
            }
        }
        // Only the `continue` of a side-by-side pass gets here, besides `return`.
        self.finish_returning(if let Jump::Return(value) = jump { value } else { None });
    }

    fn finish_returning(&mut self, value: Option<Js<'a>>) {
        if self.is_reachable() && value.is_none_or(|value| !self.may_throw(value)) {
            let block = self.here().block;
            self.drop_handler_store(block);
        }
        self.finish_with(Stmt::Return(value));
    }

    fn may_throw(&self, value: Js<'a>) -> bool {
        let Js::Word(name, _) = value else { return !value.is_inert() };
        let may_be_unset_import = self.file.is_esm && self.symbols.may_be_in_cycle;
        let is_global = self.symbols.word(name).is_some_and(|word| word.used_as_global);
        (is_global && !matches!(name, "null" | "undefined")) || may_be_unset_import
    }

    fn leave_native_loop(&mut self, index: usize, mut region: NativeLoop<'a>, jump: Jump<'a>) {
        let is_named = matches!(jump, Jump::Break(Some(_)) | Jump::Continue(Some(_)));
        let label = is_named.then(|| *region.label.get_or_insert_with(|| self.fresh_name("$each")));
        self.frame.regions[index] = Region::NativeLoop(region);
        self.finish_with(if jump.continues(region.id) {
            Stmt::Continue(label)
        } else {
            Stmt::Break(label)
        });
    }

    /// Code that a jump leads to must not run inside a native `try`, and a native `finally` may
    /// yet cancel the jump. So it is returned as a value, which the driver carries out.
    fn escape_native_try(&mut self, count: usize, jump: Jump<'a>) {
        let (parameters, arguments, jump) = match jump {
            Jump::Return(Some(value)) => {
                (&["$returned"][..], vec![value], Jump::Return(Some(Js::Temporary("$returned"))))
            }
            _ => (&[][..], Vec::new(), jump),
        };
        let step = self.program.add_function(None, parameters, self.at);
        let handler = self.here().handler;
        self.fill(step, FROM_DRIVER, |flow| {
            flow.ends[0].handler = handler;
            flow.leave_from(count, jump);
        });
        self.frame.handler = handler;
        let departure =
            self.new_helper(Helper::Departure, &[&[Js::Function(step)], &arguments[..]].concat());
        self.finish_with(Stmt::Return(Some(departure)));
    }

    fn leave_loop(&mut self, index: usize, mut region: WaitingLoop<'a>, mut jump: Jump<'a>) {
        if jump.continues(region.id) {
            if let Some(advance) = region.advance {
                self.evaluate(advance);
            }
            return self.go_to(region.head);
        }
        if region.has_open_call {
            if let Jump::Return(Some(value)) = &mut jump {
                let kept = self.temporary("$t");
                self.assign(kept, std::mem::replace(value, kept));
            }
            self.leave_pass(region.head);
        }
        if let Some(cursor) = region.cursor {
            self.close_cursor(cursor, region.outer_handler, &mut jump);
        }
        if !jump.ends_at(region.id) {
            return self.leave_from(index, jump);
        }
        let after = *region
            .after
            .get_or_insert_with(|| self.add_label(LabelKind::After, region.outer_handler));
        self.frame.regions[index] = Region::Loop(region);
        self.go_to(after);
    }

    fn close_cursor(&mut self, cursor: Js<'a>, handler: Option<LabelId>, jump: &mut Jump<'a>) {
        self.step_outside(handler, jump);
        self.evaluate(self.helper(Helper::Close, &[cursor]));
    }

    /// Evaluates what the jump returns. An error after that goes to `handler`.
    pub(super) fn step_outside(&mut self, handler: Option<LabelId>, jump: &mut Jump<'a>) {
        if let Jump::Return(Some(value)) = jump {
            *value = self.hold_briefly(*value);
        }
        self.frame.handler = handler;
    }

    fn cross_finally(&mut self, region: WaitingFinally<'a>, mut jump: Jump<'a>) {
        if let Jump::Return(value) = &mut jump {
            self.assign(region.value, value.replace(region.value).unwrap_or(Js::UNDEFINED));
        }
        self.frame.crossings.push((region.label, jump));
        self.assign(region.exit, Js::Text(jump.word(self.js)));
        self.go_to(region.label);
    }
}
