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
use super::object::CLASS_KEYS;
use super::parameters::ARGUMENTS;
use super::{Binding, Children, Documentation, Expr, Function, Method, MethodKind, Name, When};
use super::{members, module, spread};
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
    /// The other members.
    pub methods: Vec<Method>,
    /// The keys in brackets, which are evaluated after the base.
    pub computed_keys: Vec<Expr>,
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
    /// The `##` lines above it.
    pub documentation: Option<Box<Documentation>>,
    pub(crate) returns: bool,
}

const THIS: Js<'static> = Js::word("this");
const BASE: Js<'static> = Js::word("$base");
const SUPER: Js<'static> = Js::word("$super");
const FIELDS: &str = "$fields";

/// The `super` of `super.method(…)`.
pub(super) fn compile_super<'a>(flow: &Flow<'a>) -> Js<'a> {
    if flow.in_static_member { BASE } else { flow.js.member(BASE, "prototype") }
}

impl Class {
    pub(super) fn children(&mut self, to: &mut impl Children) {
        let known = Known::Function { callback: None, is_generator: false };
        to.defines(&mut self.name, Binding { known, ..Binding::new(SymbolKind::Class) });
        to.operands("base", &mut self.base);
        to.operands("key", &mut self.computed_keys);
        if let Some(constructor) = &mut self.constructor {
            to.child("member", When::Apart, Node::Constructor(constructor));
        }
        for method in &mut self.methods {
            to.child("member", When::Apart, Node::Method(method));
        }
    }

    pub(super) fn compile<'a>(&'a self, flow: &mut Flow<'a>) {
        let has_fields = self.methods.iter().any(|method| method.kind == MethodKind::Fields);
        if self.base.is_some() || has_fields || !self.computed_keys.is_empty() {
            self.compile_wrapped(flow);
        } else {
            let class = self.compile_members(flow);
            self.name.define(class, flow);
        }
        if self.exported {
            module::export_name(&self.name, flow);
        }
    }

    fn fields(&self, is_static: bool) -> Option<&Method> {
        self.methods
            .iter()
            .find(|method| method.kind == MethodKind::Fields && method.is_static == is_static)
    }

    /// In a function, which keeps what the members share.
    fn compile_wrapped<'a>(&'a self, flow: &mut Flow<'a>) {
        let (parameters, arguments): (Vec<_>, Vec<_>) =
            self.compile_header(flow).into_iter().flatten().unzip();
        let static_fields = self.fields(true);
        let maker = flow.function(FrameKind::Wrapper, FrameId::NONE, None, &parameters, |flow| {
            if self.base.is_some() {
                flow.declare_initialized("$super", flow.helper(Helper::Initializer, &[BASE]));
            }
            if let Some(fields) = self.fields(false) {
                let function = fields.compile(flow);
                flow.declare_initialized(FIELDS, function);
            }
            let class = self.compile_members(flow);
            let Some(fields) = static_fields else {
                return flow.finish_with(Stmt::Return(Some(class)));
            };
            // A static field may use the class's name.
            self.name.define(class, flow);
            let (function, class) = (fields.compile(flow), self.name.compile(flow));
            flow.evaluate(flow.js.method_call(function, "call", &[class]));
        });
        let made = flow.js.call(maker, &arguments);
        if static_fields.is_some() { flow.evaluate(made) } else { self.name.define(made, flow) }
    }

    /// The base and the list of computed keys, each with the parameter that takes it.
    fn compile_header<'a>(&'a self, flow: &mut Flow<'a>) -> [Option<(&'a str, Js<'a>)>; 2] {
        let keys_write = self.computed_keys.iter().any(Expr::writes_statements);
        let base = self.base.as_ref().map(|base| base.compile_held_if(keys_write, flow));
        let mut keys = Vec::new();
        for key in &self.computed_keys {
            let key = key.compile_as_key(true, flow);
            keys.push(if keys_write { flow.hold(key) } else { key });
        }
        [
            base.map(|base| ("$base", base)),
            (!keys.is_empty()).then(|| (CLASS_KEYS, flow.js.list(&keys))),
        ]
    }

    fn compile_members<'a>(&'a self, flow: &mut Flow<'a>) -> Js<'a> {
        let name = flow.symbols.own_name(self.name.meaning.defined()).unwrap_or("$Class");
        let outer = std::mem::take(&mut flow.in_static_member);
        let constructor = match &self.constructor {
            Some(constructor) => constructor.compile(name, self, flow),
            None => self.default_constructor(name, flow),
        };
        flow.in_static_member = outer;
        let (methods, descriptors) = members::compile_methods(&self.methods, flow);
        let mut arguments = vec![constructor, methods];
        arguments.extend(self.base.as_ref().map(|_| BASE));
        let class = flow.helper(Helper::Class, &arguments);
        if descriptors.is_empty() {
            class
        } else {
            flow.helper(Helper::Members, &[class, flow.js.list(&descriptors)])
        }
    }

    fn set_fields<'a>(&self, instance: Js<'a>, flow: &mut Flow<'a>) {
        if self.fields(false).is_some() {
            flow.evaluate(flow.js.method_call(Js::word(FIELDS), "call", &[instance]));
        }
    }

    fn default_constructor<'a>(&self, name: &'a str, flow: &mut Flow<'a>) -> Js<'a> {
        flow.function(FrameKind::Wrapper, FrameId::NONE, Some(name), &[], |flow| {
            if self.base.is_none() {
                construct_if_called(
                    name,
                    Js::New(flow.js.slice(&[Js::word(name)]), At::NONE),
                    flow,
                );
                return self.set_fields(THIS, flow);
            }
            let blank = flow.helper(Helper::Instance, &[THIS, Js::word(name)]);
            let mut instance = flow.js.call(SUPER, &[blank, ARGUMENTS]);
            if self.fields(false).is_some() {
                instance = flow.hold(instance);
                self.set_fields(instance, flow);
            }
            flow.finish_with(Stmt::Return(Some(instance)));
        })
    }
}

