//! `export`, `import`, `include` and `enum`.

use super::{
    Binding, Block, Children, Expr, ExprKind, Name, Statement, StatementKind, Text, ThinVec, order,
};
use crate::flow::{Flow, Module};
use crate::loader::{is_relative, is_source, names_source};
use crate::output::{At, Js, ModuleItem, operator};
use crate::source::Span;
use crate::symbols::{Known, SymbolKind};

/// `export a.b.c: value`
#[derive(Clone, Debug)]
pub struct Export {
    /// The first name.
    pub name: Name,
    /// The names after the dots.
    pub path: Vec<Name>,
    /// Right of the colon.
    pub value: Expr,
}

/// `enum A, B`
#[derive(Clone, Debug)]
pub struct Enum {
    /// They get 0, 1, 2 and so on.
    pub names: ThinVec<Name>,
    /// Whether it has the prefix `export`.
    pub exported: bool,
}

/// `include 'path' as name`
#[derive(Clone, Debug)]
pub struct Include {
    /// As written.
    pub path: String,
    /// Where the path is.
    pub path_span: Span,
    /// Bound to the file's exports.
    pub name: Name,
    /// Its index among the includes of its file.
    pub(crate) index: usize,
}

/// `import a, {b as c} from 'path'`, or `export {b as c} from 'path'`
#[derive(Clone, Debug)]
pub struct Import {
    /// As written.
    pub path: String,
    /// Where the path is.
    pub path_span: Span,
    /// Each name, after what it is bound to: an export's name, `default`, or `*` for the whole
    /// module.
    pub bindings: Vec<(String, Name)>,
    /// The keys and values after `with`.
    pub attributes: Vec<(Text, Text)>,
    /// Whether the names are exported, and not defined.
    pub forwards: bool,
}

impl Block {
    pub(crate) fn imports(&self) -> impl Iterator<Item = (&Import, Span)> {
        self.statements.iter().filter_map(|statement| {
            let StatementKind::Import(import) = &statement.kind else { return None };
            Some((&**import, statement.span))
        })
    }
}

impl Import {
    /// With attributes, a file is data, whatever its name.
    pub(crate) fn is_of_source(&self) -> bool {
        names_source(&self.path) && self.attributes.is_empty()
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        if self.forwards {
            return;
        }
        let module = Known::module(&self.path);
        for (export, name) in &mut self.bindings {
            let is_whole = export == "*" || export == "default";
            let known = if is_whole { module } else { module.member(export) };
            to.defines(name, Binding { known, ..Binding::new(SymbolKind::Import) });
        }
    }

    fn compile<'a>(&'a self, index: usize, flow: &mut Flow<'a>) {
        let texts = self.attributes.iter().flat_map(|(key, value)| [key, value]);
        let entries: Vec<_> = texts.map(|text| Js::Text(text.escaped())).collect();
        let module = Module {
            index,
            path: &self.path,
            attributes: (!entries.is_empty()).then(|| Js::Object(flow.js.slice(&entries))),
            is_source: self.is_of_source(),
            is_json: self.attributes.contains(&(Text::new("type"), Text::new("json"))),
        };
        let bindings = self.bindings.iter();
        if self.forwards && !self.bindings.is_empty() {
            let items = bindings.map(|(outside, name)| ModuleItem { outside, inside: &name.text });
            return flow.forward(module, items.collect());
        }
        let symbols = bindings.map(|(outside, name)| (outside.as_str(), name.meaning.defined()));
        flow.import(module, &symbols.collect::<Vec<_>>());
    }
}

/// `import(path)` stays as it is, since no older form loads an ES module. A source file is loaded
/// as its static `import` would be.
pub(super) fn compile_load<'a>(arguments: &'a [Expr], span: Span, flow: &mut Flow<'a>) -> Js<'a> {
    let mut values = order::compile_all(arguments.iter(), flow).to_vec();
    if let Some(path) = values.first_mut() {
        *path = flow.loaded_path(*path);
    }
    if let ([path], &[value]) = (arguments, &values[..])
        && path.names_source()
    {
        return flow.load_source(value, At::of(span));
    }
    flow.js.call(Js::Word("import", At::of(span)), &values)
}

impl Expr {
    /// Whether it is a text such as `'./a.fs'` or `` `./${name}.fs` ``.
    fn names_source(&self) -> bool {
        let parts = if let ExprKind::Template(parts) = &self.kind {
            parts
        } else {
            std::slice::from_ref(self)
        };
        let [first, last] =
            [parts.first(), parts.last()].map(|part| Some(part?.as_text()?.escaped()));
        first.is_some_and(is_relative)
            && last.is_some_and(|last| is_source(format!("a{last}").as_ref()))
    }
}

/// Compiles a whole file. As in JavaScript, its imports are loaded before anything else runs.
pub(crate) fn compile_file<'a>(file: &'a Block, flow: &mut Flow<'a>) {
    flow.declare_exports();
    flow.enter_scope(file.scope);
    file.compile_after(flow, |flow| compile_imports(file, flow), Statement::compile);
    flow.note_wait(None);
}

/// An import may lead back here, and must then find the exported functions.
fn compile_imports<'a>(file: &'a Block, flow: &mut Flow<'a>) {
    let has_imports = file.imports().next().is_some();
    let funcs = file.statements.iter().filter_map(Statement::as_func);
    let early: Vec<_> = funcs.filter(|func| func.exported && has_imports).collect();
    flow.has_exported_functions = !early.is_empty();
    early.iter().for_each(|func| export_name(&func.name, flow));
    let load_all = |flow: &mut Flow<'a>| {
        for (index, (import, span)) in file.imports().enumerate() {
            flow.at = At::of(span);
            import.compile(index, flow);
        }
    };
    flow.run_imports(load_all);
}

impl Export {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let mut value = self.value.compile(flow);
        if self.name.meaning.symbol().is_some() {
            self.name.define(value, flow);
            return export_name(&self.name, flow);
        }
        if !self.path.is_empty() && !self.value.is_stable(flow) {
            value = flow.hold_briefly(value);
        }
        let Some(mut target) = flow.export_target(&self.name.text, !self.path.is_empty()) else {
            return;
        };
        for (index, step) in self.path.iter().enumerate() {
            flow.assign(target, flow.js.binary(&operator::OR, target, Js::Object(&[])));
            // Each step repeats the path so far, so a long one starts afresh.
            if index % 4 == 3 {
                target = flow.hold_briefly(target);
            }
            flow.disinherit(target, &step.text, index + 1 < self.path.len());
            target = flow.js.member_at(target, &step.text, At::of(step.span));
        }
        flow.assign(target, value);
    }
}

pub(super) fn export_name<'a>(name: &'a Name, flow: &mut Flow<'a>) {
    if let Some(target) = flow.export_target(&name.text, false) {
        let value = name.compile(flow);
        flow.assign(target, value);
    }
}

impl Enum {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        for name in &mut self.names {
            to.defines(name, Binding::new(SymbolKind::Other));
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        for (index, name) in self.names.iter().enumerate() {
            name.define(flow.js.number(index), flow);
            if self.exported {
                export_name(name, flow);
            }
        }
    }
}

impl Include {
    /// An include whose path stands at `path_span`.
    pub fn new(path: String, path_span: Span, name: Name) -> Self {
        Self { path, path_span, name, index: 0 }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        self.name.define(flow.included(self.index), flow);
    }
}
