//! From one file's resolved tree to output nodes.
//!
//! Each top-level function is compiled and printed on its own first, on any core, and its tree is
//! freed. So the output nodes of a large file never exist all at once.

use crate::flow::{FileContext, Flow, VarPlacement};
use crate::output::{At, JsFactory, Printed, Printer, Program};
use crate::parallel::{shares_for, with_workers};
use crate::semantic::{Block, ExprKind, Function, Statement, StatementKind, compile_file};
use crate::symbols::FrameId;
use bumpalo::Bump;

pub(crate) struct Generator<'s> {
    file: FileContext<'s>,
    placement: VarPlacement,
    arena: Bump,
    is_mapped: bool,
    /// By frame.
    printed: Vec<Option<Printed>>,
}

impl<'s> Generator<'s> {
    pub fn new(file: FileContext<'s>, is_mapped: bool) -> Self {
        Self {
            file,
            placement: VarPlacement::new(file.symbols, file.layout),
            arena: Bump::new(),
            is_mapped,
            printed: vec![None; file.symbols.frames.len()],
        }
    }

    /// Gives the length of their text.
    pub fn print_functions(&mut self, program: &mut Block) -> usize {
        let shares = shares_for(program.span().range().len());
        let share = program.statements.len().div_ceil(shares).max(1);
        let (file, is_mapped) = (self.file, self.is_mapped);
        let (_, workers) = with_workers(
            program.statements.chunks_mut(share),
            || Worker::new(file, is_mapped),
            |worker, statements| statements.iter_mut().for_each(|each| worker.statement(each)),
        );
        let mut length = 0;
        for worker in workers {
            self.placement.absorb(worker.placement, file.layout);
            for (frame, printed) in worker.printed {
                length += printed.code.len();
                self.printed[frame.index()] = Some(printed);
            }
        }
        length
    }

    pub fn compile<'a>(&'a mut self, program: &'a Block) -> Program<'a> {
        let mut flow =
            Flow::new(JsFactory(&self.arena), self.file, &mut self.placement, &self.printed);
        compile_file(program, &mut flow);
        flow.finish_file()
    }
}

/// What one thread needs to print functions.
struct Worker<'s> {
    file: FileContext<'s>,
    placement: VarPlacement,
    arena: Bump,
    is_mapped: bool,
    printed: Vec<(FrameId, Printed)>,
    /// The last function's text, kept for its capacity.
    scratch: String,
}

impl<'s> Worker<'s> {
    fn new(file: FileContext<'s>, is_mapped: bool) -> Self {
        Self {
            file,
            placement: VarPlacement::new(file.symbols, file.layout),
            arena: Bump::new(),
            is_mapped,
            printed: Vec::new(),
            scratch: String::new(),
        }
    }

    fn statement(&mut self, statement: &mut Statement) {
        let at = At::of(statement.span);
        let value = match &mut statement.kind {
            StatementKind::Func(func) => {
                let name = func.output_name(self.file.symbols, self.file.layout);
                return self.function(&mut func.function, name, at);
            }
            StatementKind::Class(class) => {
                let methods = class.methods.iter_mut().filter(|method| method.is_ordinary());
                return methods.for_each(|method| self.function(&mut method.function, None, at));
            }
            StatementKind::Definition(definition) => &mut definition.value,
            StatementKind::Assignment(assignment) => &mut assignment.value,
            StatementKind::Export(export) => &mut export.value,
            _ => return,
        };
        if let ExprKind::Lambda(function) = &mut value.kind {
            self.function(function, None, at);
        }
    }

    fn function(&mut self, function: &mut Function, name: Option<&str>, at: At) {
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
        self.printed.push((function.frame, Printed { code: self.scratch.as_str().into(), marks }));
    }
}
