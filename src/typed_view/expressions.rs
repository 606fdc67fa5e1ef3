//! Expressions.

use super::writer::{ANY, Writer};
use crate::semantic::*;

impl Writer<'_> {
    pub fn expression(&mut self, value: &Expr) {
        self.node(value.span, |writer| writer.bare_expression(value));
    }

    /// Beside an operator, or before a suffix.
    pub fn operand(&mut self, value: &Expr) {
        use ExprKind::*;
        let is_loose = matches!(
            value.kind,
            Unary(_)
                | Binary(_)
                | Conditional(_)
                | Lambda(_)
                | Yield(_)
                | Chain(_)
                | Object(_)
                | SideBySide(_)
        );
        if !is_loose {
            return self.expression(value);
        }
        self.node(value.span, |writer| {
            writer.write("(");
            writer.expression(value);
            writer.write(")");
        });
    }

    pub fn helper<'e>(&mut self, name: &str, arguments: impl IntoIterator<Item = &'e Expr>) {
        self.write(&format!("$fs.{name}("));
        self.separated(arguments, Self::expression);
        self.write(")");
    }

    fn bare_expression(&mut self, value: &Expr) {
        use ExprKind::*;
        match &value.kind {
            Literal(literal) => self.literal(literal, value),
            Template(parts) => self.template(parts),
            Name(name) => self.name(name),
            This => self.word(if self.place.has_aliases { "$this" } else { "this" }, value.span),
            Super => self.write(if self.place.has_aliases { "$super" } else { "super" }),
            List(items) => self.list(items),
            Object(entries) => self.object(entries.iter().map(|entry| (&entry.key, &entry.value))),
            Member(member) => {
                self.receiver(&member.object, ".");
                self.word(&member.name, member.name_span);
            }
            Index(index) => {
                self.receiver(&index.object, "");
                self.write("[");
                self.expression(&index.key);
                self.write("]");
            }
            Slice(slice) => self.slice(slice),
            Call(call) => self.call(value, call),
            Await(operand) => self.helper("awaited", [&**operand]),
            Unary(unary) => {
                self.write(prefix(unary.operator));
                self.operand(&unary.operand);
            }
            Binary(binary) => self.binary(binary.operator, &binary.left, &binary.right),
            Conditional(conditional) => {
                self.operand(&conditional.condition);
                self.write(" ? ");
                self.expression(&conditional.then);
                self.write(" : ");
                self.expression(&conditional.otherwise);
            }
            Lambda(function) => self.lambda(function, None),
            Pipeline(pipeline) => self.pipeline_value(pipeline),
            SideBySide(elements) => self.side_by_side(elements),
            Bounded(bounded) => self.helper("bounded", [&bounded.value, &bounded.bound]),
            Yield(yielded) => {
                self.write(if yielded.delegates { "yield* " } else { "yield " });
                yielded.value.iter().for_each(|operand| self.expression(operand));
            }
            Spread(source) => {
                self.write("...");
                self.expression(source);
            }
            Chain(inner) | Optional(inner) => self.expression(inner),
            Texts(_) => self.write("$fs.texts"),
            Load(arguments) => self.load(arguments),
            ImportMeta => self.write("import.meta"),
            Stages(stages) => self.helper("any", stages.pieces()),
            Assigning(assignment) => self.helper("any", [&assignment.target, &assignment.value]),
            Placeholder(_) | Missing | Carried(_) => self.write(ANY),
        }
    }

    /// With the dot or the `?.` that follows it.
    pub fn receiver(&mut self, object: &Expr, dot: &str) {
        match &object.kind {
            ExprKind::Optional(inner) => {
                self.operand(inner);
                self.write("?.");
            }
            // `1.a` is a malformed number.
            ExprKind::Literal(_) => {
                self.operand(object);
                self.write(&format!(" {dot}"));
            }
            _ => {
                self.operand(object);
                self.write(dot);
            }
        }
    }

    fn literal(&mut self, literal: &Literal, value: &Expr) {
        // Another build gives a macro another value.
        let is_macro = self.source(value.span).trim_start_matches('(').starts_with("__");
        match literal {
            Literal::Text(_) if is_macro => self.write("$fs.string"),
            _ if is_macro => self.write("$fs.number"),
            // TypeScript refuses some that engines take.
            Literal::Regex(_) => self.write("/./"),
            _ => self.word(&literal_text(literal), value.span),
        }
    }

    fn template(&mut self, parts: &[Expr]) {
        self.write("`");
        for part in parts {
            self.write("${");
            self.expression(part);
            self.write("}");
        }
        self.write("`");
    }

    pub fn list(&mut self, items: &[Expr]) {
        self.write("[");
        self.separated(items, Self::expression);
        self.write("]");
    }

    pub fn object<'e>(&mut self, entries: impl Iterator<Item = (&'e Key, &'e Expr)>) {
        self.write("{");
        self.separated(entries, |writer, (key, value)| {
            writer.key(key, &[]);
            writer.write(if key.is_spread() { "" } else { ": " });
            writer.expression(value);
        });
        self.write("}");
    }

    pub fn key(&mut self, key: &Key, of_class: &[Expr]) {
        let computed = match &key.kind {
            KeyKind::Spread => return self.write("..."),
            KeyKind::Fixed(_) if self.source(key.span) == key.text() => {
                return self.word(key.text(), key.span);
            }
            KeyKind::Fixed(literal) => return self.word(&literal_text(literal), key.span),
            KeyKind::Computed(value) => &**value,
            KeyKind::OfClass(index) => &of_class[*index],
        };
        self.write("[");
        self.expression(computed);
        self.write("]");
    }

    fn slice(&mut self, slice: &Slice) {
        let [from, to, step] = &slice.bounds;
        if step.is_some() {
            let bounds = slice.bounds.iter().flatten();
            return self.helper("stride", std::iter::once(&slice.object).chain(bounds));
        }
        self.receiver(&slice.object, ".");
        self.word("slice", slice.brackets);
        self.write("(");
        self.separated([from, to].into_iter().flatten(), Self::expression);
        self.write(")");
    }

    pub fn binary(&mut self, operator: BinaryOperator, left: &Expr, right: &Expr) {
        match operator {
            BinaryOperator::Owns => self.helper("owns", [left, right]),
            BinaryOperator::Concat => {
                self.receiver(left, ".");
                self.node(left.span, |writer| writer.write("concat("));
                self.expression(right);
                self.write(")");
            }
            _ => {
                self.operand(left);
                self.write(&format!(" {} ", infix(operator)));
                self.operand(right);
            }
        }
    }
}

pub(super) fn infix(operator: BinaryOperator) -> &'static str {
    match operator {
        BinaryOperator::Equal => "===",
        BinaryOperator::NotEqual => "!==",
        _ => operator.text(),
    }
}

fn prefix(operator: UnaryOperator) -> &'static str {
    match operator {
        UnaryOperator::Not => "!",
        UnaryOperator::Plus => "+",
        UnaryOperator::Negate => "-",
        UnaryOperator::BitNot => "~",
        UnaryOperator::TypeOf => "typeof ",
    }
}

fn literal_text(literal: &Literal) -> String {
    match literal {
        Literal::Boolean(value) => value.to_string(),
        Literal::Number(digits) | Literal::Regex(digits) => digits.to_string(),
        Literal::BigInt(digits) => format!("{digits}n"),
        Literal::Text(text) => format!("'{}'", text.escaped()),
    }
}
