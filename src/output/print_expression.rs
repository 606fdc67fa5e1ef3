//! Prints output expressions, with parentheses only where precedence needs them.

use super::operator::{Level, Operator};
use super::{At, Js, Prefix, Printer};

impl<'a> Printer<'_, 'a> {
    /// A statement cannot start with `function` or `{`.
    pub(super) fn statement_expression(&mut self, value: Js<'a>) {
        let mut first = value;
        loop {
            first = match first {
                Js::Access([head, _], _)
                | Js::Binary(_, [head, _])
                | Js::Conditional([head, ..]) => *head,
                Js::Call([Js::Function(_), ..], _) => break,
                Js::Call([head, ..], _) | Js::Increment(head) => *head,
                Js::Function(_) | Js::Object(_) => return self.parenthesized(value),
                _ => break,
            };
        }
        self.expression(value, Level::Comma);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn parenthesized(&mut self, value: Js<'a>) {
        self.write("(");
        self.expression(value, Level::Comma);
        self.write(")");
    }

    /// `loosest` is the loosest operator that may stand here bare. This recurses deepest of all, so
    /// its larger parts are not inlined: WebAssembly's call stack is small.
    pub(super) fn expression(&mut self, value: Js<'a>, loosest: Level) {
        match value {
            Js::Word(word, at) => {
                self.mark(at);
                self.write(word);
            }
            Js::Temporary(word) | Js::Parameter(word) | Js::Number(word) => self.write(word),
            Js::Text(text) => self.text(text),
            Js::List(items) => self.list(items),
            Js::Object(entries) => self.object(entries),
            Js::Function(function) => self.function(function),
            Js::Access(&[object, key], at) => self.access(object, key, at),
            Js::Call(parts, at) => self.call(parts, at),
            Js::New(parts, at) => self.construction(parts, at),
            _ if level(value) < loosest => self.parenthesized(value),
            Js::Unary(operator, operand) => self.unary(operator, operand),
            Js::Increment(&target) => {
                self.expression(target, Level::Call);
                self.write("++");
            }
            Js::Binary(operator, operands) => self.binary(operator, operands),
            Js::Conditional(parts) => self.conditional(parts),
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn call(&mut self, parts: &[Js<'a>], at: At) {
        self.receiver(parts[0]);
        self.mark(at);
        self.arguments(&parts[1..]);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn construction(&mut self, parts: &[Js<'a>], at: At) {
        self.mark(at);
        self.write("new ");
        if holds_call(parts[0]) {
            self.parenthesized(parts[0])
        } else {
            self.receiver(parts[0])
        }
        self.arguments(&parts[1..]);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn unary(&mut self, operator: Prefix, operand: &Js<'a>) {
        self.write(operator.text());
        let is_sign = matches!(operator, Prefix::Plus | Prefix::Negate);
        let doubles = is_sign && matches!(operand, Js::Unary(inner, _) if *inner == operator);
        self.expression(*operand, if doubles { Level::Primary } else { Level::Prefix });
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn binary(&mut self, operator: &Operator, [left, right]: &[Js<'a>; 2]) {
        self.expression(*left, operator.level);
        self.write(operator.text);
        let regroups = operator.level != Level::Assignment && level(*right) == operator.level;
        self.expression(*right, if regroups { Level::Primary } else { operator.level });
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn conditional(&mut self, [condition, then, otherwise]: &[Js<'a>; 3]) {
        self.expression(*condition, Level::Or);
        self.write(" ? ");
        self.expression(*then, Level::Assignment);
        self.write(" : ");
        self.expression(*otherwise, Level::Assignment);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn text(&mut self, escaped: &str) {
        self.write("'");
        self.write(escaped);
        self.write("'");
    }

    fn receiver(&mut self, value: Js<'a>) {
        match value {
            Js::Number(_) | Js::Function(_) => self.parenthesized(value),
            _ => self.expression(value, Level::Call),
        }
    }

    #[inline(never)]
    fn access(&mut self, object: Js<'a>, key: Js<'a>, at: At) {
        self.receiver(object);
        if let Js::Text(name) = key
            && is_plain_name(name)
        {
            self.write(".");
            self.mark(at);
            return self.write(name);
        }
        self.mark(at);
        self.write("[");
        self.expression(key, Level::Comma);
        self.write("]");
    }

    #[inline(never)]
    fn arguments(&mut self, arguments: &[Js<'a>]) {
        self.write("(");
        self.separated(arguments.iter(), false, |printer, &argument| {
            printer.expression(argument, Level::Assignment)
        });
        self.write(")");
    }

    #[inline(never)]
    fn list(&mut self, items: &[Js<'a>]) {
        let is_tall = items.len() > 1 && items.iter().any(is_big);
        self.write("[");
        self.separated(items.iter(), is_tall, |printer, &item| {
            printer.expression(item, Level::Assignment)
        });
        self.write("]");
    }

    #[inline(never)]
    fn object(&mut self, entries: &[Js<'a>]) {
        const MOST_ON_A_LINE: usize = 4;
        let is_tall = entries.len() > 2 * MOST_ON_A_LINE || entries.iter().any(is_big);
        let is_padded = !is_tall && !entries.is_empty();
        self.write(if is_padded { "{ " } else { "{" });
        self.separated(entries.chunks(2), is_tall, |printer, entry| {
            if let Js::Function(function) = entry[1] {
                printer.documentation_of(function);
            }
            match entry[0] {
                Js::Text(name) if is_plain_name(name) => printer.write(name),
                key => printer.expression(key, Level::Primary),
            }
            printer.write(": ");
            printer.expression(entry[1], Level::Assignment);
        });
        self.write(if is_padded { " }" } else { "}" });
    }

    fn separated<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        is_tall: bool,
        print: impl Fn(&mut Self, T),
    ) {
        self.indent += usize::from(is_tall);
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.write(if is_tall { "," } else { ", " });
            }
            if is_tall {
                self.new_line();
            }
            print(self, item);
        }
        if is_tall {
            self.indent -= 1;
            self.new_line();
        }
    }
}

fn level(value: Js<'_>) -> Level {
    match value {
        Js::Binary(operator, _) => operator.level,
        Js::Conditional(_) => Level::Conditional,
        Js::Unary(..) | Js::Increment(_) => Level::Prefix,
        _ => Level::Primary,
    }
}

/// `new a().b()` would take the first arguments for its own.
fn holds_call(mut callee: Js<'_>) -> bool {
    while let Js::Access([object, _], _) = callee {
        callee = *object;
    }
    matches!(callee, Js::Call(..))
}

fn is_big(value: &Js<'_>) -> bool {
    matches!(value, Js::Function(_) | Js::Object([_, ..]))
}

/// Engines disagree on which other letters a name may hold, and quotes are right on all of them.
fn is_plain_name(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$')
        && text.bytes().next().is_some_and(|first| !first.is_ascii_digit())
}
