//! The names pass over functions and classes.

use super::macros::Surroundings;
use super::resolver::{Place, Resolver, Returning};
use super::{FrameId, Progress, SymbolId, SymbolKind, lost_results};
use crate::diagnostic::catalogue;
use crate::semantic::{Class, Effects, Expr, Func, Function, ThisUse};
use crate::source::Span;
use compact_str::{CompactString, format_compact};

/// A function that holds the place being resolved.
pub(super) struct Enclosing {
    pub frame: FrameId,
    /// For a `func`, the first symbol of the block at whose start it is made.
    pub hoisted_in: Option<u32>,
    pub this: ThisUse,
    pub returns: bool,
    pub pass_captures: Vec<SymbolId>,
}

/// What `this` means at a place.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ThisKind {
    /// Whatever the caller of the function supplies.
    #[default]
    Supplied,
    /// An instance of the class with this index.
    Instance(usize),
    /// Either could be meant.
    Ambiguous,
}

/// The methods of one class, by name.
pub(super) type Methods = rustc_hash::FxHashMap<CompactString, KnownMethod>;

pub(super) struct KnownMethod {
    pub callback: Option<usize>,
    pub span: Span,
    /// The class sets a property of this name on its instances.
    pub is_replaced: bool,
}

#[derive(Default)]
struct Role<'n> {
    this: ThisKind,
    inherits_this: bool,
    title: CompactString,
    hoisted_in: Option<u32>,
    has_super: bool,
    super_arguments: &'n mut [Expr],
}

impl Resolver<'_> {
    pub fn lambda(&mut self, function: &mut Function, is_foreign_property: bool) {
        let inherits_this = self.place.this != ThisKind::Supplied;
        let this = if inherits_this && is_foreign_property { ThisKind::Ambiguous } else { self.place.this };
        self.function(function, Role { title: "<anonymous>".into(), this, inherits_this, ..Role::default() });
    }

    pub fn this(&mut self, span: Span) {
        let functions = &mut self.state.functions;
        let Some(owner) = functions.iter().rposition(|function| function.this != ThisUse::Inherited) else {
            return self.report(catalogue::outside_function(span, "this"));
        };
        let usage = if owner + 1 == functions.len() { ThisUse::Own } else { ThisUse::Lent };
        functions[owner].this = functions[owner].this.max(usage);
        if self.place.in_super_arguments {
            self.report(catalogue::in_super_arguments(span, "`this`"));
        } else if self.place.this == ThisKind::Ambiguous {
            self.report(catalogue::ambiguous_this(span));
        }
    }

    pub fn func(&mut self, func: &mut Func) {
        self.note_export(&func.name, func.exported);
        let role = Role { title: func.name.text.clone(), hoisted_in: Some(self.place.scope_start), ..Role::default() };
        self.surrounded(self.surroundings.in_func(&func.name.text), |resolver| {
            resolver.function(&mut func.function, role)
        });
        self.symbol(func.name.meaning.defined()).is_declaration = func.function.pass_captures.is_empty();
    }

    pub fn class(&mut self, class: &mut Class) -> Effects {
        self.note_export(&class.name, class.exported);
        self.advance(&class.name, Progress::Defining);
        let effects = self.expressions(&mut class.base);
        let (name, has_super) = (&class.name.text, class.base.is_some());
        let this = ThisKind::Instance(self.state.classes.len());
        let known = class.methods.iter().map(|method| {
            let facts = KnownMethod { callback: method.function.callback, span: method.key.span, is_replaced: false };
            (method.key.text().into(), facts)
        });
        self.state.classes.push(known.collect());
        if let Some(constructor) = &mut class.constructor {
            let role = Role {
                this,
                inherits_this: false,
                title: format_compact!("new {name}"),
                has_super,
                super_arguments: &mut constructor.super_arguments,
                hoisted_in: None,
            };
            let function = &mut constructor.function;
            constructor.returns =
                self.surrounded(Surroundings::in_constructor(name), |resolver| resolver.function(function, role));
        }
        for method in &mut class.methods {
            let key = method.key.text();
            let role = Role { title: format_compact!("{name}.{key}"), this, has_super, ..Role::default() };
            self.surrounded(Surroundings::in_method(name, key), |resolver| {
                resolver.function(&mut method.function, role)
            });
        }
        self.advance(&class.name, Progress::Defined);
        effects
    }

    fn surrounded<T>(&mut self, surroundings: Surroundings, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.surroundings, surroundings);
        let result = inside(self);
        self.surroundings = outer;
        result
    }

    /// Gives whether the function holds a `return`.
    fn function(&mut self, function: &mut Function, role: Role<'_>) -> bool {
        let Role { title, this, inherits_this, hoisted_in, has_super, super_arguments } = role;
        self.check_count(
            function.parameters.len(),
            function.parameters.last().map(|last| last.span).unwrap_or_default(),
        );
        self.check_count(super_arguments.len(), super_arguments.last().map(|last| last.span).unwrap_or_default());
        let frame = self.new_frame(title, function.body.span());
        self.state.functions.push(Enclosing {
            frame,
            hoisted_in,
            this: if inherits_this { ThisUse::Inherited } else { ThisUse::None },
            returns: false,
            pass_captures: Vec::new(),
        });
        let Place { in_await, scope_depth, .. } = self.place;
        let place = Place { frame, returning: Returning::Allowed, in_await, scope_depth, this, ..Place::default() };
        let declare = |resolver: &mut Self, (function, super_arguments): &mut (&mut Function, &mut [Expr])| {
            function.parameters.iter_mut().for_each(|name| _ = resolver.declare(name, SymbolKind::Parameter));
            super_arguments.iter_mut().for_each(|argument| resolver.declare_placeholders(argument, false));
            resolver.declare_block(&mut function.body);
        };
        let inside = |resolver: &mut Self, (function, super_arguments): &mut (&mut Function, &mut [Expr])| {
            let place = Place { in_super_arguments: true, ..resolver.place };
            resolver.at(place, |resolver| resolver.expressions(super_arguments.iter_mut()));
            resolver.place.has_super = has_super;
            resolver.statements(&mut function.body, false)
        };
        (function.body.scope, function.body.effects) =
            self.at(place, |resolver| resolver.scoped(&mut (&mut *function, super_arguments), declare, inside));

        if function.callback.is_none() && function.body.waits() {
            lost_results::find(&function.body).into_iter().for_each(|span| self.report(catalogue::lost_result(span)));
        }
        let Some(found) = self.state.functions.pop() else { return false };
        (function.frame, function.this, function.pass_captures) = (frame, found.this, found.pass_captures);
        found.returns
    }
}
