//! `yield` is a prefix in a generator, and a name elsewhere. The grammar cannot tell where it is,
//! so it always takes the prefix, and is shown another name in the places where that is wrong.

use super::Rule;
use super::expressions::Level;
use super::matcher::Match;
use super::reader::Reader;
use crate::keywords::YIELD;
use crate::semantic::{Expr, ExprKind, Yield};
use crate::source::BLANKS;

const PLAIN_NAME: &str = "yiel$";

impl Reader<'_> {
    pub fn look_for_generators(&mut self) {
        if !self.source.contains(YIELD) {
            return;
        }
        let mut after_func = self.source.split("func").skip(1);
        self.may_yield = after_func.any(|rest| rest.trim_start_matches(BLANKS).starts_with('*'));
        if !self.may_yield {
            self.masked = Some(self.source.replace(YIELD, PLAIN_NAME).into());
        }
    }

    /// Gives whether the statement must be matched again.
    pub fn hide_yields_as_names(&mut self) -> bool {
        if !self.may_yield {
            return false;
        }
        // The end of each function around the place, and whether it is a generator.
        let mut functions = vec![(u32::MAX, self.in_generator)];
        let mut names = Vec::new();
        for (index, matched) in (0..).zip(&self.matches) {
            while functions.pop_if(|(after, _)| *after <= index).is_some() {}
            let Some((_, is_generator)) = functions.last_mut() else { break };
            let is_yield = || self.source[matched.span.range()].starts_with(YIELD);
            match matched.rule {
                Rule::func | Rule::method | Rule::ctor => functions.push((matched.after, false)),
                Rule::star => *is_generator = true,
                Rule::prefix if !*is_generator && is_yield() => names.push(matched.start()),
                _ => {}
            }
        }
        names.iter().for_each(|&start| self.mask(start, PLAIN_NAME));
        !names.is_empty()
    }

    /// Like a lambda's body, the operand reaches as far right as it can.
    pub fn yielding(&mut self, prefix: Match, run: Match) -> Expr {
        let value = self.operation(run, Level::Pipeline);
        let span = prefix.span.to(value.span);
        let node = Yield { value: Some(value), delegates: self.text(prefix).ends_with('*') };
        Expr::new(ExprKind::Yield(Box::new(node)), span)
    }
}
