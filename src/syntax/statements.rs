//! Builds blocks, simple statements and control flow.

use super::Rule;
use super::reader::{Nesting, Node, Reader};
use crate::diagnostic::{Fallible, catalogue};
use crate::semantic::{Arm, Assignment, BinaryOperator, Block, Catch, Definition, Expr, ExprKind, ForIn, ForRange, If};
use crate::semantic::{Pattern, Statement, StatementKind, Try, Unary, UnaryOperator, While};
use crate::source::Span;

impl Reader<'_> {
    pub fn block(&mut self, node: Node) -> Fallible<Block> {
        let mut statements = Vec::with_capacity(self.children(node));
        self.each_line(node, |reader| reader.statement(node).map(|statement| statements.push(statement)))?;
        Ok(Block::new(statements))
    }

    pub fn each_line(&mut self, block: Node, mut read: impl FnMut(&mut Self) -> Fallible<()>) -> Fallible<()> {
        self.nested(Nesting::Blocks, block, |reader| {
            while reader.peek(block).is_some() {
                read(reader)?;
                reader.end_of_line(block)?;
            }
            Ok(())
        })
    }

    /// The block under a header, or an empty one.
    pub fn optional_body(&mut self, header: Node) -> Fallible<Block> {
        self.end_of_line(header)?;
        self.take(header, Rule::block).map_or(Ok(Block::default()), |block| self.block(block))
    }

    fn body(&mut self, header: Node, keyword: Span) -> Fallible<Block> {
        let body = self.optional_body(header)?;
        if body.statements.is_empty() {
            return Err(self.empty_body(keyword));
        }
        Ok(body)
    }

    pub fn statement(&mut self, parent: Node) -> Fallible<Statement> {
        let node = self.next();
        let kind = match node.rule {
            Rule::simple_statement => return self.simple_statement(node),
            Rule::if_statement => StatementKind::If(Box::new(self.branches(node)?)),
            Rule::while_statement => {
                let condition = self.condition()?;
                StatementKind::While(Box::new(While::new(condition, self.body(node, node.span.head("while".len()))?)))
            }
            Rule::for_statement => self.for_statement(node)?,
            Rule::try_statement => StatementKind::Try(Box::new(self.handlers(node)?)),
            Rule::jump if self.text(node) == "break" => StatementKind::Break,
            Rule::jump => StatementKind::Continue,
            Rule::return_statement => StatementKind::Return(self.optional_expression(node)?),
            Rule::throw_statement => StatementKind::Throw(self.expression()?),
            Rule::delete_statement => StatementKind::Delete(self.expression()?),
            Rule::bad_indent => return Err(self.bad_indentation(node.span)),
            Rule::junk => return Err(self.unexpected(node.span.start as usize, parent)),
            _ => self.declaration(node, false)?,
        };
        Ok(Statement::new(kind, node.span))
    }

    fn simple_statement(&mut self, parent: Node) -> Fallible<Statement> {
        let start = self.peek(parent).map_or_else(Span::default, |node| node.span);
        if let Some(problem) = self.increment(start) {
            return Err(problem);
        }
        let left = self.expression()?;
        let Some(sign) = self.take(parent, Rule::assign) else {
            let is_tick = &self.source[left.span.range()] == "%";
            return Ok(Statement::new(
                if is_tick { StatementKind::Tick } else { StatementKind::Expression(left) },
                start,
            ));
        };
        let operator = match self.text(sign) {
            ":" if !matches!(left.kind, ExprKind::Member(_) | ExprKind::Index(_)) => {
                let (pattern, value) = (pattern(left)?, self.expression()?);
                let span = start.to(value.span);
                return Ok(Statement::new(StatementKind::Definition(Box::new(Definition { pattern, value })), span));
            }
            "+=" => Some(BinaryOperator::Add),
            "-=" => Some(BinaryOperator::Subtract),
            "*=" => Some(BinaryOperator::Multiply),
            "/=" => Some(BinaryOperator::Divide),
            "%=" => Some(BinaryOperator::Remainder),
            _ => None,
        };
        let value = self.expression()?;
        let span = start.to(value.span);
        Ok(Statement::new(StatementKind::Assignment(Box::new(Assignment { target: left, operator, value })), span))
    }

    /// `if (a):` reads as a lambda, but the colon is the mistake.
    fn condition(&mut self) -> Fallible<Expr> {
        let condition = self.expression()?;
        if let (ExprKind::Lambda(_), Some(colon)) = (&condition.kind, self.source[condition.span.range()].find(':')) {
            let at = condition.span.start as usize + colon;
            return Err(catalogue::header_colon(Span::new(at, at + 1)));
        }
        Ok(condition)
    }

    fn branches(&mut self, node: Node) -> Fallible<If> {
        let mut arms = Vec::with_capacity(1);
        while let Some(word) = self.take(node, Rule::if_word).or_else(|| self.take(node, Rule::elif_word)) {
            let mut condition = self.condition()?;
            if self.text(word).ends_with("not") {
                let span = condition.span;
                condition = Expr::new(
                    ExprKind::Unary(Box::new(Unary { operator: UnaryOperator::Not, operand: condition })),
                    span,
                );
            }
            arms.push(Arm { condition, body: self.body(node, word.span)? });
        }
        let otherwise =
            self.take(node, Rule::else_clause).map(|clause| self.body(clause, clause.span.head("else".len())));
        Ok(If { arms, otherwise: otherwise.transpose()? })
    }

    fn for_statement(&mut self, node: Node) -> Fallible<StatementKind> {
        let (first, header, keyword) = (self.new_name()?, self.next(), node.span.head("for".len()));
        if header.rule == Rule::source {
            let (key, item) =
                if self.is_next(header, Rule::name) { (Some(first), self.new_name()?) } else { (None, first) };
            let source = self.condition()?;
            return Ok(StatementKind::ForIn(Box::new(ForIn { key, item, source, body: self.body(node, keyword)? })));
        }
        let only = self.condition()?;
        let (start, end) = match self.optional_expression(header)? {
            Some(end) => (Some(only), end),
            None => (None, only),
        };
        let step = self.optional_expression(header)?;
        Ok(StatementKind::ForRange(Box::new(ForRange {
            variable: first,
            start,
            end,
            step,
            body: self.body(node, keyword)?,
        })))
    }

    fn handlers(&mut self, node: Node) -> Fallible<Try> {
        let mut handlers = Try { body: self.body(node, node.span.head("try".len()))?, catch: None, finally: None };
        if let Some(clause) = self.take(node, Rule::catch_clause) {
            let name = self.is_next(clause, Rule::name).then(|| self.new_name()).transpose()?;
            handlers.catch = Some(Catch { name, body: self.optional_body(clause)? });
        }
        if let Some(clause) = self.take(node, Rule::finally_clause) {
            handlers.finally = Some(self.body(clause, clause.span.head("finally".len()))?);
        }
        Ok(handlers)
    }
}

/// The left side of a definition is parsed as an expression, so that nothing is parsed twice.
fn pattern(left: Expr) -> Fallible<Pattern> {
    Ok(match left.kind {
        ExprKind::Name(name) if name.text.starts_with('$') => {
            return Err(catalogue::dollar_in_name(name.span, &name.text));
        }
        ExprKind::Name(name) => Pattern::Name(*name),
        ExprKind::List(items) => Pattern::List(items.into_iter().map(pattern).collect::<Fallible<_>>()?),
        ExprKind::Object(entries) => Pattern::Object(
            entries.into_iter().map(|entry| Ok((entry.key, pattern(entry.value)?))).collect::<Fallible<_>>()?,
        ),
        _ => return Err(catalogue::bad_target(left.span, ":", "a name, a pattern or a property on its left")),
    })
}
