//! Prints output statements and functions.

use super::marks::{Marks, OpenRange};
use super::operator::Level;
use super::{At, BlockId, FunctionId, Js, Mark, Origin, Printed, Program, Stmt};
use crate::symbols::FrameId;

pub(crate) struct Printer<'p, 'a> {
    pub(super) program: &'p Program<'a>,
    pub(super) code: &'p mut String,
    pub(super) indent: usize,
    /// For a source map.
    pub marks: Option<Marks>,
}

impl<'p, 'a> Printer<'p, 'a> {
    pub fn new(
        program: &'p Program<'a>,
        code: &'p mut String,
        indent: usize,
        is_mapped: bool,
    ) -> Self {
        Self { program, code, indent, marks: is_mapped.then(Marks::default) }
    }

    // Inlined, these two make the frames of the recursive functions too large for WebAssembly.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn write(&mut self, text: &str) {
        self.code.push_str(text);
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    pub(super) fn mark(&mut self, at: At) {
        if let Some(marks) = self.marks.as_mut().filter(|_| at != At::NONE) {
            marks.add(self.code.len(), at);
        }
    }

    /// Starts a range that a coverage tool counts: see `marks.rs`.
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn open_range(&mut self, at: At, end: At, frame: FrameId) -> Option<Box<OpenRange>> {
        Some(Box::new(self.marks.as_mut()?.open(self.code.len(), at, end, frame)))
    }

    fn open_block(&mut self) -> Option<Box<OpenRange>> {
        self.open_range(At::NONE, At::NONE, FrameId::NONE)
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn close_range(
        &mut self,
        range: Option<Box<OpenRange>>,
        close: fn(&mut Marks, OpenRange, usize),
    ) {
        if let Some((marks, range)) = self.marks.as_mut().zip(range) {
            close(marks, *range, self.code.len() - 1);
        }
    }

    pub(super) fn new_line(&mut self) {
        self.code.push('\n');
        self.margin();
    }

    fn margin(&mut self) {
        // Writing a fixed width and cutting it back is quicker than a copy of varying length.
        const BLANKS: &str = "                                ";
        let end = self.code.len() + 2 * self.indent;
        while self.code.len() < end {
            self.code.push_str(BLANKS);
        }
        self.code.truncate(end);
    }

    pub(super) fn function(&mut self, id: FunctionId) {
        let function = &self.program[id];
        if let Some(printed) = function.printed {
            return self.printed(printed);
        }
        let range = self.open_range(function.at, function.end, function.frame);
        self.write("function ");
        self.write(function.name.unwrap_or_default());
        self.write("(");
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.write(if index > 0 { ", " } else { "" });
            self.write(parameter);
        }
        self.write(") ");
        self.braces(|printer| printer.function_body(id));
        self.close_range(range, Marks::close);
    }

    fn declaration(&mut self, id: FunctionId) {
        self.documentation_of(id);
        self.function(id);
    }

    pub(super) fn documentation_of(&mut self, id: FunctionId) {
        if let Some(text) = self.program[id].documentation {
            self.documentation(text);
            self.new_line();
        }
    }

    /// Nothing in the text may end the comment, or a `<script>` element around it.
    fn documentation(&mut self, text: &str) {
        let text = text.replace("*/", "*\\/").replace("</", "<\\/").replace("<!", "<\\!");
        let text = text.replace(['\0', '\r', '\u{2028}', '\u{2029}'], " ");
        if !text.contains('\n') {
            return self.code.extend(["/** ", &text, " */"]);
        }
        self.write("/**");
        for line in text.lines() {
            self.new_line();
            self.code.extend([if line.is_empty() { " *" } else { " * " }, line]);
        }
        self.new_line();
        self.write(" */");
    }

