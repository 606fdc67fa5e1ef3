//! Builds classes and their members.

use super::lines::Body;
use super::matcher::Match;
use super::reader::Reader;
use super::{Rule, repairs};
use crate::diagnostic::{Habit, Problem, catalogue};
use crate::keywords::Keyword;
use crate::semantic::*;
use crate::source::{BLANKS, Span, word_at};

/// A class whose body is being read.
struct Members {
    class: Class,
    first_constructor: Option<Span>,
    /// Those of the instances, and the static ones.
    fields: [Vec<Statement>; 2],
}

impl Body for Members {
    const LONE_LINE: Rule = Rule::lone_member;

    fn read_line(&mut self, reader: &mut Reader<'_>) {
        let documentation = reader.documentation();
        let member = reader.next();
        let is_static = reader.take(member, Rule::static_word).is_some();
        match member.rule {
            Rule::method => {
                let method = self.method(member, reader);
                self.class.methods.push(Method { is_static, documentation, ..method });
            }
            Rule::field => {
                let field = Field { key: self.key(reader), value: reader.expression() };
                let statement = Statement::new(StatementKind::Field(Box::new(field)), member.span);
                self.fields[usize::from(is_static)].push(Statement { documentation, ..statement });
            }
            Rule::ctor => {
                let keyword = member.span.head(Keyword::Ctor.text().len());
                if let Some(first) = self.first_constructor.replace(keyword) {
                    reader.complain(|_| catalogue::second_ctor(keyword, first));
                }
                let constructor = reader.constructor(member, self.class.base.is_some());
                self.class.constructor = Some(Constructor { documentation, ..constructor });
            }
            _ => {
                reader.complain(|reader| reader.bad_member(member));
                reader.findings.doubt(member.span);
                reader.leave(member);
            }
        }
    }

    fn add_stray(&mut self, body: Statement) {
        self.class.methods.push(nameless(body.span, vec![body]));
    }
}

fn nameless(extent: Span, statements: Vec<Statement>) -> Method {
    let key = Key { kind: KeyKind::Fixed(Literal::Text(Text::default())), span: extent.head(0) };
    Method::new(key, Function::new(Vec::new(), None, Block::reaching(statements, extent)))
}

impl Members {
    fn key(&mut self, reader: &mut Reader<'_>) -> Key {
        let key = reader.key();
        let KeyKind::Computed(value) = key.kind else { return key };
        self.class.computed_keys.push(*value);
        Key { kind: KeyKind::OfClass(self.class.computed_keys.len() - 1), span: key.span }
    }

    fn method(&mut self, member: Match, reader: &mut Reader<'_>) -> Method {
        let word = reader.next();
        let is_generator = reader.take(member, Rule::star).is_some();
        let method = Method::new(self.key(reader), reader.function(member, is_generator));
        let (kind, count, form) = match reader.text(word) {
            "get" => (MethodKind::Getter, 0, "get name()"),
            "set" => (MethodKind::Setter, 1, "set name(value)"),
            _ => return method,
        };
        let Function { parameters, callback, .. } = &method.function;
        if parameters.len() != count
            || is_generator
            || callback.is_some()
            || parameters.iter().any(Pattern::is_rest)
        {
            reader.complain(|_| catalogue::accessor_parameters(method.key.span, form));
        }
        Method { kind, ..method }
    }

    fn finish(mut self) -> Class {
        for (statements, is_static) in self.fields.into_iter().zip([false, true]) {
            let Some((first, last)) = statements.first().zip(statements.last()) else { continue };
            let fields = nameless(first.span.to(last.span), statements);
            self.class.methods.push(Method { kind: MethodKind::Fields, is_static, ..fields });
        }
        self.class
    }
}

impl Reader<'_> {
    pub fn class(&mut self, header: Match, exported: bool) -> Class {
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
        let class = Class {
            name,
            base,
            constructor: None,
            methods: Vec::new(),
            computed_keys: Vec::new(),
            exported,
        };
        let mut members = Members { class, first_constructor: None, fields: Default::default() };
        self.read_body(header, Rule::member_block, &mut members);
        members.finish()
    }

    fn bad_member(&self, member: Match) -> Problem {
        let word = word_at(self.text(member));
        let is_method = self.text(member)[word.len()..].starts_with('(') && !word.is_empty();
        let after = self.source[member.start() + word.len()..].trim_start_matches(BLANKS);
        let is_static_method = word == "static" && after[word_at(after).len()..].starts_with('(');
        let habit = Habit::of_leading_word(word).or(is_static_method.then_some(Habit::Static));
        match habit.or(is_method.then_some(Habit::Method)) {
            Some(habit) => repairs::habit(self.source, member.span.head(word.len()), habit),
            None => catalogue::bad_class_member(member.span),
        }
    }

    fn constructor(&mut self, header: Match, is_derived: bool) -> Constructor {
        let list = self.next();
        let parameters = self.parameters(list);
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
}
