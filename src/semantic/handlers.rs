//! `try`, `catch` and `finally`. One without waits stays native; one with waits points the task's
//! handler at a sibling function while its body runs.

use super::{Binding, Block, Children, Pattern, Statement};
use crate::flow::Flow;
use crate::output::{BlockId, Js, Stmt};
use crate::symbols::SymbolId;

/// `try` with a `catch`, a `finally` or both.
#[derive(Clone, Debug)]
pub struct Try {
    /// The guarded statements.
    pub body: Block,
    /// Runs when the body throws.
    pub catch: Option<Catch>,
    /// Runs however the rest ends.
    pub finally: Option<Block>,
}

/// `catch name`
#[derive(Clone, Debug)]
pub struct Catch {
    /// Receives the error.
    pub pattern: Option<Pattern>,
    /// The handler.
    pub body: Block,
}

impl Try {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.blocks("body", [&mut self.body]);
        if let Some(catch) = &mut self.catch {
            if let Some(pattern) = &mut catch.pattern {
                pattern.children(Binding::HEADER, to);
            }
            to.blocks("catch", [&mut catch.body]);
        }
        to.blocks("finally", &mut self.finally);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let guarded_waits =
            self.body.waits() || self.catch.as_ref().is_some_and(|catch| catch.body.waits());
        match &self.finally {
            Some(finally) if guarded_waits || finally.waits() => {
                let watch = flow.watch_for_cancellation();
                flow.with_finally(
                    watch.filter(|_| finally.waits()),
                    |flow| self.compile_guarded(guarded_waits, flow),
                    |flow, _| flow.clause(watch, finally.waits(), |flow| finally.compile(flow)),
                );
            }
            None if guarded_waits => self.compile_guarded(true, flow),
            finally => self.compile_native(finally.as_ref(), flow),
        }
    }

    /// The body and the `catch`.
    fn compile_guarded<'a>(&'a self, waits: bool, flow: &mut Flow<'a>) {
        match &self.catch {
            None => self.body.compile(flow),
            Some(catch) if waits => {
                let watch = flow.watch_for_cancellation();
                // What follows may go on in the handler, whose parameter must hide nothing.
                let own =
                    catch.own_parameter(flow).filter(|&own| !flow.layout.shares_variable(own));
                flow.with_catch(
                    |flow| self.body.compile(flow),
                    parameter(own, flow),
                    |flow| {
                        flow.clause(watch, catch.body.waits(), |flow| catch.compile(own, flow));
                        flow.rethrow_cancellation(watch);
                    },
                );
            }
            Some(_) => self.compile_native(None, flow),
        }
    }

    fn compile_native<'a>(&'a self, finally: Option<&'a Block>, flow: &mut Flow<'a>) {
        let statement = flow.in_native_try(|flow| Stmt::Try {
            body: flow.nested(|flow| self.body.compile(flow)),
            catch: self.catch.as_ref().map(|catch| catch.compile_native(flow)),
            finally: finally.map(|finally| flow.nested(|flow| finally.compile(flow))),
        });
        flow.emit(statement);
    }
}

impl Catch {
    /// The name, if the handler's own parameter can be its variable. A `func` in the handler is
    /// declared outside it, as is some of what follows a wait, where that is out of reach.
    fn own_parameter(&self, flow: &Flow<'_>) -> Option<SymbolId> {
        let symbol = self.pattern.as_ref()?.as_name()?.meaning.defined();
        let uses = flow.symbols[symbol].uses;
        let is_used_later = self.body.waits() && (uses.is_read || uses.reassigned);
        (!uses.captured && !is_used_later).then_some(symbol)
    }

    fn compile<'a>(&'a self, own: Option<SymbolId>, flow: &mut Flow<'a>) {
        if let Some(symbol) = own {
            return flow.as_parameter(symbol, |flow| self.body.compile(flow));
        }
        flow.enter_scope(self.body.scope);
        match &self.pattern {
            Some(pattern) => {
                self.body.compile_with_pattern(pattern, Js::word(flow.layout.error), flow)
            }
            None => self.body.compile_entered(flow, Statement::compile),
        }
    }

    fn compile_native<'a>(&'a self, flow: &mut Flow<'a>) -> (&'a &'a str, BlockId) {
        let own = self.own_parameter(flow);
        (flow.js.boxed(parameter(own, flow)), flow.nested(|flow| self.compile(own, flow)))
    }
}

fn parameter<'a>(own: Option<SymbolId>, flow: &Flow<'a>) -> &'a str {
    own.map_or(flow.layout.error, |symbol| flow.layout.spelling(symbol))
}
