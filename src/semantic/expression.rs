//! Expressions: each compiles to an output expression, and may write statements on the way.

use super::{Binary, Call, Conditional, Function, Index, Literal, Member, Name, Pipeline, PipelineKind, Placeholder};
use super::{Property, Slice, Together, Unary, literal, order, wait};
use crate::flow::Flow;
use crate::output::Js;
use crate::source::Span;
use thin_vec::ThinVec;

/// An expression and its place.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it is.
    pub span: Span,
    pub(crate) effects: Effects,
}

/// The kinds of expression.
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// `1`, `'a'`, `true`, `/a/`
    Literal(Box<Literal>),
    /// `` `a ${b}` ``: its texts and holes in order.
    Template(ThinVec<Expr>),
    /// `a`
    Name(Box<Name>),
    /// `this`
    This,
    /// The `super` of `super.method(…)`.
    Super,
    /// `[a, b]`
    List(ThinVec<Expr>),
    /// `{a: b}`
    Object(ThinVec<Property>),
    /// `a.b`
    Member(Box<Member>),
    /// `a[b]`
    Index(Box<Index>),
    /// `a[b, c]`
    Slice(Box<Slice>),
    /// `a(b)`, `*A(b)`
    Call(Box<Call>),
    /// `%%`, as an argument.
    Placeholder(Box<Placeholder>),
    /// `await a`
    Await(Box<Expr>),
    /// `-a`
    Unary(Box<Unary>),
    /// `a + b`
    Binary(Box<Binary>),
    /// `a if c else b`
    Conditional(Box<Conditional>),
    /// `(a): b`
    Lambda(Box<Function>),
    /// `a |: b`
    Pipeline(Box<Pipeline>),
    /// `&[a, b]`
    Together(Box<Together>),
    /// A very long chain such as `a + b + …`, cut into stages so that the tree stays shallow.
    Stages(ThinVec<Expr>),
    /// The value of the previous stage.
    Carried,
}

/// What compiling a node does to the flow. Each level implies those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effects {
    /// It becomes one JavaScript expression.
    #[default]
    Inline,
    /// It writes statements, so whatever stands to its left must be saved first.
    Statements,
    /// It moves the flow into a callback.
    Waits,
}

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Usage {
    Value,
    Dropped,
    WholeStatement,
}

impl Expr {
    /// An expression at a place. Source maps and errors point to that place.
    pub fn new(kind: ExprKind, span: Span) -> Self {
        Self { kind, span, effects: Effects::Inline }
    }

    pub(crate) fn waits(&self) -> bool {
        self.effects == Effects::Waits
    }

    pub(crate) fn writes_statements(&self) -> bool {
        self.effects != Effects::Inline
    }

    /// Whether the value is surely a plain array.
    pub(super) fn is_array(&self) -> bool {
        matches!(self.kind, ExprKind::List(_) | ExprKind::Pipeline(_))
            || matches!(&self.kind, ExprKind::Together(together) if together.keys.is_none())
    }

    pub(crate) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        match &self.kind {
            ExprKind::Literal(literal) => literal.compile(flow),
            ExprKind::Template(parts) => literal::compile_template(parts, flow),
            ExprKind::Name(name) => name.compile(flow),
            ExprKind::This => flow.this(),
            ExprKind::Super => flow.js.member(Js::word("$base"), "prototype"),
            ExprKind::List(items) => Js::List(order::compile_all(items.iter(), flow)),
            ExprKind::Object(properties) => literal::compile_object(properties, flow),
            ExprKind::Member(member) => member.compile(flow),
            ExprKind::Index(index) => index.compile(flow),
            ExprKind::Slice(slice) => slice.compile(flow),
            ExprKind::Call(call) => call.compile(Usage::Value, flow),
            ExprKind::Placeholder(_) => unreachable!("a call compiles its own placeholder"),
            ExprKind::Await(operand) => wait::compile_await(operand, self.span, flow),
            ExprKind::Unary(unary) => unary.compile(flow),
            ExprKind::Binary(binary) => binary.compile(flow),
            ExprKind::Conditional(conditional) => conditional.compile(flow),
            ExprKind::Lambda(function) => function.compile(None, flow),
            ExprKind::Pipeline(pipeline) => pipeline.compile(Usage::Value, flow),
            ExprKind::Together(together) => together.compile(self.span, flow),
            ExprKind::Stages(stages) => order::compile_stages(stages, flow),
            ExprKind::Carried => flow.carried,
        }
    }

    /// Compiles for the effects alone, which spares the temporaries that would carry the value.
    pub(super) fn compile_dropped<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) {
        let value = match &self.kind {
            ExprKind::Call(call) => call.compile(usage, flow),
            ExprKind::Pipeline(pipeline) => pipeline.compile(usage, flow),
            ExprKind::Conditional(conditional) if self.writes_statements() => return conditional.compile_dropped(flow),
            ExprKind::Binary(binary) if binary.branches() => return binary.compile_dropped(flow),
            _ => self.compile(flow),
        };
        if !value.is_inert() {
            flow.run(value);
        }
    }

    /// Calls `visit` on each operand in order of evaluation. The bodies of lambdas and pipelines
    /// are not operands: they have scopes of their own.
    pub(crate) fn each_operand(&mut self, mut visit: impl FnMut(&mut Expr)) {
        match &mut self.kind {
            ExprKind::Literal(_) | ExprKind::Name(_) | ExprKind::This | ExprKind::Super => {}
            ExprKind::Placeholder(_) | ExprKind::Lambda(_) | ExprKind::Carried => {}
            ExprKind::Template(items) | ExprKind::List(items) | ExprKind::Stages(items) => {
                items.iter_mut().for_each(visit)
            }
            ExprKind::Together(together) => together.items.iter_mut().for_each(visit),
            ExprKind::Object(properties) => properties.iter_mut().for_each(|property| visit(&mut property.value)),
            ExprKind::Member(member) => visit(&mut member.object),
            ExprKind::Index(index) => [&mut index.object, &mut index.key].into_iter().for_each(visit),
            ExprKind::Slice(slice) => {
                visit(&mut slice.object);
                slice.bounds.iter_mut().flatten().for_each(visit);
            }
            ExprKind::Call(call) => {
                visit(&mut call.callee);
                call.arguments.iter_mut().for_each(visit);
            }
            ExprKind::Await(operand) => visit(operand),
            ExprKind::Unary(unary) => visit(&mut unary.operand),
            ExprKind::Binary(binary) => [&mut binary.left, &mut binary.right].into_iter().for_each(visit),
            ExprKind::Conditional(node) => {
                [&mut node.condition, &mut node.then, &mut node.otherwise].into_iter().for_each(visit)
            }
            ExprKind::Pipeline(pipeline) => {
                visit(&mut pipeline.source);
                if let PipelineKind::FanOut { limit: Some(limit) } = &mut pipeline.kind {
                    visit(limit);
                }
            }
        }
    }
}
