//! The names pass: ties each name to its symbol, notes which nodes wait and which names are
//! captured or reassigned, and reports every mistake that the grammar cannot see.

// A new node must fail to compile wherever it needs a decision.
#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod assignments;
mod builtins;
mod calls;
mod classes;
mod declarations;
mod exports;
mod expressions;
mod functions;
mod generators;
mod jumps;
mod keepers;
mod lost_results;
mod macros;
mod modules;
mod patterns;
mod resolver;
mod scopes;
mod statements;
mod undefined;

use crate::diagnostic::Problem;
use crate::interface::Interface;
use crate::semantic::Block;
use crate::source::{Source, Span};
use crate::symbols::{Scope, SymbolId, Symbols};
use crate::syntax::Doubts;
use resolver::Resolver;
use std::sync::Arc;

/// Finds what other source files export. There is no interface where that cannot be known.
pub(crate) trait Modules {
    /// Or else gives why the file cannot be read.
    fn imported(&self, path: &str) -> Result<Option<Arc<Interface>>, String>;

    fn note_foreign(&self, path: &str);

    fn included(&self, path: &str) -> Option<Arc<Interface>>;
}

/// What the pass needs to know besides the tree.
pub(crate) struct Request<'s> {
    pub source: &'s Source<'s>,
    pub externs: &'s [String],
    pub debug: i64,
    pub is_included: bool,
    pub is_esm: bool,
    pub modules: &'s dyn Modules,
    /// Whether every unknown name is a global.
    pub is_open: bool,
    /// In the REPL: the names of earlier entries.
    pub session: Option<&'s [String]>,
    /// If the file has syntax errors.
    pub doubts: Option<&'s Doubts>,
    /// How many errors, and how many warnings, are wanted.
    pub most_problems: usize,
    pub keeps_places: bool,
}

#[derive(Default)]
pub(crate) struct Resolved {
    pub symbols: Symbols,
    /// The path of each `include`, and its place.
    pub includes: Vec<(String, Span)>,
    pub interface: Interface,
    pub problems: Vec<Problem>,
    /// These two are empty unless places were asked for. Outer scopes come before inner ones.
    pub references: Vec<Reference>,
    pub scopes: Vec<(Span, Scope)>,
}

/// A place where a name is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reference {
    /// Where.
    pub span: Span,
    /// What it means. There is none for a global of the host, or a name that is defined nowhere.
    pub symbol: Option<SymbolId>,
    /// Whether it is the target of an assignment.
    pub is_assigned: bool,
}

pub(crate) fn resolve(program: &mut Block, request: &Request<'_>) -> Resolved {
    let mut resolver = Resolver::new(request);
    resolver.file(program);
    resolver.warn_of_unread_shadows();
    resolver.follow_delegations();
    resolver.settle_awaited_calls();
    resolver.judge_landings();
    resolver.report_suspicions();
    resolver.describe_exports();
    let mut resolved = resolver.found;
    resolved.problems.sort_by_key(|problem| problem.span().start);
    // The names of a `while` condition are declared twice.
    resolved.problems.dedup_by_key(|problem| (problem.code, problem.span()));
    resolved
}
