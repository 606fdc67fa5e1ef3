//! Walks the semantic tree, and lets a visitor rewrite it.
//!
//! ```
//! use asyncify::semantic::ExprKind;
//! use asyncify::visit::{Node, NodeKind, Parent, Visitor, walk};
//!
//! struct RenameCallees;
//!
//! impl Visitor for RenameCallees {
//!     fn enter(&mut self, node: Node<'_>, parent: Option<Parent>) {
//!         if let (Node::Expr(expr), Some(Parent { kind: NodeKind::Call, role: "callee", .. })) = (node, parent)
//!             && let ExprKind::Name(name) = &mut expr.kind
//!         {
//!             name.text = "Number".into();
//!         }
//!     }
//! }
//!
//! let options = asyncify::Options::default();
//! let mut tree = asyncify::parse("parseInt(parseInt.name)", &options)?;
//! walk(&mut tree.program, &mut RenameCallees);
//! assert!(asyncify::compile_tree(tree, &options)?.code.contains("Number(parseInt.name);"));
//! # Ok::<(), asyncify::Error>(())
//! ```

use crate::Span;
use crate::semantic::{Block, Constructor, Expr, ExprKind, Method, PipelineBody, Statement, StatementKind};

/// A node of the tree. Assign through it to rewrite it.
#[allow(missing_docs)]
pub enum Node<'n> {
    Block(&'n mut Block),
    Statement(&'n mut Statement),
    Expr(&'n mut Expr),
    Constructor(&'n mut Constructor),
    Method(&'n mut Method),
}

/// The node that holds the visited one. It is described, not lent, since its child is lent already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parent {
    /// What it is.
    pub kind: NodeKind,
    /// Where it is.
    pub span: Span,
    /// What the child is to it, such as `callee`, `argument`, `condition` or `body`.
    pub role: &'static str,
}

/// Hooks that [`walk`] calls for every node.
pub trait Visitor {
    /// Before the node's children. If this rewrites the node, the new children are visited.
    fn enter(&mut self, _node: Node<'_>, _parent: Option<Parent>) {}

    /// After the node's children.
    fn exit(&mut self, _node: Node<'_>, _parent: Option<Parent>) {}
}

/// Visits a block and all that it holds, in order of evaluation.
pub fn walk(program: &mut Block, visitor: &mut dyn Visitor) {
    crate::limits::with_deep_stack(|| visit(Node::Block(program), None, visitor));
}

fn visit(mut node: Node<'_>, parent: Option<Parent>, visitor: &mut dyn Visitor) {
    visitor.enter(node.reborrow(), parent);
    let (kind, span) = (node.kind(), node.span());
    node.reborrow().each_child(&mut |role, child| visit(child, Some(Parent { kind, span, role }), visitor));
    visitor.exit(node, parent);
}

macro_rules! node_kinds {
    (statements: $($statement:ident),*; expressions: $($expression:ident),*;) => {
        /// The variants of [`Node`], [`StatementKind`] and [`ExprKind`], without their contents.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs)]
        pub enum NodeKind { Block, Constructor, Method, $($statement,)* $($expression,)* }

        impl Node<'_> {
            /// What it is.
            pub fn kind(&self) -> NodeKind {
                match self {
                    Node::Block(_) => NodeKind::Block,
                    Node::Constructor(_) => NodeKind::Constructor,
                    Node::Method(_) => NodeKind::Method,
                    Node::Statement(statement) => match statement.kind { $(StatementKind::$statement { .. } => NodeKind::$statement),* },
                    Node::Expr(expr) => match expr.kind { $(ExprKind::$expression { .. } => NodeKind::$expression),* },
                }
            }
        }
    };
}

node_kinds! {
    statements: Expression, Definition, Assignment, If, While, ForRange, ForIn, Break, Continue, Return, Throw, Delete, Try,
        Tick, Func, Class, Enum, Extern, Export, Include, Import;
    expressions: Literal, Template, Name, This, Super, List, Object, Member, Index, Slice, Call, Placeholder, Await, Unary,
        Binary, Conditional, Lambda, Pipeline, Together, Stages, Carried;
}

type Each<'v> = dyn FnMut(&'static str, Node<'_>) + 'v;

impl Node<'_> {
    /// Where it is. For a block or a constructor, that is from the first statement to the last.
    pub fn span(&self) -> Span {
        match self {
            Node::Block(block) => block.span(),
            Node::Statement(statement) => statement.span,
            Node::Expr(expr) => expr.span,
            Node::Constructor(constructor) => constructor.function.body.span(),
            Node::Method(method) => method.key.span,
        }
    }

    fn reborrow(&mut self) -> Node<'_> {
        match self {
            Node::Block(block) => Node::Block(block),
            Node::Statement(statement) => Node::Statement(statement),
            Node::Expr(expr) => Node::Expr(expr),
            Node::Constructor(constructor) => Node::Constructor(constructor),
            Node::Method(method) => Node::Method(method),
        }
    }

    fn each_child(self, each: &mut Each<'_>) {
        match self {
            Node::Block(block) => {
                block.statements.iter_mut().for_each(|statement| each("statement", Node::Statement(statement)))
            }
            Node::Statement(statement) => statement_children(&mut statement.kind, each),
            Node::Expr(expr) => expression_children(expr, each),
            Node::Constructor(constructor) => {
                expressions("argument", &mut constructor.super_arguments, each);
                each("body", Node::Block(&mut constructor.function.body));
            }
            Node::Method(method) => each("body", Node::Block(&mut method.function.body)),
        }
    }
}

fn expressions<'e>(role: &'static str, values: impl IntoIterator<Item = &'e mut Expr>, each: &mut Each<'_>) {
    values.into_iter().for_each(|value| each(role, Node::Expr(value)));
}

fn expression_children(expr: &mut Expr, each: &mut Each<'_>) {
    // The last role goes for all later operands.
    let roles: &[&str] = match expr.kind {
        ExprKind::Call(_) => &["callee", "argument"],
        ExprKind::Member(_) | ExprKind::Index(_) => &["object", "key"],
        ExprKind::Slice(_) => &["object", "bound"],
        ExprKind::Binary(_) => &["left", "right"],
        ExprKind::Conditional(_) => &["condition", "then", "otherwise"],
        ExprKind::Pipeline(_) => &["source", "limit"],
        ExprKind::Unary(_) | ExprKind::Await(_) => &["operand"],
        _ => &["item"],
    };
    let mut roles = roles.iter().chain(roles.last().into_iter().cycle());
    expr.each_operand(|operand| expressions(roles.next().unwrap_or(&""), [operand], each));
    match &mut expr.kind {
        ExprKind::Lambda(function) => each("body", Node::Block(&mut function.body)),
        ExprKind::Pipeline(pipeline) => match &mut pipeline.body {
            PipelineBody::Expression(body) => each("body", Node::Expr(body)),
            PipelineBody::Block(body) => each("body", Node::Block(body)),
        },
        _ => {}
    }
}

fn statement_children(statement: &mut StatementKind, each: &mut Each<'_>) {
    use StatementKind::*;
    match statement {
        Expression(value) | Return(Some(value)) | Throw(value) | Delete(value) => each("value", Node::Expr(value)),
        Definition(definition) => each("value", Node::Expr(&mut definition.value)),
        Export(export) => each("value", Node::Expr(&mut export.value)),
        Assignment(assignment) => {
            each("target", Node::Expr(&mut assignment.target));
            each("value", Node::Expr(&mut assignment.value));
        }
        If(branches) => {
            for arm in &mut branches.arms {
                each("condition", Node::Expr(&mut arm.condition));
                each("then", Node::Block(&mut arm.body));
            }
            branches.otherwise.iter_mut().for_each(|body| each("otherwise", Node::Block(body)));
        }
        While(repeat) => {
            each("condition", Node::Expr(&mut repeat.condition));
            each("body", Node::Block(&mut repeat.body));
        }
        ForRange(range) => {
            expressions("start", &mut range.start, each);
            each("end", Node::Expr(&mut range.end));
            expressions("step", &mut range.step, each);
            each("body", Node::Block(&mut range.body));
        }
        ForIn(items) => {
            each("source", Node::Expr(&mut items.source));
            each("body", Node::Block(&mut items.body));
        }
        Try(handlers) => {
            each("body", Node::Block(&mut handlers.body));
            handlers.catch.iter_mut().for_each(|catch| each("catch", Node::Block(&mut catch.body)));
            handlers.finally.iter_mut().for_each(|body| each("finally", Node::Block(body)));
        }
        Func(func) => each("body", Node::Block(&mut func.function.body)),
        Class(class) => {
            expressions("base", &mut class.base, each);
            class.constructor.iter_mut().for_each(|constructor| each("member", Node::Constructor(constructor)));
            class.methods.iter_mut().for_each(|method| each("member", Node::Method(method)));
        }
        Break | Continue | Return(None) | Tick | Enum { .. } | Extern(_) | Include(_) | Import(_) => {}
    }
}
