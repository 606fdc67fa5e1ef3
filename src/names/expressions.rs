//! The names pass over expressions.

use super::resolver::{LoopKind, Place, Resolver, Returning};
use crate::diagnostic::catalogue;
use crate::keywords::{PipelineVariable, YIELD};
use crate::semantic::visited::Node;
use crate::semantic::{
    self, Effects, Expr, ExprKind, Pipeline, PipelineBody, PipelineKind, SideBySide,
};
use crate::source::Span;
use crate::symbols::SymbolKind;

impl Resolver<'_> {
    pub fn expressions<'e>(&mut self, values: impl IntoIterator<Item = &'e mut Expr>) -> Effects {
        values
            .into_iter()
            .fold(Effects::Inline, |effects, value| effects.max(self.expression(value)))
    }

    pub fn expression(&mut self, value: &mut Expr) -> Effects {
        use ExprKind::*;
        let span = value.span;
        let is_foreign = std::mem::take(&mut self.place.is_foreign_property);
        let mut effects = Effects::Inline;
        match &mut value.kind {
            Literal(_) | Carried(_) => {}
            Name(name) if name.text == YIELD && self.generator().is_some() => {
                let mut bare = semantic::Yield { value: None, delegates: false };
                effects = self.yielding(&mut bare, span);
                value.kind = Yield(Box::new(bare));
            }
            Name(_) if self.has_whole_modules() => {
                self.name(value);
                self.check_bare_name(value);
            }
            Name(_) => self.name(value),
            Member(member)
                if self.has_whole_modules()
                    && member.object.as_name().is_some_and(|name| name.text != YIELD) =>
            {
                self.check_member(member)
            }
            Load(arguments) => {
                effects = self.expressions(arguments.iter_mut());
                arguments.iter().take(1).for_each(|path| self.check_load(path));
            }
            Yield(yielded) => effects = self.yielding(yielded, span),
            Bounded(bounded) => {
                self.expression(&mut bounded.bound);
                let place = Place { is_bounded: true, ..self.place };
                self.at(place, |resolver| resolver.property_value(&mut bounded.value, is_foreign));
                effects = self.wait(span);
            }
            This => self.this(span),
            Super => self.report(catalogue::misplaced_super(span)),
            Placeholder(_) => self.report(catalogue::placeholder_as_value(span)),
            Spread(_) | Assigning(_) => {
                let problem = if value.is_spread() {
                    catalogue::misplaced_spread
                } else {
                    catalogue::assignment_as_value
                };
                self.report(problem(span));
                effects = self.operands(value, false);
            }
            Texts(texts) => {
                texts.site = self.template_count;
                self.template_count += 1;
            }
            ImportMeta => self.found.symbols.uses_import_meta = true,
            List(items) => effects = self.items(items),
            Missing => self.report_hole(span),
            Lambda(function) => self.lambda(function, is_foreign),
            Call(call) => effects = self.call(call, span),
            Pipeline(pipeline) => effects = self.pipeline(pipeline, false),
            SideBySide(elements) => effects = self.side_by_side(elements, span),
            Await(operand) => {
                let place = Place { in_await: true, ..self.place };
                self.at(place, |resolver| resolver.expression(operand));
                self.check_awaited(operand);
                effects = self.wait(span);
            }
            Stages(_) => effects = self.operands(value, false).max(Effects::Statements),
            Object(_) => effects = self.operands(value, true),
            // These give one of their operands.
            Conditional(_) => effects = self.operands(value, is_foreign),
            Binary(binary) => {
                let gives_operand = binary.operator.short_circuits();
                effects = self.operands(value, is_foreign && gives_operand);
            }
            Template(_) | Chain(_) | Optional(_) | Member(_) | Index(_) | Slice(_) | Unary(_) => {
                effects = self.operands(value, false);
            }
        }
        self.note_access(value);
        value.effects = effects;
        effects
    }

    pub fn items(&mut self, items: &mut [Expr]) -> Effects {
        items.iter_mut().fold(Effects::Inline, |effects, item| effects.max(self.item(item)))
    }

    /// An argument or an item of a list, which may be spread.
    pub fn item(&mut self, item: &mut Expr) -> Effects {
        let ExprKind::Spread(source) = &mut item.kind else { return self.expression(item) };
        item.effects = self.expression(source);
        item.effects
    }

    fn operands(&mut self, value: &mut Expr, are_foreign_properties: bool) -> Effects {
        let mut effects = Effects::Inline;
        value.each_operand(|operand| {
            effects = effects.max(self.property_value(operand, are_foreign_properties));
        });
        effects
    }

    pub fn property_value(&mut self, value: &mut Expr, is_foreign: bool) -> Effects {
        self.place.is_foreign_property = is_foreign;
        self.expression(value)
    }

    pub fn name(&mut self, value: &mut Expr) {
        let ExprKind::Name(name) = &mut value.kind else { return };
        if !self.look_up(name, false) {
            match self.expand_macro(name) {
                Some(constant) => value.kind = constant,
                None => self.report_undefined(name),
            }
        } else if let Some(symbol) = name.meaning.symbol() {
            let symbol = self.symbol(symbol);
            symbol.uses.is_read = true;
            if symbol.kind == SymbolKind::PassParameter
                && PipelineVariable::of(&name.text) == Some(PipelineVariable::Result)
            {
                self.report(catalogue::not_in_fan_out(name.span, &name.text));
            }
        }
    }

    pub fn pipeline(&mut self, pipeline: &mut Pipeline, is_statement: bool) -> Effects {
        let mut effects = self.expression(&mut pipeline.source).max(Effects::Statements);
        let mut place = Place { in_loop: true, loop_kind: LoopKind::Sequential, ..self.place };
        if let PipelineKind::FanOut { limit } = &mut pipeline.kind {
            self.expressions(limit);
            effects = self.wait(pipeline.operator_span);
            place = Place { is_inner: false, ..self.pass() };
            pipeline.frame = place.frame;
        } else {
            self.check_plain_source(&pipeline.source, None);
        }
        place.in_pipeline = true;
        if place.loop_kind == LoopKind::Sequential && !is_statement {
            place.closed_loops = self.loops.len() as u32;
            if place.returning == Returning::Allowed {
                place.returning = Returning::InExpression;
            }
        }
        effects.max(self.at(place, |resolver| resolver.pipeline_body(pipeline, is_statement)))
    }

    fn pipeline_body(&mut self, pipeline: &mut Pipeline, is_statement: bool) -> Effects {
        let overlaps = matches!(pipeline.kind, PipelineKind::FanOut { .. });
        let kind = if overlaps { SymbolKind::PassParameter } else { SymbolKind::Pipeline };
        let sign = pipeline.operator_span;
        let end = match &pipeline.body {
            PipelineBody::Expression(body) => body.span.end,
            PipelineBody::Block(body) => body.extent.end,
        };
        let open = self.open_scope(Span { start: sign.end, end });
        for variable in PipelineVariable::ALL {
            self.declare(variable.short_name(), sign, kind);
        }
        match &mut pipeline.body {
            PipelineBody::Expression(body) => self.declare_in(Node::Expr(body)),
            PipelineBody::Block(body) => self.declare_in(Node::Block(body)),
        }
        let (scope, effects) = self.within(open, |resolver| match &mut pipeline.body {
            PipelineBody::Expression(body) => resolver.expression(body),
            PipelineBody::Block(body) => resolver.statements(body, overlaps || !is_statement),
        });
        pipeline.scope = scope;
        self.check_pipeline(pipeline);
        effects
    }

    fn check_pipeline(&mut self, pipeline: &Pipeline) {
        match &pipeline.body {
            PipelineBody::Expression(body) => self.check_pipeline_body(body),
            PipelineBody::Block(body) => {
                let Some(last) = body.last_value() else { return };
                if body.statements.len() == 1 {
                    self.check_pipeline_body(last);
                }
                // A block that fills `$r` itself does not collect its last expression.
                if pipeline.shows_result(&self.found.symbols) {
                    self.refuse_comparison(last);
                }
            }
        }
    }

    fn side_by_side(&mut self, elements: &mut SideBySide, span: Span) -> Effects {
        elements.frames.clear();
        for item in &mut elements.items {
            if item.is_spread() {
                self.report(catalogue::open_side_by_side(item.span));
            }
            let mut place = self.pass();
            place.is_bounded |= elements.is_race;
            elements.frames.push(place.frame);
            self.at(place, |resolver| resolver.property_value(item, elements.keys.is_some()));
        }
        self.wait(span)
    }

    /// The place at the start of a new side-by-side pass.
    fn pass(&mut self) -> Place {
        let title = self.found.symbols.frames[self.place.frame.index()].text.clone();
        Place {
            frame: self.new_frame(title, Span::default()),
            in_loop: false,
            loop_kind: LoopKind::FanOut,
            closed_loops: self.loops.len() as u32,
            returning: Returning::InFanOut,
            ..self.place
        }
    }
}
