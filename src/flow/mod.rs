//! The context flow: the place in the output where the next statement goes.
//!
//! A node appends to the flow and need not know where that is. A wait appends its call and then
//! swaps the current block for the callback's empty body, so whatever is compiled next lands in
//! the callback. A waiting `if` leaves one open end for each arm; when something follows, the flow
//! names that rest once, as a sibling function, and has each end call it.

mod cancellation;
mod chains;
mod exports;
mod first_step;
mod frame;
mod generators;
mod jumps;
mod labels;
mod layout;
mod linking;
mod open_calls;
mod regions;
mod tail_calls;
mod traces;
mod variables;
mod waits;

pub(crate) use frame::FrameKind;
pub(crate) use jumps::{Jump, LoopId};
#[cfg(feature = "commands")]
pub(crate) use labels::hand_overs;
pub(crate) use layout::Layout;
pub(crate) use linking::{Module, module_variable};
pub(crate) use regions::LoopHead;
pub(crate) use variables::VarPlacement;
pub(crate) use waits::{Callback, Guard, TASK};

use crate::format::Extension;
use crate::output::{At, BlockId, FunctionId, Js, JsFactory, Origin, Printed, Program, Stmt};
use crate::runtime::{Helper, Helpers};
use crate::source::Span;
use crate::symbols::{FrameId, Symbols};
use frame::Frame;
use labels::LabelId;

pub(crate) struct Flow<'a> {
    pub js: JsFactory<'a>,
    pub symbols: &'a Symbols,
    pub layout: &'a Layout,
    /// The source of the statement being compiled.
    pub at: At,
    /// Its end, until the first output statement takes that for the source map.
    end: At,
    /// The value of `ExprKind::Carried`.
    pub carried: Js<'a>,
    /// The method being compiled is a static one.
    pub in_static_member: bool,
    /// The `func`s of the top level were exported before the imports.
    pub has_exported_functions: bool,
    chain: chains::Exits<'a>,
    program: Program<'a>,
    /// Where control can be: nowhere after a `return`, and in several places after a waiting `if`.
    ends: Vec<Cursor>,
    frame: Frame<'a>,
    placement: &'a mut VarPlacement,
    file: FileContext<'a>,
    /// By frame: the functions whose text was made ahead of the rest of the file.
    printed: &'a [Option<Printed>],
}

/// What holds for a whole file.
#[derive(Clone, Copy)]
pub(crate) struct FileContext<'a> {
    pub symbols: &'a Symbols,
    pub layout: &'a Layout,
    pub helpers: &'a Helpers,
    pub is_esm: bool,
    pub out_extension: Option<Extension>,
    /// For an included file: its number, and its folder as seen from the entry file's.
    pub included: Option<(usize, &'a std::path::Path)>,
    /// The number of the file that each `include` names.
    pub includes: &'a [usize],
    /// With async stacks: `main.fs:3:12` for an offset.
    pub place_of: Option<&'a (dyn Fn(u32) -> String + Sync)>,
    /// Whether the top level keeps the global `$waiting` at the wait that it is in.
    pub notes_waits: bool,
}

impl<'a> FileContext<'a> {
    /// That of a CommonJS file that stands alone.
    pub fn new(symbols: &'a Symbols, layout: &'a Layout, helpers: &'a Helpers) -> Self {
        Self {
            symbols,
            layout,
            helpers,
            is_esm: false,
            out_extension: None,
            included: None,
            includes: &[],
            place_of: None,
            notes_waits: false,
        }
    }
}

/// The end of an output block, and what is known to hold there at run time.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    block: BlockId,
    function: FunctionId,
    /// How many callbacks and waiting branches deep it is.
    depth: u32,
    arrival: Arrival,
    /// What `$task.handler` holds.
    handler: Option<LabelId>,
    /// It is in a callback of an arm that another arm follows. What comes after the `if` would look
    /// like part of this arm there, to a reader and to a coverage tool.
    is_stranded: bool,
}

/// What holds on every way of reaching a place.
#[derive(Clone, Copy, Default)]
struct Arrival {
    /// The code runs as a step of `$task`.
    in_task: bool,
    /// The stack has unwound since the head of the innermost loop.
    resumed: bool,
    /// The task's first step may still be running.
    may_be_first: bool,
    /// How many sibling functions, at most, have called one another since it unwound.
    hops: u32,
}

impl<'a> Flow<'a> {
    pub fn new(
        js: JsFactory<'a>,
        file: FileContext<'a>,
        placement: &'a mut VarPlacement,
        printed: &'a [Option<Printed>],
    ) -> Self {
        let program = Program::new(js);
        Self {
            js,
            symbols: file.symbols,
            layout: file.layout,
            at: At::NONE,
            end: At::NONE,
            carried: Js::UNDEFINED,
            in_static_member: false,
            has_exported_functions: false,
            chain: chains::Exits::Tests(None),
            ends: vec![Cursor::start_of(Program::ROOT, &program, Arrival::default())],
            program,
            frame: Frame::new(FrameKind::File, FrameId::FILE, Program::ROOT),
            placement,
            file,
            printed,
        }
    }

