//! The part of indexing that ties a file's names to its exports and to other modules.

use super::index::{Definition, Form, Kind, Usage};
use super::indexing::Indexer;
use super::target::{File, Target};
use crate::analysis::include_candidates;
use crate::loader::{is_relative, names_source, tidy};
use crate::semantic::{Expr, ExprKind, Import, Include, Name, StatementKind};
use crate::source::Span;
use crate::syntax::TokenKind;
use crate::visit::{Node, Parent, Visitor};
use std::path::Path;

/// Finds the symbols that are one thing with an export. A use may stand above its definition, so
/// this is a walk of its own.
pub(super) struct Joiner<'i, 'a>(pub &'i mut Indexer<'a>);

impl Visitor for Joiner<'_, '_> {
    fn enter(&mut self, node: Node<'_>, _: Option<Parent>) {
        let Node::Statement(statement) = node else { return };
        let exported = match &statement.kind {
            StatementKind::Func(func) if func.exported => std::slice::from_ref(&func.name),
            StatementKind::Class(class) if class.exported => std::slice::from_ref(&class.name),
            StatementKind::Enum(members) if members.exported => &members.names[..],
            StatementKind::Export(export) => std::slice::from_ref(&export.name),
            StatementKind::Import(import) => return self.0.join_imports(import),
            _ => return,
        };
        for name in exported {
            self.0.join(name, Target::Module(self.0.file.clone()));
        }
    }
}

impl Indexer<'_> {
    fn join(&mut self, name: &Name, module: Target) {
        if let Some(id) = name.meaning.symbol() {
            self.index.joined.insert(self.own_symbol(id), module.property(&name.text));
        }
    }

    fn join_imports(&mut self, import: &Import) {
        let Some(module) = self.imported_source(import) else { return };
        for (outside, name) in &import.bindings {
            if name.text == outside && self.outside_name(name).is_none() {
                self.join(name, module.clone());
            }
        }
    }

    fn existing(&self, path: &Path) -> Option<Target> {
        let real = self.options.loader.as_ref()?.identify(path).ok()?;
        Some(Target::Module(File::new(&real)))
    }

    fn relative_module(&self, wanted: &str) -> Option<Target> {
        is_relative(wanted)
            .then(|| self.existing(&tidy(&self.file.path().with_file_name(wanted))))?
    }

    fn imported_source(&self, import: &Import) -> Option<Target> {
        import.is_of_source().then(|| self.relative_module(&import.path))?
    }

    /// The `a` of `a as name`.
    fn outside_name(&self, name: &Name) -> Option<Span> {
        let tokens = self.analysis.tokens();
        let earlier = &tokens[..tokens.partition_point(|token| token.span.start < name.span.start)];
        let mut code = earlier.iter().rev().filter(|token| token.kind != TokenKind::Comment);
        code.next().filter(|word| &self.analysis.text()[word.span.range()] == "as")?;
        Some(code.next()?.span)
    }

    pub fn import(&mut self, import: &Import, statement: Span) {
        if let Some(file) = self.relative_module(&import.path) {
            self.note(import.path_span, file, Usage::Read, Form::Plain);
        }
        let module = self.imported_source(import);
        let braces = Span { start: statement.start, end: import.path_span.start };
        self.index.name_lists.extend(module.clone().map(|module| (braces, module)));
        for (outside, name) in &import.bindings {
            let own = match import.forwards {
                true => Target::Module(self.file.clone()).property(&name.text),
                false => self.name(name),
            };
            let outside_span = self.outside_name(name);
            let is_foreign = module.is_none() && outside_span.is_none() && name.text == outside;
            let form = if is_foreign { Form::ForeignName } else { Form::Plain };
            self.forms.insert(name.span.start, form);
            if import.forwards {
                self.note(name.span, own.clone(), Usage::Definition, form);
            }
            match module.clone() {
                Some(module) => self.bind(own, module, outside, outside_span),
                None => {
                    let kind = if outside == "*" { Kind::Module } else { Kind::Variable };
                    self.index.definitions.insert(own, Definition::of_name(kind, name.span));
                }
            }
        }
    }

    fn bind(&mut self, own: Target, module: Target, outside: &str, outside_span: Option<Span>) {
        let is_whole = outside == "*";
        let source = if is_whole { module } else { module.property(outside) };
        if let Some(span) = outside_span.filter(|_| !is_whole) {
            self.note(span, source.clone(), Usage::Read, Form::Plain);
        }
        if own != source {
            self.index.aliases.insert(own, source);
        }
    }

    pub fn include(&mut self, include: &Include) {
        let candidates = include_candidates(&include.path, self.file.path(), self.options);
        if let Some(module) = candidates.iter().find_map(|path| self.existing(path)) {
            self.note(include.path_span, module.clone(), Usage::Read, Form::Plain);
            self.index.aliases.insert(self.name(&include.name), module);
        }
    }

    /// `await import('./a.fs')` or `require('./a.fs')`
    pub fn loaded_module(&self, value: &Expr) -> Option<Target> {
        let load = match &value.kind {
            ExprKind::Await(operand) => operand,
            ExprKind::Call(_) => value,
            _ => return None,
        };
        self.source_at(loaded_path(load)?)
    }

    pub fn note_loaded_path(&mut self, value: &Expr) {
        let Some(path) = loaded_path(value) else { return };
        if let Some(module) = self.source_at(path) {
            self.note(path.span, module, Usage::Read, Form::Plain);
        }
    }

    fn source_at(&self, path: &Expr) -> Option<Target> {
        let wanted = path.as_text()?.escaped();
        names_source(wanted).then(|| self.relative_module(wanted))?
    }
}

fn loaded_path(value: &Expr) -> Option<&Expr> {
    match &value.kind {
        ExprKind::Load(arguments) => arguments.first(),
        ExprKind::Call(call) if call.callee.as_global()? == "require" => call.arguments.first(),
        _ => None,
    }
}
