//! How a file reaches its exports, its imports and its includes in each module format.

use super::Flow;
use crate::names::SymbolId;
use crate::output::{Js, ModuleItem, Stmt};
use crate::runtime::Helper;
use crate::semantic::Text;
use compact_str::format_compact;
use std::path::Path;

/// A file's place in the output.
pub(crate) struct Linkage<'a> {
    pub is_esm: bool,
    /// For an included file: its number, and its folder as seen from the entry file's.
    pub included: Option<(usize, &'a Path)>,
    /// The number of the file that each `include` names.
    pub includes: &'a [usize],
}

/// The variable that holds an included file's exports.
pub(crate) fn module_variable(number: usize) -> String {
    format!("$module{number}")
}

impl<'a> Flow<'a> {
    /// Only the entry file stands at the top level of the module.
    fn has_export_statements(&self) -> bool {
        self.linkage.is_esm && self.linkage.included.is_none()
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
        } else if self.linkage.included.is_none() && names.exports.contains_key("default") {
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
    pub fn export_target(&mut self, name: &'a str) -> Option<Js<'a>> {
        if !self.has_export_statements() {
            return Some(self.js.member(Js::word("exports"), name));
        }
        let is_direct = self.names.exports[name].is_some_and(|symbol| self.names.can_stand_for_export(symbol));
        (!is_direct).then(|| Js::word(self.export_variable(name)))
    }

    /// The exports of the file that an `include` names.
    pub fn included(&self, index: usize) -> Js<'a> {
        Js::word(self.js.string(&module_variable(self.linkage.includes[index])))
    }

    /// Loads a JavaScript module. Each binding is an export's name, or `*`, and its symbol.
    pub fn import(&mut self, path: &str, bindings: &[(&'a str, SymbolId)]) {
        let path = self.js.string(Text::new(&self.as_seen_from_entry(path)).escaped());
        if self.has_export_statements() {
            let items =
                bindings.iter().map(|&(outside, symbol)| ModuleItem { outside, inside: self.names.spelling(symbol) });
            self.program.imports.push((path, items.collect()));
            self.imported.extend(bindings.iter().map(|&(_, symbol)| (symbol, Js::word(self.names.spelling(symbol)))));
            return;
        }
        let module = if let (true, Some((number, _))) = (self.linkage.is_esm, self.linkage.included) {
            let inside = self.js.string(&format_compact!("$module{number}$import{}", self.program.imports.len() + 1));
            self.program.imports.push((path, vec![ModuleItem { outside: "*", inside }]));
            Js::word(inside)
        } else {
            let required = self.js.call(Js::word("require"), &[Js::Text(path)]);
            if let [(outside @ ("*" | "default"), symbol)] = *bindings {
                return self.import_whole(outside, symbol, required);
            } else if bindings.is_empty() {
                return self.emit(Stmt::Expression(required));
            }
            let module = self.temporary("$import");
            self.assign(module, required);
            module
        };
        for &(outside, symbol) in bindings {
            match outside {
                "*" | "default" => self.import_whole(outside, symbol, module),
                // Read at each use, since the module may set it after a wait.
                _ => _ = self.imported.insert(symbol, self.js.member(module, outside)),
            }
        }
    }

    fn import_whole(&mut self, outside: &'a str, symbol: SymbolId, module: Js<'a>) {
        let value = match outside {
            "*" => module,
            _ if self.linkage.is_esm => self.js.member(module, outside),
            _ => self.helper(Helper::Default, &[module]),
        };
        self.define(symbol, value);
    }

    /// An included file's code ends up beside the entry file's.
    fn as_seen_from_entry(&self, path: &str) -> String {
        match self.linkage.included {
            Some((_, folder)) if path.starts_with("./") || path.starts_with("../") => {
                let moved =
                    crate::files::tidy(&folder.join(path)).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                if moved.starts_with("../") { moved } else { format!("./{moved}") }
            }
            _ => path.to_owned(),
        }
    }
}
