//! What is known about a value when compiling: that it is a function, or a part of Node.

use super::{Expr, ExprKind, Function};
use crate::globals;
use crate::symbols::{Known, Meaning, Symbols};

impl Known {
    pub fn function(function: &Function) -> Self {
        Known::Function { callback: function.callback_place(), is_generator: function.is_generator }
    }

    pub fn module(path: &str) -> Self {
        const MODULES: &str =
            "child_process crypto dns fs http https net readline stream timers tls zlib";
        let name = path.strip_prefix("node:").unwrap_or(path);
        if MODULES.split(' ').any(|module| module == name) {
            Known::NodeModule
        } else {
            Known::Nothing
        }
    }

    pub fn member(self, name: &str) -> Self {
        if self != Known::NodeModule {
            return Known::Nothing;
        }
        let repeats = name.starts_with(char::is_uppercase)
            || name.starts_with("create")
            || matches!(name, "watch" | "watchFile" | "setInterval");
        if repeats { Known::Nothing } else { Known::NodeFunction }
    }
}

/// What a global function is called for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Builtin {
    Value,
    Effect,
}

impl Expr {
    /// What its form alone shows, before names are resolved.
    pub(crate) fn known_by_form(&self) -> Known {
        if let ExprKind::Lambda(function) = &self.kind {
            Known::function(function)
        } else if self.is_array() {
            Known::List
        } else {
            Known::Nothing
        }
    }

    /// Once it is resolved. `of_name` answers for the file's own names.
    pub(crate) fn known(&self, of_name: &dyn Fn(Meaning) -> Known) -> Known {
        if let Some(name) = self.as_name() {
            let is_timer =
                matches!(self.as_global(), Some("setTimeout" | "setImmediate" | "queueMicrotask"));
            return if is_timer { Known::NodeFunction } else { of_name(name.meaning) };
        }
        if let ExprKind::Member(member) = &self.kind {
            let is_tick = member.name == "nextTick" && member.object.as_global() == Some("process");
            return if is_tick {
                Known::NodeFunction
            } else {
                member.object.known(of_name).member(&member.name)
            };
        }
        self.required_path().map_or(self.known_by_form(), Known::module)
    }

    fn required_path(&self) -> Option<&str> {
        let ExprKind::Call(call) = &self.kind else { return None };
        let [path] = &call.arguments[..] else { return None };
        (call.callee.as_global()? == "require").then_some(path.as_text()?.escaped())
    }

    /// Whether, as a callee, it is known to call back once, to do nothing after that, and to catch
    /// nothing that its callback throws.
    pub(super) fn is_well_behaved(&self, symbols: &Symbols) -> bool {
        matches!(
            self.settled(symbols),
            Known::NodeFunction | Known::Function { callback: Some(_), .. }
        )
    }

    /// Once the whole file is resolved.
    pub(super) fn settled(&self, symbols: &Symbols) -> Known {
        self.known(&|meaning| meaning.symbol().map_or(Known::Nothing, |id| symbols[id].settled()))
    }

    /// Whether it is a function of the host that the file leaves alone. As a callee, such a one
    /// is looked up after the waits in its arguments.
    pub(super) fn is_untouched_builtin(&self, symbols: &Symbols) -> bool {
        let global = self.receiver().unwrap_or(self).as_global();
        global.is_some_and(|global| self.builtin().is_some() && symbols.leaves_alone(global))
    }

    /// Whether, once resolved, it names a function of the host, as `String` and `JSON.parse` do.
    pub(crate) fn builtin(&self) -> Option<Builtin> {
        if let ExprKind::Member(member) = &self.kind {
            return builtin_member(member.object.as_global()?, &member.name);
        }
        builtin_function(self.as_global()?)
    }
}

#[rustfmt::skip]
fn builtin_function(name: &str) -> Option<Builtin> {
    match name {
        "Array" | "BigInt" | "Boolean" | "Date" | "Function" | "Number" | "Object" | "RegExp"
        | "String" | "Symbol" | "atob" | "btoa" | "decodeURI" | "decodeURIComponent" | "encodeURI"
        | "encodeURIComponent" | "escape" | "isFinite" | "isNaN" | "parseFloat" | "parseInt"
        | "structuredClone" | "unescape" => Some(Builtin::Value),
        "clearImmediate" | "clearInterval" | "clearTimeout" | "eval" | "fetch" | "queueMicrotask"
        | "require" | "setImmediate" | "setInterval" | "setTimeout" => Some(Builtin::Effect),
        _ if name.ends_with("Error") && globals::is_predeclared(name) => Some(Builtin::Value),
        _ => None,
    }
}

#[rustfmt::skip]
fn builtin_member(owner: &str, name: &str) -> Option<Builtin> {
    let is_data = !name.starts_with(char::is_lowercase)
        || matches!(name, "prototype" | "name" | "length" | "poolSize");
    match (owner, name) {
        _ if is_data => None,
        ("console", _)
        | ("Object", "assign" | "defineProperty" | "defineProperties" | "freeze"
            | "preventExtensions" | "seal" | "setPrototypeOf")
        | ("Promise", "all" | "allSettled" | "any" | "race" | "reject" | "try")
        | ("Reflect", "apply" | "construct" | "defineProperty" | "deleteProperty"
            | "preventExtensions" | "set" | "setPrototypeOf") => Some(Builtin::Effect),
        ("Array" | "BigInt" | "Buffer" | "Date" | "JSON" | "Map" | "Math" | "Number" | "Object"
            | "Promise" | "Reflect" | "String" | "URL" | "Uint8Array", _)
        | ("Symbol", "for" | "keyFor") => Some(Builtin::Value),
        _ => None,
    }
}
