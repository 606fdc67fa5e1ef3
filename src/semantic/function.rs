//! Functions: `func`, lambdas, methods and constructors.

use super::{Binding, Block, Children, Name, Pattern, Statement, module};
use crate::flow::{Flow, FrameKind, Layout};
use crate::output::{At, Js};
use crate::source::Span;
use crate::symbols::{FrameId, Known, SymbolId, SymbolKind, Symbols};

/// Parameters and a body. A lambda's expression is held as a `return` statement.
#[derive(Clone, Debug)]
pub struct Function {
    /// Without the `%%`.
    pub parameters: Vec<Pattern>,
    /// The index of the `%%` among the parameters as written.
    pub callback: Option<usize>,
    /// Whether it is a `func*`.
    pub is_generator: bool,
    /// What runs.
    pub body: Block,
    pub(crate) frame: FrameId,
    pub(crate) this: ThisUse,
    /// The names of enclosing loop passes that it closes over.
    pub(crate) pass_captures: Vec<SymbolId>,
    /// Its header has a syntax error, so it may have a `%%` that was not read.
    pub(crate) is_doubtful: bool,
}

/// What a function does with `this`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ThisUse {
    None,
    Own,
    /// A lambda inside it uses it.
    Lent,
    /// It is a lambda in a class, and has that of its method.
    Inherited,
}

/// `func name(a, b)`
#[derive(Clone, Debug)]
pub struct Func {
    /// Usable throughout the block.
    pub name: Name,
    /// Its parameters and body.
    pub function: Function,
    /// Whether it has the prefix `export`.
    pub exported: bool,
}

impl Function {
    /// A function that takes a Node-style callback at the index `callback`, if there is one.
    pub fn new(parameters: Vec<Pattern>, callback: Option<usize>, body: Block) -> Self {
        Self {
            parameters,
            callback,
            is_generator: false,
            body,
            frame: FrameId::default(),
            this: ThisUse::None,
            pass_captures: Vec::new(),
            is_doubtful: false,
        }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        self.parameters_to(to);
        to.blocks("body", [&mut self.body]);
    }

    pub(crate) fn parameters_to(&mut self, to: &mut impl Children) {
        for parameter in &mut self.parameters {
            parameter.children(Binding::PARAMETER, to);
        }
    }

    pub(crate) fn compile<'a>(&'a self, name: Option<&'a str>, flow: &mut Flow<'a>) -> Js<'a> {
        if let Some(printed) = flow.printed_function(self.frame) {
            return printed;
        }
        let kind =
            if self.this == ThisUse::Inherited { FrameKind::Arrow } else { FrameKind::Function };
        self.compile_with(kind, name, flow, |flow| self.compile_body(flow))
    }

    /// The function around whatever `body` writes.
    pub(super) fn compile_with<'a>(
        &'a self,
        kind: FrameKind,
        name: Option<&'a str>,
        flow: &mut Flow<'a>,
        body: impl FnOnce(&mut Flow<'a>),
    ) -> Js<'a> {
        let function = flow.function(kind, self.frame, name, &self.parameter_names(flow), |flow| {
            let Span { start, end } = self.body.extent;
            let end = self.body.statements.last().map_or(end, |last| last.span.end);
            // One that the source does not spell out has no place.
            if start < end {
                flow.place_function(Span { start, end });
            }
            body(flow);
        });
        flow.close_over(&self.pass_captures, function)
    }

    pub(super) fn compile_body<'a>(&'a self, flow: &mut Flow<'a>) {
        let has_steps = self.callback.is_some() || self.is_generator || self.body.waits();
        if self.this == ThisUse::Lent || (self.this == ThisUse::Own && has_steps) {
            flow.alias_this();
        }
        let callback = self.take_arguments(flow);
        if self.callback.is_some() {
            flow.start_task(callback);
        }
        flow.enter_scope(self.body.scope);
        self.body.compile_after(flow, |flow| self.compile_header(flow), Statement::compile);
    }

    /// A generator takes its arguments when it is called, unless that needs a wait.
    fn compile_header<'a>(&'a self, flow: &mut Flow<'a>) {
        let starts_early = self.is_generator && self.parameters.iter().any(Pattern::waits);
        if starts_early {
            flow.start_generator();
        }
        self.define_parameters(flow);
        if self.is_generator && !starts_early {
            flow.start_generator();
        }
    }
}

impl Func {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        let known = Known::function(&self.function);
        to.defines(&mut self.name, Binding { known, ..Binding::new(SymbolKind::Func) });
        self.function.children(to);
    }

    pub(crate) fn output_name<'n>(
        &self,
        symbols: &'n Symbols,
        layout: &'n Layout,
    ) -> Option<&'n str> {
        let symbol = self.name.meaning.defined();
        if layout[symbol].is_declaration {
            Some(layout.spelling(symbol))
        } else {
            symbols.own_name(symbol)
        }
    }

    /// At the start of its block: a `func` that cannot be a declaration is assigned there.
    pub(super) fn hoist<'a>(&'a self, documentation: Option<&'a str>, flow: &mut Flow<'a>) {
        let symbol = self.name.meaning.defined();
        if !flow.layout[symbol].is_declaration {
            flow.at = At::of(self.name.span);
            let function = self.function.compile(self.output_name(flow.symbols, flow.layout), flow);
            flow.document_next(documentation);
            self.name.define(function, flow);
        }
    }

    /// At its own place in the block.
    pub(super) fn declare<'a>(&'a self, documentation: Option<&'a str>, flow: &mut Flow<'a>) {
        let symbol = self.name.meaning.defined();
        if flow.layout[symbol].is_declaration {
            let function = self.function.compile(self.output_name(flow.symbols, flow.layout), flow);
            flow.document_function(function, documentation);
            flow.declare_function(function);
        }
    }

    pub(super) fn export<'a>(&'a self, flow: &mut Flow<'a>) {
        if self.exported && !flow.is_exported_already(self.name.meaning.defined()) {
            module::export_name(&self.name, flow);
        }
    }
}