    /// Declares the variables of the functions that were compiled.
    pub fn finish_functions(mut self) -> Program<'a> {
        self.placement.declare_in_functions(self.layout, &mut self.program);
        self.program
    }

    /// Declares the file's own variables too.
    pub fn finish_file(mut self) -> Program<'a> {
        self.placement.declare_in_file(self.layout, &mut self.program);
        self.finish_functions()
    }

    pub fn is_reachable(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The one place where the next statement goes.
    #[inline]
    fn here(&mut self) -> Cursor {
        match self.ends[..] {
            [only] if only.handler == self.frame.handler && !only.is_stranded => only,
            _ => self.settle(),
        }
    }

    /// Runs `compile` for the source statement at `span`.
    pub fn in_statement(&mut self, span: Span, compile: impl FnOnce(&mut Self)) {
        self.end = At(span.end);
        compile(self);
        self.end = At::NONE;
    }

    pub fn emit(&mut self, statement: Stmt<'a>) {
        let origin = Origin { at: self.at, end: std::mem::replace(&mut self.end, At::NONE) };
        let block = self.here().block;
        let block = &mut self.program[block];
        if block.is_empty() {
            block.reserve(4);
        }
        block.push((statement, origin));
    }

    /// Appends a statement that control does not come out of.
    pub fn finish_with(&mut self, statement: Stmt<'a>) {
        if self.is_reachable() {
            self.emit(statement);
            self.ends.clear();
        }
    }

    pub fn evaluate(&mut self, expression: Js<'a>) {
        self.emit(Stmt::Expression(expression));
    }

    pub fn assign(&mut self, target: Js<'a>, value: Js<'a>) {
        self.evaluate(self.js.assign(target, value));
    }

    /// `if (condition) statement`
    pub fn guard_clause(&mut self, condition: Js<'a>, statement: Stmt<'a>) {
        let then = self.nested(|flow| flow.emit(statement));
        self.emit(Stmt::If(condition, then, BlockId::EMPTY));
    }

    /// A call of a run-time helper, which is then written into the file.
    pub fn helper(&self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.js.call(self.helper_name(helper), arguments)
    }

    fn helper_name(&self, helper: Helper) -> Js<'a> {
        Js::word(self.file.helpers.require(helper))
    }

    /// The number that tells this file from the others of its output.
    pub fn file_number(&self) -> Option<usize> {
        self.file.included.map(|(number, _)| number)
    }

    fn new_helper(&self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        let class = self.helper_name(helper);
        Js::New(self.js.slice(&[&[class], arguments].concat()), At::NONE)
    }

    /// A block of a native statement. What `inside` writes must not wait.
    pub fn nested(&mut self, inside: impl FnOnce(&mut Self)) -> BlockId {
        let outer = self.here();
        let block = self.program.add_block();
        let end = std::mem::replace(&mut self.end, At::NONE);
        self.ends[0].block = block;
        inside(self);
        self.end = end;
        self.move_to(outer);
        block
    }

    /// An `if` statement. When its arms wait, both stay open.
    pub fn branch(
        &mut self,
        condition: Js<'a>,
        waits: bool,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        if waits {
            let untaken = self.fork(condition);
            then(self);
            let taken = self.switch_to(untaken);
            otherwise(self);
            return self.add_ends(taken);
        }
        let at = self.at;
        let arms = [self.nested(then), self.nested(otherwise)];
        self.at = at;
        self.emit(Stmt::If(condition, arms[0], arms[1]));
        if arms.iter().all(|&arm| self.program[arm].last().is_some_and(|(last, _)| last.leaves())) {
            self.ends.clear();
        }
    }

    /// Writes an `if` that nothing follows, moves into its first arm, and gives the other.
    pub fn fork(&mut self, condition: Js<'a>) -> Cursor {
        self.start_task_if_needed();
        let here = self.here();
        let depth = here.depth + 1;
        let taken = Cursor { block: self.program.add_block(), depth, ..here };
        let untaken = Cursor { block: self.program.add_block(), depth, ..here };
        self.emit(Stmt::If(condition, taken.block, untaken.block));
        self.move_to(taken);
        untaken
    }

    /// Moves elsewhere, and gives the ends that are left open.
    pub fn switch_to(&mut self, cursor: Cursor) -> Vec<Cursor> {
        std::mem::replace(&mut self.ends, vec![cursor])
    }

    /// The same, from an arm of an `if` statement to the next.
    pub fn switch_arm(&mut self, next: Cursor) -> Vec<Cursor> {
        let mut ends = self.switch_to(next);
        for end in &mut ends {
            end.is_stranded = end.function != next.function;
        }
        ends
    }

    pub fn add_ends(&mut self, ends: Vec<Cursor>) {
        self.ends.extend(ends);
    }

    fn move_to(&mut self, cursor: Cursor) {
        self.ends.clear();
        self.ends.push(cursor);
    }

    /// Closes each open end in the same way, which spares joining them first.
    fn close_each_end(&mut self, mut close: impl FnMut(&mut Self)) {
        // No one of several copies says how often the statement ran.
        let is_copied = self.ends.len() > 1;
        let statement_end = is_copied.then(|| std::mem::replace(&mut self.end, At::NONE));
        for end in std::mem::take(&mut self.ends) {
            self.move_to(Cursor { is_stranded: false, ..end });
            close(self);
        }
        self.end = statement_end.unwrap_or(self.end);
        self.ends.clear();
    }

    /// Hands control on to `call`. Its value is the function's, should nothing suspend.
    fn hand_over(&mut self, call: Js<'a>) {
        let is_top_level = self.here().function == Program::ROOT;
        self.finish_with(if is_top_level {
            Stmt::Expression(call)
        } else {
            Stmt::Return(Some(call))
        });
    }
}

impl Cursor {
    fn start_of(function: FunctionId, program: &Program<'_>, arrival: Arrival) -> Self {
        Self {
            block: program[function].body,
            function,
            depth: 0,
            arrival,
            handler: None,
            is_stranded: false,
        }
    }
}
