//! Strips every `console.debug(…)` call, with its arguments, while compiling.

use asyncify::semantic::{Expr, ExprKind, Name};
use asyncify::visit::{Node, Parent, Visitor, walk};
use std::sync::Arc;

struct StripDebug;

impl Visitor for StripDebug {
    fn enter(&mut self, node: Node<'_>, _: Option<Parent>) {
        // That is the call's value, and as a statement it compiles to nothing.
        if let Node::Expr(expr) = node
            && is_debug_call(expr)
        {
            expr.kind = ExprKind::Name(Box::new(Name::new("undefined", expr.span)));
        }
    }
}

fn is_debug_call(expr: &Expr) -> bool {
    let ExprKind::Call(call) = &expr.kind else { return false };
    let ExprKind::Member(member) = &call.callee.kind else { return false };
    member.name == "debug"
        && matches!(&member.object.kind, ExprKind::Name(name) if name.text == "console")
}

fn main() -> Result<(), asyncify::Error> {
    let rewrite: asyncify::Rewrite = Arc::new(|program, _| walk(program, &mut StripDebug));
    let options = asyncify::Options { rewrite: Some(rewrite), ..Default::default() };
    asyncify::Build::new().file("js/app.fs").options(options).run()?;
    Ok(())
}
