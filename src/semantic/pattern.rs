//! Patterns: what a definition, a parameter, a loop or a `catch` gives names to.

use super::children::Node;
use super::{Binding, Children, Effects, Expr, Key, KeyKind, Name, When};
use crate::flow::Flow;
use crate::output::{At, Js, operator};
use crate::runtime::Helper;
use crate::symbols::{Known, SymbolKind};

/// A name, or a shape that holds names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pattern {
    /// `a`
    Name(Name),
    /// `[a, b]`
    List(Vec<Pattern>),
    /// `{a, b: c}`
    Object(Vec<(Key, Pattern)>),
    /// `a := value`
    Default(Box<Defaulted>),
    /// `...a`, last in a list or among parameters. In an object, the key says so.
    Rest(Box<Pattern>),
}

/// `pattern := value`
#[derive(Clone, Debug)]
pub struct Defaulted {
    /// Left of the sign.
    pub pattern: Pattern,
    /// Evaluated only in place of `undefined`.
    pub value: Expr,
}

/// A part of a pattern, in order of evaluation.
pub(crate) enum PatternPart<'p> {
    Name(&'p mut Name),
    Key(&'p mut Expr),
    Default(&'p mut Expr),
}

impl Pattern {
    pub(crate) fn each_part(&mut self, visit: &mut impl FnMut(PatternPart<'_>)) {
        match self {
            Pattern::Name(name) => visit(PatternPart::Name(name)),
            Pattern::List(items) => items.iter_mut().for_each(|item| item.each_part(visit)),
            Pattern::Object(entries) => {
                for (key, item) in entries {
                    if let KeyKind::Computed(value) = &mut key.kind {
                        visit(PatternPart::Key(value));
                    }
                    item.each_part(visit);
                }
            }
            Pattern::Default(defaulted) => {
                visit(PatternPart::Default(&mut defaulted.value));
                defaulted.pattern.each_part(visit);
            }
            Pattern::Rest(rest) => rest.each_part(visit),
        }
    }

    pub(crate) fn each_name(&mut self, visit: &mut impl FnMut(&mut Name)) {
        self.each_part(&mut |part| {
            if let PatternPart::Name(name) = part {
                visit(name);
            }
        });
    }

    /// `binding` is that of a lone name.
    pub(crate) fn children(&mut self, mut binding: Binding, to: &mut impl Children) {
        let is_apart = binding.when == When::Apart;
        let is_variable_itself = match binding.kind {
            SymbolKind::Parameter => self.own_name().is_some(),
            _ if is_apart => self.as_name().is_some(),
            SymbolKind::Definition
            | SymbolKind::Header
            | SymbolKind::Pipeline
            | SymbolKind::PassParameter
            | SymbolKind::Func
            | SymbolKind::Import
            | SymbolKind::Class
            | SymbolKind::Other => true,
        };
        if !is_variable_itself {
            binding.kind = SymbolKind::Other;
        }
        if self.as_name().is_none() {
            binding.known = Known::Nothing;
        }
        let uncertain = if is_apart { When::Apart } else { When::Sometimes };
        self.each_part(&mut |part| match part {
            PatternPart::Name(name) => to.defines(name, binding),
            PatternPart::Key(key) => to.child("key", binding.when, Node::Expr(key)),
            PatternPart::Default(value) => to.child("default", uncertain, Node::Expr(value)),
        });
    }

    pub(crate) fn as_name(&self) -> Option<&Name> {
        if let Pattern::Name(name) = self { Some(name) } else { None }
    }

    /// The name of a parameter that is a JavaScript parameter too.
    pub(crate) fn own_name(&self) -> Option<&Name> {
        if let Pattern::Default(defaulted) = self {
            defaulted.pattern.as_name()
        } else {
            self.as_name()
        }
    }

    pub(crate) fn is_rest(&self) -> bool {
        matches!(self, Pattern::Rest(_))
    }

    pub(crate) fn default_value(&self) -> Option<&Expr> {
        if let Pattern::Default(defaulted) = self { Some(&defaulted.value) } else { None }
    }

    fn any_value(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        match self {
            Pattern::Name(_) => false,
            Pattern::List(items) => items.iter().any(|item| item.any_value(test)),
            Pattern::Object(entries) => entries
                .iter()
                .any(|(key, item)| key.computed().is_some_and(test) || item.any_value(test)),
            Pattern::Default(defaulted) => {
                test(&defaulted.value) || defaulted.pattern.any_value(test)
            }
            Pattern::Rest(rest) => rest.any_value(test),
        }
    }

    pub(crate) fn waits(&self) -> bool {
        self.any_value(&|value| value.effects == Effects::Waits)
    }

    pub(super) fn define<'a>(&'a self, value: Js<'a>, flow: &mut Flow<'a>) {
        self.define_from(value, false, flow);
    }

    pub(super) fn define_from<'a>(&'a self, value: Js<'a>, is_array: bool, flow: &mut Flow<'a>) {
        match self {
            Pattern::Name(name) => name.define(value, flow),
            Pattern::List(items)
                if !is_array && self.any_value(&|value| !value.is_timeless(flow.symbols)) =>
            {
                self.define_one_by_one(items, value, flow);
            }
            Pattern::List(items) => self.define_items(items, value, is_array, flow),
            Pattern::Object(entries) => self.define_entries(entries, value, flow),
            Pattern::Default(defaulted) => defaulted.define(value, flow),
            Pattern::Rest(rest) => rest.define_from(value, true, flow),
        }
    }

    /// Keeps a value until this pattern has all its names.
    fn keep<'a>(&self, value: Js<'a>, flow: &mut Flow<'a>) -> Js<'a> {
        if self.waits() { flow.hold(value) } else { flow.hold_briefly(value) }
    }

    /// `[a, b]: xs` becomes `$t = $take(xs, 2); a = $t[0]; b = $t[1]`.
    fn define_items<'a>(
        &self,
        items: &'a [Pattern],
        value: Js<'a>,
        is_array: bool,
        flow: &mut Flow<'a>,
    ) {
        let list = match items.last() {
            _ if is_array => value,
            Some(last) if last.is_rest() => flow.helper(Helper::Spread, &[value]),
            _ => flow.helper(Helper::Take, &[value, flow.js.number(items.len())]),
        };
        let list = self.keep(list, flow);
        for (index, item) in items.iter().enumerate() {
            let index = flow.js.number(index);
            let value = match item.is_rest() {
                true => flow.js.method_call(list, "slice", &[index]),
                false => flow.js.index_at(list, index, At::NONE),
            };
            item.define(value, flow);
        }
    }

    /// A default could tell how far an iterator has got, and one that throws must close it.
    fn define_one_by_one<'a>(&self, items: &'a [Pattern], value: Js<'a>, flow: &mut Flow<'a>) {
        let puller = flow.hold(flow.helper(Helper::Puller, &[value]));
        let list = flow.js.member(puller, "list");
        flow.closing_on_error(list, self.waits(), |flow| {
            for item in items {
                let method = if item.is_rest() { "rest" } else { "next" };
                item.define(flow.js.method_call(puller, method, &[]), flow);
            }
        });
        flow.evaluate(flow.helper(Helper::Close, &[list]));
    }

    fn define_entries<'a>(
        &self,
        entries: &'a [(Key, Pattern)],
        value: Js<'a>,
        flow: &mut Flow<'a>,
    ) {
        let is_read_once = matches!(entries, [(key, _)] if key.computed().is_none());
        let object = if is_read_once { value } else { self.keep(value, flow) };
        let has_rest = entries.last().is_some_and(|(key, _)| key.is_spread());
        let mut taken = flow.js.vector(0);
        for (key, item) in entries {
            if key.is_spread() {
                let rest = flow.helper(Helper::Omit, &[object, flow.js.list(&taken)]);
                return item.define(rest, flow);
            }
            let mut name = key.compile(has_rest, flow);
            if has_rest {
                name = self.keep(name, flow);
                taken.push(name);
            }
            item.define(flow.js.index_at(object, name, At::of(key.span)), flow);
        }
    }
}

impl Defaulted {
    /// `a := e` becomes `a = value; if (a === undefined) a = e`.
    fn define<'a>(&'a self, value: Js<'a>, flow: &mut Flow<'a>) {
        if let Some(name) = self.pattern.as_name() {
            name.define(value, flow);
            return self.fill_in(name.compile_pinned(flow), flow);
        }
        let given = flow.temporary("$t");
        flow.assign(given, value);
        self.fill_in(given, flow);
        self.pattern.define(given, flow);
    }

    pub(super) fn fill_in<'a>(&'a self, variable: Js<'a>, flow: &mut Flow<'a>) {
        if self.value.waits() {
            flow.prepare_to_wait();
        }
        let is_absent = flow.js.binary(&operator::EQUAL, variable, Js::UNDEFINED);
        let assign = |flow: &mut Flow<'a>| {
            let value = self.value.compile(flow);
            flow.assign(variable, value);
        };
        flow.branch(is_absent, self.value.waits(), assign, |_| {});
    }
}
