//! Blocks and statements.

use super::documentation::Lines;
use super::expressions::infix;
use super::survey::whole_call;
use super::waits::placeholder_of;
use super::writer::{ANY, Place, Writer};
use crate::semantic::*;

impl Writer<'_> {
    pub fn file(&mut self, program: &Block) {
        self.at(Place { is_top_level: true, ..Place::default() }, |writer| {
            writer.enter(program.scope);
            program.statements.iter().for_each(|statement| writer.statement(statement));
        });
        self.lone_types();
    }

    pub fn block(&mut self, block: &Block) {
        self.block_after(block, |_| {});
    }

    /// `header` writes its first lines.
    pub fn block_after(&mut self, block: &Block, header: impl FnOnce(&mut Self)) {
        self.braces(|writer| {
            header(writer);
            writer.enter(block.scope);
            writer.statements(&block.statements);
        });
    }

    pub fn statements(&mut self, statements: &[Statement]) {
        self.at(Place { is_top_level: false, ..self.place }, |writer| {
            statements.iter().for_each(|statement| writer.statement(statement));
        });
    }

    /// As constants, a placeholder's names keep their types inside functions.
    pub fn take_whole_call(&mut self, statement: &Statement) {
        let Some((whole, call)) = whole_call(statement) else { return };
        let Some(names) = placeholder_of(call).map(|own| &own.names).filter(|own| !own.is_empty())
        else {
            return;
        };
        let is_reassigned = names.iter().any(|name| self.is_reassigned(name));
        self.line("const ");
        self.take_names(whole, call, if is_reassigned { "; let " } else { "; const " });
        self.write(";");
        self.taken_call = Some(call.mark);
    }

    fn statement(&mut self, statement: &Statement) {
        use StatementKind::*;
        self.take_whole_call(statement);
        self.new_line();
        let documentation = self.lines_above(statement.span.start, &statement.documentation);
        match &statement.kind {
            Func(func) => return self.func(func, &documentation),
            Export(export) => return self.export(export, &documentation),
            _ => self.document(&documentation),
        }
        match &statement.kind {
            Expression(Expr { kind: ExprKind::Pipeline(pipeline), .. }) => {
                self.pipeline_statement(pipeline);
            }
            Expression(value) => {
                self.operand(value);
                self.write(";");
            }
            Definition(own) => self.definition(&own.pattern, &own.value, &documentation),
            Assignment(assignment) => self.assignment(assignment, &documentation),
            If(branches) => self.branches(branches),
            Switch(switch) => self.switch(switch),
            While(repeat) => self.while_loop(repeat),
            ForRange(range) => self.range_loop(range),
            ForIn(items) => self.item_loop(items, false),
            ForAwait(items) => self.item_loop(items, true),
            Within(within) => self.within(within),
            Break => self.jump("break", None),
            Continue => self.jump("continue", None),
            NamedJump(jump) => {
                self.jump(if jump.continues { "continue" } else { "break" }, Some(&jump.name));
            }
            Return(None) if self.place.gives_promise => self.write("return $fs.ended;"),
            Return(value) => self.keyword_statement("return ", value.as_ref()),
            Throw(value) => self.keyword_statement("throw ", Some(value)),
            Delete(target) => self.keyword_statement("delete ", Some(target)),
            Try(handlers) => self.handlers(handlers),
            Class(class) => self.class(class),
            Enum(members) => self.enumeration(members),
            Include(include) => self.include(include),
            Import(import) => self.import(import),
            Extern(names) => self.externs(names, &documentation),
            Stray(body) => self.block(body),
            Tick | Debugger | Field(_) | Func(_) | Export(_) => self.write(";"),
        }
    }

    fn keyword_statement(&mut self, keyword: &str, value: Option<&Expr>) {
        match value {
            Some(value) => self.node(value.span, |writer| {
                writer.write(keyword);
                writer.expression(value);
            }),
            None => self.write(keyword.trim_end()),
        }
        self.write(";");
    }

    /// Without a stated type, the host's own declaration serves, if there is one.
    fn externs(&mut self, names: &[Name], documentation: &Lines) {
        if self.has_tag(documentation, &["@type"]) {
            self.write("var ");
            self.separated(names, |writer, name| writer.word(&name.text, name.span));
        }
        self.write(";");
    }

    fn assignment(&mut self, assignment: &Assignment, documentation: &Lines) {
        let Assignment { target, operator, value } = assignment;
        let own_field = match &target.kind {
            ExprKind::Member(member) if matches!(member.object.kind, ExprKind::This) => {
                Some(member)
            }
            _ => None,
        };
        // Only an assignment to `this` itself declares a field.
        let own_field = own_field.filter(|_| !self.place.in_wait && operator.is_none());
        self.at(
            Place { has_aliases: self.place.has_aliases && own_field.is_none(), ..self.place },
            |writer| {
                writer.operand(target);
            },
        );
        match operator {
            Some(BinaryOperator::Concat) => {
                self.write(" = ");
                self.binary(BinaryOperator::Concat, target, value);
            }
            _ => {
                self.write(&format!(" {}= ", operator.map_or("", infix)));
                self.documented_value(value, documentation);
            }
        }
        self.write(";");
        if let Some(member) = own_field.filter(|_| self.place.has_aliases) {
            self.write(&format!(" $this.{0} = this.{0};", member.name));
        }
    }

    fn branches(&mut self, branches: &If) {
        for (index, arm) in branches.arms.iter().enumerate() {
            self.write(if index == 0 { "if (" } else { " else if (" });
            self.expression(&arm.condition);
            self.write(") ");
            self.block(&arm.body);
        }
        if let Some(otherwise) = &branches.otherwise {
            self.write(" else ");
            self.block(otherwise);
        }
    }

    fn switch(&mut self, switch: &Switch) {
        self.write("switch (");
        self.expression(&switch.subject);
        self.write(") ");
        let cases = |writer: &mut Self| {
            for case in &switch.cases {
                writer.new_line();
                for value in &case.values {
                    writer.write("case ");
                    writer.expression(value);
                    writer.write(": ");
                }
                writer.block(&case.body);
                writer.write(" break;");
            }
            if let Some(otherwise) = &switch.otherwise {
                writer.line("default: ");
                writer.block(otherwise);
            }
        };
        self.at(Place { in_switch: true, ..self.place }, |writer| writer.braces(cases));
    }

    fn within(&mut self, within: &Within) {
        for bound in &within.bounds {
            self.write("$fs.bounded(0, ");
            self.expression(bound);
            self.write("); ");
        }
        self.block_after(&within.body, |writer| {
            if let Some(signal) = &within.signal {
                writer.line("let ");
                writer.name(signal);
                writer.write(" = $fs.signal;");
            }
        });
    }

    fn handlers(&mut self, handlers: &Try) {
        self.write("try ");
        self.block(&handlers.body);
        if let Some(catch) = &handlers.catch {
            self.write(" catch ");
            self.block_after(&catch.body, |writer| {
                if let Some(pattern) = &catch.pattern {
                    writer.line("let ");
                    writer.pattern(pattern);
                    writer.write(&format!(" = {ANY};"));
                }
            });
        }
        match &handlers.finally {
            Some(finally) => {
                self.write(" finally ");
                self.block(finally);
            }
            None if handlers.catch.is_none() => self.write(" finally {}"),
            None => {}
        }
    }
}
