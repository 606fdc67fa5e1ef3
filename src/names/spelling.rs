//! Chooses each symbol's name in the output. A `var` belongs to a whole function, so a name of an
//! inner block gets a suffix (`x$1`) where it would hide or overwrite another.

use super::{FrameId, Names, Slot, Symbol, SymbolKind, words};
use compact_str::{CompactString, format_compact};
use rustc_hash::{FxHashMap, FxHashSet};

/// The suffixes of one word in the inner blocks of one frame.
#[derive(Default)]
struct Suffixes {
    /// Those below may belong to a name that outlives its block.
    shareable_from: u32,
    unused_from: u32,
}

impl Names {
    /// For the entry file, `bundled_globals` are those that any file of the output uses. Its top level
    /// shares a scope with the helpers and the included files, and must hide nothing from them.
    pub fn spell(&mut self, bundled_globals: Option<&FxHashSet<CompactString>>) {
        let mut suffixes = Vec::with_capacity(self.symbols.len());
        let mut taken: FxHashMap<(FrameId, u32), Suffixes> = FxHashMap::default();
        let mut shared: FxHashMap<(FrameId, u32, u32, bool), u32> = FxHashMap::default();
        for symbol in &mut self.symbols {
            let word = &self.words[symbol.word as usize];
            let is_needed_around = symbol.is_in_file_frame()
                && bundled_globals
                    .is_some_and(|globals| words::is_used_by_helpers(&word.text) || globals.contains(&word.text));
            let mut suffix =
                u32::from(symbol.hides_class || is_needed_around || !words::is_usable_anywhere(&word.text));
            let mut slot = self.slots.len() as u32;
            if !symbol.is_top {
                let above_outer =
                    symbol.shadows.map_or(u32::from(word.used_as_global), |outer| suffixes[outer.0 as usize] + 1);
                suffix = taken.entry((symbol.frame, symbol.word)).or_default().choose(symbol, suffix.max(above_outer));
                slot = *shared.entry((symbol.frame, symbol.word, suffix, symbol.is_boxed())).or_insert(slot);
            }
            suffixes.push(suffix);
            symbol.slot = slot;
            symbol.is_declaration &= !symbol.in_loop && !symbol.lasts && suffix == 0;
            if slot as usize == self.slots.len() {
                let needs_var =
                    !symbol.is_declaration && !matches!(symbol.kind, SymbolKind::Parameter | SymbolKind::PassParameter);
                self.slots.push(Slot {
                    spelling: spelled(&word.text, suffix, symbol.is_boxed()),
                    frame: symbol.frame,
                    needs_var,
                });
            }
        }
    }
}

impl Suffixes {
    fn choose(&mut self, symbol: &Symbol, least: u32) -> u32 {
        // In a loop, closures get copies, so the variable itself is free again after its block.
        let outlives_block = !symbol.in_loop && (symbol.captured || symbol.kind == SymbolKind::Func);
        let suffix = least.max(if outlives_block { self.unused_from } else { self.shareable_from });
        self.unused_from = self.unused_from.max(suffix + 1);
        if outlives_block {
            self.shareable_from = suffix + 1;
        }
        suffix
    }
}

fn spelled(text: &CompactString, suffix: u32, is_boxed: bool) -> CompactString {
    if suffix == 0 && !is_boxed {
        return text.clone();
    }
    let mut spelling = CompactString::default();
    for letter in text.chars() {
        if words::is_es5_letter(letter) {
            spelling.push(letter)
        } else {
            spelling += &format_compact!("u{:x}$", letter as u32)
        }
    }
    if suffix > 0 {
        spelling += &format_compact!("{}{suffix}", if text.starts_with('$') { "" } else { "$" });
    }
    spelling + if is_boxed { "$box" } else { "" }
}
