//! Makes a file's index, in a walk of its tree.

use super::index::{Definition, Form, Index, Occurrence, Usage};
use super::linking::Joiner;
use super::target::{File, Target};
use crate::analysis::Analysis;
use crate::options::Options;
use crate::semantic::{Expr, ExprKind, Function, Key, Name, Pattern, Statement, StatementKind};
use crate::source::Span;
use crate::symbols::SymbolId;
use crate::visit::{Node, Parent, Visitor, walk};
use rustc_hash::FxHashMap;

pub(super) struct Indexer<'a> {
    pub analysis: &'a Analysis<'a>,
    pub options: &'a Options,
    pub file: File,
    pub index: Index,
    /// For the names that are not plain, by where they start.
    pub forms: FxHashMap<u32, Form>,
    /// The functions around the place that have a `this` of their own.
    pub receivers: Vec<Option<Target>>,
    pub classes: Vec<Target>,
    /// `this.name: value` defines a field, unless its class does.
    pub set_properties: Vec<(Target, Definition)>,
    pub depth: usize,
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
            Node::Statement(Statement { kind: StatementKind::Debugger, span, .. }) => {
                self.index.debuggers.insert(span.start);
            }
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

    pub fn symbol(&self, id: SymbolId) -> Target {
        let own = self.own_symbol(id);
        self.index.joined.get(&own).cloned().unwrap_or(own)
    }

    pub fn name(&self, name: &Name) -> Target {
        name.meaning.symbol().map_or_else(|| self.global(&name.text), |id| self.symbol(id))
    }

    pub fn global(&self, text: &str) -> Target {
        match text {
            "exports" => Target::Module(self.file.clone()),
            _ => Target::Global(self.file.clone(), text.into()),
        }
    }

    /// What a value is, if it is a name, a module or a path of properties from one.
    pub fn target_of(&self, value: &Expr) -> Option<Target> {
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

    /// `source` is what the pattern takes apart, if that is known.
    pub fn pattern(&mut self, pattern: &Pattern, source: Option<Target>) {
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

    pub fn without_quotes(&self, span: Span) -> Span {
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

    pub fn enter_function(&mut self, function: &Function, receiver: Option<Target>) {
        self.parameters(function);
        self.index.receivers.push((function.body.extent, receiver.clone()));
        self.receivers.push(receiver);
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

    pub fn note_name(&mut self, span: Span, target: Target, usage: Usage) {
        let form = self.forms.get(&span.start).copied().unwrap_or(Form::Plain);
        self.note(span, target, usage, form);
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
