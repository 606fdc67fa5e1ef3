//! Where `return`, `break` and `continue` lead.

use super::Flow;
use super::labels::{FROM_DRIVER, LabelId, LabelKind};
use crate::output::{Js, Stmt};
use crate::runtime::Helper;

#[derive(Clone, Copy)]
pub(crate) enum Jump<'a> {
    Break,
    Continue,
    Return(Option<Js<'a>>),
}

impl Jump<'_> {
    pub(super) fn word(self) -> &'static str {
        match self {
            Jump::Break => "break",
            Jump::Continue => "continue",
            Jump::Return(_) => "return",
        }
    }
}

/// Something that a jump may end at or have to cross. A native one holds no waits, so the native
/// ones are always innermost.
#[derive(Clone, Copy)]
pub(super) enum Region<'a> {
    NativeLoop { has_cursor: bool, is_left_early: bool },
    NativeTry,
    Loop(WaitingLoop<'a>),
    Finally(WaitingFinally<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct WaitingLoop<'a> {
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
    /// Which of `break`, `continue` and `return` cross it.
    pub crossed_by: [bool; 3],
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
    fn leave_from(&mut self, count: usize, jump: Jump<'a>) {
        let returns = matches!(jump, Jump::Return(_));
        let mut in_native_try = false;
        for index in (0..count).rev() {
            match &mut self.frame.regions[index] {
                Region::NativeTry => in_native_try = true,
                Region::NativeLoop { has_cursor, is_left_early } => {
                    *is_left_early |= !matches!(jump, Jump::Continue);
                    in_native_try |= *has_cursor;
                    match jump {
                        Jump::Break => return self.finish_with(Stmt::Break(None)),
                        Jump::Continue => return self.finish_with(Stmt::Continue),
                        Jump::Return(_) => {}
                    }
                }
                Region::Loop(WaitingLoop { cursor: None, has_open_call: false, .. }) if returns => {
                }
                _ if in_native_try => return self.escape_native_try(index + 1, jump),
                &mut Region::Loop(region) => return self.leave_loop(index, region, jump),
                &mut Region::Finally(region) => return self.cross_finally(index, region, jump),
            }
        }
        // Only the `continue` of a side-by-side pass gets here, besides `return`.
        self.finish_with(Stmt::Return(if let Jump::Return(value) = jump { value } else { None }));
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
        if matches!(jump, Jump::Continue) {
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
            if let Jump::Return(Some(value)) = &mut jump {
                *value = self.hold_briefly(*value);
            }
            self.frame.handler = region.outer_handler;
            self.evaluate(self.helper(Helper::Close, &[cursor]));
        }
        if matches!(jump, Jump::Return(_)) {
            return self.leave_from(index, jump);
        }
        let after = *region
            .after
            .get_or_insert_with(|| self.add_label(LabelKind::After, region.outer_handler));
        self.frame.regions[index] = Region::Loop(region);
        self.go_to(after);
    }

    fn cross_finally(&mut self, index: usize, mut region: WaitingFinally<'a>, jump: Jump<'a>) {
        match jump {
            Jump::Break => region.crossed_by[0] = true,
            Jump::Continue => region.crossed_by[1] = true,
            Jump::Return(value) => {
                region.crossed_by[2] = true;
                self.assign(region.value, value.unwrap_or(Js::UNDEFINED));
            }
        }
        self.frame.regions[index] = Region::Finally(region);
        self.assign(region.exit, Js::Text(jump.word()));
        self.go_to(region.label);
    }
}
