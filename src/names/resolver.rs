//! The state of the names pass.

use super::calls::Suspicion;
use super::functions::{Enclosing, Methods, ThisKind};
use super::macros::Surroundings;
use super::{FrameId, Names, Symbol, SymbolId, Word};
use crate::diagnostic::{Problem, catalogue};
use crate::limits::MAX_DIAGNOSTICS;
use crate::semantic::{Block, Effects};
use crate::source::{Source, Span};
use crate::{Options, Syntax};
use compact_str::CompactString;
use rustc_hash::FxHashMap;

pub(crate) struct Settings<'s> {
    pub source: &'s Source<'s>,
    pub externs: &'s [String],
    pub debug: i64,
    pub is_included: bool,
    /// Whether every unknown name is a global.
    pub is_open: bool,
    /// In the REPL: the names of earlier entries.
    pub lasting: Option<&'s [String]>,
}

impl<'s> Settings<'s> {
    pub fn new(source: &'s Source<'s>, options: &'s Options, is_included: bool) -> Self {
        let is_open = (if is_included { Syntax::of(&source.path) } else { options.syntax_of_entry() }) == Syntax::Sexpr;
        Self { source, externs: &options.externs, debug: options.debug, is_included, is_open, lasting: None }
    }
}

pub(crate) struct Resolved {
    /// Not yet spelled: that waits until the included files are known.
    pub names: Names,
    /// The path of each `include`, and its place.
    pub includes: Vec<(String, Span)>,
    pub problems: Vec<Problem>,
}

pub(crate) fn resolve(program: &mut Block, settings: &Settings<'_>) -> Resolved {
    let mut resolver =
        Resolver { surroundings: Surroundings::default(), settings, place: Place::default(), state: State::default() };
    resolver.new_frame("<top level>".into(), Span::default());
    resolver.file(program);
    resolver.warn_of_unread_shadows();
    resolver.report_suspicions();
    let top_level_open_calls = resolver.state.top_level_open_calls;
    let State { symbols, words, word_ids, titles, exports, imports, includes, mut problems, .. } = resolver.state;
    problems.sort_by_key(|problem| problem.span().start);
    problems.dedup_by_key(|problem| (problem.code, problem.span()));
    let unless_used = |word: &'static str| if word_ids.contains_key(&word[1..]) { word } else { &word[1..] };
    let names = Names {
        symbols,
        words,
        slots: Vec::new(),
        imports,
        exports,
        titles,
        top_level_open_calls,
        error: unless_used("$error"),
        result: unless_used("$result"),
        callback: unless_used("$callback"),
    };
    Resolved { names, includes, problems }
}

pub(super) struct Resolver<'s> {
    pub settings: &'s Settings<'s>,
    pub place: Place,
    pub surroundings: Surroundings,
    pub state: State,
}

#[derive(Default)]
pub(super) struct State {
    pub symbols: Vec<Symbol>,
    pub words: Vec<Word>,
    pub word_ids: FxHashMap<CompactString, u32>,
    /// Outermost first. The file is not among them.
    pub functions: Vec<Enclosing>,
    pub classes: Vec<Methods>,
    pub suspicions: Vec<Suspicion>,
    pub top_level_open_calls: u32,
    pub includes: Vec<(String, Span)>,
    pub exports: super::Exports,
    pub imports: super::Imports,
    pub import_count: usize,
    pub titles: Vec<(CompactString, Span)>,
    problems: Vec<Problem>,
    errors: usize,
}

/// What is allowed at the place being resolved.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub frame: FrameId,
    /// The first symbol of the innermost scope.
    pub scope_start: u32,
    /// How many scopes hold the place. The file's is the first.
    pub scope_depth: u32,
    /// The innermost is not the outermost one of its frame.
    pub is_inner: bool,
    pub in_loop: bool,
    pub in_await: bool,
    pub in_super_arguments: bool,
    pub has_super: bool,
    pub this: ThisKind,
    /// The value being resolved becomes a property of some other object than `this`.
    pub is_foreign_property: bool,
    pub loop_kind: LoopKind,
    pub returning: Returning,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum LoopKind {
    #[default]
    None,
    Sequential,
    FanOut,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Returning {
    #[default]
    OutsideFunction,
    Allowed,
    InExpression,
    InFanOut,
}

impl Resolver<'_> {
    #[expect(clippy::boxed_local, reason = "the catalogue boxes what it makes")]
    pub fn report(&mut self, problem: Box<Problem>) {
        let state = &mut self.state;
        let alike = if problem.is_error() { state.errors } else { state.problems.len() - state.errors };
        if alike <= MAX_DIAGNOSTICS {
            state.errors += usize::from(problem.is_error());
            state.problems.push(*problem);
        }
    }

    pub fn has_too_many_errors(&self) -> bool {
        self.state.errors > MAX_DIAGNOSTICS
    }

    pub fn symbol(&mut self, symbol: SymbolId) -> &mut Symbol {
        &mut self.state.symbols[symbol.0 as usize]
    }

    pub fn new_frame(&mut self, title: CompactString, extent: Span) -> FrameId {
        self.state.titles.push((title, extent));
        FrameId(self.state.titles.len() as u32 - 1)
    }

    pub fn at<T>(&mut self, place: Place, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.place, place);
        let result = inside(self);
        self.place = outer;
        result
    }

    /// Notes a wait.
    pub fn wait(&mut self, span: Span) -> Effects {
        if self.place.in_super_arguments {
            self.report(catalogue::in_super_arguments(span, "a wait"));
        } else if self.settings.is_included && self.state.functions.is_empty() {
            self.report(catalogue::wait_in_include(span));
        }
        Effects::Waits
    }
}
