//! The text of a view as it grows, and its mappings.

use super::mappings::{Mapping, TypedView};
use super::survey::Survey;
use crate::analysis::Analysis;
use crate::globals::is_reserved;
use crate::keywords::PipelineVariable;
use crate::options::Options;
use crate::semantic::Name;
use crate::source::Span;
use crate::symbols::{Scope, SymbolId, Symbols};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub(super) const ANY: &str = "$fs.any";

pub(super) struct Writer<'a> {
    pub analysis: &'a Analysis<'a>,
    pub symbols: &'a Symbols,
    pub options: &'a Options,
    pub survey: &'a Survey,
    pub view: TypedView,
    pub place: Place,
    /// The scope of each loop around the place, or none for a `while`. Its index is its label.
    pub loops: Vec<Option<Scope>>,
    /// The call whose placeholder's names have been written above its statement.
    pub taken_call: Option<Span>,
    /// The lines of `##` that have been written, by where they start.
    pub documented: FxHashSet<u32>,
    /// Each exported name, and the variable that holds it.
    pub exports: FxHashMap<String, String>,
    /// What must stand at the top level, whatever block it comes from.
    pub appendix: String,
    inner_names: FxHashMap<SymbolId, u32>,
    indent: usize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    /// In a statement of the file's own block.
    pub is_top_level: bool,
    /// In a static block, whose `this` is not the program's.
    pub in_wait: bool,
    /// The function has `$this`, and `$super`.
    pub has_aliases: bool,
    pub gives_promise: bool,
    /// In a `case`, and in no loop inside it.
    pub in_switch: bool,
}

impl<'a> Writer<'a> {
    pub fn new(analysis: &'a Analysis<'a>, options: &'a Options, survey: &'a Survey) -> Self {
        let as_written = |&(id, call)| (analysis.symbol(id).id, call);
        Self {
            analysis,
            symbols: &analysis.resolved.symbols,
            options,
            survey,
            view: TypedView::default(),
            place: Place::default(),
            loops: Vec::new(),
            taken_call: None,
            documented: FxHashSet::default(),
            exports: FxHashMap::default(),
            appendix: String::new(),
            inner_names: survey.inner_names.iter().map(as_written).collect(),
            indent: 0,
        }
    }

    pub fn finish(mut self) -> TypedView {
        self.view.text += &self.appendix;
        self.view.text.push('\n');
        self.view.nodes.sort_by_key(|node| node.view.start);
        self.view
    }

    pub fn source(&self, span: Span) -> &'a str {
        self.analysis.text().get(span.range()).unwrap_or_default()
    }

    pub fn write(&mut self, text: &str) {
        self.view.text += text;
    }

    pub fn new_line(&mut self) {
        if !self.view.text.is_empty() {
            self.view.text.push('\n');
        }
        self.view.text.extend(std::iter::repeat_n("  ", self.indent));
    }

    pub fn line(&mut self, text: &str) {
        self.new_line();
        self.write(text);
    }

    pub fn braces(&mut self, inside: impl FnOnce(&mut Self)) {
        self.write("{");
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        self.line("}");
    }

    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            self.write(if index > 0 { ", " } else { "" });
            each(self, item);
        }
    }

    pub fn at<T>(&mut self, place: Place, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let result = inside(self);
        self.place = outer;
        result
    }

    pub fn word(&mut self, text: &str, source: Span) {
        let view = Span::at(self.view.text.len(), text.len());
        self.view.words.push(Mapping { view, source, is_verbatim: self.source(source) == text });
        self.write(text);
    }

    /// Whatever `inside` writes stands for this source.
    pub fn node(&mut self, source: Span, inside: impl FnOnce(&mut Self)) {
        let start = self.view.text.len();
        inside(self);
        let view = Span::new(start, self.view.text.len());
        self.view.nodes.push(Mapping { view, source, is_verbatim: false });
    }

    pub fn name(&mut self, name: &Name) {
        let spelling = self.spelling(name);
        self.word(&spelling, name.span);
    }

    pub fn spelling<'n>(&self, name: &'n Name) -> Cow<'n, str> {
        match name.meaning.symbol() {
            Some(id) => self.symbol_spelling(id).into(),
            None if is_reserved(&name.text) || name.text.is_empty() => ANY.into(),
            None => name.text.as_str().into(),
        }
    }

    /// A pipeline's source may use the `$` of one around it, so each has a number.
    pub fn symbol_spelling(&self, id: SymbolId) -> String {
        let text = self.symbols.text(id);
        let is_taken = is_reserved(text) || matches!(text, "null" | "undefined" | "eval" | "");
        match PipelineVariable::of(text) {
            Some(_) => format!("{text}{}", self.symbols[id].span.start),
            None if is_taken => format!("{text}$"),
            None => text.to_owned(),
        }
    }

    pub fn is_reassigned(&self, name: &Name) -> bool {
        name.meaning.symbol().is_some_and(|id| self.symbols[id].uses.reassigned)
    }

    /// Declares the names that are assigned where no statement can stand.
    pub fn enter(&mut self, scope: Scope) {
        for id in scope.symbols() {
            if let Some(call) = self.inner_names.get(&id) {
                // A call may have several names, and only `var` can be repeated.
                self.line(&format!("let {}; var $call{call};", self.symbol_spelling(id)));
            }
        }
    }
}
