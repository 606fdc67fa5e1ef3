//! `__file__`, `__line__` and the other macros.

use super::resolver::Resolver;
use crate::diagnostic::catalogue;
use crate::keywords::Macro;
use crate::semantic::{Expr, ExprKind, Literal, Name, Text, UnaryOperator};
use compact_str::{CompactString, ToCompactString};

/// The nearest named things around a place.
#[derive(Clone, Default)]
pub(super) struct Surroundings {
    function: Option<CompactString>,
    /// A class, and which of its methods.
    member: Option<(CompactString, CompactString)>,
}

const CONSTRUCTOR: &str = "ctor";

impl Surroundings {
    pub fn in_func(&self, name: &str) -> Self {
        Self { function: Some(name.into()), member: self.member.clone() }
    }

    pub fn in_method(class: &str, name: &str) -> Self {
        Self { function: Some(name.into()), member: Some((class.into(), name.into())) }
    }

    pub fn in_constructor(class: &str) -> Self {
        Self::in_method(class, CONSTRUCTOR)
    }

    pub fn is_constructor_of(&self, name: &str) -> bool {
        self.member.as_ref().is_some_and(|(class, method)| class == name && method == CONSTRUCTOR)
    }
}

impl Resolver<'_> {
    /// The constant that `name` stands for, if it is a macro.
    pub fn expand_macro(&mut self, name: &Name) -> Option<ExprKind> {
        let source = self.request.source;
        let Surroundings { function, member } = &self.surroundings;
        let member = member.as_ref().ok_or("every class");
        let text = match Macro::of(&name.text)? {
            Macro::Line => return Some(number(source.line(name.span.start).0 as i64 + 1, name)),
            Macro::Debug => return Some(number(self.request.debug, name)),
            Macro::File => Ok(source.name()),
            Macro::Func => function.as_ref().map(ToString::to_string).ok_or("every named function"),
            Macro::Class => member.map(|(class, _)| class.to_string()),
            Macro::ClassFunc => member.map(|(class, method)| format!("{class}.{method}")),
        };
        if let Err(place) = text {
            self.report(catalogue::macro_without_value(name.span, &name.text, place));
        }
        Some(ExprKind::Literal(Box::new(Literal::Text(Text::new(&text.unwrap_or_default())))))
    }
}

fn number(value: i64, name: &Name) -> ExprKind {
    let magnitude =
        ExprKind::Literal(Box::new(Literal::Number(value.unsigned_abs().to_compact_string())));
    if value >= 0 {
        return magnitude;
    }
    Expr::prefixed(UnaryOperator::Negate, name.span, Expr::new(magnitude, name.span)).kind
}
