//! How a file reaches its exports, its imports and its includes in each module format.

use super::{Flow, FrameKind};
use crate::output::{At, Js, ModuleItem, ModuleRequest, Stmt};
use crate::runtime::Helper;
use crate::symbols::{FrameId, Imported, SymbolId, SymbolKind};
use crate::text::Text;
use compact_str::format_compact;

/// The variable that holds an included file's exports.
pub(crate) fn module_variable(number: usize) -> String {
    format!("$module{number}")
}

const META: &str = "$meta";

/// What an `import` or an `export … from` loads.
#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    /// The index of its statement among the file's imports.
    pub index: usize,
    pub path: &'a str,
    pub attributes: Option<Js<'a>>,
    pub is_json: bool,
}

impl<'a> Flow<'a> {
    /// Only the entry file stands at the top level of the module.
    fn has_export_statements(&self) -> bool {
        self.file.is_esm && self.file.included.is_none()
    }

    /// Before the first statement.
    pub fn declare_exports(&mut self) {
        let symbols = self.symbols;
        if symbols.uses_import_meta && !self.file.is_esm {
            self.declare_initialized(META, self.helper(Helper::ImportMeta, &[]));
        }
        if self.has_export_statements() {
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
            let define = self.js.member(Js::word("Object"), "defineProperty");
            self.evaluate(
                self.js.call(define, &[Js::word("exports"), Js::Text("__esModule"), marker]),
            );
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

    /// The exports of the file that an `include` names.
    pub fn included(&self, index: usize) -> Js<'a> {
        Js::word(self.js.string(&module_variable(self.file.includes[index])))
    }

    pub fn import_meta(&self) -> Js<'a> {
        Js::word(if self.file.is_esm { "import.meta" } else { META })
    }

    /// The first argument of `import(…)`.
    pub fn loaded_path(&self, path: Js<'a>) -> Js<'a> {
        match self.file.included {
            Some((_, folder)) if folder.file_name().is_some() || folder.starts_with("..") => {
                self.helper(Helper::Moved, &[self.js.text(&self.as_seen_from_entry("./")), path])
            }
            _ => path,
        }
    }

    fn escaped_path(&self, module: Module<'a>) -> &'a str {
        self.js.string(Text::new(&self.as_seen_from_entry(module.path)).escaped())
    }

    fn request(&mut self, module: Module<'a>, items: Vec<ModuleItem<'a>>, forwards: bool) {
        let path = self.escaped_path(module);
        self.program.imports.push(ModuleRequest {
            path,
            items,
            attributes: module.attributes,
            forwards,
        });
    }

    fn required(&self, module: Module<'a>) -> Js<'a> {
        self.js.call(Js::word("require"), &[Js::Text(self.escaped_path(module))])
    }

    /// Loads the whole module into a variable.
    fn held_module(&mut self, module: Module<'a>) -> Js<'a> {
        let holder = self.import_holder(module.index);
        if self.file.is_esm {
            self.request(module, vec![ModuleItem { outside: "*", inside: holder }], false);
        } else {
            self.program[self.frame.root].variables.push((holder, None));
            self.assign(Js::word(holder), self.required(module));
        }
        Js::word(holder)
    }

    fn default_of(&self, loaded: Js<'a>, module: Module<'a>) -> Js<'a> {
        if self.file.is_esm {
            return self.js.member(loaded, "default");
        }
        if module.is_json { loaded } else { self.helper(Helper::Default, &[loaded]) }
    }

    /// `export {outside as inside} from`. A getter follows the export as it changes, and is written
    /// in the form in which Node finds the names of a CommonJS module.
    pub fn forward(&mut self, module: Module<'a>, items: Vec<ModuleItem<'a>>) {
        if self.has_export_statements() {
            return self.request(module, items, true);
        }
        let js = self.js;
        let loaded = self.held_module(module);
        for ModuleItem { outside, inside } in items {
            if outside == "default" {
                self.disinherit(Js::word("exports"), inside, false);
                self.assign(
                    js.member(Js::word("exports"), inside),
                    self.default_of(loaded, module),
                );
                continue;
            }
            let getter = self.function(FrameKind::Wrapper, FrameId::NONE, None, &[], |flow| {
                flow.emit(Stmt::Return(Some(js.member(loaded, outside))));
            });
            let property =
                js.slice(&[Js::Text("enumerable"), Js::word("true"), Js::Text("get"), getter]);
            let arguments = [Js::word("exports"), Js::Text(inside), Js::Object(property)];
            self.evaluate(js.method_call(Js::word("Object"), "defineProperty", &arguments));
        }
    }

    /// Loads a JavaScript module. Each binding is an export's name, or `*`, and its symbol.
    pub fn import(&mut self, source: Module<'a>, bindings: &[(&'a str, SymbolId)]) {
        if self.has_export_statements() {
            let items = bindings.iter().map(|&(outside, symbol)| ModuleItem {
                outside,
                inside: self.layout.spelling(symbol),
            });
            return self.request(source, items.collect(), false);
        }
        let module = match bindings {
            [] if !self.file.is_esm => return self.evaluate(self.required(source)),
            [("*" | "default", _)] if !self.file.is_esm => self.required(source),
            _ => self.held_module(source),
        };
        for &(outside, symbol) in bindings {
            match outside {
                "*" => self.define(symbol, module),
                "default" => self.define(symbol, self.default_of(module, source)),
                _ if self.symbols[symbol].position.in_session => {
                    self.define(symbol, self.js.member(module, outside))
                }
                _ => {}
            }
        }
    }

    fn import_holder(&self, index: usize) -> &'a str {
        let file =
            self.file.included.map(|(number, _)| module_variable(number)).unwrap_or_default();
        self.js.string(&format_compact!("{file}$import{}", index + 1))
    }

    /// An imported name that is not a variable of this file. It is read at each use, since the
    /// module may set it after a wait.
    pub(super) fn imported(&self, symbol: SymbolId, at: At) -> Option<Js<'a>> {
        if self.symbols[symbol].kind != SymbolKind::Import {
            return None;
        }
        let Imported { statement, export } = &self.symbols.imports[&symbol];
        match export.as_str() {
            _ if self.has_export_statements() => Some(Js::Word(self.layout.spelling(symbol), at)),
            "*" | "default" => None,
            _ => Some(self.js.member_at(Js::word(self.import_holder(*statement)), export, at)),
        }
    }

    /// An included file's code ends up beside the entry file's.
    fn as_seen_from_entry(&self, path: &str) -> String {
        match self.file.included {
            Some((_, folder)) if path.starts_with("./") || path.starts_with("../") => {
                let moved = crate::loader::tidy(&folder.join(path))
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                if moved.starts_with("../") { moved } else { format!("./{moved}") }
            }
            _ => path.to_owned(),
        }
    }
}
