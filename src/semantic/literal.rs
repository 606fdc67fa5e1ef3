//! Literals, templates and objects.

use super::{Children, Expr, Text, order};
use crate::flow::Flow;
use crate::output::{At, Js, operator};
use crate::runtime::Helper;
use crate::source::Span;
use compact_str::CompactString;

/// A value written out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Literal {
    /// `true`, `false`
    Boolean(bool),
    /// A number that is not negative, spelled as in ES5.
    Number(CompactString),
    /// A string or raw text.
    Text(Text),
    /// A regular expression, with its slashes and flags.
    Regex(CompactString),
}

/// An entry of an object literal.
#[derive(Clone, Debug)]
pub struct Property {
    /// Left of the colon.
    pub key: Key,
    /// Right of the colon.
    pub value: Expr,
}

/// The key of an object's entry.
#[derive(Clone, Debug)]
pub struct Key {
    /// A text (for a word too) or a number.
    pub value: Literal,
    /// Where it is.
    pub span: Span,
}

impl Property {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("item", &mut self.value);
    }
}

impl Key {
    /// Escaped, and empty for a number.
    pub(crate) fn text(&self) -> &str {
        if let Literal::Text(text) = &self.value { text.escaped() } else { "" }
    }
}

impl Literal {
    pub(super) fn compile<'a>(&'a self, flow: &Flow<'a>) -> Js<'a> {
        match self {
            Literal::Boolean(value) => Js::word(if *value { "true" } else { "false" }),
            Literal::Number(spelling) => Js::Number(spelling),
            Literal::Text(text) => Js::Text(text.escaped()),
            Literal::Regex(literal) => compile_regex(literal, flow),
        }
    }
}

/// A pattern that an ES5 parser or an HTML page would trip over goes through `RegExp`.
fn compile_regex<'a>(literal: &'a str, flow: &Flow<'a>) -> Js<'a> {
    let (body, flags) = literal[1..].rsplit_once('/').unwrap_or_default();
    let has_new_group = body.split("(?").skip(1).any(|group| !group.starts_with([':', '=', '!']));
    let needs_escapes = body.contains(['\0', '\u{2028}', '\u{2029}'])
        || literal.contains("</")
        || body.contains("<!");
    if flags.bytes().all(|flag| b"gim".contains(&flag)) && !has_new_group && !needs_escapes {
        return Js::word(literal);
    }
    Js::New(flow.js.slice(&[Js::word("RegExp"), flow.js.text(body), Js::Text(flags)]), At::NONE)
}

/// `` `a ${b}` `` becomes `'a ' + String(b)`.
pub(super) fn compile_template<'a>(parts: &'a [Expr], flow: &mut Flow<'a>) -> Js<'a> {
    const LONGEST_SUM: usize = 32;
    let held = order::held_count(parts.iter());
    let mut texts = flow.js.vector(parts.len());
    for (index, part) in parts.iter().enumerate() {
        let mut text = part.compile(flow);
        if part.as_text().is_none() {
            text = flow.js.call(Js::Word("String", At::of(part.span)), &[text]);
            if index < held {
                text = flow.hold(text);
            }
        }
        texts.push(text);
    }
    if texts.len() > LONGEST_SUM {
        return flow
            .js
            .call(flow.js.member(Js::List(texts.into_bump_slice()), "join"), &[Js::Text("")]);
    }
    texts
        .into_iter()
        .reduce(|sum, text| flow.js.binary(&operator::ADD, sum, text))
        .unwrap_or(Js::Text(""))
}

pub(super) fn compile_object<'a>(properties: &'a [Property], flow: &mut Flow<'a>) -> Js<'a> {
    let values = order::compile_all(properties.iter().map(|property| &property.value), flow);
    object_of(properties.iter().map(|property| &property.key).zip(values.iter().copied()), flow)
}

pub(super) fn object_of<'a>(
    entries: impl Iterator<Item = (&'a Key, Js<'a>)>,
    flow: &mut Flow<'a>,
) -> Js<'a> {
    let mut flat = flow.js.vector(2 * entries.size_hint().0);
    flat.extend(entries.flat_map(|(key, value)| [key.value.compile(flow), value]));
    let flat = flat.into_bump_slice();
    // In a literal, `__proto__` would set the prototype.
    if flat.iter().step_by(2).any(|key| matches!(key, Js::Text("__proto__"))) {
        return flow.helper(Helper::Object, &[Js::List(flat)]);
    }
    Js::Object(flat)
}
