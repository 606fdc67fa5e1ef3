//! Builds functions, classes, and the statements that join files.

use super::lines::Body;
use super::matching::Match;
use super::reader::Reader;
use super::{Rule, repairs};
use crate::diagnostic::{Habit, Problem, catalogue};
use crate::keywords::Keyword;
use crate::semantic::*;
use crate::source::{Span, word_at};

pub(super) struct Parameters {
    pub names: Vec<Name>,
    /// The index and place of the `%%`.
    pub callback: Option<(usize, Span)>,
    span: Span,
}

impl Parameters {
    pub fn with_body(self, mut body: Block) -> Function {
        body.extent.start = self.span.start;
        Function::new(self.names, self.callback.map(|(index, _)| index), body)
    }
}

/// A class whose body is being read.
struct Members {
    class: Class,
    first_constructor: Option<Span>,
}

impl Body for Members {
    fn read_line(&mut self, reader: &mut Reader<'_>) {
        let member = reader.next();
        match member.rule {
            Rule::func => {
                let key = reader.key();
                self.class.methods.push(Method { key, function: reader.function(member) });
            }
            Rule::ctor => {
                let keyword = member.span.head(Keyword::Ctor.text().len());
                if let Some(first) = self.first_constructor.replace(keyword) {
                    reader.complain(|_| catalogue::second_ctor(keyword, first));
                }
                self.class.constructor =
                    Some(reader.constructor(member, self.class.base.is_some()));
            }
            _ => {
                reader.complain(|reader| reader.bad_member(member));
                reader.findings.doubt(member.span);
                reader.leave(member);
            }
        }
    }

    fn add_stray(&mut self, body: Statement) {
        let key = Key { value: Literal::Text(Text::default()), span: body.span.head(0) };
        let extent = body.span;
        let function = Function::new(Vec::new(), None, Block::reaching(vec![body], extent));
        self.class.methods.push(Method { key, function });
    }
}

impl Reader<'_> {
    pub fn declaration(&mut self, matched: Match, exported: bool) -> StatementKind {
        match matched.rule {
            Rule::func => {
                let name = self.new_name();
                StatementKind::Func(Box::new(Func {
                    name,
                    function: self.function(matched),
                    exported,
                }))
            }
            Rule::class => StatementKind::Class(Box::new(self.class(matched, exported))),
            Rule::enum_statement => {
                StatementKind::Enum(Box::new(Enum { names: self.new_names(matched), exported }))
            }
            Rule::extern_statement => StatementKind::Extern(self.new_names(matched)),
            Rule::export => self.export(matched),
            Rule::import => StatementKind::Import(Box::new(self.import(matched))),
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

    pub fn parameters(&mut self) -> Parameters {
        let list = self.next();
        self.check_argument_count(list);
        let mut names = Vec::with_capacity(self.children(list));
        let mut callback = None;
        while let Some(next) = self.peek(list).filter(|next| next.rule != Rule::unclosed) {
            if next.rule == Rule::name {
                names.push(self.new_name());
                continue;
            }
            self.next();
            match callback {
                None => callback = Some((names.len(), next.span)),
                Some((_, first)) => self.complain(|_| catalogue::two_callbacks(next.span, first)),
            }
        }
        self.expect_closed(list);
        Parameters { names, callback, span: list.span }
    }

    fn function(&mut self, header: Match) -> Function {
        let parameters = self.parameters();
        let mut function = parameters.with_body(self.body_or_empty(header));
        function.is_doubtful = self.line.is_broken;
        function
    }

    fn class(&mut self, header: Match, exported: bool) -> Class {
        let name = self.new_name();
        if let Some(missing) = self.take(header, Rule::missing) {
            let colon = self.source[..missing.start()].trim_end().len() - 1;
            self.complain(|reader| repairs::header_colon(reader.source, Span::at(colon, 1)));
        }
        let mut base = self.optional_expression(header);
        // What follows the name may be a base, written in another language's way.
        if let Some(junk) = self.peek(header).filter(|next| next.rule == Rule::junk)
            && self.text(junk).starts_with(['(', 'e'])
        {
            base.get_or_insert(Expr::new(ExprKind::Missing, junk.span.head(0)));
        }
        let class = Class { name, base, constructor: None, methods: Vec::new(), exported };
        let mut members = Members { class, first_constructor: None };
        self.read_body(header, &mut members);
        members.class
    }

    fn bad_member(&self, member: Match) -> Problem {
        let word = word_at(self.text(member));
        let is_method = self.text(member)[word.len()..].starts_with('(') && !word.is_empty();
        match Habit::of_leading_word(word).or(is_method.then_some(Habit::Method)) {
            Some(habit) => repairs::habit(self.source, member.span.head(word.len()), habit),
            None => catalogue::bad_class_member(member.span),
        }
    }

    fn constructor(&mut self, header: Match, is_derived: bool) -> Constructor {
        let parameters = self.parameters();
        if let Some((_, span)) = parameters.callback {
            self.complain(|_| catalogue::ctor_with_callback(span));
        }
        let mut arguments = Vec::new();
        match self.take(header, Rule::call).or_else(|| self.take(header, Rule::missing)) {
            Some(call) => {
                if !is_derived || call.rule == Rule::missing {
                    self.complain(|_| catalogue::misplaced_super(call.span));
                }
                arguments = self.arguments(call).into();
            }
            None if is_derived && !self.is_next(header, Rule::junk) => {
                let keyword = header.span.head(Keyword::Ctor.text().len());
                let names = self.source[parameters.span.range()].trim_matches(['(', ')']);
                let example = if names.is_empty() { "a" } else { names };
                self.complain(|_| catalogue::missing_super(keyword, example));
            }
            None => {}
        }
        Constructor::new(parameters.with_body(self.body_or_empty(header)), arguments)
    }

    fn import(&mut self, statement: Match) -> Import {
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
            bindings.push((outside.to_owned(), self.new_name()));
        }
        Import { path: self.path().0, bindings }
    }

    fn export(&mut self, statement: Match) -> StatementKind {
        let first = self.next();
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
