//! Prints output statements and functions.

use super::operator::Level;
use super::{At, BlockId, FunctionId, Js, Printed, Program, Stmt};

pub(crate) struct Printer<'p, 'a> {
    pub(super) program: &'p Program<'a>,
    pub(super) code: &'p mut String,
    pub(super) indent: usize,
    /// For a source map: offsets in the code, each with its offset in the source.
    pub marks: Option<Vec<(u32, u32)>>,
}

impl<'p, 'a> Printer<'p, 'a> {
    pub fn new(
        program: &'p Program<'a>,
        code: &'p mut String,
        indent: usize,
        is_mapped: bool,
    ) -> Self {
        Self { program, code, indent, marks: is_mapped.then(Vec::new) }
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
            let offset = self.code.len() as u32;
            // Of two nodes that start together, the inner one is the more exact.
            marks.pop_if(|last| last.0 == offset);
            marks.push((offset, at.0));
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
        self.mark(function.at);
        self.write("function ");
        self.write(function.name.unwrap_or_default());
        self.write("(");
        for (index, parameter) in function.parameters.iter().enumerate() {
            self.write(if index > 0 { ", " } else { "" });
            self.write(parameter);
        }
        self.write(") ");
        self.braces(|printer| printer.function_body(id));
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
            if let Some(all) = &mut printer.marks {
                all.pop_if(|last| last.0 as usize == printer.code.len());
                all.extend(
                    std::iter::from_fn(|| marks.next_if(|mark| (mark.0 as usize) < offset))
                        .map(|&(at, source)| (at + shift as u32, source)),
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
        self.braces(|printer| printer.statements(block, false));
    }

    /// Blank lines set function declarations apart.
    fn statements(&mut self, block: BlockId, mut follows_something: bool) {
        let mut follows_declaration = false;
        for &(statement, at) in &self.program[block] {
            let is_declaration = matches!(statement, Stmt::Declaration(_));
            if follows_declaration || (is_declaration && follows_something) {
                self.write("\n");
            }
            follows_something = true;
            follows_declaration = is_declaration;
            self.new_line();
            self.statement(statement, at);
        }
    }

    fn statement(&mut self, statement: Stmt<'a>, at: At) {
        self.mark(at);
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
                    self.code.extend([" catch (", name, ") "]);
                    self.block(handler);
                }
                if let Some(finally) = finally {
                    self.write(" finally ");
                    self.block(finally);
                }
            }
            Stmt::Labelled(label, body) => {
                self.code.extend([label, ": "]);
                match self.program[body][..] {
                    [(only @ Stmt::For(..), at)] => self.statement(only, at),
                    _ => self.block(body),
                }
            }
            Stmt::Declaration(function) => self.declaration(function),
        }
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
        if let ([(only, at)], []) = (&program[then][..], &program[otherwise][..])
            && only.leaves()
        {
            return self.statement(*only, *at);
        }
        while let [(Stmt::If(condition, next, rest), at)] = program[otherwise][..] {
            self.block(then);
            self.write(" else ");
            self.mark(at);
            self.header("if (", condition);
            then = next;
            otherwise = rest;
        }
        self.block(then);
        if !program[otherwise].is_empty() {
            self.write(" else ");
            self.block(otherwise);
        }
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
