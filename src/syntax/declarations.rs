//! Builds the statements that declare names.

use super::Rule;
use super::matcher::Match;
use super::reader::Reader;
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::*;

impl Reader<'_> {
    pub fn declaration(&mut self, matched: Match, exported: bool) -> StatementKind {
        match matched.rule {
            Rule::func => {
                let is_generator = self.take(matched, Rule::star).is_some();
                let name = self.new_name();
                StatementKind::Func(Box::new(Func {
                    name,
                    function: self.function(matched, is_generator),
                    exported,
                }))
            }
            Rule::class => StatementKind::Class(Box::new(self.class(matched, exported))),
            Rule::enum_statement => {
                StatementKind::Enum(Box::new(Enum { names: self.new_names(matched), exported }))
            }
            Rule::extern_statement => StatementKind::Extern(self.new_names(matched)),
            Rule::export => self.export(matched),
            Rule::import => self.import(matched, false),
            Rule::include => {
                let (path, span) = self.path();
                StatementKind::Include(Box::new(Include::new(path, span, self.new_name())))
            }
            _ => self.stray_constructor(matched),
        }
    }

    fn stray_constructor(&mut self, matched: Match) -> StatementKind {
        let keyword = Keyword::Ctor.text();
        let advice = "it belongs in the body of a class";
        self.complain(|_| catalogue::malformed(matched.span.head(keyword.len()), keyword, advice));
        self.findings.doubt(matched.span);
        self.leave(matched);
        StatementKind::Stray(Box::default())
    }

    /// A name that is being defined.
    pub fn new_name(&mut self) -> Name {
        let name = self.next();
        let text = self.text(name);
        if text.is_empty() {
            self.complain(|reader| reader.missing_value(name.start()));
        } else if Keyword::of(text).is_some() {
            self.complain(|_| catalogue::keyword_as_name(name.span, text));
        } else if text.contains('$') {
            self.complain(|_| catalogue::dollar_in_name(name.span, text));
        }
        Name::new(text, name.span)
    }

    fn new_names(&mut self, parent: Match) -> ThinVec<Name> {
        let names = std::iter::from_fn(|| self.peek(parent).map(|_| self.new_name()));
        names.filter(|name| !name.text.is_empty()).collect()
    }

    pub fn function(&mut self, header: Match, is_generator: bool) -> Function {
        let list = self.next();
        let parameters = self.parameters(list);
        if let Some((_, span)) = parameters.callback.filter(|_| is_generator) {
            self.complain(|_| catalogue::generator_with_callback(span));
        }
        let was_in_generator = std::mem::replace(&mut self.in_generator, is_generator);
        let function = parameters.with_body(self.body_or_empty(header));
        self.in_generator = was_in_generator;
        Function { is_generator, is_doubtful: self.line.is_broken, ..function }
    }
}
