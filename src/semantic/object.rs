//! Object literals, and keys.

use super::{Children, Expr, ExprKind, Literal, order};
use crate::flow::Flow;
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::source::Span;

/// An entry of an object literal.
#[derive(Clone, Debug)]
pub struct Property {
    /// Left of the colon.
    pub key: Key,
    /// Right of the colon.
    pub value: Expr,
}

/// The key of an object's entry, or of a class's member.
#[derive(Clone, Debug)]
pub struct Key {
    /// What it is.
    pub kind: KeyKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of key.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum KeyKind {
    /// A text (for a word too) or a number.
    Fixed(Literal),
    /// `[key]`
    Computed(Box<Expr>),
    /// The same in a class: an index in [`Class::computed_keys`](super::Class::computed_keys).
    OfClass(usize),
    /// `...`, which stands for every key of its value.
    Spread,
}

/// The parameter that holds a class's computed keys.
pub(super) const CLASS_KEYS: &str = "$keys";

impl Key {
    /// Escaped, and empty for any other key than a text.
    pub(crate) fn text(&self) -> &str {
        if let KeyKind::Fixed(Literal::Text(text)) = &self.kind { text.escaped() } else { "" }
    }

    pub(crate) fn computed(&self) -> Option<&Expr> {
        if let KeyKind::Computed(value) = &self.kind { Some(value) } else { None }
    }

    pub(crate) fn is_spread(&self) -> bool {
        matches!(self.kind, KeyKind::Spread)
    }

    pub(crate) fn is_fixed(&self) -> bool {
        matches!(self.kind, KeyKind::Fixed(_))
    }

    /// In a literal, `__proto__` would set the prototype.
    fn fits_literal(&self) -> bool {
        self.is_fixed() && self.text() != "__proto__"
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        if let KeyKind::Computed(value) = &mut self.kind {
            to.operand("key", value);
        }
    }

    /// With `converts`, an object becomes a string now, and not when the key is used.
    pub(super) fn compile<'a>(&'a self, converts: bool, flow: &mut Flow<'a>) -> Js<'a> {
        match &self.kind {
            KeyKind::Fixed(literal) => literal.compile(flow),
            KeyKind::Computed(value) => value.compile_as_key(converts, flow),
            KeyKind::OfClass(index) => {
                flow.js.index_at(Js::word(CLASS_KEYS), flow.js.number(*index), At::NONE)
            }
            KeyKind::Spread => Js::UNDEFINED,
        }
    }
}

impl Expr {
    pub(super) fn compile_as_key<'a>(&'a self, converts: bool, flow: &mut Flow<'a>) -> Js<'a> {
        let value = self.compile(flow);
        let is_primitive = matches!(self.kind, ExprKind::Literal(_) | ExprKind::Template(_));
        if converts && !is_primitive { flow.helper(Helper::Key, &[value]) } else { value }
    }
}

impl Property {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        self.key.children(to);
        to.operand("item", &mut self.value);
    }

    fn any_part(&self, test: impl Fn(&Expr) -> bool) -> bool {
        test(&self.value) || self.key.computed().is_some_and(test)
    }
}

pub(super) struct Entry<'a> {
    pub key: &'a Key,
    pub name: Js<'a>,
    pub value: Js<'a>,
}

pub(super) fn compile_object<'a>(properties: &'a [Property], flow: &mut Flow<'a>) -> Js<'a> {
    if properties.iter().all(|property| property.key.fits_literal()) {
        return compile_literal(properties, flow);
    }
    let last_with = |test: &dyn Fn(&Expr) -> bool| {
        properties.iter().rposition(|property| property.any_part(test))
    };
    let last_writing = last_with(&Expr::writes_statements);
    let last_acting = last_with(&|value| !value.is_timeless(flow.symbols));
    let mut entries = flow.js.vector(properties.len());
    for (index, Property { key, value }) in properties.iter().enumerate() {
        let is_held = Some(index) < last_writing;
        let mut name = key.compile(Some(index) <= last_acting, flow);
        if key.computed().is_some() && (is_held || value.writes_statements()) {
            name = flow.hold(name);
        }
        // The properties are copied at the end, unless something could change them before that.
        let value = if key.is_spread() && Some(index) < last_acting {
            let source = value.compile(flow);
            let copy = flow.helper(Helper::Merge, &[flow.js.list(&[source])]);
            if is_held { flow.hold(copy) } else { copy }
        } else {
            value.compile_operand(is_held, flow)
        };
        entries.push(Entry { key, name, value });
    }
    object_of(&entries, flow)
}

fn compile_literal<'a>(properties: &'a [Property], flow: &mut Flow<'a>) -> Js<'a> {
    let held = order::held_count(properties.iter().map(|property| &property.value));
    let mut flat = flow.js.vector(2 * properties.len());
    for (index, Property { key, value }) in properties.iter().enumerate() {
        flat.push(key.compile(false, flow));
        flat.push(value.compile_operand(index < held, flow));
    }
    Js::Object(flat.into_bump_slice())
}

/// `{a, ...b}` becomes `$merge([{ a: a }, b])`.
pub(super) fn object_of<'a>(entries: &[Entry<'a>], flow: &Flow<'a>) -> Js<'a> {
    if !entries.iter().any(|entry| entry.key.is_spread()) {
        return without_spread(entries, flow);
    }
    let runs = entries.chunk_by(|first, second| !first.key.is_spread() && !second.key.is_spread());
    let source = |run: &[Entry<'a>]| {
        if run[0].key.is_spread() { run[0].value } else { without_spread(run, flow) }
    };
    flow.helper(Helper::Merge, &[flow.js.list(&runs.map(source).collect::<Vec<_>>())])
}

fn without_spread<'a>(entries: &[Entry<'a>], flow: &Flow<'a>) -> Js<'a> {
    let mut flat = flow.js.vector(2 * entries.len());
    flat.extend(entries.iter().flat_map(|entry| [entry.name, entry.value]));
    let flat = flat.into_bump_slice();
    if entries.iter().all(|entry| entry.key.fits_literal()) {
        Js::Object(flat)
    } else {
        flow.helper(Helper::Object, &[Js::List(flat)])
    }
}
