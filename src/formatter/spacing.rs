//! Whether a blank stands between two tokens of one line.

use crate::keywords::{Keyword, YIELD};
use crate::syntax::{Bracket, Role, Token, TokenKind};

/// As it was written, but for the blanks inside a `yield *`.
pub(super) fn spelling<'t>(token: &Token, text: &'t str) -> &'t str {
    let written = &text[token.span.range()];
    let delegates =
        token.kind == TokenKind::Operator && written.starts_with(YIELD) && written != YIELD;
    if delegates { "yield*" } else { written }
}

/// For two tokens in one item or statement, outside a template's text.
pub(super) fn is_spaced(left: &Token, right: &Token, text: &str) -> bool {
    let [before, after] = [left, right].map(|token| &text[token.span.range()]);
    match (left.role, right.role) {
        // `--a` reads as a decrement.
        (Role::Prefix, _) => return before == after && matches!(before, "+" | "-"),
        (_, Role::Star) => return false,
        (_, Role::Opens(Bracket::Arguments | Bracket::Signature | Bracket::Index)) => return false,
        (_, Role::Opens(Bracket::Template)) => return !is_tag(left, right, before),
        _ => {}
    }
    match (before, after) {
        // `1.a` is a malformed number.
        (_, ".") => before.bytes().all(is_digit) && left.kind == TokenKind::Number,
        (".", _) | (_, "," | ":" | "?") => false,
        _ => left.kind != TokenKind::Placeholder || right.kind == TokenKind::Operator,
    }
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'_'
}

fn is_tag(left: &Token, template: &Token, word: &str) -> bool {
    use Keyword::{False, Super, This, True};
    let ends_operand = match left.kind {
        TokenKind::Keyword => matches!(Keyword::of(word), Some(This | Super | True | False)),
        TokenKind::Operator | TokenKind::Punctuation => left.role == Role::Closes,
        _ => true,
    };
    ends_operand && left.span.end == template.span.start
}
