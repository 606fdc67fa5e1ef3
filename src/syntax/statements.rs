//! Builds simple statements and control flow.

use super::Rule;
use super::matching::Match;
use super::reader::{Line, Reader};
use super::repairs;
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::*;
use crate::source::{Span, next_token, word_at};

impl Reader<'_> {
    pub fn statement(&mut self) -> Statement {
        let matched = self.next();
        let kind = match matched.rule {
            Rule::simple_statement => return self.simple_statement(matched),
            Rule::if_statement => StatementKind::If(Box::new(self.branches(matched))),
            Rule::while_statement => {
                let condition = self.header_value();
                let body = self.body_of(matched, Keyword::While);
                StatementKind::While(Box::new(While::new(condition, body)))
            }
            Rule::for_statement => self.for_statement(matched),
            Rule::try_statement => StatementKind::Try(Box::new(self.handlers(matched))),
            Rule::break_statement => StatementKind::Break,
            Rule::continue_statement => StatementKind::Continue,
            Rule::return_statement => StatementKind::Return(self.optional_expression(matched)),
            Rule::throw_statement => StatementKind::Throw(self.expression()),
            Rule::delete_statement => StatementKind::Delete(self.expression()),
            _ => self.declaration(matched, false),
        };
        Statement::new(kind, matched.span)
    }

    fn body_of(&mut self, header: Match, keyword: Keyword) -> Block {
        self.required_body(header, header.span.head(keyword.text().len()))
    }

    /// Steps into a clause, whose header may have an error of its own.
    fn clause(&mut self, parent: Match, rule: Rule) -> Option<Match> {
        let clause = self.take(parent, rule)?;
        self.line = Line::starting(clause);
        Some(clause)
    }

    fn simple_statement(&mut self, parent: Match) -> Statement {
        let start = self.peek(parent).unwrap_or(parent).span;
        if let Some(problem) = self.increment(start) {
            self.complain(|_| problem);
            self.findings.doubt(parent.span);
        }
        let left = self.expression();
        let Some(sign) = self.take(parent, Rule::assign) else {
            let is_tick = &self.source[left.span.range()] == "%";
            let kind = if is_tick { StatementKind::Tick } else { StatementKind::Expression(left) };
            return Statement::new(kind, start);
        };
        let is_property = matches!(left.kind, ExprKind::Member(_) | ExprKind::Index(_));
        if self.text(sign) == ":" && !is_property {
            let pattern = self.pattern(left);
            let value = self.expression();
            let span = start.to(value.span);
            let definition = Definition { pattern, value };
            return Statement::new(StatementKind::Definition(Box::new(definition)), span);
        }
        let operator = BinaryOperator::written(self.text(sign).trim_end_matches('='));
        let value = self.expression();
        let span = start.to(value.span);
        let assignment = Assignment { target: left, operator, value };
        Statement::new(StatementKind::Assignment(Box::new(assignment)), span)
    }

    /// The left side of a definition is matched as an expression, so that it is matched only once.
    fn pattern(&mut self, left: Expr) -> Pattern {
        match left.kind {
            ExprKind::Name(name) if !name.text.starts_with('$') => return Pattern::Name(*name),
            ExprKind::List(items) => {
                return Pattern::List(items.into_iter().map(|item| self.pattern(item)).collect());
            }
            ExprKind::Object(entries) => {
                let entries =
                    entries.into_iter().map(|entry| (entry.key, self.pattern(entry.value)));
                return Pattern::Object(entries.collect());
            }
            ExprKind::Name(name) => {
                self.complain(|_| catalogue::dollar_in_name(name.span, &name.text))
            }
            _ => {
                let wanted = "a name, a pattern or a property on its left";
                self.complain(|_| catalogue::bad_target(left.span, ":", wanted));
            }
        }
        Pattern::List(Vec::new())
    }

    /// `if (a):` reads as a lambda, but the colon is the mistake.
    fn header_value(&mut self) -> Expr {
        let [run, head] = [0, 1].map(|ahead| self.matches.get(self.position + ahead).copied());
        if let Some(head) = head.filter(|head| head.rule == Rule::lambda_head)
            && run.is_some_and(|run| run.rule == Rule::expression)
        {
            let colon = Span::at(head.end() - 1, 1);
            self.complain(|reader| repairs::header_colon(reader.source, colon));
            self.findings.doubt(run.unwrap_or(head).span);
        }
        self.expression()
    }

    fn branches(&mut self, statement: Match) -> If {
        let mut arms = Vec::with_capacity(1);
        let mut next_word = self.take(statement, Rule::if_word);
        while let Some(word) = next_word {
            let mut condition = self.header_value();
            if self.text(word).ends_with(Keyword::IfNot.text()) {
                condition = Expr::prefixed(UnaryOperator::Not, condition.span, condition);
            }
            arms.push(Arm { condition, body: self.required_body(statement, word.span) });
            next_word = self.clause(statement, Rule::elif_word);
        }
        let last = self.clause(statement, Rule::else_clause);
        If { arms, otherwise: last.map(|clause| self.body_of(clause, Keyword::Else)) }
    }

    fn for_statement(&mut self, statement: Match) -> StatementKind {
        let first = self.new_name();
        let header = self.next();
        if header.rule == Rule::source {
            let has_key = self.is_next(header, Rule::name);
            let (key, item) = if has_key { (Some(first), self.new_name()) } else { (None, first) };
            let source = self.header_value();
            let body = self.body_of(statement, Keyword::For);
            return StatementKind::ForIn(Box::new(ForIn { key, item, source, body }));
        }
        let only = self.header_value();
        let (start, end) = match self.optional_expression(header) {
            Some(end) => (Some(only), end),
            None => (None, only),
        };
        let step = self.optional_expression(header);
        let body = self.body_of(statement, Keyword::For);
        StatementKind::ForRange(Box::new(ForRange { variable: first, start, end, step, body }))
    }

    fn handlers(&mut self, statement: Match) -> Try {
        let body = self.body_of(statement, Keyword::Try);
        let catch = self.clause(statement, Rule::catch_clause).map(|clause| {
            let name = self.is_next(clause, Rule::name).then(|| self.new_name());
            Catch { name, body: self.body_or_empty(clause) }
        });
        let last = self.clause(statement, Rule::finally_clause);
        let finally = last.map(|clause| self.body_of(clause, Keyword::Finally));
        // The next line gets the error then, and the `try` none.
        let next_word = || word_at(&self.source[next_token(self.source, statement.end())..]);
        if catch.is_none()
            && finally.is_none()
            && matches!(next_word(), "except" | "catch" | "finally")
        {
            self.findings.doubt(statement.span.head(Keyword::Try.text().len()));
        }
        Try { body, catch, finally }
    }
}
