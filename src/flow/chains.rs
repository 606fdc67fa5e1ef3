//! How an optional chain is left when one of its tests finds nothing.

use super::{Cursor, Flow};
use crate::output::{Js, Stmt, operator};

/// The exits so far of the chain being compiled.
pub(super) enum Exits<'a> {
    /// In one expression: the tests, joined by `||`.
    Tests(Option<Js<'a>>),
    /// In a block with this label.
    Breaks(&'a str),
    /// Among waits: the open ends.
    Ends(Vec<Cursor>),
}

impl<'a> Flow<'a> {
    /// A chain in which nothing writes a statement after the first test.
    pub fn inline_chain(&mut self, links: impl FnOnce(&mut Self) -> Js<'a>) -> Js<'a> {
        match self.with_exits(Exits::Tests(None), links) {
            (Exits::Tests(Some(is_cut)), value) => {
                self.js.conditional([is_cut, Js::UNDEFINED, value])
            }
            (_, value) => value,
        }
    }

    pub fn chain_of_statements(&mut self, waits: bool, links: impl FnOnce(&mut Self)) {
        if !waits {
            let label = self.fresh_name("$chain");
            let block = self.nested(|flow| drop(flow.with_exits(Exits::Breaks(label), links)));
            return self.emit(Stmt::Labelled(label, block));
        }
        if let (Exits::Ends(ends), ()) = self.with_exits(Exits::Ends(Vec::new()), links) {
            self.add_ends(ends);
        }
    }

    pub fn leave_chain_if_absent(&mut self, value: Js<'a>) {
        let js = self.js;
        let test = js.is_absent(value);
        match &mut self.chain {
            Exits::Tests(tests) => {
                *tests =
                    Some(tests.map_or(test, |earlier| js.binary(&operator::OR, earlier, test)));
            }
            &mut Exits::Breaks(label) => self.guard_clause(test, Stmt::Break(Some(label))),
            Exits::Ends(_) => {
                let present = self.fork(test);
                let absent = self.switch_to(present);
                if let Exits::Ends(ends) = &mut self.chain {
                    ends.extend(absent);
                }
                self.carry_past_cut(Js::UNDEFINED);
            }
        }
    }

    fn with_exits<T>(
        &mut self,
        exits: Exits<'a>,
        links: impl FnOnce(&mut Self) -> T,
    ) -> (Exits<'a>, T) {
        let outer = std::mem::replace(&mut self.chain, exits);
        let result = links(self);
        (std::mem::replace(&mut self.chain, outer), result)
    }
}
