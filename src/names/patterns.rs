//! The names pass over patterns.

use super::declarations::HeaderDeclarer;
use super::resolver::Resolver;
use super::scopes::Progress;
use crate::semantic::{Binding, Effects, Pattern, PatternPart};

impl Resolver<'_> {
    /// Declares the names of a parameter, a loop's item or a `catch`, which have no values yet.
    pub fn declare_pattern(&mut self, pattern: &mut Pattern, binding: Binding) {
        pattern.children(binding, &mut HeaderDeclarer(self));
        pattern.each_part(&mut |part| match part {
            PatternPart::Name(name) => {
                self.pending[name.meaning.defined().index()].progress = Progress::Declared
            }
            PatternPart::Key(value) | PatternPart::Default(value) => {
                self.declare_in_uncertain(value)
            }
        });
    }

    /// Defines the names in order, so that a default sees those before it.
    pub fn pattern(&mut self, pattern: &mut Pattern) -> Effects {
        let mut effects = Effects::Inline;
        pattern.each_part(&mut |part| match part {
            PatternPart::Name(name) => self.advance(name, Progress::Defined),
            PatternPart::Key(value) | PatternPart::Default(value) => {
                effects = effects.max(self.expression(value))
            }
        });
        effects
    }
}
