//! Applies precedence to the flat run of operands and operators that the grammar gives.

use super::Rule;
use super::reader::{Nesting, Node, Reader};
use crate::diagnostic::{Fallible, catalogue, habits};
use crate::semantic::{Binary, BinaryOperator, Call, Conditional, Expr, ExprKind, Index, Member, Pipeline};
use crate::semantic::{PipelineBody, PipelineKind, Slice, ThinVec};
use crate::source::Span;

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Pipeline,
    Conditional,
    Or,
    And,
    Owns,
    Comparison,
    Bits,
    Sum,
    Product,
    Call,
    Member,
}

/// A chain that makes the tree taller than this is cut into stages.
pub(super) const TALLEST: u32 = 100;

/// The operator, its level, and the level of its right operand.
fn binary_operator(text: &str) -> Option<(BinaryOperator, Level, Level)> {
    use BinaryOperator::*;
    let operator = match text {
        "||" => return Some((Or, Level::Or, Level::And)),
        "&&" => return Some((And, Level::And, Level::Owns)),
        "owns" => Owns,
        "instanceof" => InstanceOf,
        "=" => Equal,
        "!=" => NotEqual,
        "<" => Less,
        "<=" => LessOrEqual,
        ">" => Greater,
        ">=" => GreaterOrEqual,
        "<<" => ShiftLeft,
        ">>" => ShiftRight,
        ">>>" => ShiftRightUnsigned,
        "&" => BitAnd,
        "|" => BitOr,
        "^" => BitXor,
        "+" => Add,
        "-" => Subtract,
        "++" => Concat,
        "*" => Multiply,
        "/" => Divide,
        "%" => Remainder,
        _ => return None,
    };
    Some(match operator {
        Owns | InstanceOf => (operator, Level::Owns, Level::Comparison),
        Add | Subtract | Concat => (operator, Level::Sum, Level::Product),
        Multiply | Divide | Remainder => (operator, Level::Product, Level::Call),
        _ if operator.compares() => (operator, Level::Comparison, Level::Bits),
        _ => (operator, Level::Bits, Level::Sum),
    })
}

