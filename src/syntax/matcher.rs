//! What the rules of `grammar.pest` run on. The build script makes a function of each.

use crate::source::Span;
use std::ops::RangeInclusive;

#[allow(non_camel_case_types, unused_variables, clippy::all)]
mod grammar {
    use super::Matcher;
    use unicode_ident::{is_xid_continue, is_xid_start};

    include!(concat!(env!("OUT_DIR"), "/grammar.rs"));
}

pub(super) use grammar::Rule;

/// One matched rule. Its children follow it directly.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub rule: Rule,
    pub span: Span,
    /// The index just past its last descendant.
    pub after: u32,
}

/// Fills `matches` with what `rule` matches at the start of `text`, which stands at `offset`.
pub(super) fn run(rule: Rule, text: &str, offset: usize, matches: &mut Vec<Match>) {
    matches.clear();
    let stack = Vec::with_capacity(16);
    let mut matcher = Matcher { text, offset, matches: std::mem::take(matches), stack };
    grammar::run(rule, &mut matcher);
    *matches = matcher.matches;
}

/// A method that takes an offset `at` gives where its match ends. One that fails leaves no trace.
pub(super) struct Matcher<'t> {
    text: &'t str,
    offset: usize,
    matches: Vec<Match>,
    stack: Vec<&'t str>,
}

impl<'t> Matcher<'t> {
    /// Past the end, one that no text has.
    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(u8::MAX)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn text(&self, at: usize, text: &str) -> Option<usize> {
        let end = at + text.len();
        (self.text.as_bytes().get(at..end)? == text.as_bytes()).then_some(end)
    }

    #[inline]
    fn character(&self, at: usize, fits: impl Fn(char) -> bool) -> Option<usize> {
        let character = match self.byte(at) {
            byte @ ..0x80 => char::from(byte),
            _ => self.text[at..].chars().next()?,
        };
        fits(character).then(|| at + character.len_utf8())
    }

    #[inline]
    fn rule(
        &mut self,
        rule: Rule,
        at: usize,
        inside: impl FnOnce(&mut Self) -> Option<usize>,
    ) -> Option<usize> {
        let index = self.matches.len();
        self.matches.push(Match { rule, span: Span::at(self.offset + at, 0), after: 0 });
        let Some(end) = inside(self) else {
            self.matches.truncate(index);
            return None;
        };
        let after = self.matches.len() as u32;
        let own = &mut self.matches[index];
        own.after = after;
        own.span.end = (self.offset + end) as u32;
        Some(end)
    }

    /// A rule drops only what it has pushed itself, so the lengths are all there is to restore.
    #[inline]
    fn attempt(&mut self, inside: impl FnOnce(&mut Self) -> Option<usize>) -> Option<usize> {
        let (matches, stack) = (self.matches.len(), self.stack.len());
        let end = inside(self);
        if end.is_none() {
            self.matches.truncate(matches);
            self.stack.truncate(stack);
        }
        end
    }

    /// Keeps none of the matches.
    #[inline]
    fn quietly(&mut self, inside: impl FnOnce(&mut Self) -> Option<usize>) -> Option<usize> {
        let matches = self.matches.len();
        let end = inside(self);
        self.matches.truncate(matches);
        end
    }

    #[inline]
    fn repeat(
        &mut self,
        mut at: usize,
        counts: RangeInclusive<usize>,
        once: impl Fn(&mut Self, usize) -> Option<usize>,
    ) -> Option<usize> {
        let mut count = 0;
        while (*counts.end() == usize::MAX || count < *counts.end())
            && let Some(end) = once(self, at)
        {
            at = end;
            count += 1;
        }
        (count >= *counts.start()).then_some(at)
    }

    fn push(&mut self, at: usize, end: usize) -> usize {
        self.stack.push(&self.text[at..end]);
        end
    }

    fn push_literal(&mut self, at: usize, text: &'t str) -> Option<usize> {
        self.stack.push(text);
        Some(at)
    }

    fn drop(&mut self, at: usize) -> Option<usize> {
        self.stack.pop().and(Some(at))
    }

    /// The entries of a part of the stack, oldest first. A negative index counts from the end.
    #[inline]
    fn peek(&self, at: usize, from: isize, to: Option<isize>) -> Option<usize> {
        let count = self.stack.len();
        let index = |index: isize| match index {
            ..0 => count.checked_add_signed(index),
            _ => Some(index.cast_unsigned()),
        };
        let entries = self.stack.get(index(from)?..to.map_or(Some(count), index)?)?;
        // The entries are a few blanks each, which is too little for a call of `memcmp`.
        let mut bytes = entries.iter().flat_map(|entry| entry.bytes());
        bytes.try_fold(at, |at, byte| (self.byte(at) == byte).then_some(at + 1))
    }
}

#[cfg(test)]
mod tests;
