//! What must be known of a block before it is written.

use crate::semantic::{Block, Call, Expr, ExprKind, Statement, StatementKind};
use crate::source::Span;
use crate::symbols::SymbolId;
use crate::visit::{Node, Parent, Visitor, walk};
use compact_str::CompactString;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Survey {
    /// The names that a placeholder defines inside a larger expression, with where its call starts.
    pub inner_names: Vec<(SymbolId, u32)>,
    /// The name of each `super.name`, in order.
    pub super_members: Vec<(Span, CompactString)>,
    /// How many statements set each export as a whole.
    pub exports: FxHashMap<CompactString, usize>,
    /// Some `break` or `continue` may need one.
    pub needs_labels: bool,
    /// The call of the statement that is being visited, if that is all of it.
    whole_call: Option<Span>,
}

impl Survey {
    pub fn of(program: &mut Block) -> Self {
        let mut survey = Self::default();
        walk(program, &mut survey);
        survey.super_members.sort_by_key(|(span, _)| span.start);
        survey
    }
}

/// The call that a statement or a definition's value is.
pub(super) fn whole_call(statement: &Statement) -> Option<(&Expr, &Call)> {
    let value = match &statement.kind {
        StatementKind::Expression(value) => value,
        StatementKind::Definition(definition) => &definition.value,
        _ => return None,
    };
    if let ExprKind::Call(call) = &value.kind { Some((value, call)) } else { None }
}

impl Visitor for Survey {
    fn enter(&mut self, node: Node<'_>, _: Option<Parent>) {
        match node {
            Node::Statement(statement) => {
                self.whole_call = whole_call(statement).map(|(_, call)| call.mark);
                if let StatementKind::Export(export) = &statement.kind {
                    let count = self.exports.entry(export.name.text.clone()).or_default();
                    *count += usize::from(export.path.is_empty());
                }
                self.needs_labels |= matches!(
                    statement.kind,
                    StatementKind::Switch(_) | StatementKind::NamedJump(_)
                );
            }
            Node::Expr(Expr { kind: ExprKind::Call(call), .. })
                if Some(call.mark) != self.whole_call =>
            {
                let names =
                    super::waits::placeholder_of(call).into_iter().flat_map(|own| &own.names);
                let symbols = names.filter_map(|name| name.meaning.symbol());
                self.inner_names.extend(symbols.map(|symbol| (symbol, call.mark.start)));
            }
            Node::Expr(Expr { kind: ExprKind::Member(member), .. }) => {
                if matches!(member.object.kind, ExprKind::Super) {
                    self.super_members.push((member.name_span, member.name.clone()));
                }
            }
            _ => {}
        }
    }
}
