//! Scopes, and looking names up in them.

use super::Reference;
use super::resolver::Resolver;
use crate::diagnostic::catalogue;
use crate::globals;
use crate::keywords::PipelineVariable;
use crate::semantic::Name;
use crate::source::Span;
use crate::symbols::*;

/// What a word means at the place being resolved.
#[derive(Default)]
pub(super) struct Visibility {
    pub innermost: Option<SymbolId>,
    /// The last symbol of this name whose block has ended.
    pub ended: Option<SymbolId>,
    pub is_extern: bool,
    /// A statement such as `x = 1` was meant to define it.
    pub is_misdefined: bool,
}

/// What only this pass needs to know of a symbol.
pub(super) struct Pending {
    pub progress: Progress,
    /// How many source functions hold it.
    function_depth: u32,
    /// The last function that noted it as a capture.
    captured_by: FrameId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Declared,
    Defining,
    Defined,
}

/// A scope that has been opened, and whose names are being declared.
#[must_use]
pub(super) struct OpenScope {
    extent: Span,
    outer_start: u32,
    was_inner: bool,
}

impl Resolver<'_> {
    /// A name is visible in its whole scope, so all are declared between this and `within`.
    pub fn open_scope(&mut self, extent: Span) -> OpenScope {
        let open = OpenScope {
            extent,
            outer_start: self.place.scope_start,
            was_inner: self.place.is_inner,
        };
        self.place.scope_start = self.found.symbols.all.len() as u32;
        self.place.scope_depth += 1;
        open
    }

    /// Runs `inside` with the scope's names, and closes it.
    pub fn within<T>(
        &mut self,
        open: OpenScope,
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Scope, T) {
        let scope =
            Scope { first: self.place.scope_start, end: self.found.symbols.all.len() as u32 };
        if self.request.keeps_places {
            self.found.scopes.push((open.extent, scope));
        }
        self.place.is_inner = true;
        let result = inside(self);
        for id in scope.symbols().rev() {
            let symbol = &self.found.symbols[id];
            let visibility = &mut self.visibility[symbol.word as usize];
            visibility.innermost = symbol.shadows;
            visibility.ended = Some(id);
        }
        self.place.scope_start = open.outer_start;
        self.place.scope_depth -= 1;
        self.place.is_inner = open.was_inner;
        (scope, result)
    }

    pub fn word_index(&mut self, text: &str) -> usize {
        let symbols = &mut self.found.symbols;
        if let Some(&index) = symbols.word_indexes.get(text) {
            return index as usize;
        }
        let index = symbols.words.len();
        symbols.words.push(Word { text: text.into(), ..Word::default() });
        symbols.word_indexes.insert(text.into(), index as u32);
        self.visibility.push(Visibility::default());
        index
    }

    pub fn visibility_of(&mut self, text: &str) -> &mut Visibility {
        let index = self.word_index(text);
        &mut self.visibility[index]
    }

    pub fn means_something(&mut self, text: &str) -> bool {
        let visibility = self.visibility_of(text);
        visibility.innermost.is_some() || visibility.is_extern || globals::is_predeclared(text)
    }

    pub fn declare(&mut self, text: &str, span: Span, kind: SymbolKind) -> SymbolId {
        let word = self.word_index(text);
        let shadows = self.visibility[word].innermost;
        if let Some(first) = shadows.filter(|first| first.0 >= self.place.scope_start) {
            let first_span = self.symbol(first).span;
            if !self.request.doubts.is_some_and(|doubts| doubts.cover(first_span.start)) {
                self.report(catalogue::defined_twice(span, text, first_span));
            }
            return first;
        }
        let id = SymbolId(self.found.symbols.all.len() as u32);
        self.visibility[word].innermost = Some(id);
        self.found.symbols.words[word].is_defined = true;
        let position = self.position_of(text);
        // In the REPL, a name that is defined again has its old value until then.
        let has_value = kind.is_set_on_entry() || (position.in_session && shadows.is_some());
        self.pending.push(Pending {
            progress: if has_value { Progress::Defined } else { Progress::Declared },
            function_depth: self.functions.len() as u32,
            captured_by: FrameId::NONE,
        });
        let uses = Uses {
            is_read: position.in_session,
            // A module can change what it exports at any time.
            reassigned: kind == SymbolKind::Import,
            ..Uses::default()
        };
        let word = word as u32;
        self.found.symbols.all.push(Symbol {
            kind,
            span,
            word,
            known: Known::Nothing,
            shadows,
            position,
            uses,
        });
        id
    }

    fn position_of(&self, text: &str) -> Position {
        Position {
            frame: self.place.frame,
            is_outermost: !self.place.is_inner,
            in_loop: self.place.in_loop,
            hides_class: self.surroundings.is_constructor_of(text),
            in_session: self.request.session.is_some() && self.place.scope_depth <= 1,
            may_be_skipped: false,
            in_condition: false,
        }
    }

    pub fn advance(&mut self, name: &Name, progress: Progress) {
        let pending = &mut self.pending[name.meaning.defined().index()];
        // A name that is defined twice keeps its first value, so that it causes one error.
        if pending.progress != Progress::Defined {
            pending.progress = progress;
        }
    }

    /// Ties a use to its symbol. Gives false if the name means nothing.
    pub fn look_up(&mut self, name: &mut Name, is_assigned: bool) -> bool {
        let text =
            PipelineVariable::of(&name.text).map_or(&*name.text, |variable| variable.short_name());
        let word = self.word_index(text);
        let symbol = self.visibility[word].innermost;
        if self.request.keeps_places {
            self.found.references.push(Reference { span: name.span, symbol, is_assigned });
        }
        name.meaning = symbol.map_or(Meaning::Global, |symbol| self.reach(symbol, name));
        symbol.is_some() || self.use_global(word, name)
    }

    fn use_global(&mut self, word: usize, name: &Name) -> bool {
        self.found.symbols.words[word].risky_uses += 1;
        if self.found.symbols.words[word].used_as_global {
            return true;
        }
        let is_global = self.visibility[word].is_extern
            || self.request.is_open
            || globals::is_predeclared(&name.text);
        self.found.symbols.words[word].used_as_global = is_global;
        if is_global && globals::is_reserved(&name.text) {
            self.report(catalogue::reserved_extern(name.span, &name.text));
        }
        is_global
    }

    fn reach(&mut self, id: SymbolId, name: &Name) -> Meaning {
        let symbol = &mut self.found.symbols[id];
        let pending = &mut self.pending[id.index()];
        let Some(closure) = self.functions.get_mut(pending.function_depth as usize) else {
            let definition = symbol.span;
            match pending.progress {
                Progress::Defined => {}
                Progress::Defining => {
                    self.report(catalogue::used_in_own_definition(name.span, &name.text))
                }
                Progress::Declared => {
                    self.report(catalogue::used_before_definition(
                        name.span, &name.text, definition,
                    ));
                }
            }
            return Meaning::Local(id);
        };
        // A `func` is made when its block starts, when only the names of the block's header are
        // set.
        let is_hoisted_past = closure.hoisted_in.is_some_and(|start| id.0 >= start)
            && !matches!(symbol.kind, SymbolKind::Header | SymbolKind::Pipeline);
        symbol.uses.captured = true;
        symbol.uses.captured_early |= pending.progress != Progress::Defined || is_hoisted_past;
        if symbol.position.in_loop && pending.captured_by != closure.frame {
            pending.captured_by = closure.frame;
            closure.pass_captures.push(id);
        }
        Meaning::Outer(id)
    }

    /// `found: true` inside an `if`, where `found := true` was meant.
    pub fn warn_of_unread_shadows(&mut self) {
        for id in (0..self.found.symbols.all.len() as u32).map(SymbolId) {
            let symbols = &self.found.symbols;
            let symbol = &symbols[id];
            let is_unread = symbol.kind == SymbolKind::Definition && !symbol.uses.is_read;
            if let Some(outer) =
                symbol.shadows.filter(|_| is_unread && !self.is_doubtful(symbols.text(id)))
            {
                self.report(catalogue::unread_shadow(
                    symbol.span,
                    symbols.text(id),
                    symbols[outer].span,
                ));
            }
        }
    }
}
