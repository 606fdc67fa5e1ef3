//! What is known about a value when compiling: that it is a function, or a part of Node.

use super::{Meaning, Names, Symbol, SymbolKind};
use crate::semantic::{Expr, ExprKind, Function, Literal};

/// What a name's definition gives it. It holds as long as nothing assigns to the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    /// A function or a class, with the index of its `%%` parameter.
    Function {
        callback: Option<u32>,
    },
    /// One of Node's modules whose functions take callbacks.
    NodeModule,
    /// A function of such a module that calls back once.
    NodeFunction,
}

impl Known {
    pub fn function(function: &Function) -> Self {
        Known::Function { callback: function.callback.map(|index| index as u32) }
    }

    pub fn module(path: &str) -> Self {
        const MODULES: &[&str] = &[
            "child_process",
            "crypto",
            "dns",
            "fs",
            "http",
            "https",
            "net",
            "readline",
            "stream",
            "timers",
            "tls",
            "zlib",
        ];
        let name = path.strip_prefix("node:").unwrap_or(path);
        if MODULES.contains(&name) { Known::NodeModule } else { Known::Nothing }
    }

    pub fn member(self, name: &str) -> Self {
        let repeats = name.starts_with(char::is_uppercase)
            || name.starts_with("create")
            || matches!(name, "watch" | "watchFile" | "setInterval");
        if self == Known::NodeModule && !repeats { Known::NodeFunction } else { Known::Nothing }
    }

    /// Of a resolved expression. `of_name` answers for the names in it.
    pub fn of(value: &Expr, of_name: &dyn Fn(Meaning) -> Known) -> Self {
        match &value.kind {
            ExprKind::Lambda(function) => Known::function(function),
            ExprKind::Name(name) => match global_name(value) {
                Some("setTimeout" | "setImmediate" | "queueMicrotask") => Known::NodeFunction,
                _ => of_name(name.meaning),
            },
            ExprKind::Member(member) => match (global_name(&member.object), &*member.name) {
                (Some("process"), "nextTick") => Known::NodeFunction,
                (_, name) => Known::of(&member.object, of_name).member(name),
            },
            ExprKind::Call(call) if global_name(&call.callee) == Some("require") => match &call.arguments[..] {
                [Expr { kind: ExprKind::Literal(literal), .. }] => match &**literal {
                    Literal::Text(path) => Known::module(path.escaped()),
                    _ => Known::Nothing,
                },
                _ => Known::Nothing,
            },
            _ => Known::Nothing,
        }
    }
}

impl Symbol {
    /// Once the whole file is resolved.
    pub(super) fn settled(&self) -> Known {
        if self.reassigned && self.kind != SymbolKind::Import { Known::Nothing } else { self.known }
    }
}

impl Names {
    /// Whether a callee is known to call back once, to do nothing after that, and to catch nothing
    /// that its callback throws.
    pub fn is_well_behaved(&self, callee: &Expr) -> bool {
        let of_name = |meaning: Meaning| match meaning.symbol().map(|symbol| &self[symbol]) {
            Some(symbol) if symbol.known == Known::NodeModule && symbol.has_set_property => Known::Nothing,
            Some(symbol) => symbol.settled(),
            None => Known::Nothing,
        };
        matches!(Known::of(callee, &of_name), Known::NodeFunction | Known::Function { callback: Some(_) })
    }
}

fn global_name(value: &Expr) -> Option<&str> {
    match &value.kind {
        ExprKind::Name(name) if name.meaning == Meaning::Global => Some(&name.text),
        _ => None,
    }
}

/// What a global function is called for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Builtin {
    Value,
    Effect,
}

/// Whether a resolved expression names a function of the host, as `String` and `JSON.parse` do.
pub(super) fn builtin(value: &Expr) -> Option<Builtin> {
    match &value.kind {
        ExprKind::Member(member) => builtin_member(global_name(&member.object)?, &member.name),
        _ => builtin_function(global_name(value)?),
    }
}

#[rustfmt::skip]
fn builtin_function(name: &str) -> Option<Builtin> {
    match name {
        "Array" | "BigInt" | "Boolean" | "Date" | "Function" | "Number" | "Object" | "RegExp" | "String" | "Symbol"
        | "atob" | "btoa" | "decodeURI" | "decodeURIComponent" | "encodeURI" | "encodeURIComponent" | "escape"
        | "isFinite" | "isNaN" | "parseFloat" | "parseInt" | "structuredClone" | "unescape" => Some(Builtin::Value),
        "clearImmediate" | "clearInterval" | "clearTimeout" | "eval" | "fetch" | "queueMicrotask" | "require"
        | "setImmediate" | "setInterval" | "setTimeout" => Some(Builtin::Effect),
        _ if name.ends_with("Error") && super::words::is_predeclared(name) => Some(Builtin::Value),
        _ => None,
    }
}

#[rustfmt::skip]
fn builtin_member(owner: &str, name: &str) -> Option<Builtin> {
    let is_data = !name.starts_with(char::is_lowercase) || matches!(name, "prototype" | "name" | "length" | "poolSize");
    match (owner, name) {
        _ if is_data => None,
        ("console", _)
        | ("Object", "assign" | "defineProperty" | "defineProperties" | "freeze" | "preventExtensions" | "seal"
            | "setPrototypeOf")
        | ("Promise", "all" | "allSettled" | "any" | "race" | "reject" | "try")
        | ("Reflect", "apply" | "construct" | "defineProperty" | "deleteProperty" | "preventExtensions" | "set"
            | "setPrototypeOf") => Some(Builtin::Effect),
        ("Array" | "BigInt" | "Buffer" | "Date" | "JSON" | "Map" | "Math" | "Number" | "Object" | "Promise"
            | "Reflect" | "String" | "URL" | "Uint8Array", _)
        | ("Symbol", "for" | "keyFor") => Some(Builtin::Value),
        _ => None,
    }
}
