//! What can be said of an expression without any input.

use pest_meta::ast::{Expr, Rule, RuleType};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
pub struct Grammar<'g>(pub &'g [Rule]);

/// How a match can start.
#[derive(Default)]
pub struct Start {
    pub bytes: BTreeSet<u8>,
    pub may_be_empty: bool,
}

impl Start {
    fn with(bytes: impl IntoIterator<Item = u8>) -> Self {
        Self { bytes: bytes.into_iter().collect(), may_be_empty: false }
    }

    fn or_empty(self) -> Self {
        Self { may_be_empty: true, ..self }
    }

    fn or(mut self, other: Self) -> Self {
        self.bytes.extend(other.bytes);
        self.may_be_empty |= other.may_be_empty;
        self
    }
}

/// A built-in rule for one character: the code of its test, and which bytes can start one.
type CharacterClass = (&'static str, fn(&u8) -> bool);

pub fn character_class(name: &str) -> Option<CharacterClass> {
    Some(match name {
        "ANY" => ("|_| true", |_| true),
        "ASCII_DIGIT" => ("|it| it.is_ascii_digit()", u8::is_ascii_digit),
        "XID_START" => ("is_xid_start", |byte| byte.is_ascii_alphabetic() || !byte.is_ascii()),
        "XID_CONTINUE" => ("is_xid_continue", |byte| {
            byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
        }),
        _ => return None,
    })
}

impl Grammar<'_> {
    fn rule(&self, name: &str) -> Option<&Rule> {
        self.0.iter().find(|rule| rule.name == name)
    }

    /// pest refuses left recursion, so this ends.
    pub fn start(&self, expression: &Expr) -> Start {
        // No UTF-8 text has the last byte, which stands for the end.
        let every_byte = 0..u8::MAX;
        match expression {
            Expr::Str(text) if !text.is_empty() => Start::with(text.bytes().take(1)),
            Expr::Ident(name) => match (self.rule(name), character_class(name)) {
                (Some(rule), _) => self.start(&rule.expr),
                (_, Some((_, may_start))) => Start::with(every_byte.filter(may_start)),
                _ => Start::default().or_empty(),
            },
            Expr::Seq(first, rest) => match self.start(first) {
                start if start.may_be_empty => Start::with(start.bytes).or(self.start(rest)),
                start => start,
            },
            Expr::Choice(first, other) => self.start(first).or(self.start(other)),
            Expr::RepOnce(inner) | Expr::Push(inner) => self.start(inner),
            Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepMax(inner, _) => {
                self.start(inner).or_empty()
            }
            Expr::Str(_) | Expr::PosPred(_) | Expr::NegPred(_) | Expr::PushLiteral(_) => {
                Start::default().or_empty()
            }
            _ => Start::with(every_byte).or_empty(),
        }
    }

    /// Whether it matches just one character, so that for ASCII its start says all.
    pub fn is_one_character(expression: &Expr) -> bool {
        match expression {
            Expr::Str(text) => text.len() == 1,
            Expr::Ident(name) => character_class(name).is_some(),
            Expr::Choice(first, other) => {
                [first, other].iter().all(|it| Self::is_one_character(it))
            }
            _ => false,
        }
    }

    /// Whether a match can add to the matches or the stack, which a later failure must undo.
    pub fn leaves_traces(&self, expression: &Expr) -> bool {
        let mut seen = BTreeSet::new();
        let mut due = vec![expression.clone()];
        while let Some(expression) = due.pop() {
            match expression {
                Expr::Push(_) | Expr::PushLiteral(_) => return true,
                Expr::Ident(name) => match self.rule(&name) {
                    Some(rule) if rule.ty != RuleType::Silent => return true,
                    Some(rule) if seen.insert(name) => due.push(rule.expr.clone()),
                    _ => {}
                },
                Expr::Seq(first, other) | Expr::Choice(first, other) => {
                    due.extend([*first, *other])
                }
                Expr::Opt(inner) | Expr::Rep(inner) | Expr::RepOnce(inner) => due.push(*inner),
                Expr::RepMax(inner, _) => due.push(*inner),
                _ => {}
            }
        }
        false
    }
}
