//! From one file's resolved tree to output nodes.
//!
//! Each top-level function is compiled and printed on its own first, and its tree is freed. So the
//! output nodes of a large file never exist all at once, and stay within the processor's cache.

use crate::flow::{FileContext, Flow, VarPlacement};
use crate::output::{At, JsFactory, Printed, Printer, Program};
use crate::semantic::{Block, ExprKind, Function, StatementKind, compile_file};
use bumpalo::Bump;

pub(crate) struct Generator<'s> {
    file: FileContext<'s>,
    placement: VarPlacement,
    arena: Bump,
    is_mapped: bool,
    /// By frame.
    printed: Vec<Option<Printed>>,
    /// The last function's text, kept for its capacity.
    scratch: String,
}

impl<'s> Generator<'s> {
    pub fn new(file: FileContext<'s>, is_mapped: bool) -> Self {
        Self {
            file,
            placement: VarPlacement::new(file.symbols, file.layout),
            arena: Bump::new(),
            is_mapped,
            printed: vec![None; file.symbols.frames.len()],
            scratch: String::new(),
        }
    }

    /// Gives the length of their text.
    pub fn print_functions(&mut self, program: &mut Block) -> usize {
        for statement in &mut program.statements {
            let at = At::of(statement.span);
            let value = match &mut statement.kind {
                StatementKind::Func(func) => {
                    let name = func.output_name(self.file.symbols, self.file.layout);
                    self.print_function(&mut func.function, name, at);
                    continue;
                }
                StatementKind::Class(class) => {
                    for method in class.methods.iter_mut().filter(|method| method.is_ordinary()) {
                        self.print_function(&mut method.function, None, at);
                    }
                    continue;
                }
                StatementKind::Definition(definition) => &mut definition.value,
                StatementKind::Assignment(assignment) => &mut assignment.value,
                StatementKind::Export(export) => &mut export.value,
                _ => continue,
            };
            if let ExprKind::Lambda(function) = &mut value.kind {
                self.print_function(function, None, at);
            }
        }
        self.printed.iter().flatten().map(|printed| printed.code.len()).sum()
    }

    fn print_function(&mut self, function: &mut Function, name: Option<&str>, at: At) {
        self.arena.reset();
        self.scratch.clear();
        let mut flow = Flow::new(JsFactory(&self.arena), self.file, &mut self.placement, &[]);
        flow.at = at;
        let value = function.compile(name, &mut flow);
        let program = flow.finish_functions();
        let mut printer = Printer::new(&program, &mut self.scratch, 0, self.is_mapped);
        printer.whole_expression(value);
        let marks = printer.marks.unwrap_or_default().all.into_boxed_slice();
        drop(program);
        function.body = Block::default();
        self.printed[function.frame.index()] =
            Some(Printed { code: self.scratch.as_str().into(), marks });
    }

    pub fn compile<'a>(&'a mut self, program: &'a Block) -> Program<'a> {
        self.arena.reset();
        let mut flow =
            Flow::new(JsFactory(&self.arena), self.file, &mut self.placement, &self.printed);
        compile_file(program, &mut flow);
        flow.finish_file()
    }
}
