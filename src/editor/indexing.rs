//! Makes a file's index, in a walk of its tree.

use super::index::{Callable, Definition, Form, Index, Kind, Occurrence, Usage};
use super::linking::Joiner;
use super::target::{File, Target};
use crate::analysis::Analysis;
use crate::keywords::Keyword;
use crate::options::Options;
use crate::semantic::{self, *};
use crate::source::{Span, line_around, margin};
use crate::symbols::{SymbolId, SymbolKind};
use crate::visit::{Node, Parent, Visitor, walk};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) struct Indexer<'a> {
    pub analysis: &'a Analysis<'a>,
    pub options: &'a Options,
    pub file: File,
    pub index: Index,
    /// For the names that are not plain, by where they start.
    pub forms: FxHashMap<u32, Form>,
    /// The functions around the place that have a `this` of their own.
    receivers: Vec<Option<Target>>,
    classes: Vec<Target>,
    /// `this.name: value` defines a field, unless its class does.
    set_properties: Vec<(Target, Definition)>,
    depth: usize,
}

pub(super) fn index(analysis: &mut Analysis<'_>, options: &Options) -> Index {
    // A walk borrows the tree in order to change it.
    let mut program = std::mem::take(&mut analysis.program);
    let mut indexer = Indexer {
        analysis,
        options,
        file: File::new(&options.path),
        index: Index::default(),
        forms: FxHashMap::default(),
        receivers: Vec::new(),
        classes: Vec::new(),
        set_properties: Vec::new(),
        depth: 0,
    };
    walk(&mut program, &mut Joiner(&mut indexer));
    walk(&mut program, &mut indexer);
    let index = indexer.finish();
    analysis.program = program;
    index
}

impl Visitor for Indexer<'_> {
    fn enter(&mut self, node: Node<'_>, _: Option<Parent>) {
        match node {
            Node::Block(_) => self.depth += 1,
            Node::Statement(statement) => self.statement(statement),
            Node::Expr(value) => self.expression(value),
            Node::Constructor(constructor) => self.constructor(constructor),
            Node::Method(method) => self.method(method),
        }
    }

    fn exit(&mut self, node: Node<'_>, _: Option<Parent>) {
        match node {
            Node::Block(_) => self.depth -= 1,
            Node::Statement(Statement { kind: StatementKind::Class(_), .. }) => {
                self.classes.pop();
            }
            Node::Statement(Statement { kind: StatementKind::Func(_), .. })
            | Node::Constructor(_)
            | Node::Method(_) => {
                self.receivers.pop();
            }
            _ => {}
        }
    }
}

