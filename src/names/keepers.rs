//! Optional parameters that keep a function for themselves. A `%%` that lands on one never resumes.

use super::calls::{KnownFunction, written};
use super::resolver::Resolver;
use crate::diagnostic::{Problem, catalogue};
use crate::semantic::{Call, Expr, ExprKind, Function};
use crate::symbols::{CallbackPlace, FrameId, OptionalDefault};
use rustc_hash::FxHashMap;

/// A default can name a function that is defined, or replaced, further down. So the calls are
/// judged once the whole file is resolved.
#[derive(Default)]
pub(super) struct Keepers {
    /// By `CallbackPlace::function`.
    frames: FxHashMap<u32, FrameId>,
    landings: Vec<Landing>,
}

/// A `%%` that is passed where an optional parameter may be.
struct Landing {
    callee: KnownFunction,
    argument: usize,
    problem: Problem,
}

impl Resolver<'_> {
    /// For a function that has been resolved.
    pub fn note_defaults(&mut self, function: &Function) {
        let Some(place) = function.callback_place().filter(|place| place.follows_optional) else {
            return;
        };
        let parameters = function.parameters.iter().enumerate();
        let defaults = parameters.filter_map(|(index, parameter)| {
            Some((index, as_optional_default(parameter.default_value()?)?))
        });
        self.found.symbols.optional_defaults.insert(function.frame, defaults.collect());
        self.keepers.frames.insert(place.function, function.frame);
    }

    /// For a call whose last argument is the placeholder.
    pub fn check_landing(&mut self, call: &Call, callee: KnownFunction) {
        let argument = call.arguments.len() - 1;
        let span = call.arguments[argument].span;
        let problem = catalogue::callback_is_kept(span, &written(&call.callee), callee.definition);
        match self.linked(&call.callee).map(|(_, exported)| exported.keepers.contains(&argument)) {
            Some(true) => self.suspect(callee.identity, problem),
            Some(false) => {}
            None => self.keepers.landings.push(Landing { callee, argument, problem }),
        }
    }

    pub fn judge_landings(&mut self) {
        for Landing { callee, argument, problem } in std::mem::take(&mut self.keepers.landings) {
            if self.keepers_of(callee.callback).contains(&argument) {
                self.suspect(callee.identity, problem);
            }
        }
    }

    /// For a function of this file.
    pub fn keepers_of(&self, place: Option<CallbackPlace>) -> Vec<usize> {
        let frame = place.and_then(|place| self.keepers.frames.get(&place.function));
        frame.into_iter().flat_map(|&frame| self.found.symbols.keepers(frame)).collect()
    }
}

fn as_optional_default(value: &Expr) -> Option<OptionalDefault> {
    if matches!(value.kind, ExprKind::Lambda(_)) {
        return Some(OptionalDefault::Lambda);
    }
    Some(OptionalDefault::Name(value.as_name()?.meaning.symbol()?))
}
