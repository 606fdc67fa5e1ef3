//! Loops and pipelines, which all become `for`.

use super::patterns::any_name;
use super::writer::{ANY, Place, Writer};
use crate::keywords::PipelineVariable;
use crate::semantic::*;
use crate::symbols::Scope;

impl Writer<'_> {
    fn looping(&mut self, scope: Option<Scope>, inside: impl FnOnce(&mut Self)) {
        if self.survey.needs_labels {
            self.write(&format!("$loop{}: ", self.loops.len()));
        }
        self.loops.push(scope);
        self.at(Place { in_switch: false, ..self.place }, inside);
        self.loops.pop();
    }

    pub fn jump(&mut self, keyword: &str, variable: Option<&Name>) {
        let is_meant = |scope: &Option<Scope>| {
            let mut symbols = scope.iter().flat_map(|scope| scope.symbols());
            variable.is_none_or(|name| symbols.any(|id| self.symbols.text(id) == name.text))
        };
        let needs_label = variable.is_some() || self.place.in_switch;
        match self.loops.iter().rposition(is_meant).filter(|_| needs_label) {
            Some(index) => self.write(&format!("{keyword} $loop{index};")),
            None => self.write(&format!("{keyword};")),
        }
    }

    pub fn while_loop(&mut self, repeat: &While) {
        self.looping(None, |writer| {
            writer.write("while (");
            writer.expression(&repeat.condition);
            writer.write(") ");
            writer.block(&repeat.body);
        });
    }

    pub fn range_loop(&mut self, range: &ForRange) {
        let bounds = range.start.iter().chain([&range.end]).chain(&range.step);
        let variable = Pattern::Name(range.variable.clone());
        self.for_of(None, &variable, &range.body, |writer| writer.helper("range", bounds));
    }

    pub fn item_loop(&mut self, items: &ForIn, awaits: bool) {
        let ForIn { key, item, source, body } = items;
        self.for_of(key.as_ref(), item, body, |writer| match (awaits, key, item) {
            (true, Some(_), _) => {
                writer.write("$fs.counted(");
                writer.helper("arrivals", [source]);
                writer.write(")");
            }
            (true, None, _) => writer.helper("arrivals", [source]),
            (false, Some(_), _) => writer.helper("entries", [source]),
            (false, None, Pattern::List(_)) => writer.helper("pairs", [source]),
            (false, None, _) => writer.helper("items", [source]),
        });
    }

    fn for_of(
        &mut self,
        key: Option<&Name>,
        item: &Pattern,
        body: &Block,
        source: impl FnOnce(&mut Self),
    ) {
        // In JavaScript the source would see the loop's own names.
        let hides = |name: &Name| {
            let symbol = name.meaning.symbol().map(|id| &self.symbols[id]);
            symbol.is_some_and(|own| {
                own.shadows.is_some() || self.symbols.words[own.word as usize].used_as_global
            })
        };
        let variable = format!("$source{}", body.extent.start);
        let mut source = Some(source);
        if let Some(source) = source.take_if(|_| key.is_some_and(hides) || any_name(item, &hides)) {
            self.write(&format!("const {variable} = "));
            source(self);
            self.write("; ");
        }
        self.looping(Some(body.scope), |writer| {
            let is_reassigned = key.is_some_and(|key| writer.is_reassigned(key));
            writer.write("for (");
            writer.write(if is_reassigned { "let " } else { writer.declarer(item) });
            if let Some(key) = key {
                writer.write("[");
                writer.name(key);
                writer.write(", ");
            }
            writer.pattern(item);
            writer.write(if key.is_some() { "] of " } else { " of " });
            match source {
                Some(source) => source(writer),
                None => writer.write(&variable),
            }
            writer.write(") ");
            writer.block(body);
        });
    }

    fn variable_of(&self, pipeline: &Pipeline, variable: PipelineVariable) -> String {
        self.symbol_spelling(pipeline.scope.nth(variable as u32))
    }

    fn passes(&mut self, pipeline: &Pipeline, last: impl FnOnce(&mut Self, &Expr)) {
        use PipelineVariable::{Index, Item, Key};
        let names = [Item, Index, Key].map(|variable| self.variable_of(pipeline, variable));
        self.looping(None, |writer| {
            writer.write(&format!("for (const [{}] of ", names.join(", ")));
            match &pipeline.kind {
                PipelineKind::FanOut { limit } => {
                    writer.helper("overlapping", std::iter::once(&pipeline.source).chain(limit));
                }
                _ => writer.helper("passes", [&pipeline.source]),
            }
            writer.write(") ");
            writer.braces(|writer| writer.pass(pipeline, last));
        });
    }

    /// `last` writes the statement that gives its value.
    fn pass(&mut self, pipeline: &Pipeline, last: impl FnOnce(&mut Self, &Expr)) {
        self.enter(pipeline.scope);
        let value = match &pipeline.body {
            PipelineBody::Expression(value) => value,
            PipelineBody::Block(body) => {
                let (Some(value), Some((own, earlier))) =
                    (body.last_value(), body.statements.split_last())
                else {
                    return self.statements(&body.statements);
                };
                self.statements(earlier);
                self.take_whole_call(own);
                value
            }
        };
        self.new_line();
        self.at(Place { is_top_level: false, ..self.place }, |writer| last(writer, value));
    }

    fn dropped(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Pipeline(inner) => self.pipeline_statement(inner),
            _ => {
                self.operand(value);
                self.write(";");
            }
        }
    }

    fn uses_result(&self, pipeline: &Pipeline) -> bool {
        self.symbols[pipeline.scope.nth(PipelineVariable::Result as u32)].uses.is_read
    }

    pub fn pipeline_statement(&mut self, pipeline: &Pipeline) {
        if self.uses_result(pipeline) {
            self.write(&format!(
                "const {} = []; ",
                self.variable_of(pipeline, PipelineVariable::Result)
            ));
        }
        self.passes(pipeline, Self::dropped);
    }

    /// A function that is called at once keeps all narrowing. It returns one item.
    pub fn pipeline_value(&mut self, pipeline: &Pipeline) {
        let result = self.variable_of(pipeline, PipelineVariable::Result);
        let is_block = matches!(pipeline.body, PipelineBody::Block(_));
        if is_block && self.uses_result(pipeline) {
            self.write("(() => { ");
            self.pipeline_statement(pipeline);
            return self.write(&format!(" return {result}; }})()"));
        }
        self.write("$fs.list((() => { ");
        if self.uses_result(pipeline) {
            self.write(&format!("const {result} = [{ANY}]; "));
        }
        let item = self.variable_of(pipeline, PipelineVariable::Item);
        self.passes(pipeline, |writer, value| {
            let is_filter = matches!(pipeline.kind, PipelineKind::Filter);
            writer.write(if is_filter { "if (" } else { "return (" });
            writer.expression(value);
            writer.write(&if is_filter { format!(") return {item};") } else { ");".to_owned() });
        });
        let gives_value =
            !matches!(&pipeline.body, PipelineBody::Block(body) if body.last_value().is_none());
        self.write(if gives_value { " throw 0; })())" } else { " })())" });
    }
}
