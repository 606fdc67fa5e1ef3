//! Variables: temporaries, and where the `var` of each source name goes.

use super::{Flow, FrameKind};
use crate::names::{FrameId, Names, Scope, Symbol, SymbolId};
use crate::output::{At, FunctionId, Js, Program, Stmt};
use compact_str::format_compact;

/// Engines limit the parameters of a function, so more copies than this travel in a list.
const MOST_COPIES_AS_PARAMETERS: usize = 200;

/// Which output functions use a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Unused,
    /// Only this step of a task. Declared there, it need not be kept alive across waits.
    Step(FunctionId),
    Frame,
}

/// Outlasts the flows of a file, since each of them can use the file's variables.
pub(crate) struct Homes {
    slots: Vec<Home>,
    roots: Vec<FunctionId>,
    /// The used slots that are not yet declared: of functions, and of the file.
    used: [Vec<u32>; 2],
}

impl Homes {
    pub fn new(names: &Names) -> Self {
        Self {
            slots: vec![Home::Unused; names.slots.len()],
            roots: vec![Program::ROOT; names.frame_count()],
            used: Default::default(),
        }
    }

    pub(super) fn set_root(&mut self, frame: FrameId, root: FunctionId) {
        self.roots[frame.index()] = root;
    }

    fn note_use(&mut self, symbol: &Symbol, wanted: Home) {
        let home = &mut self.slots[symbol.slot as usize];
        if *home == Home::Unused {
            self.used[usize::from(symbol.is_in_file_frame())].push(symbol.slot);
        }
        *home = if *home == Home::Unused || *home == wanted { wanted } else { Home::Frame };
    }

    pub(super) fn declare<'a>(&mut self, is_file: bool, names: &'a Names, program: &mut Program<'a>) {
        for used in &mut self.used[..1 + usize::from(is_file)] {
            used.sort_unstable();
            used.dedup();
            for index in used.drain(..) {
                let slot = &names.slots[index as usize];
                let function = match self.slots[index as usize] {
                    Home::Step(function) if slot.needs_var => function,
                    Home::Frame if slot.needs_var => self.roots[slot.frame.index()],
                    _ => continue,
                };
                program[function].variables.push((&slot.spelling, None));
            }
        }
    }
}

impl<'a> Flow<'a> {
    /// A source name, for use in the very next statement.
    pub fn variable(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        let symbol = self.names.holder(symbol);
        let content = self.content(symbol, at);
        if self.names[symbol].holds_box { self.js.member(content, "value") } else { content }
    }

    fn content(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        if self.names[symbol].lasts {
            return self.js.member_at(Js::Word("$scope", at), self.names.text(symbol), at);
        }
        if let Some(imported) = self.imported(symbol, at) {
            return imported;
        }
        let storage = self.storage(symbol, at);
        if self.names[symbol].is_boxed() { self.js.member(storage, "value") } else { storage }
    }

    fn storage(&mut self, symbol: SymbolId, at: At) -> Js<'a> {
        let (here, known) = (self.here(), &self.names[symbol]);
        self.homes.note_use(
            known,
            if here.path.in_task && !known.captured { Home::Step(here.function) } else { Home::Frame },
        );
        Js::Word(self.names.spelling(symbol), at)
    }

    /// Makes a source name usable anywhere in its frame.
    pub fn pin(&mut self, symbol: SymbolId) {
        self.homes.note_use(&self.names[self.names.holder(symbol)], Home::Frame);
    }

    pub fn define(&mut self, symbol: SymbolId, value: Js<'a>) {
        let variable = self.variable(symbol, At::NONE);
        self.assign(variable, value);
    }

    /// Uses of `symbol` in `inside` refer to a `catch` parameter, and need no `var`.
    pub fn as_parameter<T>(&mut self, symbol: SymbolId, inside: impl FnOnce(&mut Self) -> T) -> T {
        let slot = self.names[symbol].slot as usize;
        let home = self.homes.slots[slot];
        let result = inside(self);
        self.homes.slots[slot] = home;
        result
    }

    /// The callback parameter that carries a placeholder's name.
    pub fn parameter_for(&self, symbol: SymbolId) -> &'a str {
        self.js.string(&format_compact!("{}$", self.names.spelling(self.names[symbol].outside_loop.unwrap_or(symbol))))
    }

    /// Gives a block's names the fresh start that a `var` lacks.
    pub fn enter_scope(&mut self, scope: Scope) {
        for symbol in scope.symbols() {
            if self.names[symbol].is_boxed() {
                let storage = self.storage(symbol, At::NONE);
                self.assign(storage, Js::Object(&[]));
            } else if self.names[symbol].may_be_skipped {
                let content = self.content(self.names.holder(symbol), At::NONE);
                self.assign(content, Js::UNDEFINED);
            }
            if self.names[symbol].holds_box {
                let content = self.content(symbol, At::NONE);
                self.assign(content, Js::Object(&[]));
            }
        }
    }

    /// Starts a pass of a `while` loop whose condition defines the names of `scope`.
    pub fn renew_names(&mut self, scope: Scope) {
        self.enter_scope(scope);
        for symbol in scope.symbols() {
            if let Some(outside) = self.names[symbol].outside_loop.filter(|&outside| self.names[outside].holds_box) {
                let content = self.content(outside, At::NONE);
                let latest_box = self.storage(symbol, At::NONE);
                self.assign(content, latest_box);
            }
        }
    }

    /// After such a loop. Later entries of the REPL know nothing of boxes, so they get a copy.
    pub fn keep_lasting_names(&mut self, scope: Scope) {
        let names = self.names;
        for symbol in scope.symbols().filter(|&symbol| names[symbol].captured) {
            if let Some(outside) = names[symbol].outside_loop.filter(|&outside| names[outside].lasts) {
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
        let parameters: Vec<_> = symbols.iter().map(|&symbol| self.names.spelling(symbol)).collect();
        let arguments: Vec<_> = symbols.iter().map(|&symbol| self.storage(symbol, At::NONE)).collect();
        if symbols.len() <= MOST_COPIES_AS_PARAMETERS {
            let give_closure = |flow: &mut Self| flow.emit(Stmt::Return(Some(closure)));
            let wrapper = self.function(FrameKind::Wrapper, FrameId::NONE, None, &parameters, give_closure);
            return self.js.call(wrapper, &arguments);
        }
        let wrapper = self.function(FrameKind::Wrapper, FrameId::NONE, None, &["$copies"], |flow| {
            for (index, name) in parameters.into_iter().enumerate() {
                flow.declare_initialized(name, flow.js.index_at(Js::word("$copies"), flow.js.number(index), At::NONE));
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
        let (name, function) = (self.fresh_name(base), self.here().function);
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
