//! Applies precedence to the flat run of operands and operators that the grammar gives.

use super::Rule;
use super::matcher::Match;
use super::reader::{Nesting, Reader};
use crate::diagnostic::catalogue;
use crate::keywords::WITHIN;
use crate::semantic::*;
use crate::source::{BLANKS, Span};

/// Loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Assignment,
    Pipeline,
    Within,
    Conditional,
    Or,
    And,
    Owns,
    Comparison,
    Bits,
    Sum,
    Product,
    Power,
    Call,
    Member,
}

/// The level of an operator, and that of its right operand.
fn levels(operator: BinaryOperator) -> (Level, Level) {
    use BinaryOperator::*;
    match operator {
        Or | Nullish => (Level::Or, Level::And),
        And => (Level::And, Level::Owns),
        Owns | InstanceOf => (Level::Owns, Level::Comparison),
        Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => {
            (Level::Comparison, Level::Bits)
        }
        ShiftLeft | ShiftRight | ShiftRightUnsigned | BitAnd | BitOr | BitXor => {
            (Level::Bits, Level::Sum)
        }
        Add | Subtract | Concat => (Level::Sum, Level::Product),
        Multiply | Divide | Remainder => (Level::Product, Level::Power),
        Power => (Level::Power, Level::Power),
    }
}

/// What an operator or a suffix makes of its left side, and where that ends.
type Applied = (ExprKind, Span);