    fn printed(&mut self, printed: &Printed) {
        let mut marks = printed.marks.iter().peekable();
        let mut offset = 0;
        let mut piece = |printer: &mut Self, text: &str| {
            let shift = printer.code.len() - offset;
            offset += text.len();
            if let Some(Marks { all, .. }) = &mut printer.marks {
                all.pop_if(|last| last.generated as usize == printer.code.len());
                let own =
                    std::iter::from_fn(|| marks.next_if(|mark| (mark.generated as usize) < offset));
                all.extend(
                    own.map(|&mark| Mark { generated: mark.generated + shift as u32, ..mark }),
                );
            }
            printer.write(text);
        };
        if self.indent == 0 {
            return piece(self, &printed.code);
        }
        for (index, line) in printed.code.split_inclusive('\n').enumerate() {
            if index > 0 && line != "\n" {
                self.margin();
            }
            piece(self, line);
        }
    }

    pub fn whole_expression(&mut self, value: Js<'a>) {
        self.expression(value, Level::Comma);
    }

    pub(super) fn function_body(&mut self, id: FunctionId) {
        let function = &self.program[id];
        if !function.variables.is_empty() {
            self.new_line();
            self.variables(&function.variables);
        }
        self.statements(function.body, !function.variables.is_empty());
        for &sibling in &function.siblings {
            self.marks.iter_mut().for_each(Marks::break_off);
            self.write("\n");
            self.new_line();
            self.declaration(sibling);
        }
    }

