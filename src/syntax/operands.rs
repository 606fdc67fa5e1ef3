//! Builds operands: names, brackets, prefix operators, lambdas and placeholders.

use super::Rule;
use super::expressions::Level;
use super::matching::Match;
use super::reader::{Nesting, Reader};
use crate::diagnostic::catalogue;
use crate::keywords::{Keyword, PipelineVariable};
use crate::semantic::*;

impl Reader<'_> {
    pub fn operand(&mut self, run: Match) -> Expr {
        let matched = self.next();
        let kind = match matched.rule {
            Rule::name => self.word(matched),
            Rule::string | Rule::number | Rule::regex | Rule::raw_text => {
                ExprKind::Literal(Box::new(self.literal(matched)))
            }
            Rule::template => ExprKind::Template(self.template(matched)),
            Rule::list => ExprKind::List(self.items(matched)),
            Rule::object => ExprKind::Object(self.properties(matched)),
            Rule::placeholder => ExprKind::Placeholder(Box::new(self.placeholder(matched))),
            Rule::group => self.bracketed(matched, Self::expression).kind,
            Rule::prefix | Rule::lambda_head => {
                let read = if matched.rule == Rule::prefix { Self::prefixed } else { Self::lambda };
                return self
                    .nested(Nesting::Operators, matched.span, |reader| read(reader, matched, run));
            }
            _ => {
                self.leave(matched);
                return self.missing(matched);
            }
        };
        Expr::new(kind, matched.span)
    }

    pub fn word(&mut self, word: Match) -> ExprKind {
        let text = self.text(word);
        match Keyword::of(text) {
            Some(Keyword::True) => ExprKind::Literal(Box::new(Literal::Boolean(true))),
            Some(Keyword::False) => ExprKind::Literal(Box::new(Literal::Boolean(false))),
            Some(Keyword::This) => ExprKind::This,
            Some(Keyword::Super) => ExprKind::Super,
            Some(keyword) => {
                // Its `if` or `try` may be the line that made no sense.
                self.line.is_broken |= self.follows_broken_line && Keyword::is_clause(text);
                self.complain(|reader| reader.stray_keyword(word, keyword));
                self.findings.doubt(crate::source::line_around(self.source, word.start()));
                ExprKind::Missing
            }
            None if text.contains('$') && PipelineVariable::of(text).is_none() => {
                self.complain(|_| catalogue::dollar_in_name(word.span, text));
                ExprKind::Missing
            }
            None => ExprKind::Name(Box::new(Name::new(text, word.span))),
        }
    }

    pub fn key(&mut self) -> Key {
        let key = self.next();
        let value = match key.rule {
            Rule::string | Rule::number => self.literal(key),
            _ => Literal::Text(Text::new(self.text(key))),
        };
        Key { value, span: key.span }
    }

    fn properties(&mut self, object: Match) -> ThinVec<Property> {
        self.bracketed(object, |reader| {
            let mut properties = ThinVec::with_capacity(reader.room_for(object) / 2);
            reader.read_properties(object, &mut properties);
            properties
        })
    }

    fn read_properties(&mut self, object: Match, properties: &mut ThinVec<Property>) {
        while let Some(batch) = self.take(object, Rule::property_batch) {
            self.in_batch(batch, '{', |reader, object| reader.read_properties(object, properties));
        }
        while let Some(word) = self.peek(object).filter(|next| next.rule != Rule::unclosed) {
            let key = self.key();
            let value = self.optional_expression(object).unwrap_or_else(|| {
                if word.rule == Rule::name {
                    return Expr::new(self.word(word), word.span);
                }
                self.complain(|_| catalogue::key_without_value(word.span));
                Expr::new(ExprKind::Missing, word.span)
            });
            properties.push(Property { key, value });
        }
    }

    fn placeholder(&mut self, placeholder: Match) -> Placeholder {
        let takes_error = self.text(placeholder).starts_with("%%");
        let (names, is_malformed) = match self.peek(placeholder).map(|next| next.rule) {
            None => (Vec::new(), false),
            Some(Rule::name) => (vec![self.new_name()], takes_error),
            Some(_) => {
                let parameters = self.parameters();
                (parameters.names, parameters.callback.is_some())
            }
        };
        if is_malformed {
            self.complain(|_| catalogue::bad_placeholder(placeholder.span));
        }
        Placeholder { takes_error, names }
    }

    fn prefixed(&mut self, prefix: Match, run: Match) -> Expr {
        let operator = match self.text(prefix) {
            "*" => return self.construction(prefix, run),
            "&" => return self.side_by_side(prefix, run),
            text => UnaryOperator::written(text),
        };
        let level = if operator == Some(UnaryOperator::Not) { Level::Owns } else { Level::Call };
        let operand = self.operation(run, level);
        let span = prefix.span.to(operand.span);
        match operator {
            Some(operator) => Expr::prefixed(operator, span, operand),
            None => Expr::new(ExprKind::Await(Box::new(operand)), span),
        }
    }

    /// `*` reaches to the first argument list.
    fn construction(&mut self, star: Match, run: Match) -> Expr {
        let callee = self.operation(run, Level::Member);
        let list = self.take(run, Rule::call);
        let span = star.span.to(list.map_or(callee.span, |list| list.span));
        let arguments = list.map(|list| self.arguments(list)).unwrap_or_default();
        let call = Call { callee, arguments, constructs: true, mark: star.span };
        Expr::new(ExprKind::Call(Box::new(call)), span)
    }

    fn side_by_side(&mut self, ampersand: Match, run: Match) -> Expr {
        let literal = self.operand(run);
        let node = match literal.kind {
            ExprKind::Object(properties) => {
                let entries = properties.into_iter().map(|property| (property.key, property.value));
                let (keys, items) = entries.unzip();
                SideBySide::new(Some(keys), items)
            }
            ExprKind::List(items) => SideBySide::new(None, items.into()),
            _ => return literal,
        };
        Expr::new(ExprKind::SideBySide(Box::new(node)), ampersand.span.to(literal.span))
    }

    fn lambda(&mut self, head: Match, run: Match) -> Expr {
        let parameters = self.parameters();
        let is_doubtful = self.line.is_broken;
        let body = self.block_after(head, run).unwrap_or_else(|| {
            let value = self.operation(run, Level::Pipeline);
            let span = value.span;
            Block::reaching(vec![Statement::new(StatementKind::Return(Some(value)), span)], span)
        });
        let span = head.span.to(body.extent);
        let function = Function { is_doubtful, ..parameters.with_body(body) };
        Expr::new(ExprKind::Lambda(Box::new(function)), span)
    }
}
