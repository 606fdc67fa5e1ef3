//! The tokens of a file that parses. The compiler needs no such list; `inspect` shows it.

use super::mistakes::word_at;
use super::reader::Reader;
use super::{Rule, Syntax};
use crate::names::is_keyword;
use crate::source::Span;

pub(crate) fn tokens(text: &str, syntax: Syntax) -> Vec<(&'static str, Span)> {
    let (start, comment) = if syntax == Syntax::Sexpr { (Rule::sexpr_top_level, ';') } else { (Rule::top_level, '#') };
    let (mut reader, mut found) = (Reader::new(text), Tokens { text, comment, done: 0, all: Vec::new() });
    while let Some(whole) = (found.done < text.len()).then(|| reader.run(start, found.done).ok()).flatten() {
        while reader.peek(whole).is_some() {
            let node = reader.next();
            let (kind, span) = match node.rule {
                Rule::name | Rule::variable if syntax == Syntax::Dialect && is_keyword(reader.text(node)) => {
                    ("keyword", node.span)
                }
                Rule::name | Rule::variable => ("name", node.span),
                Rule::member => ("name", reader.member_name(node)),
                Rule::number | Rule::negative => ("number", node.span),
                Rule::string | Rule::raw_text | Rule::template_text => ("string", node.span),
                Rule::regex => ("regex", node.span),
                Rule::operator | Rule::pipe | Rule::prefix | Rule::assign => ("operator", node.span),
                _ => continue,
            };
            found.add(kind, span);
        }
        found.signs_until(whole.span.end as usize);
    }
    found.all
}

struct Tokens<'t> {
    text: &'t str,
    comment: char,
    done: usize,
    all: Vec<(&'static str, Span)>,
}

impl Tokens<'_> {
    fn add(&mut self, kind: &'static str, span: Span) {
        if span.start as usize >= self.done {
            self.signs_until(span.start as usize);
            self.all.push((kind, span));
            self.done = span.end as usize;
        }
    }

    /// What the grammar matches as plain strings leaves no rule behind.
    fn signs_until(&mut self, end: usize) {
        while let Some(first) = self.text[self.done..end].chars().next() {
            let rest = &self.text[self.done..end];
            let (kind, length) = match first {
                _ if first.is_whitespace() => ("", first.len_utf8()),
                _ if first == self.comment => ("comment", rest.find('\n').unwrap_or(rest.len())),
                '%' => ("placeholder", 1 + usize::from(rest.starts_with("%%"))),
                '$' => ("punctuation", "${".len()),
                _ if first.is_alphabetic() => ("keyword", word_at(rest).len()),
                _ => ("punctuation", first.len_utf8()),
            };
            self.all.extend((!kind.is_empty()).then_some((kind, Span::new(self.done, self.done + length))));
            self.done += length;
        }
    }
}
