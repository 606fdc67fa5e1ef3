//! From text to semantic nodes: pest runs `grammar.pest`, and a builder reads what it matched.

mod declarations;
mod expressions;
mod habits;
mod literals;
mod mistakes;
mod operands;
mod reader;
mod sexpr;
mod statements;
#[cfg(feature = "commands")]
mod tokens;

#[cfg(feature = "cli")]
pub(crate) use mistakes::word_at;
#[cfg(feature = "commands")]
pub(crate) use tokens::tokens;

use crate::diagnostic::{Fallible, Problem, catalogue};
use crate::limits::MAX_DIAGNOSTICS;
use crate::semantic::{Block, Statement};
use reader::Reader;

#[derive(pest_derive::Parser)]
#[grammar = "grammar.pest"]
struct Grammar;

/// The front ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "commands", derive(clap::ValueEnum))]
pub enum Syntax {
    /// The indented language
    Dialect,
    /// S-expressions, in which names need no declaration
    Sexpr,
}

impl Syntax {
    pub(crate) fn of(path: &std::path::Path) -> Self {
        if path.extension().is_some_and(|extension| extension == "lisp") { Syntax::Sexpr } else { Syntax::Dialect }
    }
}

/// Parses a whole file. After a mistake it goes on at the next top-level statement, to find more.
pub(crate) fn parse(text: &str, syntax: Syntax) -> Result<Block, Vec<Problem>> {
    if syntax == Syntax::Sexpr {
        return sexpr::parse(text);
    }
    let mut file = File { reader: Reader::new(text), offset: 0, margin: None };
    let (mut statements, mut problems) = (Vec::new(), Vec::new());
    while file.offset < text.len() && problems.len() <= MAX_DIAGNOSTICS {
        match file.next_statement() {
            Ok(statement) => statements.extend(statement),
            Err(problem) => {
                file.skip_past(&problem);
                let habit = problem.is_general().then(|| habits::recognise(text, problem.span().start as usize));
                problems.push(*habit.flatten().unwrap_or(problem));
            }
        }
    }
    if problems.is_empty() { Ok(Block::new(statements)) } else { Err(problems) }
}

struct File<'t> {
    reader: Reader<'t>,
    offset: usize,
    /// The indentation of the first statement.
    margin: Option<&'t str>,
}

impl File<'_> {
    fn next_statement(&mut self) -> Fallible<Option<Statement>> {
        let reader = &mut self.reader;
        let whole = reader.run(Rule::top_level, self.offset)?;
        self.offset = whole.span.end as usize;
        let margin = reader.next();
        let mut statement = None;
        if reader.peek(whole).is_some() {
            if *self.margin.get_or_insert(reader.text(margin)) != reader.text(margin) {
                return Err(reader.bad_indentation(margin.span));
            }
            statement = Some(reader.statement(whole)?);
            reader.end_of_line(whole)?;
        }
        match reader.source[self.offset..].chars().next() {
            None | Some('\n' | '#') => Ok(statement),
            Some(stray) => {
                Err(catalogue::stray_closer(crate::Span::new(self.offset, self.offset + 1), &stray.to_string()))
            }
        }
    }

    fn skip_past(&mut self, problem: &Problem) {
        let (text, margin) = (self.reader.source, self.margin.unwrap_or_default());
        let from = self.offset.max(problem.span().start as usize);
        let starts_statement = |&line_end: &usize| {
            text[line_end + 1..].strip_prefix(margin).is_some_and(|line| {
                let word = mistakes::word_at(line);
                !word.is_empty() && !matches!(word, "else" | "elif" | "catch" | "finally")
            })
        };
        let next = text[from..].match_indices('\n').map(|(at, _)| from + at).find(starts_statement);
        self.offset = next.filter(|_| !problem.spoils_the_rest()).unwrap_or(text.len());
    }
}
