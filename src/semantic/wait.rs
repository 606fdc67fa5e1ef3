//! Placeholders, `await` and the lone `%`: each turns the rest of the function into a callback.

use super::{Binding, Children, Expr, ExprKind, Name, Usage};
use crate::flow::{Callback, Flow, Guard, TASK};
use crate::output::Js;
use crate::runtime::Helper;
use crate::source::Span;
use crate::symbols::SymbolKind;

/// `%%`, `%%(a, b)`, `%`, `%a` or `%(a, b)`.
#[derive(Clone, Debug)]
pub struct Placeholder {
    /// Whether it is `%%`, whose callback takes an error first.
    pub takes_error: bool,
    /// The names that it defines.
    pub names: Vec<Name>,
}

impl Placeholder {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        for name in &mut self.names {
            to.defines(name, Binding::new(SymbolKind::Other));
        }
    }

    /// Writes the call that `call` makes around the callback, and moves the flow into that
    /// callback.
    pub(super) fn compile<'a>(
        &'a self,
        usage: Usage,
        is_well_behaved: bool,
        site: Span,
        flow: &mut Flow<'a>,
        call: impl FnOnce(&mut Flow<'a>, Js<'a>) -> Js<'a>,
    ) -> Js<'a> {
        let mut values: Vec<&str> =
            self.names.iter().map(|name| flow.parameter_for(name.meaning.defined())).collect();
        if self.takes_error && values.is_empty() {
            values.push(flow.layout.result);
        }
        let runs_inside =
            if self.takes_error { flow.is_plain() } else { usage == Usage::WholeStatement };
        let guard = match (runs_inside && flow.allows_bare_callback(), is_well_behaved) {
            (true, true) => Guard::None,
            (true, false) => Guard::Once,
            // A callee that does nothing after calling back cannot tell where the rest runs.
            (false, false) if runs_inside => Guard::Inside,
            (false, _) => Guard::Task,
        };
        let returned = (!self.takes_error && usage == Usage::Value).then(|| flow.temporary("$t"));
        let callback = Callback {
            takes_error: self.takes_error,
            values: &values,
            guard,
            is_well_behaved,
            site,
            kept_in: None,
        };
        flow.wait(callback, |flow, callback| {
            let call = call(flow, callback);
            returned.map_or(call, |returned| flow.js.assign(returned, call))
        });
        for (name, value) in self.names.iter().zip(&values) {
            name.define(Js::word(value), flow);
        }
        match values.first() {
            Some(first) if self.takes_error => flow.carry_past_cut(Js::Parameter(first)),
            _ => flow.carry_past_cut(returned.unwrap_or(Js::UNDEFINED)),
        }
    }
}

/// Waits for a helper that takes a Node-style callback after `arguments`.
pub(super) fn wait_for_helper<'a>(
    helper: Helper,
    arguments: &[Js<'a>],
    site: Span,
    flow: &mut Flow<'a>,
) -> Js<'a> {
    wait_for(Guard::Task, None, site, flow, |flow, callback| {
        flow.helper(helper, &[arguments, &[callback]].concat())
    })
}

/// Waits for the call that `call` makes around a Node-style callback.
pub(super) fn wait_for<'a>(
    guard: Guard,
    kept_in: Option<Js<'a>>,
    site: Span,
    flow: &mut Flow<'a>,
    call: impl FnOnce(&mut Flow<'a>, Js<'a>) -> Js<'a>,
) -> Js<'a> {
    let result = flow.layout.result;
    let values = &[result];
    let callback =
        Callback { takes_error: true, values, guard, is_well_behaved: true, site, kept_in };
    flow.wait(callback, call);
    flow.carry_past_cut(Js::Parameter(result))
}

pub(super) fn compile_await<'a>(operand: &'a Expr, site: Span, flow: &mut Flow<'a>) -> Js<'a> {
    let (helper, operand) = if let ExprKind::Call(call) = &operand.kind
        && flow.can_be_cancelled()
        && flow.symbols.awaited_calls.contains(&call.mark.start)
    {
        let mut parts = call.compile_parts(flow);
        parts.push(flow.helper(Helper::StandIn, &[TASK]));
        (Helper::AwaitCall, call.assemble(parts, flow))
    } else {
        (Helper::Await, operand.compile(flow))
    };
    wait_for(Guard::Await, None, site, flow, |flow, callback| {
        flow.helper(helper, &[TASK, operand, callback])
    })
}

pub(super) fn compile_tick(site: Span, flow: &mut Flow<'_>) {
    let guard = if flow.allows_bare_callback() { Guard::None } else { Guard::Task };
    let callback = Callback {
        takes_error: false,
        values: &[],
        guard,
        is_well_behaved: true,
        site,
        kept_in: None,
    };
    flow.wait(callback, |flow, callback| flow.helper(Helper::Tick, &[callback]));
}
