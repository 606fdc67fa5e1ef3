//! `inspect scopes`

use super::{Item, collect, places};
use crate::analysis::Analysis;
use crate::semantic::{Expr, ExprKind};
use crate::symbols::SymbolKind;
use crate::visit::{Node, NodeKind};

pub(super) fn item(file: &mut Analysis<'_>) -> Item {
    let symbols = &file.resolved.symbols;
    let mut place = places(&file.source);
    collect(&mut file.program, |node, parent| {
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
        let shown = scope
            .symbols()
            .filter(|&symbol| symbols[symbol].uses.is_read || !is_implicit(symbols[symbol].kind));
        let children = shown.map(|symbol| Item {
            place: place(symbols[symbol].span),
            flags: vec![
                ("captured", symbols[symbol].uses.captured),
                ("reassigned", symbols[symbol].uses.reassigned),
            ],
            ..Item::new(kind_name(symbols[symbol].kind), symbols.text(symbol))
        });
        Some(Item {
            children: children.collect(),
            place: place(span),
            ..Item::new("scope", &title)
        })
    })
}

fn kind_name(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Parameter => "parameter",
        SymbolKind::Func => "func",
        SymbolKind::Import => "import",
        _ => "name",
    }
}
