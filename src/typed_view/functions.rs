//! Functions. One with `%%` is a plain body, and a constant that has its signatures.

use super::documentation::Lines;
use super::writer::{Place, Writer};
use crate::semantic::{Expr, Func, Function, ThisUse};
use rustc_hash::FxHashSet;

impl Writer<'_> {
    pub fn func(&mut self, func: &Func, documentation: &Lines) {
        let Func { name, function, exported } = func;
        let body = format!("{}$body", self.spelling(name));
        if function.callback.is_some() {
            self.repeat_documentation(documentation);
            self.export_before(name, *exported);
            self.write(if self.is_reassigned(name) { "let " } else { "const " });
            self.name(name);
            self.write(&format!(" = {};", signatures(function, &body)));
            self.new_line();
            self.document(documentation);
            self.write(&format!("function {body}"));
        } else {
            self.document(documentation);
            self.export_before(name, *exported);
            self.write(if self.is_async(function) { "async " } else { "" });
            self.write(if function.is_generator { "function* " } else { "function " });
            self.name(name);
        }
        self.function(function, " ", None);
    }

    pub fn is_async(&self, function: &Function) -> bool {
        function.is_generator && self.symbols.frames[function.frame.index()].is_async
    }

    pub fn lambda(&mut self, function: &Function, documentation: Option<&Lines>) {
        if function.callback.is_none() {
            return self.plain_lambda(function);
        }
        // As a bare argument, it would keep the literal types of what it returns.
        self.write(&format!("(($body) => {})({{", signatures(function, "$body")));
        self.new_line();
        documentation.inspect(|lines| self.repeat_documentation(lines));
        self.write("$body: ");
        self.plain_lambda(function);
        self.write("}.$body)");
    }

    pub fn argument_lambda(&mut self, function: &Function) {
        let place = function.callback_place().filter(|place| !place.follows_optional);
        if place.is_none_or(|place| place.earliest as usize != function.parameters.len()) {
            return self.lambda(function, None);
        }
        self.write("$fs.handler(");
        self.plain_lambda(function);
        self.write(")");
    }

    fn plain_lambda(&mut self, function: &Function) {
        let has_own_this = matches!(function.this, ThisUse::Own | ThisUse::Lent);
        self.write(if has_own_this { "function " } else { "" });
        self.function(function, if has_own_this { " " } else { " => " }, None);
    }

    /// Its parameters, `between`, and its body. A derived `ctor` has `super_arguments`.
    pub fn function(
        &mut self,
        function: &Function,
        between: &str,
        constructor: Option<Option<&[Expr]>>,
    ) {
        let is_arrow = between.contains("=>");
        let is_plain =
            function.callback.is_none() && !function.is_generator && constructor.is_none();
        let place = Place {
            gives_promise: is_plain && function.body.waits(),
            in_wait: is_arrow && self.place.in_wait,
            has_aliases: is_arrow && self.place.has_aliases,
            ..Place::default()
        };
        let outer_loops = std::mem::take(&mut self.loops);
        self.at(place, |writer| {
            writer.write("(");
            writer.separated(&function.parameters, Self::pattern);
            writer.write(")");
            writer.write(between);
            writer.braces(|writer| writer.function_body(function, constructor.flatten()));
        });
        self.loops = outer_loops;
    }

    fn function_body(&mut self, function: &Function, super_arguments: Option<&[Expr]>) {
        self.enter(function.body.scope);
        if let Some(arguments) = super_arguments {
            self.new_line();
            self.node(function.body.extent.head(1), |writer| {
                writer.write("super");
                writer.arguments(arguments);
            });
            self.write(";");
        }
        if function.body.waits() && function.this != ThisUse::None && !self.place.has_aliases {
            self.aliases(function);
        }
        self.statements(&function.body.statements);
        if self.place.gives_promise {
            self.line("return $fs.ended;");
        }
    }

    /// All of the function uses these, so that a test of `this.a` holds inside a wait too.
    fn aliases(&mut self, function: &Function) {
        self.line("const $this = this;");
        self.place.has_aliases = true;
        let all = &self.survey.super_members;
        let first = all.partition_point(|(span, _)| span.start < function.body.extent.start);
        let own = all[first..].iter().take_while(|(span, _)| span.end <= function.body.extent.end);
        let mut seen = FxHashSet::default();
        let members: Vec<_> = own.filter(|(_, name)| seen.insert(name)).collect();
        if members.is_empty() {
            return;
        }
        self.line("const $super = {");
        self.separated(members, |writer, (span, name)| {
            writer.write(&format!("{name}: super."));
            writer.node(*span, |writer| writer.write(name));
        });
        self.write("};");
    }
}

/// Each way to pass the callback, the fewest arguments first, and last the way to leave it out.
pub(super) fn signatures(function: &Function, body: &str) -> String {
    let Some(place) = function.callback_place() else { return body.to_owned() };
    let earliest = place.earliest as usize;
    let count = function.parameters.len();
    if !place.follows_optional && earliest < count {
        return format!(
            "$fs.both($fs.promiseAmong({body}, {earliest}), $fs.among({body}, {earliest}))"
        );
    }
    let fixed = count - usize::from(function.has_rest());
    let longest = format!("$fs.both($fs.promise({body}), $fs.last({body}))");
    // Nobody leaves out more than a few.
    let shorter = (earliest..fixed).take(8).rev();
    shorter.fold(longest, |later, count| format!("$fs.both({later}, $fs.after({body}, {count}))"))
}
