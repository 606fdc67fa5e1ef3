//! The names pass over expressions.

use super::SymbolKind;
use super::resolver::{LoopKind, Place, Resolver, Returning};
use super::scopes::PIPELINE_VARIABLES;
use crate::diagnostic::catalogue;
use crate::semantic::{
    Effects, Expr, ExprKind, Pipeline, PipelineBody, PipelineKind, Statement, StatementKind, Together,
};
use crate::source::Span;

impl Resolver<'_> {
    pub fn expressions<'e>(&mut self, values: impl IntoIterator<Item = &'e mut Expr>) -> Effects {
        values.into_iter().fold(Effects::Inline, |effects, value| effects.max(self.expression(value)))
    }

    pub fn expression(&mut self, value: &mut Expr) -> Effects {
        let (span, mut effects) = (value.span, Effects::Inline);
        let is_foreign_property = std::mem::take(&mut self.place.is_foreign_property);
        match &mut value.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Name(_) => self.name(value),
            ExprKind::This => self.this(span),
            ExprKind::Super => self.report(catalogue::misplaced_super(span)),
            ExprKind::Placeholder(_) => self.report(catalogue::placeholder_as_value(span)),
            ExprKind::Lambda(function) => self.lambda(function, is_foreign_property),
            ExprKind::Call(call) => effects = self.call(call, span),
            ExprKind::Pipeline(pipeline) => effects = self.pipeline(pipeline, false),
            ExprKind::Together(together) => effects = self.together(together, span),
            ExprKind::Await(operand) => {
                self.at(Place { in_await: true, ..self.place }, |resolver| resolver.expression(operand));
                effects = self.wait(span);
            }
            ExprKind::Stages(stages) => effects = self.expressions(stages).max(Effects::Statements),
            ExprKind::Object(properties) => {
                for property in properties {
                    effects = effects.max(self.property_value(&mut property.value, true));
                }
            }
            ExprKind::Conditional(_) => {
                value.each_operand(|operand| effects = effects.max(self.property_value(operand, is_foreign_property)))
            }
            ExprKind::Binary(binary) if binary.operator.short_circuits() => {
                value.each_operand(|operand| effects = effects.max(self.property_value(operand, is_foreign_property)))
            }
            _ => value.each_operand(|operand| effects = effects.max(self.expression(operand))),
        }
        value.effects = effects;
        effects
    }

    pub fn property_value(&mut self, value: &mut Expr, is_foreign: bool) -> Effects {
        self.place.is_foreign_property = is_foreign;
        self.expression(value)
    }

    fn name(&mut self, value: &mut Expr) {
        let ExprKind::Name(name) = &mut value.kind else { return };
        if !self.look_up(name) {
            match self.expand_macro(name) {
                Some(constant) => value.kind = constant,
                None => self.report_undefined(name),
            }
        } else if let Some(symbol) = name.meaning.symbol() {
            let symbol = self.symbol(symbol);
            symbol.is_read = true;
            if symbol.kind == SymbolKind::PassParameter && name.text.starts_with("$r") {
                self.report(catalogue::not_in_fan_out(name.span, &name.text));
            }
        }
    }

    pub fn pipeline(&mut self, pipeline: &mut Pipeline, is_statement: bool) -> Effects {
        let mut effects = self.expression(&mut pipeline.source).max(Effects::Statements);
        let mut place = Place { in_loop: true, loop_kind: LoopKind::Sequential, ..self.place };
        let mut kind = SymbolKind::Pipeline;
        if let PipelineKind::FanOut { limit } = &mut pipeline.kind {
            self.expressions(limit);
            effects = self.wait(pipeline.operator_span);
            place = Place { is_inner: false, ..self.pass() };
            (pipeline.frame, kind) = (place.frame, SymbolKind::PassParameter);
        } else if !is_statement && place.returning == Returning::Allowed {
            place.returning = Returning::InExpression;
        }
        let span = pipeline.operator_span;
        let declare = |resolver: &mut Self, body: &mut PipelineBody| {
            PIPELINE_VARIABLES.iter().for_each(|variable| _ = resolver.declare_text(variable, span, kind));
            match body {
                PipelineBody::Expression(body) => resolver.declare_placeholders(body, false),
                PipelineBody::Block(body) => resolver.declare_block(body),
            }
        };
        let inside = |resolver: &mut Self, body: &mut PipelineBody| match body {
            PipelineBody::Expression(body) => {
                let effects = resolver.expression(body);
                resolver.check_pipeline_body(body);
                effects
            }
            PipelineBody::Block(body) => {
                body.effects = resolver.statements(body, kind == SymbolKind::PassParameter || !is_statement);
                if let [Statement { kind: StatementKind::Expression(only), .. }] = &body.statements[..] {
                    resolver.check_pipeline_body(only);
                }
                body.effects
            }
        };
        let (scope, body) = self.at(place, |resolver| resolver.scoped(&mut pipeline.body, declare, inside));
        pipeline.scope = scope;
        // A block that fills `$r` itself does not collect its last expression.
        if let (PipelineBody::Block(body), true) = (&pipeline.body, self.symbol(pipeline.variables()[3]).is_read)
            && let Some(Statement { kind: StatementKind::Expression(last), .. }) = body.statements.last()
        {
            self.refuse_comparison(last);
        }
        effects.max(body)
    }

    fn together(&mut self, together: &mut Together, span: Span) -> Effects {
        together.frames.clear();
        for item in &mut together.items {
            let place = self.pass();
            together.frames.push(place.frame);
            self.at(place, |resolver| resolver.property_value(item, together.keys.is_some()));
        }
        self.wait(span)
    }

    /// The place at the start of a new side-by-side pass.
    fn pass(&mut self) -> Place {
        Place {
            frame: self.new_frame(self.state.titles[self.place.frame.index()].0.clone(), Span::default()),
            in_loop: false,
            loop_kind: LoopKind::FanOut,
            returning: Returning::InFanOut,
            ..self.place
        }
    }
}
