//! Literals and templates.

use super::{Expr, Text, order};
use crate::flow::Flow;
use crate::output::{At, Js, operator};
use crate::runtime::Helper;
use compact_str::CompactString;

/// A value written out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Literal {
    /// `true`, `false`
    Boolean(bool),
    /// A number that is not negative, spelled as in ES5.
    Number(CompactString),
    /// `10n`, without the `n`.
    BigInt(CompactString),
    /// A string or raw text.
    Text(Text),
    /// A regular expression, with its slashes and flags.
    Regex(CompactString),
}

/// The texts of a tagged template.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    /// As written.
    pub raw: Vec<Text>,
    /// With their escapes decoded. A text with a malformed one has none.
    pub cooked: Vec<Option<Text>>,
    /// Its number among the tagged templates of its file.
    pub(crate) site: usize,
}

impl Texts {
    pub(super) fn compile<'a>(&'a self, flow: &Flow<'a>) -> Js<'a> {
        let text = |text: &'a Text| Js::Text(text.escaped());
        let site = match flow.file_number() {
            Some(file) => flow.js.text(&format!("{file}.{}", self.site)),
            None => flow.js.number(self.site),
        };
        let cooked: Vec<_> =
            self.cooked.iter().map(|cooked| cooked.as_ref().map_or(Js::UNDEFINED, text)).collect();
        let mut arguments = vec![site, flow.js.list(&cooked)];
        if self.raw.iter().map(Some).ne(self.cooked.iter().map(Option::as_ref)) {
            arguments.push(flow.js.list(&self.raw.iter().map(text).collect::<Vec<_>>()));
        }
        flow.helper(Helper::Texts, &arguments)
    }
}

impl Literal {
    pub(super) fn compile<'a>(&'a self, flow: &Flow<'a>) -> Js<'a> {
        match self {
            Literal::Boolean(value) => Js::word(if *value { "true" } else { "false" }),
            Literal::Number(spelling) => Js::Number(spelling),
            Literal::BigInt(digits) if flow.symbols.leaves_global("BigInt") => {
                flow.js.call(Js::word("BigInt"), &[Js::Text(digits)])
            }
            Literal::BigInt(digits) => flow.helper(Helper::BigInteger, &[Js::Text(digits)]),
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
