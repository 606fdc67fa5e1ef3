//! Builds operands: names, brackets, prefix operators, lambdas and placeholders.

use super::Rule;
use super::expressions::Level;
use super::matcher::Match;
use super::reader::{Nesting, Reader};
use crate::diagnostic::catalogue;
use crate::keywords::{Keyword, PipelineVariable, YIELD};
use crate::semantic::*;
use crate::source::next_token;

impl Reader<'_> {
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn operand(&mut self, run: Match) -> Expr {
        let matched = self.next();
        let kind = match matched.rule {
            Rule::name if self.text(matched) == Keyword::Import.text() => {
                return self.import_form(matched, run);
            }
            Rule::name => self.word(matched),
            Rule::string | Rule::number | Rule::regex | Rule::raw_text => {
                ExprKind::Literal(Box::new(self.literal(matched)))
            }
            Rule::template => ExprKind::Template(self.template(matched)),
            Rule::list => ExprKind::List(self.items(matched)),
            Rule::object => ExprKind::Object(self.properties(matched)),
            Rule::placeholder => ExprKind::Placeholder(Box::new(self.placeholder(matched))),
            Rule::group => self.bracketed(matched, Self::expression).kind,
            Rule::cover if !self.is_head(matched) => return self.group(matched),
            Rule::prefix | Rule::lambda_head | Rule::cover => {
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

    fn is_head(&self, cover: Match) -> bool {
        self.matches.get(cover.after as usize).is_some_and(|next| next.rule == Rule::head_colon)
    }

    /// A `cover` that is no lambda's head.
    pub fn group(&mut self, cover: Match) -> Expr {
        let value = self.bracketed(cover, |reader| {
            let value = reader.expression();
            let next = next_token(reader.source, value.span.end as usize);
            if reader.source[next..].starts_with(',') {
                let group = Match { rule: Rule::group, ..cover };
                reader.complain(|reader| reader.unclosed(group, next));
                reader.findings.doubt(cover.span);
                reader.leave(cover);
            }
            value
        });
        Expr::new(value.kind, cover.span)
    }

    /// `import(path)` or `import.meta`
    fn import_form(&mut self, word: Match, run: Match) -> Expr {
        if let Some(call) = self.take(run, Rule::call) {
            let arguments = self.arguments(call);
            if !(1..=2).contains(&arguments.len()) {
                self.complain(|_| {
                    catalogue::malformed(word.span, "import", "write `await import('path')`")
                });
            }
            return Expr::new(ExprKind::Load(arguments), word.span.to(call.span));
        }
        if self.peek(run).is_some_and(|next| self.text(next) == ".meta") {
            return Expr::new(ExprKind::ImportMeta, word.span.to(self.next().span));
        }
        Expr::new(self.word(word), word.span)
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
        let kind = match key.rule {
            Rule::spread_sign => KeyKind::Spread,
            Rule::computed_key => {
                KeyKind::Computed(Box::new(self.bracketed(key, Self::expression)))
            }
            Rule::string | Rule::number => match self.literal(key) {
                big @ Literal::BigInt(_) => KeyKind::Computed(Box::new(Expr::new(
                    ExprKind::Literal(Box::new(big)),
                    key.span,
                ))),
                literal => KeyKind::Fixed(literal),
            },
            _ => KeyKind::Fixed(Literal::Text(Text::new(self.text(key)))),
        };
        Key { kind, span: key.span }
    }

    pub fn properties(&mut self, object: Match) -> ThinVec<Property> {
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
            let value =
                self.optional_expression(object).unwrap_or_else(|| self.shorthand(word, object));
            properties.push(Property { key, value });
        }
    }

    /// The value of `{a}`, or of `{a := 1}` in a pattern.
    fn shorthand(&mut self, word: Match, object: Match) -> Expr {
        let mut target = Expr::new(ExprKind::Missing, word.span);
        if word.rule == Rule::name {
            target.kind = self.word(word);
        } else {
            self.complain(|_| catalogue::key_without_value(word.span));
        }
        if self.take(object, Rule::default_sign).is_none() {
            return target;
        }
        let value = self.expression();
        let span = word.span.to(value.span);
        Expr::new(ExprKind::Assigning(Box::new(Assignment { target, operator: None, value })), span)
    }

    fn placeholder(&mut self, placeholder: Match) -> Placeholder {
        let takes_error = self.text(placeholder).starts_with("%%");
        let (names, is_malformed) = match self.peek(placeholder).map(|next| next.rule) {
            None => (Vec::new(), false),
            Some(Rule::name) => (vec![self.new_name()], takes_error),
            Some(_) => {
                let list = self.next();
                let parameters = self.parameters(list);
                let names = parameters.patterns.iter().filter_map(Pattern::as_name).cloned();
                (names.collect(), parameters.callback.is_some())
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
            "&" | "|" => return self.side_by_side(prefix, run),
            word if word.starts_with(YIELD) => return self.yielding(prefix, run),
            "..." => {
                let source = self.operation(run, Level::Pipeline);
                return Expr {
                    span: prefix.span.to(source.span),
                    ..source.wrapped(ExprKind::Spread)
                };
            }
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

    fn side_by_side(&mut self, sign: Match, run: Match) -> Expr {
        let literal = self.operand(run);
        let node = match literal.kind {
            ExprKind::Object(properties) => {
                if let Some(entry) = properties.iter().find(|entry| !entry.key.is_fixed()) {
                    self.complain(|_| catalogue::open_side_by_side(entry.key.span));
                }
                let entries = properties.into_iter().map(|property| (property.key, property.value));
                let (keys, items) = entries.unzip();
                SideBySide::new(Some(keys), items)
            }
            ExprKind::List(items) if self.text(sign) == "|" => {
                if items.is_empty() {
                    self.complain(|_| catalogue::empty_race(sign.span.to(literal.span)));
                }
                SideBySide::race(items.into())
            }
            ExprKind::List(items) => SideBySide::new(None, items.into()),
            _ => return literal,
        };
        Expr::new(ExprKind::SideBySide(Box::new(node)), sign.span.to(literal.span))
    }

    fn lambda(&mut self, head: Match, run: Match) -> Expr {
        let list = if head.rule == Rule::cover { head } else { self.next() };
        let parameters = self.parameters(list);
        let colon = self.take(run, Rule::head_colon).unwrap_or(head);
        let is_doubtful = self.line.is_broken;
        let head = Match { span: head.span.to(colon.span), ..head };
        let body = self.block_after(head, run).unwrap_or_else(|| {
            let value = self.value_or_assignment(run);
            let span = value.span;
            let statement = match value.kind {
                ExprKind::Assigning(_) => value.into_statement(span),
                _ => Statement::new(StatementKind::Return(Some(value)), span),
            };
            Block::reaching(vec![statement], span)
        });
        let span = head.span.to(body.extent);
        let function = Function { is_doubtful, ..parameters.with_body(body) };
        Expr::new(ExprKind::Lambda(Box::new(function)), span)
    }
}
