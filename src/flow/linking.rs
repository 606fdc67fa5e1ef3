//! How a file reaches its exports, its imports and its includes in each module format.

use super::Flow;
use crate::names::{SymbolId, SymbolKind};
use crate::output::{At, Js, ModuleItem};
use crate::runtime::Helper;
use crate::semantic::Text;
use compact_str::format_compact;

/// The variable that holds an included file's exports.
pub(crate) fn module_variable(number: usize) -> String {
    format!("$module{number}")
}

impl<'a> Flow<'a> {
    /// Only the entry file stands at the top level of the module.
    fn has_export_statements(&self) -> bool {
        self.setting.is_esm && self.setting.included.is_none()
    }

    /// Before the first statement.
    pub fn declare_exports(&mut self) {
        let names = self.names;
        if self.has_export_statements() {
            for (name, symbol) in &names.exports {
                let variable = match symbol.filter(|&symbol| names.can_stand_for_export(symbol)) {
                    Some(symbol) => {
                        self.pin(symbol);
                        names.spelling(symbol)
                    }
                    None => {
                        let variable = self.export_variable(name);
                        self.program[self.frame.root].variables.push((variable, None));
                        variable
                    }
                };
                self.program.exports.push(ModuleItem { outside: name, inside: variable });
            }
        } else if self.setting.included.is_none() && names.exports.contains_key("default") {
            // Tells `import` in CommonJS, ours and that of bundlers, where the default export is.
            let marker = Js::Object(self.js.slice(&[Js::Text("value"), Js::word("true")]));
            let define = self.js.member(Js::word("Object"), "defineProperty");
            self.run(self.js.call(define, &[Js::word("exports"), Js::Text("__esModule"), marker]));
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
        let is_direct = self.names.exports[name].is_some_and(|symbol| self.names.can_stand_for_export(symbol));
        (!is_direct).then(|| Js::word(self.export_variable(name)))
    }

    /// Keeps what every object inherits from swallowing an export, or from being read as one.
    pub fn disinherit(&mut self, object: Js<'a>, name: &'a str, is_read: bool) {
        const INHERITED: &[&str] = &[
            "constructor",
            "hasOwnProperty",
            "isPrototypeOf",
            "propertyIsEnumerable",
            "toLocaleString",
            "toString",
            "valueOf",
            "__defineGetter__",
            "__defineSetter__",
            "__lookupGetter__",
            "__lookupSetter__",
        ];
        if name == "__proto__" || (is_read && INHERITED.contains(&name)) {
            self.run(self.helper(Helper::OwnKey, &[object, Js::Text(name)]));
        }
    }

    /// The exports of the file that an `include` names.
    pub fn included(&self, index: usize) -> Js<'a> {
        Js::word(self.js.string(&module_variable(self.setting.includes[index])))
    }

    /// Loads the JavaScript module of the file's import number `index`. Each binding is an export's name, or `*`, and its symbol.
    pub fn import(&mut self, index: usize, path: &str, bindings: &[(&'a str, SymbolId)]) {
        let path = self.js.string(Text::new(&self.as_seen_from_entry(path)).escaped());
        if self.has_export_statements() {
            let items =
                bindings.iter().map(|&(outside, symbol)| ModuleItem { outside, inside: self.names.spelling(symbol) });
            return self.program.imports.push((path, items.collect()));
        }
        let (holder, required) = (self.import_holder(index), self.js.call(Js::word("require"), &[Js::Text(path)]));
        let mut module = Js::word(holder);
        match bindings {
            _ if self.setting.is_esm => {
                self.program.imports.push((path, vec![ModuleItem { outside: "*", inside: holder }]))
            }
            [] => self.run(required),
            [("*" | "default", _)] => module = required,
            _ => {
                self.program[self.frame.root].variables.push((holder, None));
                self.assign(module, required);
            }
        }
        for &(outside, symbol) in bindings {
            match outside {
                "*" => self.define(symbol, module),
                "default" if self.setting.is_esm => self.define(symbol, self.js.member(module, outside)),
                "default" => self.define(symbol, self.helper(Helper::Default, &[module])),
                _ if self.names[symbol].lasts => self.define(symbol, self.js.member(module, outside)),
                _ => {}
            }
        }
    }

    fn import_holder(&self, index: usize) -> &'a str {
        let file = self.setting.included.map(|(number, _)| module_variable(number)).unwrap_or_default();
        self.js.string(&format_compact!("{file}$import{}", index + 1))
    }

    /// An imported name that is not a variable of this file. It is read at each use, since the
    /// module may set it after a wait.
    pub(super) fn imported(&self, symbol: SymbolId, at: At) -> Option<Js<'a>> {
        let names = self.names;
        let (index, outside) = (names[symbol].kind == SymbolKind::Import).then(|| &names.imports[&symbol])?;
        match outside.as_str() {
            _ if self.has_export_statements() => Some(Js::Word(names.spelling(symbol), at)),
            "*" | "default" => None,
            _ => Some(self.js.member_at(Js::word(self.import_holder(*index)), outside, at)),
        }
    }

    /// An included file's code ends up beside the entry file's.
    fn as_seen_from_entry(&self, path: &str) -> String {
        match self.setting.included {
            Some((_, folder)) if path.starts_with("./") || path.starts_with("../") => {
                let moved =
                    crate::files::tidy(&folder.join(path)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                if moved.starts_with("../") { moved } else { format!("./{moved}") }
            }
            _ => path.to_owned(),
        }
    }
}
