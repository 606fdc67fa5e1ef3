//! Calls, members, lookups and slices.

use super::{Children, Expr, ExprKind, Placeholder, Usage, chain, order, spread};
use crate::flow::Flow;
use crate::output::{At, Js};
use crate::runtime::Helper;
use crate::source::Span;
use bumpalo::collections::Vec as ArenaVec;
use compact_str::CompactString;
use thin_vec::ThinVec;

/// `object.name`
#[derive(Clone, Debug)]
pub struct Member {
    /// Left of the dot.
    pub object: Expr,
    /// Right of the dot.
    pub name: CompactString,
    /// Where the name is.
    pub name_span: Span,
}

/// `object[key]`
#[derive(Clone, Debug)]
pub struct Index {
    /// Left of the brackets.
    pub object: Expr,
    /// In the brackets.
    pub key: Expr,
    /// Where the brackets are.
    pub brackets: Span,
}

/// `object[from, to, step]`
#[derive(Clone, Debug)]
pub struct Slice {
    /// Left of the brackets.
    pub object: Expr,
    /// From, to and step.
    pub bounds: [Option<Expr>; 3],
    /// Where the brackets are.
    pub brackets: Span,
}

/// `callee(arguments)` or `*callee(arguments)`
#[derive(Clone, Debug)]
pub struct Call {
    /// What is called.
    pub callee: Expr,
    /// At most one is a placeholder.
    pub arguments: ThinVec<Expr>,
    /// Whether it has the prefix `*`.
    pub constructs: bool,
    /// Where the `*` is, or else the opening parenthesis.
    pub mark: Span,
}

impl Member {
    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let object = self.object.compile(flow);
        self.of(object, flow)
    }

    pub(super) fn of<'a>(&'a self, object: Js<'a>, flow: &Flow<'a>) -> Js<'a> {
        let owner = || self.object.as_name()?.meaning.symbol();
        if self.name == "default" && owner().is_some_and(|owner| flow.is_required_whole(owner)) {
            return flow.js.member(flow.helper(Helper::Namespace, &[object]), "default");
        }
        flow.js.member_at(object, &self.name, At::of(self.name_span))
    }
}

impl Index {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("object", &mut self.object);
        to.operand("key", &mut self.key);
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let (object, key) = order::compile_pair(&self.object, &self.key, flow);
        self.of(object, key, flow)
    }

    pub(super) fn of<'a>(&self, object: Js<'a>, key: Js<'a>, flow: &Flow<'a>) -> Js<'a> {
        flow.js.index_at(object, key, At::of(self.brackets))
    }
}

impl Slice {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("object", &mut self.object);
        to.operands("bound", self.bounds.iter_mut().flatten());
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let [from, to, step] = self.bounds.each_ref().map(Option::as_ref);
        if step.is_none() {
            return compile_builtin(&self.object, "slice", At::of(self.brackets), [from, to], flow);
        }
        let mut values = flow.js.vector(4);
        compile_optional(&mut values, [Some(&self.object), from, to, step], Js::UNDEFINED, flow);
        flow.helper(Helper::Slice, &values)
    }
}

/// Compiles operands of which some are left out. Those at the end are dropped.
fn compile_optional<'a, const N: usize>(
    values: &mut ArenaVec<'a, Js<'a>>,
    operands: [Option<&'a Expr>; N],
    filler: Js<'a>,
    flow: &mut Flow<'a>,
) {
    let first = values.len();
    order::compile_onto(values, operands.into_iter().flatten(), flow);
    for (index, operand) in operands.iter().enumerate() {
        if operand.is_none() && first + index < values.len() {
            values.insert(first + index, filler);
        }
    }
}

/// A method call that an operator stands for, such as `a.concat(b)` for `a ++ b`.
pub(super) fn compile_builtin<'a, const N: usize>(
    object: &'a Expr,
    method: &'static str,
    at: At,
    arguments: [Option<&'a Expr>; N],
    flow: &mut Flow<'a>,
) -> Js<'a> {
    let held = arguments.iter().flatten().any(|argument| argument.writes_statements());
    let object = object.compile_operand(held, flow);
    let method = flow.js.member_at(object, method, at);
    let mut parts = flow.js.vector(N + 2);
    if held {
        parts.extend(call_with_receiver(flow.hold(method), object, at, flow));
    } else {
        parts.push(method);
    }
    compile_optional(&mut parts, arguments, Js::Number("0"), flow);
    Js::Call(parts.into_bump_slice(), at)
}

