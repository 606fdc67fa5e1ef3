//! The error for a name that means nothing, and what it suggests.

use super::resolver::Resolver;
use crate::diagnostic::{Habit, Problem, Repair, catalogue};
use crate::globals;
use crate::semantic::Name;
use crate::symbols::{Symbol, SymbolKind};

impl Resolver<'_> {
    pub fn report_undefined(&mut self, name: &Name) {
        let may_be_defined =
            self.is_doubtful(&name.text) || self.visibility_of(&name.text).is_misdefined;
        let habit = Habit::of_undefined_name(&name.text);
        if !self.has_too_many_errors() && !may_be_defined {
            let problem = self.undefined(name, habit);
            self.report(problem);
        }
    }

    fn undefined(&mut self, name: &Name, habit: Option<(Habit, Option<&str>)>) -> Problem {
        let Name { text, span, .. } = name;
        if text.starts_with('$') {
            return catalogue::outside_pipeline(*span, text);
        }
        if let Some(definition) = self.ended_definition(text) {
            return catalogue::defined_in_inner_block(*span, text, definition.span);
        }
        if let Some((habit, meant)) = habit {
            let repair = meant.map(|meant| Repair::replace(*span, meant));
            return catalogue::undefined_name(*span, text, habit.way()).mended_by(repair);
        }
        match self.near_match(text) {
            Some(near) => catalogue::misspelt_name(*span, text, near)
                .or(Repair::replace(*span, near).safe_if(false)),
            None => catalogue::unknown_name(*span, text),
        }
    }

    /// A definition in a block of this function that has ended, such as the body of a `try`.
    fn ended_definition(&mut self, text: &str) -> Option<&Symbol> {
        let ended = self.visibility_of(text).ended?;
        let symbol = &self.found.symbols[ended];
        let is_value = matches!(symbol.kind, SymbolKind::Definition | SymbolKind::Other);
        (is_value && symbol.position.frame == self.place.frame).then_some(symbol)
    }

    fn near_match(&self, text: &str) -> Option<&str> {
        const LONGEST: usize = 64;
        let allowed = (text.chars().count() / 3).min(3);
        let words = self.found.symbols.words.iter().zip(&self.visibility);
        let own = words.filter(|(_, seen)| seen.innermost.is_some() || seen.is_extern);
        let distance = |near: &str| match near.eq_ignore_ascii_case(text) {
            true => 0,
            false => strsim::osa_distance(near, text),
        };
        own.map(|(word, _)| &*word.text)
            .chain(globals::PREDECLARED.iter().copied())
            .filter(|near| near.len().abs_diff(text.len()) <= allowed && near.len() <= LONGEST)
            .map(|near| (distance(near), near))
            .filter(|&(distance, _)| distance <= allowed)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, near)| near)
    }
}
