//! Finds the values that a function without `%%` would return after it has already returned.

use super::known::{self, Builtin};
use crate::semantic::{Block, Expr, ExprKind, PipelineBody, PipelineKind, Statement, StatementKind, Try};
use crate::source::Span;

/// How a place can be reached. Where paths meet, the greatest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Never,
    Directly,
    AfterWait,
}

impl Reach {
    fn past(self, waits: bool) -> Self {
        if waits && self != Reach::Never { Reach::AfterWait } else { self }
    }
}

struct Search {
    lost: Vec<Span>,
    /// Returned values that are fine unless a loop comes round to them after a wait.
    direct: Vec<Span>,
    breaks: Reach,
    continues: Reach,
}

pub(super) fn find(body: &Block) -> Vec<Span> {
    let mut search = Search { lost: Vec::new(), direct: Vec::new(), breaks: Reach::Never, continues: Reach::Never };
    search.block(body, Reach::Directly);
    search.lost
}

/// `return done(null, x)` is written for the call, not for its value.
fn is_for_effect(value: &Expr) -> bool {
    let ExprKind::Call(call) = &value.kind else { return false };
    let is_method_of_waited = match &call.callee.kind {
        ExprKind::Member(member) => member.object.waits(),
        ExprKind::Index(index) => index.object.waits(),
        _ => false,
    };
    let is_pure = known::builtin(&call.callee) == Some(Builtin::Value);
    !call.constructs && !is_method_of_waited && !is_pure && call.placeholder().is_none()
}

impl Search {
    fn block(&mut self, block: &Block, reach: Reach) -> Reach {
        block.statements.iter().fold(reach, |reach, statement| self.statement(statement, reach))
    }

    fn statement(&mut self, statement: &Statement, mut reach: Reach) -> Reach {
        match &statement.kind {
            StatementKind::Return(Some(value)) if !is_for_effect(value) => match reach.past(value.waits()) {
                Reach::AfterWait => self.lost.push(value.span),
                Reach::Directly => self.direct.push(value.span),
                Reach::Never => {}
            },
            StatementKind::Return(_) | StatementKind::Throw(_) => {}
            StatementKind::Break => self.breaks = self.breaks.max(reach),
            StatementKind::Continue => self.continues = self.continues.max(reach),
            StatementKind::If(branches) => {
                let mut after = Reach::Never;
                for arm in &branches.arms {
                    reach = reach.past(arm.condition.waits());
                    after = after.max(self.block(&arm.body, reach));
                }
                return after.max(branches.otherwise.as_ref().map_or(reach, |body| self.block(body, reach)));
            }
            StatementKind::While(repeat) => return self.repeat(&repeat.body, reach.past(repeat.condition.waits())),
            StatementKind::ForRange(range) => {
                let waits = range.start.iter().chain([&range.end]).chain(&range.step).any(Expr::waits);
                return self.repeat(&range.body, reach.past(waits));
            }
            StatementKind::ForIn(items) => return self.repeat(&items.body, reach.past(items.source.waits())),
            StatementKind::Expression(Expr { kind: ExprKind::Pipeline(pipeline), .. }) => {
                return match (&pipeline.kind, &pipeline.body) {
                    (PipelineKind::Map, PipelineBody::Block(body)) => {
                        self.repeat(body, reach.past(pipeline.source.waits()))
                    }
                    _ => reach.past(statement.waits()),
                };
            }
            StatementKind::Try(handlers) => return self.handlers(handlers, reach),
            _ => return reach.past(statement.waits()),
        }
        Reach::Never
    }

    fn repeat(&mut self, body: &Block, reach: Reach) -> Reach {
        let (outer, first) = ((self.breaks, self.continues), self.direct.len());
        (self.breaks, self.continues) = (Reach::Never, Reach::Never);
        let again = self.block(body, reach).max(self.continues);
        if again == Reach::AfterWait {
            self.lost.extend(self.direct.drain(first..));
        }
        let after = reach.max(again).max(self.breaks);
        (self.breaks, self.continues) = outer;
        after
    }

    fn handlers(&mut self, handlers: &Try, reach: Reach) -> Reach {
        let outer = (self.breaks, self.continues);
        (self.breaks, self.continues) = (Reach::Never, Reach::Never);
        let mut after = self.block(&handlers.body, reach);
        let mut thrown = reach.past(handlers.body.waits());
        if let Some(catch) = &handlers.catch {
            after = after.max(self.block(&catch.body, thrown));
            thrown = thrown.past(catch.body.waits());
        }
        let waits = handlers.finally.as_ref().is_some_and(Block::waits);
        (self.breaks, self.continues) = (outer.0.max(self.breaks.past(waits)), outer.1.max(self.continues.past(waits)));
        handlers.finally.iter().for_each(|finally| _ = self.block(finally, thrown));
        after.past(waits)
    }
}
