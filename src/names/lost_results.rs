//! Finds the values that a function without `%%` would return after it has already returned.

use crate::semantic::*;
use crate::source::Span;

/// How a place can be reached. Where paths meet, the greatest wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    #[default]
    Never,
    Directly,
    AfterWait,
}

impl Reach {
    fn past(self, waits: bool) -> Self {
        if waits && self != Reach::Never { Reach::AfterWait } else { self }
    }
}

/// How the jumps out of the innermost loop are reached.
#[derive(Default)]
struct Exits {
    breaks: Reach,
    continues: Reach,
    /// A jump by name may end at this loop or at any around it.
    named: Reach,
}

#[derive(Default)]
struct Search {
    lost: Vec<Span>,
    /// Returned values that are fine unless a loop comes round to them after a wait.
    direct: Vec<Span>,
    exits: Exits,
}

pub(super) fn find(function: &Function) -> Vec<Span> {
    let mut search = Search::default();
    search.block(
        &function.body,
        Reach::Directly.past(function.parameters.iter().any(Pattern::waits)),
    );
    search.lost
}

/// `return done(null, x)` is written for the call, not for its value.
fn is_for_effect(value: &Expr) -> bool {
    let ExprKind::Call(call) = &value.unchained().kind else { return false };
    let is_method_of_waited = call.callee.receiver().is_some_and(Expr::waits);
    let is_pure = call.callee.builtin() == Some(Builtin::Value);
    !call.constructs && !is_method_of_waited && !is_pure && call.placeholder().is_none()
}

impl Search {
    fn block(&mut self, block: &Block, reach: Reach) -> Reach {
        block.statements.iter().fold(reach, |reach, statement| self.statement(statement, reach))
    }

    /// Gives how the place after it is reached.
    fn statement(&mut self, statement: &Statement, reach: Reach) -> Reach {
        use StatementKind::*;
        match &statement.kind {
            Return(Some(value)) => self.returned(value, reach),
            Return(None) | Throw(_) => {}
            Break => self.exits.breaks = self.exits.breaks.max(reach),
            Continue => self.exits.continues = self.exits.continues.max(reach),
            NamedJump(_) => self.exits.named = self.exits.named.max(reach),
            Switch(switch) => return self.switch(switch, reach),
            If(branches) => return self.branches(branches, reach),
            While(repeat) => {
                return self.repeat(&repeat.body, reach.past(repeat.condition.waits()));
            }
            ForRange(range) => {
                let waits =
                    range.start.iter().chain([&range.end]).chain(&range.step).any(Expr::waits);
                return self.repeat(&range.body, reach.past(waits));
            }
            ForIn(items) => {
                return self
                    .repeat(&items.body, reach.past(items.source.waits() || items.item.waits()));
            }
            ForAwait(items) => return self.repeat(&items.body, reach.past(true)),
            Within(within) => {
                return self.block(&within.body, reach.past(within.bounds.iter().any(Expr::waits)));
            }
            Try(handlers) => return self.handlers(handlers, reach),
            Expression(value) => return self.expression(value, reach),
            Definition(_) | Assignment(_) | Delete(_) | Tick | Func(_) | Class(_) | Enum(_)
            | Extern(_) | Export(_) | Include(_) | Import(_) | Field(_) | Debugger | Stray(_) => {
                return reach.past(statement.waits());
            }
        }
        Reach::Never
    }

    fn returned(&mut self, value: &Expr, reach: Reach) {
        match reach.past(value.waits()) {
            Reach::Never => {}
            Reach::AfterWait | Reach::Directly if is_for_effect(value) => {}
            Reach::AfterWait => self.lost.push(value.span),
            Reach::Directly => self.direct.push(value.span),
        }
    }

    /// Only the block of a `|:` that is a whole statement can hold a `return`.
    fn expression(&mut self, value: &Expr, reach: Reach) -> Reach {
        if let ExprKind::Pipeline(pipeline) = &value.kind
            && let (PipelineKind::Map, PipelineBody::Block(body)) = (&pipeline.kind, &pipeline.body)
        {
            return self.repeat(body, reach.past(pipeline.source.waits()));
        }
        reach.past(value.waits())
    }

    fn branches(&mut self, branches: &If, mut reach: Reach) -> Reach {
        let mut after = Reach::Never;
        for arm in &branches.arms {
            reach = reach.past(arm.condition.waits());
            after = after.max(self.block(&arm.body, reach));
        }
        after.max(branches.otherwise.as_ref().map_or(reach, |body| self.block(body, reach)))
    }

    fn switch(&mut self, switch: &Switch, reach: Reach) -> Reach {
        let mut reach = reach.past(switch.subject.waits());
        let mut after = Reach::Never;
        for case in &switch.cases {
            reach = reach.past(case.values.iter().any(Expr::waits));
            after = after.max(self.block(&case.body, reach));
        }
        after.max(switch.otherwise.as_ref().map_or(reach, |body| self.block(body, reach)))
    }

    fn repeat(&mut self, body: &Block, reach: Reach) -> Reach {
        let outer = std::mem::take(&mut self.exits);
        let first = self.direct.len();
        let again = self.block(body, reach).max(self.exits.continues).max(self.exits.named);
        if again == Reach::AfterWait {
            self.lost.extend(self.direct.drain(first..));
        }
        let inner = std::mem::replace(&mut self.exits, outer);
        self.exits.named = self.exits.named.max(inner.named);
        reach.max(again).max(inner.breaks)
    }

    fn handlers(&mut self, handlers: &Try, reach: Reach) -> Reach {
        let outer = std::mem::take(&mut self.exits);
        let mut after = self.block(&handlers.body, reach);
        let mut thrown = reach.past(handlers.body.waits());
        if let Some(catch) = &handlers.catch {
            after = after.max(self.block(
                &catch.body,
                thrown.past(catch.pattern.as_ref().is_some_and(Pattern::waits)),
            ));
            thrown = thrown.past(catch.body.waits());
        }
        let waits = handlers.finally.as_ref().is_some_and(Block::waits);
        self.exits.breaks = outer.breaks.max(self.exits.breaks.past(waits));
        self.exits.continues = outer.continues.max(self.exits.continues.past(waits));
        self.exits.named = outer.named.max(self.exits.named.past(waits));
        if let Some(finally) = &handlers.finally {
            self.block(finally, thrown);
        }
        after.past(waits)
    }
}
