//! The names pass over blocks and statements.

use super::declarations::HeaderDeclarer;
use super::resolver::{LoopKind, Place, Resolver, Returning};
use super::scopes::Progress;
use crate::diagnostic::catalogue;
use crate::keywords::Keyword;
use crate::semantic::visited::Node;
use crate::semantic::*;
use crate::source::Span;
use crate::symbols::{Imported, Meaning, SymbolKind};

impl Resolver<'_> {
    pub fn file(&mut self, program: &mut Block) {
        self.new_frame("<top level>".into(), Span::default());
        for name in self.request.externs {
            self.visibility_of(name).is_extern = true;
        }
        for name in self.request.session.unwrap_or_default() {
            let symbol = self.declare(name, Span::default(), SymbolKind::Header);
            self.symbol(symbol).uses.reassigned = true;
        }
        let open = self.open_scope(program.extent);
        self.declare_in(Node::Block(program));
        self.declare_top_level(program);
        program.scope = self.within(open, |resolver| resolver.statements(program, false)).0;
    }

    /// Resolves a block that also holds the names of its header.
    fn block<'n>(
        &mut self,
        block: &mut Block,
        header: impl IntoIterator<Item = &'n mut Name>,
    ) -> Effects {
        let open = self.open_scope(block.extent);
        for name in header {
            HeaderDeclarer(self).defines(name, Binding::HEADER);
        }
        self.declare_in(Node::Block(block));
        block.scope = self.within(open, |resolver| resolver.statements(block, false)).0;
        block.effects
    }

    fn loop_body<'n>(
        &mut self,
        body: &mut Block,
        header: impl IntoIterator<Item = &'n mut Name>,
    ) -> Effects {
        let place = Place { in_loop: true, loop_kind: LoopKind::Sequential, ..self.place };
        self.at(place, |resolver| resolver.block(body, header))
    }

    /// With `gives_value`, the last statement's value is used.
    pub fn statements(&mut self, block: &mut Block, gives_value: bool) -> Effects {
        let count = block.statements.len();
        let mut left_at = None;
        block.effects = Effects::Inline;
        for (index, statement) in block.statements.iter_mut().enumerate() {
            let may_follow_jump =
                matches!(statement.kind, StatementKind::Func(_) | StatementKind::Stray(_));
            if let Some(jump) = left_at.take_if(|_| !may_follow_jump) {
                self.report(catalogue::unreachable(statement.span, jump));
            }
            statement.effects = if let StatementKind::Expression(value) = &mut statement.kind
                && gives_value
                && index + 1 == count
            {
                self.expression(value)
            } else {
                self.statement(statement)
            };
            block.effects = block.effects.max(statement.effects);
            let is_sure =
                || !self.request.doubts.is_some_and(|doubts| doubts.cover(statement.span.start));
            if statement.leaves() && is_sure() {
                left_at = Some(statement.span);
            }
        }
        block.effects
    }

    fn statement(&mut self, statement: &mut Statement) -> Effects {
        use StatementKind::*;
        let span = statement.span;
        match &mut statement.kind {
            Expression(value) => return self.expression_statement(value),
            Definition(definition) => return self.definition(definition),
            Assignment(assignment) => return self.assignment(assignment),
            If(branches) => return self.branches(branches),
            While(repeat) => return self.while_loop(repeat),
            ForRange(range) => return self.range_loop(range),
            ForIn(items) => {
                let source = self.expression(&mut items.source);
                let header = items.key.iter_mut().chain([&mut items.item]);
                return source.max(self.loop_body(&mut items.body, header));
            }
            Return(value) => {
                self.check_return(span);
                return self.expressions(value);
            }
            Throw(value) => return self.expression(value),
            Delete(target) => return self.deletion(target),
            Try(handlers) => return self.handlers(handlers, span),
            Tick => return self.wait(span),
            Class(class) => return self.class(class),
            Export(export) => return self.export(export),
            Break => self.check_jump(span, Keyword::Break),
            Continue => self.check_jump(span, Keyword::Continue),
            Func(func) => self.func(func),
            Enum(members) => {
                for name in &members.names {
                    self.advance(name, Progress::Defined);
                    self.note_export(name, members.exported);
                }
            }
            Import(import) => self.import(import, span),
            Extern(_) => self.check_top_level(span, Keyword::Extern),
            Include(include) => {
                include.index = self.found.includes.len();
                self.found.includes.push((include.path.clone(), include.path_span));
                self.advance(&include.name, Progress::Defined);
            }
            Stray(body) => {
                self.report_hole(span);
                let place = Place { in_stray_body: true, ..self.place };
                self.at(place, |resolver| resolver.block(body, None));
            }
        }
        Effects::Inline
    }

    fn expression_statement(&mut self, value: &mut Expr) -> Effects {
        self.refuse_comparison(value);
        if let ExprKind::Pipeline(pipeline) = &mut value.kind {
            value.effects = self.pipeline(pipeline, true);
            return value.effects;
        }
        self.expression(value)
    }

    fn branches(&mut self, branches: &mut If) -> Effects {
        let mut effects = Effects::Inline;
        for arm in &mut branches.arms {
            effects = effects.max(self.expression(&mut arm.condition));
            effects = effects.max(self.block(&mut arm.body, None));
        }
        let otherwise = branches.otherwise.as_mut().map(|body| self.block(body, None));
        effects.max(otherwise.unwrap_or_default())
    }

    /// The condition's names belong to the block around the loop, and are declared again for one
    /// pass.
    fn while_loop(&mut self, repeat: &mut While) -> Effects {
        let open = self.open_scope(repeat.condition.span.to(repeat.body.extent));
        let place = Place { in_loop: true, ..self.place };
        self.at(place, |resolver| resolver.declare_in(Node::Expr(&mut repeat.condition)));
        let (scope, effects) = self.within(open, |resolver| {
            let condition = resolver.expression(&mut repeat.condition);
            condition.max(resolver.loop_body(&mut repeat.body, None))
        });
        repeat.scope = scope;
        for id in scope.symbols() {
            let symbol = self.symbol(id);
            symbol.uses.reassigned = true;
            symbol.position.in_condition = true;
            if let Some(outside) = symbol.shadows {
                self.pending[outside.index()].progress = Progress::Defined;
            }
        }
        effects
    }

    fn range_loop(&mut self, range: &mut ForRange) -> Effects {
        let bounds = range.start.iter_mut().chain([&mut range.end]).chain(&mut range.step);
        let header = self.expressions(bounds);
        if let Some(step) = range.step.as_ref().filter(|step| step.constant_number() == Some(0.0)) {
            self.report(catalogue::zero_step(step.span));
        }
        header.max(self.loop_body(&mut range.body, [&mut range.variable]))
    }

    fn handlers(&mut self, handlers: &mut Try, span: Span) -> Effects {
        if handlers.catch.is_none() && handlers.finally.is_none() {
            self.report(catalogue::lone_try(span.head(Keyword::Try.text().len())));
        }
        let body = self.block(&mut handlers.body, None);
        let catch =
            handlers.catch.as_mut().map(|catch| self.block(&mut catch.body, &mut catch.name));
        let finally = handlers.finally.as_mut().map(|finally| self.block(finally, None));
        body.max(catch.max(finally).unwrap_or_default())
    }

    fn import(&mut self, import: &Import, span: Span) {
        self.check_top_level(span, Keyword::Import);
        for (export, name) in &import.bindings {
            self.advance(name, Progress::Defined);
            let imported = Imported { statement: self.import_count, export: export.clone() };
            self.found.symbols.imports.insert(name.meaning.defined(), imported);
        }
        self.import_count += 1;
    }

    pub fn note_export(&mut self, name: &Name, is_exported: bool) {
        if is_exported {
            let entry = self.found.symbols.exports.entry(name.text.clone());
            entry.and_modify(|symbol| *symbol = None).or_insert(name.meaning.symbol());
        }
    }

    fn export(&mut self, export: &mut Export) -> Effects {
        if self.place.scope_depth > 1 {
            export.name.meaning = Meaning::Global;
        }
        self.note_export(&export.name, true);
        if export.name.meaning == Meaning::Global {
            return self.property_value(&mut export.value, true);
        }
        self.advance(&export.name, Progress::Defining);
        let effects = self.expression(&mut export.value);
        self.advance(&export.name, Progress::Defined);
        effects
    }

    fn check_top_level(&mut self, statement: Span, keyword: Keyword) {
        let word = keyword.text();
        if self.place.scope_depth > 1 {
            self.report(catalogue::top_level_only(statement.head(word.len()), word));
        }
    }

    fn check_jump(&mut self, span: Span, keyword: Keyword) {
        match self.place.loop_kind {
            LoopKind::None => self.report(catalogue::outside_loop(span, keyword.text())),
            LoopKind::FanOut if keyword == Keyword::Break => {
                self.report(catalogue::not_in_fan_out(span, keyword.text()));
            }
            LoopKind::FanOut | LoopKind::Sequential => {}
        }
    }

    fn check_return(&mut self, statement: Span) {
        let word = Keyword::Return.text();
        let span = statement.head(word.len());
        match self.place.returning {
            Returning::Allowed => {
                if let Some(function) = self.functions.last_mut() {
                    function.returns = true;
                }
            }
            Returning::OutsideFunction => self.report(catalogue::outside_function(span, word)),
            Returning::InExpression => self.report(catalogue::return_in_expression(span)),
            Returning::InFanOut => self.report(catalogue::not_in_fan_out(span, word)),
        }
    }
}