impl Reader<'_> {
    pub fn expression(&mut self) -> Fallible<Expr> {
        let node = self.next();
        if node.rule == Rule::missing {
            return Err(self.missing_value(node.span.start as usize));
        }
        self.operation(node, Level::Pipeline)
    }

    pub fn optional_expression(&mut self, parent: Node) -> Fallible<Option<Expr>> {
        let is_there = self.peek(parent).is_some_and(|next| matches!(next.rule, Rule::expression | Rule::missing));
        is_there.then(|| self.expression()).transpose()
    }

    /// The expressions in a call's or a list's brackets.
    pub fn items(&mut self, node: Node) -> Fallible<ThinVec<Expr>> {
        self.bracketed(node, |reader| {
            let mut items = ThinVec::with_capacity(reader.children(node));
            while reader.is_next(node, Rule::expression) {
                items.push(reader.expression()?);
            }
            Ok(items)
        })
    }

    /// An operand, with every following operator of `run` that is no looser than `loosest`.
    pub fn operation(&mut self, run: Node, loosest: Level) -> Fallible<Expr> {
        let mut tallest = std::mem::take(&mut self.height);
        let start = self.peek(run).unwrap_or(run).span;
        let mut left = self.operand(run)?;
        while let Some(node) = self.peek(run).filter(|&node| self.level(node) >= loosest) {
            let keeps_receiver =
                node.rule == Rule::call && matches!(left.kind, ExprKind::Member(_) | ExprKind::Index(_));
            if self.height > TALLEST && !keeps_receiver {
                tallest = tallest.max(std::mem::take(&mut self.height));
                left = into_stages(left);
            }
            self.next();
            let (kind, end) = self.apply(left, node, run)?;
            left = Expr::new(kind, start.to(end));
            self.height += 1;
        }
        self.height = tallest.max(self.height + 1);
        Ok(left)
    }

    fn level(&self, node: Node) -> Level {
        match node.rule {
            Rule::member | Rule::index => Level::Member,
            Rule::call => Level::Call,
            Rule::condition => Level::Conditional,
            _ => binary_operator(self.text(node)).map_or(Level::Pipeline, |(_, level, _)| level),
        }
    }

    /// What the operator or suffix `node` makes of `left`, and where that ends.
    fn apply(&mut self, left: Expr, node: Node, run: Node) -> Fallible<(ExprKind, Span)> {
        let kind = match node.rule {
            Rule::member => {
                let name_span = self.member_name(node);
                ExprKind::Member(Box::new(Member {
                    object: left,
                    name: self.source[name_span.range()].into(),
                    name_span,
                }))
            }
            Rule::call => {
                let arguments = self.items(node)?;
                ExprKind::Call(Box::new(Call { callee: left, arguments, constructs: false, mark: node.span.head(1) }))
            }
            Rule::index => self.lookup(left, node)?,
            Rule::condition => {
                return self.nested(Nesting::Operators, node, |reader| reader.conditional(left, node, run));
            }
            _ => {
                let Some((operator, _, tighter)) = binary_operator(self.text(node)) else {
                    return self.pipeline(left, node, run);
                };
                if operator == BinaryOperator::Multiply && self.source[node.span.end as usize..].starts_with('*') {
                    return Err(catalogue::habit(node.span.head(2), habits::POWER.0, habits::POWER.1));
                }
                let right = self.operation(run, tighter)?;
                let end = right.span;
                return Ok((
                    ExprKind::Binary(Box::new(Binary { operator, operator_span: node.span, left, right })),
                    end,
                ));
            }
        };
        Ok((kind, node.span))
    }

    /// Blanks and comments may stand between the dot and the name.
    pub fn member_name(&self, member: Node) -> Span {
        let before = self.text(member).bytes().rposition(|byte| matches!(byte, b'.' | b' ' | b'\t' | b'\n'));
        Span { start: member.span.start + before.unwrap_or_default() as u32 + 1, end: member.span.end }
    }

    fn lookup(&mut self, object: Expr, node: Node) -> Fallible<ExprKind> {
        let (mut bounds, mut commas) = ([None, None, None], 0);
        self.bracketed(node, |reader| {
            bounds[0] = reader.optional_expression(node)?;
            while reader.take(node, Rule::comma).is_some() {
                commas += 1;
                bounds[commas] = reader.optional_expression(node)?;
            }
            Ok(())
        })?;
        if commas > 0 {
            return Ok(ExprKind::Slice(Box::new(Slice { object, bounds, brackets: node.span })));
        }
        let key = bounds[0].take().ok_or_else(|| self.missing_value(node.span.end as usize - 1))?;
        Ok(ExprKind::Index(Box::new(Index { object, key, brackets: node.span })))
    }

    fn conditional(&mut self, then: Expr, node: Node, run: Node) -> Fallible<(ExprKind, Span)> {
        let condition = self.bracketed(node, Self::expression)?;
        let otherwise = self.operation(run, Level::Conditional)?;
        let end = otherwise.span;
        Ok((ExprKind::Conditional(Box::new(Conditional { condition, then, otherwise })), end))
    }

    fn pipeline(&mut self, source: Expr, mut node: Node, run: Node) -> Fallible<(ExprKind, Span)> {
        let kind = match self.text(node) {
            "|:" => PipelineKind::Map,
            "|?" => PipelineKind::Filter,
            "|&" => PipelineKind::FanOut { limit: None },
            _ => {
                let limit = Some(self.operation(run, Level::Conditional)?);
                let pipe = self.take(run, Rule::pipe).filter(|&pipe| self.text(pipe) == "|&");
                node = pipe.ok_or_else(|| catalogue::limit_without_fan_out(node.span))?;
                PipelineKind::FanOut { limit }
            }
        };
        let (end, body) = match self.take(run, Rule::block) {
            Some(block) => (block.span, PipelineBody::Block(self.block(block)?)),
            None if self.is_next(run, Rule::missing) && self.ends_line(node.span) => {
                return Err(self.empty_body(node.span));
            }
            None => self.operation(run, Level::Conditional).map(|body| (body.span, PipelineBody::Expression(body)))?,
        };
        Ok((ExprKind::Pipeline(Box::new(Pipeline::new(source, kind, node.span, body))), end))
    }

    pub fn ends_line(&self, span: Span) -> bool {
        self.source[span.end as usize..].trim_start_matches([' ', '\t']).starts_with(['\n', '#'])
    }
}

/// Makes `chain` the last of a list of stages, adding to the list that it starts with if there is one.
pub(super) fn into_stages(mut chain: Expr) -> Expr {
    let span = chain.span;
    let mut stages = take_first_stages(&mut chain);
    stages.push(chain);
    Expr::new(ExprKind::Stages(stages), span)
}

fn take_first_stages(chain: &mut Expr) -> ThinVec<Expr> {
    take_first_stages(match &mut chain.kind {
        ExprKind::Stages(stages) => {
            let stages = std::mem::take(stages);
            chain.kind = ExprKind::Carried;
            return stages;
        }
        ExprKind::Binary(binary) => &mut binary.left,
        ExprKind::Member(member) => &mut member.object,
        ExprKind::Index(index) => &mut index.object,
        ExprKind::Slice(slice) => &mut slice.object,
        ExprKind::Call(call) => &mut call.callee,
        ExprKind::Pipeline(pipeline) => &mut pipeline.source,
        _ => return ThinVec::new(),
    })
}