fn call_with_receiver<'a>(
    method: Js<'a>,
    receiver: Js<'a>,
    at: At,
    flow: &Flow<'a>,
) -> [Js<'a>; 2] {
    [flow.js.member_at(method, "call", at), receiver]
}

impl Expr {
    /// A member or a lookup, whose left side is compiled already.
    fn compile_access<'a>(&'a self, object: Js<'a>, flow: &mut Flow<'a>) -> Js<'a> {
        if let ExprKind::Index(index) = &self.kind {
            let key = index.key.compile(flow);
            return index.of(object, key, flow);
        }
        let ExprKind::Member(member) = &self.kind else {
            unreachable!("nothing else has a receiver")
        };
        member.of(object, flow)
    }

    /// A callee with a receiver, as the method and that receiver. The method must be evaluated
    /// first.
    fn compile_method<'a>(&'a self, flow: &mut Flow<'a>) -> (Js<'a>, Js<'a>) {
        if let ExprKind::Optional(inner) = &self.kind {
            let (method, receiver) = inner.compile_method(flow);
            let tested = flow.temporary("$t");
            flow.leave_chain_if_absent(flow.js.assign(tested, method));
            return (tested, receiver);
        }
        if let ExprKind::Chain(links) = &self.kind {
            let mut receiver = Js::UNDEFINED;
            let method = chain::compile_chain(links, Usage::Value, flow, |flow| {
                let method;
                (method, receiver) = links.compile_method(flow);
                method
            });
            return (method, receiver);
        }
        let object = self.receiver().expect("the caller has found one");
        if let ExprKind::Super = object.kind {
            return (self.compile(flow), flow.this());
        }
        let (first_use, receiver) = if self.link_writes_statements() {
            let held = object.compile_held(flow);
            (held, held)
        } else {
            object.compile_shared(flow)
        };
        (self.compile_access(first_use, flow), receiver)
    }
}