impl Constructor {
    /// A constructor that passes `super_arguments` to the base.
    pub fn new(function: Function, super_arguments: Vec<Expr>) -> Self {
        Self { function, super_arguments, documentation: None, returns: false }
    }

    pub(super) fn children(&mut self, to: &mut impl Children) {
        self.function.parameters_to(to);
        to.operands("argument", &mut self.super_arguments);
        to.blocks("body", [&mut self.function.body]);
    }

    fn compile<'a>(&'a self, name: &'a str, class: &Class, flow: &mut Flow<'a>) -> Js<'a> {
        self.function.compile_with(FrameKind::Constructor, Some(name), flow, |flow| {
            flow.document_next(Documentation::text(&self.documentation));
            construct_if_called(name, self.constructed_again(name, flow), flow);
            if class.base.is_some() {
                return self.compile_derived(class, flow);
            }
            class.set_fields(THIS, flow);
            self.function.compile_body(flow);
        })
    }

    /// `new`, with the arguments of this call.
    fn constructed_again<'a>(&self, class: &'a str, flow: &Flow<'a>) -> Js<'a> {
        if self.function.has_rest() {
            return flow.helper(Helper::Construct, &[Js::word(class), ARGUMENTS]);
        }
        let mut parts = flow.js.vector(self.function.parameters.len() + 1);
        parts.extend([class].into_iter().chain(self.function.parameter_names(flow)).map(Js::word));
        Js::New(parts.into_bump_slice(), At::NONE)
    }

    /// The base may give another object than `this`, so that one is returned however the body ends.
    fn compile_derived<'a>(&'a self, class: &Class, flow: &mut Flow<'a>) {
        let mut instance = flow.rebind_this();
        self.function.take_arguments(flow);
        self.function.define_parameters(flow);
        let arguments = spread::compile_list(&self.super_arguments, flow);
        flow.assign(instance, flow.js.call(SUPER, &[THIS, arguments]));
        class.set_fields(instance, flow);
        if self.returns || self.function.body.waits() {
            let body = flow.inner_function(|flow| self.function.body.compile(flow));
            instance = flow.helper(Helper::Either, &[flow.js.call(body, &[]), instance]);
        } else {
            self.function.body.compile(flow);
        }
        flow.finish_with(Stmt::Return(Some(instance)));
    }
}

fn construct_if_called<'a>(class: &'a str, constructed: Js<'a>, flow: &mut Flow<'a>) {
    let is_instance = flow.js.binary(&operator::INSTANCE_OF, THIS, Js::word(class));
    flow.guard_clause(flow.js.not(is_instance), Stmt::Return(Some(constructed)));
}
