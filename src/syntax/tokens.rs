//! The exact tokens of a file, comments among them. The compiler needs no such list; tools do.

use super::matcher::Match;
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
    pub(crate) role: Role,
    /// It is the first of a statement, a clause or a class's member.
    pub(crate) starts_line: bool,
}

/// What a sign is, where its spelling does not tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    /// A sign before its operand.
    Prefix,
    /// That of `func*`.
    Star,
    Opens(Bracket),
    Closes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Arguments,
    /// The parameters of a `func`, a method or a `ctor`.
    Signature,
    /// Those of a lambda or a placeholder.
    Parameters,
    /// A lambda's patterns, or a group that looks like them.
    Cover,
    List,
    Object,
    /// The names of an `import` or an `export`.
    Names,
    /// Parentheses, or a computed key.
    Group,
    Index,
    Template,
    Hole,
}

/// The tokens of a file, and how they stand in blocks.
#[derive(Default)]
pub(crate) struct Tokens {
    pub all: Vec<Token>,
    /// By their start, which is the end of the header.
    pub blocks: Vec<Span>,
}

/// What the grammar's rules show, in any order.
#[derive(Default)]
pub(super) struct Leaves {
    tokens: Vec<Token>,
    blocks: Vec<Span>,
    line_starts: Vec<u32>,
}

impl Token {
    fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, span, role: Role::Plain, starts_line: false }
    }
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
    /// Keeps the tokens, lines and blocks among the current matches.
    pub fn note_tokens(&mut self) {
        let Some(mut leaves) = self.findings.leaves.take() else { return };
        for (index, &matched) in self.matches.iter().enumerate() {
            leaves.tokens.extend(self.token_of(matched));
            match matched.rule {
                Rule::block | Rule::member_block | Rule::case_block => {
                    leaves.blocks.push(matched.span);
                    leaves.line_starts.extend(self.child_starts(index));
                }
                Rule::top_level | Rule::long_top_level => {
                    let after_margin = self.child_starts(index).skip(1);
                    leaves.line_starts.extend(after_margin);
                }
                Rule::elif_word | Rule::else_clause | Rule::catch_clause | Rule::finally_clause => {
                    leaves.line_starts.push(matched.span.start);
                }
                _ => {}
            }
        }
        self.findings.leaves = Some(leaves);
    }

    fn child_starts(&self, parent: usize) -> impl Iterator<Item = u32> {
        let inside = &self.matches[..self.matches[parent].after as usize];
        let children =
            std::iter::successors(inside.get(parent + 1), |child| inside.get(child.after as usize));
        children.map(|child| child.span.start)
    }

    fn token_of(&self, matched: Match) -> Option<Token> {
        let whole = |kind| Token::new(kind, matched.span);
        let sign = |role| Token { role, ..whole(TokenKind::Operator) };
        let is_keyword =
            || self.syntax == Syntax::Dialect && Keyword::of(self.text(matched)).is_some();
        Some(match matched.rule {
            Rule::name if is_keyword() => whole(TokenKind::Keyword),
            Rule::name => whole(TokenKind::Name),
            Rule::member => Token::new(TokenKind::Name, self.member_name(matched)),
            Rule::number | Rule::negative => whole(TokenKind::Number),
            Rule::string | Rule::raw_text | Rule::template_text => whole(TokenKind::String),
            Rule::regex => whole(TokenKind::Regex),
            Rule::star => sign(Role::Star),
            Rule::prefix if self.text(matched).starts_with(is_word_part) => sign(Role::Plain),
            Rule::prefix | Rule::spread_sign => sign(Role::Prefix),
            Rule::operator
            | Rule::pipe
            | Rule::assign
            | Rule::colon
            | Rule::optional
            | Rule::default_sign => sign(Role::Plain),
            Rule::bad_atom | Rule::unclosed if matched.start() < matched.end() => {
                whole(TokenKind::Skipped)
            }
            rule => {
                let bracket = bracket_of(rule)?;
                let opener = matched.span.head(if bracket == Bracket::Hole { 2 } else { 1 });
                Token { role: Role::Opens(bracket), ..Token::new(TokenKind::Punctuation, opener) }
            }
        })
    }

    pub fn note_skipped(&mut self, span: Span) {
        if let Some(leaves) = &mut self.findings.leaves {
            leaves.tokens.push(Token::new(TokenKind::Skipped, span));
        }
    }
}

fn bracket_of(rule: Rule) -> Option<Bracket> {
    Some(match rule {
        Rule::call => Bracket::Arguments,
        Rule::signature => Bracket::Signature,
        Rule::parameters => Bracket::Parameters,
        Rule::cover => Bracket::Cover,
        Rule::list => Bracket::List,
        Rule::object => Bracket::Object,
        Rule::group | Rule::computed_key => Bracket::Group,
        Rule::index => Bracket::Index,
        Rule::template => Bracket::Template,
        Rule::template_hole => Bracket::Hole,
        _ => return None,
    })
}

impl Leaves {
    /// Adds what the grammar matches as plain strings, which leave no rule behind.
    pub fn complete(mut self, text: &str, syntax: Syntax) -> Tokens {
        self.tokens.sort_by_key(|leaf| leaf.span.start);
        let comment = if syntax == Syntax::Sexpr { ';' } else { '#' };
        let tokens = Vec::with_capacity(2 * self.tokens.len());
        let mut list = TokenList { text, comment, done: 0, tokens };
        for leaf in self.tokens {
            if leaf.span.start as usize >= list.done {
                list.add_signs_until(leaf.span.start as usize);
                list.add(leaf);
            }
        }
        list.add_signs_until(text.len());

        self.line_starts.sort_unstable();
        let mut starts = self.line_starts.into_iter().peekable();
        for token in &mut list.tokens {
            while let Some(start) = starts.next_if(|&start| start <= token.span.start) {
                token.starts_line = start == token.span.start;
            }
        }
        self.blocks.sort_by_key(|block| block.start);
        Tokens { all: list.tokens, blocks: self.blocks }
    }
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
                _ if is_word_part(first) => (TokenKind::Keyword, word_at(rest).len()),
                _ => (TokenKind::Punctuation, first.len_utf8()),
            };
            let role = match first {
                '{' => Role::Opens(Bracket::Names),
                ')' | ']' | '}' | '`' => Role::Closes,
                _ => Role::Plain,
            };
            self.add(Token { role, ..Token::new(kind, Span::at(end - rest.len(), length)) });
        }
    }
}
