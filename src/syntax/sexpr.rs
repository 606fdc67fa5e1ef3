//! The second front end: S-expressions, onto the same semantic nodes.

use super::Rule;
use super::reader::{Node, Reader};
use crate::diagnostic::{Fallible, Problem, catalogue};
use crate::limits::MAX_DIAGNOSTICS;
use crate::semantic::{
    Block, Call, Expr, ExprKind, Member, Name, Placeholder, Statement, StatementKind, ThinVec, Unary, UnaryOperator,
};

pub(super) fn parse(text: &str) -> Result<Block, Vec<Problem>> {
    let (mut reader, mut offset) = (Reader::new(text), 0);
    let (mut statements, mut problems) = (Vec::new(), Vec::new());
    while offset < text.len() && problems.len() <= MAX_DIAGNOSTICS {
        let whole = reader.run(Rule::sexpr_top_level, offset).map_err(|problem| vec![*problem])?;
        offset = whole.span.end as usize;
        match reader.peek(whole).map(|first| (first.span, reader.sexpr(whole))) {
            None => {}
            Some((span, Ok(value))) => statements.push(Statement::new(StatementKind::Expression(value), span)),
            Some((_, Err(problem))) => {
                offset = if problem.spoils_the_rest() { text.len() } else { offset };
                problems.push(*problem);
            }
        }
    }
    if problems.is_empty() { Ok(Block::new(statements)) } else { Err(problems) }
}

impl Reader<'_> {
    fn sexpr(&mut self, parent: Node) -> Fallible<Expr> {
        if self.is_next(parent, Rule::string) || self.is_next(parent, Rule::number) {
            return self.operand(parent);
        }
        let node = self.next();
        let kind = match node.rule {
            Rule::form => self.form(node)?,
            Rule::dotted => return self.dotted(node),
            Rule::callback => ExprKind::Placeholder(Box::new(Placeholder { takes_error: true, names: Vec::new() })),
            Rule::negative => {
                ExprKind::Unary(Box::new(Unary { operator: UnaryOperator::Negate, operand: self.operand(node)? }))
            }
            _ if self.text(node) == ")" => return Err(catalogue::stray_closer(node.span, ")")),
            _ => {
                let unclosed =
                    self.text(node).starts_with(['"', '\'']).then(|| self.missing_value(node.span.start as usize));
                return Err(unclosed.unwrap_or_else(|| catalogue::bad_atom(node.span, self.text(node))));
            }
        };
        Ok(Expr::new(kind, node.span))
    }

    fn form(&mut self, node: Node) -> Fallible<ExprKind> {
        let mut arguments: ThinVec<_> = self.bracketed(node, |reader| {
            std::iter::from_fn(|| {
                reader.peek(node).filter(|next| next.rule != Rule::unclosed).map(|_| reader.sexpr(node))
            })
            .collect()
        })?;
        if arguments.first().is_none_or(|callee| matches!(callee.kind, ExprKind::Literal(_) | ExprKind::Unary(_))) {
            return Err(catalogue::no_callee(node.span));
        }
        Ok(ExprKind::Call(Box::new(Call {
            callee: arguments.remove(0),
            arguments,
            constructs: false,
            mark: node.span.head(1),
        })))
    }

    fn dotted(&mut self, node: Node) -> Fallible<Expr> {
        let first = self.next();
        let kind = match self.text(first) {
            // Only the dialect reserves these.
            word @ ("ifnot" | "elif" | "func" | "ctor" | "extern" | "include" | "owns") => {
                ExprKind::Name(Box::new(Name::new(word, first.span)))
            }
            word => self.word(first).map_err(|problem| {
                if word.contains('$') { problem } else { catalogue::keyword_as_name(first.span, word) }
            })?,
        };
        let mut value = Expr::new(kind, first.span);
        for length in 1.. {
            let Some(step) = self.take(node, Rule::name) else { break };
            let object =
                if length % super::expressions::TALLEST == 0 { super::expressions::into_stages(value) } else { value };
            let member = Member { object, name: self.text(step).into(), name_span: step.span };
            value = Expr::new(ExprKind::Member(Box::new(member)), first.span.to(step.span));
        }
        Ok(value)
    }
}
