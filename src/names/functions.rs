//! The names pass over functions.

use super::calls::Identity;
use super::lost_results;
use super::macros::Surroundings;
use super::resolver::{Immediate, Place, Resolver, Returning};
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::visited::Node;
use crate::semantic::{Binding, Effects, Expr, Func, Function, ThisUse};
use crate::source::Span;
use crate::symbols::{FrameId, SymbolId};
use compact_str::CompactString;

const ANONYMOUS: &str = "<anonymous>";

/// A function that holds the place being resolved.
pub(super) struct Enclosing {
    pub frame: FrameId,
    /// Where its parameters start.
    pub start: u32,
    /// For a `func`, the first symbol of the block at whose start it is made.
    pub hoisted_in: Option<u32>,
    pub this: ThisUse,
    pub is_generator: bool,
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

/// What a function is to the code around it.
#[derive(Default)]
pub(super) struct Role<'n> {
    pub title: CompactString,
    pub this: ThisKind,
    pub inherits_this: bool,
    pub hoisted_in: Option<u32>,
    pub has_super: bool,
    pub immediate: Option<Immediate>,
    /// For the `ctor` of a derived class.
    pub super_arguments: Option<&'n mut [Expr]>,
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
        if func.exported {
            self.note_exported_func(&func.name);
        }
        let hoisted_in = Some(self.place.scope_start);
        let role = Role { title: func.name.text.clone(), hoisted_in, ..Role::default() };
        self.surrounded(self.surroundings.in_func(&func.name.text), &mut func.function, role);
        let symbol = func.name.meaning.defined();
        self.symbol(symbol).uses.closes_over_pass = !func.function.pass_captures.is_empty();
        self.note_generator(|| Identity::Symbol(symbol), &func.function);
    }

    pub fn surrounded(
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
            start: function.body.extent.start,
            hoisted_in: role.hoisted_in,
            this: if role.inherits_this { ThisUse::Inherited } else { ThisUse::None },
            is_generator: function.is_generator,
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
            closed_loops: self.loops.len() as u32,
            immediate: role.immediate,
            ..Place::default()
        };
        self.at(place, |resolver| resolver.function_body(function, role));
        self.note_defaults(function);
        if place.immediate.is_none() && !function.is_generator {
            self.report_lost_results(function);
        }
        let enclosing = self.functions.pop().expect("it was pushed above");
        function.this = enclosing.this;
        function.pass_captures = enclosing.pass_captures;
        enclosing.returns
    }

    fn function_body(&mut self, function: &mut Function, role: Role<'_>) {
        self.check_count(function.parameters.len(), function.body.extent.head(1));
        let open = self.open_scope(function.body.extent);
        for parameter in &mut function.parameters {
            self.declare_pattern(parameter, Binding::PARAMETER);
        }
        let is_derived = role.super_arguments.is_some();
        let super_arguments = role.super_arguments.unwrap_or_default();
        for argument in super_arguments.iter_mut() {
            self.declare_in(Node::Expr(argument));
        }
        self.declare_in(Node::Block(&mut function.body));
        let (scope, ()) = self.within(open, |resolver| {
            resolver.place.has_super = role.has_super;
            resolver.place.in_super_arguments = is_derived;
            resolver.place.in_parameters = true;
            let defaults =
                function.parameters.iter_mut().map(|parameter| resolver.pattern(parameter));
            let defaults = defaults.max().unwrap_or(Effects::Inline);
            resolver.items(super_arguments);
            resolver.place.in_super_arguments = false;
            resolver.place.in_parameters = false;
            function.body.effects = resolver.statements(&mut function.body, false).max(defaults);
        });
        function.body.scope = scope;
    }

    fn report_lost_results(&mut self, function: &Function) {
        if function.callback.is_some() || function.is_doubtful || !function.body.waits() {
            return;
        }
        for span in lost_results::find(function) {
            let title = &self.found.symbols.frames[function.frame.index()].text;
            let name = if title == ANONYMOUS { "the lambda".into() } else { format!("`{title}`") };
            self.report(catalogue::lost_result(span, &name));
        }
    }
}
