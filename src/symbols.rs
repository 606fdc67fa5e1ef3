//! What the names of a file mean. `names` finds that out, and the nodes and the flow read it.

use crate::source::Span;
use compact_str::CompactString;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::{Index, IndexMut};

/// One definition of a name. It is only meaningful in the analysis that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SymbolId(pub(crate) u32);

impl SymbolId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A function, or a side-by-side pass: something with variables of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(pub u32);

impl FrameId {
    pub const FILE: FrameId = FrameId(0);
    pub const NONE: FrameId = FrameId(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The symbols of one block, which are numbered consecutively.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope {
    pub first: u32,
    pub end: u32,
}

impl Scope {
    pub fn symbols(self) -> impl DoubleEndedIterator<Item = SymbolId> {
        (self.first..self.end).map(SymbolId)
    }

    pub fn nth(self, index: u32) -> SymbolId {
        SymbolId(self.first + index)
    }
}

/// What a name refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Global,
    /// A symbol of the function that the name stands in.
    Local(SymbolId),
    /// A symbol of an enclosing function.
    Outer(SymbolId),
}

impl Meaning {
    pub fn symbol(self) -> Option<SymbolId> {
        match self {
            Meaning::Global => None,
            Meaning::Local(symbol) | Meaning::Outer(symbol) => Some(symbol),
        }
    }

    /// The symbol of a name that is being defined.
    pub fn defined(self) -> SymbolId {
        self.symbol().expect("every definition has a symbol")
    }
}

/// What defines a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SymbolKind {
    /// `func f(a)`
    Parameter,
    /// A loop's variable, or the name of a `catch`.
    Header,
    /// `$`, `$i`, `$k` or `$r`.
    Pipeline,
    /// The same, of a `|&`.
    PassParameter,
    /// `func f()`
    Func,
    /// `name: value`
    Definition,
    /// `import name from 'path'`
    Import,
    /// `class Name`
    Class,
    /// An enum's member, an export, an include, or a placeholder's name.
    Other,
}

impl SymbolKind {
    /// Whether it has its value before its block's first statement runs.
    pub(crate) fn is_set_on_entry(self) -> bool {
        use SymbolKind::*;
        matches!(self, Parameter | Header | Pipeline | PassParameter | Func)
    }
}

/// What a name's definition gives it. It holds as long as nothing assigns to the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Known {
    Nothing,
    /// A function or a class, with the place of its `%%` parameter.
    Function {
        callback: Option<CallbackPlace>,
        is_generator: bool,
    },
    /// A plain array.
    List,
    /// One of Node's modules whose functions take callbacks.
    NodeModule,
    /// A function of such a module that calls back once.
    NodeFunction,
}

/// Which argument a function takes as its callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CallbackPlace {
    pub earliest: u32,
    /// It is the last argument, which may be any later one.
    pub follows_optional: bool,
    /// Where the function's parameters start. That names it before it has a frame.
    pub function: u32,
}

/// A default of a function whose callback follows optional parameters.
#[derive(Debug)]
pub(crate) enum OptionalDefault {
    Lambda,
    Name(SymbolId),
}

#[derive(Debug)]
pub(crate) struct Symbol {
    pub kind: SymbolKind,
    pub span: Span,
    /// Its index in `Symbols::words`.
    pub word: u32,
    pub known: Known,
    pub shadows: Option<SymbolId>,
    pub position: Position,
    pub uses: Uses,
}

/// Where a symbol is defined.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub frame: FrameId,
    /// In the outermost block of its frame.
    pub is_outermost: bool,
    /// In one pass of a loop.
    pub in_loop: bool,
    /// In the `ctor` of a class of the same name.
    pub hides_class: bool,
    /// At the top level of the REPL, where it outlasts its entry.
    pub in_session: bool,
    /// In an arm that may not run.
    pub may_be_skipped: bool,
    /// In a `while` condition. The symbol that it shadows stands for it outside the loop.
    pub in_condition: bool,
}

/// What the program does with a symbol.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Uses {
    pub is_read: bool,
    pub reassigned: bool,
    /// That happens in a pipeline, and so may happen in the middle of an expression.
    pub reassigned_in_pipeline: bool,
    /// A nested function uses it.
    pub captured: bool,
    /// A closure that uses it is made before it has its value.
    pub captured_early: bool,
    pub has_set_property: bool,
    /// It is a `func` that uses the names of a loop's pass.
    pub closes_over_pass: bool,
}

impl Symbol {
    /// What is known, once the whole file is resolved.
    pub fn settled(&self) -> Known {
        let is_replaced = self.uses.reassigned && self.kind != SymbolKind::Import;
        let is_patched = self.known == Known::NodeModule && self.uses.has_set_property;
        if is_replaced || is_patched { Known::Nothing } else { self.known }
    }

