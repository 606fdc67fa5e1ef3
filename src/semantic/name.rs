//! Names, where they are defined and where they are used.

use crate::flow::Flow;
use crate::output::{At, Js};
use crate::source::Span;
use crate::symbols::{Known, Meaning, Symbol, SymbolKind};
use compact_str::CompactString;

/// A name in the source.
#[derive(Clone, Debug)]
pub struct Name {
    /// As written.
    pub text: CompactString,
    /// Where it is.
    pub span: Span,
    pub(crate) meaning: Meaning,
}

impl Name {
    /// A name at a place.
    pub fn new(text: &str, span: Span) -> Self {
        Self { text: text.into(), span, meaning: Meaning::Global }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        match self.meaning {
            Meaning::Local(symbol) | Meaning::Outer(symbol) => {
                flow.variable(symbol, At::of(self.span))
            }
            Meaning::Global => Js::Word(&self.text, At::of(self.span)),
        }
    }

    /// For a reference that will be printed in some later callback.
    pub(super) fn compile_pinned<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        if let Some(symbol) = self.meaning.symbol() {
            flow.pin(symbol);
        }
        self.compile(flow)
    }

    /// Whether the value cannot change during a wait.
    pub(super) fn is_stable(&self, flow: &Flow<'_>) -> bool {
        match self.meaning {
            Meaning::Local(symbol) => !flow.symbols[symbol].uses.reassigned,
            // The enclosing function may reach the definition while this one is suspended.
            Meaning::Outer(symbol) => {
                let Symbol { kind, uses, .. } = &flow.symbols[symbol];
                !uses.reassigned && (kind.is_set_on_entry() || !uses.captured_early)
            }
            Meaning::Global => self.is_constant_global(),
        }
    }

    /// Whether only a later statement of its own function can change the value.
    pub(super) fn outlasts_expression(&self, flow: &Flow<'_>) -> bool {
        let Meaning::Local(symbol) = self.meaning else { return false };
        let Symbol { kind, uses, position, .. } = &flow.symbols[symbol];
        let is_shared = uses.captured || position.in_session || *kind == SymbolKind::Import;
        !is_shared && !uses.reassigned_in_pipeline
    }

    /// Whether it keeps its value once it has one.
    pub(super) fn is_set_once(&self, flow: &Flow<'_>) -> bool {
        self.meaning
            .symbol()
            .map(|symbol| &flow.symbols[symbol])
            .is_some_and(|symbol| !symbol.uses.reassigned || symbol.settled() == Known::NodeModule)
    }

    pub(crate) fn is_constant_global(&self) -> bool {
        self.meaning == Meaning::Global
            && matches!(&*self.text, "null" | "undefined" | "NaN" | "Infinity")
    }

    pub(super) fn define<'a>(&'a self, value: Js<'a>, flow: &mut Flow<'a>) {
        let variable = self.compile(flow);
        flow.assign(variable, value);
    }
}
