//! Classes. A method with `%%` is a private body, and an accessor that has its signatures.

use super::functions::signatures;
use super::writer::{Place, Writer};
use crate::semantic::{Class, Method, MethodKind, Statement, StatementKind};

impl Writer<'_> {
    pub fn class(&mut self, class: &Class) {
        self.export_before(&class.name, class.exported);
        self.write("class ");
        self.name(&class.name);
        if let Some(base) = &class.base {
            self.write(" extends ");
            self.node(base.span, |writer| writer.operand(base));
        }
        self.write(" ");
        self.at(Place::default(), |writer| writer.braces(|writer| writer.members(class)));
    }

    fn members(&mut self, class: &Class) {
        let (fields, methods): (Vec<_>, Vec<_>) =
            class.methods.iter().partition(|method| method.kind == MethodKind::Fields);
        for group in fields {
            let statements = group.function.body.statements.iter();
            statements.for_each(|field| self.field(field, group.is_static, class));
        }
        if let Some(constructor) = &class.constructor {
            let start = constructor.function.body.extent.start;
            self.new_line();
            self.document(&self.lines_above(start, &constructor.documentation));
            self.write("constructor");
            let arguments = class.base.as_ref().map(|_| &constructor.super_arguments[..]);
            self.function(&constructor.function, " ", Some(arguments));
        }
        methods.into_iter().for_each(|method| self.method(method, class));
    }

    fn field(&mut self, statement: &Statement, is_static: bool, class: &Class) {
        let StatementKind::Field(field) = &statement.kind else { return };
        let documentation = self.lines_above(statement.span.start, &statement.documentation);
        self.new_line();
        self.document(&documentation);
        self.write(if is_static { "static " } else { "" });
        self.key(&field.key, &class.computed_keys);
        self.write(" = ");
        self.documented_value(&field.value, &documentation);
        self.write(";");
    }

    fn method(&mut self, method: &Method, class: &Class) {
        let Method { key, function, kind, .. } = method;
        let documentation = self.lines_above(key.span.start, &method.documentation);
        let lead = if method.is_static { "static " } else { "" };
        self.new_line();
        if function.callback.is_some() {
            let body = format!("#body{}", key.span.start);
            self.repeat_documentation(&documentation);
            self.write(&format!("{lead}get "));
            self.key(key, &class.computed_keys);
            self.write(&format!(
                "() {{ return {}; }}",
                signatures(function, &format!("this.{body}"))
            ));
            self.line(&format!("{lead}set "));
            self.key(key, &class.computed_keys);
            self.write("($value) {}");
            self.new_line();
            self.document(&documentation);
            self.write(&format!("{lead}{body}"));
        } else {
            self.document(&documentation);
            self.write(lead);
            self.write(match kind {
                MethodKind::Getter => "get ",
                MethodKind::Setter => "set ",
                _ if self.is_async(function) => "async *",
                _ if function.is_generator => "*",
                _ => "",
            });
            // The body of a line that made no sense has no name.
            match key.span.range().is_empty() {
                true => self.write(&format!("#stray{}", key.span.start)),
                false => self.key(key, &class.computed_keys),
            }
        }
        self.function(function, " ", None);
    }
}
