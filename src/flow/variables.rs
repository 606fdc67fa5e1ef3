//! Variables: temporaries, and where the `var` of each source name goes.

use super::{Flow, FrameKind, Layout};
use crate::output::{At, FunctionId, Js, Program, Stmt};
use crate::symbols::{FrameId, Scope, SymbolId, Symbols};
use compact_str::format_compact;

/// Engines limit the parameters of a function, so more copies than this travel in a list.
const MOST_COPIES_AS_PARAMETERS: usize = 200;

/// Which output functions use a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum UsedBy {
    Nothing,
    /// Only this step of a task. Declared there, it need not be kept alive across waits.
    Step(FunctionId),
    Frame,
}

/// Decides which function declares each variable. It outlasts the flows of a file, since each of
/// them can use the file's variables.
pub(crate) struct VarPlacement {
    used_by: Vec<UsedBy>,
    /// The output function of each frame.
    roots: Vec<FunctionId>,
    /// The variables that are used and not yet declared.
    due_in_functions: Vec<u32>,
    due_in_file: Vec<u32>,
}

impl VarPlacement {
    pub fn new(symbols: &Symbols, layout: &Layout) -> Self {
        Self {
            used_by: vec![UsedBy::Nothing; layout.variables.len()],
            roots: vec![Program::ROOT; symbols.frames.len()],
            due_in_functions: Vec::new(),
            due_in_file: Vec::new(),
        }
    }

    pub(super) fn set_root(&mut self, frame: FrameId, root: FunctionId) {
        self.roots[frame.index()] = root;
    }

    /// Takes over the file's variables that the functions of another thread have used.
    pub fn absorb(&mut self, other: Self, layout: &Layout) {
        for variable in other.due_in_file {
            self.note_variable(variable, UsedBy::Frame, layout);
        }
    }

    fn note_use(&mut self, symbol: SymbolId, user: UsedBy, layout: &Layout) {
        self.note_variable(layout[symbol].variable, user, layout);
    }

    fn note_variable(&mut self, variable: u32, user: UsedBy, layout: &Layout) {
        let used_by = &mut self.used_by[variable as usize];
        if *used_by == UsedBy::Nothing {
            let is_in_file = layout.variables[variable as usize].frame == FrameId::FILE;
            let due = if is_in_file { &mut self.due_in_file } else { &mut self.due_in_functions };
            due.push(variable);
            *used_by = user;
        } else if *used_by != user {
            *used_by = UsedBy::Frame;
        }
    }

    pub(super) fn declare_in_file<'a>(&mut self, layout: &'a Layout, program: &mut Program<'a>) {
        let due = std::mem::take(&mut self.due_in_file);
        self.due_in_functions.extend(due);
        self.declare_in_functions(layout, program);
    }

    pub(super) fn declare_in_functions<'a>(
        &mut self,
        layout: &'a Layout,
        program: &mut Program<'a>,
    ) {
        self.due_in_functions.sort_unstable();
        self.due_in_functions.dedup();
        for index in self.due_in_functions.drain(..) {
            let variable = &layout.variables[index as usize];
            let function = match self.used_by[index as usize] {
                UsedBy::Step(function) if variable.needs_var => function,
                UsedBy::Frame if variable.needs_var => self.roots[variable.frame.index()],
                _ => continue,
            };
            program[function].variables.push((&variable.spelling, None));
        }
    }
}

impl<'a> Flow<'a> {
    /// A source name, for use in the very next statement.
    pub fn variable(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        let symbol = self.symbols.holder(symbol);
        let content = self.content(symbol, at);
        if self.layout[symbol].holds_box { self.js.member(content, "value") } else { content }
    }

    fn content(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        if self.symbols[symbol].position.in_session {
            return self.js.member_at(Js::Word("$scope", at), self.symbols.text(symbol), at);
        }
        if let Some(imported) = self.imported(symbol, at) {
            return imported;
        }
        let storage = self.storage(symbol, at);
        if self.layout[symbol].is_boxed { self.js.member(storage, "value") } else { storage }
    }

    fn storage(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        let here = self.here();
        let is_local = here.arrival.in_task && !self.symbols[symbol].uses.captured;
        let user = if is_local { UsedBy::Step(here.function) } else { UsedBy::Frame };
        self.placement.note_use(symbol, user, self.layout);
        Js::Word(self.layout.spelling(symbol), at)
    }

    /// Makes a source name usable anywhere in its frame.
    pub fn pin(&mut self, symbol: SymbolId) {
        self.placement.note_use(self.symbols.holder(symbol), UsedBy::Frame, self.layout);
    }

    pub fn define(&mut self, symbol: SymbolId, value: Js<'a>) {
        let variable = self.variable(symbol, At::NONE);
        self.assign(variable, value);
    }

