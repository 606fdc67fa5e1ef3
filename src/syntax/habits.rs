//! Recognises habits from JavaScript and Python in the text around a syntax error.

use super::mistakes::word_at;
use crate::diagnostic::{Problem, catalogue, habits};
use crate::source::Span;

/// The text of a line on each side of an error.
struct Around<'t> {
    before: &'t str,
    rest: &'t str,
    offset: usize,
}

/// A better account of the error at `offset`, if the text there is another language's.
pub(super) fn recognise(source: &str, offset: usize) -> Option<Box<Problem>> {
    let before = source[..offset].rsplit('\n').next()?.trim_start_matches([' ', '\t']);
    let around = Around { before, rest: source[offset..].split_inclusive('\n').next().unwrap_or_default(), offset };
    if let Some(problem) = odd_blank(source, offset) {
        return Some(problem);
    }
    let (span, (cause, way)) = around.leading_word().or_else(|| around.sign()).or_else(|| around.in_header())?;
    Some(catalogue::habit(span, cause, way))
}

/// A character that looks like a blank, or like nothing.
pub(super) fn odd_blank(source: &str, offset: usize) -> Option<Box<Problem>> {
    let character = source[offset..].chars().next()?;
    let name = match character {
        ' ' | '\t' | '\n' => return None,
        '\u{a0}' | '\u{202f}' => "a no-break space",
        _ if character.is_whitespace() => "an unusual space",
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => "an invisible character",
        _ if character.is_control() => "a control character",
        _ => return None,
    };
    Some(catalogue::odd_blank(Span::new(offset, offset + character.len_utf8()), name, character as u32))
}

impl Around<'_> {
    fn here(&self, length: usize) -> Span {
        Span::new(self.offset, self.offset + length)
    }

    /// The span of `length` bytes from `index` in `before`.
    fn earlier(&self, index: usize, length: usize) -> Span {
        let start = self.offset - self.before.len() + index;
        Span::new(start, start + length)
    }

    /// `const x`, `new X`, `function (a) {`
    fn leading_word(&self) -> Option<(Span, habits::Habit)> {
        let lead = self.before.trim_end();
        let last = lead.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '.' && letter != '_').next()?;
        let is_followed = !self.rest.starts_with([';', '?', '/', ')', ']', ',']);
        let last = Some((lead.len() - last.len(), last)).filter(|_| is_followed);
        let first =
            Some((0, word_at(lead))).filter(|(_, word)| lead[word.len()..].starts_with([' ', '(']) && *word != "print");
        let function =
            ["function(", "function ("].iter().find_map(|head| lead.rfind(head)).map(|index| (index, "function"));
        let mut candidates = [first, last, function.filter(|_| self.rest.starts_with('{'))].into_iter().flatten();
        candidates.find_map(|(index, word)| Some((self.earlier(index, word.len()), habits::leading_word(word)?)))
    }

    fn sign(&self) -> Option<(Span, habits::Habit)> {
        let (word, lead) = (word_at(self.rest), self.before.trim_end());
        let first = self.rest.chars().next().map_or(0, char::len_utf8);
        let after_parameters =
            self.rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || ", _".contains(letter));
        let open_bracket = || lead.rfind(['(', '[', '{', ')', ']', '}']).map(|index| lead.as_bytes()[index]);
        Some(match self.rest.chars().next() {
            Some('>') if lead.ends_with(['=', '-']) => (self.earlier(lead.len() - 1, 2), habits::ARROW),
            _ if after_parameters.strip_prefix(')').is_some_and(|after| after.trim_start().starts_with("=>")) => {
                let arrow = self.offset + self.rest.find("=>")?;
                (Span::new(arrow, arrow + 2), habits::ARROW)
            }
            _ if lead.ends_with("++") || lead.ends_with("--") => (self.earlier(lead.len() - 2, 2), habits::INCREMENT),
            Some(':') if open_bracket() == Some(b'[') => (self.here(1), habits::SLICE),
            Some('\'' | '"')
                if self.before.ends_with(['f', 'r'])
                    && !self.before[..self.before.len() - 1].ends_with(char::is_alphanumeric) =>
            {
                (self.earlier(self.before.len() - 1, 1), habits::FORMAT_STRING)
            }
            _ => (self.here(word.len().max(first)), habits::infix(word, self.rest)?),
        })
    }

    fn in_header(&self) -> Option<(Span, habits::Habit)> {
        let (header, next) = (word_at(self.before), self.rest.chars().next()?);
        let is_header = matches!(
            header,
            "if" | "ifnot"
                | "elif"
                | "else"
                | "for"
                | "while"
                | "try"
                | "catch"
                | "finally"
                | "func"
                | "ctor"
                | "class"
        );
        let is_in_brackets =
            self.before.matches(['(', '[', '{']).count() > self.before.matches([')', ']', '}']).count();
        let habit = match (header, next) {
            ("func" | "ctor", '=' | ':') if is_in_brackets => habits::PLAIN_PARAMETERS,
            _ if is_in_brackets => return None,
            ("catch", '(') => habits::CATCH_PARENTHESES,
            ("class", '(') => habits::BASE_CLASS,
            (_, '{') if is_header || self.before.trim_end().ends_with(')') => habits::BRACES,
            (_, ',') if !self.before.is_empty() => habits::TUPLE,
            _ if is_header
                && next.is_alphabetic()
                && !self
                    .before
                    .trim_end()
                    .ends_with(|last: char| last.is_ascii_punctuation() && !")]'\"".contains(last)) =>
            {
                habits::ONE_LINE_BODY
            }
            _ => return None,
        };
        Some((self.here(word_at(self.rest).len().max(1)), habit))
    }
}
