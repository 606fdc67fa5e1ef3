//! Keeps the tree shallow. A flat chain such as `a + b + …` has no limit, but everything that walks
//! a tree recurses, and WebAssembly's stack cannot grow. So a long chain is held in stages.

use super::{Children, Expr, ExprKind, ThinVec};
use crate::flow::Flow;
use crate::output::Js;

/// Pieces of a chain, of which each but the first starts with the value of the one before.
#[derive(Clone, Debug)]
pub struct Stages(ThinVec<Expr>);

/// The value of the previous stage.
#[derive(Clone, Debug)]
pub struct Carried(());

impl Stages {
    /// A chain that makes the tree taller than this is cut.
    pub(crate) const TALLEST: u32 = 100;

    #[cfg(feature = "commands")]
    pub(crate) fn pieces(&self) -> &[Expr] {
        &self.0
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operands("item", &mut self.0);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let carrier = flow.temporary("$t");
        for stage in &self.0 {
            let value = stage.compile(flow);
            flow.assign(carrier, value);
            // The next stage reads this before anything else, so an inner chain cannot replace it.
            flow.carried = carrier;
        }
        carrier
    }
}

impl Expr {
    /// Makes this chain the last of a list of stages: of the list that it starts with, if any.
    pub(crate) fn into_stages(mut self) -> Expr {
        let span = self.span;
        let mut stages = self.take_first_stages();
        stages.push(self);
        Expr::new(ExprKind::Stages(Stages(stages)), span)
    }

    fn take_first_stages(&mut self) -> ThinVec<Expr> {
        if let ExprKind::Stages(Stages(stages)) = &mut self.kind {
            let stages = std::mem::take(stages);
            self.kind = ExprKind::Carried(Carried(()));
            return stages;
        }
        let mut found = None;
        if self.continues_chain() {
            self.each_operand(|operand| {
                found.get_or_insert_with(|| operand.take_first_stages());
            });
        }
        found.unwrap_or_default()
    }

    /// Whether it is made of its first operand and something that follows that.
    fn continues_chain(&self) -> bool {
        use ExprKind::*;
        matches!(
            self.kind,
            Binary(_) | Member(_) | Index(_) | Slice(_) | Call(_) | Optional(_) | Pipeline(_)
        )
    }
}
