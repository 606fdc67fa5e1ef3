//! The one traversal. Each node lists its children and the names that it defines to a [`Children`],
//! in order of evaluation, and the visitor and the passes build on that.

use super::{Block, Constructor, Expr, Method, Name, Statement};
use crate::source::Span;
use crate::symbols::{Known, SymbolKind};

/// A node of the tree. Assign through it to rewrite it.
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Node<'n> {
    Block(&'n mut Block),
    Statement(&'n mut Statement),
    Expr(&'n mut Expr),
    Constructor(&'n mut Constructor),
    Method(&'n mut Method),
}

/// When a child runs, as its parent does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum When {
    Always,
    /// Never, once, or many times.
    Sometimes,
    /// In a scope of its own.
    Apart,
}

/// How a name is defined.
#[derive(Clone, Copy)]
pub(crate) struct Binding {
    pub kind: SymbolKind,
    pub known: Known,
    /// `When::Apart` if it belongs to the node's body, and not to the block around the node.
    pub when: When,
}

impl Binding {
    pub const PARAMETER: Self = Self { when: When::Apart, ..Self::new(SymbolKind::Parameter) };
    pub const HEADER: Self = Self { when: When::Apart, ..Self::new(SymbolKind::Header) };

    pub const fn new(kind: SymbolKind) -> Self {
        Self { kind, known: Known::Nothing, when: When::Always }
    }
}

/// Is told of a node's children. A role says what a child is to its parent, such as `callee`.
pub(crate) trait Children {
    fn child(&mut self, role: &'static str, when: When, node: Node<'_>);

    fn defines(&mut self, _name: &mut Name, _binding: Binding) {}

    fn operand(&mut self, role: &'static str, value: &mut Expr) {
        self.child(role, When::Always, Node::Expr(value));
    }

    fn operands<'e>(&mut self, role: &'static str, values: impl IntoIterator<Item = &'e mut Expr>) {
        for value in values {
            self.operand(role, value);
        }
    }

    fn uncertain_operand(&mut self, role: &'static str, value: &mut Expr) {
        self.child(role, When::Sometimes, Node::Expr(value));
    }

    fn blocks<'b>(&mut self, role: &'static str, blocks: impl IntoIterator<Item = &'b mut Block>) {
        for block in blocks {
            self.child(role, When::Apart, Node::Block(block));
        }
    }
}

impl<F: FnMut(&'static str, When, Node<'_>)> Children for F {
    fn child(&mut self, role: &'static str, when: When, node: Node<'_>) {
        self(role, when, node);
    }
}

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

    pub(crate) fn reborrow(&mut self) -> Node<'_> {
        match self {
            Node::Block(block) => Node::Block(block),
            Node::Statement(statement) => Node::Statement(statement),
            Node::Expr(expr) => Node::Expr(expr),
            Node::Constructor(constructor) => Node::Constructor(constructor),
            Node::Method(method) => Node::Method(method),
        }
    }

    pub(crate) fn children(self, to: &mut impl Children) {
        match self {
            Node::Block(block) => block.children(to),
            Node::Statement(statement) => statement.children(to),
            Node::Expr(expr) => expr.children(to),
            Node::Constructor(constructor) => constructor.children(to),
            Node::Method(method) => method.function.children(to),
        }
    }
}

impl Expr {
    /// Calls `visit` on each child that shares this expression's scope.
    pub(crate) fn each_operand(&mut self, mut visit: impl FnMut(&mut Expr)) {
        self.children(&mut |_, when, node: Node<'_>| {
            if let (Node::Expr(operand), When::Always | When::Sometimes) = (node, when) {
                visit(operand);
            }
        });
    }
}