    /// Uses of `symbol` in `inside` refer to a `catch` parameter, and need no `var`.
    pub fn as_parameter<T>(&mut self, symbol: SymbolId, inside: impl FnOnce(&mut Self) -> T) -> T {
        let variable = self.layout[symbol].variable as usize;
        let used_by = self.placement.used_by[variable];
        let result = inside(self);
        self.placement.used_by[variable] = used_by;
        result
    }

    /// The callback parameter that carries a placeholder's name.
    pub fn parameter_for(&self, symbol: SymbolId) -> &'a str {
        self.js.string(&format_compact!(
            "{}$",
            self.layout.spelling(self.symbols[symbol].outside_loop().unwrap_or(symbol))
        ))
    }

    /// Gives a block's names the fresh start that a `var` lacks.
    pub fn enter_scope(&mut self, scope: Scope) {
        for symbol in scope.symbols() {
            if self.layout[symbol].is_boxed {
                let storage = self.storage(symbol, At::NONE);
                self.assign(storage, Js::Object(&[]));
            } else if self.symbols[symbol].position.may_be_skipped {
                let content = self.content(self.symbols.holder(symbol), At::NONE);
                self.assign(content, Js::UNDEFINED);
            }
            if self.layout[symbol].holds_box {
                let content = self.content(symbol, At::NONE);
                self.assign(content, Js::Object(&[]));
            }
        }
    }

    /// Starts a pass of a `while` loop whose condition defines the names of `scope`.
    pub fn renew_names(&mut self, scope: Scope) {
        self.enter_scope(scope);
        for symbol in scope.symbols() {
            if let Some(outside) = self.symbols[symbol]
                .outside_loop()
                .filter(|&outside| self.layout[outside].holds_box)
            {
                let content = self.content(outside, At::NONE);
                let latest_box = self.storage(symbol, At::NONE);
                self.assign(content, latest_box);
            }
        }
    }

    /// After such a loop. Later entries of the REPL know nothing of boxes, so they get a copy.
    pub fn keep_lasting_names(&mut self, scope: Scope) {
        let symbols = self.symbols;
        for symbol in scope.symbols().filter(|&symbol| symbols[symbol].uses.captured) {
            if let Some(outside) = symbols[symbol]
                .outside_loop()
                .filter(|&outside| symbols[outside].position.in_session)
            {
                let value = self.variable(symbol, At::NONE);
                self.define(outside, value);
            }
        }
    }

    /// Lets a closure made in a loop keep the names of its own pass:
    /// `(function (i) { return function () { … i … }; })(i)`.
    pub fn close_over(&mut self, symbols: &[SymbolId], closure: Js<'a>) -> Js<'a> {
        if symbols.is_empty() {
            return closure;
        }
        let parameters: Vec<_> =
            symbols.iter().map(|&symbol| self.layout.spelling(symbol)).collect();
        let arguments: Vec<_> =
            symbols.iter().map(|&symbol| self.storage(symbol, At::NONE)).collect();
        if symbols.len() <= MOST_COPIES_AS_PARAMETERS {
            let give_closure = |flow: &mut Self| flow.emit(Stmt::Return(Some(closure)));
            let wrapper =
                self.function(FrameKind::Wrapper, FrameId::NONE, None, &parameters, give_closure);
            return self.js.call(wrapper, &arguments);
        }
        let wrapper =
            self.function(FrameKind::Wrapper, FrameId::NONE, None, &["$copies"], |flow| {
                for (index, name) in parameters.into_iter().enumerate() {
                    flow.declare_initialized(
                        name,
                        flow.js.index_at(Js::word("$copies"), flow.js.number(index), At::NONE),
                    );
                }
                flow.emit(Stmt::Return(Some(closure)));
            });
        self.js.call(wrapper, &[Js::List(self.js.slice(&arguments))])
    }

    /// A variable of the whole frame.
    pub fn temporary(&mut self, base: &'static str) -> Js<'a> {
        let name = self.fresh_name(base);
        self.program[self.frame.root].variables.push((name, None));
        Js::Temporary(name)
    }

    /// A variable that lasts until the next wait, or with `waits` beyond it.
    pub fn loop_variable(&mut self, base: &'static str, waits: bool) -> Js<'a> {
        if waits {
            return self.temporary(base);
        }
        let name = self.fresh_name(base);
        let function = self.here().function;
        self.program[function].variables.push((name, None));
        Js::word(name)
    }

    /// Evaluates `value` now, for use after a wait.
    pub fn hold(&mut self, value: Js<'a>) -> Js<'a> {
        if matches!(value, Js::Temporary(_) | Js::Number(_) | Js::Text(_)) {
            return value;
        }
        let temporary = self.temporary("$t");
        self.assign(temporary, value);
        temporary
    }

    /// Evaluates `value` now, for several uses before the next wait.
    pub fn hold_briefly(&mut self, value: Js<'a>) -> Js<'a> {
        if value.is_inert() {
            return value;
        }
        let temporary = self.loop_variable("$t", false);
        self.assign(temporary, value);
        temporary
    }
}
