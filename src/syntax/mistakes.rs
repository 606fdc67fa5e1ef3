//! Names the cause of a mistake, given the place where the grammar met it.

use super::Rule;
use super::habits::odd_blank;
use super::reader::{Node, Reader};
use crate::diagnostic::{Problem, catalogue, habits};
use crate::source::Span;

pub(crate) fn word_at(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_alphanumeric() && letter != '_' && letter != '$').unwrap_or(text.len())]
}

fn margin(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

impl Reader<'_> {
    /// The word or character at `offset`, and how a message refers to it.
    fn found(&self, offset: usize) -> (Span, String) {
        let rest = &self.source[offset..];
        match (word_at(rest), rest.chars().next()) {
            (_, None) => {
                let end = self.source.trim_end().len();
                (Span::new(end, end), "the end of the file".into())
            }
            (_, Some('\n' | '#')) => (Span::new(offset, offset), "the end of the line".into()),
            ("", Some(symbol)) => (Span::new(offset, offset + symbol.len_utf8()), format!("`{symbol}`")),
            (word, _) => (Span::new(offset, offset + word.len()), format!("`{word}`")),
        }
    }

    /// A cause that the text at `offset` shows by itself, wherever it stands.
    fn evident_cause(&self, offset: usize) -> Option<Box<Problem>> {
        let rest = &self.source[offset..];
        let span = |text: &str| Span::new(offset, offset + text.len());
        if let Some(equals) = ["===", "=="].into_iter().find(|equals| rest.starts_with(equals)) {
            return Some(catalogue::double_equals(span(equals), equals, "="));
        }
        if rest.starts_with('=') && self.source[..offset].ends_with("!=") {
            return Some(catalogue::double_equals(Span::new(offset - 2, offset + 1), "!==", "!="));
        }
        // A forgotten quote makes a string of everything up to the next one.
        let runaway = self.behind().find(|node| node.rule == Rule::string).filter(|&string| {
            let text = self.text(string);
            string.span.end as usize == offset && text.contains('\n') && text.as_bytes()[0] != text.as_bytes()[1]
        });
        runaway.map(|string| catalogue::unclosed_string(string.span.head(1), &format!("`{}`", &self.text(string)[..1])))
    }

    /// A literal that starts at `offset` and never ends.
    fn endless_literal(&self, offset: usize) -> Option<Box<Problem>> {
        let rest = &self.source[offset..];
        if let Some(quote) = ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| rest.starts_with(quote)) {
            return Some(catalogue::unclosed_string(Span::new(offset, offset + quote.len()), &format!("`{quote}`")));
        }
        (rest.starts_with('/') && !rest[1..].starts_with(['/', '*']))
            .then(|| catalogue::bad_regex(Span::new(offset, offset + 1), "it has no closing `/`"))
    }

    pub fn missing_value(&self, offset: usize) -> Box<Problem> {
        let (span, found) = self.found(offset);
        self.evident_cause(offset)
            .or_else(|| self.endless_literal(offset))
            .unwrap_or_else(|| catalogue::missing_value(span, &found))
    }

    /// Text after a complete statement or header, or where a statement should start.
    pub fn unexpected(&self, offset: usize, parent: Node) -> Box<Problem> {
        let (span, found) = self.found(offset);
        let before = self.source[..offset].trim_end_matches([' ', '\t']);
        if before.is_empty() || before.ends_with('\n') {
            return self.missing_value(offset);
        }
        let is_header = !matches!(parent.rule, Rule::block | Rule::top_level);
        self.evident_cause(offset).unwrap_or_else(|| match &self.source[span.range()] {
            ":" if is_header => catalogue::header_colon(span),
            _ => catalogue::unexpected(span, &found),
        })
    }

    /// `node` is still open at `offset`, where it cannot go on.
    pub fn unclosed(&self, node: Node, offset: usize) -> Box<Problem> {
        let (opener, closer) = match node.rule {
            Rule::template => return catalogue::unclosed_string(node.span.head(1), "a backtick"),
            Rule::raw_text => return catalogue::unclosed_string(node.span.head(3), "`:::` at the start of a line"),
            Rule::condition => {
                return self.evident_cause(offset).unwrap_or_else(|| catalogue::missing_else(node.span.head(2)));
            }
            Rule::list | Rule::index => (node.span.head(1), "]"),
            Rule::object => (node.span.head(1), "}"),
            Rule::template_hole => (node.span.head(2), "}"),
            _ => (node.span.head(1), ")"),
        };
        let (span, found) = self.found(offset);
        if node.rule == Rule::form {
            return catalogue::unclosed_bracket(span, opener, closer, &found);
        }
        let rest = &self.source[offset..];
        let expects_value = self.source[..offset].trim_end().ends_with([',', '(', '[', '{']);
        if expects_value && !rest.is_empty() && !rest.starts_with([')', ']', '}']) {
            return self.missing_value(offset);
        }
        let takes_commas = !matches!(node.rule, Rule::group | Rule::template_hole | Rule::index);
        let starts_value = !word_at(rest).is_empty() || rest.starts_with(['\'', '"', '`', '{']);
        self.evident_cause(offset).unwrap_or_else(|| match () {
            () if takes_commas && starts_value => catalogue::missing_comma(span, opener, closer),
            () => catalogue::unclosed_bracket(span, opener, closer, &found),
        })
    }

    pub fn bad_indentation(&self, indentation: Span) -> Box<Problem> {
        let first = self.found(indentation.end as usize).0;
        let is_code = |line: &&str| !line.trim_start().is_empty() && !line.trim_start().starts_with('#');
        let above = self.source[..self.line_start(first)].lines().rev().find(is_code);
        let mixed = above.and_then(|above| self.mixed_indentation(&self.source[self.line_start(first)..], above));
        mixed
            .or_else(|| odd_blank(self.source, first.start as usize))
            .unwrap_or_else(|| catalogue::bad_indentation(first))
    }

    /// No block follows `header`, which may be because the next line only looks deeper.
    pub fn empty_body(&self, header: Span) -> Box<Problem> {
        let own = &self.source[self.line_start(header)..];
        let next =
            own.lines().skip(1).find(|line| !line[margin(line).len()..].starts_with('#') && margin(line) != *line);
        let cause = next.and_then(|next| {
            self.mixed_indentation(next, own).or_else(|| odd_blank(self.source, self.margin_span(next).end as usize))
        });
        cause.unwrap_or_else(|| catalogue::empty_body(header, &self.source[header.range()]))
    }

    fn mixed_indentation(&self, line: &str, other: &str) -> Option<Box<Problem>> {
        let agree = margin(line).starts_with(margin(other)) || margin(other).starts_with(margin(line));
        (!agree).then(|| catalogue::mixed_indentation(self.margin_span(line), self.margin_span(other)))
    }

    fn line_start(&self, span: Span) -> usize {
        self.source[..span.start as usize].rfind('\n').map_or(0, |end| end + 1)
    }

    /// `line` is a slice of the source.
    fn margin_span(&self, line: &str) -> Span {
        let start = line.as_ptr().addr() - self.source.as_ptr().addr();
        Span::new(start, start + margin(line).len())
    }

    /// `i++` at the end of a line would join the next one on, and `++i` would do nothing.
    pub fn increment(&self, statement: Span) -> Option<Box<Problem>> {
        let text = self.source[statement.range()].as_bytes();
        let length = |from: usize| {
            text[from..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte)).count()
        };
        let is_step = |at: usize| matches!(text.get(at..at + 2), Some(b"++" | b"--"));
        let at = if is_step(0) && 2 + length(2) == text.len() { 0 } else { length(0) };
        let start = statement.start as usize + at;
        let sign = Span::new(start, start + 2);
        let is_increment = is_step(at) && (at == 0 || self.ends_line(sign));
        is_increment.then(|| catalogue::habit(sign, habits::INCREMENT.0, habits::INCREMENT.1))
    }

    /// A keyword that the grammar could only read as a name.
    pub fn stray_keyword(&self, node: Node) -> Box<Problem> {
        let word = self.text(node);
        let starts_line =
            self.source[..node.span.start as usize].rsplit('\n').next().is_some_and(|lead| lead.trim().is_empty());
        let is_defined = self.source[node.span.end as usize..].trim_start_matches([' ', '\t']).starts_with(':');
        let form = match word {
            _ if is_defined || !starts_line => return catalogue::keyword_as_name(node.span, word),
            "else" | "elif" => "it must follow the body of an `if`, indented like that `if`",
            "catch" | "finally" => {
                "it must follow the body of a `try`, indented like that `try`; a `try` has one `catch`"
            }
            "for" => "write `for item in items`, `for key, item in items` or `for i range start, end`",
            "func" => "write `func name(a, b)`; a function without a name is `(a, b): value`",
            "class" => "write `class Name` or `class Name: Base`",
            "ctor" => "write `ctor(a, b)` in the body of a class",
            "enum" => "write `enum A, B, C`",
            "extern" => "write `extern a, b`",
            "export" => "write `export name: value`, `export func`, `export class` or `export enum`",
            "import" => {
                "write `import fs from 'fs'`, `import {a, b as c} from 'path'` or `import * as lib from './lib.js'`"
            }
            "include" => "write `include './file.fs' as name`",
            _ => return catalogue::keyword_as_name(node.span, word),
        };
        catalogue::malformed(node.span, word, form)
    }
}
