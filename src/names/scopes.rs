//! Declaring names and looking them up.

use super::resolver::Resolver;
use super::{FrameId, Meaning, Progress, Scope, Symbol, SymbolId, SymbolKind, Word, words};
use crate::diagnostic::{catalogue, habits};
use crate::semantic::Name;
use crate::source::Span;

pub(super) const PIPELINE_VARIABLES: [&str; 4] = ["$", "$i", "$k", "$r"];

impl Resolver<'_> {
    /// Runs `declare`, which declares all the names of a new scope, and then `inside`.
    pub fn scoped<N: ?Sized, T>(
        &mut self,
        node: &mut N,
        declare: impl FnOnce(&mut Self, &mut N),
        inside: impl FnOnce(&mut Self, &mut N) -> T,
    ) -> (Scope, T) {
        let (outer, first) = (self.place, self.state.symbols.len() as u32);
        (self.place.scope_start, self.place.scope_depth) = (first, outer.scope_depth + 1);
        declare(self, node);
        let scope = Scope { first, end: self.state.symbols.len() as u32 };
        self.place.is_inner = true;
        let result = inside(self, node);
        for symbol in scope.symbols().rev() {
            let &mut Symbol { word, shadows, .. } = self.symbol(symbol);
            self.state.words[word as usize].visible = shadows;
        }
        self.place = outer;
        (scope, result)
    }

    fn word_id(&mut self, text: &str) -> u32 {
        let state = &mut self.state;
        if let Some(&id) = state.word_ids.get(text) {
            return id;
        }
        let id = state.words.len() as u32;
        state.words.push(Word { text: text.into(), visible: None, is_extern: false, used_as_global: false });
        state.word_ids.insert(text.into(), id);
        id
    }

    fn word(&mut self, text: &str) -> &mut Word {
        let id = self.word_id(text);
        &mut self.state.words[id as usize]
    }

    pub fn declare_extern(&mut self, text: &str) {
        self.word(text).is_extern = true;
    }

    pub fn means_something(&mut self, text: &str) -> bool {
        let word = self.word(text);
        word.visible.is_some() || word.is_extern || words::is_predeclared(text)
    }

    pub fn declare(&mut self, name: &mut Name, kind: SymbolKind) -> &mut Symbol {
        let symbol = self.declare_text(&name.text, name.span, kind);
        name.meaning = Meaning::Local(symbol);
        self.symbol(symbol)
    }

    pub fn declare_text(&mut self, text: &str, span: Span, kind: SymbolKind) -> SymbolId {
        let (word, id) = (self.word_id(text), SymbolId(self.state.symbols.len() as u32));
        let shadows = self.state.words[word as usize].visible;
        if let Some(first) = shadows.filter(|first| first.0 >= self.place.scope_start) {
            let first_span = self.symbol(first).span;
            self.report(catalogue::defined_twice(span, text, first_span));
            return first;
        }
        self.state.words[word as usize].visible = Some(id);
        let lasts = self.settings.lasting.is_some() && self.place.scope_depth <= 1;
        // In the REPL, a name that is defined again has its old value until then.
        let has_value = kind.is_set_on_entry() || (lasts && shadows.is_some());
        self.state.symbols.push(Symbol {
            lasts,
            kind,
            span,
            is_read: lasts,
            reassigned: false,
            captured: false,
            may_be_skipped: false,
            is_declaration: false,
            slot: 0,
            word,
            frame: self.place.frame,
            function_depth: self.state.functions.len() as u32,
            is_top: !self.place.is_inner,
            in_loop: self.place.in_loop,
            captured_early: false,
            hides_class: self.surroundings.is_constructor_of(text),
            progress: if has_value { Progress::Defined } else { Progress::Declared },
            shadows,
            captured_by: FrameId::NONE,
            known: super::known::Known::Nothing,
            has_set_property: false,
            outside_loop: None,
            holds_box: false,
        });
        id
    }

    pub fn advance(&mut self, name: &Name, progress: Progress) {
        let symbol = self.symbol(name.meaning.defined());
        // A name that is defined twice keeps its first value, so that it causes one error.
        if symbol.progress != Progress::Defined {
            symbol.progress = progress;
        }
    }

    /// Ties a use to its symbol. Gives false if the name means nothing.
    pub fn look_up(&mut self, name: &mut Name) -> bool {
        let text = match &*name.text {
            "$element" => "$",
            "$index" => "$i",
            "$key" => "$k",
            "$result" => "$r",
            text => text,
        };
        let is_open = self.settings.is_open;
        let word = self.word(text);
        if let Some(symbol) = word.visible {
            name.meaning = self.reach(symbol, name);
            return true;
        }
        name.meaning = Meaning::Global;
        let is_first_use = !word.used_as_global;
        word.used_as_global = word.used_as_global || word.is_extern || is_open || words::is_predeclared(text);
        let is_global = word.used_as_global;
        if is_global && is_first_use && words::is_reserved(text) {
            self.report(catalogue::reserved_extern(name.span, text));
        }
        is_global
    }

    fn reach(&mut self, id: SymbolId, name: &Name) -> Meaning {
        let symbol = &mut self.state.symbols[id.0 as usize];
        let Some(closure) = self.state.functions.get_mut(symbol.function_depth as usize) else {
            let definition = symbol.span;
            match symbol.progress {
                Progress::Defined => {}
                Progress::Defining => self.report(catalogue::used_in_own_definition(name.span, &name.text)),
                Progress::Declared => self.report(catalogue::used_before_definition(name.span, &name.text, definition)),
            }
            return Meaning::Local(id);
        };
        symbol.captured = true;
        // A `func` is made when its block starts, when only the names of the block's header are set.
        let is_hoisted_past = closure.hoisted_in.is_some_and(|start| id.0 >= start)
            && !matches!(symbol.kind, SymbolKind::Header | SymbolKind::Pipeline);
        symbol.captured_early |= symbol.progress != Progress::Defined || is_hoisted_past;
        if symbol.in_loop && symbol.captured_by != closure.frame {
            symbol.captured_by = closure.frame;
            closure.pass_captures.push(id);
        }
        Meaning::Outer(id)
    }

    /// `found: true` inside an `if`, where `found := true` was meant.
    pub fn warn_of_unread_shadows(&mut self) {
        for index in 0..self.state.symbols.len() {
            let symbol = &self.state.symbols[index];
            if let (SymbolKind::Definition, false, Some(outer)) = (symbol.kind, symbol.is_read, symbol.shadows) {
                let (text, outer) =
                    (&self.state.words[symbol.word as usize].text, self.state.symbols[outer.0 as usize].span);
                self.report(catalogue::unread_shadow(symbol.span, text, outer));
            }
        }
    }

    pub fn report_undefined(&mut self, name: &Name) {
        if self.has_too_many_errors() {
            return;
        }
        let text = &name.text;
        if text.starts_with('$') {
            return self.report(catalogue::outside_pipeline(name.span, text));
        }
        let help = match (habits::undefined_name(text), self.near_match(text)) {
            (Some(way), _) => way.to_owned(),
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => {
                format!("define it with `{text}: value`, or declare a global of the host with `extern {text}`")
            }
        };
        self.report(catalogue::undefined_name(name.span, text, &help));
    }

    fn near_match(&self, text: &str) -> Option<&str> {
        const LONGEST: usize = 64;
        let allowed = (text.chars().count() / 3).min(3);
        let own =
            self.state.words.iter().filter(|word| word.visible.is_some() || word.is_extern).map(|word| &*word.text);
        own.chain(words::PREDECLARED.iter().copied())
            .filter(|near| near.len().abs_diff(text.len()) <= allowed && near.len() <= LONGEST)
            .map(|near| (if near.eq_ignore_ascii_case(text) { 0 } else { strsim::osa_distance(near, text) }, near))
            .filter(|&(distance, _)| distance <= allowed)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, near)| near)
    }
}
