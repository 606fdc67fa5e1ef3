//! Completion. The half-typed line says what is wanted, and the index what there is.

use super::index::Kind;
use super::navigation::Until;
use super::project::Project;
use super::target::Target;
use super::view::View;
use crate::globals::PREDECLARED;
use crate::keywords::{Keyword, Macro, SOFT_KEYWORDS};
use crate::source::{BLANKS, Span, is_word_part, word_before};
use crate::syntax::TokenKind;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub(crate) struct Completions {
    /// What a suggestion replaces. Without one, that is the word at the cursor.
    pub replaced: Option<Span>,
    /// The likeliest first.
    pub suggestions: Vec<Suggestion>,
}

pub(crate) struct Suggestion {
    pub label: String,
    pub kind: SuggestionKind,
    pub detail: Option<String>,
    pub documentation: Option<String>,
    /// For a function that takes a `%%`, what to call it with.
    pub arguments: Option<Vec<String>>,
}

#[derive(Clone, Copy)]
pub(crate) enum SuggestionKind {
    Defined(Kind),
    Keyword,
    File,
    Folder,
}

impl Suggestion {
    pub fn plain(label: &str, kind: SuggestionKind) -> Self {
        Self { label: label.to_owned(), kind, detail: None, documentation: None, arguments: None }
    }
}

impl Project {
    pub fn complete(&self, view: &View, offset: u32) -> Completions {
        let token = view.tokens_around(offset).0.last();
        let is_in = |kind| token.is_some_and(|token| token.kind == kind && offset < token.span.end);
        let is_comment = token
            .is_some_and(|token| token.kind == TokenKind::Comment && token.span.touches(offset));
        if is_comment {
            return Completions::default();
        }
        if let Some(paths) = self.complete_path(view, offset) {
            return paths;
        }
        let is_text = is_in(TokenKind::String) || is_in(TokenKind::Regex);
        let suggestions = if is_text { Vec::new() } else { self.complete_word(view, offset) };
        Completions { replaced: None, suggestions }
    }

    fn complete_word(&self, view: &View, offset: u32) -> Vec<Suggestion> {
        let before = &view.analysis.text()[..offset as usize];
        let typed = word_before(before);
        let lead = &before[..before.len() - typed.len()];
        let previous = word_before(lead.trim_end_matches(BLANKS).trim_end_matches('*'));
        let is_new_name = matches!(previous, "func" | "class" | "enum" | "extern" | "as");
        if is_new_name || typed.starts_with(char::is_numeric) || lead.ends_with('%') {
            return Vec::new();
        }
        let mut is_call = view.wants_call(offset);

        let mut suggestions = if lead.ends_with('.') && !lead.ends_with("...") {
            let owner = view.path_before(lead.len() as u32 - 1);
            owner.map(|owner| self.properties(&owner)).unwrap_or_default()
        } else if let Some(source) = view.name_list_at(offset) {
            is_call = false;
            self.properties(source)
        } else {
            self.names(view, offset)
        };
        if !is_call {
            suggestions.iter_mut().for_each(|suggestion| suggestion.arguments = None);
        }
        suggestions
    }

    fn properties(&self, owner: &Target) -> Vec<Suggestion> {
        let owner = self.follow(owner, Until::Value);
        let Some(home) = self.view(owner.home()) else { return Vec::new() };
        let properties = home.index.properties(&owner).into_iter();
        let named = properties.filter_map(|property| Some((property.property_name()?, property)));
        let words = named.filter(|(name, _)| name.chars().all(is_word_part));
        words.map(|(name, property)| self.suggestion(name, property)).collect()
    }

    fn names(&self, view: &View, offset: u32) -> Vec<Suggestion> {
        let own = view.scope_at(offset).map(|(name, target)| self.suggestion(name, &target));
        let keywords = Keyword::ALL.iter().map(|keyword| keyword.text()).chain(SOFT_KEYWORDS);
        let externs = view.index.definitions.keys().filter_map(|target| match target {
            Target::Global(_, name) => Some(name.as_str()),
            _ => None,
        });
        let globals = externs
            .chain(view.options.externs.iter().map(String::as_str))
            .chain(PREDECLARED.iter().copied())
            .chain(Macro::ALL.map(|(name, _)| name));
        let variable = SuggestionKind::Defined(Kind::Variable);
        let mut seen = FxHashSet::default();
        own.chain(keywords.map(|word| Suggestion::plain(word, SuggestionKind::Keyword)))
            .chain(globals.map(|name| Suggestion::plain(name, variable)))
            .filter(|suggestion| seen.insert(suggestion.label.clone()))
            .collect()
    }

    fn suggestion(&self, name: &str, target: &Target) -> Suggestion {
        let Some((home, definition)) = self.most_telling(target) else {
            let is_module = matches!(self.follow(target, Until::Value), Target::Module(_));
            let kind = if is_module { Kind::Module } else { Kind::Variable };
            return Suggestion::plain(name, SuggestionKind::Defined(kind));
        };
        Suggestion {
            detail: definition.callable.map(|_| home.header(&definition)),
            arguments: definition.callable.and_then(|callable| home.needed_arguments(callable)),
            documentation: definition.documentation,
            ..Suggestion::plain(name, SuggestionKind::Defined(definition.kind))
        }
    }
}

impl View {
    /// Whether a function that is completed here should come with its arguments and its `%%`.
    pub fn wants_call(&self, offset: u32) -> bool {
        let (before, after) = self.analysis.text().split_at(offset as usize);
        let lead = before.trim_end_matches(|letter| is_word_part(letter) || letter == '.');
        // `await f(x)` leaves the callback out.
        let is_awaited = word_before(lead.trim_end_matches(BLANKS)) == Keyword::Await.text();
        !is_awaited && !after.trim_start_matches(is_word_part).starts_with('(')
    }

    /// What the braces around the cursor take their names from, if it is where a key goes.
    fn name_list_at(&self, offset: u32) -> Option<&Target> {
        let (list, source) = self.index.name_lists.iter().find(|(list, _)| list.touches(offset))?;
        let typed = self.text(Span { end: offset, ..*list });
        let lead = typed.trim_end_matches(is_word_part).trim_end();
        let is_inside = typed.matches('{').count() == typed.matches('}').count() + 1;
        (is_inside && lead.ends_with(['{', ','])).then_some(source)
    }
}
