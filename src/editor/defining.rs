//! The part of indexing that describes each definition.

use super::index::{Callable, Definition, Form, Kind, Usage};
use super::indexing::Indexer;
use super::target::Target;
use crate::keywords::Keyword;
use crate::semantic::{self, *};
use crate::source::{Span, line_around, margin};
use crate::symbols::{FrameId, SymbolId, SymbolKind};
use std::rc::Rc;

impl Indexer<'_> {
    pub fn define(&mut self, target: Target, definition: Definition) {
        self.index.definitions.entry(target).or_insert(definition);
    }

    pub fn statement(&mut self, statement: &Statement) {
        let defined = |kind, name: Span| Definition {
            whole: statement.span,
            documentation: text_of(&statement.documentation),
            is_listed: true,
            ..Definition::of_name(kind, name)
        };
        match &statement.kind {
            StatementKind::Func(func) => {
                let callable = Some(callable(&func.function));
                let definition = Definition { callable, ..defined(Kind::Function, func.name.span) };
                self.define(self.name(&func.name), definition);
                self.enter_function(&func.function, None);
            }
            StatementKind::Class(class) => {
                let callable = class.constructor.as_ref().map(|own| callable(&own.function));
                let definition = Definition { callable, ..defined(Kind::Class, class.name.span) };
                self.define(self.name(&class.name), definition);
                self.classes.push(self.name(&class.name));
            }
            StatementKind::Enum(members) => {
                for name in &members.names {
                    let member = defined(Kind::EnumMember, name.span);
                    self.define(self.name(name), Definition { whole: name.span, ..member });
                }
            }
            StatementKind::Definition(definition) => {
                self.definition(definition, defined(Kind::Variable, statement.span));
            }
            StatementKind::Export(export) => {
                self.export(export, defined(Kind::Variable, export.name.span));
            }
            StatementKind::Field(field) => {
                let Some(Some(owner)) = self.receivers.last().cloned() else { return };
                let definition = holding(&field.value, defined(Kind::Field, field.key.span));
                self.member(owner, &field.key, definition);
            }
            StatementKind::Assignment(assignment) => {
                self.assignment(assignment, defined(Kind::Field, statement.span));
            }
            StatementKind::Extern(names) => {
                for name in names {
                    let target = self.global(&name.text);
                    self.note(name.span, target.clone(), Usage::Definition, Form::Plain);
                    let global = defined(Kind::Variable, name.span);
                    self.define(target, Definition { is_listed: false, ..global });
                }
            }
            StatementKind::ForIn(items) | StatementKind::ForAwait(items) => {
                self.pattern(&items.item, None);
            }
            StatementKind::Try(handlers) => {
                let caught = handlers.catch.iter().flat_map(|catch| &catch.pattern);
                caught.for_each(|pattern| self.pattern(pattern, None));
            }
            StatementKind::Import(import) => self.import(import, statement.span),
            StatementKind::Include(include) => self.include(include),
            StatementKind::Tick => self.index.placeholders.push(statement.span.start),
            _ => {}
        }
    }

    fn definition(&mut self, statement: &semantic::Definition, described: Definition) {
        let semantic::Definition { pattern, value } = statement;
        let source = self.target_of(value);
        if let Pattern::Name(name) = pattern {
            let mut definition = holding(value, Definition { name: name.span, ..described });
            definition.is_listed = self.depth == 1 || definition.callable.is_some();
            self.define(self.name(name), definition);
        } else if let Some(source) = source.clone() {
            let braces = Span { start: described.whole.start, end: value.span.start };
            self.index.name_lists.push((braces, source));
        }
        self.pattern(pattern, source);
    }

    fn export(&mut self, export: &Export, described: Definition) {
        let mut target = Target::Module(self.file.clone());
        let mut last = export.name.span;
        for name in std::iter::once(&export.name).chain(&export.path) {
            target = target.property(&name.text);
            last = name.span;
            // The symbol, if there is one, is noted with all the others.
            if name.meaning.symbol().is_none() {
                self.note(name.span, target.clone(), Usage::Definition, Form::Plain);
            }
        }
        if !export.path.is_empty() {
            let first = Target::Module(self.file.clone()).property(&export.name.text);
            self.set_properties.push((first, Definition::of_name(Kind::Variable, described.name)));
        }
        let definition = holding(&export.value, Definition { name: last, ..described });
        self.index
            .aliases
            .extend(self.target_of(&export.value).map(|value| (target.clone(), value)));
        self.define(target, definition);
    }

    fn assignment(&mut self, assignment: &Assignment, described: Definition) {
        let ExprKind::Member(member) = &assignment.target.kind else { return };
        let target = self.target_of(&assignment.target);
        if let Some(target) = target.filter(|target| target.home().as_os_str() == self.file.path())
        {
            let definition = Definition { name: member.name_span, is_listed: false, ..described };
            self.set_properties.push((target, holding(&assignment.value, definition)));
        }
    }

    fn owner(&self, is_static: bool) -> Option<Target> {
        let class = self.classes.last()?.clone();
        Some(if is_static { class } else { Target::Instance(Rc::new(class)) })
    }

    /// Gives its definition, whose name is its first word.
    fn class_function(
        &self,
        function: &Function,
        about: &Option<Box<Documentation>>,
    ) -> Definition {
        let extent = function.body.extent;
        let text = self.analysis.text();
        let line = line_around(text, extent.start as usize);
        let start = line.start + margin(&text[line.range()]).len() as u32;
        let keyword = Span::at(start as usize, Keyword::Ctor.text().len());
        Definition {
            whole: Span { start, end: extent.end.max(line.end) },
            documentation: text_of(about),
            is_listed: true,
            callable: Some(callable(function)),
            ..Definition::of_name(Kind::Constructor, keyword)
        }
    }

    pub fn constructor(&mut self, constructor: &Constructor) {
        let definition = self.class_function(&constructor.function, &constructor.documentation);
        if let Some(owner) = self.owner(false) {
            self.define(owner.property("constructor"), definition);
        }
        self.enter_function(&constructor.function, self.owner(false));
    }

    pub fn method(&mut self, method: &Method) {
        let owner = self.owner(method.is_static);
        if let Some(owner) = owner.clone().filter(|_| !method.key.text().is_empty()) {
            let mut definition = self.class_function(&method.function, &method.documentation);
            let is_plain = method.kind == MethodKind::Plain;
            definition.kind = if is_plain { Kind::Method } else { Kind::Field };
            definition.callable = definition.callable.filter(|_| is_plain);
            definition.whole.start = definition.whole.start.min(method.key.span.start);
            self.member(owner, &method.key, definition);
        }
        self.enter_function(&method.function, owner);
    }

    fn member(&mut self, owner: Target, key: &Key, definition: Definition) {
        if key.text().is_empty() {
            return;
        }
        let name = self.without_quotes(key.span);
        let target = owner.property(key.text());
        self.note(name, target.clone(), Usage::Definition, Form::Plain);
        self.define(target, Definition { name, ..definition });
    }

    pub fn add_symbols(&mut self) {
        for symbol in self.analysis.symbols().filter(|symbol| !symbol.name.starts_with('$')) {
            let target = self.symbol(symbol.id);
            self.note_name(symbol.span, target.clone(), Usage::Definition);
            let is_elsewhere = self.index.aliases.contains_key(&target)
                || (symbol.kind == SymbolKind::Import && target.is_export());
            if !is_elsewhere {
                let is_parameter = symbol.kind == SymbolKind::Parameter;
                let kind = if is_parameter { Kind::Parameter } else { Kind::Variable };
                let definition = Definition::of_name(kind, symbol.span);
                let is_outermost = self.analysis.resolved.symbols[symbol.id].position.is_outermost;
                let is_listed = is_outermost && self.is_of_top_level(symbol.id, symbol.kind);
                self.define(target, Definition { is_listed, ..definition });
            }
        }
    }

    fn is_of_top_level(&self, id: SymbolId, kind: SymbolKind) -> bool {
        let frame = self.analysis.resolved.symbols[id].position.frame;
        kind == SymbolKind::Definition && frame == FrameId::FILE
    }
}

fn text_of(documentation: &Option<Box<Documentation>>) -> Option<String> {
    documentation.as_ref().map(|text| text.0.clone())
}

fn callable(function: &Function) -> Callable {
    let start = function.body.extent.start;
    Callable { start, callback: function.callback_place(), frame: function.frame }
}

/// A name whose value is a lambda is a function.
fn holding(value: &Expr, definition: Definition) -> Definition {
    let ExprKind::Lambda(function) = &value.kind else { return definition };
    let kind = if definition.kind == Kind::Field { Kind::Method } else { Kind::Function };
    Definition { kind, callable: Some(callable(function)), ..definition }
}
