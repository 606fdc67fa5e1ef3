//! Blocks, and what all statements share. `nodes.rs` lists their kinds.

use super::children::Node;
use super::{Children, Effects, Expr, Func, Pattern, StatementKind, When};
use crate::flow::Flow;
use crate::output::{At, Js};
use crate::source::Span;
use crate::symbols::Scope;

/// Statements that share a scope.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// In source order.
    pub statements: Vec<Statement>,
    /// Where its names can be used.
    pub(crate) extent: Span,
    pub(crate) scope: Scope,
    pub(crate) effects: Effects,
}

/// A statement and its place.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it is.
    pub kind: StatementKind,
    /// Where it is.
    pub span: Span,
    /// The `##` lines above it.
    pub documentation: Option<Box<Documentation>>,
    pub(crate) effects: Effects,
}

/// The text of `##` lines, without those signs.
#[derive(Clone, Debug)]
pub struct Documentation(pub String);

impl Documentation {
    pub(super) fn text(documentation: &Option<Box<Self>>) -> Option<&str> {
        documentation.as_ref().map(|lines| lines.0.as_str())
    }
}

impl Block {
    /// A block of these statements.
    pub fn new(statements: Vec<Statement>) -> Self {
        Self { statements, ..Self::default() }
    }

    pub(crate) fn reaching(statements: Vec<Statement>, extent: Span) -> Self {
        Self { extent, ..Self::new(statements) }
    }

    /// From the first statement to the last.
    pub fn span(&self) -> Span {
        let ends = self.statements.first().zip(self.statements.last());
        ends.map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        for statement in &mut self.statements {
            to.child("statement", When::Always, Node::Statement(statement));
        }
    }

    /// The last statement, if that is an expression.
    pub(crate) fn last_value(&self) -> Option<&Expr> {
        self.statements.last()?.as_expression()
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    pub(crate) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        flow.enter_scope(self.scope);
        self.compile_entered(flow, Statement::compile);
    }

    /// Compiles a block whose scope the caller has entered, the last statement through `last`.
    pub(super) fn compile_entered<'a>(
        &'a self,
        flow: &mut Flow<'a>,
        last: impl FnOnce(&'a Statement, &mut Flow<'a>),
    ) {
        self.compile_after(flow, |_| {}, last);
    }

    /// The same, after what `header` writes, which may use the block's `func`s.
    pub(super) fn compile_after<'a>(
        &'a self,
        flow: &mut Flow<'a>,
        header: impl FnOnce(&mut Flow<'a>),
        last: impl FnOnce(&'a Statement, &mut Flow<'a>),
    ) {
        let outer = flow.at;
        for statement in &self.statements {
            if let Some(func) = statement.as_func() {
                func.hoist(Documentation::text(&statement.documentation), flow);
            }
        }
        flow.at = outer;
        header(flow);
        // What is exported must be there before the block first waits or leaves.
        let mut exports_done = false;
        let mut last = Some(last);
        for (index, statement) in self.statements.iter().enumerate() {
            flow.at = At::of(statement.span);
            if !exports_done && (statement.waits() || statement.leaves()) {
                self.statements[index..]
                    .iter()
                    .filter_map(Statement::as_func)
                    .for_each(|func| func.export(flow));
                exports_done = true;
            }
            if let Some(func) = statement.as_func() {
                func.declare(Documentation::text(&statement.documentation), flow);
                if !exports_done {
                    func.export(flow);
                }
            } else if flow.is_reachable() {
                let last = last.take_if(|_| index + 1 == self.statements.len());
                if statement.waits() {
                    flow.prepare_to_wait();
                }
                flow.in_statement(statement.span, |flow| {
                    flow.document_next(Documentation::text(&statement.documentation));
                    match last {
                        Some(last) => last(statement, flow),
                        None => statement.compile(flow),
                    }
                });
            }
            flow.release_importers_after(statement.span);
        }
        flow.at = outer;
    }

    /// Compiles a block whose header has a pattern for `value`.
    pub(super) fn compile_with_pattern<'a>(
        &'a self,
        pattern: &'a Pattern,
        value: Js<'a>,
        flow: &mut Flow<'a>,
    ) {
        // A `func` that is made in a loop copies a lone name, so that must be set first.
        if let Some(name) = pattern.as_name() {
            name.define(value, flow);
            return self.compile_entered(flow, Statement::compile);
        }
        self.compile_after(flow, |flow| pattern.define(value, flow), Statement::compile);
    }
}

impl Statement {
    /// A statement at a place. Source maps and errors point to that place.
    pub fn new(kind: StatementKind, span: Span) -> Self {
        Self { kind, span, documentation: None, effects: Effects::Inline }
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    /// Whether nothing after it in its block can run.
    pub(crate) fn leaves(&self) -> bool {
        use StatementKind::*;
        matches!(self.kind, Break | Continue | NamedJump(_) | Return(_) | Throw(_))
    }

    pub(crate) fn as_func(&self) -> Option<&Func> {
        if let StatementKind::Func(func) = &self.kind { Some(func) } else { None }
    }

    pub(crate) fn as_expression(&self) -> Option<&Expr> {
        if let StatementKind::Expression(value) = &self.kind { Some(value) } else { None }
    }
}
