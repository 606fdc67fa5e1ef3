//! Builds `import` and `export`.

use super::Rule;
use super::matcher::Match;
use super::reader::Reader;
use crate::diagnostic::catalogue;
use crate::semantic::*;

impl Reader<'_> {
    /// With `forwards`, it is an `export … from`.
    pub fn import(&mut self, statement: Match, forwards: bool) -> StatementKind {
        let mut bindings = Vec::new();
        while self.peek(statement).is_some_and(|next| next.rule != Rule::string) {
            let outside = if self.take(statement, Rule::import_all).is_some() {
                "*"
            } else if let Some(named) = self.take(statement, Rule::import_named) {
                let is_renamed = self.children(named) == 2;
                let first = if is_renamed { Some(self.next()) } else { self.peek(named) };
                self.text(first.unwrap_or(named))
            } else {
                "default"
            };
            let name = if forwards { self.any_word() } else { self.new_name() };
            bindings.push((outside.to_owned(), name));
        }
        let (path, path_span) = self.path();
        let attributes = self.attributes(statement);
        StatementKind::Import(Box::new(Import { path, path_span, bindings, attributes, forwards }))
    }

    fn any_word(&mut self) -> Name {
        let word = self.next();
        Name::new(self.text(word), word.span)
    }

    fn attributes(&mut self, statement: Match) -> Vec<(Text, Text)> {
        let Some(object) = self.take(statement, Rule::object) else { return Vec::new() };
        let mut attributes = Vec::new();
        for Property { key, value } in self.properties(object) {
            match (key.kind, value.as_text()) {
                (KeyKind::Fixed(Literal::Text(key)), Some(value)) => {
                    attributes.push((key, value.clone()))
                }
                _ => self.complain(|_| {
                    catalogue::malformed(
                        key.span,
                        "import",
                        "an attribute is a word and a string, as in `with {type: 'json'}`",
                    )
                }),
            }
        }
        attributes
    }

    pub fn export(&mut self, statement: Match) -> StatementKind {
        let first = self.next();
        if first.rule == Rule::forward {
            return self.import(first, true);
        }
        if first.rule != Rule::name {
            return self.declaration(first, true);
        }
        let mut path = Vec::new();
        while let Some(member) = self.take(statement, Rule::member) {
            let span = self.member_name(member);
            path.push(Name::new(&self.source[span.range()], span));
        }
        let name = Name::new(self.text(first), first.span);
        StatementKind::Export(Box::new(Export { name, path, value: self.expression() }))
    }
}
