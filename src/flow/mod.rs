//! The context flow: the place in the output where the next statement goes.
//!
//! A node appends to the flow and need not know where that is. A wait appends its call and then
//! swaps the current block for the callback's empty body, so whatever is compiled next lands in
//! the callback. A waiting `if` leaves one open end for each arm; when something follows, the flow
//! names that rest once, as a sibling function, and has each end call it.

mod frame;
mod jumps;
mod labels;
mod linking;
mod open_calls;
mod regions;
mod traces;
mod variables;
mod waits;

pub(crate) use frame::FrameKind;
pub(crate) use jumps::Jump;
pub(crate) use linking::module_variable;
pub(crate) use regions::LoopHead;
pub(crate) use variables::Homes;
pub(crate) use waits::{Callback, Guard};

use crate::names::Names;
use crate::output::{At, BlockId, Builder, FunctionId, Js, Program, Stmt};
use crate::runtime::{Helper, Helpers};
use frame::Frame;
use labels::LabelId;

pub(crate) struct Flow<'a> {
    pub js: Builder<'a>,
    pub names: &'a Names,
    /// The source of the statement being compiled.
    pub at: At,
    /// The value of `ExprKind::Carried`.
    pub carried: Js<'a>,
    program: Program<'a>,
    /// Where control can be: nowhere after a `return`, and in several places after a waiting `if`.
    ends: Vec<Cursor>,
    frame: Frame<'a>,
    homes: &'a mut Homes,
    setting: Setting<'a>,
}

/// What holds for a whole file.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub names: &'a Names,
    pub helpers: &'a Helpers,
    pub is_esm: bool,
    /// For an included file: its number, and its folder as seen from the entry file's.
    pub included: Option<(usize, &'a std::path::Path)>,
    /// The number of the file that each `include` names.
    pub includes: &'a [usize],
    /// With async stacks: `main.fs:3:12` for an offset.
    pub place_of: Option<&'a dyn Fn(u32) -> String>,
    /// Whether the top level keeps the global `$waiting` at the wait that it is in.
    pub notes_waits: bool,
}

impl<'a> Setting<'a> {
    /// That of a CommonJS file that stands alone.
    pub fn new(names: &'a Names, helpers: &'a Helpers) -> Self {
        Self { names, helpers, is_esm: false, included: None, includes: &[], place_of: None, notes_waits: false }
    }
}

/// The end of an output block, and what is known to hold there at run time.
#[derive(Clone, Copy)]
pub(crate) struct Cursor {
    block: BlockId,
    function: FunctionId,
    /// How many callbacks and waiting branches deep it is.
    depth: u32,
    path: Path,
    /// What `$task.handler` holds.
    handler: Option<LabelId>,
}

/// What holds on every way of reaching a place.
#[derive(Clone, Copy, Default)]
struct Path {
    /// The code runs as a step of `$task`.
    in_task: bool,
    /// The stack has unwound since the head of the innermost loop.
    resumed: bool,
    /// How many sibling functions, at most, have called one another since it unwound.
    hops: u32,
}

impl<'a> Flow<'a> {
    pub fn new(js: Builder<'a>, setting: Setting<'a>, homes: &'a mut Homes) -> Self {
        let (program, frame) = (Program::new(js), Frame::new(FrameKind::File, Default::default(), Program::ROOT));
        let ends = vec![Cursor::start_of(Program::ROOT, &program, Path::default())];
        Self { js, names: setting.names, at: At::NONE, carried: Js::UNDEFINED, program, ends, frame, homes, setting }
    }

    /// Declares the variables: with `is_file` the file's own too.
    pub fn finish(mut self, is_file: bool) -> Program<'a> {
        self.homes.declare(is_file, self.names, &mut self.program);
        self.program
    }

    pub fn is_reachable(&self) -> bool {
        !self.ends.is_empty()
    }

    /// The one place where the next statement goes.
    #[inline]
    fn here(&mut self) -> Cursor {
        match self.ends[..] {
            [only] if only.handler == self.frame.handler => only,
            _ => self.settle(),
        }
    }

    pub fn emit(&mut self, statement: Stmt<'a>) {
        let block = self.here().block;
        let block = &mut self.program[block];
        if block.is_empty() {
            block.reserve(4);
        }
        block.push((statement, self.at));
    }

    /// Appends a statement that control does not come out of.
    pub fn finish_with(&mut self, statement: Stmt<'a>) {
        if self.is_reachable() {
            self.emit(statement);
            self.ends.clear();
        }
    }

    pub fn run(&mut self, expression: Js<'a>) {
        self.emit(Stmt::Expression(expression));
    }

    pub fn assign(&mut self, target: Js<'a>, value: Js<'a>) {
        self.run(self.js.assign(target, value));
    }

    /// `if (condition) statement`
    pub fn guard_clause(&mut self, condition: Js<'a>, statement: Stmt<'a>) {
        let then = self.nested(|flow| flow.emit(statement));
        self.emit(Stmt::If(condition, then, BlockId::EMPTY));
    }

    /// A call of a run-time helper, which is then written into the file.
    pub fn helper(&self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        self.js.call(Js::word(self.setting.helpers.require(helper)), arguments)
    }

    fn new_helper(&self, helper: Helper, arguments: &[Js<'a>]) -> Js<'a> {
        Js::New(self.js.slice(&[&[Js::word(self.setting.helpers.require(helper))], arguments].concat()), At::NONE)
    }

    /// A block of a native statement. What `inside` writes must not wait.
    pub fn nested(&mut self, inside: impl FnOnce(&mut Self)) -> BlockId {
        let (outer, block) = (self.here(), self.program.add_block());
        self.ends[0].block = block;
        inside(self);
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
        let [taken, untaken] =
            [(); 2].map(|()| Cursor { block: self.program.add_block(), depth: here.depth + 1, ..here });
        self.emit(Stmt::If(condition, taken.block, untaken.block));
        self.move_to(taken);
        untaken
    }

    /// Moves elsewhere, and gives the ends that are left open.
    pub fn switch_to(&mut self, cursor: Cursor) -> Vec<Cursor> {
        std::mem::replace(&mut self.ends, vec![cursor])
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
        for end in std::mem::take(&mut self.ends) {
            self.move_to(end);
            close(self);
        }
        self.ends.clear();
    }

    /// Hands control on to `call`. Its value is the function's, should nothing suspend.
    fn tail_call(&mut self, call: Js<'a>) {
        let is_top_level = self.here().function == Program::ROOT;
        self.finish_with(if is_top_level { Stmt::Expression(call) } else { Stmt::Return(Some(call)) });
    }
}

impl Cursor {
    fn start_of(function: FunctionId, program: &Program<'_>, path: Path) -> Self {
        Self { block: program[function].body, function, depth: 0, path, handler: None }
    }
}
