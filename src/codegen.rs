//! From one file's resolved tree to its text.
//!
//! Each top-level function is compiled and printed on its own first, and its tree is freed. So the
//! output nodes of a large file never exist all at once, and stay within the processor's cache.

use crate::flow::{Flow, Homes, Setting};
use crate::output::{Builder, Printed, Printer, Program};
use crate::semantic::{Block, ExprKind, Function, StatementKind, compile_file};
use bumpalo::Bump;

pub(crate) struct Generator<'s> {
    setting: Setting<'s>,
    homes: Homes,
    arena: Bump,
    is_mapped: bool,
    /// The last function's text, kept for its capacity.
    scratch: String,
    pub printed_bytes: usize,
}

impl<'s> Generator<'s> {
    pub fn new(setting: Setting<'s>, is_mapped: bool) -> Self {
        let (arena, scratch, printed_bytes) = Default::default();
        Self { setting, homes: Homes::new(setting.names), arena, is_mapped, scratch, printed_bytes }
    }

    pub fn print_functions(&mut self, file: &mut Block) {
        for statement in &mut file.statements {
            let value = match &mut statement.kind {
                StatementKind::Func(func) => {
                    let name = func.output_name(self.setting.names);
                    self.print_function(&mut func.function, name, statement.span.start);
                    continue;
                }
                StatementKind::Class(class) => {
                    class
                        .methods
                        .iter_mut()
                        .for_each(|method| self.print_function(&mut method.function, None, statement.span.start));
                    continue;
                }
                StatementKind::Definition(definition) => &mut definition.value,
                StatementKind::Assignment(assignment) => &mut assignment.value,
                StatementKind::Export(export) => &mut export.value,
                _ => continue,
            };
            if let ExprKind::Lambda(function) = &mut value.kind {
                self.print_function(function, None, statement.span.start);
            }
        }
    }

    fn print_function(&mut self, function: &mut Function, name: Option<&str>, at: u32) {
        self.arena.reset();
        self.scratch.clear();
        let mut flow = Flow::new(Builder(&self.arena), self.setting, &mut self.homes);
        flow.at = crate::output::At(at);
        let value = function.compile(name, &mut flow);
        let program = flow.finish(false);
        let mut printer = Printer::new(&program, &mut self.scratch, 0, self.is_mapped);
        printer.whole_expression(value);
        let marks = printer.marks.unwrap_or_default().into_boxed_slice();
        drop(program);
        self.printed_bytes += self.scratch.len();
        function.body = Block::default();
        function.printed = Some(Box::new(Printed { code: self.scratch.as_str().into(), marks }));
    }

    /// The output nodes of the file.
    pub fn compile<'a>(&'a mut self, file: &'a Block) -> Program<'a> {
        self.arena.reset();
        let mut flow = Flow::new(Builder(&self.arena), self.setting, &mut self.homes);
        compile_file(file, &mut flow);
        flow.finish(true)
    }
}
