//! Lays the symbols out as ES5 variables. A `var` belongs to a whole function, so a name of an
//! inner block gets a suffix (`x$1`) where it would hide or overwrite another.

use crate::globals;
use crate::symbols::{FrameId, Symbol, SymbolId, SymbolKind, Symbols};
use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Index;

pub(crate) struct Layout {
    storage: Vec<Storage>,
    pub(super) variables: Vec<Variable>,
    /// Generated parameters: the usual word, unless the file uses it.
    pub error: &'static str,
    pub result: &'static str,
    pub callback: &'static str,
}

/// How one symbol is kept.
pub(crate) struct Storage {
    /// Its index in `Layout::variables`.
    pub(super) variable: u32,
    suffix: u32,
    /// A closure gets a copy of a loop's name. Where a copy could go stale, the name is kept in an
    /// object that each pass makes anew, and the closure gets that.
    pub(super) is_boxed: bool,
    /// It stands for a name of a `while` condition, and holds the box of the latest pass.
    pub(super) holds_box: bool,
    /// A `func` that can be a JavaScript function declaration.
    pub is_declaration: bool,
}

/// One JavaScript variable. Symbols of sibling blocks may share it.
pub(super) struct Variable {
    pub spelling: CompactString,
    pub frame: FrameId,
    pub needs_var: bool,
    is_shared: bool,
}

/// The variables of one word in the inner blocks of one frame.
#[derive(Default)]
struct Suffixes {
    /// Those below may belong to a name that outlives its block.
    shareable_from: u32,
    unused_from: u32,
}

impl Layout {
    /// For the entry file, `bundled_globals` are those that any file of the output uses. Its top
    /// level shares a scope with the helpers and the included files, and must hide nothing from
    /// them.
    pub fn new(symbols: &Symbols, bundled_globals: Option<&FxHashSet<CompactString>>) -> Self {
        let unless_used = |reserved: &'static str| {
            let usual = &reserved[1..];
            if symbols.word_indexes.contains_key(usual) { reserved } else { usual }
        };
        let mut layout = Self {
            storage: Vec::with_capacity(symbols.all.len()),
            variables: Vec::with_capacity(symbols.all.len()),
            error: unless_used("$error"),
            result: unless_used("$result"),
            callback: unless_used("$callback"),
        };
        let mut taken: FxHashMap<_, Suffixes> = FxHashMap::default();
        let mut shared = FxHashMap::default();
        for symbol in &symbols.all {
            let Symbol { position, uses, .. } = symbol;
            let word = &symbols.words[symbol.word as usize];
            let is_boxed =
                position.in_loop && uses.captured && (uses.reassigned || uses.captured_early);
            let mut suffix = u32::from(needs_suffix(symbol, &word.text, bundled_globals));
            let mut variable = layout.variables.len() as u32;
            if !position.is_outermost {
                let above_outer = match symbol.shadows {
                    Some(outer) => layout[outer].suffix + 1,
                    None => u32::from(word.used_as_global),
                };
                let suffixes = taken.entry((position.frame, symbol.word)).or_default();
                suffix = suffixes.choose(symbol, suffix.max(above_outer));
                let key = (position.frame, symbol.word, suffix, is_boxed);
                variable = *shared.entry(key).or_insert(variable);
            }
            let is_declaration = suffix == 0 && can_be_declaration(symbol);
            let storage = Storage { variable, suffix, is_boxed, holds_box: false, is_declaration };
            layout.add(symbol, storage, &word.text);
            if let Some(outside) = symbol.outside_loop() {
                let holds_box = uses.captured && !symbols[outside].position.in_session;
                layout.storage[outside.index()].holds_box = holds_box;
            }
        }
        layout
    }

    fn add(&mut self, symbol: &Symbol, storage: Storage, text: &CompactString) {
        if storage.variable as usize == self.variables.len() {
            let is_parameter =
                matches!(symbol.kind, SymbolKind::Parameter | SymbolKind::PassParameter);
            self.variables.push(Variable {
                spelling: spelled(text, &storage),
                frame: symbol.position.frame,
                needs_var: !storage.is_declaration && !is_parameter,
                is_shared: false,
            });
        } else {
            self.variables[storage.variable as usize].is_shared = true;
        }
        self.storage.push(storage);
    }

    pub fn shares_variable(&self, symbol: SymbolId) -> bool {
        self.variables[self[symbol].variable as usize].is_shared
    }

    pub fn spelling(&self, symbol: SymbolId) -> &str {
        &self.variables[self[symbol].variable as usize].spelling
    }
}

impl Index<SymbolId> for Layout {
    type Output = Storage;

    fn index(&self, symbol: SymbolId) -> &Storage {
        &self.storage[symbol.index()]
    }
}

impl Symbols {
    /// The name that a function expression may carry, so that its `name` is the source's.
    pub fn own_name(&self, symbol: SymbolId) -> Option<&str> {
        let text = self.text(symbol);
        (!self[symbol].uses.reassigned && globals::is_usable_anywhere(text)).then_some(text)
    }

    /// Whether an ES module can export the symbol's own variable.
    pub(super) fn can_stand_for_export(&self, symbol: SymbolId) -> bool {
        let Symbol { position, uses, .. } = &self[symbol];
        position.is_outermost && position.frame == FrameId::FILE && !uses.reassigned
    }

    /// The symbol whose variable holds this one. The passes of a `while` loop need variables of
    /// their own only if a closure can tell.
    pub(super) fn holder(&self, symbol: SymbolId) -> SymbolId {
        self[symbol].outside_loop().filter(|_| !self[symbol].uses.captured).unwrap_or(symbol)
    }
}

impl Suffixes {
    fn choose(&mut self, symbol: &Symbol, least: u32) -> u32 {
        // In a loop, closures get copies, so the variable itself is free again after its block.
        let outlives_block =
            !symbol.position.in_loop && (symbol.uses.captured || symbol.kind == SymbolKind::Func);
        let suffix = least.max(if outlives_block { self.unused_from } else { self.shareable_from });
        self.unused_from = self.unused_from.max(suffix + 1);
        if outlives_block {
            self.shareable_from = suffix + 1;
        }
        suffix
    }
}

fn needs_suffix(
    symbol: &Symbol,
    text: &str,
    bundled_globals: Option<&FxHashSet<CompactString>>,
) -> bool {
    let is_needed = |used: &FxHashSet<_>| globals::is_used_by_helpers(text) || used.contains(text);
    let hides_global =
        symbol.position.frame == FrameId::FILE && bundled_globals.is_some_and(is_needed);
    symbol.position.hides_class || hides_global || !globals::is_usable_anywhere(text)
}

fn can_be_declaration(symbol: &Symbol) -> bool {
    let Symbol { kind, position, uses, .. } = symbol;
    *kind == SymbolKind::Func && !uses.closes_over_pass && !position.in_loop && !position.in_session
}

fn spelled(text: &CompactString, storage: &Storage) -> CompactString {
    if storage.suffix == 0 && !storage.is_boxed {
        return text.clone();
    }
    let mut spelling = CompactString::default();
    for letter in text.chars() {
        if globals::is_es5_letter(letter) {
            spelling.push(letter);
        } else {
            spelling += &format_compact!("u{:x}$", letter as u32);
        }
    }
    if storage.suffix > 0 {
        let joint = if text.starts_with('$') { "" } else { "$" };
        spelling += &format_compact!("{joint}{}", storage.suffix);
    }
    if storage.is_boxed {
        spelling += "$box";
    }
    spelling
}
