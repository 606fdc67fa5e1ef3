//! What each token is, for colouring.

use super::index::{Kind, Occurrence, Usage};
use super::navigation::Until;
use super::project::Project;
use super::target::Target;
use super::view::View;
use crate::keywords::{Keyword, Macro, WITHIN};
use crate::source::{Span, is_word_part};
use crate::syntax::{Bracket, Role, Token, TokenKind};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colour {
    /// The program can be suspended here.
    Wait,
    Name(Kind),
    Macro,
    Keyword,
    Operator,
    Number,
    String,
    Regex,
    Comment,
}

#[derive(Clone, Copy)]
pub(crate) struct Coloured {
    pub span: Span,
    pub colour: Colour,
    pub is_definition: bool,
    pub is_global: bool,
    /// It names a function that takes a `%%`.
    pub takes_callback: bool,
}

impl Project {
    /// In order. Punctuation and text that made no sense have no colour.
    pub fn colours(&self, view: &View, wanted: Span) -> Vec<Coloured> {
        let tokens = view.analysis.tokens();
        let first = tokens.partition_point(|token| token.span.end <= wanted.start);
        let indexes = first..view.tokens_around(wanted.end).0.len();
        let mut occurrences = view.index.occurrences.iter().peekable();
        let mut known = FxHashMap::default();
        let coloured = indexes.filter_map(|index| {
            let token = &tokens[index];
            let plain = view.plain_colour(token, tokens.get(index + 1))?;
            while occurrences.next_if(|each| each.span.start < token.span.start).is_some() {}
            let is_word = matches!(plain.colour, Colour::Name(_));
            let Some(occurrence) =
                occurrences.peek().filter(|each| is_word && each.span == token.span)
            else {
                let is_keyword = view.index.debuggers.contains(&token.span.start);
                return Some(if is_keyword {
                    Coloured { colour: Colour::Keyword, ..plain }
                } else {
                    plain
                });
            };
            let meaning =
                known.entry(&occurrence.target).or_insert_with(|| self.meaning(&occurrence.target));
            Some(view.name_colour(plain, occurrence, *meaning))
        });
        coloured.collect()
    }

    /// The kind of its definition, and whether it takes a `%%`.
    fn meaning(&self, target: &Target) -> Option<(Kind, bool)> {
        let Some((_, definition)) = self.most_telling(target) else {
            let is_module = matches!(self.follow(target, Until::Value), Target::Module(_));
            return is_module.then_some((Kind::Module, false));
        };
        let callback = definition.callable.and_then(|callable| callable.callback);
        Some((definition.kind, callback.is_some()))
    }
}

impl View {
    /// By the tokens alone, where a name counts as a property.
    fn plain_colour(&self, token: &Token, next: Option<&Token>) -> Option<Coloured> {
        let text = self.text(token.span);
        let is_called = next.is_some_and(|next| next.role == Role::Opens(Bracket::Arguments));
        let is_key = next.is_some_and(|next| self.text(next.span) == ":");
        let colour = match token.kind {
            TokenKind::Name => Colour::Name(if is_called { Kind::Method } else { Kind::Field }),
            TokenKind::Keyword if is_key && Keyword::of(text) != Some(Keyword::This) => {
                Colour::Name(Kind::Field)
            }
            _ if self.is_wait(token) => Colour::Wait,
            TokenKind::Keyword | TokenKind::Placeholder => Colour::Keyword,
            TokenKind::Operator if text.starts_with(is_word_part) => Colour::Keyword,
            TokenKind::Operator => Colour::Operator,
            TokenKind::Number => Colour::Number,
            TokenKind::String => Colour::String,
            TokenKind::Punctuation if text == "`" => Colour::String,
            TokenKind::Regex => Colour::Regex,
            TokenKind::Comment => Colour::Comment,
            TokenKind::Punctuation | TokenKind::Skipped => return None,
        };
        let span = token.span;
        Some(Coloured {
            span,
            colour,
            is_definition: false,
            is_global: false,
            takes_callback: false,
        })
    }

    fn is_wait(&self, token: &Token) -> bool {
        let text = self.text(token.span);
        match token.kind {
            TokenKind::Placeholder => {
                self.index.placeholders.binary_search(&token.span.start).is_ok()
            }
            TokenKind::Operator if token.role == Role::Prefix => matches!(text, "&" | "|"),
            TokenKind::Operator | TokenKind::Keyword => {
                text == Keyword::Await.text() || matches!(text, WITHIN | "|&")
            }
            _ => false,
        }
    }

    fn name_colour(
        &self,
        plain: Coloured,
        occurrence: &Occurrence,
        meaning: Option<(Kind, bool)>,
    ) -> Coloured {
        let is_global = matches!(occurrence.target, Target::Global(..));
        let is_called = plain.colour == Colour::Name(Kind::Method);
        let colour = match (meaning, &occurrence.target) {
            _ if is_global && Macro::of(self.text(plain.span)).is_some() => Colour::Macro,
            (Some((Kind::Variable, _)), _) if is_called => Colour::Name(Kind::Function),
            (Some((Kind::Constructor, _)), _) => Colour::Name(Kind::Method),
            (Some((kind, _)), _) => Colour::Name(kind),
            (None, Target::Property(..)) => plain.colour,
            (None, _) => Colour::Name(if is_called { Kind::Function } else { Kind::Variable }),
        };
        Coloured {
            colour,
            is_global,
            is_definition: occurrence.usage == Usage::Definition,
            takes_callback: meaning.is_some_and(|(_, takes_callback)| takes_callback),
            ..plain
        }
    }
}
