//! The exact tokens of a file, comments among them. The compiler needs no such list; tools do.

use super::reader::Reader;
use super::{Rule, Syntax};
use crate::keywords::Keyword;
use crate::source::{Span, is_word_part, word_at};

/// A piece of the text. Between two tokens there are only blanks and line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum TokenKind {
    Keyword,
    Name,
    Number,
    /// A string, raw text, or the text of a template.
    String,
    Regex,
    Operator,
    Placeholder,
    Punctuation,
    Comment,
    /// The rest of a line that made no sense.
    Skipped,
}

impl Reader<'_> {
    /// Keeps the tokens among the current matches.
    pub fn note_tokens(&mut self) {
        let Some(mut leaves) = self.findings.leaves.take() else { return };
        leaves.extend(self.matches.iter().filter_map(|&matched| {
            let is_keyword =
                || self.syntax == Syntax::Dialect && Keyword::of(self.text(matched)).is_some();
            let kind = match matched.rule {
                Rule::name if is_keyword() => TokenKind::Keyword,
                Rule::name => TokenKind::Name,
                Rule::star => TokenKind::Operator,
                Rule::member => {
                    return Some(Token { kind: TokenKind::Name, span: self.member_name(matched) });
                }
                Rule::number | Rule::negative => TokenKind::Number,
                Rule::string | Rule::raw_text | Rule::template_text => TokenKind::String,
                Rule::regex => TokenKind::Regex,
                Rule::operator
                | Rule::pipe
                | Rule::prefix
                | Rule::assign
                | Rule::colon
                | Rule::optional
                | Rule::default_sign
                | Rule::spread_sign => TokenKind::Operator,
                Rule::bad_atom | Rule::unclosed if matched.start() < matched.end() => {
                    TokenKind::Skipped
                }
                _ => return None,
            };
            Some(Token { kind, span: matched.span })
        }));
        self.findings.leaves = Some(leaves);
    }

    pub fn note_skipped(&mut self, span: Span) {
        if let Some(leaves) = &mut self.findings.leaves {
            leaves.push(Token { kind: TokenKind::Skipped, span });
        }
    }
}

/// Adds what the grammar matches as plain strings, which leave no rule behind.
pub(super) fn complete(mut leaves: Vec<Token>, text: &str, syntax: Syntax) -> Vec<Token> {
    leaves.sort_by_key(|leaf| leaf.span.start);
    let comment = if syntax == Syntax::Sexpr { ';' } else { '#' };
    let mut list =
        TokenList { text, comment, done: 0, tokens: Vec::with_capacity(2 * leaves.len()) };
    for leaf in leaves {
        if leaf.span.start as usize >= list.done {
            list.add_signs_until(leaf.span.start as usize);
            list.add(leaf);
        }
    }
    list.add_signs_until(text.len());
    list.tokens
}

struct TokenList<'t> {
    text: &'t str,
    comment: char,
    done: usize,
    tokens: Vec<Token>,
}

impl TokenList<'_> {
    fn add(&mut self, token: Token) {
        self.tokens.push(token);
        self.done = token.span.end as usize;
    }

    fn add_signs_until(&mut self, end: usize) {
        loop {
            let rest = self.text[self.done..end].trim_start_matches([' ', '\t', '\n']);
            let Some(first) = rest.chars().next() else { return };
            let (kind, length) = match first {
                '%' => (TokenKind::Placeholder, 1 + usize::from(rest.starts_with("%%"))),
                _ if first == self.comment => {
                    (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len()))
                }
                _ if rest.starts_with("${") => (TokenKind::Punctuation, "${".len()),
                _ if is_word_part(first) => (TokenKind::Keyword, word_at(rest).len()),
                _ => (TokenKind::Punctuation, first.len_utf8()),
            };
            self.add(Token { kind, span: Span::at(end - rest.len(), length) });
        }
    }
}
