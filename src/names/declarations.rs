//! Finds the names that a block defines.

use super::known::Known;
use super::resolver::Resolver;
use super::{Meaning, SymbolKind, is_keyword};
use crate::semantic::{Block, Expr, ExprKind, Pattern, StatementKind};

impl Resolver<'_> {
    /// A name is visible in its whole block, so all are declared before any statement is resolved.
    pub fn declare_block(&mut self, block: &mut Block) {
        for statement in &mut block.statements {
            self.declare_in_statement(&mut statement.kind);
        }
    }

    fn declare_in_statement(&mut self, statement: &mut StatementKind) {
        use StatementKind::*;
        match statement {
            Expression(value) | Return(Some(value)) | Throw(value) | Delete(value) => {
                self.declare_placeholders(value, false)
            }
            Definition(definition) => {
                let known = match (&definition.pattern, &definition.value.kind) {
                    (Pattern::Name(_), ExprKind::Lambda(function)) => Known::function(function),
                    _ => Known::Nothing,
                };
                definition.pattern.each_name(&mut |name| self.declare(name, SymbolKind::Definition).known = known);
                self.declare_placeholders(&mut definition.value, false);
            }
            Assignment(assignment) => {
                self.declare_placeholders(&mut assignment.target, false);
                self.declare_placeholders(&mut assignment.value, false);
            }
            If(branches) => {
                for (index, arm) in branches.arms.iter_mut().enumerate() {
                    self.declare_placeholders(&mut arm.condition, index > 0);
                }
            }
            While(repeat) => self.declare_placeholders(&mut repeat.condition, true),
            ForRange(range) => {
                for bound in range.start.iter_mut().chain([&mut range.end]).chain(&mut range.step) {
                    self.declare_placeholders(bound, false);
                }
            }
            ForIn(items) => self.declare_placeholders(&mut items.source, false),
            Func(func) => self.declare(&mut func.name, SymbolKind::Func).known = Known::function(&func.function),
            Class(class) => {
                self.declare(&mut class.name, SymbolKind::Other).known = Known::Function { callback: None };
                class.base.iter_mut().for_each(|base| self.declare_placeholders(base, false));
            }
            Enum { names, .. } => names.iter_mut().for_each(|name| _ = self.declare(name, SymbolKind::Other)),
            Export(export) => {
                export.name.meaning = Meaning::Global;
                self.declare_placeholders(&mut export.value, false);
            }
            Include(include) => _ = self.declare(&mut include.name, SymbolKind::Other),
            Import(import) => {
                let module = Known::module(&import.path);
                for (outside, name) in &mut import.bindings {
                    let symbol = self.declare(name, SymbolKind::Import);
                    // The module can change what it exports at any time.
                    symbol.reassigned = true;
                    symbol.known = if outside == "*" || outside == "default" { module } else { module.member(outside) };
                }
            }
            Break | Continue | Return(None) | Try(_) | Tick | Extern(_) => {}
        }
    }

    /// Externs, and the names that `export name: value` defines.
    pub fn declare_top_level(&mut self, program: &mut Block) {
        for statement in &program.statements {
            if let StatementKind::Extern(names) = &statement.kind {
                names.iter().for_each(|name| self.declare_extern(&name.text));
            }
        }
        for statement in &mut program.statements {
            if let StatementKind::Export(export) = &mut statement.kind {
                let text = &*export.name.text;
                let is_name = !is_keyword(text) && !text.contains('$') && text != "default";
                if export.path.is_empty() && is_name && !self.means_something(text) {
                    let symbol = self.declare(&mut export.name, SymbolKind::Other);
                    if let ExprKind::Lambda(function) = &export.value.kind {
                        symbol.known = Known::function(function);
                    }
                }
            }
        }
    }

    /// Declares the names that the placeholders in `value` define. They are `uncertain` where the
    /// call may run never, or more than once.
    pub fn declare_placeholders(&mut self, value: &mut Expr, uncertain: bool) {
        let certain_operands = match &mut value.kind {
            ExprKind::Placeholder(placeholder) => {
                for name in &mut placeholder.names {
                    let symbol = self.declare(name, SymbolKind::Other);
                    (symbol.may_be_skipped, symbol.reassigned) = (uncertain, uncertain);
                }
                return;
            }
            ExprKind::Conditional(_) => 1,
            ExprKind::Binary(binary) if binary.operator.short_circuits() => 1,
            ExprKind::Together(_) => 0,
            _ => usize::MAX,
        };
        let mut seen = 0;
        value.each_operand(|operand| {
            self.declare_placeholders(operand, uncertain || seen >= certain_operands);
            seen += 1;
        });
    }
}