    /// For a name of a `while` condition, the one that stands for it outside the loop.
    pub fn outside_loop(&self) -> Option<SymbolId> {
        self.shadows.filter(|_| self.position.in_condition)
    }
}

/// One distinct name of the file.
#[derive(Debug, Default)]
pub(crate) struct Word {
    pub text: CompactString,
    /// The file refers to a global of this name.
    pub used_as_global: bool,
    /// Some block of the file defines it.
    pub is_defined: bool,
    /// How many uses of the global could lead to a change of it, or of its members.
    pub risky_uses: u32,
}

#[derive(Debug)]
pub(crate) struct FrameTitle {
    /// What a stack trace calls the frame.
    pub text: CompactString,
    /// For a function, where its body is.
    pub body: Span,
    /// For a generator, whether it waits, and so gives an async iterator.
    pub is_async: bool,
}

#[derive(Debug)]
pub(crate) struct Imported {
    /// The index of its `import` among those of the file.
    pub statement: usize,
    /// An export's name, `default`, or `*`.
    pub export: String,
    /// The module is a source file.
    pub is_source: bool,
}

/// The symbols of one file.
#[derive(Debug, Default)]
pub(crate) struct Symbols {
    pub all: Vec<Symbol>,
    pub words: Vec<Word>,
    pub word_indexes: FxHashMap<CompactString, u32>,
    pub frames: Vec<FrameTitle>,
    /// Each exported name in source order, with its symbol if one definition alone exports it.
    pub exports: indexmap::IndexMap<CompactString, Option<SymbolId>, FxBuildHasher>,
    /// The names of `export {…} from`, and their places.
    pub forwarded: FxHashMap<CompactString, Span>,
    /// Where the last export is that the top level sets after a wait.
    pub last_late_export: Option<u32>,
    /// One of its imports may import it in turn.
    pub may_be_in_cycle: bool,
    pub uses_import_meta: bool,
    pub imports: FxHashMap<SymbolId, Imported>,
    /// Each `await f(…)` that leaves out just the callback of a known function, by its parenthesis.
    pub awaited_calls: FxHashSet<u32>,
    /// Each wait for a known function that is not defined above the caller, by its parenthesis.
    /// Every circle of calls has one.
    pub forward_calls: FxHashSet<u32>,
    /// Each call of a known class, by its parenthesis. It is empty unless places were asked for.
    pub class_calls: FxHashSet<u32>,
    /// Where each `undefined` starts that a known function gets as its callback.
    pub absent_callbacks: FxHashSet<u32>,
    /// By function, with the index of each one's parameter.
    pub optional_defaults: FxHashMap<FrameId, Vec<(usize, OptionalDefault)>>,
    /// How many `%` calls the top level holds.
    pub top_level_open_calls: u32,
}

impl Symbols {
    pub fn text(&self, symbol: SymbolId) -> &str {
        &self.words[self[symbol].word as usize].text
    }

    /// Whether the word means the global everywhere in the file.
    pub fn leaves_global(&self, word: &str) -> bool {
        self.word(word).is_none_or(|word| !word.is_defined)
    }

    /// Whether the file only calls this global, and reads its members.
    pub fn leaves_alone(&self, global: &str) -> bool {
        self.word(global).is_none_or(|word| word.risky_uses == 0)
    }

    pub fn word(&self, text: &str) -> Option<&Word> {
        Some(&self.words[*self.word_indexes.get(text)? as usize])
    }

    /// The parameters that keep a function for themselves, because their default is one. It is
    /// known once the whole file is resolved.
    pub fn keepers(&self, function: FrameId) -> impl Iterator<Item = usize> {
        let is_function = |default: &OptionalDefault| match default {
            OptionalDefault::Lambda => true,
            OptionalDefault::Name(id) => matches!(self[*id].settled(), Known::Function { .. }),
        };
        let defaults = self.optional_defaults.get(&function).into_iter().flatten();
        defaults.filter(move |(_, default)| is_function(default)).map(|(index, _)| *index)
    }

    /// The globals that the file refers to.
    pub fn globals(&self) -> impl Iterator<Item = &CompactString> {
        self.words.iter().filter(|word| word.used_as_global).map(|word| &word.text)
    }
}

impl Index<SymbolId> for Symbols {
    type Output = Symbol;

    fn index(&self, symbol: SymbolId) -> &Symbol {
        &self.all[symbol.index()]
    }
}

impl IndexMut<SymbolId> for Symbols {
    fn index_mut(&mut self, symbol: SymbolId) -> &mut Symbol {
        &mut self.all[symbol.index()]
    }
}
