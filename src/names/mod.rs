//! The names pass: ties each name to its symbol, notes which nodes wait and which names are captured
//! or reassigned, and reports every mistake that the grammar cannot see.

mod calls;
mod declarations;
mod expressions;
mod functions;
mod known;
mod lost_results;
mod macros;
mod resolver;
mod scopes;
mod spelling;
mod statements;
mod words;

pub(crate) use resolver::{Resolved, Settings, resolve};
pub(crate) use words::is_keyword;

use crate::source::Span;
use compact_str::CompactString;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolId(u32);

/// A function, or a side-by-side pass: something with `var`s of its own. The default is the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct FrameId(u32);

impl FrameId {
    pub const NONE: FrameId = FrameId(u32::MAX);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The symbols of one block, which are numbered consecutively.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Scope {
    first: u32,
    end: u32,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SymbolKind {
    Parameter,
    /// A loop variable or the name of a `catch`.
    Header,
    /// `$`, `$i`, `$k` or `$r`.
    Pipeline,
    /// The same, of a `|&`.
    PassParameter,
    Func,
    /// `name: value`
    Definition,
    Import,
    /// A class, an enum member, an export, an include, or a placeholder's name.
    Other,
}

impl SymbolKind {
    /// Whether it has its value before its block's first statement runs.
    pub fn is_set_on_entry(self) -> bool {
        !matches!(self, SymbolKind::Definition | SymbolKind::Import | SymbolKind::Other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Progress {
    Declared,
    Defining,
    Defined,
}

#[derive(Debug)]
pub(crate) struct Symbol {
    pub kind: SymbolKind,
    pub span: Span,
    pub is_read: bool,
    pub reassigned: bool,
    /// A nested function uses it.
    pub captured: bool,
    /// Its definition stands in an arm that may not run.
    pub may_be_skipped: bool,
    /// A `func` that can be a JavaScript function declaration.
    pub is_declaration: bool,
    /// It is a top-level name of the REPL, and so kept in `$scope`.
    pub lasts: bool,
    /// Its index in `Names::slots`.
    pub slot: u32,
    /// Its index in `Names::words`.
    word: u32,
    frame: FrameId,
    /// How many source functions hold it.
    function_depth: u32,
    /// It belongs to the outermost block of its frame.
    is_top: bool,
    /// It belongs to one pass of a loop.
    in_loop: bool,
    /// A closure that uses it is made before it has its value.
    captured_early: bool,
    /// It would hide the constructor's own name.
    hides_class: bool,
    progress: Progress,
    shadows: Option<SymbolId>,
    /// The last function that noted it as a capture.
    captured_by: FrameId,
    known: known::Known,
    /// The program sets a property of it.
    has_set_property: bool,
    /// For a name that a `while` condition defines: the name that stands for it outside the loop.
    pub outside_loop: Option<SymbolId>,
    /// It is such a name outside a loop, and holds the box of the latest pass.
    pub holds_box: bool,
}

impl Symbol {
    pub fn is_in_file_frame(&self) -> bool {
        self.frame == FrameId::default()
    }

    /// A closure gets a copy of a loop's name. Where a copy could go stale, the name is kept in an
    /// object that each pass makes anew, and the closure gets that.
    pub fn is_boxed(&self) -> bool {
        self.in_loop && self.captured && (self.reassigned || self.captured_early)
    }
}

/// One JavaScript variable. Symbols of sibling blocks may share it.
pub(crate) struct Slot {
    pub spelling: CompactString,
    pub frame: FrameId,
    pub needs_var: bool,
}

/// One distinct name of the file.
struct Word {
    text: CompactString,
    /// The innermost symbol of this name at the place being resolved.
    visible: Option<SymbolId>,
    is_extern: bool,
    /// The output refers to a global of this name.
    used_as_global: bool,
}

/// Each exported name in source order, with its symbol if one definition alone exports it.
type Exports = indexmap::IndexMap<CompactString, Option<SymbolId>, rustc_hash::FxBuildHasher>;

/// For each imported name: the index of its `import` among those of the file, and what it is bound to.
type Imports = rustc_hash::FxHashMap<SymbolId, (usize, String)>;

/// The symbols of one file, and their names in the output.
pub(crate) struct Names {
    symbols: Vec<Symbol>,
    words: Vec<Word>,
    pub slots: Vec<Slot>,
    pub exports: Exports,
    pub imports: Imports,
    /// What a stack trace calls each frame, and for a function where its body is.
    pub titles: Vec<(CompactString, Span)>,
    /// How many `%` calls the top level holds.
    pub top_level_open_calls: u32,
    /// Generated parameters: the usual word, unless the file uses it.
    pub error: &'static str,
    pub result: &'static str,
    pub callback: &'static str,
}

impl Names {
    pub fn spelling(&self, symbol: SymbolId) -> &str {
        &self.slots[self[symbol].slot as usize].spelling
    }

    /// The symbol whose variable holds this one. The passes of a `while` loop need variables of their
    /// own only if a closure can tell.
    pub fn holder(&self, symbol: SymbolId) -> SymbolId {
        self[symbol].outside_loop.filter(|_| !self[symbol].captured).unwrap_or(symbol)
    }

    pub fn frame_count(&self) -> usize {
        self.titles.len()
    }

    pub fn title(&self, frame: FrameId) -> &str {
        &self.titles[frame.index()].0
    }

    pub fn text(&self, symbol: SymbolId) -> &str {
        &self.words[self[symbol].word as usize].text
    }

    /// The name that a function expression may carry, so that its `name` is the source's.
    pub fn own_name(&self, symbol: SymbolId) -> Option<&str> {
        Some(self.text(symbol)).filter(|text| !self[symbol].reassigned && words::is_usable_anywhere(text))
    }

    /// Whether an ES module can export the symbol's own variable.
    pub fn can_stand_for_export(&self, symbol: SymbolId) -> bool {
        self[symbol].is_top && self[symbol].is_in_file_frame() && !self[symbol].reassigned
    }

    /// The globals that the file refers to.
    pub fn globals(&self) -> impl Iterator<Item = &CompactString> {
        self.words.iter().filter(|word| word.used_as_global).map(|word| &word.text)
    }
}

impl Index<SymbolId> for Names {
    type Output = Symbol;

    fn index(&self, symbol: SymbolId) -> &Symbol {
        &self.symbols[symbol.0 as usize]
    }
}
