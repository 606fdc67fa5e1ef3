//! `__file__`, `__line__` and the other macros.

use super::resolver::Resolver;
use crate::diagnostic::catalogue;
use crate::semantic::{Expr, ExprKind, Literal, Name, Text, Unary, UnaryOperator};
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

pub(super) fn is_macro(name: &str) -> bool {
    matches!(name, "__file__" | "__line__" | "__func__" | "__class__" | "__class_func__" | "__debug__")
}

impl Resolver<'_> {
    /// The constant that `name` stands for, if it is a macro.
    pub fn expand_macro(&mut self, name: &Name) -> Option<ExprKind> {
        let number = |value: u64| ExprKind::Literal(Box::new(Literal::Number(value.to_compact_string())));
        let (source, debug, member) = (self.settings.source, self.settings.debug, self.surroundings.member.as_ref());
        let (text, place) = match &*name.text {
            "__line__" => return Some(number(source.line(name.span.start).0 as u64 + 1)),
            "__debug__" if debug >= 0 => return Some(number(debug.unsigned_abs())),
            "__debug__" => {
                let operand = Expr::new(number(debug.unsigned_abs()), name.span);
                return Some(ExprKind::Unary(Box::new(Unary { operator: UnaryOperator::Negate, operand })));
            }
            "__file__" => (Some(source.name()), ""),
            "__func__" => (self.surroundings.function.as_ref().map(ToString::to_string), "every named function"),
            "__class__" => (member.map(|(class, _)| class.to_string()), "every class"),
            "__class_func__" => (member.map(|(class, method)| format!("{class}.{method}")), "every class"),
            _ => return None,
        };
        if text.is_none() {
            self.report(catalogue::macro_without_value(name.span, &name.text, place));
        }
        Some(ExprKind::Literal(Box::new(Literal::Text(Text::new(&text.unwrap_or_default())))))
    }
}
