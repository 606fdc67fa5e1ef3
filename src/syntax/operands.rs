//! Builds operands: names, brackets, prefix operators, lambdas and placeholders.

use super::Rule;
use super::expressions::Level;
use super::reader::{Nesting, Node, Reader};
use crate::diagnostic::{Fallible, catalogue};
use crate::names::is_keyword;
use crate::semantic::{Block, Call, Expr, ExprKind, Key, Literal, Name, Placeholder, Property, Statement};
use crate::semantic::{StatementKind, Text, ThinVec, Together, Unary, UnaryOperator};

impl Reader<'_> {
    pub fn operand(&mut self, run: Node) -> Fallible<Expr> {
        let node = self.next();
        let kind = match node.rule {
            Rule::name | Rule::variable => self.word(node)?,
            Rule::string | Rule::number | Rule::regex | Rule::raw_text => {
                ExprKind::Literal(Box::new(self.literal(node)?))
            }
            Rule::template => ExprKind::Template(self.template(node)?),
            Rule::list => ExprKind::List(self.items(node)?),
            Rule::object => ExprKind::Object(self.properties(node)?),
            Rule::placeholder => ExprKind::Placeholder(Box::new(self.placeholder(node)?)),
            Rule::group => self.bracketed(node, Self::expression)?.kind,
            Rule::prefix => return self.nested(Nesting::Operators, node, |reader| reader.prefixed(node, run)),
            Rule::lambda_head => return self.nested(Nesting::Operators, node, |reader| reader.lambda(node, run)),
            _ => return Err(self.missing_value(node.span.start as usize)),
        };
        Ok(Expr::new(kind, node.span))
    }

    pub fn word(&self, node: Node) -> Fallible<ExprKind> {
        let text = self.text(node);
        if is_keyword(text) {
            return match text {
                "true" | "false" => Ok(ExprKind::Literal(Box::new(Literal::Boolean(text == "true")))),
                "this" => Ok(ExprKind::This),
                "super" => Ok(ExprKind::Super),
                _ => Err(self.stray_keyword(node)),
            };
        }
        if text.bytes().any(|byte| byte == b'$')
            && !matches!(text, "$" | "$i" | "$k" | "$r" | "$element" | "$index" | "$key" | "$result")
        {
            return Err(catalogue::dollar_in_name(node.span, text));
        }
        Ok(ExprKind::Name(Box::new(Name::new(text, node.span))))
    }

    pub fn key(&mut self) -> Fallible<Key> {
        let node = self.next();
        let value =
            if node.rule == Rule::name { Literal::Text(Text::new(self.text(node))) } else { self.literal(node)? };
        Ok(Key { value, span: node.span })
    }

    fn properties(&mut self, node: Node) -> Fallible<ThinVec<Property>> {
        self.bracketed(node, |reader| {
            let mut properties = ThinVec::with_capacity(reader.children(node) / 2);
            while let Some(word) = reader.peek(node).filter(|next| next.rule != Rule::unclosed) {
                let key = reader.key()?;
                let value = match reader.optional_expression(node)? {
                    Some(value) => value,
                    None if reader.is_next(node, Rule::unclosed) => break,
                    None if word.rule == Rule::name => Expr::new(reader.word(word)?, word.span),
                    None => return Err(catalogue::key_without_value(word.span)),
                };
                properties.push(Property { key, value });
            }
            Ok(properties)
        })
    }

    fn placeholder(&mut self, node: Node) -> Fallible<Placeholder> {
        let takes_error = self.text(node).starts_with("%%");
        let names = match self.peek(node).map(|next| next.rule) {
            None => Some(Vec::new()),
            Some(Rule::name) if takes_error => None,
            Some(Rule::name) => Some(vec![self.new_name()?]),
            Some(_) => Some(self.parameters()?)
                .filter(|parameters| parameters.callback.is_none())
                .map(|parameters| parameters.names),
        };
        Ok(Placeholder { takes_error, names: names.ok_or_else(|| catalogue::bad_placeholder(node.span))? })
    }

    fn prefixed(&mut self, node: Node, run: Node) -> Fallible<Expr> {
        let operator = match self.text(node) {
            "*" => return self.construction(node, run),
            "&" => return self.together(node, run),
            "!" => Some(UnaryOperator::Not),
            "-" => Some(UnaryOperator::Negate),
            "+" => Some(UnaryOperator::Plus),
            "~" => Some(UnaryOperator::BitNot),
            "typeof" => Some(UnaryOperator::TypeOf),
            _ => None,
        };
        let operand =
            self.operation(run, if operator == Some(UnaryOperator::Not) { Level::Owns } else { Level::Call })?;
        let span = node.span.to(operand.span);
        let kind = match operator {
            Some(operator) => ExprKind::Unary(Box::new(Unary { operator, operand })),
            None => ExprKind::Await(Box::new(operand)),
        };
        Ok(Expr::new(kind, span))
    }

    /// `*` reaches to the first argument list.
    fn construction(&mut self, star: Node, run: Node) -> Fallible<Expr> {
        let callee = self.operation(run, Level::Member)?;
        let (end, arguments) = match self.take(run, Rule::call) {
            Some(call) => (call.span, self.items(call)?),
            None => (callee.span, ThinVec::new()),
        };
        Ok(Expr::new(
            ExprKind::Call(Box::new(Call { callee, arguments, constructs: true, mark: star.span })),
            star.span.to(end),
        ))
    }

    fn together(&mut self, ampersand: Node, run: Node) -> Fallible<Expr> {
        let literal = self.operand(run)?;
        let together = match literal.kind {
            ExprKind::Object(properties) => {
                let (keys, items) = properties.into_iter().map(|property| (property.key, property.value)).unzip();
                Together::new(Some(keys), items)
            }
            ExprKind::List(items) => Together::new(None, items.into()),
            _ => unreachable!("the grammar puts a bracket after a prefix `&`"),
        };
        Ok(Expr::new(ExprKind::Together(Box::new(together)), ampersand.span.to(literal.span)))
    }

    fn lambda(&mut self, head: Node, run: Node) -> Fallible<Expr> {
        let parameters = self.parameters()?;
        let (end, body) = match self.take(run, Rule::block) {
            Some(block) => (block.span, self.block(block)?),
            None if self.ends_line(head.span) => return Err(self.empty_body(head.span)),
            None => {
                let value = self.operation(run, Level::Pipeline)?;
                let span = value.span;
                (span, Block::new(vec![Statement::new(StatementKind::Return(Some(value)), span)]))
            }
        };
        Ok(Expr::new(ExprKind::Lambda(Box::new(parameters.with_body(body))), head.span.to(end)))
    }
}
