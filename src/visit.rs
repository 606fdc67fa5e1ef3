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
//!         if let Some(Parent { kind: NodeKind::Call, role: "callee", .. }) = parent
//!             && let Node::Expr(expr) = node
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

use crate::semantic::Block;
pub use crate::semantic::visited::{Node, NodeKind};
use crate::source::Span;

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
    let kind = node.kind();
    let span = node.span();
    node.reborrow().children(&mut |role, _, child: Node<'_>| {
        visit(child, Some(Parent { kind, span, role }), visitor);
    });
    visitor.exit(node, parent);
}
