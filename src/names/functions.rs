//! The names pass over functions and classes.

use super::declarations::HeaderDeclarer;
use super::lost_results;
use super::macros::Surroundings;
use super::resolver::{Place, Resolver, Returning};
use super::scopes::Progress;
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::visited::Node;
use crate::semantic::{Class, Effects, Expr, Func, Function, ThisUse};
use crate::source::Span;
use crate::symbols::{FrameId, SymbolId};
use compact_str::{CompactString, format_compact};

const ANONYMOUS: &str = "<anonymous>";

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

/// What a function is to the code around it.
#[derive(Default)]
struct Role<'n> {
    title: CompactString,
    this: ThisKind,
    inherits_this: bool,
    hoisted_in: Option<u32>,
    has_super: bool,
    super_arguments: &'n mut [Expr],
}

impl Resolver<'_> {
    pub fn lambda(&mut self, function: &mut Function, is_foreign_property: bool) {
        let inherits_this = self.place.this != ThisKind::Supplied;
        let is_ambiguous = inherits_this && is_foreign_property;
        let this = if is_ambiguous { ThisKind::Ambiguous } else { self.place.this };
        self.function(
            function,
            Role { title: ANONYMOUS.into(), this, inherits_this, ..Role::default() },
        );
    }

    pub fn this(&mut self, span: Span) {
        let functions = &mut self.functions;
        let Some(owner) =
            functions.iter().rposition(|function| function.this != ThisUse::Inherited)
        else {
            return self.report(catalogue::outside_function(span, Keyword::This.text()));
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
        let hoisted_in = Some(self.place.scope_start);
        let role = Role { title: func.name.text.clone(), hoisted_in, ..Role::default() };
        self.surrounded(self.surroundings.in_func(&func.name.text), &mut func.function, role);
        self.symbol(func.name.meaning.defined()).uses.closes_over_pass =
            !func.function.pass_captures.is_empty();
    }

    pub fn class(&mut self, class: &mut Class) -> Effects {
        self.note_export(&class.name, class.exported);
        self.advance(&class.name, Progress::Defining);
        let effects = self.expressions(&mut class.base);
        let name = &class.name.text;
        let has_super = class.base.is_some();
        let this = ThisKind::Instance(self.classes.len());
        self.classes.push(known_methods(class));
        if let Some(constructor) = &mut class.constructor {
            let title = format_compact!("new {name}");
            let super_arguments = &mut constructor.super_arguments;
            let role = Role { title, this, has_super, super_arguments, ..Role::default() };
            constructor.returns = self.surrounded(
                Surroundings::in_constructor(name),
                &mut constructor.function,
                role,
            );
        }
        for method in &mut class.methods {
            let key = method.key.text();
            let role =
                Role { title: format_compact!("{name}.{key}"), this, has_super, ..Role::default() };
            self.surrounded(Surroundings::in_method(name, key), &mut method.function, role);
        }
        self.advance(&class.name, Progress::Defined);
        effects
    }

    fn surrounded(
        &mut self,
        surroundings: Surroundings,
        function: &mut Function,
        role: Role<'_>,
    ) -> bool {
        let outer = std::mem::replace(&mut self.surroundings, surroundings);
        let returns = self.function(function, role);
        self.surroundings = outer;
        returns
    }

    /// Gives whether the function holds a `return`.
    fn function(&mut self, function: &mut Function, mut role: Role<'_>) -> bool {
        function.frame = self.new_frame(std::mem::take(&mut role.title), function.body.span());
        self.functions.push(Enclosing {
            frame: function.frame,
            hoisted_in: role.hoisted_in,
            this: if role.inherits_this { ThisUse::Inherited } else { ThisUse::None },
            returns: false,
            pass_captures: Vec::new(),
        });
        let place = Place {
            frame: function.frame,
            returning: Returning::Allowed,
            this: role.this,
            in_await: self.place.in_await,
            in_stray_body: self.place.in_stray_body,
            scope_depth: self.place.scope_depth,
            ..Place::default()
        };
        self.at(place, |resolver| resolver.function_body(function, role));
        self.report_lost_results(function);
        let enclosing = self.functions.pop().expect("it was pushed above");
        function.this = enclosing.this;
        function.pass_captures = enclosing.pass_captures;
        enclosing.returns
    }

    fn function_body(&mut self, function: &mut Function, role: Role<'_>) {
        self.check_count(function.parameters.len(), function.body.extent.head(1));
        let open = self.open_scope(function.body.extent);
        function.parameters_to(&mut HeaderDeclarer(self));
        for argument in role.super_arguments.iter_mut() {
            self.declare_in(Node::Expr(argument));
        }
        self.declare_in(Node::Block(&mut function.body));
        let (scope, _) = self.within(open, |resolver| {
            let place = Place { in_super_arguments: true, ..resolver.place };
            resolver.at(place, |resolver| resolver.expressions(role.super_arguments));
            resolver.place.has_super = role.has_super;
            resolver.statements(&mut function.body, false)
        });
        function.body.scope = scope;
    }

    fn report_lost_results(&mut self, function: &Function) {
        if function.callback.is_some() || function.is_doubtful || !function.body.waits() {
            return;
        }
        for span in lost_results::find(&function.body) {
            let title = &self.found.symbols.frames[function.frame.index()].text;
            let name = if title == ANONYMOUS { "the lambda".into() } else { format!("`{title}`") };
            self.report(catalogue::lost_result(span, &name));
        }
    }
}

fn known_methods(class: &Class) -> Methods {
    let known = class.methods.iter().map(|method| {
        let callback = method.function.callback;
        (
            method.key.text().into(),
            KnownMethod { callback, span: method.key.span, is_replaced: false },
        )
    });
    known.collect()
}
