//! How a file sets its exports in each module format.

use super::Flow;
use super::linking::META;
use crate::output::{Js, ModuleItem};
use crate::runtime::Helper;
use crate::source::Span;
use crate::symbols::SymbolId;
use compact_str::format_compact;

/// What an ES module awaits at its end, so that its importers wait for its exports.
const LATE: &str = "$lateExports";

impl<'a> Flow<'a> {
    /// Only the entry file stands at the top level of the module.
    pub(super) fn has_export_statements(&self) -> bool {
        self.file.is_esm && self.file.included.is_none()
    }

    /// Before the first statement.
    pub fn declare_exports(&mut self) {
        let symbols = self.symbols;
        if symbols.uses_import_meta && !self.file.is_esm {
            self.declare_initialized(META, self.helper(Helper::ImportMeta, &[]));
        }
        if self.has_export_statements() {
            if symbols.last_late_export.is_some() {
                self.declare_initialized(LATE, self.helper(Helper::Latch, &[]));
                self.program.awaited = Some(self.js.member(Js::word(LATE), "opened"));
            }
            for (name, symbol) in &symbols.exports {
                let variable = match symbol.filter(|&symbol| symbols.can_stand_for_export(symbol)) {
                    Some(symbol) => {
                        self.pin(symbol);
                        self.layout.spelling(symbol)
                    }
                    None => {
                        let variable = self.export_variable(name);
                        self.program[self.frame.root].variables.push((variable, None));
                        variable
                    }
                };
                self.program.exports.push(ModuleItem { outside: name, inside: variable });
            }
        } else if self.file.included.is_none()
            && (symbols.exports.contains_key("default")
                || symbols.forwarded.contains_key("default"))
        {
            // Tells `import` in CommonJS, ours and that of bundlers, where the default export is.
            let marker = Js::Object(self.js.slice(&[Js::Text("value"), Js::word("true")]));
            let arguments = [Js::word("exports"), Js::Text("__esModule"), marker];
            self.evaluate(self.js.method_call(Js::word("Object"), "defineProperty", &arguments));
        }
    }

    fn export_variable(&self, name: &str) -> &'a str {
        self.js.string(&format_compact!("{name}$export"))
    }

    /// What to assign to in order to export `name`, unless the variable itself is exported.
    pub fn export_target(&mut self, name: &'a str, is_read: bool) -> Option<Js<'a>> {
        if !self.has_export_statements() {
            self.disinherit(Js::word("exports"), name, is_read);
            return Some(self.js.member(Js::word("exports"), name));
        }
        let is_direct = self.symbols.exports[name]
            .is_some_and(|symbol| self.symbols.can_stand_for_export(symbol));
        (!is_direct).then(|| Js::word(self.export_variable(name)))
    }

    /// Keeps what every object inherits from swallowing an export, or from being read as one.
    pub fn disinherit(&mut self, object: Js<'a>, name: &'a str, is_read: bool) {
        const INHERITED: &str = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable \
            toLocaleString toString valueOf __defineGetter__ __defineSetter__ __lookupGetter__ \
            __lookupSetter__";
        if name == "__proto__" || (is_read && INHERITED.split(' ').any(|key| key == name)) {
            self.evaluate(self.helper(Helper::OwnKey, &[object, Js::Text(name)]));
        }
    }

    /// Whether exporting this `func` at its own place would change nothing.
    pub fn is_exported_already(&self, symbol: SymbolId) -> bool {
        let is_only_one = self.symbols.exports[self.symbols.text(symbol)].is_some();
        self.has_exported_functions && is_only_one && self.symbols.can_stand_for_export(symbol)
    }

    /// After each statement. Those around the last late export count too, since it may be skipped.
    #[inline]
    pub fn release_importers_after(&mut self, statement: Span) {
        let holds_last = self.symbols.last_late_export.is_some_and(|at| statement.touches(at));
        if holds_last && self.has_export_statements() && self.is_reachable() {
            self.evaluate(self.js.method_call(Js::word(LATE), "open", &[]));
        }
    }
}
