//! From text to semantic nodes: `grammar.pest` is matched, and a reader builds the tree from that.
//!
//! Parsing cannot fail. A mistake is noted, the reader keeps what it can of the statement, and it
//! goes on at the next line of the same block.

mod classes;
mod declarations;
mod documentation;
mod expressions;
mod findings;
mod habits;
mod lines;
mod literals;
mod matcher;
mod matching;
mod mistakes;
mod modules;
mod operands;
mod patterns;
mod reader;
mod recall;
mod regex;
mod repairs;
mod sexpr;
mod shares;
mod statements;
mod switch;
mod tokens;
mod within;
mod yields;

pub(crate) use findings::Doubts;
pub(crate) use recall::Recall;
pub(crate) use tokens::{Bracket, Role, Tokens};
pub use tokens::{Token, TokenKind};

use crate::diagnostic::Problem;
use crate::semantic::Block;
use crate::source::Span;
use findings::Findings;
use matcher::Rule;
use reader::Reader;
use std::cell::RefCell;

/// The front ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The indented language.
    Dialect,
    /// S-expressions, in which names need no declaration.
    Sexpr,
}

impl Syntax {
    pub(crate) fn of(path: &std::path::Path) -> Self {
        let is_lisp = path.extension().is_some_and(|extension| extension == "lisp");
        if is_lisp { Syntax::Sexpr } else { Syntax::Dialect }
    }
}

/// How much a parse is to find out.
#[derive(Clone, Copy)]
pub(crate) struct Thoroughness {
    /// It stops once it has found more than this.
    pub most_problems: usize,
    pub keeps_tokens: bool,
}

pub(crate) struct Parsed {
    pub program: Block,
    pub problems: Vec<Problem>,
    pub doubts: Doubts,
    /// Empty unless they were asked for.
    pub tokens: Tokens,
}

impl Parsed {
    /// For a tree that does not come from text.
    pub fn of(program: Block) -> Self {
        Self { program, problems: Vec::new(), doubts: Doubts::default(), tokens: Tokens::default() }
    }

    /// For a file that cannot be read as text.
    pub fn refused(problem: Problem) -> Self {
        Self { problems: vec![problem], ..Self::of(Block::default()) }
    }
}

pub(crate) fn parse(
    text: &str,
    syntax: Syntax,
    thoroughness: Thoroughness,
    recall: Option<&RefCell<Recall>>,
) -> Parsed {
    let mut reader = Reader::new(text, syntax, Findings::new(thoroughness));
    reader.recall = recall.inspect(|recall| recall.borrow_mut().start_again());
    let whole = Span::new(0, text.len());
    let statements = match syntax {
        Syntax::Dialect => reader.file(whole),
        Syntax::Sexpr => reader.sexpr_file(),
    };
    let mut findings = reader.findings;
    Parsed {
        program: Block::reaching(statements, whole),
        doubts: findings.doubts(text),
        tokens: findings.leaves.map(|leaves| leaves.complete(text, syntax)).unwrap_or_default(),
        problems: findings.problems,
    }
}
