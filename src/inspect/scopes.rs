//! `inspect scopes`

use super::{Analysed, Item, collect, places};
use crate::names::SymbolKind;
use crate::semantic::{Expr, ExprKind};
use crate::visit::{Node, NodeKind};

impl Analysed<'_> {
    pub(super) fn scopes(&mut self) -> Item {
        let (names, mut place) = (&self.resolved.names, places(&self.source));
        collect(&mut self.program, |node, parent| {
            let (scope, title, span) = match (node, parent) {
                (Node::Expr(Expr { kind: ExprKind::Pipeline(pipeline), .. }), _) => {
                    (pipeline.scope, "Pipeline".into(), pipeline.operator_span)
                }
                (Node::Block(block), None) => (block.scope, "file".into(), block.span()),
                (Node::Block(block), Some(parent)) if parent.kind != NodeKind::Pipeline => {
                    (block.scope, format!("{:?} {}", parent.kind, parent.role), parent.span)
                }
                _ => return None,
            };
            let is_implicit = |kind| matches!(kind, SymbolKind::Pipeline | SymbolKind::PassParameter);
            let symbols = scope.symbols().filter(|&symbol| names[symbol].is_read || !is_implicit(names[symbol].kind));
            let children = symbols.map(|symbol| Item {
                place: place(names[symbol].span),
                flags: vec![("captured", names[symbol].captured), ("reassigned", names[symbol].reassigned)],
                ..Item::new(kind_name(names[symbol].kind), names.text(symbol))
            });
            Some(Item { children: children.collect(), place: place(span), ..Item::new("scope", &title) })
        })
    }
}

fn kind_name(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Parameter => "parameter",
        SymbolKind::Func => "func",
        SymbolKind::Import => "import",
        _ => "name",
    }
}
