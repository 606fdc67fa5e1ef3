//! Statements and blocks: each appends to the flow.

use super::{
    Assignment, Class, Definition, Export, Expr, ExprKind, ForIn, ForRange, Func, If, Import, Include, Name, Try,
};
use super::{Effects, Usage, While, module, wait};
use crate::flow::{Flow, Jump};
use crate::names::Scope;
use crate::output::{At, Stmt};
use crate::source::Span;
use thin_vec::ThinVec;

/// Statements that share a scope.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// In source order.
    pub statements: Vec<Statement>,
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
    pub(crate) effects: Effects,
}

/// The kinds of statement.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// An expression, run for its effects.
    Expression(Expr),
    /// `name: value`
    Definition(Box<Definition>),
    /// `name := value`, `a.b: value`, `name += value`
    Assignment(Box<Assignment>),
    /// `if`, `ifnot`
    If(Box<If>),
    /// `while condition`
    While(Box<While>),
    /// `for i range end`
    ForRange(Box<ForRange>),
    /// `for item in items`
    ForIn(Box<ForIn>),
    /// `break`
    Break,
    /// `continue`
    Continue,
    /// `return`, `return value`
    Return(Option<Expr>),
    /// `throw value`
    Throw(Expr),
    /// `delete a.b`
    Delete(Expr),
    /// `try`
    Try(Box<Try>),
    /// `%` alone on a line.
    Tick,
    /// `func name(a, b)`
    Func(Box<Func>),
    /// `class Name`
    Class(Box<Class>),
    /// `enum A, B`
    Enum {
        /// They get 0, 1, 2 and so on.
        names: ThinVec<Name>,
        /// Whether it has the prefix `export`.
        exported: bool,
    },
    /// `extern a, b`
    Extern(ThinVec<Name>),
    /// `export a.b: value`
    Export(Box<Export>),
    /// `include 'path' as name`
    Include(Box<Include>),
    /// `import name from 'path'`
    Import(Box<Import>),
}

impl Block {
    /// A block of these statements.
    pub fn new(statements: Vec<Statement>) -> Self {
        Self { statements, ..Self::default() }
    }

    /// From the first statement to the last.
    pub fn span(&self) -> Span {
        self.statements
            .first()
            .zip(self.statements.last())
            .map(|(first, last)| first.span.to(last.span))
            .unwrap_or_default()
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    pub(crate) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        flow.enter_scope(self.scope);
        self.compile_entered(flow, Statement::compile);
    }

    /// Compiles a block whose scope the caller has entered, the last statement through `last`.
    pub(super) fn compile_entered<'a>(&'a self, flow: &mut Flow<'a>, last: impl FnOnce(&'a Statement, &mut Flow<'a>)) {
        let outer = flow.at;
        self.funcs().for_each(|func| func.hoist(flow));
        // What is exported must be there before the block first waits or leaves.
        let mut exports_done = false;
        let mut last = Some(last);
        for (index, statement) in self.statements.iter().enumerate() {
            flow.at = At::of(statement.span);
            if !exports_done && (statement.waits() || statement.leaves()) {
                self.statements[index..].iter().filter_map(Statement::as_func).for_each(|func| func.export(flow));
                exports_done = true;
            }
            if let Some(func) = statement.as_func() {
                func.declare(flow);
                if !exports_done {
                    func.export(flow);
                }
            } else if flow.is_reachable() {
                if statement.waits() {
                    flow.prepare_to_wait();
                }
                match last.take_if(|_| index + 1 == self.statements.len()) {
                    Some(last) => last(statement, flow),
                    None => statement.compile(flow),
                }
            }
        }
        flow.at = outer;
    }

    fn funcs(&self) -> impl Iterator<Item = &Func> {
        self.statements.iter().filter_map(Statement::as_func)
    }
}

impl Statement {
    /// A statement at a place. Source maps and errors point to that place.
    pub fn new(kind: StatementKind, span: Span) -> Self {
        Self { kind, span, effects: Effects::Inline }
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    /// Whether nothing after it in its block can run.
    pub(crate) fn leaves(&self) -> bool {
        use StatementKind::*;
        matches!(self.kind, Break | Continue | Return(_) | Throw(_))
    }

    pub(crate) fn as_func(&self) -> Option<&Func> {
        match &self.kind {
            StatementKind::Func(func) => Some(func),
            _ => None,
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        match &self.kind {
            StatementKind::Expression(expression) => expression.compile_dropped(Usage::WholeStatement, flow),
            StatementKind::Definition(definition) => definition.compile(flow),
            StatementKind::Assignment(assignment) => assignment.compile(flow),
            StatementKind::If(branches) => branches.compile(flow),
            StatementKind::While(repeat) => repeat.compile(flow),
            StatementKind::ForRange(range) => range.compile(flow),
            StatementKind::ForIn(items) => items.compile(flow),
            StatementKind::Break => flow.leave(Jump::Break),
            StatementKind::Continue => flow.leave(Jump::Continue),
            StatementKind::Return(None) => flow.leave(Jump::Return(None)),
            StatementKind::Return(Some(value)) => compile_return(value, flow),
            StatementKind::Throw(value) => {
                let value = value.compile(flow);
                flow.finish_with(Stmt::Throw(value));
            }
            StatementKind::Delete(target) => {
                let target = target.compile(flow);
                flow.run(flow.js.unary(&"delete ", target));
            }
            StatementKind::Try(handlers) => handlers.compile(flow),
            StatementKind::Tick => wait::compile_tick(self.span, flow),
            StatementKind::Class(class) => class.compile(flow),
            StatementKind::Enum { names, exported } => module::compile_enum(names, *exported, flow),
            StatementKind::Export(export) => export.compile(flow),
            StatementKind::Include(include) => include.compile(flow),
            StatementKind::Func(_) | StatementKind::Extern(_) | StatementKind::Import(_) => {}
        }
    }
}

/// Each arm of a conditional returns for itself, which spares joining them.
pub(super) fn compile_return<'a>(value: &'a Expr, flow: &mut Flow<'a>) {
    match &value.kind {
        ExprKind::Conditional(conditional) if conditional.branches() => conditional.compile_arms(flow, compile_return),
        _ => {
            let value = value.compile(flow);
            flow.leave(Jump::Return(Some(value)));
        }
    }
}
