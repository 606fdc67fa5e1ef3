//! The members of a class: methods, accessors and fields.

use super::object::{self, Entry};
use super::{Documentation, Expr, Function, Key};
use crate::flow::Flow;
use crate::output::{At, Js, operator};
use crate::runtime::Helper;

/// A function in a class body.
#[derive(Clone, Debug)]
pub struct Method {
    /// Its name.
    pub key: Key,
    /// Its parameters and body.
    pub function: Function,
    /// What it is.
    pub kind: MethodKind,
    /// Whether it belongs to the class, and not to the instances.
    pub is_static: bool,
    /// The `##` lines above it.
    pub documentation: Option<Box<Documentation>>,
}

/// The kinds of function in a class body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MethodKind {
    /// `func`
    Plain,
    /// `get`
    Getter,
    /// `set`
    Setter,
    /// It has no name, and its statements are the class's fields.
    Fields,
}

/// `name: value` in a class body.
#[derive(Clone, Debug)]
pub struct Field {
    /// Left of the colon.
    pub key: Key,
    /// Right of the colon.
    pub value: Expr,
}

impl Field {
    /// A field is defined, and calls no setter, not even a subclass's. Where none can be in the
    /// way, an assignment is the same and many times quicker.
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let value = self.value.compile(flow);
        let key = self.key.compile(false, flow);
        if flow.in_static_member {
            return flow.evaluate(flow.helper(Helper::Field, &[flow.this(), key, value]));
        }
        let value = flow.hold_briefly(value);
        flow.evaluate(flow.js.conditional([
            flow.js.binary(&operator::IN, key, flow.this()),
            flow.helper(Helper::Field, &[flow.this(), key, value]),
            flow.js.assign(flow.js.index_at(flow.this(), key, At::of(self.key.span)), value),
        ]));
    }
}

impl Method {
    /// A method of the instances.
    pub fn new(key: Key, function: Function) -> Self {
        Self { key, function, kind: MethodKind::Plain, is_static: false, documentation: None }
    }

    /// Whether it can be an entry of an object literal.
    pub(crate) fn is_ordinary(&self) -> bool {
        self.kind == MethodKind::Plain && !self.is_static && self.key.is_fixed()
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let outer = std::mem::replace(&mut flow.in_static_member, self.is_static);
        let function = self.function.compile(None, flow);
        flow.in_static_member = outer;
        flow.document_function(function, Documentation::text(&self.documentation));
        function
    }

    /// What `$members` takes, if this is a member itself.
    fn descriptor<'a>(&'a self, flow: &mut Flow<'a>) -> Option<Js<'a>> {
        let role = match self.kind {
            MethodKind::Plain => "value",
            MethodKind::Getter => "get",
            MethodKind::Setter => "set",
            MethodKind::Fields => return None,
        };
        let mut entries = vec![Js::Text("key"), self.key.compile(false, flow)];
        if self.is_static {
            entries.extend([Js::Text("static"), Js::word("true")]);
        }
        entries.extend([Js::Text(role), self.compile(flow)]);
        Some(Js::Object(flow.js.slice(&entries)))
    }
}

/// Gives the object of methods that `$class` takes, and the list for `$members`. Of two members
/// with one key the later wins, so from the first that could clash, all go in the list.
pub(super) fn compile_methods<'a>(
    methods: &'a [Method],
    flow: &mut Flow<'a>,
) -> (Js<'a>, Vec<Js<'a>>) {
    let mut entries = Vec::with_capacity(methods.len());
    let mut descriptors = Vec::new();
    let mut may_clash = false;
    for method in methods {
        if method.is_ordinary() && !may_clash {
            let name = method.key.compile(false, flow);
            entries.push(Entry { key: &method.key, name, value: method.compile(flow) });
        } else {
            may_clash |= !method.is_static && method.kind != MethodKind::Fields;
            descriptors.extend(method.descriptor(flow));
        }
    }
    (object::object_of(&entries, flow), descriptors)
}