impl Reader<'_> {
    pub fn expression(&mut self) -> Expr {
        let run = self.next();
        if run.rule == Rule::missing {
            return self.missing(run);
        }
        self.whole_run(run)
    }

    /// What is left of `run`.
    pub fn whole_run(&mut self, run: Match) -> Expr {
        let value = self.value_or_assignment(run);
        if let Some(sign) = self.peek(run) {
            self.complain(|_| catalogue::assignment_as_value(sign.span));
            self.findings.doubt(run.span);
            self.leave(run);
        }
        value
    }

    pub fn value_or_assignment(&mut self, run: Match) -> Expr {
        let target = self.operation(run, Level::Pipeline);
        let Some(sign) = self.take(run, Rule::assign) else { return target };
        let operator = BinaryOperator::written(self.text(sign).trim_end_matches('='));
        let value = self.operation(run, Level::Pipeline);
        let span = target.span.to(value.span);
        Expr::new(ExprKind::Assigning(Box::new(Assignment { target, operator, value })), span)
    }

    pub fn missing(&mut self, place: Match) -> Expr {
        self.complain(|reader| reader.missing_value(place.start()));
        Expr::new(ExprKind::Missing, place.span)
    }

    pub fn optional_expression(&mut self, parent: Match) -> Option<Expr> {
        let next = self.peek(parent)?;
        matches!(next.rule, Rule::expression | Rule::missing).then(|| self.expression())
    }

    pub fn arguments(&mut self, call: Match) -> ThinVec<Expr> {
        self.check_argument_count(call);
        self.items(call)
    }

    /// The expressions in a call's or a list's brackets.
    pub fn items(&mut self, bracket: Match) -> ThinVec<Expr> {
        self.bracketed(bracket, |reader| {
            let mut items = ThinVec::with_capacity(reader.room_for(bracket));
            reader.read_items(bracket, &mut items);
            items
        })
    }

    /// How many items the bracket holds at most. Growing a long list would take twice its memory.
    pub fn room_for(&self, bracket: Match) -> usize {
        const BATCH: usize = 64;
        let first = self.peek(bracket).map(|first| first.rule);
        let has_batches = matches!(first, Some(Rule::item_batch | Rule::property_batch));
        self.children(bracket) * if has_batches { BATCH } else { 1 }
    }

    fn read_items(&mut self, bracket: Match, items: &mut ThinVec<Expr>) {
        while self.is_next(bracket, Rule::expression) {
            items.push(self.expression());
        }
        while let Some(batch) = self.take(bracket, Rule::item_batch) {
            self.in_batch(batch, '[', |reader, list| reader.read_items(list, items));
        }
    }

    /// An operand, with every following operator of `run` that is no looser than `loosest`.
    pub fn operation(&mut self, run: Match, loosest: Level) -> Expr {
        let mut tallest = std::mem::take(&mut self.height);
        let start = self.peek(run).unwrap_or(run).span;
        let mut left = self.operand(run);
        let mut is_in_chain = false;
        while let Some(next) = self.peek(run).filter(|&next| self.level(next) >= loosest) {
            if is_in_chain && self.level(next) < Level::Call {
                left = left.wrapped(ExprKind::Chain);
                is_in_chain = false;
            }
            is_in_chain |= next.rule == Rule::optional;
            let may_call_method = || {
                matches!(next.rule, Rule::call | Rule::template | Rule::optional)
                    && left.unchained().receiver().is_some()
            };
            if self.height > Stages::TALLEST && !may_call_method() {
                tallest = tallest.max(std::mem::take(&mut self.height));
                left = left.into_stages();
            }
            self.next();
            let (kind, end) = match self.binary_operator(next) {
                Some(operator) => self.binary(left, operator, next, run),
                None => self.apply(left, next, run),
            };
            left = Expr::new(kind, start.to(end));
            self.height += 1;
        }
        self.height = tallest.max(self.height + 1);
        if is_in_chain { left.wrapped(ExprKind::Chain) } else { left }
    }

    fn level(&self, matched: Match) -> Level {
        match matched.rule {
            Rule::member | Rule::index | Rule::optional | Rule::template => Level::Member,
            Rule::assign => Level::Assignment,
            Rule::call => Level::Call,
            Rule::condition => Level::Conditional,
            _ => match BinaryOperator::written(self.text(matched)) {
                Some(operator) => levels(operator).0,
                None if self.text(matched) == WITHIN => Level::Within,
                None => Level::Pipeline,
            },
        }
    }

    /// Operators nest deepest, so for WebAssembly's stack the rest is kept out of their frame.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn apply(&mut self, left: Expr, tail: Match, run: Match) -> Applied {
        match tail.rule {
            Rule::member => {
                let name_span = self.member_name(tail);
                let name = self.source[name_span.range()].into();
                (ExprKind::Member(Box::new(Member { object: left, name, name_span })), tail.span)
            }
            Rule::call => {
                let arguments = self.arguments(tail);
                let call =
                    Call { callee: left, arguments, constructs: false, mark: tail.span.head(1) };
                (ExprKind::Call(Box::new(call)), tail.span)
            }
            Rule::template => {
                let arguments = self.tag_arguments(tail);
                let call =
                    Call { callee: left, arguments, constructs: false, mark: tail.span.head(1) };
                (ExprKind::Call(Box::new(call)), tail.span)
            }
            Rule::optional => (ExprKind::Optional(Box::new(left)), tail.span),
            Rule::index => (self.lookup(left, tail), tail.span),
            Rule::condition => self.nested(Nesting::Operators, tail.span, |reader| {
                reader.conditional(left, tail, run)
            }),
            _ if self.text(tail) == WITHIN => self.bounded(left, tail, run),
            _ => self.pipeline(left, tail, run),
        }
    }

    fn binary_operator(&self, sign: Match) -> Option<BinaryOperator> {
        if sign.rule == Rule::operator { BinaryOperator::written(self.text(sign)) } else { None }
    }

    fn binary(&mut self, left: Expr, operator: BinaryOperator, sign: Match, run: Match) -> Applied {
        let read = |reader: &mut Self| reader.operation(run, levels(operator).1);
        // Only `**` nests to the right.
        let right = match operator {
            BinaryOperator::Power => self.nested(Nesting::Operators, sign.span, read),
            _ => read(self),
        };
        if matches!(operator, BinaryOperator::Power | BinaryOperator::Nullish | BinaryOperator::Or)
        {
            self.check_grouping(operator, sign.span, [&left, &right]);
        }
        let end = right.span;
        let binary = Binary { operator, operator_span: sign.span, left, right };
        (ExprKind::Binary(Box::new(binary)), end)
    }

    /// As in JavaScript, `-a ** b` and `a || b ?? c` need parentheses: readers disagree on them.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn check_grouping(&mut self, operator: BinaryOperator, sign: Span, sides: [&Expr; 2]) {
        use BinaryOperator::{And, Nullish, Or, Power};
        if operator == Power {
            let is_prefixed = matches!(sides[0].kind, ExprKind::Unary(_) | ExprKind::Await(_));
            if is_prefixed && !self.source[sides[0].span.range()].starts_with('(') {
                self.complain(|_| {
                    catalogue::needs_parentheses(
                        sign,
                        "a prefix operator before `**`",
                        "`(-a) ** b` or `-(a ** b)`",
                    )
                });
            }
        }
        let is_mixed = |side: &Expr| {
            let ExprKind::Binary(inner) = &side.kind else { return false };
            let is_bare = inner.left.span.start == side.span.start;
            is_bare && matches!((operator, inner.operator), (Nullish, Or | And) | (Or, Nullish))
        };
        if sides.into_iter().any(is_mixed) {
            self.complain(|_| {
                catalogue::needs_parentheses(
                    sign,
                    "`??` beside `||` or `&&`",
                    "`(a || b) ?? c` or `a || (b ?? c)`",
                )
            });
        }
    }

    /// Blanks and comments may stand between the dot and the name.
    pub fn member_name(&self, member: Match) -> Span {
        let is_before = |byte| matches!(byte, b'.' | b' ' | b'\t' | b'\n');
        let before = self.text(member).bytes().rposition(is_before).unwrap_or_default();
        Span::new(member.start() + before + 1, member.end())
    }

    fn lookup(&mut self, object: Expr, brackets: Match) -> ExprKind {
        let mut bounds = [None, None, None];
        let mut commas = 0;
        self.bracketed(brackets, |reader| {
            bounds[0] = reader.optional_expression(brackets);
            while reader.take(brackets, Rule::comma).is_some() {
                commas += 1;
                bounds[commas] = reader.optional_expression(brackets);
            }
        });
        if commas > 0 {
            return ExprKind::Slice(Box::new(Slice { object, bounds, brackets: brackets.span }));
        }
        let closer = Match { span: Span::at(brackets.end() - 1, 0), ..brackets };
        let key = bounds[0].take().unwrap_or_else(|| self.missing(closer));
        ExprKind::Index(Box::new(Index { object, key, brackets: brackets.span }))
    }

    fn conditional(&mut self, then: Expr, middle: Match, run: Match) -> Applied {
        let condition = self.bracketed(middle, Self::expression);
        let otherwise = self.operation(run, Level::Conditional);
        let end = otherwise.span;
        (ExprKind::Conditional(Box::new(Conditional { condition, then, otherwise })), end)
    }

    fn pipeline(&mut self, source: Expr, mut sign: Match, run: Match) -> Applied {
        let kind = match self.text(sign) {
            "|:" => PipelineKind::Map,
            "|?" => PipelineKind::Filter,
            "|&" => PipelineKind::FanOut { limit: None },
            _ => {
                let limit = self.operation(run, Level::Conditional);
                let pipe = self.take(run, Rule::pipe);
                if pipe.is_none_or(|pipe| self.text(pipe) != "|&") {
                    self.complain(|_| catalogue::limit_without_fan_out(sign.span));
                }
                let Some(pipe) = pipe else { return (source.kind, limit.span) };
                sign = pipe;
                PipelineKind::FanOut { limit: Some(limit) }
            }
        };
        let (end, body) = match self.block_after(sign, run) {
            Some(block) => (block.extent, PipelineBody::Block(block)),
            None => {
                let body = self.operation(run, Level::Within);
                (body.span, PipelineBody::Expression(body))
            }
        };
        (ExprKind::Pipeline(Box::new(Pipeline::new(source, kind, sign.span, body))), end)
    }

    /// The block that a pipe or a lambda's head opens.
    pub fn block_after(&mut self, head: Match, run: Match) -> Option<Block> {
        if self.is_next(run, Rule::missing) && self.ends_line(head.span) {
            self.complain(|reader| reader.empty_body(head.span));
        }
        self.take(run, Rule::block).map(|block| self.block(block))
    }

    pub fn ends_line(&self, span: Span) -> bool {
        self.source[span.end as usize..].trim_start_matches(BLANKS).starts_with(['\n', '#'])
    }
}
