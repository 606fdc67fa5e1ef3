//! Parameters: defaults, patterns, a rest, and a callback that follows optional arguments.

use super::{Function, Pattern};
use crate::flow::Flow;
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::symbols::CallbackPlace;

pub(super) const ARGUMENTS: Js<'static> = Js::word("arguments");

/// The arguments without the callback, where its place varies.
const GIVEN: &str = "$given";
const REST: &str = "$others";

impl Function {
    pub(crate) fn callback_place(&self) -> Option<CallbackPlace> {
        let index = self.callback?;
        let is_optional =
            |parameter: &&Pattern| parameter.is_rest() || parameter.default_value().is_some();
        let optional = self.parameters.iter().rev().take_while(is_optional).count();
        let follows_optional = index >= self.parameters.len() && optional > 0;
        let earliest = if follows_optional { self.parameters.len() - optional } else { index };
        let function = self.body.extent.start;
        Some(CallbackPlace { earliest: earliest as u32, follows_optional, function })
    }

    pub(crate) fn has_plain_parameters(&self) -> bool {
        self.parameters.iter().all(|parameter| parameter.as_name().is_some())
    }

    pub(crate) fn has_rest(&self) -> bool {
        self.parameters.last().is_some_and(Pattern::is_rest)
    }

    fn has_moving_callback(&self) -> bool {
        self.callback_place().is_some_and(|place| place.follows_optional)
    }

    fn parameter_name<'a>(&self, index: usize, flow: &Flow<'a>) -> &'a str {
        match self.parameters[index].own_name() {
            Some(name) => flow.layout.spelling(name.meaning.defined()),
            None => flow.js.string(&format!("$argument{}", index + 1)),
        }
    }

    pub(super) fn parameter_names<'a>(&self, flow: &Flow<'a>) -> Vec<&'a str> {
        let count = self.parameters.len() - usize::from(self.has_rest());
        let mut names: Vec<_> = (0..count).map(|index| self.parameter_name(index, flow)).collect();
        if let Some(index) = self.callback {
            names.insert(index.min(names.len()), flow.layout.callback);
        }
        names
    }

    /// Reads what only the function itself, and none of its steps, can see. Gives the callback.
    pub(super) fn take_arguments<'a>(&self, flow: &mut Flow<'a>) -> Js<'a> {
        if let Some(place) = self.callback_place().filter(|place| place.follows_optional) {
            let mut arguments = vec![ARGUMENTS, flow.js.number(place.earliest as usize)];
            let keepers: Vec<_> =
                flow.symbols.keepers(self.frame).map(|index| flow.js.number(index)).collect();
            arguments.extend((!keepers.is_empty()).then(|| flow.js.list(&keepers)));
            flow.declare_initialized(GIVEN, flow.helper(Helper::WithCallback, &arguments));
            return flow.js.method_call(Js::word(GIVEN), "pop", &[]);
        }
        if self.has_rest() {
            let before = self.parameters.len() - 1 + usize::from(self.callback.is_some());
            let slice = flow.js.member(Js::List(&[]), "slice");
            flow.declare_initialized(
                REST,
                flow.js.method_call(slice, "call", &[ARGUMENTS, flow.js.number(before)]),
            );
        }
        Js::word(flow.layout.callback)
    }

    pub(super) fn define_parameters<'a>(&'a self, flow: &mut Flow<'a>) {
        if self.has_plain_parameters() {
            return;
        }
        let moves = self.has_moving_callback();
        for (index, parameter) in self.parameters.iter().enumerate() {
            let position = flow.js.number(index);
            if parameter.is_rest() {
                let after_given = flow.js.method_call(Js::word(GIVEN), "slice", &[position]);
                parameter.define(if moves { after_given } else { Js::word(REST) }, flow);
            } else if moves && parameter.default_value().is_some() {
                parameter.define(flow.js.index_at(Js::word(GIVEN), position, At::NONE), flow);
            } else if let (Pattern::Default(defaulted), Some(name)) =
                (parameter, parameter.own_name())
            {
                defaulted.fill_in(name.compile_pinned(flow), flow);
            } else if parameter.as_name().is_none() {
                parameter.define(Js::Temporary(self.parameter_name(index, flow)), flow);
            }
        }
    }
}
