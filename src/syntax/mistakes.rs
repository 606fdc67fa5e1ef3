//! Names the cause of a mistake, given the place where the grammar met it.

use super::habits::odd_blank;
use super::matcher::Match;
use super::reader::Reader;
use super::{Rule, repairs};
use crate::diagnostic::{Habit, Problem, catalogue};
use crate::keywords::Keyword;
use crate::source::{BLANKS, Span, line_around, margin, word_at};

const QUOTES: [&str; 4] = ["'''", "\"\"\"", "'", "\""];
const CLOSERS: [char; 3] = [')', ']', '}'];

impl Reader<'_> {
    /// The word or character at `offset`, and how a message refers to it.
    fn found(&self, offset: usize) -> (Span, String) {
        let rest = &self.source[offset..];
        match (word_at(rest), rest.chars().next()) {
            (_, None) => (Span::at(self.source.trim_end().len(), 0), "the end of the file".into()),
            (_, Some('\n' | '#')) => (Span::at(offset, 0), "the end of the line".into()),
            ("", Some(symbol)) => (Span::at(offset, symbol.len_utf8()), format!("`{symbol}`")),
            (word, _) => (Span::at(offset, word.len()), format!("`{word}`")),
        }
    }

    /// A cause that the text at `offset` shows by itself, wherever it stands.
    fn evident_cause(&self, offset: usize) -> Option<Problem> {
        let rest = &self.source[offset..];
        if let Some(equals) = ["===", "=="].into_iter().find(|equals| rest.starts_with(equals)) {
            return Some(repairs::double_equals(self.source, Span::at(offset, equals.len()), "="));
        }
        if rest.starts_with('=') && self.source[..offset].ends_with("!=") {
            return Some(repairs::double_equals(self.source, Span::at(offset - 2, 3), "!="));
        }
        // A forgotten quote makes a string of everything up to the next one.
        let in_line = self.behind().take_while(|earlier| earlier.end() >= self.line.statement);
        let string = in_line.take(4).find(|earlier| earlier.rule == Rule::string)?;
        let text = self.text(string);
        let is_tripled = text.as_bytes()[0] == text.as_bytes()[1];
        let is_runaway = string.end() == offset && text.contains('\n') && !is_tripled;
        is_runaway
            .then(|| catalogue::unclosed_string(string.span.head(1), &format!("`{}`", &text[..1])))
    }

    /// A literal that starts at `offset` and never ends.
    fn endless_literal(&self, offset: usize) -> Option<Problem> {
        let rest = &self.source[offset..];
        if let Some(quote) = QUOTES.into_iter().find(|quote| rest.starts_with(quote)) {
            let opening = Span::at(offset, quote.len());
            return Some(catalogue::unclosed_string(opening, &format!("`{quote}`")));
        }
        let is_regex = rest.starts_with('/') && !rest[1..].starts_with(['/', '*']);
        is_regex.then(|| catalogue::bad_regex(Span::at(offset, 1), "it has no closing `/`"))
    }

    pub fn missing_value(&self, offset: usize) -> Problem {
        let (span, found) = self.found(offset);
        self.evident_cause(offset)
            .or_else(|| self.endless_literal(offset))
            .unwrap_or_else(|| catalogue::missing_value(span, &found))
    }

    /// Text after a complete statement or header, or where a statement should start.
    pub fn unexpected(&self, offset: usize, parent: Match) -> Problem {
        let (span, found) = self.found(offset);
        let text = &self.source[span.range()];
        if text.starts_with(CLOSERS) || text == "," {
            return catalogue::stray_closer(span, text);
        }
        if self.starts_line(offset) && matches!(parent.rule, Rule::case_block | Rule::lone_case) {
            return match text {
                "default" => repairs::habit(self.source, span, Habit::Default),
                _ => catalogue::malformed(
                    span,
                    text,
                    "a `switch` holds `case a, b` and `else`, each with a body",
                ),
            };
        }
        if self.starts_line(offset) {
            return self.missing_value(offset);
        }
        let is_header = !matches!(
            parent.rule,
            Rule::block
                | Rule::member_block
                | Rule::case_block
                | Rule::lone_member
                | Rule::lone_case
                | Rule::top_level
                | Rule::long_top_level
        );
        self.evident_cause(offset).unwrap_or_else(|| match text {
            ":" if is_header => repairs::header_colon(self.source, span),
            _ => catalogue::unexpected(span, &found),
        })
    }

    /// `bracket` is still open at `offset`, where it cannot go on.
    pub fn unclosed(&self, bracket: Match, offset: usize) -> Problem {
        let head = |length| bracket.span.head(length);
        let (opener, closer) = match bracket.rule {
            Rule::template => return catalogue::unclosed_string(head(1), "a backtick"),
            Rule::raw_text => {
                return catalogue::unclosed_string(head(3), "`:::` at the start of a line");
            }
            Rule::condition => {
                return self
                    .evident_cause(offset)
                    .unwrap_or_else(|| catalogue::missing_else(head(2)));
            }
            Rule::list | Rule::index | Rule::computed_key => (head(1), "]"),
            Rule::object => (head(1), "}"),
            Rule::template_hole => (head(2), "}"),
            _ => (head(1), ")"),
        };
        let (span, found) = self.found(offset);
        let rest = &self.source[offset..];
        let starts_statement = self.starts_line(offset) && Keyword::of(word_at(rest)).is_some();
        if bracket.rule == Rule::form || starts_statement {
            return catalogue::unclosed_bracket(span, opener, closer, &found);
        }
        let expects_value = self.source[..offset].trim_end().ends_with([',', '(', '[', '{']);
        if expects_value && !rest.is_empty() && !rest.starts_with(CLOSERS) {
            return self.missing_value(offset);
        }
        let takes_commas = !matches!(
            bracket.rule,
            Rule::group | Rule::template_hole | Rule::index | Rule::computed_key
        );
        let starts_value = !word_at(rest).is_empty() || rest.starts_with(['\'', '"', '`', '{']);
        self.evident_cause(offset).unwrap_or_else(|| match takes_commas && starts_value {
            true => catalogue::missing_comma(span, opener, closer),
            false => catalogue::unclosed_bracket(span, opener, closer, &found),
        })
    }

    /// `offset` is in the line's indentation, or right after it.
    pub fn bad_indentation(&self, offset: usize) -> Problem {
        let line = line_around(self.source, offset);
        let text = &self.source[line.range()];
        let first = line.start as usize + margin(text).len();
        let above = self.source[..line.start as usize].lines().rev().find(|line| is_code(line));
        above
            .and_then(|above| self.mixed_indentation(text, above))
            .or_else(|| odd_blank(self.source, first))
            .unwrap_or_else(|| catalogue::bad_indentation(self.found(first).0))
    }

    /// No block follows `header`, which may be because the next line only looks deeper.
    pub fn empty_body(&self, header: Span) -> Problem {
        let own = &self.source[line_around(self.source, header.start as usize).start as usize..];
        let next = own.lines().skip(1).find(|line| is_code(line));
        let cause = next.and_then(|next| {
            let first = self.margin_span(next).end as usize;
            self.mixed_indentation(next, own).or_else(|| odd_blank(self.source, first))
        });
        cause.unwrap_or_else(|| catalogue::empty_body(header, &self.source[header.range()]))
    }

    fn mixed_indentation(&self, line: &str, other: &str) -> Option<Problem> {
        let agree =
            margin(line).starts_with(margin(other)) || margin(other).starts_with(margin(line));
        (!agree)
            .then(|| catalogue::mixed_indentation(self.margin_span(line), self.margin_span(other)))
    }

    /// `line` is a slice of the source.
    fn margin_span(&self, line: &str) -> Span {
        Span::at(line.as_ptr().addr() - self.source.as_ptr().addr(), margin(line).len())
    }

    /// `i++` at the end of a line would join the next one on, and `++i` would do nothing.
    pub fn increment(&self, statement: Span) -> Option<Problem> {
        let text = self.source[statement.range()].as_bytes();
        let is_path = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        let path_length = |from: usize| text[from..].iter().take_while(is_path).count();
        let is_step = |at: usize| matches!(text.get(at..at + 2), Some(b"++" | b"--"));
        let is_prefix = is_step(0) && 2 + path_length(2) == text.len();
        let at = if is_prefix { 0 } else { path_length(0) };
        let sign = Span::at(statement.start as usize + at, 2);
        let is_increment = is_step(at) && (at == 0 || self.ends_line(sign));
        is_increment.then(|| repairs::habit(self.source, sign, Habit::Increment))
    }

    /// A keyword that the grammar could only read as a name.
    pub fn stray_keyword(&self, word: Match, keyword: Keyword) -> Problem {
        let after = self.source[word.end()..].trim_start_matches(BLANKS);
        let as_name = || catalogue::keyword_as_name(word.span, keyword.text());
        if after.starts_with(':') || !self.starts_line(word.start()) {
            return as_name();
        }
        if keyword == Keyword::Export
            && let Some(habit) = Habit::of_leading_word(word_at(after))
        {
            let span = Span::at(self.source.len() - after.len(), word_at(after).len());
            return repairs::habit(self.source, span, habit);
        }
        let Some(form) = catalogue::form_of(keyword) else { return as_name() };
        let problem = catalogue::malformed(word.span, keyword.text(), form);
        let is_loop = keyword == Keyword::For;
        problem.mended_by(is_loop.then(|| repairs::for_of(self.source, word.span)).flatten())
    }
}

fn is_code(line: &str) -> bool {
    let text = line.trim_start_matches(BLANKS);
    !text.is_empty() && !text.starts_with('#')
}
