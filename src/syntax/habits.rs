//! Recognises habits from JavaScript and Python in the text around a syntax error.

use super::repairs;
use crate::diagnostic::{Habit, Problem, Repair, catalogue};
use crate::keywords::Keyword;
use crate::source::{BLANKS, Span, is_word_part, line_around, word_at};

/// The text of a line on each side of an error.
struct Around<'t> {
    /// Without the indentation.
    before: &'t str,
    /// With the line end.
    rest: &'t str,
    offset: usize,
}

type Found = Option<(Span, Habit)>;

/// A better account of the error at `offset`, if the text there is another language's.
pub(super) fn recognise(source: &str, offset: usize) -> Option<Problem> {
    if let Some(problem) = odd_blank(source, offset) {
        return Some(problem);
    }
    let line = line_around(source, offset);
    let around = Around {
        before: source[line.start as usize..offset].trim_start_matches(BLANKS),
        rest: &source[offset..source.len().min(line.end as usize + 1)],
        offset,
    };
    let (span, habit) =
        around.leading_word().or_else(|| around.sign()).or_else(|| around.in_header())?;
    Some(repairs::habit(source, span, habit))
}

/// A character that looks like a blank, or like nothing.
pub(super) fn odd_blank(source: &str, offset: usize) -> Option<Problem> {
    let character = source[offset..].chars().next()?;
    let (name, replacement) = match character {
        ' ' | '\t' | '\n' => return None,
        '\u{a0}' | '\u{202f}' => ("a no-break space", " "),
        _ if character.is_whitespace() => ("an unusual space", " "),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => ("an invisible character", ""),
        _ if character.is_control() => ("a control character", ""),
        _ => return None,
    };
    let span = Span::at(offset, character.len_utf8());
    let may_end_line = character.is_control() || matches!(character, '\u{2028}' | '\u{2029}');
    let repair = Repair::replace(span, replacement).safe_if(!may_end_line);
    Some(catalogue::odd_blank(span, name, character as u32).or(repair))
}

impl Around<'_> {
    fn here(&self, length: usize) -> Span {
        Span::at(self.offset, length)
    }

    /// The span of `length` bytes from `index` in `before`.
    fn earlier(&self, index: usize, length: usize) -> Span {
        Span::at(self.offset - self.before.len() + index, length)
    }

    /// `const x`, `new X`, `function (a) {`
    fn leading_word(&self) -> Found {
        let lead = self.before.trim_end();
        let at = |index: usize, word: &str| {
            Some((self.earlier(index, word.len()), Habit::of_leading_word(word)?))
        };
        let first = word_at(lead);
        let first_is_followed = lead[first.len()..].starts_with([' ', '(']) && first != "print";
        let last_start =
            lead.trim_end_matches(|letter| is_word_part(letter) || letter == '.').len();
        let last_is_followed = !self.rest.starts_with([';', '?', '/', ')', ']', ',']);
        let function = || {
            let index = ["function(", "function ("].iter().find_map(|head| lead.rfind(head))?;
            at(index, "function").filter(|_| self.rest.starts_with('{'))
        };
        at(0, first)
            .filter(|_| first_is_followed)
            .or_else(|| at(last_start, &lead[last_start..]).filter(|_| last_is_followed))
            .or_else(function)
    }

    fn sign(&self) -> Found {
        let lead = self.before.trim_end();
        let last_two = || self.earlier(lead.len() - 2, 2);
        let next = self.rest.chars().next()?;
        if next == '>' && lead.ends_with(['=', '-']) {
            return Some((self.earlier(lead.len() - 1, 2), Habit::Arrow));
        }
        if let Some(arrow) = self.arrow_after_parameters() {
            return Some((arrow, Habit::Arrow));
        }
        if lead.ends_with("++") || lead.ends_with("--") {
            return Some((last_two(), Habit::Increment));
        }
        let last_bracket = lead.chars().rfind(|letter| "([{)]}".contains(*letter));
        if next == ':' && last_bracket == Some('[') {
            return Some((self.here(1), Habit::Slice));
        }
        if matches!(next, '\'' | '"')
            && matches!(crate::source::word_before(self.before), "f" | "r")
        {
            return Some((self.earlier(self.before.len() - 1, 1), Habit::FormatString));
        }
        let word = word_at(self.rest);
        Some((self.here(word.len().max(next.len_utf8())), Habit::of_infix(word, self.rest)?))
    }

    /// In `(a, b) => a`, the error is met inside the parentheses.
    fn arrow_after_parameters(&self) -> Option<Span> {
        let names_end =
            self.rest.trim_start_matches(|letter| is_word_part(letter) || ", ".contains(letter));
        let arrow = names_end.strip_prefix(')')?.trim_start();
        let offset = self.offset + self.rest.len() - arrow.len();
        arrow.starts_with("=>").then(|| Span::at(offset, 2))
    }

    fn in_header(&self) -> Found {
        let keyword = Keyword::of(word_at(self.before));
        let is_header = keyword.is_some_and(Keyword::has_body)
            || matches!(word_at(self.before), "switch" | "case" | "within");
        let next = self.rest.chars().next()?;
        let lead = self.before.trim_end();
        let is_in_brackets =
            lead.matches(['(', '[', '{']).count() > lead.matches([')', ']', '}']).count();
        let awaits_operand =
            lead.ends_with(|last: char| last.is_ascii_punctuation() && !")]'\"".contains(last));
        let habit = match (keyword, next) {
            (Some(Keyword::Func | Keyword::Ctor), ':') if is_in_brackets => Habit::ParameterType,
            _ if is_in_brackets => return None,
            (Some(Keyword::Catch), '(') => Habit::CatchParentheses,
            (Some(Keyword::Class), '(') => Habit::BaseClass,
            (_, '{') if is_header || lead.ends_with(')') => Habit::Braces,
            (_, ',') if !lead.is_empty() => Habit::Tuple,
            _ if is_header && next.is_alphabetic() && !awaits_operand => Habit::OneLineBody,
            _ => return None,
        };
        Some((self.here(word_at(self.rest).len().max(1)), habit))
    }
}
