//! How a file reaches its imports and its includes in each module format.

use super::{Flow, FrameKind};
use crate::output::{At, Js, ModuleItem, ModuleRequest, Stmt, operator};
use crate::runtime::Helper;
use crate::symbols::{FrameId, Imported, SymbolId, SymbolKind};
use crate::text::Text;
use compact_str::format_compact;

/// The variable that holds an included file's exports.
pub(crate) fn module_variable(number: usize) -> String {
    format!("$module{number}")
}

pub(super) const META: &str = "$meta";

/// What an `import` or an `export … from` loads.
#[derive(Clone, Copy)]
pub(crate) struct Module<'a> {
    /// The index of its statement among the file's imports.
    pub index: usize,
    pub path: &'a str,
    pub attributes: Option<Js<'a>>,
    pub is_json: bool,
    pub is_source: bool,
}

impl<'a> Flow<'a> {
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
        let mut path = self.as_seen_from_entry(module.path);
        if module.is_source {
            path = self.as_written(&path);
        }
        self.js.string(Text::new(&path).escaped())
    }

    /// The path of a source file, with the extension of its output.
    fn as_written(&self, path: &str) -> String {
        match self.file.out_extension.zip(path.rsplit_once('.')) {
            Some((extension, (stem, _))) => format!("{stem}.{}", extension.name()),
            None => path.to_owned(),
        }
    }

    /// The same for a path that is put together: its last part is a text.
    fn ending_as_written(&self, path: Js<'a>) -> Js<'a> {
        match path {
            Js::Text(text) => Js::Text(self.js.string(&self.as_written(text))),
            Js::Binary(plus, &[start, end]) => {
                self.js.binary(plus, start, self.ending_as_written(end))
            }
            Js::Call([head @ .., end], at) => {
                Js::Call(self.js.slice(&[head, &[self.ending_as_written(*end)]].concat()), at)
            }
            _ => path,
        }
    }

    /// `import(path)` of a source file. CommonJS requires it, and so gets the same module as a
    /// static `import` does.
    pub fn load_source(&mut self, path: Js<'a>, at: At) -> Js<'a> {
        let path = self.ending_as_written(path);
        if self.file.is_esm {
            return self.js.call(Js::Word("import", at), &[path]);
        }
        // A bundler finds the file only if `require` has its path.
        let is_fixed = matches!(path, Js::Text(_));
        let wanted = if is_fixed { path } else { Js::word("$path") };
        let parameters = if is_fixed { &[][..] } else { &["$path"] };
        let load = self.function(FrameKind::Wrapper, FrameId::NONE, None, parameters, |flow| {
            flow.emit(Stmt::Return(Some(flow.js.call(Js::Word("require", at), &[wanted]))));
        });
        self.helper(Helper::LoadLater, &[load, path][..2 - usize::from(is_fixed)])
    }

    /// In a cycle, an exported function may be called before the file's imports are done.
    /// `$importAll` then runs them a second time.
    fn may_import_twice(&self) -> bool {
        !self.file.is_esm && self.has_exported_functions && self.symbols.may_be_in_cycle
    }

    pub fn run_imports(&mut self, load_all: impl FnOnce(&mut Self)) {
        if !self.may_import_twice() {
            return load_all(self);
        }
        let load_all = self.inner_function(load_all);
        self.evaluate(self.helper(Helper::ImportAll, &[Js::word("exports"), load_all]));
    }

    /// Whether it is the `* as name` of a JavaScript module that is loaded by `require`.
    pub fn is_required_whole(&self, symbol: SymbolId) -> bool {
        let import = self.symbols.imports.get(&symbol).filter(|_| !self.file.is_esm);
        import.is_some_and(|import| import.export == "*" && !import.is_source)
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
        if self.file.is_esm || module.is_source {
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
            if outside == "default" && !module.is_source {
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
            let mut define = js.method_call(Js::word("Object"), "defineProperty", &arguments);
            if self.may_import_twice() {
                define =
                    js.binary(&operator::OR, self.helper(Helper::Owns, &arguments[..2]), define);
            }
            self.evaluate(define);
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
            [("*", _)] if !self.file.is_esm => self.required(source),
            [("default", _)] if !self.file.is_esm && !source.is_source => self.required(source),
            _ => self.held_module(source),
        };
        for &(outside, symbol) in bindings {
            match outside {
                "*" => self.define(symbol, module),
                "default" if !source.is_source => {
                    self.define(symbol, self.default_of(module, source))
                }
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
        let Imported { statement, export, is_source } = &self.symbols.imports[&symbol];
        match export.as_str() {
            _ if self.has_export_statements() => Some(Js::Word(self.layout.spelling(symbol), at)),
            "*" => None,
            "default" if !is_source => None,
            _ => Some(self.js.member_at(Js::word(self.import_holder(*statement)), export, at)),
        }
    }

    /// An included file's code ends up beside the entry file's.
    fn as_seen_from_entry(&self, path: &str) -> String {
        match self.file.included {
            Some((_, folder)) if crate::loader::is_relative(path) => {
                let moved = crate::loader::tidy(&folder.join(path))
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                if moved.starts_with("../") { moved } else { format!("./{moved}") }
            }
            _ => path.to_owned(),
        }
    }
}
