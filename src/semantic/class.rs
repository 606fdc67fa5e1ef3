//! Classes. A derived one becomes:
//!
//! ```js
//! Square = (function ($base) {
//!   var $super = $initializer($base);
//!   return $class(function Square(side) {
//!     if (!(this instanceof Square)) return new Square(side);
//!     $this = $super(this, ['square']);
//!     …
//!   }, { label: function () { … } }, $base);
//! })(Shape);
//! ```

use super::children::Node;
use super::{Binding, Children, Expr, Function, Key, Name, When, literal, module, order};
use crate::flow::{Flow, FrameKind};
use crate::output::{At, Js, Stmt, operator};
use crate::runtime::Helper;
use crate::symbols::{FrameId, Known, SymbolKind};

/// `class Name: base`
#[derive(Clone, Debug)]
pub struct Class {
    /// Defined once the class is made.
    pub name: Name,
    /// Right of the colon.
    pub base: Option<Expr>,
    /// The `ctor`.
    pub constructor: Option<Constructor>,
    /// The `func`s.
    pub methods: Vec<Method>,
    /// Whether it has the prefix `export`.
    pub exported: bool,
}

/// `ctor(a, b) super(a)`
#[derive(Clone, Debug)]
pub struct Constructor {
    /// Its parameters and body.
    pub function: Function,
    /// Passed to the base, if the class has one.
    pub super_arguments: Vec<Expr>,
    pub(crate) returns: bool,
}

/// A `func` in a class body.
#[derive(Clone, Debug)]
pub struct Method {
    /// Its name.
    pub key: Key,
    /// Its parameters and body.
    pub function: Function,
}

const THIS: Js<'static> = Js::word("this");
const BASE: Js<'static> = Js::word("$base");
const SUPER: Js<'static> = Js::word("$super");

/// The `super` of `super.method(…)`.
pub(super) fn compile_super<'a>(flow: &Flow<'a>) -> Js<'a> {
    flow.js.member(BASE, "prototype")
}

impl Class {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        let known = Known::Function { callback: None };
        to.defines(&mut self.name, Binding { known, ..Binding::new(SymbolKind::Class) });
        to.operands("base", &mut self.base);
        if let Some(constructor) = &mut self.constructor {
            to.child("member", When::Apart, Node::Constructor(constructor));
        }
        for method in &mut self.methods {
            to.child("member", When::Apart, Node::Method(method));
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let class = match &self.base {
            None => self.compile_members(&[], flow),
            Some(base) => {
                let base = base.compile(flow);
                let maker =
                    flow.function(FrameKind::Wrapper, FrameId::NONE, None, &["$base"], |flow| {
                        let initializer = flow.helper(Helper::Initializer, &[BASE]);
                        flow.declare_initialized("$super", initializer);
                        let class = self.compile_members(&[BASE], flow);
                        flow.finish_with(Stmt::Return(Some(class)));
                    });
                flow.js.call(maker, &[base])
            }
        };
        self.name.define(class, flow);
        if self.exported {
            module::export_name(&self.name, flow);
        }
    }

    fn compile_members<'a>(&'a self, base: &[Js<'a>], flow: &mut Flow<'a>) -> Js<'a> {
        let name = flow.symbols.own_name(self.name.meaning.defined()).unwrap_or("$Class");
        let constructor = match &self.constructor {
            Some(constructor) => constructor.compile(name, self.base.is_some(), flow),
            None => self.default_constructor(name, flow),
        };
        let methods: Vec<_> = self
            .methods
            .iter()
            .map(|method| (&method.key, method.function.compile(None, flow)))
            .collect();
        let methods = literal::object_of(methods.into_iter(), flow);
        flow.helper(Helper::Class, &[&[constructor, methods], base].concat())
    }

    fn default_constructor<'a>(&self, name: &'a str, flow: &mut Flow<'a>) -> Js<'a> {
        flow.function(FrameKind::Wrapper, FrameId::NONE, Some(name), &[], |flow| {
            if self.base.is_none() {
                return construct_if_called(name, &[], flow);
            }
            let instance = flow.helper(Helper::Instance, &[THIS, Js::word(name)]);
            flow.finish_with(Stmt::Return(Some(
                flow.js.call(SUPER, &[instance, Js::word("arguments")]),
            )));
        })
    }
}

impl Constructor {
    /// A constructor that passes `super_arguments` to the base.
    pub fn new(function: Function, super_arguments: Vec<Expr>) -> Self {
        Self { function, super_arguments, returns: false }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        self.function.parameters_to(to);
        to.operands("argument", &mut self.super_arguments);
        to.blocks("body", [&mut self.function.body]);
    }

    fn compile<'a>(&'a self, name: &'a str, is_derived: bool, flow: &mut Flow<'a>) -> Js<'a> {
        self.function.compile_with(FrameKind::Constructor, Some(name), flow, |flow| {
            construct_if_called(name, &self.function.parameter_names(flow), flow);
            if is_derived { self.compile_derived(flow) } else { self.function.compile_body(flow) }
        })
    }

    /// The base may give another object than `this`, so that one is returned however the body ends.
    fn compile_derived<'a>(&'a self, flow: &mut Flow<'a>) {
        let mut instance = flow.rebind_this();
        let arguments = Js::List(order::compile_all(self.super_arguments.iter(), flow));
        flow.assign(instance, flow.js.call(SUPER, &[THIS, arguments]));
        if self.returns || self.function.body.waits() {
            let body = flow.inner_function(|flow| self.function.body.compile(flow));
            instance = flow.helper(Helper::Either, &[flow.js.call(body, &[]), instance]);
        } else {
            self.function.body.compile(flow);
        }
        flow.finish_with(Stmt::Return(Some(instance)));
    }
}

fn construct_if_called<'a>(class: &'a str, parameters: &[&'a str], flow: &mut Flow<'a>) {
    let mut parts = flow.js.vector(parameters.len() + 1);
    parts.extend([class].iter().chain(parameters).map(|name| Js::word(name)));
    let is_instance = flow.js.binary(&operator::INSTANCE_OF, THIS, Js::word(class));
    flow.guard_clause(
        flow.js.not(is_instance),
        Stmt::Return(Some(Js::New(parts.into_bump_slice(), At::NONE))),
    );
}
