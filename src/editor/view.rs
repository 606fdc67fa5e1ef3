//! One text of one file, analysed and indexed.

use super::index::{Definition, Index};
use super::positions::{Lines, Position, Range};
use super::target::{File, Target};
use crate::analysis::{Analysis, Depth, Subject};
use crate::keywords::Keyword;
use crate::options::Options;
use crate::source::Span;
use crate::syntax::{Recall, Token, TokenKind};
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

pub(crate) struct View {
    /// As the editor has it.
    pub saved: Arc<[u8]>,
    pub analysis: Analysis<'static>,
    pub options: Options,
    pub(super) index: Index,
    lines: Lines,
}

impl View {
    pub(super) fn new(
        saved: Arc<[u8]>,
        options: Options,
        recall: Option<&RefCell<Recall>>,
    ) -> Self {
        let subject = Subject { recall, ..Subject::entry(&options, Depth::Everything) };
        let mut analysis = subject.analyse(&saved).into_owned();
        let index = super::indexing::index(&mut analysis, &options);
        Self { lines: Lines::of(&saved), saved, analysis, options, index }
    }

    pub fn path(&self) -> &Path {
        &self.options.path
    }

    pub fn text(&self, span: Span) -> &str {
        self.analysis.text().get(span.range()).unwrap_or_default()
    }

    pub fn saved_range(&self, bytes: std::ops::Range<usize>) -> Range {
        [bytes.start, bytes.end].map(|offset| self.lines.position(&self.saved, offset))
    }

    pub fn range(&self, span: Span) -> Range {
        self.saved_range(self.analysis.source.saved_range(span))
    }

    pub fn offset(&self, position: Position) -> u32 {
        let offset = self.analysis.offset_of_saved(self.lines.offset(&self.saved, position));
        self.analysis.text().floor_char_boundary(offset as usize) as u32
    }

    /// The tokens that start before an offset, and the rest.
    pub(super) fn tokens_around(&self, offset: u32) -> (&[Token], &[Token]) {
        let tokens = self.analysis.tokens();
        tokens.split_at(tokens.partition_point(|token| token.span.start < offset))
    }

    /// The name, the key or the `this` that a cursor touches.
    pub fn name_at(&self, offset: u32) -> Option<Span> {
        let mut latest_first = self.tokens_around(offset + 1).0.iter().rev().take(2);
        let is_name = |token: &&Token| {
            token.kind == TokenKind::Name || self.text(token.span) == Keyword::This.text()
        };
        latest_first.find(is_name).map(|token| token.span).filter(|span| span.touches(offset))
    }

    /// The definitions for an outline, in source order.
    pub fn outline(&self) -> Vec<&Definition> {
        let listed = self.index.definitions.values().filter(|definition| definition.is_listed);
        let mut outline: Vec<_> = listed.collect();
        outline.sort_by_key(|definition| definition.whole.start);
        outline
    }

    /// The names that can be used at an offset, those of the innermost block first.
    pub(super) fn scope_at(&self, offset: u32) -> impl Iterator<Item = (&str, Target)> {
        let file = File::new(self.path());
        self.analysis.scope_at(offset).into_iter().map(move |symbol| {
            let own = Target::Symbol(file.clone(), symbol.id);
            (symbol.name, self.index.joined.get(&own).cloned().unwrap_or(own))
        })
    }

    /// What the name or the path of properties means that ends at an offset. It goes by the text
    /// alone, since the statement is being typed.
    pub(super) fn path_before(&self, offset: u32) -> Option<Target> {
        let before = self.analysis.text()[..offset as usize].trim_end_matches('?');
        let is_part = |letter| crate::source::is_word_part(letter) || matches!(letter, '.' | '?');
        let path = &before[before.trim_end_matches(is_part).len()..];
        let words = path.trim_start_matches("...").split('.');
        let mut words = words.map(|word| word.trim_end_matches('?'));
        let first = words.next()?;
        let root = match Keyword::of(first) {
            Some(Keyword::This) => self.receiver_at(offset)?,
            _ => self.scope_at(offset).find(|(name, _)| *name == first)?.1,
        };
        Some(words.take(crate::limits::MAX_NESTING).fold(root, Target::property))
    }

    fn receiver_at(&self, offset: u32) -> Option<Target> {
        let mut inner_first = self.index.receivers.iter().rev();
        inner_first.find(|(extent, _)| self.analysis.reaches(*extent, offset as usize))?.1.clone()
    }
}
