//! Finds the names that a block defines.

use super::resolver::Resolver;
use crate::diagnostic::catalogue;
use crate::keywords::{Keyword, YIELD};
use crate::semantic::visited::Node;
use crate::semantic::{Binding, Block, Children, Expr, Name, StatementKind, When};
use crate::symbols::{Meaning, SymbolKind};

/// Declares the names that a node and its operands define in the scope around them.
pub(super) struct Declarer<'r, 's> {
    resolver: &'r mut Resolver<'s>,
    /// The node may run never, or more than once.
    is_uncertain: bool,
}

impl Children for Declarer<'_, '_> {
    fn child(&mut self, _: &'static str, when: When, node: Node<'_>) {
        if when != When::Apart {
            let is_uncertain = self.is_uncertain || when == When::Sometimes;
            node.children(&mut Declarer { resolver: self.resolver, is_uncertain });
        }
    }

    fn defines(&mut self, name: &mut Name, binding: Binding) {
        if binding.when != When::Apart {
            let symbol = self.resolver.declare_name(name, binding);
            symbol.position.may_be_skipped = self.is_uncertain;
            symbol.uses.reassigned |= self.is_uncertain;
        }
    }
}

/// Declares the names that a node defines for its own body.
pub(super) struct HeaderDeclarer<'r, 's>(pub &'r mut Resolver<'s>);

impl Children for HeaderDeclarer<'_, '_> {
    fn child(&mut self, _: &'static str, _: When, _: Node<'_>) {}

    fn defines(&mut self, name: &mut Name, binding: Binding) {
        if binding.when == When::Apart {
            self.0.declare_name(name, binding);
        }
    }
}

impl Resolver<'_> {
    pub fn declare_in(&mut self, node: Node<'_>) {
        node.children(&mut Declarer { resolver: self, is_uncertain: false });
    }

    /// For an expression that may not run.
    pub fn declare_in_uncertain(&mut self, value: &mut Expr) {
        value.children(&mut Declarer { resolver: self, is_uncertain: true });
    }

    pub fn declare_name(
        &mut self,
        name: &mut Name,
        binding: Binding,
    ) -> &mut crate::symbols::Symbol {
        if name.text == YIELD && self.generator().is_some() {
            self.report(catalogue::misplaced_yield(
                name.span,
                "as a name in a generator",
                "choose another",
            ));
        }
        let id = self.declare(&name.text, name.span, binding.kind);
        name.meaning = Meaning::Local(id);
        let symbol = self.symbol(id);
        symbol.known = binding.known;
        symbol
    }

    /// Externs, and the names that `export name: value` defines.
    pub fn declare_top_level(&mut self, program: &mut Block) {
        for statement in &program.statements {
            if let StatementKind::Extern(names) = &statement.kind {
                names.iter().for_each(|name| self.visibility_of(&name.text).is_extern = true);
            }
        }
        for statement in &mut program.statements {
            let StatementKind::Export(export) = &mut statement.kind else { continue };
            let text = &*export.name.text;
            let is_name = Keyword::of(text).is_none() && !text.contains('$') && text != "default";
            if export.path.is_empty() && is_name && !self.means_something(text) {
                let binding = Binding {
                    known: export.value.known_by_form(),
                    ..Binding::new(SymbolKind::Other)
                };
                self.declare_name(&mut export.name, binding);
            } else {
                export.name.meaning = Meaning::Global;
            }
        }
    }
}