impl Indexer<'_> {
    pub fn own_symbol(&self, id: SymbolId) -> Target {
        Target::Symbol(self.file.clone(), self.analysis.symbol(id).id)
    }

    fn symbol(&self, id: SymbolId) -> Target {
        let own = self.own_symbol(id);
        self.index.joined.get(&own).cloned().unwrap_or(own)
    }

    pub fn name(&self, name: &Name) -> Target {
        name.meaning.symbol().map_or_else(|| self.global(&name.text), |id| self.symbol(id))
    }

    fn global(&self, text: &str) -> Target {
        match text {
            "exports" => Target::Module(self.file.clone()),
            _ => Target::Global(self.file.clone(), text.into()),
        }
    }

    /// What a value is, if it is a name, a module or a path of properties from one.
    fn target_of(&self, value: &Expr) -> Option<Target> {
        match &value.kind {
            ExprKind::Name(name) => Some(self.name(name)),
            ExprKind::This => self.receivers.last()?.clone(),
            ExprKind::Chain(inner) | ExprKind::Optional(inner) => self.target_of(inner),
            ExprKind::Member(_) | ExprKind::Index(_) => {
                let key = value.fixed_key()?;
                Some(self.target_of(value.receiver()?)?.property(key))
            }
            _ => self.loaded_module(value),
        }
    }

    pub fn note(&mut self, span: Span, target: Target, usage: Usage, form: Form) {
        self.index.occurrences.push(Occurrence { span, target, usage, form });
    }

    fn define(&mut self, target: Target, definition: Definition) {
        self.index.definitions.entry(target).or_insert(definition);
    }

    fn statement(&mut self, statement: &Statement) {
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

    /// `source` is what the pattern takes apart, if that is known.
    fn pattern(&mut self, pattern: &Pattern, source: Option<Target>) {
        match pattern {
            Pattern::Name(name) => {
                let symbols = &self.analysis.resolved.symbols;
                let is_constant =
                    name.meaning.symbol().is_some_and(|id| !symbols[id].uses.reassigned);
                let alias = source.filter(|_| is_constant).map(|source| (self.name(name), source));
                self.index.aliases.extend(alias);
            }
            Pattern::List(items) => items.iter().for_each(|item| self.pattern(item, None)),
            Pattern::Rest(inner) => self.pattern(inner, None),
            Pattern::Default(defaulted) => self.pattern(&defaulted.pattern, source),
            Pattern::Object(entries) => {
                for (key, inner) in entries {
                    self.entry(key, inner, source.clone().filter(|_| !key.text().is_empty()));
                }
            }
        }
    }

    fn entry(&mut self, key: &Key, inner: &Pattern, source: Option<Target>) {
        let is_shorthand = inner.own_name().is_some_and(|name| name.span == key.span);
        if is_shorthand {
            self.forms.insert(key.span.start, Form::ShorthandName);
        }
        let property = source.map(|source| source.property(key.text()));
        if let Some(property) = property.clone() {
            let form = if is_shorthand { Form::ShorthandKey } else { Form::Plain };
            self.note(self.without_quotes(key.span), property, Usage::Read, form);
        }
        self.pattern(inner, property);
    }

    fn without_quotes(&self, span: Span) -> Span {
        let text = &self.analysis.text()[span.range()];
        let inside = text.trim_start_matches(['\'', '"', '(']);
        let start = span.end as usize - inside.len();
        Span::at(start, inside.trim_end_matches(['\'', '"', ')']).len())
    }

    fn expression(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Member(member) => self.property(member.name_span, value),
            ExprKind::Index(index) => self.property(self.without_quotes(index.key.span), value),
            ExprKind::Object(entries) => {
                entries.iter().for_each(|entry| self.shorthand(&entry.key, &entry.value));
            }
            ExprKind::SideBySide(elements) => {
                let entries = elements.keys.iter().flatten().zip(&elements.items);
                entries.for_each(|(key, value)| self.shorthand(key, value));
            }
            ExprKind::Lambda(function) => self.parameters(function),
            ExprKind::Placeholder(_) => self.index.placeholders.push(value.span.start),
            _ => self.note_loaded_path(value),
        }
    }

    fn property(&mut self, key: Span, value: &Expr) {
        if let Some(target) = self.target_of(value) {
            self.note(key, target, Usage::Read, Form::Plain);
        }
    }

    fn shorthand(&mut self, key: &Key, value: &Expr) {
        if key.span == value.span {
            self.forms.insert(key.span.start, Form::ShorthandName);
        }
    }

    fn parameters(&mut self, function: &Function) {
        function.parameters.iter().for_each(|parameter| self.pattern(parameter, None));
    }

    fn enter_function(&mut self, function: &Function, receiver: Option<Target>) {
        self.parameters(function);
        self.index.receivers.push((function.body.extent, receiver.clone()));
        self.receivers.push(receiver);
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

    fn constructor(&mut self, constructor: &Constructor) {
        let definition = self.class_function(&constructor.function, &constructor.documentation);
        if let Some(owner) = self.owner(false) {
            self.define(owner.property("constructor"), definition);
        }
        self.enter_function(&constructor.function, self.owner(false));
    }

    fn method(&mut self, method: &Method) {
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

    fn finish(mut self) -> Index {
        self.add_symbols();
        self.add_references();
        for (target, definition) in std::mem::take(&mut self.set_properties) {
            self.define(target, definition);
        }
        let mut index = self.index;
        index.occurrences.retain(|each| each.span.start < each.span.end);
        index.occurrences.sort_by_key(|each| (each.span.start, each.form == Form::ShorthandKey));
        index.placeholders.sort_unstable();
        index
    }

    fn note_name(&mut self, span: Span, target: Target, usage: Usage) {
        let form = self.forms.get(&span.start).copied().unwrap_or(Form::Plain);
        self.note(span, target, usage, form);
    }

    fn add_symbols(&mut self) {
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
        kind == SymbolKind::Definition && frame == crate::symbols::FrameId::FILE
    }

    fn add_references(&mut self) {
        let text = self.analysis.text();
        for reference in self.analysis.references() {
            let global = || self.global(&text[reference.span.range()]);
            let target = reference.symbol.map_or_else(global, |id| self.symbol(id));
            let usage = if reference.is_assigned { Usage::Assignment } else { Usage::Read };
            self.note_name(reference.span, target, usage);
        }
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
