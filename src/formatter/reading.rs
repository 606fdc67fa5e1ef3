//! Nests the tokens of a correct file by their brackets and blocks.

use super::gaps::Gap;
use super::pieces::{Block, Brackets, Entry, Piece, Size, is_list};
use super::spacing::{is_spaced, spelling};
use crate::keywords::Keyword;
use crate::source::{Span, line_around, margin};
use crate::syntax::{Bracket, Role, Token, TokenKind, Tokens};
use std::mem::take;

pub(super) struct Reader<'t> {
    pub text: &'t str,
    /// What is left of them. The first is no comment.
    tokens: &'t [Token],
    blocks: &'t [Span],
    previous: Option<&'t Token>,
    /// Before the first of `tokens`.
    gap: Gap<'t>,
    /// Where the innermost block ends.
    end: u32,
}

impl<'t> Reader<'t> {
    pub fn new(text: &'t str, tokens: &'t Tokens) -> Self {
        let mut reader = Self {
            text,
            tokens: &tokens.all,
            blocks: &tokens.blocks,
            previous: None,
            gap: Gap::default(),
            end: u32::MAX,
        };
        reader.read_gap(0);
        reader.gap = take(&mut reader.gap).without_first_blank_line();
        reader
    }

    fn read_gap(&mut self, start: u32) {
        let count = self.tokens.iter().take_while(|token| token.kind == TokenKind::Comment).count();
        let (comments, rest) = self.tokens.split_at(count);
        let end = rest.first().map_or(self.text.len() as u32, |next| next.span.start);
        self.gap = Gap::of(self.text, Span { start, end }, comments.iter().map(|each| each.span));
        self.tokens = rest;
    }

    /// The next token, if it is in the current block.
    fn peek(&self) -> Option<&'t Token> {
        self.tokens.first().filter(|token| token.span.start < self.end)
    }

    /// Steps past a token, and gives its text.
    fn advance(&mut self) -> &'t str {
        let Some((token, rest)) = self.tokens.split_first() else { return "" };
        self.previous = Some(token);
        self.tokens = rest;
        self.read_gap(token.span.end);
        spelling(token, self.text)
    }

    fn is_comma(&self, token: &Token) -> bool {
        token.kind == TokenKind::Punctuation && &self.text[token.span.range()] == ","
    }

    fn margin_of(&self, token: &Token) -> usize {
        margin(&self.text[line_around(self.text, token.span.start as usize).range()]).len()
    }

    /// The comments that end the file.
    pub fn finish(self) -> Gap<'t> {
        self.gap
    }

    /// The next line of the current block.
    pub fn line(&mut self) -> Option<Entry<'t>> {
        let first = self.peek()?;
        let before = take(&mut self.gap);
        let mut line = Entry { before, pieces: self.run(None) };
        if !line.ends_in_block() && !self.gap.below.is_empty() && may_lack_body(&line) {
            let after = self.gap.take_end_of_block(self.margin_of(first) + 1);
            line.pieces.push(Piece::Block(Box::new(Block {
                lines: Vec::new(),
                after,
                is_body: true,
            })));
        }
        Some(line)
    }

    /// A line, or an item in `brackets`.
    fn run(&mut self, brackets: Option<Bracket>) -> Vec<Piece<'t>> {
        let mut pieces = Vec::new();
        while let Some(token) = self.peek() {
            if let Some(block) = self.blocks.first().filter(|next| next.start <= token.span.start) {
                let is_after_block = matches!(pieces.last(), Some(Piece::Block(_)));
                pieces.push(Piece::Block(Box::new(self.block(*block, token, is_after_block))));
                continue;
            }
            let is_over = match brackets {
                Some(kind) => token.role == Role::Closes || (is_list(kind) && self.is_comma(token)),
                None => token.starts_line && !pieces.is_empty(),
            };
            if is_over {
                break;
            }
            let is_broken = self.gap.has_line_end || matches!(pieces.last(), Some(Piece::Block(_)));
            let is_spaced = !pieces.is_empty()
                && !is_broken
                && brackets != Some(Bracket::Template)
                && self.previous.is_some_and(|previous| is_spaced(previous, token, self.text));
            if is_broken {
                pieces.push(Piece::Break(Box::new(take(&mut self.gap))));
            }
            pieces.push(match token.role {
                Role::Opens(Bracket::Object) if brackets.is_none() && self.is_header_pattern() => {
                    Piece::Brackets(Box::new(self.brackets(Bracket::Group, is_spaced)))
                }
                Role::Opens(kind) => Piece::Brackets(Box::new(self.brackets(kind, is_spaced))),
                _ => Piece::Word { text: self.advance(), is_spaced },
            });
        }
        pieces
    }

    /// A `{` after `for` or `catch` that ends its line is taken for JavaScript's body.
    fn is_header_pattern(&self) -> bool {
        let word = self.previous.map_or("", |token| &self.text[token.span.range()]);
        word == ","
            || matches!(Keyword::of(word), Some(Keyword::For | Keyword::Await | Keyword::Catch))
    }

    fn block(&mut self, extent: Span, first: &Token, is_after_block: bool) -> Block<'t> {
        let opener = self.previous.map(|token| &self.text[token.span.range()]);
        let is_body = is_after_block || !matches!(opener, Some(":" | "|:" | "|&"));
        self.blocks = &self.blocks[1..];
        self.gap = take(&mut self.gap).without_first_blank_line();
        let outer_end = std::mem::replace(&mut self.end, extent.end);
        let lines = std::iter::from_fn(|| self.line()).collect();
        self.end = outer_end;
        let after = match self.gap.has_comments() {
            true => self.gap.take_end_of_block(self.margin_of(first)),
            false => Gap::default(),
        };
        Block { lines, after, is_body }
    }

    fn brackets(&mut self, mut kind: Bracket, is_spaced: bool) -> Brackets<'t> {
        let opener = self.advance();
        let mut items = Vec::new();
        let mut gap = take(&mut self.gap).without_first_blank_line();
        while self.peek().is_some_and(|next| next.role != Role::Closes) {
            items.push(Entry { before: gap, pieces: self.run(Some(kind)) });
            gap = take(&mut self.gap);
            if self.peek().is_some_and(|next| self.is_comma(next)) {
                self.advance();
                gap = gap.and(take(&mut self.gap));
            }
        }
        // A comma would turn a group into a mistake.
        if kind == Bracket::Cover && items.len() == 1 {
            kind = Bracket::Group;
        }
        let closer = self.advance();
        let size = Size::default();
        let brackets = Brackets { kind, opener, closer, is_spaced, items, after: gap, size };
        Brackets { size: brackets.measure(), ..brackets }
    }
}

/// Under such a header, deeper comments are all the body that there is.
fn may_lack_body(line: &Entry<'_>) -> bool {
    let mut keywords = line.words().take(2).flatten().filter_map(Keyword::of);
    let has_signature = |piece: &Piece<'_>| match piece {
        Piece::Brackets(brackets) => brackets.kind == Bracket::Signature,
        _ => false,
    };
    keywords.any(|keyword| matches!(keyword, Keyword::Catch | Keyword::Class))
        || line.pieces.iter().any(has_signature)
}
