//! The second front end: S-expressions, onto the same semantic nodes.

use super::Rule;
use super::matcher::Match;
use super::reader::{Line, Reader};
use crate::diagnostic::{Problem, catalogue};
use crate::keywords::Keyword;
use crate::semantic::*;
use crate::source::Span;

impl Reader<'_> {
    pub fn sexpr_file(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut rest = Span::new(0, self.source.len());
        while rest.start < rest.end && !self.findings.has_stopped {
            let whole = self.match_statement(rest, Rule::sexpr_top_level);
            rest.start = whole.span.end;
            statements.extend(self.sexpr_statement(whole));
        }
        statements
    }

    pub fn sexpr_statement(&mut self, whole: Match) -> Option<Statement> {
        let first = self.peek(whole)?;
        self.line = Line::starting(first);
        Some(Statement::new(StatementKind::Expression(self.sexpr(whole)), first.span))
    }

    fn sexpr(&mut self, parent: Match) -> Expr {
        if self.is_next(parent, Rule::string) || self.is_next(parent, Rule::number) {
            return self.operand(parent);
        }
        let matched = self.next();
        let kind = match matched.rule {
            Rule::form => self.form(matched),
            Rule::dotted => return self.dotted(matched),
            Rule::callback => ExprKind::Placeholder(Box::new(Placeholder {
                takes_error: true,
                names: Vec::new(),
            })),
            Rule::negative => {
                return Expr::prefixed(UnaryOperator::Negate, matched.span, self.operand(matched));
            }
            _ => {
                self.complain(|reader| reader.bad_atom(matched));
                ExprKind::Missing
            }
        };
        Expr::new(kind, matched.span)
    }

    fn bad_atom(&self, atom: Match) -> Problem {
        match self.text(atom) {
            ")" => catalogue::stray_closer(atom.span, ")"),
            text if text.starts_with(['"', '\'']) => self.missing_value(atom.start()),
            text => catalogue::bad_atom(atom.span, text),
        }
    }

    fn form(&mut self, form: Match) -> ExprKind {
        let is_part = |next: &Match| next.rule != Rule::unclosed;
        let mut arguments = ThinVec::new();
        let callee = self.bracketed(form, |reader| {
            let callee = reader.peek(form).filter(is_part).map(|_| reader.sexpr(form));
            reader.check_argument_count(form);
            while reader.peek(form).as_ref().is_some_and(is_part) {
                arguments.push(reader.sexpr(form));
            }
            callee
        });
        let can_be_called =
            |callee: &Expr| !matches!(callee.kind, ExprKind::Literal(_) | ExprKind::Unary(_));
        let Some(callee) = callee.filter(can_be_called) else {
            self.complain(|_| catalogue::no_callee(form.span));
            return ExprKind::Missing;
        };
        ExprKind::Call(Box::new(Call {
            callee,
            arguments,
            constructs: false,
            mark: form.span.head(1),
        }))
    }

    fn dotted(&mut self, path: Match) -> Expr {
        let first = self.next();
        let mut value = Expr::new(self.first_of_path(first), first.span);
        for length in 1.. {
            let Some(step) = self.take(path, Rule::name) else { break };
            let object = if length % Stages::TALLEST == 0 { value.into_stages() } else { value };
            let member = Member { object, name: self.text(step).into(), name_span: step.span };
            value = Expr::new(ExprKind::Member(Box::new(member)), first.span.to(step.span));
        }
        value
    }

    fn first_of_path(&mut self, word: Match) -> ExprKind {
        let text = self.text(word);
        match Keyword::of(text) {
            None | Some(Keyword::True | Keyword::False | Keyword::This | Keyword::Super) => {
                self.word(word)
            }
            Some(keyword) => {
                if !keyword.is_free_in_javascript() {
                    self.complain(|_| catalogue::keyword_as_name(word.span, text));
                }
                ExprKind::Name(Box::new(Name::new(text, word.span)))
            }
        }
    }
}
