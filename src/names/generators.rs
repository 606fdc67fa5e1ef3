//! The names pass over `yield`, and over the loops that go through a generator.

use super::calls::{Identity, KnownFunction, written};
use super::resolver::{Resolver, Returning};
use crate::diagnostic::{Repair, catalogue};
use crate::keywords::YIELD;
use crate::semantic::{Effects, Expr, ExprKind, Function, Yield};
use crate::source::Span;
use crate::symbols::FrameId;
use rustc_hash::FxHashMap;

/// The generators of a file. Whether one waits is known only at the end.
#[derive(Default)]
pub(super) struct Generators {
    frames: FxHashMap<Identity, FrameId>,
    /// Each `yield* f(…)`: the generator `f`, and the one that holds the `yield*`.
    delegations: Vec<(Identity, FrameId)>,
}

impl Generators {
    pub fn frame_of(&self, function: &Identity) -> Option<FrameId> {
        self.frames.get(function).copied()
    }
}

impl Resolver<'_> {
    /// The innermost function, if that is a generator.
    pub fn generator(&self) -> Option<FrameId> {
        self.functions
            .last()
            .filter(|function| function.is_generator)
            .map(|function| function.frame)
    }

    pub fn is_async(&self, frame: FrameId) -> bool {
        self.found.symbols.frames[frame.index()].is_async
    }

    pub fn generator_waits(&self, function: &Identity) -> bool {
        matches!(function, Identity::Imported { is_async: true, .. })
            || self.generators.frame_of(function).is_some_and(|frame| self.is_async(frame))
    }

    pub fn note_generator(&mut self, identity: impl FnOnce() -> Identity, function: &Function) {
        if function.is_generator {
            self.generators.frames.insert(identity(), function.frame);
        }
    }

    pub fn yielding(&mut self, yielded: &mut Yield, span: Span) -> Effects {
        let effects = self.expressions(&mut yielded.value);
        if let Some((place, help)) = self.objection_to_yield() {
            self.report(catalogue::misplaced_yield(span.head(YIELD.len()), place, help));
            return effects;
        }
        let source = yielded.value.as_ref().filter(|_| yielded.delegates);
        if let Some((_, inner)) = source.and_then(|source| self.called_generator(source))
            && let Some(outer) = self.generator()
        {
            self.generators.delegations.push((inner.identity, outer));
        }
        Effects::Waits
    }

    /// What kind of place this is, and what to do, if no `yield` may stand here.
    fn objection_to_yield(&self) -> Option<(&'static str, &'static str)> {
        if self.generator().is_none() {
            Some(("outside a generator's own body", "a lambda cannot yield: use a loop instead"))
        } else if self.place.in_parameters {
            Some(("among parameters", "move it into the body"))
        } else if self.place.returning == Returning::InFanOut {
            Some(("in waits that overlap", "yield their results: `yield* items |& work($, %%)`"))
        } else {
            None
        }
    }

    /// `for_word` is that of a `for`, and there is none for a pipeline.
    pub fn check_plain_source(&mut self, source: &Expr, for_word: Option<Span>) {
        let Some((callee, generator)) = self.called_generator(source) else { return };
        let repair = for_word.map(|word| Repair::replace(word, "for await").safe_if(false));
        let problem =
            catalogue::needs_for_await(source.span, &written(callee), generator.definition);
        self.suspect(generator.identity, problem.mended_by(repair));
    }

    fn called_generator<'e>(&self, value: &'e Expr) -> Option<(&'e Expr, KnownFunction)> {
        let ExprKind::Call(call) = &value.kind else { return None };
        let known = self.known_function(&call.callee)?;
        known.is_generator.then_some((&call.callee, known))
    }

    /// To yield the items of a generator that waits is to wait.
    pub fn follow_delegations(&mut self) {
        let mut delegators: FxHashMap<FrameId, Vec<FrameId>> = FxHashMap::default();
        let mut waiting = Vec::new();
        for (inner, outer) in std::mem::take(&mut self.generators.delegations) {
            if self.is_replaced(&inner) {
                continue;
            }
            if self.generator_waits(&inner) {
                waiting.push(outer);
            } else if let Some(frame) = self.generators.frame_of(&inner) {
                delegators.entry(frame).or_default().push(outer);
            }
        }
        while let Some(frame) = waiting.pop() {
            self.found.symbols.frames[frame.index()].is_async = true;
            waiting.extend(delegators.remove(&frame).unwrap_or_default());
        }
    }
}