    fn variables(&mut self, variables: &[(&'a str, Option<&'a Js<'a>>)]) {
        const WIDTH: usize = 90;
        let mut line_start = self.code.len();
        self.write("var ");
        for (index, (name, value)) in variables.iter().enumerate() {
            if index > 0 && self.code.len() - line_start > WIDTH {
                self.write(",");
                self.new_line();
                line_start = self.code.len();
                self.write("  ");
            } else if index > 0 {
                self.write(", ");
            }
            self.write(name);
            if let Some(value) = value {
                self.write(" = ");
                self.expression(**value, Level::Assignment);
            }
        }
        self.write(";");
    }

    pub(super) fn braces(&mut self, inside: impl FnOnce(&mut Self)) {
        self.write("{");
        let start = self.code.len();
        self.indent += 1;
        inside(self);
        self.indent -= 1;
        if self.code.len() > start {
            self.new_line();
        }
        self.write("}");
    }

    fn block(&mut self, block: BlockId) {
        self.clause(&[], block);
    }

    /// Blank lines set function declarations apart.
    fn statements(&mut self, block: BlockId, mut follows_something: bool) {
        let mut follows_declaration = false;
        for &(statement, origin) in &self.program[block] {
            let is_declaration = matches!(statement, Stmt::Declaration(_));
            if follows_declaration || (is_declaration && follows_something) {
                self.write("\n");
            }
            follows_something = true;
            follows_declaration = is_declaration;
            self.new_line();
            self.statement(statement, origin);
            let may_skip_rest = !matches!(statement, Stmt::Expression(_) | Stmt::Bookkeeping(_));
            if let Some(marks) = self.marks.as_mut().filter(|_| may_skip_rest) {
                marks.add_start(self.code.len(), At::NONE);
            }
        }
    }

    #[cfg_attr(target_family = "wasm", inline(never))]
    fn mark_statement(&mut self, origin: Origin) {
        self.mark(origin.at);
        if let Some(marks) = &mut self.marks {
            marks.note_statement(origin);
        }
    }

    fn statement(&mut self, statement: Stmt<'a>, origin: Origin) {
        self.mark_statement(origin);
        match statement {
            Stmt::Expression(value) | Stmt::Bookkeeping(value) => {
                self.statement_expression(value);
                self.write(";");
            }
            Stmt::Return(None) => self.write("return;"),
            Stmt::Return(Some(value)) => self.keyword_statement("return ", value),
            Stmt::Throw(value) => self.keyword_statement("throw ", value),
            Stmt::Break(None) => self.write("break;"),
            Stmt::Break(Some(label)) => self.keyword_statement("break ", Js::word(label)),
            Stmt::Continue(None) => self.write("continue;"),
            Stmt::Continue(Some(label)) => self.keyword_statement("continue ", Js::word(label)),
            Stmt::Documentation(text) => self.documentation(text),
            Stmt::If(condition, then, otherwise) => self.branches(condition, then, otherwise),
            Stmt::For(head, body) => self.repeat(head, body),
            Stmt::Try { body, catch, finally } => {
                self.write("try ");
                self.block(body);
                if let Some((name, handler)) = catch {
                    self.clause(&[" catch (", name, ") "], handler);
                }
                if let Some(finally) = finally {
                    self.clause(&[" finally "], finally);
                }
            }
            Stmt::Labelled(label, body) => {
                self.code.extend([label, ": "]);
                match self.program[body][..] {
                    [(only @ Stmt::For(..), origin)] => self.statement(only, origin),
                    _ => self.block(body),
                }
            }
            Stmt::Declaration(function) => self.declaration(function),
        }
    }

    /// A block whose range starts with the words before it.
    fn clause(&mut self, words: &[&str], block: BlockId) {
        let range = self.open_block();
        self.code.extend(words.iter().copied());
        self.braces(|printer| printer.statements(block, false));
        self.close_range(range, Marks::close_block);
    }

    fn keyword_statement(&mut self, keyword: &str, value: Js<'a>) {
        self.write(keyword);
        self.expression(value, Level::Comma);
        self.write(";");
    }

    fn header(&mut self, keyword: &str, condition: Js<'a>) {
        self.write(keyword);
        self.expression(condition, Level::Comma);
        self.write(") ");
    }

    fn branches(&mut self, condition: Js<'a>, mut then: BlockId, mut otherwise: BlockId) {
        let program = self.program;
        self.header("if (", condition);
        if let ([(only, origin)], []) = (&program[then][..], &program[otherwise][..])
            && (only.leaves() || is_scaffolding(*only, *origin))
        {
            return self.lone_statement(*only, *origin);
        }
        let mut ranges = Vec::new();
        while let [(Stmt::If(condition, next, rest), origin)] = program[otherwise][..] {
            self.block(then);
            ranges.extend(self.open_block());
            self.write(" else ");
            self.mark_statement(origin);
            self.header("if (", condition);
            then = next;
            otherwise = rest;
        }
        self.block(then);
        if !program[otherwise].is_empty() {
            self.clause(&[" else "], otherwise);
        }
        ranges
            .into_iter()
            .rev()
            .for_each(|range| self.close_range(Some(range), Marks::close_block));
    }

    fn lone_statement(&mut self, statement: Stmt<'a>, origin: Origin) {
        let range = self.open_block();
        self.statement(statement, origin);
        // The host shows where an error of a callee was thrown, so that keeps its place.
        let is_first_throw =
            matches!(statement, Stmt::Throw(value) if !matches!(value, Js::Temporary(_)));
        self.close_range(range, if is_first_throw { Marks::close } else { Marks::close_block });
    }

    fn repeat(&mut self, head: &[Option<Js<'a>>; 3], body: BlockId) {
        if let [None, test, None] = head {
            self.header("while (", test.unwrap_or(Js::word("true")));
        } else {
            for (part, lead) in head.iter().zip(["for (", "; ", "; "]) {
                self.write(lead);
                if let Some(part) = *part {
                    self.expression(part, Level::Comma);
                }
            }
            self.write(") ");
        }
        self.block(body);
    }
}

/// A short statement that no statement of the source stands for, such as that of a default.
fn is_scaffolding(statement: Stmt<'_>, origin: Origin) -> bool {
    let is_short =
        |value: &Js<'_>| !matches!(value, Js::Function(_) | Js::Call(..) | Js::Object([_, ..]));
    let parts = match statement {
        Stmt::Expression(Js::Binary(_, parts)) => &parts[..],
        Stmt::Expression(Js::Call(parts, _)) => parts,
        _ => return false,
    };
    origin.end == At::NONE && parts.iter().all(is_short)
}
