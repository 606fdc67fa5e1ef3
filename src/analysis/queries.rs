//! What an editor asks: the symbols, their references, and what is in scope.

use super::Analysis;
use crate::names::Reference;
use crate::source::{Span, line_around, margin, next_token};
use crate::symbols::{SymbolId, SymbolKind};
use crate::syntax::TokenKind;
use rustc_hash::FxHashSet;

/// One definition of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol<'a> {
    /// What its references hold.
    pub id: SymbolId,
    /// As written.
    pub name: &'a str,
    /// What defines it.
    pub kind: SymbolKind,
    /// Where that is. For `$` and its kin, it is the pipeline's operator.
    pub span: Span,
}

impl Analysis<'_> {
    /// Every definition in the file.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        let ids = (0..self.resolved.symbols.all.len() as u32).map(SymbolId);
        ids.filter(|&id| self.as_written(id) == id).map(|id| self.symbol(id))
    }

    /// The symbol that a reference holds.
    pub fn symbol(&self, id: SymbolId) -> Symbol<'_> {
        let id = self.as_written(id);
        let symbols = &self.resolved.symbols;
        Symbol { id, name: symbols.text(id), kind: symbols[id].kind, span: symbols[id].span }
    }

    /// A name of a `while` condition has two symbols, and one definition.
    fn as_written(&self, id: SymbolId) -> SymbolId {
        self.resolved.symbols[id].outside_loop().unwrap_or(id)
    }

    /// Every use of a name.
    pub fn references(&self) -> impl Iterator<Item = Reference> {
        self.resolved.references.iter().map(|&reference| {
            let symbol = reference.symbol.map(|id| self.as_written(id));
            Reference { symbol, ..reference }
        })
    }

    /// The symbol that is used or defined at an offset.
    pub fn symbol_at(&self, offset: u32) -> Option<Symbol<'_>> {
        match self.references().find(|reference| reference.span.touches(offset)) {
            Some(reference) => reference.symbol.map(|id| self.symbol(id)),
            None => self.symbols().find(|symbol| symbol.span.touches(offset)),
        }
    }

    /// The file's own names that can be used at an offset, those of the innermost block first.
    pub fn scope_at(&self, offset: u32) -> Vec<Symbol<'_>> {
        let offset = self.text().floor_char_boundary(offset as usize);
        let scopes = self.resolved.scopes.iter().rev();
        let around = scopes.filter(|(extent, _)| self.reaches(*extent, offset));
        let symbols = around.flat_map(|(_, scope)| scope.symbols()).map(|id| self.symbol(id));
        let mut seen = FxHashSet::default();
        symbols.filter(|symbol| seen.insert(symbol.name)).collect()
    }

    /// A block goes on past its last statement, on any line that is deeper than its header.
    pub(crate) fn reaches(&self, extent: Span, offset: usize) -> bool {
        let text = self.text();
        let end = text.floor_char_boundary(extent.end as usize);
        if offset <= end {
            return offset >= extent.start as usize;
        }
        if next_token(text, end) < offset {
            return false;
        }
        let header = line_around(text, text.floor_char_boundary(extent.start as usize));
        let line = line_around(text, offset);
        let is_deeper = offset - line.start as usize > margin(&text[header.range()]).len();
        line.start as usize <= end || is_deeper
    }

    /// The place of each comment.
    pub fn comments(&self) -> impl Iterator<Item = Span> {
        let comments = self.tokens().iter().filter(|token| token.kind == TokenKind::Comment);
        comments.map(|comment| comment.span)
    }
}
