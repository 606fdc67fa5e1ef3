//! Builds simple statements and control flow.

use super::Rule;
use super::matcher::Match;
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
            Rule::switch_statement => StatementKind::Switch(Box::new(self.switch(matched))),
            Rule::within_statement => StatementKind::Within(Box::new(self.within(matched))),
            Rule::break_statement | Rule::continue_statement => self.jump(matched),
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
        let (left, value) = self.sides(parent);
        let Some(value) = value else {
            let is_tick = &self.source[left.span.range()] == "%";
            return if is_tick {
                Statement::new(StatementKind::Tick, start)
            } else {
                left.into_statement(start)
            };
        };
        let span = start.to(value.span);
        let kind = if left.receiver().is_some() {
            StatementKind::Assignment(Box::new(Assignment { target: left, operator: None, value }))
        } else {
            StatementKind::Definition(Box::new(Definition { pattern: self.pattern(left), value }))
        };
        Statement::new(kind, span)
    }

    /// What stands on each side of the colon, if there is one.
    fn sides(&mut self, statement: Match) -> (Expr, Option<Expr>) {
        // `([a, b]): pair` is a definition, though it looks like a lambda.
        if let Some((run, _)) = self.leading_cover() {
            self.next();
            let cover = self.next();
            let left = self.group(cover);
            self.next();
            let value = match self.take(run, Rule::block) {
                Some(block) => self.continued_value(block),
                None => self.whole_run(run),
            };
            if let Some(colon) = self.peek(statement) {
                self.complain(|_| catalogue::unexpected(colon.span, "`:`"));
                self.leave(statement);
            }
            return (left, Some(value));
        }
        let left = self.expression();
        (left, self.take(statement, Rule::colon).map(|_| self.expression()))
    }

    /// A value on the line below its colon, which the grammar took for a lambda's block.
    fn continued_value(&mut self, block: Match) -> Expr {
        if let [Statement { kind: StatementKind::Expression(value), .. }] =
            &self.block(block).statements[..]
        {
            return value.clone();
        }
        self.missing(block)
    }

    /// If the next expression starts with a `cover` and a colon: that expression, and the colon.
    fn leading_cover(&self) -> Option<(Match, Span)> {
        let cover =
            self.matches.get(self.position + 1).filter(|first| first.rule == Rule::cover)?;
        let colon =
            self.matches.get(cover.after as usize).filter(|next| next.rule == Rule::head_colon)?;
        let run = self.matches[self.position];
        (run.rule == Rule::expression).then_some((run, colon.span))
    }

    fn jump(&mut self, statement: Match) -> StatementKind {
        let continues = statement.rule == Rule::continue_statement;
        if self.is_next(statement, Rule::name) {
            return StatementKind::NamedJump(Box::new(NamedJump::new(self.new_name(), continues)));
        }
        if continues { StatementKind::Continue } else { StatementKind::Break }
    }

    /// `if (a):` reads as a lambda, but the colon is the mistake.
    pub fn header_value(&mut self) -> Expr {
        let [run, head] = [0, 1].map(|ahead| self.matches.get(self.position + ahead).copied());
        let head = head.filter(|head| head.rule == Rule::lambda_head);
        let plain = run.filter(|run| run.rule == Rule::expression).zip(head);
        let plain = plain.map(|(run, head)| (run, Span::at(head.end() - 1, 1)));
        if let Some((run, colon)) = plain.or_else(|| self.leading_cover()) {
            self.complain(|reader| repairs::header_colon(reader.source, colon));
            self.findings.doubt(run.span);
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
        let await_word = self.take(statement, Rule::await_word);
        let first = self.header_pattern(statement);
        let header = self.next();
        let has_second = self
            .peek(header)
            .is_some_and(|next| matches!(next.rule, Rule::name | Rule::list | Rule::object));
        if header.rule == Rule::source {
            let (key, item) = match has_second {
                true => (Some(self.lone_name(first, statement)), self.header_pattern(header)),
                false => (None, first),
            };
            let source = self.header_value();
            let body = self.body_of(statement, Keyword::For);
            let kind =
                if await_word.is_some() { StatementKind::ForAwait } else { StatementKind::ForIn };
            return kind(Box::new(ForIn { key, item, source, body }));
        }
        if let Some(word) = await_word {
            let advice = "a `range` needs no `await`, even if its body waits";
            self.complain(|_| catalogue::malformed(word.span, "for await", advice));
        }
        let variable = self.lone_name(first, statement);
        let only = self.header_value();
        let (start, end) = match self.optional_expression(header) {
            Some(end) => (Some(only), end),
            None => (None, only),
        };
        let step = self.optional_expression(header);
        let body = self.body_of(statement, Keyword::For);
        StatementKind::ForRange(Box::new(ForRange { variable, start, end, step, body }))
    }

    /// A loop's counter or key.
    fn lone_name(&mut self, pattern: Pattern, statement: Match) -> Name {
        if let Pattern::Name(name) = pattern {
            return name;
        }
        let keyword = statement.span.head(Keyword::For.text().len());
        self.complain(|_| {
            catalogue::malformed(keyword, "for", "a counter or a key is a name, and no pattern")
        });
        Name::new("", keyword)
    }

    fn handlers(&mut self, statement: Match) -> Try {
        let body = self.body_of(statement, Keyword::Try);
        let catch = self.clause(statement, Rule::catch_clause).map(|clause| {
            let has_pattern = self
                .peek(clause)
                .is_some_and(|next| !matches!(next.rule, Rule::block | Rule::junk));
            let pattern = has_pattern.then(|| self.header_pattern(clause));
            Catch { pattern, body: self.body_or_empty(clause) }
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
