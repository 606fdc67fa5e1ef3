//! The names pass over `import` and `include`: checks each use against what the other file exports.

use super::calls::Identity;
use super::resolver::Resolver;
use super::scopes::Progress;
use crate::diagnostic::{Problem, catalogue};
use crate::interface::{Exported, Interface};
use crate::keywords::Keyword;
use crate::loader::{is_relative, names_source};
use crate::semantic::{Block, Expr, Import, Include, Member, Name, Pattern, StatementKind};
use crate::source::Span;
use crate::symbols::{Imported, SymbolId};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The names that stand for another source file, or for one of its exports.
#[derive(Default)]
pub(super) struct Links {
    wholes: FxHashMap<SymbolId, Arc<Module>>,
    exports: FxHashMap<SymbolId, Exported>,
}

struct Module {
    path: String,
    interface: Arc<Interface>,
}

impl Resolver<'_> {
    /// Before any statement, since a function may stand above them.
    pub fn link_modules(&mut self, program: &Block) {
        for (index, (import, _)) in program.imports().enumerate() {
            self.link_import(import, index);
        }
        for statement in &program.statements {
            if let StatementKind::Include(include) = &statement.kind {
                self.link_include(include);
            }
        }
    }

    pub fn link_include(&mut self, include: &Include) {
        if let Some(interface) = self.request.modules.included(&include.path) {
            let module = Module { path: include.path.clone(), interface };
            self.links.wholes.insert(include.name.meaning.defined(), Arc::new(module));
        }
    }

    fn link_import(&mut self, import: &Import, index: usize) {
        let is_source = import.is_of_source();
        let module = is_source.then(|| self.open_module(&import.path, import.path_span)).flatten();
        if !is_source && is_relative(&import.path) {
            self.request.modules.note_foreign(&import.path);
        }
        let is_leaf = module.as_ref().is_some_and(|module| !module.interface.has_own_imports);
        self.found.interface.has_own_imports |= is_relative(&import.path);
        self.found.symbols.may_be_in_cycle |= is_source && !is_leaf;
        for (export, name) in &import.bindings {
            let named = module.as_ref().filter(|_| export != "*");
            let exported = named.and_then(|module| self.take_export(module, export, name.span));
            if import.forwards {
                continue;
            }
            let symbol = name.meaning.defined();
            let imported = Imported { statement: index, export: export.clone(), is_source };
            self.found.symbols.imports.insert(symbol, imported);
            self.links.exports.extend(exported.map(|exported| (symbol, exported)));
            if let Some(module) = module.as_ref().filter(|_| export == "*") {
                self.links.wholes.insert(symbol, module.clone());
            }
        }
    }

    fn open_module(&mut self, path: &str, span: Span) -> Option<Arc<Module>> {
        match self.request.modules.imported(path) {
            Ok(interface) => Some(Arc::new(Module { path: path.into(), interface: interface? })),
            Err(cause) => {
                self.report(catalogue::missing_module(span, path, &cause));
                None
            }
        }
    }

    pub fn import(&mut self, import: &Import, span: Span) {
        self.check_top_level(span, if import.forwards { Keyword::Export } else { Keyword::Import });
        for (export, name) in &import.bindings {
            if import.forwards {
                self.forward(name, &import.path, export);
            } else {
                self.advance(name, Progress::Defined);
            }
        }
    }

    /// `import('./file.fs')`
    pub fn check_load(&mut self, path: &Expr) {
        let text = path.as_text().map(|text| text.escaped());
        let Some(text) = text.filter(|text| names_source(text) && !text.contains('\\')) else {
            return;
        };
        // Its promise can be caught, so a missing file is left to that.
        if let Ok(Some(interface)) = self.request.modules.imported(text) {
            self.check_whole(&Module { path: text.into(), interface }, path.span);
        }
    }

    fn take_export(&mut self, module: &Module, name: &str, span: Span) -> Option<Exported> {
        self.fault_of(module, name, span).into_iter().for_each(|problem| self.report(problem));
        module.interface.exports.get(name).cloned()
    }

    fn fault_of(&self, module: &Module, name: &str, span: Span) -> Option<Problem> {
        let Module { path, interface } = module;
        match interface.exports.get(name) {
            Some(exported) if exported.is_late && !self.request.is_esm => {
                Some(catalogue::late_export(span, path, name))
            }
            None if !interface.is_open && !self.has_too_many_errors() => {
                Some(catalogue::missing_export(span, path, name, &listed(interface)))
            }
            _ => None,
        }
    }

    /// A module that is used as a value can have any export read.
    fn check_whole(&mut self, module: &Module, span: Span) {
        if let Some((name, _)) = module.interface.exports.iter().find(|(_, each)| each.is_late) {
            self.take_export(module, name, span);
        }
    }

    fn whole_module(&self, value: &Expr) -> Option<(SymbolId, Arc<Module>)> {
        let symbol = value.as_name()?.meaning.symbol()?;
        Some((symbol, self.links.wholes.get(&symbol)?.clone()))
    }

    pub fn has_whole_modules(&self) -> bool {
        !self.links.wholes.is_empty()
    }

    /// Resolves the `m` of `m.name`, if that is a lone name.
    pub fn check_member(&mut self, member: &mut Member) {
        self.name(&mut member.object);
        self.check_key(&member.object, &member.name, member.name_span);
    }

    /// The program may add to a module's object, and then nothing is sure.
    fn check_key(&mut self, object: &Expr, key: &str, span: Span) {
        let is_inherited = matches!(key, "hasOwnProperty" | "toString" | "constructor");
        if let Some((symbol, module)) = self.whole_module(object).filter(|_| !is_inherited)
            && let Some(problem) = self.fault_of(&module, key, span)
        {
            self.suspect(Identity::Imported { symbol, is_async: false }, problem);
        }
    }

    pub fn check_bare_name(&mut self, value: &Expr) {
        if let Some((_, module)) = self.whole_module(value) {
            self.check_whole(&module, value.span);
        }
    }

    /// `{a, b}: m`
    pub fn link_pattern(&mut self, pattern: &Pattern, value: &Expr) {
        let (Pattern::Object(entries), Some((_, module))) = (pattern, self.whole_module(value))
        else {
            return;
        };
        for (key, inner) in entries.iter().filter(|(key, _)| key.is_fixed()) {
            let Pattern::Name(name) = inner else { continue };
            self.check_key(value, key.text(), key.span);
            let exported = module.interface.exports.get(key.text()).cloned();
            self.links.exports.extend(exported.map(|exported| (name.meaning.defined(), exported)));
        }
    }

    /// The export that `name` or `m.name` stands for, and the name in this file.
    pub fn linked<'e>(&self, value: &'e Expr) -> Option<(&'e Name, &Exported)> {
        if let Some(name) = value.as_name() {
            return Some((name, self.links.exports.get(&name.meaning.symbol()?)?));
        }
        let name = value.receiver()?.as_name()?;
        let module = self.links.wholes.get(&name.meaning.symbol()?)?;
        Some((name, module.interface.exports.get(value.fixed_key()?)?))
    }
}

fn listed(interface: &Interface) -> String {
    const MOST: usize = 12;
    let names: Vec<_> =
        interface.exports.keys().take(MOST).map(|name| format!("`{name}`")).collect();
    match interface.exports.len() {
        0 => "it exports nothing".to_owned(),
        1..=MOST => format!("it exports {}", names.join(", ")),
        _ => format!("it exports {}, and more", names.join(", ")),
    }
}