impl Call {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        to.operand("callee", &mut self.callee);
        to.operands("argument", &mut self.arguments);
    }

    /// The placeholder, and its index among the arguments.
    pub(crate) fn placeholder(&self) -> Option<(usize, &Placeholder)> {
        self.arguments.iter().enumerate().find_map(|(index, argument)| {
            let ExprKind::Placeholder(placeholder) = &argument.kind else { return None };
            Some((index, &**placeholder))
        })
    }

    /// Where a stack trace puts this call.
    fn site(&self) -> Span {
        if self.constructs {
            return self.mark;
        }
        if let ExprKind::Member(member) = &self.callee.kind {
            return member.name_span;
        }
        self.callee.as_name().map_or(self.mark, |name| name.span)
    }

    pub(crate) fn is_of_super(&self) -> bool {
        let ExprKind::Member(member) = &self.callee.unchained().kind else { return false };
        matches!(member.object.kind, ExprKind::Super) && !self.constructs
    }

    pub(super) fn compile<'a>(&'a self, usage: Usage, flow: &mut Flow<'a>) -> Js<'a> {
        let parts = self.compile_parts(flow);
        match self.placeholder() {
            None => self.assemble(parts, flow),
            Some((_, placeholder)) => {
                let is_well_behaved = self.callee.is_well_behaved(flow.symbols);
                let call =
                    |flow: &mut Flow<'a>, callback| self.assemble_with(parts, callback, flow);
                placeholder.compile(usage, is_well_behaved, self.site(), flow, call)
            }
        }
    }

    /// Whether its placeholder is a plain `%%`.
    pub(super) fn ends_in_result(&self) -> bool {
        self.placeholder().is_some_and(|(_, own)| own.takes_error && own.names.is_empty())
    }

    pub(super) fn compile_as_tail<'a>(&'a self, flow: &mut Flow<'a>) {
        if flow.symbols.forward_calls.contains(&self.mark.start) {
            flow.leave_first_step();
        }
        let parts = self.compile_parts(flow);
        flow.tail_call(self.site(), |flow, callback| self.assemble_with(parts, callback, flow));
    }

    /// The callee and the arguments, without the placeholder.
    pub(super) fn compile_parts<'a>(&'a self, flow: &mut Flow<'a>) -> ArenaVec<'a, Js<'a>> {
        let mut parts = flow.js.vector(self.arguments.len() + 1);
        self.compile_callee(&mut parts, self.arguments.iter().any(Expr::writes_statements), flow);
        let values = self
            .arguments
            .iter()
            .filter(|argument| !matches!(argument.kind, ExprKind::Placeholder(_)));
        order::compile_onto(&mut parts, values, flow);
        parts
    }

    /// `o.m(f(%%))` reads `o.m` before the wait, and so becomes `$t = o.m; … $t.call(o, result)`.
    fn compile_callee<'a>(
        &'a self,
        parts: &mut ArenaVec<'a, Js<'a>>,
        held: bool,
        flow: &mut Flow<'a>,
    ) {
        let callee = &self.callee;
        let held = held && !callee.is_untouched_builtin(flow.symbols);
        let Some(object) = callee.unchained().receiver().filter(|_| !self.constructs) else {
            let function = callee.compile_operand(held, flow);
            return parts.push(if self.constructs {
                function
            } else {
                flow.js.without_receiver(function)
            });
        };
        let (method, receiver) = if self.is_of_super() || callee.receiver().is_none() {
            callee.compile_method(flow)
        } else if callee.fixed_key() == Some("constructor") {
            let instance = object.compile(flow);
            let constructor = flow.helper(Helper::ConstructorOf, &[instance]);
            return parts.push(if held { flow.hold(constructor) } else { constructor });
        } else if held {
            let receiver = object.compile_receiver(flow);
            (callee.compile_access(receiver, flow), receiver)
        } else if self.has_spread() {
            callee.compile_method(flow)
        } else {
            return parts.push(callee.compile(flow));
        };
        let method = if held { flow.hold(method) } else { method };
        parts.extend(call_with_receiver(method, receiver, At::of(self.site()), flow));
    }

    pub(super) fn assemble_with<'a>(
        &self,
        mut parts: ArenaVec<'a, Js<'a>>,
        callback: Js<'a>,
        flow: &Flow<'a>,
    ) -> Js<'a> {
        let index = self.placeholder().map_or(0, |(index, _)| index);
        parts.insert(parts.len() + 1 + index - self.arguments.len(), callback);
        self.assemble(parts, flow)
    }

    pub(crate) fn has_spread(&self) -> bool {
        self.arguments.iter().any(Expr::is_spread)
    }

    pub(super) fn assemble<'a>(&self, parts: ArenaVec<'a, Js<'a>>, flow: &Flow<'a>) -> Js<'a> {
        let parts = parts.into_bump_slice();
        if self.has_spread() {
            return self.assemble_spread(parts, flow);
        }
        let make = if self.constructs { Js::New } else { Js::Call };
        make(parts, At::of(self.mark))
    }

    /// `o.m(a, ...xs)` becomes `o.m.apply(o, [a].concat($spread(xs)))`.
    fn assemble_spread<'a>(&self, parts: &'a [Js<'a>], flow: &Flow<'a>) -> Js<'a> {
        let (head, values) = parts.split_at(parts.len() - self.arguments.len());
        let list = spread::joined(&self.arguments, values, flow);
        let (function, receiver) = match *head {
            [Js::Access(&[method, _], _), receiver] => (method, receiver),
            _ if self.constructs => return flow.helper(Helper::Construct, &[head[0], list]),
            _ => (head[0], Js::UNDEFINED),
        };
        let apply = flow.js.member_at(function, "apply", At::of(self.site()));
        Js::Call(flow.js.slice(&[apply, receiver, list]), At::of(self.mark))
    }
}
