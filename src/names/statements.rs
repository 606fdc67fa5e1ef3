//! The names pass over blocks and statements.

use super::declarations::HeaderDeclarer;
use super::resolver::{LoopKind, Place, Resolver};
use super::scopes::Progress;
use crate::diagnostic::catalogue;
use crate::keywords::{Keyword, WITHIN};
use crate::semantic::visited::Node;
use crate::semantic::*;
use crate::source::Span;
use crate::symbols::{Scope, SymbolKind};

/// What a loop or a `catch` defines for its body.
#[derive(Default)]
struct Header<'n> {
    name: Option<&'n mut Name>,
    pattern: Option<&'n mut Pattern>,
    is_of_for: bool,
}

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
        self.link_modules(program);
        program.scope = self.within(open, |resolver| resolver.statements(program, false)).0;
    }

    fn block(&mut self, block: &mut Block) -> Effects {
        self.block_with(block, Header::default())
    }

    /// Resolves a block that also holds the names of its header.
    fn block_with(&mut self, block: &mut Block, mut header: Header<'_>) -> Effects {
        let open = self.open_scope(block.extent);
        if let Some(name) = header.name {
            HeaderDeclarer(self).defines(name, Binding::HEADER);
        }
        if let Some(pattern) = &mut header.pattern {
            self.declare_pattern(pattern, Binding::HEADER);
        }
        let outer_loops = self.loops.len();
        if header.is_of_for {
            self.loops.push(Scope {
                first: self.place.scope_start,
                end: self.found.symbols.all.len() as u32,
            });
        }
        self.declare_in(Node::Block(block));
        (block.scope, block.effects) = self.within(open, |resolver| {
            let defaults = header.pattern.map(|pattern| resolver.pattern(pattern));
            resolver.statements(block, false).max(defaults.unwrap_or_default())
        });
        self.loops.truncate(outer_loops);
        block.effects
    }

    fn loop_body(&mut self, body: &mut Block, header: Header<'_>) -> Effects {
        let place = Place { in_loop: true, loop_kind: LoopKind::Sequential, ..self.place };
        self.at(place, |resolver| resolver.block_with(body, header))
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
            Expression(value) if self.is_debugger(value) => statement.kind = Debugger,
            Expression(value) => return self.expression_statement(value),
            Switch(switch) => return self.switch(switch),
            Field(field) => return self.expression(&mut field.value),
            NamedJump(jump) => self.named_jump(jump),
            Debugger => {}
            Definition(definition) => return self.definition(definition),
            Assignment(assignment) => return self.assignment(assignment),
            If(branches) => return self.branches(branches),
            While(repeat) => return self.while_loop(repeat),
            ForRange(range) => return self.range_loop(range),
            ForIn(items) => {
                let effects = self.item_loop(items);
                self.check_plain_source(&items.source, Some(span.head(Keyword::For.text().len())));
                return effects;
            }
            ForAwait(items) => {
                self.item_loop(items);
                return self.wait(span.head(Keyword::For.text().len()));
            }
            Within(within) => {
                self.expressions(&mut within.bounds);
                let header = Header { name: within.signal.as_mut(), ..Header::default() };
                let place = Place { is_bounded: true, ..self.place };
                self.at(place, |resolver| resolver.block_with(&mut within.body, header));
                return self.wait(span.head(WITHIN.len()));
            }
            Return(value) => {
                self.check_return(span);
                // If the generator turns out to wait, it waits for this value.
                let may_wait = value.is_some() && self.generator().is_some();
                let effects = self.expressions(value);
                return if may_wait { Effects::Waits } else { effects };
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
                self.link_include(include);
                self.advance(&include.name, Progress::Defined);
            }
            Stray(body) => {
                self.report_hole(span);
                let place = Place { in_stray_body: true, ..self.place };
                self.at(place, |resolver| resolver.block(body));
            }
        }
        Effects::Inline
    }

    /// The word is a name wherever one is defined.
    fn is_debugger(&mut self, statement: &Expr) -> bool {
        statement
            .as_name()
            .is_some_and(|name| name.text == "debugger" && !self.means_something(&name.text))
    }

    fn switch(&mut self, switch: &mut Switch) -> Effects {
        let mut effects = self.expression(&mut switch.subject);
        for case in &mut switch.cases {
            effects = effects.max(self.expressions(&mut case.values));
            effects = effects.max(self.block(&mut case.body));
        }
        let otherwise = switch.otherwise.as_mut().map(|body| self.block(body));
        effects.max(otherwise.unwrap_or_default())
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
            effects = effects.max(self.block(&mut arm.body));
        }
        let otherwise = branches.otherwise.as_mut().map(|body| self.block(body));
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
            condition.max(resolver.loop_body(&mut repeat.body, Header::default()))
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

    fn item_loop(&mut self, items: &mut ForIn) -> Effects {
        let source = self.expression(&mut items.source);
        let header =
            Header { name: items.key.as_mut(), pattern: Some(&mut items.item), is_of_for: true };
        source.max(self.loop_body(&mut items.body, header))
    }

    fn range_loop(&mut self, range: &mut ForRange) -> Effects {
        let bounds = range.start.iter_mut().chain([&mut range.end]).chain(&mut range.step);
        let header = self.expressions(bounds);
        if let Some(step) = range.step.as_ref().filter(|step| step.constant_number() == Some(0.0)) {
            self.report(catalogue::zero_step(step.span));
        }
        header.max(self.loop_body(
            &mut range.body,
            Header { name: Some(&mut range.variable), pattern: None, is_of_for: true },
        ))
    }

    fn handlers(&mut self, handlers: &mut Try, span: Span) -> Effects {
        if handlers.catch.is_none() && handlers.finally.is_none() {
            self.report(catalogue::lone_try(span.head(Keyword::Try.text().len())));
        }
        let body = self.block(&mut handlers.body);
        let catch = handlers.catch.as_mut().map(|catch| {
            self.block_with(
                &mut catch.body,
                Header { pattern: catch.pattern.as_mut(), ..Header::default() },
            )
        });
        let finally = handlers.finally.as_mut().map(|finally| self.block(finally));
        body.max(catch.max(finally).unwrap_or_default())
    }

    pub fn check_top_level(&mut self, statement: Span, keyword: Keyword) {
        let word = keyword.text();
        if self.place.scope_depth > 1 {
            self.report(catalogue::top_level_only(statement.head(word.len()), word));
        }
    }
}
