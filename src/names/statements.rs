//! The names pass over blocks and statements.

use super::functions::ThisKind;
use super::known::Known;
use super::resolver::{LoopKind, Place, Resolver, Returning};
use super::{Meaning, Progress, SymbolKind};
use crate::diagnostic::catalogue;
use crate::semantic::{
    Assignment, Block, Effects, Export, Expr, ExprKind, Name, Pattern, Statement, StatementKind, Try, While,
};
use crate::source::Span;

impl Resolver<'_> {
    pub fn file(&mut self, program: &mut Block) {
        self.settings.externs.iter().for_each(|name| self.declare_extern(name));
        for name in self.settings.lasting.unwrap_or_default() {
            let symbol = self.declare_text(name, Span::default(), SymbolKind::Header);
            self.symbol(symbol).reassigned = true;
        }
        let declare = |resolver: &mut Self, program: &mut Block| {
            resolver.declare_block(program);
            resolver.declare_top_level(program);
        };
        (program.scope, program.effects) =
            self.scoped(program, declare, |resolver, program| resolver.statements(program, false));
    }

    /// Resolves a block that also holds the names of its header.
    fn block<'n>(&mut self, block: &mut Block, header: impl IntoIterator<Item = &'n mut Name>) -> Effects {
        let declare = |resolver: &mut Self, block: &mut Block| {
            header.into_iter().for_each(|name| _ = resolver.declare(name, SymbolKind::Header));
            resolver.declare_block(block);
        };
        (block.scope, block.effects) = self.scoped(block, declare, |resolver, block| resolver.statements(block, false));
        block.effects
    }

    fn loop_body<'n>(&mut self, body: &mut Block, header: impl IntoIterator<Item = &'n mut Name>) -> Effects {
        self.at(Place { in_loop: true, loop_kind: LoopKind::Sequential, ..self.place }, |resolver| {
            resolver.block(body, header)
        })
    }

    /// With `gives_value`, the last statement's value is used.
    pub fn statements(&mut self, block: &mut Block, gives_value: bool) -> Effects {
        let (mut effects, mut left_at, count) = (Effects::Inline, None, block.statements.len());
        for (index, statement) in block.statements.iter_mut().enumerate() {
            if let Some(jump) = left_at.take_if(|_| statement.as_func().is_none()) {
                self.report(catalogue::unreachable(statement.span, jump));
            }
            statement.effects = match &mut statement.kind {
                StatementKind::Expression(value) if gives_value && index + 1 == count => self.expression(value),
                _ => self.statement(statement),
            };
            effects = effects.max(statement.effects);
            if statement.leaves() {
                left_at = Some(statement.span);
            }
        }
        effects
    }

    fn statement(&mut self, statement: &mut Statement) -> Effects {
        use StatementKind::*;
        let span = statement.span;
        match &mut statement.kind {
            Expression(value) => return self.expression_statement(value),
            Definition(definition) => {
                definition.pattern.each_name(&mut |name| self.advance(name, Progress::Defining));
                let effects = self.expression(&mut definition.value);
                definition.pattern.each_name(&mut |name| self.advance(name, Progress::Defined));
                self.note_known(&definition.pattern, Known::of(&definition.value, &|_| Known::Nothing));
                if let (Pattern::Name(name), ExprKind::Lambda(function)) = (&definition.pattern, &definition.value.kind)
                {
                    self.state.titles[function.frame.index()].0 = name.text.clone();
                }
                return effects;
            }
            Assignment(assignment) => return self.assignment(assignment),
            If(branches) => {
                let mut effects = Effects::Inline;
                for arm in &mut branches.arms {
                    effects = effects.max(self.expression(&mut arm.condition)).max(self.block(&mut arm.body, None));
                }
                return branches
                    .otherwise
                    .iter_mut()
                    .fold(effects, |effects, body| effects.max(self.block(body, None)));
            }
            While(repeat) => return self.while_loop(repeat),
            ForRange(range) => {
                let header = self.expressions(range.start.iter_mut().chain([&mut range.end]).chain(&mut range.step));
                if let Some(step) = range.step.as_ref().filter(|step| step.constant_number() == Some(0.0)) {
                    self.report(catalogue::zero_step(step.span));
                }
                return header.max(self.loop_body(&mut range.body, [&mut range.variable]));
            }
            ForIn(items) => {
                let source = self.expression(&mut items.source);
                return source.max(self.loop_body(&mut items.body, items.key.iter_mut().chain([&mut items.item])));
            }
            Return(value) => {
                self.check_return(span.head("return".len()));
                return self.expressions(value);
            }
            Throw(value) => return self.expression(value),
            Delete(target) => {
                if !matches!(target.kind, ExprKind::Member(_) | ExprKind::Index(_)) {
                    self.report(catalogue::bad_target(target.span, "delete", "a property, such as `o.p` or `o[k]`"));
                }
                return self.expression(target);
            }
            Try(handlers) => return self.handlers(handlers, span),
            Tick => return self.wait(span),
            Class(class) => return self.class(class),
            Export(export) => return self.export(export),
            Break => self.check_jump(span, "break"),
            Continue => self.check_jump(span, "continue"),
            Func(func) => self.func(func),
            Enum { names, exported } => {
                for name in names {
                    self.advance(name, Progress::Defined);
                    self.note_export(name, *exported);
                }
            }
            Import(import) => {
                self.check_top_level(span, "import");
                for (outside, name) in &import.bindings {
                    self.advance(name, Progress::Defined);
                    self.state.imports.insert(name.meaning.defined(), (self.state.import_count, outside.clone()));
                }
                self.state.import_count += 1;
            }
            Extern(_) => self.check_top_level(span, "extern"),
            Include(include) => {
                include.index = self.state.includes.len();
                self.state.includes.push((include.path.clone(), include.path_span));
                self.advance(&include.name, Progress::Defined);
            }
        }
        Effects::Inline
    }

    fn note_known(&mut self, pattern: &Pattern, known: Known) {
        match pattern {
            _ if known == Known::Nothing => {}
            Pattern::Name(name) => self.symbol(name.meaning.defined()).known = known,
            Pattern::Object(entries) => {
                entries.iter().for_each(|(key, inner)| self.note_known(inner, known.member(key.text())))
            }
            Pattern::List(_) => {}
        }
    }

    /// The condition's names belong to the block around the loop, and are declared again for one pass.
    fn while_loop(&mut self, repeat: &mut While) -> Effects {
        let declare = |resolver: &mut Self, repeat: &mut While| {
            let place = Place { in_loop: true, ..resolver.place };
            resolver.at(place, |resolver| resolver.declare_placeholders(&mut repeat.condition, false));
        };
        let inside = |resolver: &mut Self, repeat: &mut While| {
            let condition = resolver.expression(&mut repeat.condition);
            condition.max(resolver.loop_body(&mut repeat.body, None))
        };
        let (scope, effects) = self.scoped(repeat, declare, inside);
        repeat.scope = scope;
        for id in scope.symbols() {
            let symbol = self.symbol(id);
            symbol.reassigned = true;
            symbol.outside_loop = symbol.shadows;
            let (captured, Some(outside)) = (symbol.captured, symbol.shadows) else { continue };
            let outside = self.symbol(outside);
            outside.progress = Progress::Defined;
            outside.holds_box = captured && !outside.lasts;
        }
        effects
    }

    pub fn refuse_comparison(&mut self, statement: &Expr) {
        if let ExprKind::Binary(binary) = &statement.kind
            && binary.operator.compares()
        {
            self.report(catalogue::comparison_statement(binary.operator_span));
        }
    }

    fn expression_statement(&mut self, value: &mut Expr) -> Effects {
        self.refuse_comparison(value);
        match &mut value.kind {
            ExprKind::Binary(binary) if binary.operator.compares() => {
                // In `x = 1`, that `x` is undefined is the same mistake.
                if let ExprKind::Name(_) = binary.left.kind {
                    return self.expression(&mut binary.right);
                }
            }
            ExprKind::Pipeline(pipeline) => {
                value.effects = self.pipeline(pipeline, true);
                return value.effects;
            }
            _ => {}
        }
        self.expression(value)
    }

    fn assignment(&mut self, assignment: &mut Assignment) -> Effects {
        let target = &mut assignment.target;
        if assignment.operator.is_some_and(|operator| operator.native().and_then(|native| native.compound()).is_none())
        {
            self.report(catalogue::bad_target(target.span, "=", "one of `+`, `-`, `*`, `/` and `%` before it"));
        }
        match &mut target.kind {
            ExprKind::Name(name) => self.assign_to(name, assignment.operator.is_some()),
            ExprKind::Member(_) | ExprKind::Index(_) => _ = self.expression(target),
            _ => self.report(catalogue::bad_target(target.span, ":=", "a name or a property on its left")),
        }
        let is_foreign = self.note_set_property(target, &assignment.value);
        target.effects.max(self.property_value(&mut assignment.value, is_foreign))
    }

    /// Gives whether `target` is a property of some other object than `this`.
    fn note_set_property(&mut self, target: &Expr, value: &Expr) -> bool {
        let (object, key) = match &target.kind {
            ExprKind::Member(member) => (&member.object, &*member.name),
            ExprKind::Index(index) => (&index.object, ""),
            _ => return false,
        };
        match (&object.kind, self.place.this) {
            (ExprKind::This, ThisKind::Instance(class)) => {
                if let Some(method) = self.state.classes[class].get_mut(key) {
                    method.is_replaced |= !is_bound_method(value, key);
                }
            }
            (ExprKind::Name(name), _) => {
                name.meaning.symbol().into_iter().for_each(|symbol| self.symbol(symbol).has_set_property = true)
            }
            _ => {}
        }
        !matches!(object.kind, ExprKind::This)
    }

    fn assign_to(&mut self, name: &mut Name, reads: bool) {
        let is_known = self.look_up(name);
        let is_import = name.meaning.symbol().is_some_and(|symbol| self.symbol(symbol).kind == SymbolKind::Import);
        if is_import
            || name.text.starts_with('$')
            || name.is_constant_global()
            || (!is_known && super::macros::is_macro(&name.text))
        {
            self.report(catalogue::constant_assigned(name.span, &name.text));
        } else if !is_known {
            self.report_undefined(name);
        } else if let Some(symbol) = name.meaning.symbol() {
            let symbol = self.symbol(symbol);
            symbol.reassigned = true;
            symbol.is_read |= reads;
        }
    }

    fn handlers(&mut self, handlers: &mut Try, span: Span) -> Effects {
        if handlers.catch.is_none() && handlers.finally.is_none() {
            self.report(catalogue::lone_try(span.head("try".len())));
        }
        let body = self.block(&mut handlers.body, None);
        let catch = handlers.catch.as_mut().map(|catch| self.block(&mut catch.body, &mut catch.name));
        let finally = handlers.finally.as_mut().map(|finally| self.block(finally, None));
        body.max(catch.max(finally).unwrap_or_default())
    }

    pub fn note_export(&mut self, name: &Name, is_exported: bool) {
        if is_exported {
            self.state
                .exports
                .entry(name.text.clone())
                .and_modify(|symbol| *symbol = None)
                .or_insert(name.meaning.symbol());
        }
    }

    fn export(&mut self, export: &mut Export) -> Effects {
        self.note_export(&export.name, true);
        if export.name.meaning == Meaning::Global {
            return self.property_value(&mut export.value, true);
        }
        self.advance(&export.name, Progress::Defining);
        let effects = self.expression(&mut export.value);
        self.advance(&export.name, Progress::Defined);
        effects
    }

    fn check_top_level(&mut self, span: Span, word: &str) {
        if self.place.scope_depth > 1 {
            self.report(catalogue::top_level_only(span.head(word.len()), word));
        }
    }

    fn check_jump(&mut self, span: Span, word: &str) {
        match self.place.loop_kind {
            LoopKind::None => self.report(catalogue::outside_loop(span, word)),
            LoopKind::FanOut if word == "break" => self.report(catalogue::not_in_fan_out(span, word)),
            _ => {}
        }
    }

    fn check_return(&mut self, span: Span) {
        match self.place.returning {
            Returning::Allowed => {
                self.state.functions.last_mut().into_iter().for_each(|function| function.returns = true)
            }
            Returning::OutsideFunction => self.report(catalogue::outside_function(span, "return")),
            Returning::InExpression => self.report(catalogue::return_in_expression(span)),
            Returning::InFanOut => self.report(catalogue::not_in_fan_out(span, "return")),
        }
    }
}

/// `this.name.bind(this)`, which takes what the method takes.
fn is_bound_method(value: &Expr, name: &str) -> bool {
    let ExprKind::Call(call) = &value.kind else { return false };
    let ExprKind::Member(bind) = &call.callee.kind else { return false };
    let ExprKind::Member(method) = &bind.object.kind else { return false };
    bind.name == "bind" && call.arguments.len() == 1 && method.name == name
}
